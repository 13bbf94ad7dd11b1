"""Writes the tree of states."""

from __future__ import annotations

from statec.tools.scxml import spec_text as text
from statec.tools.scxml.actions import Actions
from statec.tools.scxml.chart import TARGET_TAGS, Chart, substates
from statec.tools.scxml.findings import GapError
from statec.tools.scxml.spec_text import SpecLine
from statec.tools.scxml.transitions import Transitions
from statec.tools.scxml.xml_tree import Element


class States:
    def __init__(self, chart: Chart, actions: Actions) -> None:
        self._chart = chart
        self._actions = actions
        self._findings = actions.findings
        self.transitions = Transitions(chart, actions)

    def children(self, parent: Element) -> list[SpecLine]:
        lines: list[SpecLine] = []
        for state in parent.find(*TARGET_TAGS):
            if lines and parent is self._chart.root:
                lines.append(SpecLine(""))
            lines += self._state(state)
        has_regions = parent.tag == "parallel"
        return text.section("regions" if has_regions else "states", lines)

    def initial(self, state: Element) -> list[SpecLine]:
        """Of a state or a history. Nothing, if the spec's default is the same."""
        holders = [state] if state.tag == "history" else state.find("initial")
        moves = [move for holder in holders for move in holder.find("transition")]
        try:
            targets = self._initial_targets(state, moves)
        except GapError as error:
            self._findings.gap(error, state)
            return []
        names = [self._chart.names[target] for target in targets]
        origin = moves[0].span if moves else state.at("initial")
        if actions := self._actions.blocks(moves):
            body = [*text.names("to", names), *text.code("do", actions)]
            return [SpecLine("initial:", origin), *text.indented(body)]
        lines = [] if targets == substates(state)[:1] else text.names("initial", names)
        return [SpecLine(line.text, origin) for line in lines]

    def _initial_targets(self, state: Element, moves: list[Element]) -> list[Element]:
        if len(moves) + bool(state.get("initial")) > 1:
            raise GapError(
                moves[-1].span, "a state has one default transition, and this is another"
            )
        if not moves:
            return self._chart.targets(state, "initial")
        if moves[0].get("cond") or moves[0].get("event") or not moves[0].get("target"):
            message = "a default transition has a `target`, and no `event` or `cond`"
            raise GapError(moves[0].span, message)
        return self._chart.targets(moves[0], "target")

    def _state(self, state: Element) -> list[SpecLine]:
        body = text.doc(state.comment)
        body += self._history(state) if state.tag == "history" else self._content(state)
        todos = text.comments(self._findings.take_todos(state))
        name = self._chart.names[state]
        head = SpecLine(
            f"{text.scalar(name)}:{text.former_name(state.get('id'), name)}", state.span
        )
        return [*todos, head, *text.indented(body)]

    def _history(self, history: Element) -> list[SpecLine]:
        if history.get("type") not in ("", "shallow", "deep"):
            error = GapError(history.at("type"), "a history's `type` is `shallow` or `deep`")
            self._findings.gap(error, history)
        kind = "deep" if history.get("type") == "deep" else "shallow"
        return [SpecLine(f"history: {kind}"), *self.initial(history)]

    def _content(self, state: Element) -> list[SpecLine]:
        enter, exit_ = (self._actions.blocks(state.find(tag)) for tag in ("onentry", "onexit"))
        if state.tag == "final" and state.parent is self._chart.root:
            # SCXML leaves such a state at once, where a machine rests in it.
            enter, exit_ = enter + exit_, []
        for payload in state.find("donedata"):
            self._actions.leave_out_payload(payload)
        return [
            *([SpecLine("final: true")] if state.tag == "final" else []),
            *text.code("enter", enter),
            *text.code("exit", exit_),
            *self.transitions.of(state),
            *self.initial(state),
            *self.children(state),
        ]
