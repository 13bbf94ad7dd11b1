"""The structs of the header, and the C that reaches each of their members."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from statec.model.machine import ROOT, NamedTimer
from statec.plan.padding import packed, packed_struct
from statec.plan.state_storage import StateStorage, timer_member
from statec.plan.structs import Member, Struct
from statec.plan.timers import Cell
from statec.syntax import c_ast as c
from statec.syntax.c_words import free_name

if TYPE_CHECKING:
    from statec.plan.plan import Plan

_BYTE_VALUES = 256


class Layout:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._names = plan.names
        machine = plan.machine
        self._inputs = {field.name for field in machine.inputs}
        self.state_type = _smallest_type(len(machine.states))
        # The members have a typedef of it, by which a debugger knows them for states.
        self.stored_type = plan.names.private_type("StoredState")
        self.signal_type = _smallest_type(len(plan.signals))
        self.queued_type = plan.names.private_type("Waiting")
        self.covered_type = plan.names.private_type("Covered")
        self.slot_count = (
            plan.names.private_constant("num_regions") if plan.tree.has_regions else "1"
        )
        self.storage = StateStorage(machine, plan.names)
        # The types that the machine's struct builds on, in the order that C needs.
        structs = {struct.name: struct for struct in self._types()}
        typedefs = {**structs, self.stored_type: Struct((self._member("state", self.state_type),))}
        private = (self.covered_type, plan.names.private_type("Local"))
        self.types = tuple(
            packed_struct(struct, typedefs) if name in private else struct
            for name, struct in structs.items()
        )
        flags = (self._member(flag, "bool") for flag in machine.show_flags)
        # These keep the order of the spec, which a host may rely on in an initialiser.
        self.public = _present(
            _fields("input", machine.inputs), _fields("data", machine.data), _group("show", flags)
        )
        self.private = packed(_present(*self._private()), typedefs)

    def field(self, name: str, owner: str = "self") -> str:
        return f"{owner}->{'input' if name in self._inputs else 'data'}.{name}"

    def done_late(self, state: str) -> str:
        """How late a state finished, while its `done` waits."""
        return f"self->done_late.{self._names.member(state)}"

    def seen(self, field: str) -> str:
        """The value that a watched field had when the machine last looked."""
        return f"self->seen.{self._seen_name(field)}"

    def _seen_name(self, field: str) -> str:
        name = field.replace(".", "_")
        return name if name == field else free_name(name, self._plan.machine.watchers)

    def local(self, state: str, name: str, owner: str = "self") -> str:
        """A field or a named timer that belongs to a state."""
        return f"{owner}->{self.storage.paths[state]}.{name}"

    def timer(self, timer: NamedTimer, owner: str = "self") -> str:
        if timer.owner == ROOT:
            return f"{owner}->timers.{timer.name}"
        return self.local(timer.owner, timer.name, owner)

    def region(self, state: str) -> str:
        """The enumerator of the slot that holds a state."""
        region = self._plan.tree.region[state]
        parts = ("region", region) if region != ROOT else ("main_region",)
        return self._names.private_constant(*parts)

    def active(self, state: str = ROOT) -> str:
        """The member that holds a state, or the innermost one inside it, while it is active."""
        has_regions = self._plan.tree.has_regions
        return f"self->active[{self.region(state)}]" if has_regions else "self->state"

    def history(self, parent: str) -> str:
        return f"self->history.{self._names.member(parent)}"

    def covered(self, index: str) -> str:
        """The innermost state that an entry of the stack holds."""
        return f"self->stack[{index}]{'.state' if self._plan.needs.suspends else ''}"

    def cell_index(self, cell: Cell) -> str:
        return self._names.private_constant(cell.role, cell.state)

    def cell(self, cell: Cell | str, owner: str = "self") -> str:
        if isinstance(cell, str):
            return self.field(cell, owner)
        return f"{owner}->{cell.array}[{self.cell_index(cell)}]"

    def _member(self, name: str, base: str, length: int | str = 0, note: str = "") -> Member:
        span = self._plan.machine.span
        dimensions = (c.Literal(span, str(length)),) if length else ()
        return Member(name, c.CType(span, base, "", dimensions), note=note)

    def _arrays(self, sizes: Mapping[str, int]) -> list[Member]:
        types = self._plan.timers.element_types
        return [self._member(array, types[array], size) for array, size in sizes.items()]

    def _types(self) -> Iterator[Struct]:
        plan, names, machine = self._plan, self._names, self._plan.machine
        args = []
        if variants := _present(*(_fields(e.name, e.parameters) for e in machine.events)):
            yield Struct(variants, names.private_type("EventArgs"), keyword="union")
            args = [self._member("args", names.private_type("EventArgs"))]
        if machine.events:
            yield Struct((self._member("type", names.event_kind_type), *args), names.event_type)
        if internal := _present(*(_fields(e.name, e.parameters) for e in machine.internal)):
            args = [Member("args", Struct((*variants, *internal), keyword="union"))]
        if plan.needs.queue:
            members = (self._member("type", self.signal_type), *args)
            yield Struct(members, self.queued_type, "Private: an event in the queue.")
        if own := self.storage.members:
            doc = "Private: the states' own data. Those that are never active together share it."
            yield Struct(own, names.private_type("Local"), doc, "union" if own[1:] else "struct")
        if plan.needs.suspends:
            saved, note = plan.suspension, "the outermost suspended state, if any"
            members = _present(
                _fields("data", (field for field in machine.data if field.name in saved.fields)),
                *(
                    [self._member("local", names.private_type("Local"))]
                    if saved.copies_data
                    else []
                ),
                *self._arrays(saved.sizes),
                self._member("state", self.stored_type),
                self._member("suspended", self.stored_type, note=note)
                if plan.tree.nested
                else self._member("suspended", "bool"),
            )
            yield Struct(members, self.covered_type, "Private: an entry of the stack.")

    def _private(self) -> Iterator[Member]:
        plan, needs, member = self._plan, self._plan.needs, self._member
        watched = plan.machine.all_watched
        yield _group("seen", (Member(self._seen_name(field.name), field.type) for field in watched))
        if needs.suspends:
            yield member("stack", self.covered_type, needs.stack)
        if self.storage.members:
            yield member("local", self._names.private_type("Local"))
        timers = plan.machine.timers_by_state.get(ROOT, ())
        yield _group("timers", map(timer_member, timers))
        if plan.timers.carried_into:
            yield member("late", plan.machine.clock.c_type, note="during a transition with `carry`")
        lates = (
            member(self._names.member(s), plan.machine.clock.c_type)
            for s in plan.timers.carried_through
        )
        yield _group("done_late", lates)
        yield from self._arrays(plan.timers.sizes)
        if plan.timers.fresh_size:
            yield member("fresh", "bool", plan.timers.fresh_size)
        if plan.tree.has_regions:
            yield member("active", self.stored_type, plan.tree.width[ROOT])
        else:
            yield member("state", self.stored_type)
        histories = (
            replace(member(self._names.member(s), self.stored_type, n if n > 1 else 0), state=s)
            for s, n in plan.exits.remembered.items()
        )
        yield _group("history", histories)
        yield _group("rested", (member(name, "bool") for name in plan.machine.awaited_children))
        if needs.stack and not needs.suspends:
            yield member("stack", self.stored_type, needs.stack)
        if needs.stack:
            yield member("stack_depth", "uint8_t")
        if needs.stack and needs.settles:
            yield member("stack_fault", "bool")
        if needs.guards:
            note = "" if needs.saves else "only to report a fault, so NDEBUG leaves it false"
            yield member("in_step", "bool", note=note)
        if needs.queue:
            yield member("queue", "StatecQueue")
            spare = f" + {plan.spare_places}" if plan.spare_places else ""
            yield member("waiting", self.queued_type, f"{needs.queue}{spare}")


def _smallest_type(values: int) -> str:
    return "uint8_t" if values < _BYTE_VALUES else "uint16_t"


def _group(name: str, members: Iterable[Member]) -> Member:
    return Member(name, Struct(tuple(members)))


def _fields(name: str, fields: Iterable[c.Variable]) -> Member:
    return _group(name, (Member(field.name, field.type, field.doc) for field in fields))


def _present(*members: Member) -> tuple[Member, ...]:
    return tuple(m for m in members if not isinstance(m.type, Struct) or m.type.members)
