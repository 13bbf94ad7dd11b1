"""Writes the whole spec: what it declares, around its states."""

from __future__ import annotations

import re
from collections.abc import Sequence

from statec.model.machine import DEFAULT_CAPACITY, MAX_CAPACITY
from statec.plan.names import Names, snake
from statec.syntax.c_words import KEYWORDS, STANDARD_NAMES
from statec.syntax.problems import quoted
from statec.tools.scxml import spec_text as text
from statec.tools.scxml.actions import Actions
from statec.tools.scxml.chart import Chart, can_finish
from statec.tools.scxml.data import LIBRARY, Data
from statec.tools.scxml.delays import SPARE_ROOM, Delays
from statec.tools.scxml.events import Events
from statec.tools.scxml.expressions import Expressions
from statec.tools.scxml.findings import Findings
from statec.tools.scxml.naming import identifier
from statec.tools.scxml.spec_text import SpecLine
from statec.tools.scxml.states import States

_LIBRARY_USE = re.compile(r"\b\w+(?=\()")
_COMPANIONS = {"fprintf": "stderr", "statec_fault": "STATEC_FAULT_QUEUE_FULL"}


class MachineWriter:
    def __init__(
        self, chart: Chart, extra_events: Sequence[str], prints_logs: bool, findings: Findings
    ) -> None:
        self._chart = chart
        self._findings = findings
        expressions = Expressions(chart, findings)
        self._data = Data(chart, expressions, findings)
        self._events = Events(chart, extra_events, findings)
        self._delays = Delays(chart, self._events, self._data.namespace, findings)
        actions = Actions(
            expressions, self._data, self._events, self._delays, findings, prints_logs
        )
        self._states = States(chart, actions)

    def lines(self, stem: str) -> list[SpecLine]:
        root, delays = self._chart.root, self._delays
        behaviour = [
            text.code("enter", [*delays.reset(), *self._data.start_code]),
            text.code("update", delays.update()),
            self._states.transitions.of(root),
            [*self._states.initial(root), *self._states.children(root)],
        ]
        paragraphs = [
            text.comments(self._findings.take_other_todos()),
            [*self._name(stem), *text.doc(root.comment), *self._settings()],
            _library([line for part in behaviour for line in part]),
            text.section("constants", text.items(delays.constants())),
            text.section("data", [*self._data.lines, *text.items(delays.fields())]),
            text.section("events", self._event_list()),
            *behaviour,
        ]
        return [line for part in paragraphs if part for line in (SpecLine("", root.span), *part)][
            1:
        ]

    def _name(self, stem: str) -> list[SpecLine]:
        """The chart's name. Without one the spec's file names the machine, if it can."""
        root = self._chart.root
        wanted = root.get("name")
        name = identifier(wanted or stem, "Chart")
        is_reserved = Names(name).type in KEYWORDS | STANDARD_NAMES | {"FILE"}
        if is_reserved or not re.match(r"(?!statec(_|$))[a-z]", snake(name)):
            name = f"Chart_{name.strip('_')}"
        elif not wanted and stem.isascii() and re.search("[A-Za-z]", stem):
            return []
        if wanted and name != wanted:
            message = f"the machine {quoted(wanted)} is renamed `{name}`: C cannot take that name"
            self._findings.warn("renamed", root.at("name"), message)
        return [SpecLine(f"machine: {text.scalar(name)}", root.at("name"))]

    def _settings(self) -> list[SpecLine]:
        """The queue has room for every raise, send and `done` of the chart at once."""
        room = len(self._chart.all("raise", "send")) + sum(map(can_finish, self._chart.states))
        room += SPARE_ROOM if self._delays.sends else 0
        clock = [SpecLine("clock: ms")] if self._delays.sends or self._chart.timers else []
        queue = [SpecLine(f"queue: {min(room, MAX_CAPACITY)}")] if room > DEFAULT_CAPACITY else []
        return clock + queue

    def _event_list(self) -> list[SpecLine]:
        return [
            SpecLine(f"- {text.scalar(name)}{text.former_name(event, name)}", span)
            for event, span in self._events.places.items()
            for name in [self._events.names[event]]
        ]


def _library(code: list[SpecLine]) -> list[SpecLine]:
    """The headers and externs for the functions that the code calls."""
    used = {name for line in code for name in _LIBRARY_USE.findall(line.text)}
    used |= {companion for name, companion in _COMPANIONS.items() if name in used}
    headers = [header for header, names in LIBRARY.items() if header and used.intersection(names)]
    externs = [name for names in LIBRARY.values() for name in names if name in used]
    return [*text.names("include", headers), *text.names("extern", externs)]
