"""The steps of a run. Each frame, and each other step, is one moment on the timeline."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import replace

from statec.tools.scenario import model as m


def length(step: m.Action) -> int:
    return step.frames if isinstance(step, m.RunFrames) else 1


def frames_in(steps: Iterable[m.Action]) -> int:
    return sum(step.frames for step in steps if isinstance(step, m.RunFrames))


class Recording:
    """A list of steps, addressed by moment. Time passes only in RunFrames."""

    def __init__(self, steps: Iterable[m.Action] = ()) -> None:
        self.steps: list[m.Action] = []
        self._bounds = [0]  # step i runs from moment _bounds[i] to _bounds[i + 1]
        for step in steps:
            self.append(step, merge=False)

    @property
    def end(self) -> int:
        return self._bounds[-1]

    @property
    def start(self) -> int:
        """The moment just before the machine first starts, or the end if it never does."""
        starts = (i for i, step in enumerate(self.steps) if isinstance(step, m.Start))
        return self._bounds[next(starts, -1)]

    def append(self, step: m.Action, *, merge: bool) -> None:
        if merge and self.steps and (both := m.joined(self.steps[-1], step)):
            self.steps[-1] = both
            self._bounds[-1] += length(step)
        elif length(step):
            self.steps.append(step)
            self._bounds.append(self.end + length(step))

    def between(self, low: int, high: int) -> Iterator[m.Action]:
        """The steps that lead from one moment to another, with the first and last cut to fit."""
        for index in range(bisect_right(self._bounds, low) - 1, len(self.steps)):
            step, (begins, ends) = self.steps[index], self._bounds[index : index + 2]
            if (count := min(ends, high) - max(begins, low)) <= 0:
                return
            yield replace(step, frames=count) if isinstance(step, m.RunFrames) else step

    def split(self, moment: int) -> int:
        """Makes a step end at this moment, and returns how many steps come before it."""
        index = bisect_right(self._bounds, moment) - 1
        if self._bounds[index] != moment:
            begins, ends = self._bounds[index : index + 2]
            halves = [*self.between(begins, moment), *self.between(moment, ends)]
            self.steps[index : index + 1] = halves
            index += 1
            self._bounds.insert(index, moment)
        return index

    def cut(self, moment: int) -> None:
        count = self.split(moment)
        del self.steps[count:], self._bounds[count + 1 :]
