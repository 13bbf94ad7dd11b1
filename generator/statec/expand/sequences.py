"""Writes the steps of a `sequence` as child states, each with a transition to the next."""

from __future__ import annotations

from collections.abc import Container
from typing import NamedTuple

from statec.diagnostics import refuse
from statec.expand.actions import joined_actions
from statec.expand.keys import CHILD_KEYS, value_of
from statec.expand.limits import MAX_VALUES
from statec.expand.scopes import LookupScope, StateRef
from statec.expand.step_shapes import shape_of
from statec.expand.text import added_entry, added_text, with_lookup
from statec.syntax.durations import FRAMES_SUFFIX
from statec.syntax.keys import TRIGGER_KEYS, WAY_OUT_KEYS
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
            self._add_way_out(
                steps[i], _Continuation(steps[i + 1 : following] + after.passed, after.target)
            )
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
            initial = self._branch({}, start, place, key)
            holder.entries["initial"] = added_entry("initial", initial, key)
        holder.entries["states"] = added_entry("states", Steps(key.span, children), key)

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
        entries, holder = step.state.entries, step.place.parent
        assert holder
        entries.pop("name", None)
        way = {key: entries.pop(key) for key in list(entries) if key in WAY_OUT_KEYS}
        if way.keys().isdisjoint(TRIGGER_KEYS):
            if entries.keys() & CHILD_KEYS:
                way = {
                    "done": added_entry("done", _reference(step.place, step.name), step.name)
                } | way
            else:
                if step.state.is_complete and (way or "transitions" not in entries):
                    help = "add one such as `after: 1s`, or `always: true` to pass at once"
                    self._problems.error(step.name.span, "this step has no trigger", help)
                return
        trigger = next(entry for key, entry in way.items() if key in TRIGGER_KEYS)
        wait = way["after"].value if "after" in way else None
        if isinstance(wait, Scalar) and not FRAMES_SUFFIX.search(wait.text):
            way.setdefault("carry", added_entry("carry", "true", trigger.key))
        transition = self._branch(way, continuation, holder, trigger.key)
        if otherwise := transition.entries.pop("else", None):
            branches = [
                self._branch(item.entries, continuation, holder, otherwise.key, item)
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

    def _branch(
        self,
        written: dict[str, Entry],
        continuation: _Continuation,
        holder: StateRef,
        at: Scalar,
        like: Node | None = None,
    ) -> Mapping:
        """A branch. If it has no target, it is given the next step."""
        branch = Mapping((like or at).span, dict(written))
        if written.keys() & {"to", "push"} or self._tree.boolean(value_of(branch, "pop"), "`pop`"):
            return branch
        if continuation.passed:
            lists = [self._tree.items(value_of(branch, "do"))]
            for step in continuation.passed:
                lookup, items = LookupScope(holder), self._tree.items(value_of(step.state, "do"))
                lists.append(
                    [with_lookup(i, lookup) if isinstance(i, Scalar) else i for i in items]
                )
                self._copied += len(items)
            if self._copied > MAX_VALUES:
                refuse(at.span, f"written out, the steps have more than {MAX_VALUES:,} actions")
            actions = Sequence(at.span, joined_actions(lists, self._types))
            branch.entries["do"] = added_entry("do", actions, at)
        branch.entries["to"] = added_entry("to", _reference(continuation.target, at), at)
        return branch


def _reference(state: StateRef, at: Scalar) -> Scalar:
    """The name of a step. `spell_references` lengthens it if a nearer state has that name."""
    assert state.parent
    return added_text(state.name, at, LookupScope(state.parent))
