"""Runs the search program, and traces a crash or a hang in it to the step that caused it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import NamedTuple

from statec.tools.harness.build import Program
from statec.tools.harness.log import FAULTS
from statec.tools.harness.process import DriverProcess, MachineError
from statec.tools.harness.session import DEFAULT_TIMEOUT
from statec.tools.harness.values import decode, real_word
from statec.tools.search.problem import Problem
from statec.tools.search.problem_text import problem_text

_NEVER = 2**64 - 1
_SECOND_TIMEOUT = 2.0  # once a hang is known, and every step gives a sign of life


@dataclass(frozen=True)
class Bounds:
    states: int = 1_000_000
    seconds: float = 10.0  # of CPU time
    megabytes: int = 512
    timeout: float = DEFAULT_TIMEOUT
    allowed: tuple[str, ...] = ()  # faults at which a story just ends


class End(Enum):
    """As in c/search.c."""

    FINISHED = 0
    FINDING = 1
    STATES = 2
    MEMORY = 3
    TIME = 4


class Counts(NamedTuple):
    tries: int = 0
    steps: int = 0
    states: int = 0
    depth: int = 0  # the steps after start in the stories that were being tried
    dead_ends: int = 0
    seconds: float = 0.0


class Told(NamedTuple):
    """One line of a story: an action, or a choice made in it."""

    word: str
    number: int
    value: float = 0


@dataclass
class Result:
    end: End | None = None  # None if the program died
    death: str = ""
    counts: Counts = field(default_factory=Counts)
    story: list[Told] = field(default_factory=list)
    entered: set[int] = field(default_factory=set)
    rested: set[int] = field(default_factory=set)  # active between two steps
    spreads: dict[int, list[int | float]] = field(default_factory=dict)  # by field, at a bound
    taken: set[int] = field(default_factory=set)
    chosen_results: int | None = None  # the most in one step, if a step wanted more


Progress = Callable[[Counts], None]


def search(program: Program, problem: Problem, bounds: Bounds, progress: Progress) -> Result:
    """The search is repeatable, so after a death it runs twice more: to learn the fatal try, and
    to tell the story of that try. This needs no signal handlers, and no memory to be intact."""
    text = problem_text(problem)
    first = _run(program, text, bounds, progress)
    if first.end or first.story:
        return first
    again = replace(
        bounds, seconds=bounds.seconds * 4, timeout=min(bounds.timeout, _SECOND_TIMEOUT)
    )
    second = _run(program, text, again, progress, watch_from=first.counts.tries)
    if not second.end and not second.story:
        second = _run(program, text, again, progress, suspect=second.counts.tries)
    if not second.story:
        raise MachineError(f"{first.death}, and did not do so again")
    return second


def _run(
    program: Program,
    text: str,
    bounds: Bounds,
    progress: Progress,
    watch_from: int = _NEVER,
    suspect: int = _NEVER,
) -> Result:
    limits = f"{bounds.states:x} {bounds.megabytes << 20:x} {real_word(bounds.seconds)}"
    allowed = sum(1 << FAULTS.index(fault) for fault in bounds.allowed)
    request = f"{limits} {watch_from:x} {suspect:x} {allowed:x} {text}"
    process, result = DriverProcess(program.path, bounds.timeout), Result()
    try:
        for line in process.ask(request, is_long=True):
            _absorb(result, *line)
            progress(result.counts)
    except MachineError as error:
        result.death = str(error)
    finally:
        process.close()
    return result


def _absorb(result: Result, word: str, digits: str, *rest: str) -> None:
    number = int(digits)
    values = [value for value in map(decode, rest) if isinstance(value, int | float)]
    if word in ("progress", "done"):
        tries, steps, states, depth, dead_ends = map(int, values[:-1])
        result.counts = Counts(tries, steps, states, depth, dead_ends, values[-1])
        result.end = End(number) if word == "done" else None
    elif word in ("entered", "rested", "took"):
        {"entered": result.entered, "rested": result.rested, "took": result.taken}[word].add(number)
    elif word == "spread":
        result.spreads[number] = values
    elif word == "rotated":
        result.chosen_results = number
    elif word != "busy":
        result.story.append(Told(word, number, *values))
