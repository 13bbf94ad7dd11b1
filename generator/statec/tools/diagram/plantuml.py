"""A Picture as a PlantUML state diagram."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from statec.model.machine import ROOT
from statec.tools.diagram.anchors import anchored
from statec.tools.diagram.picture import Arrow, Edge, Figure, GraphNode, Picture
from statec.tools.diagram.statements import SIGNPOSTS, identifiers, initial_arrows, title_of

_HEAD = """\
@startuml
' Drawn by statec.
hide empty description
skinparam stateBackgroundColor<<signpost>> transparent
"""
_KEYWORD = re.compile(
    r"(?i)state|note|end|title|caption|header|footer|legend|hide|show|remove|restore|scale|skin.*"
    r"|set|sprite|page|newpage|mainframe|frame|url|json|map|as|left|right|center"
)
# What PlantUML's preprocessor or its markup would read as more than text.
_SPECIAL = re.compile(
    r"""[\\~$@] | %(?=\w) | &(?=\#) | <(?![ =]) | ^[<>*\#=|^.-] | [<>]$ | (?<=/)' | '(?=/)
    | ([*_/"\[{=.-])(?=\1)(?!==[ ])""",
    re.VERBOSE,
)


def to_plantuml(picture: Picture) -> str:
    lines = _PlantUmlWriter(anchored(picture, [ROOT])).lines()
    return _HEAD + "".join(f"{line}\n" for line in lines) + "@enduml\n"


class _PlantUmlWriter:
    """Regions are dashed boxes, because no arrow may leave one of PlantUML's own."""

    def __init__(self, picture: Picture) -> None:
        self._picture = picture
        self._ids = identifiers(picture, _KEYWORD)
        self._entries = initial_arrows(picture)

    def lines(self) -> Iterator[str]:
        yield from self._contents(ROOT)
        for edge in self._picture.edges:
            if edge.arrow is not Arrow.INITIAL:
                yield self._arrow(self._ids[edge.source], edge)

    def _contents(self, name: str) -> Iterator[str]:
        for node in self._picture.children[name]:
            if node.shape is not Figure.START:
                yield from self._state(node)
        yield from (self._arrow("[*]", edge) for edge in self._entries.get(name, ()))

    def _state(self, node: GraphNode) -> Iterator[str]:
        name = self._ids[node.name]
        head = f'state "{_text([title_of(node)])}" as {name}'
        if node.shape in SIGNPOSTS or self._picture.is_region(node):
            head += f" <<{'signpost' if node.shape in SIGNPOSTS else 'region'}>> ##[dashed]"
        if self._picture.children[node.name]:
            yield f"{head} {{"
            yield from (f"    {line}" for line in self._contents(node.name))
            yield "}"
        else:
            yield head
        yield from (f"{name} : {_text(row.lines)}" for row in node.rows)
        if node.shape is Figure.FINAL:
            yield f"{name} --> [*]"

    def _arrow(self, source: str, edge: Edge) -> str:
        label = f" : {_text(edge.lines)}" if edge.lines else ""
        return f"{source} --> {self._ids[edge.target]}{label}"


def _text(lines: Iterable[str]) -> str:
    escaped = (_SPECIAL.sub(lambda special: f"<U+{ord(special[0]):04X}>", line) for line in lines)
    return "\\n".join(escaped)
