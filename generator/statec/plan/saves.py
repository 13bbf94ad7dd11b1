"""The keys under which a save holds each thing, and the fingerprint of them all.

All of this is part of the stored format: see docs/save-format.md before changing any text here.
"""

from __future__ import annotations

import zlib
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from statec.diagnostics import Diagnostic, Span, SpecError
from statec.model.c_types import core_words
from statec.model.machine import ROOT, Named, NamedTimer, Saving, State, Storage, Trigger
from statec.plan.signals import Signal
from statec.plan.timers import Timer
from statec.syntax.c_ast import Variable

if TYPE_CHECKING:
    from statec.plan.plan import Plan


class Key(NamedTuple):
    kind: str
    name: str

    @property
    def value(self) -> int:
        return zlib.crc32(f"{self.kind}:{self.name}".encode())


Keys = tuple[Key, ...]  # the one that is written, then former ones
DONE_LATE = Key("late", "done")  # how late a state finished, while its `done` waits


class FormerLocation(NamedTuple):
    """Where older saves hold a field or timer that `migrate` has moved."""

    state: Key | None  # None for the machine
    key: Key


class SavedField(NamedTuple):
    variable: Variable
    storage: Storage
    keys: Keys
    is_time: bool = False  # a `timer:` field, which a change of clock converts
    places: tuple[FormerLocation, ...] = ()


class SavedEvent(NamedTuple):
    signal: Signal
    keys: Keys
    parameters: tuple[SavedField, ...] | None  # None if one of them cannot be saved


def word_key(word: str) -> Key:
    return Key("state", word)


def state_key(state: State) -> Key:
    """An unnamed step is known only in a sequence of the same shape."""
    word = state.path[-1]
    return Key("step", f"{word} {state.shape}") if state.shape else word_key(word)


def late_keys(keys: Keys) -> Keys:
    return tuple(Key("late", key.name) for key in keys)


class Saves:
    def __init__(self, plan: Plan, saving: Saving) -> None:
        self._plan = plan
        self._machine = machine = plan.machine
        self._saving = saving
        self.successors = saving.successors
        self.former_state_keys = [word_key(word) for path in self.successors for word in path]
        self.machine_keys = self._keys(Named("machine", ROOT, plan.names.type), "machine")
        timed = (t for t in machine.transitions if t.duration and not t.duration.in_frames)
        self._times = {t.timer for t in timed if t.timer}
        own = {ROOT: machine.fields} | {state.name: state.data for state in machine.inner_states}
        # By state. The children are among the machine's.
        self.fields = {
            owner: {f.name: self._field(owner, f) for f in fields if f in saving.fields}
            for owner, fields in own.items()
        }
        self.children = [f for f in self.fields[ROOT].values() if f.storage is Storage.CHILD]
        self.seen = tuple(self._seen())
        signals = plan.signals_of(Trigger.ON, Trigger.DONE, Trigger.CHANGED)
        self.events = tuple(map(self._event, signals))

    def timer_keys(self, timer: Timer) -> Keys:
        t, unit = timer.transition, " frames" if timer.duration.in_frames else ""
        if t.timer:
            return self._keys(Named("field", ROOT, t.timer), "timer", unit)
        unnamed = [
            each for each in self._plan.timers.by_state[t.source] if not each.transition.timer
        ]
        return (Key("timer", f"{unnamed.index(timer) + 1} of {len(unnamed)}{unit}"),)

    def named_timer_keys(self, timer: NamedTimer) -> Keys:
        unit = " frames" if timer.in_frames else ""
        return self._keys(Named("timer", timer.owner, timer.name), "countdown", unit)

    def named_timer_places(self, timer: NamedTimer) -> tuple[FormerLocation, ...]:
        unit = " frames" if timer.in_frames else ""
        return self._places(Named("timer", timer.owner, timer.name), "countdown", unit)

    @cached_property
    def value_keys(self) -> dict[Key, Span]:
        """The keys of fields and timers, each with its place in the spec."""
        fields = [*(f for own in self.fields.values() for f in own.values()), *self.seen]
        if self._plan.needs.queue:
            fields += (each for event in self.events for each in event.parameters or ())
        keys = {key: field.variable.span for field in fields for key in field.keys}
        places = [place for own in self.fields.values() for f in own.values() for place in f.places]
        for timer in self._plan.timers.by_transition.values():
            own = self.timer_keys(timer)
            keys |= dict.fromkeys(
                (*own, *(late_keys(own) if timer.late else ())), timer.transition.span
            )
        for named in self._machine.timers.values():
            keys |= dict.fromkeys(self.named_timer_keys(named), named.span)
            places += self.named_timer_places(named)
        keys = {key: self._saving.span for place in places for key in place if key} | keys
        keys |= {DONE_LATE: self._saving.span} if self._plan.timers.carried_through else {}
        return keys

    @cached_property
    def key_macros(self) -> dict[Key, str]:
        """The name that the C gives to each of `value_keys`."""
        names, taken, macros = self._plan.names, set[str](), {}
        for key in sorted(self.value_keys):
            kind = [] if key.kind == "field" else [key.kind]
            macros[key] = names.free(names.constant("key", *kind, *key.name.split()), taken)
            taken.add(macros[key])
        return macros

    @cached_property
    def row_readers(self) -> dict[tuple[str, str], str]:
        """The static function that loads each array of arrays, by the field's owner and name."""
        names, readers = self._plan.names, dict[tuple[str, str], str]()
        for owner, fields in self.fields.items():
            for name in (n for n, field in fields.items() if field.variable.type.dimensions[1:]):
                reader = names.helper("load_rows", owner, name)
                readers[owner, name] = names.free(reader, readers.values())
        return readers

    @cached_property
    def resuming_states(self) -> list[str]:
        """The states that have `resume` actions, or that run a saved child."""
        saved, states = self.fields[ROOT], self._machine.states.values()
        return [s.name for s in states if s.resume or any(child in saved for child in s.run)]

    @cached_property
    def fingerprint(self) -> int:
        return zlib.crc32("\n".join(sorted(self._facts())).encode())

    def check_keys(self) -> None:
        """Raises SpecError if two names have one key."""
        keys = dict(self.value_keys)
        keys |= dict.fromkeys(self.former_state_keys, self._saving.span)
        keys |= {state_key(state): state.span for state in self._machine.inner_states}
        keys |= {key: self._saving.span for event in self.events for key in event.keys}
        firsts: dict[int, Key] = {}
        for key, span in keys.items():
            if (first := firsts.setdefault(key.value, key)) != key:
                message = f"`{key.name}` and `{first.name}` have the same key in a save"
                other = (keys[first], "the other")
                raise SpecError([Diagnostic(span, message, "rename the newer of them", (other,))])

    def _keys(self, thing: Named, kind: str, suffix: str = "") -> Keys:
        names = (thing.name, *self._saving.former_names.get(thing, ()))
        return tuple(Key(kind, name + suffix) for name in dict.fromkeys(names))

    def _places(self, thing: Named, kind: str, suffix: str = "") -> tuple[FormerLocation, ...]:
        return tuple(
            FormerLocation(
                None if was.owner == ROOT else word_key(was.owner), Key(kind, was.name + suffix)
            )
            for was in self._saving.former_places.get(thing, ())
        )

    def _field(self, owner: str, field: Variable) -> SavedField:
        storage, thing = self._saving.fields[field], Named("field", owner, field.name)
        is_time = owner == ROOT and field.name in self._times and storage is not Storage.RAW
        places = () if storage is Storage.CHILD else self._places(thing, "field")
        return SavedField(field, storage, self._keys(thing, "field"), is_time, places)

    def _seen(self) -> Iterator[SavedField]:
        """What `changed` compares with, for each watched field that is saved."""
        for field in self._machine.watched:
            if saved := self.fields[ROOT].get(field.name):
                keys = tuple(Key("seen", key.name) for key in saved.keys)
                yield saved._replace(keys=keys, places=())
        for field in self._machine.watched_in_children:
            child, part, name = field.name.split(".")
            saves = self._plan.children[child].saves if child in self.fields[ROOT] else None
            inner = saves.fields[ROOT].get(name) if saves else None
            storage = Storage.BOOL if saves and part == "show" else inner and inner.storage
            # The names of a child's states and events are in the child's own tables.
            if storage and storage not in (Storage.STATE, Storage.EVENT):
                yield SavedField(field, storage, (Key("seen", field.name),))

    def _event(self, signal: Signal) -> SavedEvent:
        name, stored = signal.subject, self._saving.parameters
        if signal.trigger is not Trigger.ON:
            return SavedEvent(
                signal, self._keys(Named("field", ROOT, name), signal.trigger.value), ()
            )
        parameters = tuple(
            SavedField(each, stored[each], self._keys(Named("parameter", name, each.name), "field"))
            for each in signal.parameters
            if each in stored
        )
        is_whole = len(parameters) == len(signal.parameters)
        keys = self._keys(Named("event", ROOT, name), "event")
        return SavedEvent(signal, keys, parameters if is_whole else None)

    def _facts(self) -> Iterator[str]:
        machine = self._machine
        yield f"clock {machine.clock.c_type} {machine.clock.tick}"
        for state in machine.states.values():
            path = ".".join(state.path)
            traits = ["regions"] * state.has_regions + ["final"] * state.final + [state.shape]
            yield " ".join(filter(None, ["state", path, *traits]))
            for name, field in self.fields[state.name].items():
                yield f"field {path}.{name} {_type_text(field)}"
            for timer in self._plan.timers.by_state.get(state.name, ()):
                yield f"timer {path}.{self.timer_keys(timer)[0].name}"
            for named in machine.timers_by_state.get(state.name, ()):
                yield f"countdown {path}.{self.named_timer_keys(named)[0].name}"
        for history in machine.histories.values():
            yield f"history {'.'.join(history.path)} {'deep' if history.deep else 'shallow'}"


def _type_text(field: SavedField) -> str:
    """The same for `unsigned` and `unsigned int`. An array's length is compared as it loads."""
    ctype = field.variable.type
    words = [word for word in core_words(ctype) if word not in ("int", "signed", "unsigned")]
    is_integer = field.storage in (Storage.SIGNED, Storage.UNSIGNED, Storage.RAW)
    return " ".join([field.storage.value, *(words if is_integer else ())]) + "[]" * len(
        ctype.dimensions
    )
