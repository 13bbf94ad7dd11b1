"""Converts a state's transitions."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import replace

from statec.diagnostics import refuse
from statec.tools.importing.chart import Branch, Transition
from statec.tools.importing.findings import GapError
from statec.tools.scxml.actions import Actions
from statec.tools.scxml.sends import duration
from statec.tools.scxml.state_tree import StateTree, is_inside, substates
from statec.tools.scxml.xml_tree import Element

MAX_LINES = 200_000


class Transitions:
    """Converts transitions. Call `of` for outer states before inner ones."""

    def __init__(self, tree: StateTree, actions: Actions) -> None:
        self._tree = tree
        self._actions = actions
        self._findings = actions.findings
        self._handed_down: dict[Element, list[Transition]] = defaultdict(list)
        self._tests_states = any(
            re.search(r"\bIn\b", f"{element.get('cond')} {element.get('expr')} {element.text}")
            for element in tree.all("if", "elseif", "assign", "log", "script")
        )
        self._budget = MAX_LINES

    def of(self, state: Element) -> list[Transition]:
        own = state.find("transition")
        lowered = self._to_hand_down(state, own)
        kept = []
        for transition in own:
            written = self._convert(transition, state, transition in lowered)
            for child in substates(state) if transition in lowered else ():
                self._handed_down[child] += self._counted(written, transition)
            kept += [] if transition in lowered else written
        return kept + self._handed_down.pop(state, [])

    def _to_hand_down(self, state: Element, own: list[Element]) -> set[Element]:
        """The eventless transitions that must move from the state to each of its children.

        An `always` with a target inside its state holds that target, but SCXML enters it again. As
        the last transition of each child it behaves as in SCXML. The ones before it move too, to
        keep their order.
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
        targets = [self._tree.by_id.get(id_) for id_ in transition.get("target").split()]
        return bool(targets) and all(target and is_inside(target, state) for target in targets)

    def _convert(self, element: Element, state: Element, is_lowered: bool) -> list[Transition]:
        test = self._actions.expressions.condition(element, element) if element.get("cond") else ""
        try:
            branch = self._move(element, state, is_lowered)
        except GapError as error:
            self._findings.gap(error, element, element.markup())
            branch = Branch(element.span)
        todos = self._findings.take_todos(element)
        branch.actions = self._actions.blocks([element])
        converted = self._triggered(element, branch, test)
        for transition in converted:
            transition.doc = element.prose()
        if converted:
            converted[0].comments = todos
        else:
            self._findings.keep_todos(element, todos)
        return self._counted(converted, element)

    def _counted(self, transitions: list[Transition], element: Element) -> list[Transition]:
        self._budget -= sum(2 + len(each.branch.actions) for each in transitions)
        if self._budget < 0:
            refuse(element.span, f"the spec's transitions would pass {MAX_LINES:,} lines")
        return transitions

    def _triggered(self, element: Element, branch: Branch, test: str) -> list[Transition]:
        if delay := self._tree.timers.get(element):
            return [Transition("after", [duration(delay)], branch)]
        if not element.get("event"):
            return [Transition("always", [test or "true"], branch)]
        events, finished = self._actions.events.matches(element)
        branch = replace(branch, guard="" if test == "true" else test)
        if not (events or finished):
            message = "no event is known that this matches, so the transition is left out"
            self._findings.warn(
                "unknown-event", element.at("event"), message, "name one with `--event NAME`"
            )
        on_events = [Transition("on", events, branch)] if events else []
        return on_events + [Transition("done", [state], branch) for state in finished]

    def _move(self, transition: Element, state: Element, is_lowered: bool) -> Branch:
        if transition.get("type") not in ("", "internal", "external"):
            raise GapError(transition.at("type"), "`type` is `internal` or `external`")
        targets = self._tree.targets(transition, "target")
        branch = Branch(transition.span, [self._tree.names[target] for target in targets])
        if not self._points_inside(transition, state):
            return branch
        is_internal = transition.get("type") == "internal" and state.tag == "state"
        if is_lowered and not is_internal:
            message = "this eventless transition cannot be external, before an internal one"
            raise GapError(transition.span, message, "give both the same `type`")
        if not transition.get("event") or (not is_internal and self._is_leaving_seen(state)):
            branch.options = ["reenter"]
        return branch

    def _is_leaving_seen(self, state: Element) -> bool:
        """Does `reenter` make a difference? A state with regions is left without it."""
        is_region = state.parent is not None and state.parent.tag == "parallel"
        has_traces = bool(state.find("onentry", "onexit", "history")) or self._tests_states
        return state.tag == "state" and (is_region or has_traces)
