"""One function for each state that has something to do on exit, and one for what it holds."""

from __future__ import annotations

from functools import partial

from statec.cgen.tree import Function, Line
from statec.emit import children
from statec.emit.context import Context, Helpers
from statec.emit.moves import perform, record_exit
from statec.emit.state_data import stop_timers
from statec.emit.switches import StateCase, select_inside, switch_on
from statec.model.machine import ROOT, State
from statec.plan.needs import sees_state


def helpers(cx: Context) -> Helpers:
    states, exits = cx.machine.states.values(), cx.plan.exits
    return {
        **{
            cx.names.helper("exit", s.name): partial(_exit, cx, s)
            for s in states
            if s.name in exits.own
        },
        **{
            cx.names.helper("unwind", s.name): partial(_unwind, cx, s)
            for s in states
            if s.name in exits.inside
        },
    }


def _exit(cx: Context, state: State) -> Function:
    is_seen = state.children and (state.run or sees_state(cx.machine, state.exit))
    body = [*(record_exit(cx, state.name) if is_seen else []), *children.stop(cx, state)]
    body += cx.code.actions(state.exit)
    body += stop_timers(cx, state.name) if state.name in cx.plan.exits.stop_timers else []
    if cx.tree.has_own_slot(state):
        body.append(Line(f"{cx.layout.active(state.name)} = {cx.names.no_state};"))
    elif not is_seen:
        cx.may_ignore("self")
    return cx.function(body, inline=cx.plan.inlining.exit(state))


def _unwind(cx: Context, state: State) -> Function:
    exits = [(child, perform(cx, cx.plan.exits.whole(child))) for child in state.children]
    cases = [StateCase(cx.tree.slot_leaves[child], code, child) for child, code in exits if code]
    if state.has_regions:
        body = [statement for case in reversed(cases) for statement in case.body]
    elif state.name == ROOT and cx.plan.inlining.is_tiny:
        body = switch_on(cx, cx.layout.active(), cases)  # it folds with those inlined into it
    else:
        body = select_inside(cx, state.name, cases)
    doc = f"Exits whatever is active {f'inside {state.name}' if state.name != ROOT else 'now'}."
    return cx.function(body, inline=cx.plan.inlining.unwind(state), doc=doc)
