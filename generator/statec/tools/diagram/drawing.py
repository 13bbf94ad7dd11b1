"""A Machine to its Picture."""

from __future__ import annotations

from statec.model.machine import ROOT, Effect, Initial, Machine, State
from statec.tools.diagram.labels import action_lines, row_lines, transition_lines
from statec.tools.diagram.picture import Arrow, Edge, Figure, GraphNode, Picture, Row


def draw(machine: Machine) -> Picture:
    nodes, edges = {}, []
    for state in machine.states.values():
        title = machine.name if state.name == ROOT else state.name
        shape = (
            Figure.PARALLEL if state.has_regions else Figure.FINAL if state.final else Figure.STATE
        )
        nodes[state.name] = GraphNode(state.name, state.parent, shape, title, _rows(state))
        edges += _entries(state.name, state.initial, Arrow.INITIAL)
        edges += (
            Edge(state.name, target, Arrow(t.effect.value), transition_lines(t), t.number)
            for t in state.transitions
            if t.effect is not Effect.STAY
            for target in t.targets or (state.name,)
        )
    for name, history in machine.histories.items():
        shape = Figure.DEEP_HISTORY if history.deep else Figure.SHALLOW_HISTORY
        nodes[name] = GraphNode(name, history.parent, shape, name)
        usual = machine.states[history.parent].initial
        if not usual or usual.targets != history.default.targets or history.default.actions:
            edges += _entries(name, history.default, Arrow.DEFAULT)
    return Picture(nodes, tuple(edges))


def _rows(state: State) -> tuple[Row, ...]:
    rows = [Row(row_lines(f"show {', '.join(state.show)}"))] if state.show else []
    for word, actions in (("enter", state.enter), ("update", state.update), ("exit", state.exit)):
        if (lines := row_lines(word, actions)) != (word,):
            rows.append(Row(lines))
    rows += (
        Row(transition_lines(t), t.number) for t in state.transitions if t.effect is Effect.STAY
    )
    if state.defer:
        rows.append(Row(row_lines(f"defer {', '.join(state.defer)}")))
    return tuple(rows)


def _entries(source: str, initial: Initial | None, arrow: Arrow) -> list[Edge]:
    if not initial:
        return []
    return [Edge(source, to, arrow, action_lines(initial.actions)) for to in initial.targets]
