"""Writes the steps of a `sequence` as child states, each with a transition to the next."""

from __future__ import annotations

from collections.abc import Container
from typing import NamedTuple

from statec.diagnostics import refuse
from statec.expand.actions import joined_actions
from statec.expand.keys import CHILD_KEYS, children_of, entries_of, items_of, value_of
from statec.expand.limits import MAX_VALUES
from statec.expand.origins import one_line
from statec.expand.scopes import LookupScope, StatePath, StateRef
from statec.expand.snippets import all_states
from statec.expand.step_shapes import shape_of
from statec.expand.text import added_entry, added_text, lookup_at, with_lookup
from statec.syntax.durations import FRAMES_SUFFIX
from statec.syntax.keys import NEXT_STEP, TRIGGER_KEYS, WAY_OUT_KEYS
from statec.syntax.problems import quoted
from statec.syntax.tree_reader import TreeReader
from statec.syntax.yaml_nodes import Entry, Mapping, Node, Scalar, Sequence, Steps

_DONE = "Done"


class Step(NamedTuple):
    name: Scalar
    state: Mapping  # with the keys of its way out still among its own
    place: StateRef

    @property
    def only_acts(self) -> bool:
        return self.state.entries.keys() - {"doc"} == {"do"}


class _Continuation(NamedTuple):
    """The steps that only `do`, and the state after them."""

    passed: list[Step]
    target: StateRef


class SequenceWriter:
    def __init__(self, tree: TreeReader, types: Container[str]) -> None:
        self._tree = tree
        self._problems = tree.problems
        self._types = types
        self._copied = 0
        self._continuations: dict[StatePath, _Continuation] = {}  # by step
        self.with_shapes = False  # only saves need them

    def write(self, holder: Mapping, key: Scalar, steps: list[Step], place: StateRef) -> None:
        """Gives `holder` its `states`. `key` is the word `sequence`."""
        repeat = holder.entries.pop("repeat", None)
        repeats = repeat is not None and self._tree.boolean(repeat.value, "`repeat`")
        places = [i for i, step in enumerate(steps) if not step.only_acts]
        if not steps or (repeats and not places):
            message = "this `sequence` has no steps" + (" that wait" if steps else "")
            self._problems.error(key.span, message, "add one such as `- after: 1s`")
            return
        shape = shape_of(step.state for step in steps) if self.with_shapes else ""
        for step in (steps[i] for i in places if shape and "name" not in steps[i].state.entries):
            step.state.entries["shape"] = added_entry("shape", shape, step.name)
        done = StateRef(place, _DONE)
        start = (
            _Continuation(steps[: places[0]], steps[places[0]].place)
            if places
            else _Continuation(steps, done)
        )
        end = start if repeats else _Continuation([], done)
        children: dict[str, Entry] = {}
        for i, following in zip(places, [*places[1:], None], strict=False):
            after = end if following is None else _Continuation([], steps[following].place)
            continuation = _Continuation(steps[i + 1 : following] + after.passed, after.target)
            self._continuations[steps[i].place.path] = continuation
            self._add_way_out(steps[i], continuation)
            self._add_child(children, steps[i].name, steps[i].state, place)
        if not repeats:
            final = {word: added_entry(word, "true", key) for word in ("final", "carry")}
            self._add_child(children, added_text(_DONE, key), Mapping(key.span, final), place)
        if start.passed and "initial" in holder.entries:
            message = "`initial` would skip the steps that this `sequence` starts with"
            self._problems.error(
                holder.entries["initial"].key.span, message, "move them to `enter`"
            )
        elif start.passed:
            initial = self._branch({}, start, key)
            holder.entries["initial"] = added_entry("initial", initial, key)
        holder.entries["states"] = added_entry("states", Steps(key.span, children), key)

    def resolve_next(self, top: Mapping) -> None:
        """Writes out each `to: next`. It waits for the whole machine, as a state may be `next`."""
        states = list(all_states(top)) if self._continuations else []
        if any(path[-1:] == (NEXT_STEP,) for path, _ in states):
            return
        for path, state in states:
            if _says_next(state) and (entry := entries_of(state).get("transitions")):
                entry.value = self._with_next(entry.value, path)

    def _with_next(self, node: Node, path: StatePath, is_else: bool = False) -> Node:
        """A copy of transitions or branches. A `next` outside any step is left to the model."""
        if isinstance(node, Sequence):
            return Sequence(node.span, [self._with_next(i, path, is_else) for i in node.items])
        entries = dict(entries_of(node))
        if word := _next_in(node if is_else and isinstance(node, Scalar) else value_of(node, "to")):
            # In a template's argument, it is the step after the one that has the `use`.
            origin = lookup.place.path if (lookup := lookup_at(word, 0)) else path
            around = (origin[:depth] for depth in range(len(origin), 0, -1))
            if continuation := next(filter(None, map(self._continuations.get, around)), None):
                entries = self._continued(entries, continuation, word)
        if otherwise := entries.get("else"):
            entries["else"] = Entry(otherwise.key, self._with_next(otherwise.value, path, True))
        is_complete = not isinstance(node, Mapping) or node.is_complete
        return Mapping(node.span, entries, is_complete=is_complete) if entries else node

    def _add_child(
        self, children: dict[str, Entry], name: Scalar, state: Mapping, holder: StateRef
    ) -> None:
        if first := children.get(name.text):
            message = f"two steps of this `sequence` are called `{name.text}`"
            help = f"rename it; a step without a name is `StepN`, and `{_DONE}` follows the last"
            self._problems.error(first.key.span, message, help, (name.span, "the other one"))
        if holder.parent:
            state.entries["long_name"] = added_entry("long_name", "true", name)
        children[name.text] = Entry(name, state)

    def _add_way_out(self, step: Step, continuation: _Continuation) -> None:
        entries = step.state.entries
        entries.pop("name", None)
        way = {key: entries.pop(key) for key in list(entries) if key in WAY_OUT_KEYS}
        if way.keys().isdisjoint(TRIGGER_KEYS):
            if entries.keys() & CHILD_KEYS:
                leaves = any(_says_next(state) for _, state in all_states(step.state))
                if leaves and not way and not self._can_finish(step.state):
                    return
                way = {
                    "done": added_entry("done", _reference(step.place, step.name), step.name)
                } | way
            else:
                if step.state.is_complete and (way or "transitions" not in entries):
                    help = "add one such as `after: 1s`, or `always: true` to go on at once"
                    self._problems.error(step.name.span, "this step has no trigger", help)
                return
        trigger, *extra = (entry for key, entry in way.items() if key in TRIGGER_KEYS)
        if extra:
            self._refuse_second_trigger(trigger, extra[0])
        wait = way["after"].value if "after" in way else None
        if isinstance(wait, Scalar) and not FRAMES_SUFFIX.search(wait.text):
            way.setdefault("carry", added_entry("carry", "true", trigger.key))
        transition = self._branch(way, continuation, trigger.key)
        if otherwise := transition.entries.pop("else", None):
            branches = [
                self._branch(item.entries, continuation, otherwise.key, item)
                if isinstance(item, Mapping)
                else item
                for item in self._tree.items(otherwise.value)
            ]
            value = branches[0] if len(branches) == 1 else Sequence(otherwise.value.span, branches)
            transition.entries["else"] = Entry(otherwise.key, value)
        # It comes after the transitions that are written with it, and before those it inherits.
        others = self._tree.items(value_of(step.state, "transitions"))
        depth = len(trigger.key.span.source.via)
        at = next((i for i, t in enumerate(others) if len(t.span.source.via) > depth), len(others))
        transitions = Sequence(transition.span, [*others[:at], transition, *others[at:]])
        entries["transitions"] = added_entry("transitions", transitions, trigger.key)

    def _can_finish(self, state: Node) -> bool:
        children = [child.value for child in children_of(state)]
        if value_of(state, "regions"):
            return all(map(self._can_finish, children))
        return any(self._tree.boolean(value_of(child, "final"), "`final`") for child in children)

    def _refuse_second_trigger(self, first: Entry, second: Entry) -> None:
        message = f"a step has one trigger, and this has `{first.key.text}` and `{second.key.text}`"
        moved = f"transitions: {{{second.key.text}: {one_line(second.value)}, to: {NEXT_STEP}}}"
        help = f"to leave on either, write {quoted(moved)}; a second condition goes in `if`"
        self._problems.error(second.key.span, message, help, (first.key.span, "the first trigger"))

    def _branch(
        self,
        written: dict[str, Entry],
        continuation: _Continuation,
        at: Scalar,
        like: Node | None = None,
    ) -> Mapping:
        """A branch. If it has no target, it is given the next step."""
        branch = Mapping((like or at).span, dict(written))
        if written.keys() & {"to", "push"} or self._tree.boolean(value_of(branch, "pop"), "`pop`"):
            return branch
        return Mapping(branch.span, self._continued(written, continuation, at))

    def _continued(
        self, written: dict[str, Entry], continuation: _Continuation, at: Scalar
    ) -> dict[str, Entry]:
        """A branch's keys, with the next step as its target and the actions on the way there."""
        entries, holder = dict(written), continuation.target.parent
        assert holder
        if continuation.passed:
            lists = [self._tree.items(entries["do"].value) if "do" in entries else []]
            for step in continuation.passed:
                lookup, items = LookupScope(holder), self._tree.items(value_of(step.state, "do"))
                lists.append(
                    [with_lookup(i, lookup) if isinstance(i, Scalar) else i for i in items]
                )
                self._copied += len(items)
            if self._copied > MAX_VALUES:
                refuse(at.span, f"once expanded, the steps have more than {MAX_VALUES:,} actions")
            actions = Sequence(at.span, joined_actions(lists, self._types))
            entries["do"] = added_entry("do", actions, at)
        entries["to"] = added_entry("to", _reference(continuation.target, at), at)
        return entries


def _next_in(targets: Node | None) -> Scalar | None:
    """The word `next`, if it is the only target."""
    match items_of(targets):
        case [Scalar() as word] if word.text == NEXT_STEP:
            return word
    return None


def _says_next(state: Node) -> bool:
    """Whether one of the state's own transitions, or a branch of one, has `next` as its target."""
    transitions = items_of(value_of(state, "transitions"))
    branches = [branch for t in transitions for branch in items_of(value_of(t, "else"))]
    targets = [*branches, *(value_of(each, "to") for each in (*transitions, *branches))]
    return any(map(_next_in, targets))


def _reference(state: StateRef, at: Scalar) -> Scalar:
    """The name of a step. `spell_references` lengthens it if a nearer state has that name."""
    assert state.parent
    return added_text(state.name, at, LookupScope(state.parent))
