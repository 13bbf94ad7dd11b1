"""The functions of the header: the machine's public ones, and those that the host defines."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum

from statec.model.machine import Clock, Machine, descendants
from statec.plan.names import Names
from statec.plan.needs import Needs
from statec.plan.tree import Tree
from statec.syntax.c_ast import CType, Variable

_UNITS = {Clock.SECONDS: "Seconds", Clock.MS: "Milliseconds", Clock.US: "Microseconds"}


class Role(Enum):
    """What a function is for. The value is its part of the C name."""

    INIT = "init"
    START = "start"
    UPDATE = "update"
    STOP = "stop"
    UPDATE_ALL = "update_all"
    RUN = "run"
    ON = "on"
    DISPATCH = "dispatch"
    SET = "set"
    STATE = "state"
    IS_IN = "is_in"
    STATE_NAME = "state_name"
    EVENT_NAME = "event_name"
    STACK_DEPTH = "stack_depth"
    STACK_AT = "stack_at"
    IS_COVERED = "is_covered"
    NEXT_DUE = "next_due"
    SAVE = "save"
    LOAD = "load"
    SAVE_PART = "save_part"
    LOAD_PART = "load_part"
    HOST = "host"


WITH_SUBJECT = (Role.RUN, Role.ON, Role.SET, Role.HOST)  # one for each phase, event, field or call
FOR_PARENT = (Role.SAVE_PART, Role.LOAD_PART)  # only generated code calls these
FOR_SAVES = (Role.SAVE, Role.LOAD, *FOR_PARENT)


@dataclass(frozen=True, eq=False)
class Prototype:
    role: Role
    name: str
    result: CType
    parameters: tuple[Variable, ...]
    doc: str = ""
    subject: str = ""


@dataclass(frozen=True, eq=False)
class Section:
    """Prototypes that stand together in the header, under one comment."""

    doc: str
    prototypes: tuple[Prototype, ...]


@dataclass(frozen=True, eq=False)
class Interface:
    sections: tuple[Section, ...]

    def __iter__(self) -> Iterator[Prototype]:
        return (prototype for section in self.sections for prototype in section.prototypes)

    def has(self, role: Role) -> bool:
        return any(prototype.role is role for prototype in self)


def plan_interface(machine: Machine, names: Names, tree: Tree, needs: Needs) -> Interface:
    def parameter(base: str, name: str, pointer: str = "") -> Variable:
        return Variable(machine.span, CType(machine.span, base, pointer), names.free(name))

    def function(
        role: Role, result: str | CType, *parameters: Variable, doc: str = "", subject: str = ""
    ) -> Prototype:
        ctype = CType(machine.span, result) if isinstance(result, str) else result
        name = names.function(role.value, subject)
        return Prototype(role, name, ctype, parameters, doc, subject)

    self = parameter(names.type, "self", "*")
    const_self = parameter(f"const {names.type}", "self", "*")
    state = parameter(names.state_type, "state")
    dt = Variable(machine.span, CType(machine.span, machine.clock.c_type), "dt")
    text = CType(machine.span, "const char", "*")
    unit = _UNITS.get(machine.clock, machine.clock.unit.capitalize())

    doc = "Sets the defaults. Adjust input and data after this and before start."
    running = [
        function(Role.INIT, "void", self, doc=doc),
        function(Role.START, "void", self),
        function(Role.UPDATE, "void", self, dt, doc=f"Runs one frame of dt {unit.lower()}."),
        function(Role.STOP, "void", self),
    ]
    if machine.crowd:
        array = parameter(names.type, "machines", "*"), parameter("size_t", "count")
        doc = "Runs one frame for each machine, in an order of its own choosing."
        running.append(function(Role.UPDATE_ALL, "void", *array, dt, doc=doc))

    phases = [
        function(Role.RUN, "void", self, *phase.parameters, doc=phase.doc, subject=phase.name)
        for phase in machine.phases
    ]
    events = [
        function(Role.ON, "bool", self, *event.parameters, doc=event.doc, subject=event.name)
        for event in machine.events
    ]
    if events:
        event = parameter(f"const {names.event_type}", "event", "*")
        doc = "The same, for an event from a queue of your own."
        events.append(function(Role.DISPATCH, "bool", self, event, doc=doc))

    value = names.free("value")
    setters = [
        function(Role.SET, "void", self, Variable(f.span, f.type, value), subject=f.name)
        for f in machine.watched
    ]

    doc = "The innermost active state" + (" of the first region." if tree.has_regions else ".")
    queries = [
        function(Role.STATE, names.state_type, const_self, doc=doc if tree.nested else ""),
        function(Role.IS_IN, "bool", const_self, state),
        function(Role.STATE_NAME, text, state),
    ]
    if events:
        queries.append(function(Role.EVENT_NAME, text, parameter(names.event_kind_type, "type")))
    if needs.stack:
        doc = "How many states are covered."
        queries.append(function(Role.STACK_DEPTH, "unsigned", const_self, doc=doc))
        doc = f"The covered state at that place, bottom first, or {names.no_state} past the end."
        index = parameter("unsigned", "index")
        queries.append(function(Role.STACK_AT, names.state_type, const_self, index, doc=doc))
        doc = "Is the state on the stack" + (", or around one that is?" if tree.nested else "?")
        queries.append(function(Role.IS_COVERED, "bool", const_self, state, doc=doc))
    if any(map(_has_timers, (machine, *descendants(machine)))):
        doc = f"{unit} until the next timer is due, or {machine.clock.never}."
        queries.append(function(Role.NEXT_DUE, machine.clock.c_type, const_self, doc=doc))

    saves, parts = [], []
    if machine.saving:
        size, out = parameter("size_t", "size"), parameter("StatecWriter", "out", "*")
        doc = "Returns the bytes written, or 0 if they do not fit or a step is under way."
        buffer = parameter("void", "buffer", "*")
        saves.append(function(Role.SAVE, "size_t", const_self, buffer, size, doc=doc))
        doc = "Call it after init, in place of start. A save that is refused changes nothing."
        buffer = parameter("const void", "buffer", "*")
        saves.append(function(Role.LOAD, "StatecLoad", self, buffer, size, doc=doc))
        stage = parameter("StatecRecord", "saved"), parameter("StatecStage", "stage")
        parts = [
            function(Role.SAVE_PART, "void", const_self, out),
            function(
                Role.LOAD_PART, "StatecLoad", self, *stage, parameter("bool", "migrated", "*")
            ),
        ]

    host = [
        function(Role.HOST, k.result or "void", self, *k.parameters, doc=k.doc, subject=k.name)
        for k in machine.calls
    ]
    doc = "Each handles its event at once, and returns false if nothing took or deferred it."
    sections = (
        ("", running),
        ("Each runs the active states' actions for one phase.", phases),
        (doc, events),
        ("Each stores a value, and the machine reacts at once if it is new.", setters),
        ("", queries),
        ("", saves),
        ("Private: for a machine that has this one as a child.", parts),
        ("Your program defines these.", host),
    )
    return Interface(tuple(Section(doc, tuple(group)) for doc, group in sections if group))


def _has_timers(machine: Machine) -> bool:
    return bool(machine.timers) or any(transition.duration for transition in machine.transitions)
