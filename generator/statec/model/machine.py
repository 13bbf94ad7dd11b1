"""A machine with its names resolved and its defaults filled in.

A state's identity is its `path`, the names as written from the top down. Its `name` is the unique
key by which others refer to it. The machine itself is the outermost state, named ROOT.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum
from fractions import Fraction
from functools import cached_property
from itertools import count

from statec.diagnostics import Allowances, Diagnostic, Source, Span
from statec.syntax.c_ast import CType, Expr, Node, Stmt, Variable

ROOT = ""
DEFAULT_CAPACITY = 8
MAX_CAPACITY = 255

Actions = tuple[Stmt, ...]
StatePath = tuple[str, ...]
# A timer's state, and its `timer:` name or else its index among that state's unnamed timers.
TimerKey = tuple[StatePath, str | int]


class Clock(Enum):
    SECONDS = "seconds"
    MS = "ms"
    US = "us"

    @property
    def c_type(self) -> str:
        """Of `dt`, and of the timers that count time."""
        return "float" if self is Clock.SECONDS else "uint32_t"

    @property
    def never(self) -> str:
        return "STATEC_NEVER" if self is Clock.SECONDS else "STATEC_NEVER_TICKS"


class Trigger(Enum):
    WHEN = "when"
    AFTER = "after"
    EVERY = "every"
    ON = "on"
    CHANGED = "changed"
    ALWAYS = "always"
    DONE = "done"


FRAME_TRIGGERS = (Trigger.WHEN, Trigger.AFTER, Trigger.EVERY)  # tried once a frame


class Effect(Enum):
    STAY = "stay"
    TO = "to"
    PUSH = "push"
    POP = "pop"


@dataclass(frozen=True, eq=False)
class Duration:
    """In frames, or in the clock's unit. A literal is whole unless it is in seconds."""

    amount: Fraction | Expr
    in_frames: bool


@dataclass(frozen=True, eq=False)
class Transition:
    span: Span  # of the trigger's key
    number: int  # its place in Machine.transitions
    source: str
    trigger: Trigger
    label: str  # the trigger as the spec spells it, on one line: "when space", "on a, b"
    condition: Expr | None = None  # when, always
    duration: Duration | None = None  # after, every
    timer: str | None = None  # the data field that holds the countdown
    subjects: tuple[str, ...] = ()  # what `on`, `changed` or `done` names
    guard: Expr | None = None
    actions: Actions = ()
    effect: Effect = Effect.STAY
    targets: tuple[str, ...] = ()  # states or histories; several only in different regions
    reenter: bool = False
    suspend: bool = False
    clear: bool = False
    doc: str = ""  # with any C comments in its condition, duration and guard


@dataclass(frozen=True, eq=False)
class Initial:
    targets: tuple[str, ...]  # descendants, or histories
    actions: Actions = ()


@dataclass(frozen=True, eq=False)
class History:
    """Without an `initial:` of its own, `default` is its parent's.

    Where that would lead to a history of the same parent, it is the first child. It has no
    targets if the parent has regions and names no initial states.
    """

    span: Span
    path: StatePath
    name: str
    parent: str
    deep: bool
    default: Initial
    doc: str = ""


@dataclass(frozen=True, eq=False)
class Invariant:
    span: Span
    condition: Expr


@dataclass(frozen=True, eq=False)
class State:
    span: Span
    path: StatePath
    name: str
    parent: str | None  # None only for ROOT
    children: tuple[str, ...] = ()  # without histories
    has_regions: bool = False
    initial: Initial | None = None  # None for a leaf, and for regions that name no initial states
    final: bool = False
    show: tuple[str, ...] = ()
    enter: Actions = ()
    update: Actions = ()
    exit: Actions = ()
    defer: tuple[str, ...] = ()
    transitions: tuple[Transition, ...] = ()
    invariants: tuple[Invariant, ...] = ()
    doc: str = ""

    @property
    def frame_transitions(self) -> list[Transition]:
        return [t for t in self.transitions if t.trigger in FRAME_TRIGGERS]

    @property
    def is_resting(self) -> bool:
        """True for a top-level final state, where the machine takes no more frames or events."""
        return self.final and self.parent == ROOT


@dataclass(frozen=True, eq=False)
class Signature:
    """An event, which has no result, or a host call. Every parameter has a name."""

    span: Span
    name: str
    parameters: tuple[Variable, ...]
    result: CType | None = None
    doc: str = ""


@dataclass(frozen=True, eq=False)
class ValueRange:
    """The values that a search should try for an input, `event.parameter`, or a call's result."""

    span: Span
    subject: str
    low: Fraction
    high: Fraction
    values: tuple[Fraction, ...] = ()  # these alone, if the spec lists them


@dataclass(frozen=True, eq=False)
class Machine:
    source: Source
    span: Span  # of the name, or the start of the file
    name: str  # a C identifier; from the stem `boss-fight` it is BossFight
    stem: str
    doc: str
    clock: Clock
    includes: tuple[str, ...]  # with their <> or quotes
    types: Mapping[str, Span]
    externs: Mapping[str, Span]
    constants: tuple[Variable, ...]
    inputs: tuple[Variable, ...]
    data: tuple[Variable, ...]  # the declared fields, then one for each `timer:` name
    events: tuple[Signature, ...]
    calls: tuple[Signature, ...]
    show_flags: Mapping[str, Span]  # in order of first use
    queue: int | None  # None if the spec does not say
    stack: int
    crowd: bool
    ranges: tuple[ValueRange, ...]
    states: Mapping[str, State]  # in spec order, which is preorder; ROOT is first
    histories: Mapping[str, History]
    warnings: tuple[Diagnostic, ...] = ()
    allowances: Allowances = field(default_factory=Allowances)  # for the warnings of tools
    queue_span: Span | None = None  # of the value of `queue`

    @property
    def root(self) -> State:
        return self.states[ROOT]

    @cached_property
    def inner_states(self) -> tuple[State, ...]:
        """Every state but ROOT, in preorder."""
        return tuple(state for state in self.states.values() if state.name != ROOT)

    @property
    def fields(self) -> tuple[Variable, ...]:
        return (*self.inputs, *self.data)

    @cached_property
    def watched(self) -> tuple[Variable, ...]:
        """The fields that a `changed` names, in order of declaration."""
        return tuple(field for field in self.fields if field.name in self.watchers)

    @cached_property
    def transitions(self) -> tuple[Transition, ...]:
        return tuple(t for state in self.states.values() for t in state.transitions)

    @cached_property
    def timer_keys(self) -> Mapping[Transition, TimerKey]:
        """A key for each `after` and `every`, which edits to other states do not change."""
        unnamed = {name: count() for name in self.states}
        return {
            t: (self.states[t.source].path, t.timer or next(unnamed[t.source]))
            for t in self.transitions
            if t.duration
        }

    @cached_property
    def history_parents(self) -> frozenset[str]:
        return frozenset(history.parent for history in self.histories.values())

    @cached_property
    def watchers(self) -> Mapping[str, Transition]:
        """The first `changed` of each watched field."""
        changes = (t for t in reversed(self.transitions) if t.trigger is Trigger.CHANGED)
        return {t.subjects[0]: t for t in changes}

    def ancestors(self, name: str) -> Iterator[str]:
        """The states around a state or a history, innermost first, ending with ROOT."""
        parent = self.histories[name].parent if name in self.histories else self.states[name].parent
        while parent is not None:
            yield parent
            parent = self.states[parent].parent

    def lineage(self, name: str, below: str | None = None) -> list[str]:
        """The name and then its ancestors, stopping short of `below`."""
        line = [name, *self.ancestors(name)]
        return line if below is None else line[: line.index(below)]

    def is_inside(self, name: str, outer: str) -> bool:
        """True for a strict descendant."""
        return outer in self.ancestors(name)

    def snippets(self) -> Iterator[Node]:
        """Every piece of C that the machine can run."""
        for state in self.states.values():
            yield from (*state.enter, *state.update, *state.exit)
            yield from state.initial.actions if state.initial else ()
        for history in self.histories.values():
            yield from history.default.actions
        for t in self.transitions:
            amount = t.duration.amount if t.duration else None
            yield from (e for e in (t.condition, amount, t.guard) if isinstance(e, Expr))
            yield from t.actions
