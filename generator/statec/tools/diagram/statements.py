"""What Mermaid's and PlantUML's state diagrams write alike."""

from __future__ import annotations

import re

from statec.tools.diagram.picture import HISTORY_SIGNS, Arrow, Edge, Figure, GraphNode, Picture

SIGNPOSTS = (Figure.ANY, Figure.AGAIN, Figure.POP)
_PLAIN_NAME = re.compile(r"[A-Z][A-Za-z0-9]*")


def identifiers(picture: Picture, keyword: re.Pattern[str]) -> dict[str, str]:
    """Each node's own name, or a number where the language would misread that."""
    return {
        name: name if _PLAIN_NAME.fullmatch(name) and not keyword.fullmatch(name) else f"n{index}"
        for index, name in enumerate(picture.nodes)
    }


def initial_arrows(picture: Picture) -> dict[str | None, list[Edge]]:
    """The initial arrows by their box, since `[*]` is the start of the box it is written in."""
    arrows: dict[str | None, list[Edge]] = {}
    for edge in picture.edges:
        if edge.arrow is Arrow.INITIAL:
            arrows.setdefault(picture.nodes[edge.source].parent, []).append(edge)
    return arrows


def title_of(node: GraphNode) -> str:
    # PlantUML's own history sign has no name, and can lose the arrows that lead to it.
    if node.shape in HISTORY_SIGNS:
        return f"({HISTORY_SIGNS[node.shape]}) {node.title}"
    return f"{node.title} (regions)" if node.shape is Figure.PARALLEL else node.title
