"""The passes that a host runs besides `update`, such as drawing."""

from __future__ import annotations

from functools import partial

from statec.cgen.tree import (
    RETURN,
    Block,
    Body,
    Function,
    If,
    Jump,
    Line,
    Statement,
    counting,
    local,
    paragraphs,
)
from statec.emit import children
from statec.emit.context import Context, Helpers
from statec.emit.settling import as_step, not_reentered
from statec.emit.state_data import with_suspended_data
from statec.emit.switches import StateCase, outermost_first, switch_on
from statec.model.machine import ROOT, Signature


def helpers(cx: Context) -> Helpers:
    return {
        cx.names.helper("phase", phase.name): partial(_states_function, cx, phase)
        for phase in cx.machine.phases
    }


def run_phase(cx: Context, name: str) -> Body:
    phase = next(phase for phase in cx.machine.phases if phase.name == name)
    actions = partial(_actions, cx, name)
    if name in cx.plan.suspension.phases:
        inside = _with_suspended_states(cx, phase)
    else:
        inside = outermost_first(cx, ROOT, actions)
    cx.may_ignore(*(parameter.name for parameter in phase.parameters))
    is_stopped = If(cx.is_stopped(), [RETURN])
    return paragraphs([*not_reentered(cx), is_stopped], as_step(cx, [*actions(ROOT), *inside]))


def _actions(cx: Context, phase: str, state: str) -> list[Statement]:
    own = cx.machine.states[state]
    return [*cx.code.actions(own.phases.get(phase, ())), *children.run_phase(cx, own, phase)]


def _with_suspended_states(cx: Context, phase: Signature) -> list[Statement]:
    """Suspended states run bottom first, each after the active states that are around it."""
    names, type_ = cx.names, cx.names.state_type
    i, entry, done, home, around = map(names.free, ("i", "entry", "done", "home", "around"))

    def run(*states: str) -> Line:
        arguments = (cx.use(parameter.name) for parameter in phase.parameters)
        return cx.run(cx.helper("phase", phase.name), *states, *arguments)

    const = "" if cx.plan.suspension.swapped else "const "
    look = local(f"{const}{cx.layout.covered_type} *{entry} = &self->stack[{i}];")
    loop, covered = counting(i, "self->stack_depth"), f"({type_}){entry}->state"
    if not cx.tree.nested:
        suspended = If(f"{entry}->suspended", with_suspended_data(cx, entry, "", [run(covered)]))
        return [Block([look, suspended], loop), run(cx.current_state())]
    each: Body = [
        look,
        If(cx.holds(f"{entry}->suspended", ROOT), [Jump("continue;")]),
        local(f"const {type_} {home} = {cx.helper('parent')}(({type_}){entry}->suspended);"),
        local(f"const {type_} {around} = {cx.helper('common')}({cx.current_state()}, {home});"),
        If(f"{around} > {done}", [run(done, around), Line(f"{done} = {around};")]),
        *with_suspended_data(cx, entry, around, [run(home, covered)]),
    ]
    first = local(
        f"{type_} {done} = {names.no_state}; /* the active states down to this have run */"
    )
    return [first, Block(each, loop), run(done, cx.current_state())]


def _states_function(cx: Context, phase: Signature) -> Function:
    state, outer, inner = map(cx.names.free, ("state", "outer", "inner"))
    type_, names = cx.names.state_type, (s.name for s in cx.machine.inner_states)
    cases = [StateCase([s], code) for s in names if (code := _actions(cx, phase.name, s))]
    body, parameters = switch_on(cx, state, cases), cx.parameters(phase.parameters)
    cx.may_ignore("self", *(parameter.name for parameter in phase.parameters))
    if not cx.tree.nested:
        return cx.function(body, f"{type_} {state}", *parameters)
    step = Line(f"{state} = {cx.helper('child_towards')}({state}, {inner});")
    first = local(f"{type_} {state} = {outer};")
    loop: Body = [first, Block([step, *body], f"while ({state} < {inner})")]
    doc = f"Runs `{phase.name}` for the states inside the outer one, down to the inner one."
    return cx.function(loop, f"{type_} {outer}", f"{type_} {inner}", *parameters, doc=doc)
