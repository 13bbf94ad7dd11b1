"""One function for each state that has something to do on exit, and one for what it holds."""

from __future__ import annotations

from collections.abc import Iterator

from statec.cgen.tree import Function, Line, Statement
from statec.emit.arms import Arm, select, switch_on
from statec.emit.context import Context
from statec.emit.steps import leave_inside, path_code
from statec.model.machine import ROOT, State
from statec.plan.needs import sees_state
from statec.plan.paths import whole_exit


def exit_functions(cx: Context) -> Iterator[Function]:
    for state in cx.machine.states.values():
        if state.name in cx.plan.exits.own:
            yield cx.helper(cx.names.helper("exit", state.name), _own_exit(cx, state))
    for state in cx.machine.states.values():
        if state.name in cx.plan.exits.inside:
            where = f"inside {state.name}" if state.name != ROOT else "now"
            comment = f"Exits whatever is active {where}."
            # A parent's moves have just switched on the state, so a call would be all overhead.
            result = "inline void" if state.name != ROOT else "void"
            name = cx.names.helper("unwind", state.name)
            yield cx.helper(name, _unwind(cx, state), result=result, comment=comment)


def _own_exit(cx: Context, state: State) -> list[Statement]:
    body = cx.snippets.actions(state.exit)
    if state.children and sees_state(state.exit):
        body.insert(0, leave_inside(cx, state.name))
    if cx.tree.has_own_slot(state):
        body.append(Line(f"{cx.active(state.name)} = {cx.names.no_state};"))
    return body


def _unwind(cx: Context, state: State) -> list[Statement]:
    exits = [
        (child, path_code(cx, whole_exit(child, remember=child in cx.plan.exits.unwound)))
        for child in state.children
    ]
    if state.has_regions:
        return [statement for _, code in reversed(exits) for statement in code]
    arms = [Arm(cx.tree.slot_leaves[child], code, child) for child, code in exits if code]
    if state.name == ROOT:
        return switch_on(cx, cx.active(), arms)  # the machine may be stopped
    return select(cx, cx.active(state.name), arms, cx.tree.slot_leaves[state.name])
