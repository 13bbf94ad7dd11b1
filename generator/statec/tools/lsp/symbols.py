"""The index of one machine: what its files declare, and every place where a name stands.

It is made from the text as written. The model would not do: it lacks the templates, whatever was
replaced or left unused, and any value that has a mistake.
"""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from typing import NamedTuple

from statec.diagnostics import Position, Span
from statec.syntax.yaml_nodes import Node


class Kind(Enum):
    STATE = "state"
    EVENT = "event"
    INTERNAL = "internal event"
    CONSTANT = "constant"
    INPUT = "input"
    DATA = "data field"
    TIMER = "timer"
    CALL = "host call"
    FUNCTION = "function"
    EXTERN = "extern"
    TYPE = "type"
    FLAG = "show flag"
    PHASE = "phase"
    CHILD = "child machine"
    TEMPLATE = "template"
    PARAMETER = "parameter"
    LOCAL = "local"
    FILE = "file"
    KEY = "key"
    WORD = "built-in"


@dataclass(eq=False)
class Symbol:
    kind: Kind
    name: str
    detail: str = ""  # its declaration in C
    doc: str = ""
    declarations: list[Span] = field(default_factory=list)  # a base's come first
    owner: Symbol | None = field(default=None, repr=False)  # the state that holds it
    members: dict[str, Symbol] = field(default_factory=dict)  # parameters, a state's data, parts
    children: dict[str, Symbol] = field(default_factory=dict)  # of a state
    machine: Index | None = field(default=None, repr=False)  # that of a child
    uses: tuple[object, ...] = ()  # the uses of templates that declared it
    is_implied: bool = False  # nobody typed its name: `Step2`, `Done`
    is_step: bool = False

    def lineage(self) -> Iterator[Symbol]:
        symbol: Symbol | None = self
        while symbol:
            yield symbol
            symbol = symbol.owner

    @cached_property
    def path(self) -> tuple[str, ...]:
        return (*self.owner.path, self.name) if self.owner else ()


Table = Mapping[str, Symbol]


def table(kind: Kind, docs: Mapping[str, str] | Iterable[str]) -> dict[str, Symbol]:
    """Words of the language, perhaps with their descriptions."""
    described = docs if isinstance(docs, Mapping) else {}
    return {name: Symbol(kind, name, doc=described.get(name, "")) for name in docs}


def of_kinds(symbols: Table, *kinds: Kind) -> dict[str, Symbol]:
    return {name: symbol for name, symbol in symbols.items() if symbol.kind in kinds}


def joined(*tables: Table) -> Table:
    """The tables as one. If several have a name, the first wins."""
    return ChainMap(*tables)  # type: ignore[arg-type]  # nothing writes to it


class Word(NamedTuple):
    text: str
    span: Span


class Mention(NamedTuple):
    """A name in a file. Text in a template has one for each use."""

    span: Span
    symbol: Symbol | None  # None if the name is unknown
    visible: Table  # what else could stand here
    body: Node | None = None  # all that it declares; for a key, the mapping that holds it


@dataclass(eq=False)
class Index:
    path: str
    root: Symbol = field(default_factory=lambda: Symbol(Kind.STATE, ""))
    name: str = ""  # the value of `machine`
    is_saved: bool = False
    former_names: set[str] = field(default_factory=set)  # the keys of `migrate`
    transient: set[Symbol] = field(default_factory=set)
    events: dict[str, Symbol] = field(default_factory=dict)
    flags: dict[str, Symbol] = field(default_factory=dict)
    phases: dict[str, Symbol] = field(default_factory=dict)
    templates: dict[str, Symbol] = field(default_factory=dict)
    states: dict[str, list[Symbol]] = field(default_factory=dict)  # by the last word of the path
    mentions: list[Mention] = field(default_factory=list)
    tokens: dict[Span, str] = field(default_factory=dict)  # the C that is no name, with its type
    damaged: set[str] = field(default_factory=set)  # files of which some YAML could not be read
    scenarios: list[tuple[Word, Node]] = field(default_factory=list)  # each with its name

    def mention(self, word: Word, visible: Table, body: Node | None = None) -> Symbol | None:
        symbol = visible.get(word.text)
        self.mentions.append(Mention(word.span, symbol, visible, body))
        return symbol

    def mentions_at(self, position: Position) -> list[Mention]:
        """The mentions at a position. The position just after a name counts too."""
        path, line, column = position
        return [
            each
            for each in self.mentions
            if each.span.line == line
            and 0 <= column - each.span.column <= each.span.length
            and each.span.source.path == path
        ]

    @cached_property
    def unique_states(self) -> Table:
        return {word: found[0] for word, found in self.states.items() if len(found) == 1}

    @cached_property
    def of_states(self) -> Table:
        """The data and timers of every state, by their own names."""
        states = (state for found in self.states.values() for state in found)
        return {name: each for state in states for name, each in state.members.items()}

    @cached_property
    def child_machines(self) -> Table:
        return of_kinds(self.root.members, Kind.CHILD)

    @cached_property
    def parts(self) -> dict[str, Symbol]:
        """What follows `self->`, or a child's name."""
        members = {
            "input": of_kinds(self.root.members, Kind.INPUT),
            "data": of_kinds(self.root.members, Kind.DATA, Kind.CHILD),
            "show": self.flags,
        }
        return {name: Symbol(Kind.WORD, name, members=each) for name, each in members.items()}

    def states_ending(self, origin: Symbol, tail: tuple[str, ...]) -> list[Symbol]:
        """The states that a path written in `origin` could mean, the nearest first."""
        found = [s for s in self.states.get(tail[-1], ()) if s.path[-len(tail) :] == tail]
        nearness = {(*outer.path, *tail): i for i, outer in enumerate(origin.lineage())}
        return sorted(found, key=lambda state: nearness.get(state.path, len(nearness)))
