"""A chart's events. A spec lists them all, so wildcards and prefixes become lists."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from statec.diagnostics import Span
from statec.plan.names import snake
from statec.syntax.problems import quoted
from statec.tools.scxml.chart import Chart, can_finish
from statec.tools.scxml.findings import Findings, refuse
from statec.tools.scxml.naming import Namespace
from statec.tools.scxml.sends import is_to_self, literal
from statec.tools.scxml.xml_tree import Element

MAX_MATCHES = 100_000
MAX_NAME = 500


class Matches(NamedTuple):
    events: list[str]
    finished_states: list[str]


class Events:
    def __init__(self, chart: Chart, extra: Sequence[str], findings: Findings) -> None:
        self._findings = findings
        self._budget = MAX_MATCHES
        done = {
            f"done.state.{state.get('id') or chart.names[state]}": chart.names[state]
            for state in chart.states
            if can_finish(state)
        }
        self._by_descriptor: dict[str, Matches] = defaultdict(lambda: Matches([], []))
        for event, state in done.items():
            for descriptor in _descriptors_for(event[:MAX_NAME]):
                self._by_descriptor[descriptor].finished_states.append(state)
        self.places: dict[str, Span] = {}
        for event, span in (*self._mentions(chart), *((e, chart.root.span) for e in extra)):
            if len(event) > MAX_NAME:
                refuse(span, f"an event's name is longer than {MAX_NAME} characters")
            self.places.setdefault(event, span)
        self.names = Namespace(snake).adopt(self.places, "event", findings)
        for event, name in self.names.items():
            for descriptor in _descriptors_for(event):
                self._by_descriptor[descriptor].events.append(name)

    def matches(self, transition: Element) -> Matches:
        found = [self._by_descriptor[descriptor] for descriptor in _descriptors(transition)]
        self._budget -= sum(len(m.events) + 10 * len(m.finished_states) for m in found)
        if self._budget < 0:
            message = f"the chart's transitions match more than {MAX_MATCHES:,} events in all"
            refuse(transition.at("event"), message, "use fewer wildcards")
        return Matches(
            list(dict.fromkeys(event for m in found for event in m.events)),
            list(dict.fromkeys(state for m in found for state in m.finished_states)),
        )

    def _mentions(self, chart: Chart) -> Iterator[tuple[str, Span]]:
        for element in chart.all("transition", "raise", "send"):
            span = element.at("event")
            if element.tag != "transition":
                if (event := literal(element, "event")) and is_to_self(element):
                    yield event, span
                continue
            for descriptor in filter(None, _descriptors(element)):
                is_done = bool(self._by_descriptor[descriptor].finished_states)
                if not is_done and re.match(r"done\.|error(\.|$)", descriptor):
                    message = f"the machine never raises {quoted(descriptor)}; only the host can"
                    self._findings.warn(span, message)
                if not is_done or descriptor == "done":
                    yield descriptor, span


def _descriptors(transition: Element) -> list[str]:
    """`a`, `a.` and `a.*` are one descriptor, and `*` is the empty one."""
    return [re.sub(r"^\*$|\.\*?$", "", word) for word in transition.get("event").split()]


def _descriptors_for(event: str) -> list[str]:
    parts = event.split(".")
    return [".".join(parts[:count]) for count in range(len(parts) + 1)]
