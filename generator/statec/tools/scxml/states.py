"""Converts the tree of states."""

from __future__ import annotations

from statec.tools.importing.chart import Branch, State
from statec.tools.importing.findings import GapError
from statec.tools.scxml.actions import Actions
from statec.tools.scxml.state_tree import TARGET_TAGS, StateTree, substates
from statec.tools.scxml.transitions import Transitions
from statec.tools.scxml.xml_tree import Element


class States:
    def __init__(self, tree: StateTree, actions: Actions) -> None:
        self._tree = tree
        self._actions = actions
        self._findings = actions.findings
        self._transitions = Transitions(tree, actions)

    def state(self, element: Element) -> State:
        """Converts a state, a history or the whole chart."""
        name = self._tree.names.get(element, element.get("name"))
        words = element.get("id") if element.get("id") != name else ""
        state = State(name, element.span, words, element.prose())
        if element.tag == "history":
            if element.get("type") not in ("", "shallow", "deep"):
                error = GapError(element.at("type"), "a history's `type` is `shallow` or `deep`")
                self._findings.gap(error, element, element.markup("type"))
            state.kind = "deep" if element.get("type") == "deep" else "shallow"
        else:
            self._fill(state, element)
        state.initial = self._initial(element)
        state.children = [self.state(child) for child in element.find(*TARGET_TAGS)]
        state.comments = self._findings.take_todos(element)
        return state

    def _fill(self, state: State, element: Element) -> None:
        if element.tag in ("parallel", "final"):
            state.kind = "final" if element.tag == "final" else "parallel"
        state.enter = self._actions.blocks(element.find("onentry"))
        state.exit = self._actions.blocks(element.find("onexit"))
        if element.tag == "final" and element.parent is self._tree.root:
            # SCXML leaves such a state at once, where a machine rests in it.
            state.enter, state.exit = state.enter + state.exit, []
        for payload in element.find("donedata"):
            state.enter += self._actions.leave_out_payload(payload)
        state.transitions = self._transitions.of(element)

    def _initial(self, state: Element) -> Branch | None:
        """The initial move of a state or a history, or None if a spec's default is the same."""
        holders = [state] if state.tag == "history" else state.find("initial")
        moves = [move for holder in holders for move in holder.find("transition")]
        try:
            targets = self._initial_targets(state, moves)
        except GapError as error:
            left_out = "\n".join(move.markup() for move in moves) or state.markup("initial")
            self._findings.gap(error, state, left_out)
            return None
        actions = self._actions.blocks(moves)
        if not actions and targets in ([], substates(state)[:1]):
            return None
        names = [self._tree.names[target] for target in targets]
        return Branch(moves[0].span if moves else state.at("initial"), names, actions)

    def _initial_targets(self, state: Element, moves: list[Element]) -> list[Element]:
        if len(moves) + bool(state.get("initial")) > 1:
            raise GapError(
                moves[-1].span, "a state has one default transition, and this is another"
            )
        if not moves:
            return self._tree.targets(state, "initial")
        if moves[0].get("cond") or moves[0].get("event") or not moves[0].get("target"):
            message = "a default transition has a `target`, and no `event` or `cond`"
            raise GapError(moves[0].span, message)
        return self._tree.targets(moves[0], "target")
