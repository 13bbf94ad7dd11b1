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

    def __init__(
        self,
        machines: Sequence[Machine],
        boundaries: Boundaries,
        resolution: float = 0,
        *,
        is_stand_in: bool = False,
    ) -> None:
        self.resolution = resolution  # every frame is a multiple of this, unless it is 0
        self.is_stand_in = is_stand_in  # the search chose the resolution, and the user did not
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
        """The shortest frame and the longest. They cross if no multiple of the resolution fits."""
        low, high = self._declared_limits
        if not (step := self.resolution):
            return low, high
        return math.ceil(low / step) * step, math.floor(high / step) * step

    @cached_property
    def _declared_limits(self) -> tuple[float, float]:
        ranges = [r for machine in self._machines for r in machine.ranges if r.subject == DT]
        low = min(min((r.low for r in ranges), default=0), _LONGEST_FRAME)
        high = min(max((r.high for r in ranges), default=_LONGEST_FRAME), _LONGEST_FRAME)
        if self._clock is Clock.SECONDS:
            return float(low), float(high)
        return math.ceil(low), max(math.floor(high), math.ceil(low))

    @property
    def has_frame_limits(self) -> bool:
        return self._declared_limits != (0, _LONGEST_FRAME)

    @property
    def is_fixed(self) -> bool:
        """Whether every frame has the same length."""
        return self.frame_limits[0] == self.frame_limits[1]

    @property
    def is_usual(self) -> bool:
        """Whether the user has left the frame lengths to the search."""
        return not self.has_frame_limits and (self.is_stand_in or not self.resolution)

    @property
    def lets_time_pass(self) -> bool:
        """Whether `ranges` allows a frame of this resolution that is longer than zero."""
        low, high = self.frame_limits
        return high >= low and high > 0

    def coarser(self, longest: float) -> list[Timing]:
        """Timings with round resolutions, from the last that is at most `longest` down to fine."""
        if self._declared_limits[0] == self._declared_limits[1]:
            return []
        if self._clock is Clock.SECONDS:  # a float counts down by these with no rounding
            steps = [self.tick * 2**n for n in range(32)]
        else:
            steps = [digit * 10**n for n in range(10) for digit in (1, 2, 5)][1:]
        timings = (
            Timing(self._machines, self._boundaries, step, is_stand_in=True)
            for step in reversed(steps)
            if step <= longest
        )
        return [timing for timing in timings if timing.lets_time_pass]

    def nearest_frame(self, dt: float) -> float:
        """As `offer` in c/frames.c, which also rounds down."""
        dt = math.ceil(dt / self.resolution) * self.resolution if self.resolution else dt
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
