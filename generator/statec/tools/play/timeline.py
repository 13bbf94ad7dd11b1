"""A run, and a live machine that stands at one of its moments."""

from __future__ import annotations

from statec.tools.harness.build import Program
from statec.tools.play.live import LOGGED_FRAMES, LiveMachine
from statec.tools.play.recording import Recording, frames_in, length
from statec.tools.play.run_log import MAX_ROWS
from statec.tools.scenario import model as m

_CRASH_SEARCH = 5000  # moments: more than a session runs between two replies


class Timeline:
    def __init__(self, program: Program, timeout: float, recording: Recording) -> None:
        self.program = program
        self.recording = recording
        self.marks: list[int] = []  # moments with a move, those ahead too
        self._timeout = timeout
        self.live = LiveMachine(program, timeout)

    def close(self) -> None:
        self.live.session.close()

    def extend(self, step: m.Action) -> None:
        """Goes on from the present moment, in place of whatever came after it."""
        self._forget_future()
        self.recording.append(step, merge=not self.live.faults)
        self.seek(self.recording.end)
        self._forget_future()

    def seek(self, moment: int) -> None:
        """Goes to a moment. It stops early at a crash, a broken invariant or a new fault."""
        ahead = moment - self.live.moment
        # A long way forward is quicker from the beginning, where logging can be left off.
        if ahead < 0 or (ahead > 2 * LOGGED_FRAMES and not self.live.halt):
            self._rewind(moment)
        if not self.live.halt:
            self._forward(moment)
            if self.live.crashed and moment - self.live.seen_at > 1:
                self._find_crash(moment)
        later = [mark for mark in self.marks if mark > self.live.moment]
        self.marks = [*self.live.log.marks, *later[:MAX_ROWS]]

    def _forget_future(self) -> None:
        self.recording.cut(self.live.moment)
        self.marks = [mark for mark in self.marks if mark <= self.live.moment]

    def _rewind(self, goal: int) -> None:
        self.close()
        self.live = LiveMachine(
            self.program, self._timeout, frames_in(self.recording.between(0, goal))
        )

    def _forward(self, moment: int) -> None:
        live = self.live
        for step in self.recording.between(live.moment, moment):
            expected = live.moment + length(step)
            live.do(step)
            if live.halt or live.moment < expected:
                break
        if live.faults:
            self.recording.split(live.moment)  # as in a scenario, a run ends with its fault
        live.look()

    def _find_crash(self, goal: int) -> None:
        """Replays the last moments one by one, to find the frame and the data before it."""
        safe = max(self.live.moment - 1, 0)
        self._rewind(safe)
        self._forward(safe)
        for moment in range(self.live.moment + 1, min(goal, safe + _CRASH_SEARCH) + 1):
            if self.live.halt:
                return
            self._forward(moment)
