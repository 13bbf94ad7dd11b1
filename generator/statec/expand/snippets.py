"""Finds the C and the names of states among the keys of a merged state."""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from statec.expand.keys import children_of, entries_of, items_of, value_of
from statec.expand.scopes import StatePath
from statec.expand.text import Edit, edited
from statec.syntax.yaml_nodes import Mapping, Node, Scalar, Sequence

Edits = dict[Scalar, list[Edit]]


class Kind(Enum):
    ACTIONS = auto()
    EXPRESSION = auto()
    DATA = auto()
    TIMERS = auto()
    STATE = auto()


class Snippet(NamedTuple):
    kind: Kind
    scalars: list[Scalar]
    events: tuple[str, ...] = ()  # whose parameters it sees
    phase: str = ""  # whose parameters it sees


_KINDS = {
    key: kind
    for kind, keys in {
        Kind.TIMERS: "timers",
        Kind.DATA: "data",
        Kind.ACTIONS: "enter update exit resume do",
        Kind.EXPRESSION: "invariants when always after every if timeout changed",
        Kind.STATE: "initial can_reach to push done else",
    }.items()
    for key in keys.split()
}


def snippets_of(node: Node, events: tuple[str, ...] = ()) -> Iterator[Snippet]:
    """The snippets of a state, a transition or a branch. Declarations come first."""
    entries = entries_of(node)
    heard = items_of(value_of(node, "on"))
    events += tuple(event.text for event in heard if isinstance(event, Scalar))
    for key, kind in _KINDS.items():
        if key in entries:
            yield Snippet(kind, _scalars(entries[key].value), events)
    for name, entry in entries_of(value_of(node, "phase")).items():
        yield Snippet(Kind.ACTIONS, _scalars(entry.value), phase=name)
    for key in ("initial", "transitions", "else"):
        for item in items_of(value_of(node, key)):
            if isinstance(item, Mapping):
                yield from snippets_of(item, events)


def _scalars(node: Node) -> list[Scalar]:
    return [item for item in items_of(node) if isinstance(item, Scalar)]


def all_states(state: Node, path: StatePath = ()) -> Iterator[tuple[StatePath, Node]]:
    """In preorder."""
    yield path, state
    for child in children_of(state):
        yield from all_states(child.value, (*path, child.key.text))


def apply_edits(node: Node, edits: Edits) -> Node:
    """Lists and mappings are changed in place."""
    if isinstance(node, Scalar) and node in edits:
        return edited(node, edits[node])
    if isinstance(node, Sequence):
        node.items = [apply_edits(item, edits) for item in node.items]
    for entry in entries_of(node).values():
        entry.value = apply_edits(entry.value, edits)
    return node
