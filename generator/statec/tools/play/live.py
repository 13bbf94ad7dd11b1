"""One process of the compiled machine, going forward through a run."""

from __future__ import annotations

from contextlib import suppress

from statec.tools.harness import log
from statec.tools.harness.build import Program
from statec.tools.harness.process import MachineError
from statec.tools.harness.session import Session
from statec.tools.harness.values import Value
from statec.tools.play.run_log import LogRow, RunLog, When
from statec.tools.scenario import model as m
from statec.tools.scenario.runner import perform

LOGGED_FRAMES = 2000


def first_logged_frame(goal: int) -> int:
    """The frame from which a replay to the frame `goal` logs everything."""
    return max(goal - LOGGED_FRAMES, 0)


class LiveMachine:
    """A running machine, on its way to the frame `goal`. A crash sets `halt` and raises nothing."""

    def __init__(self, program: Program, timeout: float, goal: int = 0) -> None:
        self.session = Session(program, timeout)
        self.quiet_until = first_logged_frame(goal)
        with suppress(MachineError):  # the first step raises it again
            self.session.keep_quiet(self.quiet_until)
        self.log = RunLog(self.session.subject.machine)
        self.moment = 0
        self.frame = 0
        self.time = 0.0  # in the clock's unit
        self.results: dict[str, tuple[Value, ...]] = {}
        self.snapshot = log.NOTHING_SEEN
        self.seen_at = -1  # the moment of the snapshot
        self.faults: list[LogRow] = []  # of the latest step
        self.halt: LogRow | None = None  # a broken invariant or a crash: it goes no further
        self.crashed = False

    def do(self, step: m.Action) -> None:
        """Does one step. A `run` ends early after a frame with a fault or a broken invariant."""
        before = When(self.moment, self.frame)
        is_run = isinstance(step, m.RunFrames)
        row = None if is_run else self.log.step(When(self.moment + 1, self.frame), step)
        error = None
        try:
            if not perform(self.session, step) and row:
                row.why = "nothing took it"
        except MachineError as caught:
            error = caught

        count = 1
        if isinstance(step, m.RunFrames):
            count = self.session.frame - self.frame
            count = max(count, 1) if error else count  # a crash may hide later frames
            self.frame += count
            self.time += count * step.dt if step.dt and step.dt > 0 else 0
        elif isinstance(step, m.Returns):
            self.results.update(step.results)
        self.moment += count

        self.faults = []
        for entry in self.session.take_log():
            moment = before.moment + (entry.frame - before.frame if is_run else 1)
            self.log.entry(When(moment, entry.frame), entry)
            if isinstance(entry, log.Faulted):
                self.faults.append(self.log.rows[-1])
            elif isinstance(entry, log.Broke):
                self.halt = self.log.rows[-1]
        if output := self.session.take_output():
            self.log.add(When(self.moment, self.frame), "output", output)
        if error:
            self._crash(error)

    def look(self) -> None:
        if not self.crashed and self.seen_at != self.moment:
            try:
                self.snapshot, self.seen_at = self.session.look(), self.moment
            except MachineError as error:
                self._crash(error)

    def _crash(self, error: MachineError) -> None:
        text = str(error)
        self.halt = self.log.add(When(self.moment, self.frame), "halt", text[0].upper() + text[1:])
        self.crashed = True
