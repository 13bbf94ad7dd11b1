"""Searches with coarser frames, for a machine whose timers keep a search from finishing.

Timers that run together can be apart by any number of ticks. If every frame is a multiple of one
length, the resolution, far fewer offsets are left. Each such run is still one that a host can make.
"""

from __future__ import annotations

from dataclasses import replace

from statec.tools.harness.build import Program
from statec.tools.search.engine import Bounds, End, Progress, Result, search
from statec.tools.search.problem import Problem


def coarse_search(
    program: Program, problem: Problem, longest: float, bounds: Bounds, progress: Progress
) -> tuple[Problem, Result] | None:
    """Returns the first search with a finding, or else the finest that finished, if any did.

    It begins at the resolution of the `longest` timer. The searches share the time of `bounds`.
    """
    finest, seconds = None, bounds.seconds
    for timing in problem.timing.coarser(longest):
        coarse = problem.with_timing(timing)
        result = search(program, coarse, replace(bounds, seconds=seconds), progress)
        if result.choices:
            return coarse, result
        if result.end is not End.FINISHED:
            break
        counts = result.counts
        growth = counts.states / finest[1].counts.states if finest else 1
        finest, seconds = (coarse, result), seconds - counts.seconds
        # The next search is not begun if it is unlikely to finish.
        if counts.seconds * growth >= seconds or counts.states * growth >= bounds.states:
            break
    return finest
