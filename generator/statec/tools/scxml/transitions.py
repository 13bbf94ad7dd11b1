"""Writes a state's transitions."""

from __future__ import annotations

import re
from collections import defaultdict

from statec.diagnostics import refuse
from statec.tools.scxml import spec_text as text
from statec.tools.scxml.actions import Actions
from statec.tools.scxml.chart import Chart, is_inside, substates
from statec.tools.scxml.findings import GapError
from statec.tools.scxml.spec_text import SpecLine
from statec.tools.scxml.xml_tree import Element

MAX_LINES = 200_000

_REENTER = SpecLine("reenter: true")


class Transitions:
    """Asked about outer states before inner ones."""

    def __init__(self, chart: Chart, actions: Actions) -> None:
        self._chart = chart
        self._actions = actions
        self._findings = actions.findings
        self._handed_down: dict[Element, list[SpecLine]] = defaultdict(list)
        self._tests_states = any(
            re.search(r"\bIn\b", f"{element.get('cond')} {element.get('expr')} {element.text}")
            for element in chart.all("if", "elseif", "assign", "log")
        )
        self._budget = MAX_LINES

    def of(self, state: Element) -> list[SpecLine]:
        own = state.find("transition")
        lowered = self._to_hand_down(state, own)
        lines = []
        for transition in own:
            written = self._write(transition, state, transition in lowered)
            for child in substates(state) if transition in lowered else ():
                self._handed_down[child] += self._counted(written, transition)
            lines += [] if transition in lowered else written
        return text.section("transitions", lines + self._handed_down.pop(state, []))

    def _to_hand_down(self, state: Element, own: list[Element]) -> set[Element]:
        """An `always` that points inside its state holds its target, where SCXML enters it again.

        As the last transition of each child it does just what SCXML does. Those before it go
        along, to keep their order.
        """
        eventless = [transition for transition in own if not transition.get("event")]
        while eventless and not (
            state.tag == "state"
            and eventless[-1].get("type") == "internal"
            and self._points_inside(eventless[-1], state)
        ):
            eventless.pop()
        return set(eventless)

    def _points_inside(self, transition: Element, state: Element) -> bool:
        targets = [self._chart.by_id.get(id_) for id_ in transition.get("target").split()]
        return bool(targets) and all(target and is_inside(target, state) for target in targets)

    def _write(self, transition: Element, state: Element, is_lowered: bool) -> list[SpecLine]:
        has_cond = bool(transition.get("cond"))
        test = self._actions.expressions.condition(transition, transition) if has_cond else "true"
        try:
            move = self._move(transition, state, is_lowered)
        except GapError as error:
            self._findings.gap(error, transition)
            move = []
        lines = text.comments(self._findings.take_todos(transition))
        body = [*text.code("do", self._actions.blocks([transition])), *move]
        body += text.doc(transition.comment)
        for trigger in self._triggers(transition, test):
            lines += self._counted(text.item(trigger + body, transition.span), transition)
        return lines

    def _counted(self, lines: list[SpecLine], transition: Element) -> list[SpecLine]:
        self._budget -= len(lines)
        if self._budget < 0:
            refuse(transition.span, f"the spec's transitions would pass {MAX_LINES:,} lines")
        return lines

    def _triggers(self, transition: Element, test: str) -> list[list[SpecLine]]:
        if delay := self._chart.timers.get(transition):
            return [[SpecLine(f"after: {delay}ms" if delay % 1000 else f"after: {delay // 1000}s")]]
        if not transition.get("event"):
            return [text.condition("always", test)]
        events, finished = self._actions.events.matches(transition)
        heads = [text.names("on", events)] if events else []
        heads += [text.names("done", [state]) for state in finished]
        if not heads:
            message = "no event is known that this matches, so the transition is left out"
            self._findings.warn(
                "unknown-event", transition.at("event"), message, "name one with `--event NAME`"
            )
        return [head + (text.condition("if", test) if test != "true" else []) for head in heads]

    def _move(self, transition: Element, state: Element, is_lowered: bool) -> list[SpecLine]:
        if transition.get("type") not in ("", "internal", "external"):
            raise GapError(transition.at("type"), "`type` is `internal` or `external`")
        targets = self._chart.targets(transition, "target")
        lines = text.names("to", [self._chart.names[target] for target in targets])
        if not self._points_inside(transition, state):
            return lines
        is_internal = transition.get("type") == "internal" and state.tag == "state"
        if is_lowered and not is_internal:
            message = "this eventless transition cannot be external, before an internal one"
            raise GapError(transition.span, message, "give both the same `type`")
        if not transition.get("event"):
            return [*lines, _REENTER]
        return lines if is_internal or not self._is_leaving_seen(state) else [*lines, _REENTER]

    def _is_leaving_seen(self, state: Element) -> bool:
        """Does `reenter` make a difference? A state with regions is left without it."""
        is_region = state.parent is not None and state.parent.tag == "parallel"
        has_traces = bool(state.find("onentry", "onexit", "history")) or self._tests_states
        return state.tag == "state" and (is_region or has_traces)
