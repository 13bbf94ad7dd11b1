"""A Picture as a Mermaid state diagram."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from statec.model.machine import ROOT
from statec.tools.diagram.anchors import anchored
from statec.tools.diagram.picture import (
    MARK_COLOURS,
    Arrow,
    Figure,
    GraphNode,
    Mark,
    Picture,
)
from statec.tools.diagram.statements import SIGNPOSTS, identifiers, initial_arrows, title_of

# Mermaid's default `maxTextSize`. Past it, Mermaid draws an error in place of the diagram.
MAX_CHARACTERS = 50_000

_KEYWORD = re.compile(
    r"(?i)acc(title|descr)|as|class(def)?|click|default|end|hide|href|note|root|scale|style"
    r"|state(diagram)?|.*direction|(tb|bt|lr|rl).*"
)
# What Mermaid's lexer, its Markdown or HTML would read as more than text.
_SPECIAL = re.compile(
    r"""[#;:"<>&%{}\\`*~$@] | (?<![^\W_])_ | _(?![^\W_]) | \[(?=\[) | (?<=\])[(\[]
    | ^[-+=|] | (?<=\d)[.)](?=\s) | (?i:d(?=irection)) | (?<=www)\.""",
    re.VERBOSE,
)
_STYLES = {
    "signpost": "fill:none,stroke-dasharray:4 3",
    "region": "stroke-dasharray:6 4",
    **{
        mark.value: f"fill:{fill},stroke:{line},stroke-width:2px,color:#1f2328"
        for mark, (fill, line) in MARK_COLOURS.items()
    },
}


def to_mermaid(picture: Picture) -> str:
    boxes = [name for name, inside in picture.children.items() if inside]
    lines = _MermaidWriter(anchored(picture, boxes)).lines()
    return "stateDiagram-v2\n" + "".join(f"    {line}\n" for line in lines)


def to_markdown(picture: Picture) -> str:
    return f"```mermaid\n{to_mermaid(picture)}```\n"


def mermaid_size(picture: Picture) -> int:
    """The diagram's length in UTF-16 units, which is how Mermaid counts it."""
    return len(to_mermaid(picture).encode("utf-16-le")) // 2


class _MermaidWriter:
    def __init__(self, picture: Picture) -> None:
        self._picture = picture
        self._ids = identifiers(picture, _KEYWORD)
        self._entries = initial_arrows(picture)

    def lines(self) -> Iterator[str]:
        yield from self._contents(ROOT)
        yield from self._arrows()
        yield from self._styles()

    def _contents(self, name: str) -> Iterator[str]:
        """A state belongs to the last box that mentions it, so the entry arrows come first."""
        for edge in self._entries.get(name, ()):
            yield _arrow("[*]", self._ids[edge.target], _marked(edge.lines, edge.mark))
        for node in self._picture.children[name]:
            if node.shape is not Figure.START:
                yield from self._state(node)

    def _state(self, node: GraphNode) -> Iterator[str]:
        name, title = self._ids[node.name], _text(title_of(node))
        if self._picture.children[node.name]:
            yield f"state {name} {{" if title == name else f'state "{title}" as {name} {{'
            yield from (f"    {line}" for line in self._contents(node.name))
            yield "}"
            return
        yield f'state "{title}" as {name}'
        yield from (f"{name} : {_marked(row.lines, row.mark)}" for row in node.rows)
        if node.shape is Figure.FINAL:
            yield f"{name} --> [*]"

    def _arrows(self) -> Iterator[str]:
        loops: dict[str, list[str]] = {}
        for edge in self._picture.edges:
            source, target = self._ids[edge.source], self._ids[edge.target]
            label = _marked(edge.lines, edge.mark)
            if source == target:
                loops.setdefault(source, []).append(label)
            elif edge.arrow is not Arrow.INITIAL:
                yield _arrow(source, target, label)
        # Mermaid draws only one loop on a state.
        yield from (_arrow(name, name, "<br>".join(labels)) for name, labels in loops.items())

    def _styles(self) -> Iterator[str]:
        members: dict[str, list[str]] = {}
        for node in self._picture.nodes.values():
            style = "region" if self._picture.is_region(node) else ""
            style = "signpost" if node.shape in SIGNPOSTS else style
            style = node.mark.value if node.mark else style
            if style and node.parent is not None:
                members.setdefault(style, []).append(self._ids[node.name])
        for style, names in members.items():
            yield f"classDef {style} {_STYLES[style]}"
            yield f"class {','.join(names)} {style}"


def _arrow(source: str, target: str, label: str) -> str:
    return f"{source} --> {target}{' : ' if label else ''}{label}"


def _marked(lines: Iterable[str], mark: Mark | None) -> str:
    """Mermaid cannot colour one arrow of a state diagram, so a mark is a word."""
    text = "<br>".join(map(_text, lines))
    if mark is Mark.REMOVED and text:
        text = f"<s>{text}</s>"
    return f"<b>{mark.value.upper()}</b> {text}".rstrip() if mark else text


def _text(text: str) -> str:
    return _SPECIAL.sub(lambda special: f"#{ord(special[0])};", text)
