"""The log that the page shows: what was done to the machine, what it did, and why."""

from __future__ import annotations

from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from statec.diagnostics import Span
from statec.model.machine import Effect, Machine, Transition
from statec.syntax.c_printer import expression_text
from statec.tools.harness import log
from statec.tools.harness.values import value_text
from statec.tools.one_line import move_text
from statec.tools.scenario import model as m
from statec.tools.scenario.writer import send_text

MAX_ROWS = 200
_MAX_CALL_ROWS = 100  # so that calls whose arguments keep changing do not bury the moves


class When(NamedTuple):
    moment: int
    frame: int


@dataclass(eq=False)
class LogRow:
    moment: int
    frame: int
    kind: str  # host, move, stay, call, output, fault or halt
    text: str
    why: str = ""
    place: str = ""  # "line 4" of the spec, or "gun.yaml:4" in a child or a base
    entered: list[str] = field(default_factory=list)
    times: int = 1


class RunLog:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self.rows: deque[LogRow] = deque(maxlen=MAX_ROWS)
        self.marks: deque[int] = deque(maxlen=MAX_ROWS)  # the moments of the latest moves
        self.last_taken: set[int] = set()  # the transitions of the latest moment that had any
        self._taken_at = 0
        self.calls_cut_at = -1  # the moment of the latest call that made room for others
        self._calls: deque[LogRow] = deque()
        # The rows that a repeat may share, by place and text, each with its latest frame.
        self._repeated: dict[tuple[str, str], tuple[LogRow, int]] = {}
        self._latest: dict[object, str] = {}  # the latest text of each function and transition
        # The moves that enter states together, one for each region, with their targets.
        self._movers: list[tuple[LogRow, tuple[str, ...]]] = []
        self._has_entered = False
        self._words: dict[int, tuple[str, str, str]] = {}

    def add(self, when: When, kind: str, text: str, why: str = "", place: str = "") -> LogRow:
        row = LogRow(*when, kind, text, why, place)
        self.rows.append(row)
        self._repeated.clear()
        return row

    def step(self, when: When, step: m.Action) -> LogRow:
        row = self.add(when, "host", step_text(step))
        self._movers, self._has_entered = [(row, ())], True
        return row

    def entry(self, when: When, entry: log.Entry) -> None:
        match entry:
            case log.Entered() if entry.state:
                self._entered(entry.state)
            case log.Took():
                self._took(when, entry.transition)
            case log.Called():
                self._repeat(entry.name, LogRow(*when, "call", str(entry)))
            case log.Faulted():
                self.add(when, "fault", f"Fault: {entry}", log.FAULT_CAUSES[entry.fault])
            case log.Broke():
                condition, place = entry.invariant.condition, self._place(entry.invariant.span)
                self.add(when, "halt", "An invariant is broken", expression_text(condition), place)

    def _place(self, span: Span) -> str:
        is_own = span.source.path == self._machine.source.path
        return f"line {span.line}" if is_own else f"{Path(span.source.path).name}:{span.line}"

    def _took(self, when: When, t: Transition) -> None:
        if when.moment != self._taken_at:
            self._taken_at, self.last_taken = when.moment, set()
        self.last_taken.add(t.number)
        if t.number not in self._words:
            guard = f", if {expression_text(t.guard)}" if t.guard else ""
            self._words[t.number] = (
                move_text(t).replace("->", "→"),
                t.label + guard,
                self._place(t.span),
            )
        text, why, place = self._words[t.number]
        if t.effect is Effect.STAY:
            self._repeat(t.number, LogRow(*when, "stay", text, why, place))
        else:
            if self._has_entered:
                self._movers, self._has_entered = [], False
            self._movers.append((self.add(when, "move", text, why, place), t.targets))
            if not self.marks or self.marks[-1] != when.moment:
                self.marks.append(when.moment)

    def _entered(self, state: str) -> None:
        """Notes the state on the move whose target is nearest to it, unless it is that target."""
        self._has_entered = True
        if any(state in targets for _, targets in self._movers):
            return
        lineage = self._machine.lineage
        own = set(lineage(state))
        row, _ = max(self._movers, key=lambda it: len(own & {s for t in it[1] for s in lineage(t)}))
        row.entered.append(state)

    def _repeat(self, source: object, row: LogRow) -> None:
        """What happens again just as before shares one row, so that it does not bury the moves.

        A call with other arguments in between ends the sharing, unless both come in every frame.
        """
        earlier, frame = self._repeated.get((row.place, row.text), (None, 0))
        if earlier and (self._latest.get(source) == row.text or frame == row.frame - 1):
            earlier.times += 1
        else:
            if row.kind == "call":
                self._make_room_for(row)
            self.rows.append(earlier := row)
        self._latest[source] = row.text
        self._repeated[row.place, row.text] = (earlier, row.frame)

    def _make_room_for(self, call: LogRow) -> None:
        self._calls.append(call)
        if len(self._calls) > _MAX_CALL_ROWS:
            oldest = self._calls.popleft()
            self._repeated.pop((oldest.place, oldest.text), None)
            with suppress(ValueError):  # other rows have pushed it out already
                self.rows.remove(oldest)
                self.calls_cut_at = oldest.moment


def step_text(step: m.Action) -> str:
    match step:
        case m.Set():
            return "set " + ", ".join(
                f"{a.field} = {value_text(a.value)}" for a in step.assignments
            )
        case m.Send():
            return f"send {send_text(step)}"
        case m.RunPhase():
            return f"phase {send_text(step)}"
        case m.Save() | m.Load():
            return f"{'save' if isinstance(step, m.Save) else 'load'} {step.file}"
        case m.Returns():
            lists = ((k, ", ".join(map(value_text, v))) for k, v in step.results.items())
            return "; ".join(f"{call} returns {values or 'zero'}" for call, values in lists)
    return "start" if isinstance(step, m.Start) else "stop" if isinstance(step, m.Stop) else "run"
