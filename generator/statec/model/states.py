"""Reads the contents of every state and history."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from statec.diagnostics import Span
from statec.model.machine import Actions, Goal, History, Initial, Invariant, Signature, State
from statec.model.names import SymbolTable
from statec.model.outline import Outline, StateNode
from statec.model.resolver import Scope
from statec.model.snippets import SnippetReader
from statec.model.state_symbols import declare_data, declare_timers
from statec.model.timers import TimerReader
from statec.model.transitions import TransitionReader
from statec.syntax.keys import HISTORY_KINDS, INITIAL_KEYS, SYNONYMS
from statec.syntax.yaml_nodes import Mapping, Node, Scalar, Steps


class StateReader:
    def __init__(self, outline: Outline, phases: dict[str, Signature]) -> None:
        tree, names = outline.tree, outline.names
        self._outline = outline
        self._tree = tree
        self._problems = tree.problems
        self._names = names
        self._snippets = SnippetReader(tree, names)
        self.timers = TimerReader(names, self._snippets)
        self._transitions = TransitionReader(outline, self._snippets, self.timers)
        self.show_flags: dict[str, Span] = {}
        # Any snippet may read any timer, so the timers are declared first.
        for state in outline.nodes:
            for node in tree.items(state.fields.value("transitions")):
                self.timers.declare(state, node)
            declare_timers(outline, state)
        self._phases = phases
        self._data = {state: tuple(declare_data(outline, state)) for state in outline.nodes}
        self.states = {n.name: self._state(n) for n in outline.nodes if not n.is_history}
        self._history_parents = {n.name: n.parent for n in outline.nodes if n.is_history}
        self.histories = {n.name: self._history(n) for n in outline.nodes if n.is_history}
        self.watched_in_children = tuple(self._transitions.watched_in_children.values())
        incomplete = {state.name for state in outline.nodes if not state.fields.is_complete}
        self.flawed = incomplete | self._transitions.flawed_sources

    def _state(self, state: StateNode) -> State:
        value, actions = state.fields.value, self._snippets.actions
        scope = self._outline.scope(state)
        if state.is_final:
            self._check_final(state)
        written = self._tree.items(value("transitions"))
        return State(
            span=state.span,
            path=state.path,
            name=state.name,
            parent=state.parent.name if state.parent else None,
            children=tuple(child.name for child in state.children),
            has_regions=state.has_regions,
            initial=self._state_initial(state),
            final=state.is_final,
            shape=self._tree.text(value("shape"), "`shape`"),
            carry=self._carry(state),
            is_sequence=isinstance(value("states"), Steps),
            show=tuple(dict.fromkeys(self._show(value("show")))),
            enter=actions(value("enter"), "enter", scope),
            update=actions(value("update"), "update", self._outline.scope(state, has_dt=True)),
            exit=actions(value("exit"), "exit", scope),
            resume=actions(value("resume"), "resume", scope),
            defer=tuple(dict.fromkeys(self._deferred(value("defer")))),
            transitions=tuple(t for node in written for t in self._transitions.read(node, state)),
            invariants=tuple(self._invariants(value("invariants"), scope)),
            goals=tuple({goal.state: goal for goal in self._goals(state)}.values()),
            doc=self._tree.text(value("doc"), "`doc`"),
            data=self._data[state],
            run=dict(self._run(value("run"))),
            phases=dict(self._phase_actions(value("phase"), scope)),
        )

    def _run(self, node: Node | None) -> Iterator[tuple[str, Span]]:
        for name in self._tree.scalars(node, "`run`"):
            if name.text in self._names.children:
                yield name.text, name.span
            elif name.text not in self._names.excused:
                help = "declare it on the machine: `machines: {NAME: FILE}`"
                self._problems.unknown(name.span, "child", name.text, self._names.children, help)

    def _phase_actions(self, node: Node | None, scope: Scope) -> Iterator[tuple[str, Actions]]:
        for name, entry in self._tree.mapping(node, "`phase`").items():
            if phase := find_phase(entry.key, self._phases, self._names):
                inner = replace(scope, parameters={p.name: p for p in phase.parameters})
                yield name, self._snippets.actions(entry.value, name, inner)

    def _carry(self, state: StateNode) -> bool:
        is_set = self._tree.boolean(state.fields.value("carry"), "`carry`")
        if is_set and not state.is_final:
            span, help = state.fields["carry"].key.span, "move it to the transition with `after`"
            self._problems.error(span, "only a final state can have `carry`", help)
        return is_set

    def _check_final(self, state: StateNode) -> None:
        span = state.fields["final"].key.span
        if state.children:
            self._problems.error(span, "a final state cannot have states inside it")
        if state.parent and state.parent.has_regions:
            self._problems.error(span, "a region cannot be final", "give it a final child")

    def _show(self, node: Node | None) -> Iterator[str]:
        for flag in self._tree.scalars(node, "`show`"):
            if self._names.check_spelling(flag.span, flag.text, "a show flag"):
                self._names.check_free(flag.span, flag.text, "a show flag")
                self.show_flags.setdefault(flag.text, flag.span)
                yield flag.text

    def _deferred(self, node: Node | None) -> Iterator[str]:
        for scalar in self._tree.scalars(node, "`defer`"):
            if event := self._names.event(scalar.span, scalar.text):
                if pointer := next((p for p in event.parameters if p.type.pointer), None):
                    message = f"deferring `{event.name}` keeps a pointer, but not what it points at"
                    help = "pass a value, or keep the target alive until the event is handled"
                    other = (pointer.span, "the pointer")
                    self._problems.warning("deferred-pointer", scalar.span, message, help, other)
                yield event.name

    def _invariants(self, node: Node | None, scope: Scope) -> Iterator[Invariant]:
        for item in self._tree.items(node):
            if condition := self._snippets.condition(item, "an invariant", scope, []):
                yield Invariant(item.span, condition)

    def _goals(self, state: StateNode) -> Iterator[Goal]:
        for name in self._tree.scalars(state.fields.value("can_reach"), "`can_reach`"):
            if target := self._outline.find_state(state, name.span, name.text):
                yield Goal(name.span, target.name)

    def _state_initial(self, state: StateNode) -> Initial | None:
        if "initial" in state.fields and state.children:
            return self._initial(state, state.fields["initial"].value, state)
        if "initial" in state.fields and state.fields.is_complete:
            message = f"{state.title} has no states inside it, so it cannot have `initial`"
            help = "to start in it, name it in its parent's `initial`" if state.parent else None
            self._problems.error(state.fields["initial"].key.span, message, help)
        return _first_child(state) if state.children and not state.has_regions else None

    def _initial(self, origin: StateNode, node: Node, within: StateNode) -> Initial:
        if not isinstance(node, Mapping):
            return Initial(self._outline.targets(origin, node, "initial", within))
        fields = self._tree.fields(node, "`initial`", INITIAL_KEYS, SYNONYMS)
        if "to" not in fields and fields.is_complete:
            self._problems.error(node.span, "`initial` names no state", "add `to: STATE`")
        targets = self._outline.targets(origin, fields.value("to"), "to", within)
        actions = self._snippets.actions(fields.value("do"), "do", self._outline.scope(origin))
        return Initial(targets, actions)

    def _history(self, state: StateNode) -> History:
        parent, value = state.parent, state.fields.value
        assert parent is not None
        if not parent.children:
            message = (
                f"the history `{state.name}` has nothing to record: {parent.title} has no states"
            )
            self._problems.error(state.span, message)
        node = value("initial")
        return History(
            span=state.span,
            path=state.path,
            name=state.name,
            parent=parent.name,
            deep=self._tree.choice(value("history"), "kind of history", HISTORY_KINDS) == "deep",
            default=self._initial(state, node, parent) if node else self._parent_default(parent),
            doc=self._tree.text(value("doc"), "`doc`"),
        )

    def _parent_default(self, parent: StateNode) -> Initial:
        initial = self.states[parent.name].initial
        if initial and not any(self._history_parents.get(t) is parent for t in initial.targets):
            return initial
        return Initial(()) if parent.has_regions else _first_child(parent)


def find_phase(name: Scalar, phases: dict[str, Signature], names: SymbolTable) -> Signature | None:
    if name.text not in phases and name.text not in names.excused:
        help = f"declare it on the machine: `phases: [{name.text}]`"
        if (bare := name.text.partition("(")[0].strip()) in phases:
            help = f"write only its name: `{bare}`"
        names.problems.unknown(name.span, "phase", name.text, phases, help)
    return phases.get(name.text)


def _first_child(state: StateNode) -> Initial:
    return Initial(tuple(child.name for child in state.children[:1]))
