"""A machine as plain data, which the reference interpreter runs and `chart_spec` writes out.

Every chart has the same fields and calls, and some of the same events and phases. Time is counted
in whole ticks; a tick of the seconds clock is a quarter of a second, which a float holds exactly.

Every node's `name` is unique. C text refers to a state as `$NAME`, since the way to spell it
depends on where the text stands.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

EVENTS = ("a", "b", "c", "d")
INTERNAL_EVENTS = ("e", "f")
EVENTS_WITH_ARGUMENT = ("c", "d", "f")
WATCHABLE = ("level", "count")
FLAGS = ("red", "green", "blue")
TICKS_PER_SECOND = 4
TICKS = {  # the length of each clock's tick
    "seconds": (1 / TICKS_PER_SECOND, "s"),
    "ms": (1, "ms"),
    "us": (1, "us"),
    "10ms": (10, "ms"),
    "250us": (250, "us"),
    "1s": (1000, "ms"),
}


class Code(NamedTuple):
    """A piece of C, and the same thing as a function of the reference interpreter."""

    text: str
    run: Callable


class Phase(NamedTuple):
    name: str
    parameter: str | None
    letter: str  # its call in a script


PHASES = (Phase("late", None, "W"), Phase("draw", "n", "Y"), Phase("think", "dt", "Z"))


@dataclass(eq=False)
class Field:
    """A field of a state's data or, without an owner, of the machine's."""

    name: str
    owner: Node | None = None
    type: str = "int"
    initial: Code | None = None


@dataclass(eq=False)
class Timer:
    """An item of `timers`."""

    name: str
    owner: Node
    in_frames: bool = False


@dataclass(eq=False)
class Function:
    """It runs `actions`, which may return early, and then returns `value`."""

    name: str
    result: str
    parameters: tuple = ()  # their names; each is an int
    actions: list = field(default_factory=list)
    value: Code | None = None


@dataclass(eq=False)
class Transition:
    """A transition, or a branch of one's `else`, which has no trigger."""

    source: Node
    trigger: str | None = None
    subjects: tuple = ()  # the names after `on`, `changed` or `done`, or a timeout's Timer
    value: Code | None = None  # a condition or a duration
    in_frames: bool = False
    timer: str | None = None
    carry: bool = False
    guard: Code | None = None
    actions: list = field(default_factory=list)
    effect: str | None = None  # "to", "push" or "pop"
    targets: list = field(default_factory=list)
    reenter: bool = False
    suspend: bool = False
    clear: bool = False
    otherwise: list = field(default_factory=list)

    def branches(self):
        return [self, *self.otherwise]

    def places(self):
        """The targets as the hold rule sees them: a history counts as its parent."""
        return [target.parent if target.history else target for target in self.targets]

    def points_inside(self):
        return bool(self.targets) and all(place.inside(self.source) for place in self.places())


@dataclass(eq=False, repr=False)
class Node:
    """A state, a history, or the machine itself."""

    name: str
    parent: Node | None = None
    alias: str | None = None  # its name in the spec, where that is another node's too
    children: list = field(default_factory=list)
    histories: list = field(default_factory=list)
    parallel: bool = False
    final: bool = False
    history: str | None = None  # "shallow" or "deep"
    initial: list = field(default_factory=list)
    initial_actions: list = field(default_factory=list)
    data: list = field(default_factory=list)
    timers: list = field(default_factory=list)
    show: list = field(default_factory=list)
    enter: list = field(default_factory=list)
    update: list = field(default_factory=list)
    exit: list = field(default_factory=list)
    phase: dict = field(default_factory=dict)  # actions, by the phase's name
    defer: list = field(default_factory=list)
    transitions: list = field(default_factory=list)

    def ancestors(self):
        return [self.parent, *self.parent.ancestors()] if self.parent else []

    def lineage(self):
        """The machine, and so on down to this node."""
        return [*reversed(self.ancestors()), self]

    def inside(self, outer):
        parent = self.parent
        while parent is not None and parent is not outer:
            parent = parent.parent
        return parent is not None

    def preorder(self):
        return [self, *(state for child in self.children for state in child.preorder())]


@dataclass(eq=False)
class Chart:
    name: str
    root: Node
    clock: str
    events: tuple
    internal: tuple = ()
    phases: tuple = ()
    covered_phases: tuple = ()
    functions: list = field(default_factory=list)
    crowd: bool = False
    queue: int | None = None
    stack: int | None = None
    save: bool = False
    migrate: dict = field(default_factory=dict)
    long_paths: bool = False  # the spec spells a state by its longest path, not its shortest

    def states(self):
        return self.root.preorder()[1:]

    def nodes(self):
        """The states and the histories."""
        return self.states() + [h for state in self.root.preorder() for h in state.histories]

    def transitions(self):
        return [t for state in self.root.preorder() for t in state.transitions]

    def branches(self):
        return [branch for t in self.transitions() for branch in t.branches()]

    def subjects(self, trigger):
        return {name for t in self.transitions() if t.trigger == trigger for name in t.subjects}

    def heard(self, t):
        """A transition's subjects, with `any` spelled out."""
        public = [e for e in self.events if e not in t.source.defer and "any" in t.subjects]
        return public + [subject for subject in t.subjects if subject != "any"]

    def watched(self):
        return [name for name in WATCHABLE if name in self.subjects("changed")]

    def flags(self):
        return [flag for flag in FLAGS if any(flag in state.show for state in self.states())]

    def has_timers(self):
        named = any(state.timers for state in self.root.preorder())
        return named or any(t.trigger in ("after", "every") for t in self.transitions())

    def has_stack(self):
        return any(branch.effect == "push" for branch in self.branches())
