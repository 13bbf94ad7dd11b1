"""Looks up keys in a spec's YAML tree, and reports nothing about a value of the wrong shape."""

from __future__ import annotations

from collections.abc import Iterator

from statec.syntax.yaml_nodes import Entry, Mapping, Node, Scalar, Sequence

CHILD_KEYS = ("states", "regions")
TARGET_KEYS = ("to", "push", "pop")


def entries_of(node: Node | None) -> dict[str, Entry]:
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


def scalars_in(node: Node | None, *, with_keys: bool = False) -> Iterator[Scalar]:
    """Every value below a node."""
    if isinstance(node, Scalar):
        yield node
    elif isinstance(node, Sequence):
        for item in node.items:
            yield from scalars_in(item, with_keys=with_keys)
    elif isinstance(node, Mapping):
        for entry in node.entries.values():
            if with_keys:
                yield entry.key
            yield from scalars_in(entry.value, with_keys=with_keys)
