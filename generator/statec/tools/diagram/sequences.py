"""Draws a sequence as one box that lists its steps."""

from __future__ import annotations

from dataclasses import replace

from statec.model.machine import ROOT, Machine
from statec.tools.diagram.drawing import state_rows
from statec.tools.diagram.labels import row_lines
from statec.tools.diagram.picture import Arrow, Edge, Figure, GraphNode, Picture, Row
from statec.tools.diagram.template_steps import as_written

_INDENT = "\u00a0" * 3  # every format would drop plain spaces


def with_compact_sequences(picture: Picture, machine: Machine, focus: str = ROOT) -> Picture:
    """Draws each sequence as one box, unless it is in focus or its steps have children."""
    for state in (s for s in machine.inner_states if s.is_sequence and s.name != focus):
        is_shown = all(name in picture.nodes for name in state.children)
        if is_shown and not any(picture.children[name] for name in state.children):
            picture = _listed(picture, machine, state.name)
    return picture


def _listed(picture: Picture, machine: Machine, holder: str) -> Picture:
    children = picture.children[holder]
    short = {node.name: node.name.rpartition(".")[2] for node in children}
    steps = [node for node in children if node.shape is not Figure.FINAL]
    inner = [edge for edge in picture.edges if edge.source in short and edge.target in short]
    entries = {step.name: _entries(machine, step, inner, short) for step in steps}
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


def _entries(
    machine: Machine, step: GraphNode, inner: list[Edge], short: dict[str, str]
) -> list[tuple[str, ...]]:
    """What a step does, and its transitions inside the sequence. The next step goes unnamed."""
    following = dict(zip(short, list(short)[1:], strict=False)).get(step.name)
    uses, own, then = as_written(machine.states[step.name])
    numbers = {t.number for t in own.transitions}
    edges = (e for e in inner if e.source == step.name and e.arrow is not Arrow.POP)
    return [
        *(row_lines(use) for use in uses),
        *(row.lines for row in (state_rows(machine, own) if uses else step.rows)),
        *(
            e.lines if e.target == following else (*e.lines, f"(to {short[e.target]})")
            for e in edges
            if e.number in numbers or e.target != following
        ),
        *([row_lines("then", then)] if then else []),
    ]


def _indented(entries: list[tuple[str, ...]]) -> list[str]:
    return [_INDENT + line for lines in entries for line in lines]
