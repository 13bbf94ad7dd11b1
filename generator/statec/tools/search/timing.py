"""Decides which frame lengths a search tries."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property

from statec.model.machine import Clock, Machine
from statec.tools.family import by_path
from statec.tools.harness.subject import Subject
from statec.tools.scenario.model import default_dt
from statec.tools.search.boundaries import Boundaries
from statec.tools.search.domains import Domain, around_integers, around_reals
from statec.tools.spec_code import DT, computes_with_dt, copies_a_timer

_LONGEST_FRAME = 2**32 - 1


class Timing:
    """Its times are in the unit of the clock, which all the machines must share."""

    def __init__(self, machines: Sequence[Machine], boundaries: Boundaries) -> None:
        self._machines = machines
        self._boundaries = boundaries
        self._clock = machines[0].clock
        self.short_frame = default_dt(self._clock)
        self.tick = self.short_frame if self._clock is Clock.SECONDS else 1

    @cached_property
    def frames(self) -> Domain:
        """Lengths to try in every state, for a machine that keeps time by itself."""
        if any(map(computes_with_dt, self._machines)):
            ends = self.frame_limits if self.has_frame_limits else ()
            return (self.short_frame, *self._times_near(DT), *ends)
        return (self.short_frame,) if any(map(copies_a_timer, self._machines)) else ()

    @cached_property
    def frame_limits(self) -> tuple[float, float]:
        """The shortest frame and the longest."""
        ranges = [r for machine in self._machines for r in machine.ranges if r.subject == DT]
        low = min(min((r.low for r in ranges), default=0), _LONGEST_FRAME)
        high = min(max((r.high for r in ranges), default=_LONGEST_FRAME), _LONGEST_FRAME)
        if self._clock is Clock.SECONDS:
            return float(low), float(high)
        return math.ceil(low), max(math.floor(high), math.ceil(low))

    @property
    def has_frame_limits(self) -> bool:
        return self.frame_limits != (0, _LONGEST_FRAME)

    def nearest_frame(self, dt: float) -> float:
        """As `offer` in c/frames.c."""
        return min(max(dt, self.frame_limits[0]), self.frame_limits[1])

    def _times_near(self, name: str | None) -> Domain:
        """The times that matter to `dt`, or to a named timer."""
        around = around_reals if self._clock is Clock.SECONDS else around_integers
        times = around(self._boundaries.of([name] if name else []).numbers)
        return tuple(sorted(time for time in times if 0 < time < 2**32))

    def countdowns(self, subject: Subject) -> Iterator[tuple[bool, Domain]]:
        """For each timer: whether it counts frames, and how much of it a frame should leave.

        A negative time is how late the frame makes it.
        """
        carried_into = {by_path(k, s) for k, p in subject.members for s in p.timers.carried_into}
        waits = {
            float(t.duration.amount)
            for t in subject.timers
            if t.transition.source in carried_into and not t.duration.in_frames
            if isinstance(t.duration.amount, Fraction)
        }
        lateness = sorted({self.tick, *waits, *(wait + self.tick for wait in waits)})
        for timer in subject.timers:
            late = (-time for time in lateness if timer.carries)
            yield timer.duration.in_frames, (*self._times_near(timer.transition.timer), *late)
        for named in subject.named_timers:
            yield named.in_frames, (*self._times_near(named.key), self.tick, -self.tick)
