"""Reads `save`, `transient` and `raw`, and decides how each field is stored."""

from __future__ import annotations

from collections.abc import Iterator

from statec.diagnostics import Span
from statec.model.c_types import core_words
from statec.model.machine import ROOT, Machine, Saving, Storage
from statec.model.migration import MigrationReader
from statec.model.outline import Outline, StateNode
from statec.syntax import c_words
from statec.syntax.c_ast import CType, Variable
from statec.syntax.c_words import pascal
from statec.syntax.yaml_nodes import Scalar

_PLAIN = {
    "bool": Storage.BOOL,
    "_Bool": Storage.BOOL,
    "char": Storage.CHAR,
    "float": Storage.FLOAT,
    "double": Storage.DOUBLE,
    "size_t": Storage.UNSIGNED,
    "wchar_t": Storage.UNSIGNED,
}


def portable_storage(machine: Machine, ctype: CType) -> Storage | None:
    """None for a pointer, and for a type whose layout statec cannot know."""
    words, own = core_words(ctype), pascal(machine.name)
    known = {**_PLAIN, f"{own}State": Storage.STATE}
    known |= {f"{own}EventType": Storage.EVENT} if machine.events else {}
    if ctype.pointer or " ".join(words) in known:
        return None if ctype.pointer else known[words[0]]
    if "double" in words or words[0] not in c_words.TYPE_KEYWORDS | c_words.STANDARD_TYPES:
        return None
    is_unsigned = "unsigned" in words or words[0].startswith("uint")
    return Storage.UNSIGNED if is_unsigned else Storage.SIGNED


def read_saving(machine: Machine, outline: Outline) -> Saving | None:
    """None without `save: true`. The other keys are checked all the same."""
    reader, fields = _Reader(machine, outline), outline.root.fields
    migration = MigrationReader(machine, outline)
    if not outline.tree.boolean(fields.value("save"), "`save`"):
        return None
    return Saving(
        fields["save"].key.span,
        dict(reader.fields()),
        dict(reader.parameters()),
        migration.former_names,
        migration.former_places,
        migration.successors,
    )


class _Reader:
    def __init__(self, machine: Machine, outline: Outline) -> None:
        self._machine = machine
        self._outline = outline
        self._problems = outline.tree.problems
        self._owners = {s.name: s.data for s in machine.inner_states} | {ROOT: machine.fields}
        self._events = {event.name: event for event in machine.all_events}
        self._transient = dict(self._listed("transient"))
        self._raw = dict(self._listed("raw"))
        for field, span in self._raw.items():
            self._check_raw(field, span)

    def fields(self) -> Iterator[tuple[Variable, Storage]]:
        for field in (field for fields in self._owners.values() for field in fields):
            if field in self._transient or field.type.pointer:
                continue
            if field in self._machine.data and (child := self._machine.children.get(field.name)):
                if not child.machine.saving:
                    message = f"the child `{field.name}` cannot be saved: its spec has no `save`"
                    help = f"add `save: true` there, or write `transient: [{field.name}]` here"
                    self._problems.error(field.span, message, help)
                yield field, Storage.CHILD
            elif storage := self._storage(field):
                yield field, storage
            else:
                help = (
                    f"write `transient: [{field.name}]` to leave it out, "
                    f"or `raw: [{field.name}]` to save its bytes"
                )
                self._problems.error(field.span, _unknown_layout(field, field.name), help)

    def parameters(self) -> Iterator[tuple[Variable, Storage]]:
        """A parameter that cannot be saved is an error only if a state defers its event."""
        deferred = {name for state in self._machine.states.values() for name in state.defer}
        for event in self._events.values():
            for parameter in event.parameters:
                if storage := self._storage(parameter):
                    yield parameter, storage
                elif event.name in deferred and not parameter.type.pointer:
                    name = f"{event.name}.{parameter.name}"
                    help = f"`{event.name}` is deferred; write `raw: [{name}]` to save its bytes"
                    self._problems.error(parameter.span, _unknown_layout(parameter, name), help)

    def _storage(self, field: Variable) -> Storage | None:
        return Storage.RAW if field in self._raw else portable_storage(self._machine, field.type)

    def _listed(self, key: str) -> Iterator[tuple[Variable, Span]]:
        for state in self._outline.nodes:
            for name in self._outline.tree.scalars(state.fields.value(key), f"an item of `{key}`"):
                yield from ((field, name.span) for field in self._find(state, name, key))

    def _find(self, origin: StateNode, name: Scalar, key: str) -> list[Variable]:
        """The nearest field of that name, or else every state's; or `Owner.field`."""
        owner, _, word = name.text.rpartition(".")
        if key == "raw" and owner in self._events:
            groups = [self._events[owner].parameters]
        elif owner in self._events:
            help = "list it under `raw`; for a pointer, `save` returns 0 while the event is queued"
            self._problems.error(name.span, "an event's parameter cannot be transient", help)
            return []
        elif owner:
            if not (state := self._outline.find(origin, name.span, owner)):
                return []
            groups = [self._owners.get(state.name, ())]
        else:
            groups = [self._owners.get(state.name, ()) for state in origin.lineage()]
            groups.append(tuple(field for fields in self._owners.values() for field in fields))
        for group in groups:
            if found := [field for field in group if field.name == word]:
                return found
        if word not in self._outline.names.excused:
            known = [field.name for field in groups[-1]]
            self._problems.unknown(name.span, "field", word, known)
        return []

    def _check_raw(self, field: Variable, span: Span) -> None:
        if field in self._transient:
            other = (self._transient[field], "listed here too")
            self._problems.error(span, f"`{field.name}` is both `raw` and `transient`", None, other)
        elif field.type.pointer:
            help = "an address means nothing after a restart, so pointers are left out"
            self._problems.error(span, f"the pointer `{field.name}` cannot be `raw`", help)
        elif field in self._machine.data and field.name in self._machine.children:
            help = "give its spec `save: true`"
            self._problems.error(span, f"the child `{field.name}` cannot be `raw`", help)


def _unknown_layout(field: Variable, name: str) -> str:
    return f"`{name}` cannot be saved, since statec does not know what a `{field.type.base}` holds"
