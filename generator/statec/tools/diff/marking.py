"""A picture of the new machine with its changes marked, and what was removed drawn back in."""

from __future__ import annotations

from dataclasses import replace

from statec.tools.diagram.picture import Edge, Mark, Picture, Row
from statec.tools.diff.changes import Comparison


def marked_picture(old: Picture, new: Picture, comparison: Comparison) -> Picture:
    marks, renames = comparison.marks, comparison.renames

    def mark_of(part: Row | Edge) -> Mark | None:
        return None if part.number is None else marks.transitions.get(part.number)

    nodes = {}
    for name, node in new.nodes.items():
        rows = tuple(replace(row, mark=mark_of(row)) for row in node.rows)
        nodes[name] = replace(node, rows=rows, mark=marks.states.get(name))
    for node in old.nodes.values():
        name = renames.get(node.name, node.name)
        if name in marks.removed_states:
            parent = node.parent and renames.get(node.parent, node.parent)
            nodes[name] = replace(node, name=name, parent=parent, mark=Mark.REMOVED, rows=())
        removed = (row for row in node.rows if row.number in marks.removed_transitions)
        rows = (*nodes[name].rows, *(Row(row.lines, mark=Mark.REMOVED) for row in removed))
        nodes[name] = replace(nodes[name], rows=rows)
    edges = [replace(edge, mark=mark_of(edge)) for edge in new.edges]
    for edge in old.edges:
        if edge.number in marks.removed_transitions:
            source, target = (renames.get(name, name) for name in (edge.source, edge.target))
            edges.append(Edge(source, target, edge.arrow, edge.lines, mark=Mark.REMOVED))
    return Picture(nodes, tuple(edges))
