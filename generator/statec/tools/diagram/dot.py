"""A Picture as Graphviz source. Its ids and classes reach the SVG, for pages to style."""

from __future__ import annotations

import html
from collections import Counter
from collections.abc import Iterator

from statec.model.machine import ROOT
from statec.tools.diagram.anchors import anchored
from statec.tools.diagram.levels import Levels
from statec.tools.diagram.picture import (
    ANCHORS,
    HISTORY_SIGNS,
    MARK_COLOURS,
    Arrow,
    Edge,
    Figure,
    GraphNode,
    Mark,
    Picture,
    Row,
)

_Attributes = dict[str, str]

_INK, _SOFT_INK, _LINE = "#1f2937", "#4b5563", "#64748b"
_STATE_COLOURS = ("#eef4ff", "#4c6fb1")
_BOX_FILLS = ("#f8fafc", "#ffffff")  # by turns, so that each level stands out from the last
_STACK_LINE = "#8250df"
_DEFAULTS = (
    'graph [compound=true, newrank=true, fontname="Helvetica", fontsize=13]',
    "graph [nodesep=0.45, ranksep=0.35, pad=0.2]",
    'node [shape=box, style="rounded,filled", fontname="Helvetica", fontsize=13, '
    f'fontcolor="{_INK}", margin="0.14,0.07", height=0.45, penwidth=1.2]',
    f'edge [fontname="Helvetica", fontsize=11, fontcolor="{_INK}", color="{_LINE}", arrowsize=0.8]',
)
_ANCHOR = {"style": "rounded,dashed,filled", "fillcolor": "white", "height": "0.3"}
_LABEL = {"shape": "plaintext", "style": "", "fontsize": "11", "margin": "0,0.02", "height": "0"}
_SHAPES: dict[Figure, _Attributes] = {
    Figure.FINAL: {"peripheries": "2"},
    Figure.START: {"shape": "point", "width": "0.15", "color": _INK, "fillcolor": _INK},
    Figure.ANY: {**_ANCHOR, "color": _LINE},
    Figure.AGAIN: {**_ANCHOR, "color": _LINE},
    Figure.POP: {**_ANCHOR, "color": _STACK_LINE},
    **{shape: {"shape": "circle", "style": "filled", "margin": "0"} for shape in HISTORY_SIGNS},
}
_ARROWS: dict[Arrow, _Attributes] = {
    Arrow.INITIAL: {"color": _INK, "weight": "4"},
    Arrow.DEFAULT: {"style": "dotted"},
    Arrow.PUSH: {"color": _STACK_LINE, "arrowhead": "normalnormal"},
    Arrow.POP: {"color": _STACK_LINE, "style": "dashed"},
}


def to_dot(picture: Picture) -> str:
    picture = anchored(picture, [ROOT])
    levels = Levels(picture)
    rows = ('{rank=same; "' + '"; "'.join(row) + '"}' for row in levels.rows())
    lines = [*_DEFAULTS, *_contents(picture, ROOT, 0), *_edges(picture, levels), *rows]
    body = "".join(f"    {line}\n" for line in lines)
    return f'digraph "{picture.nodes[ROOT].title}" {{\n    id="machine"\n{body}}}\n'


def _contents(picture: Picture, name: str, depth: int) -> Iterator[str]:
    for node in sorted(picture.children[name], key=lambda n: n.shape is not Figure.START):
        if picture.children[node.name]:
            yield f'subgraph "cluster_{node.name}" {{'
            yield f"    graph {_listed(_box(picture, node, depth))}"
            yield from (f"    {line}" for line in _contents(picture, node.name, depth + 1))
            yield "}"
        else:
            yield f'"{node.name}" {_listed(_leaf(picture, node))}'
    for index, edge in enumerate(picture.edges):
        if _has_label_node(picture, edge) and picture.box_around(edge) == name:
            colour = MARK_COLOURS[edge.mark][1] if edge.mark else _INK
            looks = {"id": f"label-{index}", **_LABEL, "fontcolor": colour, "label": _label(edge)}
            yield f'"label-{index}" {_listed(looks)}'


def _identity(picture: Picture, node: GraphNode) -> _Attributes:
    if node.shape in ANCHORS:
        return {"id": node.name.rstrip("-"), "class": f"anchor {node.shape.value}"}
    kinds = ["state", node.shape.value, "region" if picture.is_region(node) else ""]
    kinds += ["folded"] if node.is_folded else []
    return {"id": f"state-{node.name}", "class": _classes(kinds, node.mark)}


def _classes(kinds: list[str], mark: Mark | None) -> str:
    return " ".join(filter(None, dict.fromkeys([*kinds, mark.value if mark else ""])))


def _box(picture: Picture, node: GraphNode, depth: int) -> _Attributes:
    fill, line = MARK_COLOURS[node.mark] if node.mark else (_BOX_FILLS[depth % 2], _LINE)
    style = "rounded,filled,dashed" if picture.is_region(node) else "rounded,filled"
    looks = {"style": style, "fillcolor": fill, "color": line, "fontcolor": _INK, "margin": "14"}
    return {**_identity(picture, node), **looks, "labeljust": "l", "label": _table(node, "left")}


def _leaf(picture: Picture, node: GraphNode) -> _Attributes:
    fill, line = MARK_COLOURS[node.mark] if node.mark else _STATE_COLOURS
    looks = {"fillcolor": fill, "color": line, **_SHAPES.get(node.shape, {})}
    if picture.is_region(node):
        looks["style"] = "rounded,filled,dashed"
    if node.shape in HISTORY_SIGNS:
        name = f'<font point-size="9">{_text(node.title)}</font>'
        looks["label"] = f"<<b>{HISTORY_SIGNS[node.shape]}</b><br/>{name}>"
    elif node.shape is not Figure.START:
        looks["label"] = _table(node, "center")
    return {**_identity(picture, node), **looks}


def _table(node: GraphNode, align: str) -> str:
    title = _text(node.title)
    title = (
        f'<font point-size="11"><i>{title}</i></font>'
        if node.shape in ANCHORS
        else (f"<b>{title}</b>")
    )
    rule = "<hr/>" if node.rows and align == "center" else ""
    rows = f'<tr><td align="{align}">{title}</td></tr>{rule}{"".join(map(_row, node.rows))}'
    return f'<<table border="0" cellspacing="0" cellpadding="2" color="#c3cfe3">{rows}</table>>'


def _row(row: Row) -> str:
    # Graphviz gives a cell its id only if it is a link.
    identity = "" if row.number is None else f' id="transition-{row.number}" href="#"'
    colour = MARK_COLOURS[row.mark][1] if row.mark else _SOFT_INK
    text = '<br align="left"/>   '.join(map(_text, row.lines))
    font = f'<font point-size="11" color="{colour}">{text}<br align="left"/></font>'
    return f'<tr><td align="left"{identity}>{font}</td></tr>'


def _edges(picture: Picture, levels: Levels) -> Iterator[str]:
    drawn: Counter[int] = Counter()
    for index, edge in enumerate(picture.edges):
        identity = {"id": f"arrow-{index}", "class": _classes([edge.arrow.value], edge.mark)}
        if edge.number is not None:
            drawn[edge.number] += 1
            name, count = f"transition-{edge.number}", drawn[edge.number]
            identity["id"] = name if count == 1 else f"{name}-{count}"
            names = " ".join(f"transition-{number}" for number in (edge.number, *edge.merged))
            identity["class"] = f"transition {names} {identity['class']}"
        yield from _edge(picture, index, identity, levels)


def _edge(picture: Picture, index: int, identity: _Attributes, levels: Levels) -> Iterator[str]:
    """An arrow of a box runs between its lowest or highest node, and is cut off at the border."""
    edge = picture.edges[index]
    looks = dict(_ARROWS.get(edge.arrow, {}))
    if edge.mark:
        looks["color"] = looks["fontcolor"] = MARK_COLOURS[edge.mark][1]
    if _has_label_node(picture, edge):
        # The greater weight keeps the label of a long arrow near its source.
        stem = {"id": f"stem-{index}", **looks, "arrowhead": "none", "weight": "2"}
        identity["class"] += f" joins-{index}"
        label = f"label-{index}"
        parts = [(edge.source, label, stem), (label, edge.target, identity | looks)]
    else:
        looks |= {"label": _label(edge)} if edge.lines else {}
        parts = [(edge.source, edge.target, identity | looks)]
    is_upwards = levels.runs_upwards(edge)
    for source, target, part in parts:
        upper, lower = (target, source) if is_upwards else (source, target)
        if is_upwards:
            part |= {"dir": "back", "arrowtail": part.get("arrowhead", "normal")}
        if picture.children.get(upper):
            part["ltail"], upper = f"cluster_{upper}", levels.lowest(upper)
        if picture.children.get(lower):
            part["lhead"], lower = f"cluster_{lower}", levels.highest(lower)
        yield f'"{upper}" -> "{lower}" {_listed(part)}'


def _has_label_node(picture: Picture, edge: Edge) -> bool:
    """Graphviz sets a label adrift where its arrow bends round a box or is cut off at a border.

    So an arrow that meets a border is drawn in two parts, with its label as a node between them.
    """
    source, target = picture.nodes[edge.source], picture.nodes[edge.target]
    has_box = picture.children[edge.source] or picture.children[edge.target]
    return bool(edge.lines and (has_box or source.parent != target.parent))


def _label(edge: Edge) -> str:
    lines = "".join(f'  {_text(line)} <br align="left"/>' for line in edge.lines)
    return f"<{lines}>"


def _listed(attributes: _Attributes) -> str:
    pairs = (f"{k}={v}" if k == "label" else f'{k}="{v}"' for k, v in attributes.items())
    return f"[{', '.join(pairs)}]"


def _text(text: str) -> str:
    """Graphviz expands backslashes even in HTML labels, and some versions trip on a lone `]`."""
    return html.escape(text).replace("\\", "\\\\").replace("]", "&#93;")
