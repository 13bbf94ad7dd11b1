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
_SECOND_TIMEOUT = 2.0  # once a hang is known, and every step is reported


@dataclass(frozen=True)
class Bounds:
    states: int = 1_000_000
    seconds: float = 10.0  # of CPU time
    megabytes: int = 512
    timeout: float = DEFAULT_TIMEOUT
    allowed: tuple[str, ...] = ()  # faults past which the search does not go
    resolution: float = 0  # frames are multiples of this, unless it is 0
    wants_tours: bool = False  # runs that reach every state and transition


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
    depth: int = 0  # the number of steps after start that it had got to
    dead_ends: int = 0
    seconds: float = 0.0


class Decision(NamedTuple):
    """An action on the way to a failure, or a choice made in it."""

    word: str
    number: int
    value: float = 0


@dataclass
class Result:
    end: End | None = None  # None if the program died
    crash: str = ""
    counts: Counts = field(default_factory=Counts)
    choices: list[Decision] = field(default_factory=list)
    entered: set[int] = field(default_factory=set)
    rested: set[int] = field(default_factory=set)  # active between two steps
    spreads: dict[int, list[int | float]] = field(default_factory=dict)  # by field, at a bound
    # At a bound: the timers that ran while another did, each with the most time that it had left.
    overlaps: dict[int, float] = field(default_factory=dict)
    taken: set[int] = field(default_factory=set)
    chosen_results: int | None = None  # the most in one step, if a step wanted more
    # The number of the goal that cannot be reached. The states, transitions and spreads are then
    # those of the trap and all that follows it.
    trap: int | None = None
    undecided: set[int] = field(default_factory=set)  # goals that may need a value not chosen
    always: set[int] = field(default_factory=set)  # active throughout the trap
    tours: list[list[Decision]] = field(default_factory=list)


Progress = Callable[[Counts], None]


def search(program: Program, problem: Problem, bounds: Bounds, progress: Progress) -> Result:
    """Runs the search. After a crash or a hang, it runs twice more.

    The second run finds the try that fails, and the third reports the steps to it. This needs no
    signal handler, and works even if memory was damaged.
    """
    text = problem_text(problem)
    first = _run(program, text, bounds, progress)
    if first.end or first.choices:
        return first
    again = replace(
        bounds, seconds=bounds.seconds * 4, timeout=min(bounds.timeout, _SECOND_TIMEOUT)
    )
    second = _run(program, text, again, progress, watch_from=first.counts.tries)
    if not second.end and not second.choices:
        second = _run(program, text, again, progress, suspect=second.counts.tries)
    if not second.choices:
        raise MachineError(f"{first.crash}, and did not do so again")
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
    request = f"{limits} {watch_from:x} {suspect:x} {allowed:x} {bounds.wants_tours:d} {text}"
    process, result = DriverProcess(program.path, bounds.timeout), Result()
    reached = {"entered": result.entered, "rested": result.rested, "took": result.taken}
    reached |= {"always": result.always, "undecided": result.undecided}
    try:
        for word, digits, *rest in process.ask(request, is_long=True):
            number = int(digits)
            values = [value for value in map(decode, rest) if isinstance(value, int | float)]
            if word in ("progress", "done"):
                tries, steps, states, depth, dead_ends = map(int, values[:-1])
                result.counts = Counts(tries, steps, states, depth, dead_ends, values[-1])
                result.end = End(number) if word == "done" else None
            elif word in reached:
                reached[word].add(number)
            elif word == "spread":
                result.spreads[number] = values
            elif word == "overlap":
                result.overlaps[number] = values[0]
            elif word == "rotated":
                result.chosen_results = number
            elif word == "trap":
                result.trap = number
            elif word == "tour":
                result.tours.append([])
            elif word != "busy":
                (result.tours[-1] if result.tours else result.choices).append(
                    Decision(word, number, *values)
                )
            progress(result.counts)
    except MachineError as error:
        result.crash = str(error)
    finally:
        process.close()
    return result
