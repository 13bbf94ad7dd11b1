"""Gives every arrow two ends that a layout engine can join.

Neither Graphviz nor Mermaid can draw an arrow between a box and something inside it. Such an
arrow gets a small node inside the box to start from or to end at.
"""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

from statec.model.machine import ROOT
from statec.tools.diagram.picture import Arrow, Edge, Figure, GraphNode, Picture


def anchored(picture: Picture, rows_to_move: Collection[str]) -> Picture:
    """Adds the anchors. The rows of each box in `rows_to_move` move to an ANY node inside it."""
    anchors = _Anchors(picture)
    for name in rows_to_move:
        if rows := picture.nodes[name].rows:
            holder = anchors.add(Figure.ANY, name)
            anchors.nodes[holder] = replace(anchors.nodes[holder], rows=rows)
            anchors.nodes[name] = replace(anchors.nodes[name], rows=())
    edges = tuple(anchors.attach(edge) for edge in picture.edges)
    return Picture(anchors.nodes, edges)


class _Anchors:
    def __init__(self, picture: Picture) -> None:
        self._picture = picture
        self.nodes = dict(picture.nodes)

    def attach(self, edge: Edge) -> Edge:
        source, target = edge.source, edge.target
        if edge.arrow is Arrow.INITIAL:
            return replace(edge, source=self.add(Figure.START, source))
        is_pop = edge.arrow is Arrow.POP
        if source == ROOT or (not is_pop and self._holds(source, target)):
            source = self.add(Figure.ANY, edge.source)
        if is_pop:
            target = self.add(Figure.POP, edge.source)
        elif self._holds(edge.target, edge.source):
            target = self.add(Figure.AGAIN, edge.target)
        return replace(edge, source=source, target=target)

    def add(self, shape: Figure, owner: str) -> str:
        titles = {
            Figure.START: "",
            Figure.ANY: "any state" if owner == ROOT else f"anywhere in {owner}",
            Figure.AGAIN: f"re-enter {owner}",
            Figure.POP: "pop",
        }
        parent = (self.nodes[owner].parent or ROOT) if shape is Figure.POP else owner
        name = f"{shape.value}-{owner}"
        self.nodes.setdefault(name, GraphNode(name, parent, shape, titles[shape]))
        return name

    def _holds(self, outer: str, inner: str) -> bool:
        is_own_box = outer == inner and bool(self._picture.children[outer])
        return is_own_box or outer in self._picture.ancestors(inner)
