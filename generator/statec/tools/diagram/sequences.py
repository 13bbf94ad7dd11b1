"""Draws a sequence as one box that lists its steps."""

from __future__ import annotations

from dataclasses import replace

from statec.model.machine import ROOT, Machine
from statec.tools.diagram.picture import Arrow, Edge, Figure, GraphNode, Picture, Row

_INDENT = "\u00a0" * 3  # every format would drop plain spaces


def with_compact_sequences(picture: Picture, machine: Machine, focus: str = ROOT) -> Picture:
    """Draws each sequence as one box, unless it is in focus or its steps have children."""
    for state in (s for s in machine.inner_states if s.is_sequence and s.name != focus):
        is_shown = all(name in picture.nodes for name in state.children)
        if is_shown and not any(picture.children[name] for name in state.children):
            picture = _listed(picture, state.name)
    return picture


def _listed(picture: Picture, holder: str) -> Picture:
    children = picture.children[holder]
    short = {node.name: node.name.rpartition(".")[2] for node in children}
    steps = [node for node in children if node.shape is not Figure.FINAL]
    inner = [edge for edge in picture.edges if edge.source in short and edge.target in short]
    entries = {step.name: _entries(step, inner, short) for step in steps}
    first, *others = entries.values() or [[]]
    shared = [lines for lines in first if others and all(lines in each for each in others)]

    rows = list(picture.nodes[holder].rows)
    start = [e for e in picture.edges if e.source == holder and e.arrow is Arrow.INITIAL]
    rows += (Row(("first", *_indented([edge.lines]))) for edge in start if edge.lines)
    rows += [Row(("each step", *_indented(shared)))] if shared else []
    for name, own in entries.items():
        rows.append(Row((short[name], *_indented([each for each in own if each not in shared]))))
    nodes = {name: node for name, node in picture.nodes.items() if name not in short}
    nodes[holder] = replace(nodes[holder], rows=tuple(rows), is_folded=True)

    # Arrows that differ only in the step that they leave are drawn once.
    outer: dict[Edge, list[Edge]] = {}
    for edge in picture.edges:
        if edge not in start and (edge not in inner or edge.arrow is Arrow.POP):
            source, target = (holder if end in short else end for end in (edge.source, edge.target))
            is_into = edge.target in short and edge.arrow is not Arrow.POP
            lines = (*edge.lines, f"(to {short[edge.target]})") if is_into else edge.lines
            number = None if edge.source in short else edge.number
            key = replace(edge, source=source, target=target, lines=lines, number=number)
            outer.setdefault(key, []).append(edge)
    edges = []
    for key, alike in outer.items():
        sources = [short[edge.source] for edge in alike if edge.source in short]
        where = "any step" if len(set(sources)) == len(steps) > 1 else ", ".join(sources)
        lines = (*key.lines, f"(from {where})") if sources else key.lines
        merged = tuple(edge.number for edge in alike[1:] if edge.number is not None)
        edges.append(replace(key, lines=lines, number=alike[0].number, merged=merged))
    return Picture(nodes, tuple(edges))


def _entries(step: GraphNode, inner: list[Edge], short: dict[str, str]) -> list[tuple[str, ...]]:
    """What a step does, and its moves inside the sequence. One to the next step names no target."""
    following = dict(zip(short, list(short)[1:], strict=False)).get(step.name)
    moves = (edge for edge in inner if edge.source == step.name and edge.arrow is not Arrow.POP)
    return [
        *(row.lines for row in step.rows),
        *(
            e.lines if e.target == following else (*e.lines, f"(to {short[e.target]})")
            for e in moves
        ),
    ]


def _indented(entries: list[tuple[str, ...]]) -> list[str]:
    """The lines, indented. `(carry)` is left out, since every step's `after` carries."""
    return [_INDENT + line for lines in entries for line in lines if line != "(carry)"]
