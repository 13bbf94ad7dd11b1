"""A save in words. It holds only hashes, so the names come from a spec."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from statec.cgen.text import c_string
from statec.model.machine import ROOT, Storage, Trigger, qualified
from statec.plan.plan import Plan
from statec.plan.saves import DONE_LATE, FormerLocation, SavedField, late_keys
from statec.syntax.problems import counted
from statec.tools.saves import records as r
from statec.tools.saves.records import Record
from statec.tools.saves.successors import Found, Successors

_WHY_WAITING = ("raised", "deferred", "deferred, and due again", "sent")


class _Timer(NamedTuple):
    label: str
    in_frames: bool
    measure: str = "left"  # or "late"


class Description:
    """One machine's record as `lines` of text. `refusal` is why `load` refuses it, if it does."""

    def __init__(self, plan: Plan, machine: Record) -> None:
        assert plan.saves
        self._plan, self._saves, self._record = plan, plan.saves, machine
        self._successors = Successors(plan.machine)
        self._events = {key.value: event for event in plan.saves.events for key in event.keys}
        self._former_states = {
            rule_word.value: rule_word.name for rule_word in plan.saves.former_state_keys
        }
        self.refusal = ""
        self.lines = list(self._machine())

    def _refuse(self, result: str) -> None:
        self.refusal = self.refusal or result

    def _machine(self) -> Iterator[str]:
        record, stamp = self._record, r.stamp_of(self._record)
        name = next((key.name for key in self._saves.machine_keys if key.value == record.key), None)
        if not stamp or not name:
            self._refuse("OTHER_MACHINE" if stamp else "CORRUPT")
            yield f"not written by {self._plan.names.type}"
            return
        self._tick = stamp.numbers[0]
        which = "the same" if stamp.key == self._saves.fingerprint else "other"
        yield f"written by {name}, with {which} states, fields and timers"
        own = [e for e in record.inner[1:] if e.plain_type not in (r.ENTRY, r.HISTORY, r.EVENT)]
        yield from self._values(own, ROOT, None)
        leaves: list[str | None] = []
        yield from _section("active:", self._tree(record, Found(), leaves)) or ["stopped"]
        if not self._can_be_together(leaves):
            self._refuse("LOST_STATE")
        for level, entry in enumerate(entries := record.of_type(r.ENTRY), 1):
            how = "suspended" if entry.is_marked else "covered"
            yield from _section(f"stack {level}, {how}:", self._tree(entry, Found(), leaves))
        if None in leaves:
            self._refuse("LOST_STATE")
        for history in record.of_type(r.HISTORY):
            yield from _section("remembered:", self._tree(history, Found(), []))
        yield from _section("waiting:", map(self._event, events := record.of_type(r.EVENT)))
        known = [self._events[each.key].signal for each in events if each.key in self._events]
        spare = {signal for signal in known if signal.trigger is not Trigger.ON}
        if (
            len(entries) > self._plan.needs.stack
            or len(known) - len(spare) > self._plan.needs.queue
        ):
            self._refuse("NO_ROOM")

    def _can_be_together(self, leaves: list[str | None]) -> bool:
        machine = self._plan.machine
        active = {name for leaf in leaves if leaf for name in machine.lineage(leaf)}
        states = (machine.states[name] for name in active)
        return all(s.has_regions or len(active.intersection(s.children)) < 2 for s in states)

    def _tree(self, group: Record, outer: Found, leaves: list[str | None]) -> Iterator[str]:
        for record in group.of_type(r.STATE):
            found = self._successors.inside(outer, record.key, record.word)
            leaves += [] if record.of_type(r.STATE) else [found.state]
            was = self._former_states.get(record.word)
            if not found.state:
                yield f"{was or _unknown('state', record)}, which has no successor"
            else:
                is_renamed = was and was != self._plan.machine.states[found.state].path[-1]
                yield f"{was}, now {found.state}" if is_renamed else found.state
            own = record.inner[1:] if record.type & r.STEP else record.inner
            yield from _indented(self._values(own, found.state, record.word))
            yield from _indented(self._tree(record, found, leaves))

    def _values(
        self, records: Iterable[Record], state: str | None, word: int | None
    ) -> Iterator[str]:
        """The lines for a state's fields and timers. `word` is the key of its saved name."""
        fields = list(self._saves.fields[state].values()) if state is not None else []
        by_key = _by_key([*fields, *(self._saves.seen if state == ROOT else ())])
        timers = dict(self._timers(state)) if state is not None else {}
        for record in (record for record in records if record.kind != r.STATE):
            field = by_key.get(record.key)
            if field and field.storage is Storage.CHILD and record.of_type(r.MACHINE):
                name = field.variable.name
                child = Description(self._plan.children[name], record.of_type(r.MACHINE)[0])
                self._refuse(child.refusal)
                yield from _section(f"{name}:", child.lines)
            elif timer := timers.get(record.key):
                yield self._timer(record, timer)
            elif not field and (moved := next(self._moved(record, word), None)):
                yield moved
            else:
                yield self._field(record, field)

    def _moved(self, record: Record, word: int | None) -> Iterator[str]:
        """The record as each field or timer that `migrate` has moved it to."""

        def names(places: Iterable[FormerLocation], owner: str, name: str) -> Iterator[str]:
            now = f"the machine's {name}" if owner == ROOT else qualified(owner, name)
            for state, key in places:
                if (state.value if state else None, key.value) == (word, record.key):
                    yield f"{key.name.split()[0]}, now {now}"

        for owner, fields in self._saves.fields.items():
            for name, field in fields.items():
                for each in names(field.places, owner, name):
                    yield f"{each} = {self._value(record, field)}"
        for timer in self._plan.machine.timers.values():
            for each in names(self._saves.named_timer_places(timer), timer.owner, timer.name):
                yield self._timer(record, _Timer(f"timer {each}", timer.in_frames))

    def _timers(self, state: str) -> Iterator[tuple[int, _Timer]]:
        """The state's timers, by each key under which a save may hold them."""
        for timer in self._plan.timers.by_state.get(state, ()):
            keys = self._saves.timer_keys(timer)
            left = _Timer(timer.transition.label, timer.duration.in_frames)
            yield from ((key.value, left) for key in keys)
            yield from ((key.value, left._replace(measure="late")) for key in late_keys(keys))
        for named in self._plan.machine.timers_by_state.get(state, ()):
            left = _Timer(f"timer {named.name}", named.in_frames)
            yield from ((key.value, left) for key in self._saves.named_timer_keys(named))

    def _timer(self, record: Record, timer: _Timer) -> str:
        if record.is_marked:
            return f"{timer.label}: has run out"
        time = next(iter(record.numbers), 0)
        if timer.in_frames and isinstance(time, int):
            return f"{timer.label}: {counted(time, 'frame')} {timer.measure}"
        return f"{timer.label}: {time * self._tick:.9g}s {timer.measure}"

    def _field(self, record: Record, field: SavedField | None) -> str:
        if not field:
            return f"{_unknown('field or timer', record)} = {self._value(record, None)} (dropped)"
        key = next(key for key in field.keys if key.value == record.key)
        name = key.name if key == field.keys[0] else f"{key.name}, now {field.variable.name}"
        value = self._value(record, field)
        return f"{name} was last seen as {value}" if key.kind == "seen" else f"{name} = {value}"

    def _value(self, record: Record, field: SavedField | None, depth: int = 0) -> str:
        storage = field.storage if field else None
        dimensions = len(field.variable.type.dimensions) if field else 0
        if record.kind == r.RAW:
            with suppress(IndexError):
                return f"bytes {record.payload[r.read_size(record.payload, 0)[1] :].hex(' ')}"
        if record.kind > r.GROUP:
            items = [_number(each, record, storage) for each in record.numbers]
            if storage is Storage.CHAR and dimensions and record.type == r.UNSIGNED:
                with suppress(UnicodeDecodeError):
                    return c_string(record.payload.rstrip(b"\0").decode())
        elif storage in (Storage.STATE, Storage.EVENT) and depth + 1 >= dimensions:
            items = [self._name(each, storage) for each in record.inner]
        else:
            return f"{{{', '.join(self._value(row, field, depth + 1) for row in record.inner)}}}"
        return items[0] if len(items) == 1 and not dimensions else f"{{{', '.join(items)}}}"

    def _name(self, element: Record, storage: Storage | None) -> str:
        if storage is Storage.EVENT:
            event = self._events.get(element.key)
            return event.signal.subject if event else _unknown("event", element)
        leaves: list[str | None] = []
        lines = list(self._tree(element, Found(), leaves))
        return (leaves[-1] or lines[-1].strip()) if leaves else "no state"

    def _event(self, record: Record) -> str:
        event, why = self._events.get(record.key), _WHY_WAITING[record.marks]
        if not event:
            return f"{_unknown('event', record)}, {why} (forgotten)"
        signal, by_key = event.signal, _by_key(event.parameters or ())
        values = (each for each in record.inner if each.key != DONE_LATE.value)
        arguments = ", ".join(self._field(each, by_key.get(each.key)) for each in values)
        trigger = "" if signal.trigger is Trigger.ON else f"{signal.trigger.value}: "
        return f"{trigger}{signal.subject}{f'({arguments})' if arguments else ''}, {why}"


def _by_key(fields: Iterable[SavedField]) -> Mapping[int, SavedField]:
    return {key.value: field for field in fields for key in field.keys}


def _number(number: float, record: Record, storage: Storage | None) -> str:
    if isinstance(number, float):
        return f"{number:.7g}" if record.width == 4 else repr(number)
    return (
        str(bool(number)).lower() if storage is Storage.BOOL and number in (0, 1) else str(number)
    )


def _unknown(noun: str, record: Record) -> str:
    return f"unknown {noun} {record.key:08X}"


def _indented(lines: Iterable[str]) -> list[str]:
    return [f"  {line}" for line in lines]


def _section(title: str, lines: Iterable[str]) -> list[str]:
    inner = _indented(lines)
    return [title, *inner] if inner else []
