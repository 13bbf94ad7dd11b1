"""Scenarios as values. Times are in the unit of the machine's clock.

Spans take no part in equality, and a scenario that a tool makes has none.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from enum import Enum
from pathlib import Path

from statec.diagnostics import Span
from statec.model.machine import Clock
from statec.plan.plan import Plan
from statec.tools.harness.subject import Request
from statec.tools.harness.value_types import ArgumentMember
from statec.tools.harness.values import Expression, Value

MAX_FRAMES = 10_000_000  # in one step
_FLOAT_ERROR = 2**-22  # relative, for two rounded floats


@dataclass(frozen=True)
class Located:
    span: Span | None = field(default=None, compare=False, kw_only=True)


@dataclass(frozen=True)
class Between:
    low: float
    high: float


class Wildcard(Enum):
    ANY = "_"


@dataclass(frozen=True)
class Members(Located):
    """For a call's struct argument. Members that it does not name may hold anything."""

    patterns: Mapping[str, Pattern]  # by path, such as `.vel.y`


Pattern = Value | Between | Wildcard | Members


@dataclass(frozen=True)
class Assign(Located):
    field: str
    value: Value


@dataclass(frozen=True)
class CallPattern(Located):
    name: str
    arguments: tuple[Pattern, ...] | None = None  # None matches any


@dataclass(frozen=True)
class InStates(Located):
    states: tuple[str, ...]  # none: the machine is not running


@dataclass(frozen=True)
class NotInStates(Located):
    states: tuple[str, ...]


@dataclass(frozen=True)
class Shows(Located):
    flags: tuple[str, ...]  # these and no others


@dataclass(frozen=True)
class Holds(Located):
    field: str
    pattern: Pattern


@dataclass(frozen=True)
class Calls(Located):
    calls: tuple[CallPattern, ...]  # all since the last Expect


@dataclass(frozen=True)
class Faults(Located):
    faults: tuple[str, ...]  # of the step just before


@dataclass(frozen=True)
class Taken(Located):
    taken: bool  # what the last Send returned


@dataclass(frozen=True)
class Stack(Located):
    states: tuple[str, ...]  # bottom first


@dataclass(frozen=True)
class Covered(Located):
    states: tuple[str, ...]  # each is on the stack, or around one that is; none: it is empty


@dataclass(frozen=True)
class Running(Located):
    timers: tuple[str, ...]  # these named timers and no others


@dataclass(frozen=True)
class Remaining(Located):
    timer: str
    left: float | Between
    in_frames: bool = False


@dataclass(frozen=True)
class NextDue(Located):
    time: float | None  # None is never


@dataclass(frozen=True)
class Loaded(Located):
    result: str  # of the last Load


Check = (
    InStates
    | NotInStates
    | Shows
    | Holds
    | Calls
    | Faults
    | Taken
    | Stack
    | Covered
    | Running
    | Remaining
    | NextDue
    | Loaded
)


@dataclass(frozen=True)
class Set(Located):
    assignments: tuple[Assign, ...]
    setters: bool = True  # False is `write`


@dataclass(frozen=True)
class RunFrames(Located):
    frames: int
    dt: float | None = None


@dataclass(frozen=True)
class RunTime(Located):
    time: float
    dt: float | None = None


@dataclass(frozen=True)
class Send(Located):
    event: str
    arguments: tuple[Value, ...] = ()


@dataclass(frozen=True)
class RunPhase(Located):
    phase: str
    arguments: tuple[Value, ...] = ()


@dataclass(frozen=True)
class Returns(Located):
    results: Mapping[str, tuple[Value, ...]]  # by host call: in turn, then the last again


@dataclass(frozen=True)
class Start(Located):
    pass


@dataclass(frozen=True)
class Stop(Located):
    pass


@dataclass(frozen=True)
class WithFile(Located):
    file: str  # as written, so relative to the scenario's file

    @property
    def path(self) -> Path:
        return Path(self.span.source.path).parent / self.file if self.span else Path(self.file)


class Save(WithFile):
    pass


class Load(WithFile):
    pass


@dataclass(frozen=True)
class Expect(Located):
    checks: tuple[Check, ...]


Action = Set | RunFrames | RunTime | RunPhase | Send | Returns | Start | Stop | Save | Load
Step = Action | Expect


@dataclass(frozen=True)
class Scenario(Located):
    name: str
    steps: tuple[Step, ...]
    given: tuple[Assign, ...] = ()  # before start
    returns: Mapping[str, tuple[Value, ...]] = field(default_factory=dict)  # before start
    dt: float | None = None  # None is `default_dt`
    may_print: bool = False
    ignored_calls: tuple[str, ...] | None = None  # that `calls` leaves out; None if not written

    @property
    def all_steps(self) -> tuple[Step, ...]:
        """Every step from a machine that is only initialised."""
        given = Set(self.given, setters=False, span=self.given[0].span if self.given else None)
        return (given, Returns(self.returns, span=self.span), Start(span=self.span), *self.steps)

    @property
    def steps_to_run(self) -> tuple[Step, ...]:
        """A `load` that comes first stands in place of start."""
        given, returns, _, *steps = self.all_steps
        return (given, returns, *steps) if steps and isinstance(steps[0], Load) else self.all_steps


def scenario_from(name: str, steps: Sequence[Step]) -> Scenario:
    """The reverse of `Scenario.all_steps`. Before Start, the last value of a field wins."""
    start = steps.index(Start())
    given: dict[str, Assign] = {}
    for each in (a for step in steps[:start] if isinstance(step, Set) for a in step.assignments):
        given.pop(each.field, None)  # a struct and its members overlap, so the order counts
        given[each.field] = each
    scripts = (step.results for step in steps[:start] if isinstance(step, Returns))
    returns = {call: results for script in scripts for call, results in script.items()}
    return Scenario(name, tuple(steps[start + 1 :]), tuple(given.values()), returns)


def default_dt(clock: Clock) -> float:
    """A float timer counts down by 1/64 with no rounding, so `run: 3s` always ends `after: 3s`.
    Any other clock takes the whole number of ticks that is nearest to 10 ms."""
    return 1 / 64 if clock is Clock.SECONDS else max(round(1 / (100 * clock.tick)), 1)


def frame_length(clock: Clock, *chosen: float | None) -> float:
    """The first that is given, such as a step's and then its scenario's, or else the default."""
    return next((dt for dt in chosen if dt is not None), default_dt(clock))


def frames_of(step: RunFrames | RunTime, clock: Clock, dt: float | None) -> list[tuple[int, float]]:
    """Counts of frames, each with their length. `dt` is the scenario's."""
    dt = frame_length(clock, step.dt, dt)
    if isinstance(step, RunFrames):
        return [(step.frames, dt)]
    frames, rest = divmod(step.time, dt)
    # In floats, 1s is not quite ten frames of 100ms. That must not add or cut short a frame.
    if isinstance(dt, float) and dt != default_dt(clock):
        nearest = round(step.time / dt)
        if abs(nearest * dt - step.time) <= step.time * _FLOAT_ERROR:
            frames, rest = nearest, 0
    return [(int(frames), dt), (1, rest)] if rest else [(int(frames), dt)]


def joined(first: Action, second: Action) -> RunFrames | None:
    """One step for two, if both run frames of the same length."""
    if isinstance(first, RunFrames) and isinstance(second, RunFrames) and first.dt == second.dt:
        return replace(first, frames=first.frames + second.frames)
    return None


def request_for(plan: Plan, scenarios: Iterable[Scenario]) -> Request:
    """What the harness must compile in, for these scenarios to run."""
    parts = list(_parts(tuple(scenarios)))
    return Request(
        plan,
        tuple((part.field, part.span) for part in parts if isinstance(part, Assign | Holds)),
        tuple(part for part in parts if isinstance(part, Expression)),
        tuple(each for part in parts if isinstance(part, CallPattern) for each in _members(part)),
    )


def _members(call: CallPattern) -> Iterator[tuple[ArgumentMember, Span | None]]:
    for position, pattern in enumerate(call.arguments or ()):
        if isinstance(pattern, Members):
            for path in pattern.patterns:
                yield ArgumentMember(call.name, position, path), pattern.span


def _parts(item: object) -> Iterator[object]:
    yield item
    inner: Iterable[object] = ()
    if isinstance(item, Located):
        inner = (getattr(item, each.name) for each in fields(item) if each.compare)
    elif isinstance(item, Mapping | tuple):
        inner = item.values() if isinstance(item, Mapping) else item
    for each in inner:
        yield from _parts(each)
