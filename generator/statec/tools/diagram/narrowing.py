"""Ways to show less of a large machine."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from statec.model.machine import ROOT, Machine
from statec.syntax.problems import counted
from statec.tools.diagram.picture import HISTORY_SIGNS, Arrow, Edge, Picture, Row


def without_actions(machine: Machine) -> Machine:
    states = {
        name: replace(
            state,
            enter=(),
            resume=(),
            update=(),
            exit=(),
            phases={},
            initial=state.initial and replace(state.initial, actions=()),
            transitions=tuple(replace(t, actions=()) for t in state.transitions),
        )
        for name, state in machine.states.items()
    }
    histories = {
        name: replace(history, default=replace(history.default, actions=()))
        for name, history in machine.histories.items()
    }
    return replace(machine, states=states, histories=histories)


def focused(picture: Picture, focus: str) -> Picture:
    """One state whole, and by name alone the states that an arrow joins to it."""
    inside = {name for name in picture.nodes if focus in (name, *picture.ancestors(name))}
    edges = tuple(edge for edge in picture.edges if {edge.source, edge.target} & inside)
    ends = {focus, *(end for edge in edges for end in (edge.source, edge.target))}
    kept = inside.union(ends, *map(picture.ancestors, ends))
    nodes = {
        name: node if name in inside else replace(node, rows=())
        for name, node in picture.nodes.items()
        if name in kept
    }
    return Picture(nodes, edges)


def to_depth(picture: Picture, depth: int, top: str = ROOT) -> Picture:
    """Folds the states that lie `depth` levels below `top`."""
    lines = {name: list(picture.ancestors(name)) for name in picture.nodes}
    return folded(picture, {name for name, line in lines.items() if top in line[depth - 1 : depth]})


def folded(picture: Picture, names: Collection[str]) -> Picture:
    """Hides what is inside these states. An arrow to or from a hidden state ends at their box."""
    shown_as = {
        name: next((outer for outer in [*picture.ancestors(name)][::-1] if outer in names), name)
        for name in picture.nodes
    }
    hidden = Counter(
        box
        for name, box in shown_as.items()
        if box != name and picture.nodes[name].shape not in HISTORY_SIGNS
    )
    nodes = {name: node for name, node in picture.nodes.items() if shown_as[name] == name}
    for name, count in hidden.items():
        rows = (*nodes[name].rows, Row((f"{counted(count, 'state')} inside",)))
        nodes[name] = replace(nodes[name], rows=rows, is_folded=True)

    edges: dict[object, Edge] = {}
    for edge in picture.edges:
        source, target = shown_as[edge.source], shown_as[edge.target]
        is_own = edge.source == source and edge.arrow is not Arrow.INITIAL
        if source == target and not is_own and edge.arrow is not Arrow.POP:
            continue
        moved = replace(edge, source=source, target=target)
        # Arrows that folding has made alike are drawn once.
        key = edge if moved == edge else replace(moved, number=None)
        first = edges.setdefault(key, moved)
        if edge.number is not None and edge.number != first.number:
            edges[key] = replace(first, merged=(*first.merged, edge.number))
    return Picture(nodes, tuple(edges.values()))
