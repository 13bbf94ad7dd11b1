"""What goes above what. Graphviz ranks only plain nodes, so boxes need this help."""

from __future__ import annotations

from collections.abc import Iterator

from statec.model.machine import ROOT
from statec.tools.diagram.picture import ANCHORS, HISTORY_SIGNS, Edge, Figure, Picture

_AT_THE_TOP = (Figure.START, Figure.ANY)


class Levels:
    def __init__(self, picture: Picture) -> None:
        self._picture = picture
        self._places = {name: place for place, name in enumerate(picture.nodes)}
        self._following: dict[str, list[str]] = {}
        for edge in picture.edges:
            if picture.nodes[edge.source].parent == picture.nodes[edge.target].parent:
                self._following.setdefault(edge.source, []).append(edge.target)
        self._bottoms: dict[str, tuple[int, str]] = {}

    def highest(self, name: str) -> str:
        """The plain node at the top of a box, or the node itself."""
        while inside := self._picture.children[name]:
            name = next((node for node in inside if node.shape is Figure.START), inside[0]).name
        return name

    def lowest(self, name: str) -> str:
        return self._bottom(name)[1]

    def runs_upwards(self, edge: Edge) -> bool:
        """Boxes stand in spec order, from the top. Graphviz orders plain siblings by itself."""
        picture, places = self._picture, self._places
        source, target = picture.nodes[edge.source], picture.nodes[edge.target]
        if source.shape in (*ANCHORS, *HISTORY_SIGNS) or target.shape in ANCHORS:
            return False
        if target.shape in HISTORY_SIGNS:
            return places[target.parent or ROOT] < places[source.name]
        touches_box = picture.children[source.name] or picture.children[target.name]
        is_plain = source.parent == target.parent and not touches_box
        return not is_plain and places[target.name] < places[source.name]

    def rows(self) -> Iterator[list[str]]:
        """Nodes that stand side by side: those at the top of a box and of its regions."""
        for node in self._picture.nodes.values():
            is_free = node.name == ROOT and node.shape is not Figure.PARALLEL
            tops = [] if is_free or self._picture.is_region(node) else list(self._tops(node.name))
            if len(tops) > 1:
                yield tops

    def _tops(self, box: str) -> Iterator[str]:
        for node in self._picture.children[box]:
            if self._picture.is_region(node):
                yield from self._tops(node.name)
            elif (
                node.shape in _AT_THE_TOP and self._picture.nodes[box].shape is not Figure.PARALLEL
            ):
                yield node.name

    def _bottom(self, name: str) -> tuple[int, str]:
        """An estimate of a box's height in rows, and the plain node that is lowest in it."""
        if name not in self._bottoms:
            inside = self._picture.children[name]
            reached = [node.name for node in inside if node.shape in _AT_THE_TOP]
            depths = dict.fromkeys(reached, 0)
            for child in reached:  # breadth first: the list grows meanwhile
                for target in self._following.get(child, ()):
                    if target not in depths:
                        depths[target] = depths[child] + self._bottom(child)[0]
                        reached.append(target)
            ends = ((depths.get(n.name, 0), *self._bottom(n.name)) for n in inside)
            found = ((depth + height, lowest) for depth, height, lowest in ends)
            self._bottoms[name] = max(found, key=lambda end: end[0], default=(1, name))
        return self._bottoms[name]
