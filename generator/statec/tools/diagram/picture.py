"""What a diagram shows, in no particular format."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Enum
from functools import cached_property


class Figure(Enum):
    STATE = "state"
    PARALLEL = "parallel"  # a state with regions
    FINAL = "final"
    SHALLOW_HISTORY = "history shallow"
    DEEP_HISTORY = "history deep"
    # Only `anchored` adds these, as ends for arrows.
    START = "start"
    ANY = "any"
    AGAIN = "again"
    POP = "pop"


class Arrow(Enum):
    INITIAL = "initial"
    DEFAULT = "default"  # where a history leads on a first visit
    TO = "to"
    PUSH = "push"
    POP = "pop"


class Mark(Enum):
    ADDED = "added"
    CHANGED = "changed"
    REMOVED = "removed"


# The fill and the outline of what is marked.
MARK_COLOURS = {
    Mark.ADDED: ("#dafbe1", "#1a7f37"),
    Mark.CHANGED: ("#fff8c5", "#9a6700"),
    Mark.REMOVED: ("#ffebe9", "#cf222e"),
}
ANCHORS = (Figure.START, Figure.ANY, Figure.AGAIN, Figure.POP)
HISTORY_SIGNS = {Figure.SHALLOW_HISTORY: "H", Figure.DEEP_HISTORY: "H*"}


@dataclass(frozen=True)
class Row:
    """An entry in a state's box: its flags, its actions, or a transition that stays."""

    lines: tuple[str, ...]
    number: int | None = None  # Transition.number
    mark: Mark | None = None


@dataclass(frozen=True)
class GraphNode:
    name: str  # the state's; an anchor's has a hyphen, which no state's can
    parent: str | None  # None only for the machine itself
    shape: Figure
    title: str
    rows: tuple[Row, ...] = ()
    mark: Mark | None = None
    is_folded: bool = False  # it has states inside, which are not shown


@dataclass(frozen=True)
class Edge:
    """A transition with several targets has an edge for each."""

    source: str
    target: str  # for a pop, the source
    arrow: Arrow
    lines: tuple[str, ...] = ()
    number: int | None = None  # Transition.number
    mark: Mark | None = None
    merged: tuple[int, ...] = ()  # the other transitions that it stands for, after folding


@dataclass(frozen=True)
class Picture:
    nodes: Mapping[str, GraphNode]  # the machine itself is there too, as ROOT
    edges: tuple[Edge, ...]

    @cached_property
    def children(self) -> Mapping[str, list[GraphNode]]:
        inside: dict[str, list[GraphNode]] = {name: [] for name in self.nodes}
        for node in self.nodes.values():
            if node.parent is not None:
                inside[node.parent].append(node)
        return inside

    def ancestors(self, name: str) -> Iterator[str]:
        while (parent := self.nodes[name].parent) is not None:
            yield parent
            name = parent

    def box_around(self, edge: Edge) -> str:
        """The innermost box that holds both ends."""
        around_target = set(self.ancestors(edge.target))
        return next(name for name in self.ancestors(edge.source) if name in around_target)

    def is_region(self, node: GraphNode) -> bool:
        in_parallel = node.parent is not None and self.nodes[node.parent].shape is Figure.PARALLEL
        return in_parallel and node.shape in (Figure.STATE, Figure.PARALLEL, Figure.FINAL)
