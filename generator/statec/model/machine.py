"""A machine with its names resolved and its defaults filled in.

A state's identity is its `path`, the names as written from the top down. Its `name` is the unique
key by which others refer to it. The machine itself is the outermost state, named ROOT.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import field
from enum import Enum
from fractions import Fraction
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from statec.diagnostics import Allowances, Diagnostic, Source, Span
from statec.expand.origins import Origin
from statec.expand.scopes import StatePath as StatePath
from statec.expand.templates import Template
from statec.model.clock import Clock as Clock
from statec.records import dataclass
from statec.syntax import yaml_nodes
from statec.syntax.c_ast import Binding, CType, Expr, Name, Node, Stmt, Variable

ROOT = ""
DEFAULT_CAPACITY = 8
MAX_CAPACITY = 255

Actions = tuple[Stmt, ...]


class Trigger(Enum):
    WHEN = "when"
    AFTER = "after"
    EVERY = "every"
    ON = "on"
    CHANGED = "changed"
    ALWAYS = "always"
    DONE = "done"
    TIMEOUT = "timeout"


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
    """Each branch of an `else` is a Transition too. It follows its head, with the same trigger."""

    span: Span  # of the trigger's key, or of the branch
    number: int  # its place in Machine.transitions
    source: str
    trigger: Trigger
    label: str  # the trigger as the spec spells it, on one line: "when space", "on a, b"
    condition: Expr | None = None  # when, always
    duration: Duration | None = None  # after, every; only the head has it
    timer: str | None = None  # the data field that holds the countdown
    subjects: tuple[str, ...] = ()  # events, fields, states and children, or named timers' keys
    guard: Expr | None = None
    actions: Actions = ()
    effect: Effect = Effect.STAY
    targets: tuple[str, ...] = ()  # states or histories; several only in different regions
    reenter: bool = False
    suspend: bool = False
    clear: bool = False
    doc: str = ""  # with any C comments in its condition, duration and guard
    carry: bool = False
    is_else: bool = False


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
class Goal:
    """One state under `can_reach`."""

    span: Span
    state: str


@dataclass(frozen=True, eq=False)
class NamedTimer:
    span: Span
    owner: str  # the state that declares it
    name: str
    in_frames: bool
    is_float: bool

    @property
    def key(self) -> str:
        return qualified(self.owner, self.name)


def qualified(state: str, name: str) -> str:
    """A name that is unique in the machine, for a state's timer or data."""
    return f"{state}.{name}" if state != ROOT else name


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
    carry: bool = False  # a final state hands its lateness on to the moves on `done`
    is_sequence: bool = False  # its children were written as steps
    show: tuple[str, ...] = ()
    enter: Actions = ()
    update: Actions = ()
    exit: Actions = ()
    defer: tuple[str, ...] = ()
    transitions: tuple[Transition, ...] = ()
    invariants: tuple[Invariant, ...] = ()
    goals: tuple[Goal, ...] = ()
    doc: str = ""
    data: tuple[Variable, ...] = ()  # empty for ROOT, whose data is the machine's
    phases: Mapping[str, Actions] = field(default_factory=dict)
    run: Mapping[str, Span] = field(default_factory=dict)  # child machines
    resume: Actions = ()
    shape: str = ""  # for an unnamed step: a hash of its sequence without actions and durations

    @property
    def frame_transitions(self) -> list[Transition]:
        return [t for t in self.transitions if t.trigger in FRAME_TRIGGERS]

    @property
    def is_resting(self) -> bool:
        """True for a top-level final state, where the machine takes no more frames or events."""
        return self.final and self.parent == ROOT


@dataclass(frozen=True, eq=False)
class Signature:
    """A call or a function; or an event or a phase, with no result. Every parameter has a name."""

    span: Span
    name: str
    parameters: tuple[Variable, ...]
    result: CType | None = None
    doc: str = ""


@dataclass(frozen=True, eq=False)
class SpecFunction:
    signature: Signature
    body: Actions


def function_calls(code: Iterable[Node]) -> Iterator[Name]:
    """Where the code itself names one of the spec's functions."""
    nodes = (node for snippet in code for node in snippet.walk())
    return (node for node in nodes if isinstance(node, Name) and node.binding is Binding.FUNCTION)


@dataclass(frozen=True, eq=False)
class Child:
    span: Span
    name: str  # also of the data field that holds it
    machine: Machine


@dataclass(frozen=True, eq=False)
class ValueRange:
    """The values that a search should try for an input, `event.parameter`, or a call's result."""

    span: Span
    subject: str
    low: Fraction
    high: Fraction
    values: tuple[Fraction, ...] = ()  # these alone, if the spec lists them
    are_bools: bool = False  # they are written as `false` and `true`


class Storage(Enum):
    """How a save holds a field, or each element of an array."""

    BOOL = "bool"
    CHAR = "char"
    UNSIGNED = "unsigned"
    SIGNED = "signed"
    FLOAT = "float"
    DOUBLE = "double"
    STATE = "state"
    EVENT = "event"
    RAW = "raw"
    CHILD = "child"


class Named(NamedTuple):
    """Anything other than a state that `migrate` can rename."""

    kind: str  # machine, field, timer, event or parameter
    owner: str  # a state, or a parameter's event
    name: str


@dataclass(frozen=True, eq=False)
class Saving:
    span: Span
    fields: Mapping[Variable, Storage]  # without pointers and transient fields
    parameters: Mapping[Variable, Storage]  # of events; without those that cannot be saved
    former_names: Mapping[Named, tuple[str, ...]]
    former_places: Mapping[Named, tuple[Named, ...]]  # each owner is ROOT, or a path's last word
    successors: Mapping[StatePath, str]  # by the tail of a former state's path, longest first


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
    externs: Mapping[str, Span]  # those listed, and those used through a prefix
    extern_prefixes: tuple[str, ...]
    constants: tuple[Variable, ...]
    inputs: tuple[Variable, ...]
    data: tuple[Variable, ...]  # the declared fields, the children, then each `timer:` name
    events: tuple[Signature, ...]  # the public ones
    internal: tuple[Signature, ...]
    calls: tuple[Signature, ...]
    functions: Mapping[str, SpecFunction]
    children: Mapping[str, Child]
    watched_in_children: tuple[Variable, ...]  # each named like `gun.data.shots`
    phases: tuple[Signature, ...]
    covered_phases: tuple[str, ...]
    timers: Mapping[str, NamedTimer]  # by key: the machine's, then the states' in preorder
    show_flags: Mapping[str, Span]  # in order of first use
    queue: int | None  # None if the spec does not say
    stack: int
    crowd: bool
    trace_numbers: bool
    ranges: tuple[ValueRange, ...]
    states: Mapping[str, State]  # in spec order, which is preorder; ROOT is first
    histories: Mapping[str, History]
    warnings: tuple[Diagnostic, ...] = ()
    allowances: Allowances = field(default_factory=Allowances)  # for the warnings of tools
    queue_span: Span | None = None  # of the value of `queue`
    sources: tuple[Source, ...] = ()  # every file that it was read from, its own first
    saving: Saving | None = None  # None without `save: true`
    tree: yaml_nodes.Node | None = None  # the spec, with all its reuse written out
    templates: Mapping[str, Template] = field(default_factory=dict)
    origins: Mapping[StatePath, Origin] = field(default_factory=dict)  # only if there is reuse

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

    @property
    def all_watched(self) -> tuple[Variable, ...]:
        """Its own watched fields, then those that it watches in its children."""
        return (*self.watched, *self.watched_in_children)

    @property
    def all_events(self) -> tuple[Signature, ...]:
        """The public events, then the internal ones."""
        return (*self.events, *self.internal)

    @property
    def invariant_conditions(self) -> list[Expr]:
        return [each.condition for state in self.states.values() for each in state.invariants]

    @cached_property
    def transitions(self) -> tuple[Transition, ...]:
        return tuple(t for state in self.states.values() for t in state.transitions)

    @cached_property
    def branches(self) -> Mapping[Transition, list[Transition]]:
        """For each transition that is no `else`: itself, and the branches of its `else`."""
        groups: list[list[Transition]] = []
        for t in self.transitions:
            groups += [] if t.is_else else [[]]
            groups[-1].append(t)
        return {group[0]: group for group in groups}

    @cached_property
    def timers_by_state(self) -> Mapping[str, list[NamedTimer]]:
        """Only states that have named timers."""
        return {k: list(own) for k, own in groupby(self.timers.values(), lambda each: each.owner)}

    @cached_property
    def awaited_children(self) -> tuple[str, ...]:
        """The children that a `done` names."""
        running = (t for t in self.transitions if not self.states[t.source].is_resting)
        awaited = {name for t in running if t.trigger is Trigger.DONE for name in t.subjects}
        return tuple(name for name in self.children if name in awaited)

    def children_in_phase(self, state: State, phase: str) -> list[str]:
        """The children that the state runs, and that have a phase of this name."""
        phases = {name: self.children[name].machine.phases for name in state.run}
        return [name for name in phases if any(each.name == phase for each in phases[name])]

    @cached_property
    def history_parents(self) -> frozenset[str]:
        return frozenset(history.parent for history in self.histories.values())

    @cached_property
    def watchers(self) -> Mapping[str, Transition]:
        """The first `changed` of each watched field."""
        changes = (t for t in reversed(self.transitions) if t.trigger is Trigger.CHANGED)
        return {name: t for t in changes for name in t.subjects}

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

    def common_ancestor(self, one: str, other: str) -> str:
        """The innermost state around both, which may be one of the two."""
        around = self.lineage(other)
        return next(name for name in self.lineage(one) if name in around)

    def can_be_active_together(self, one: str, other: str) -> bool:
        common = self.common_ancestor(one, other)
        return common in (one, other) or self.states[common].has_regions

    def snippets(self) -> tuple[Node, ...]:
        """Every piece of C that the machine can run."""
        return self._snippets

    @cached_property
    def _snippets(self) -> tuple[Node, ...]:
        code: list[Node] = []
        for state in self.states.values():
            code += (each.initial for each in state.data if each.initial)
            code += (*state.enter, *state.update, *state.exit, *state.resume)
            code += (action for actions in state.phases.values() for action in actions)
            code += state.initial.actions if state.initial else ()
        for history in self.histories.values():
            code += history.default.actions
        for t in self.transitions:
            amount = t.duration.amount if t.duration else None
            condition = None if t.is_else else t.condition
            code += (e for e in (condition, amount, t.guard) if isinstance(e, Expr))
            code += t.actions
        return tuple(self.with_functions(code))

    @cached_property
    def nodes(self) -> Sequence[Node]:
        """Every node of the snippets."""
        return [node for snippet in self.snippets() for node in snippet.walk()]

    def with_functions(self, code: Iterable[Node]) -> list[Node]:
        """The code, and the bodies of the functions that it calls, directly or not."""
        code = list(code)
        return [*code, *(s for each in self.functions_called(code) for s in each.body)]

    def functions_called(self, code: Iterable[Node]) -> list[SpecFunction]:
        """The functions that the code calls, directly or not, in order of declaration."""
        pending = [call.text for call in function_calls(code)] if self.functions else []
        reached: set[str] = set()
        while pending:
            if (name := pending.pop()) not in reached:
                reached.add(name)
                pending += (call.text for call in function_calls(self.functions[name].body))
        return [each for name, each in self.functions.items() if name in reached] if reached else []


def descendants(machine: Machine) -> list[Machine]:
    """The machines of its children, and of theirs, each once."""
    found: dict[Machine, None] = {}
    pending = [machine]
    while pending:
        new = dict.fromkeys(
            c.machine for c in pending.pop().children.values() if c.machine not in found
        )
        found |= new
        pending += new
    return list(found)
