"""What this stage needs to know of a spec's keys."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import NamedTuple

from statec.syntax.yaml_nodes import Entry, Mapping, Node, Sequence

CHILD_KEYS = ("states", "regions")
TARGET_KEYS = ("to", "push", "pop")


class Language(NamedTuple):
    """The keys and limits of the model, which is a later stage."""

    machine: Collection[str]
    state: Collection[str]
    step: Collection[str]
    way_out: Collection[str]  # those of a step that make its transition
    triggers: Collection[str]
    synonyms: dict[str, str]
    max_states: int
    max_levels: int


def entries_of(node: Node | None) -> dict[str, Entry]:
    """Nothing for a value of another shape, which is reported elsewhere."""
    return node.entries if isinstance(node, Mapping) else {}


def value_of(node: Node | None, key: str) -> Node | None:
    entry = entries_of(node).get(key)
    return entry.value if entry else None


def items_of(node: Node | None) -> list[Node]:
    return node.items if isinstance(node, Sequence) else [node] if node else []


def children_of(state: Node) -> Iterator[Entry]:
    for key in CHILD_KEYS:
        yield from entries_of(value_of(state, key)).values()


def written_states(state: Node) -> Iterator[Node]:
    """A state as it was typed, and all the states and steps in it."""
    yield state
    for child in children_of(state):
        yield from written_states(child.value)
    for step in items_of(value_of(state, "sequence")):
        yield from written_states(step)
