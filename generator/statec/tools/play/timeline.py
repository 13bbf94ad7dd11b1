"""A run, and a live machine that stands at one of its moments."""

from __future__ import annotations

from statec.tools.harness.build import Program
from statec.tools.play.history import History, frames_in, length
from statec.tools.play.journal import MAX_ROWS
from statec.tools.play.take import LOUD_FRAMES, Take
from statec.tools.scenario import model as m

_CRASH_SEARCH = 5000  # moments: more than a session runs without a word


class Timeline:
    def __init__(self, program: Program, timeout: float, history: History) -> None:
        self.program = program
        self.history = history
        self.marks: list[int] = []  # moments with a move, those ahead too
        self._timeout = timeout
        self.take = Take(program, timeout)

    def close(self) -> None:
        self.take.session.close()

    def extend(self, step: m.Action) -> None:
        """Goes on from the present moment, in place of whatever came after it."""
        self._forget_future()
        self.history.append(step, merge=not self.take.faults)
        self.seek(self.history.end)
        self._forget_future()

    def seek(self, moment: int) -> None:
        """Stops short at a crash, at a broken invariant, or at a fault that it has not met yet."""
        ahead = moment - self.take.moment
        # A long way forward is quicker from the beginning, where the machine can keep quiet.
        if ahead < 0 or (ahead > 2 * LOUD_FRAMES and not self.take.halt):
            self._rewind(moment)
        if not self.take.halt:
            self._forward(moment)
            if self.take.crashed and moment - self.take.seen_at > 1:
                self._find_crash(moment)
        later = [mark for mark in self.marks if mark > self.take.moment]
        self.marks = [*self.take.journal.marks, *later[:MAX_ROWS]]

    def _forget_future(self) -> None:
        self.history.cut(self.take.moment)
        self.marks = [mark for mark in self.marks if mark <= self.take.moment]

    def _rewind(self, goal: int) -> None:
        self.close()
        self.take = Take(self.program, self._timeout, frames_in(self.history.between(0, goal)))

    def _forward(self, moment: int) -> None:
        take = self.take
        for step in self.history.between(take.moment, moment):
            expected = take.moment + length(step)
            take.do(step)
            if take.halt or take.moment < expected:
                break
        if take.faults:
            self.history.split(take.moment)  # as in a scenario, a run ends with its fault
        take.look()

    def _find_crash(self, goal: int) -> None:
        """Goes over the last stretch again singly, for the very frame and the data before it."""
        safe = max(self.take.moment - 1, 0)
        self._rewind(safe)
        self._forward(safe)
        for moment in range(self.take.moment + 1, min(goal, safe + _CRASH_SEARCH) + 1):
            if self.take.halt:
                return
            self._forward(moment)
