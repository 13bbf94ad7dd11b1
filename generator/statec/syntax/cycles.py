"""Finds the cycles among declarations that use each other, and spells one for a message."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TypeVar

_Node = TypeVar("_Node", bound=Hashable)
_Edge = TypeVar("_Edge")
_LONGEST_SHOWN = 8


def depth_first_order(
    nodes: Iterable[_Node],
    edges: Callable[[_Node], Iterable[tuple[_Edge, _Node]]],
    on_cycle: Callable[[_Edge, list[_Node]], None],
) -> list[_Node]:
    """Each node after those that it leads to. `on_cycle` gets each edge that closes a cycle.

    graphlib stops at the first cycle and does not keep the order of the spec.
    """
    finished: dict[_Node, None] = {}
    for start in nodes:
        # A loop, since a chain can be longer than Python's recursion limit.
        path = {} if start in finished else {start: iter(edges(start))}
        while path:
            if (following := next(path[next(reversed(path))], None)) is None:
                finished[path.popitem()[0]] = None
                continue
            edge, node = following
            if node in path:
                on_cycle(edge, list(path)[list(path).index(node) :])
            elif node not in finished:
                path[node] = iter(edges(node))
    return list(finished)


def cycle_text(names: Sequence[str]) -> str:
    """`A -> B -> A`, with the end of a long cycle left out."""
    shown = names if len(names) <= _LONGEST_SHOWN else [*names[:_LONGEST_SHOWN], "..."]
    return " -> ".join([*shown, names[0]])
