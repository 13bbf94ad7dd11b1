"""A Machine to its Picture."""

from __future__ import annotations

from statec.model.machine import ROOT, Effect, Initial, Machine, State
from statec.syntax.c_printer import Printer
from statec.tools.diagram.labels import action_lines, row_lines, transition_lines
from statec.tools.diagram.picture import Arrow, Edge, Figure, GraphNode, Picture, Row


def draw(machine: Machine) -> Picture:
    nodes, edges = {}, []
    for state in machine.states.values():
        title = machine.name if state.name == ROOT else state.name
        if child := machine.children.get(state.name):  # only a family has such a state
            title += f" (child machine {child.machine.name})"
        shape = (
            Figure.PARALLEL if state.has_regions else Figure.FINAL if state.final else Figure.STATE
        )
        nodes[state.name] = GraphNode(
            state.name, state.parent, shape, title, state_rows(machine, state)
        )
        edges += _entries(state.name, state.initial, Arrow.INITIAL)
        is_step = state.parent is not None and machine.states[state.parent].is_sequence
        edges += (
            Edge(state.name, target, Arrow(t.effect.value), transition_lines(t, is_step), t.number)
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


def state_rows(machine: Machine, state: State) -> tuple[Row, ...]:
    timers = [timer.name for timer in machine.timers_by_state.get(state.name, ())]
    lists = {
        "show": ", ".join(state.show),
        "data": "; ".join(Printer().variables((field,)) for field in state.data),
        "timers": ", ".join(timers),
        "run": ", ".join(state.run),
    }
    rows = [Row(row_lines(f"{word} {items}")) for word, items in lists.items() if items]
    phases = {f"phase {name}": actions for name, actions in state.phases.items()}
    code = {
        "enter": state.enter,
        "resume": state.resume,
        "update": state.update,
        **phases,
        "exit": state.exit,
    }
    for word, actions in code.items():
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
