"""The stack of covered states.

An entry holds the innermost state that was covered. If the spec suspends, it also holds the
outermost suspended state (NO_STATE for a plain push) and the timers that wait.
"""

from __future__ import annotations

from functools import partial

from statec.cgen.tree import Block, Body, Function, If, Line, Statement, counting, local, returning
from statec.emit.context import Context, Helpers
from statec.emit.moves import enter_call, enter_or_resume
from statec.emit.state_data import restore, with_suspended_data
from statec.emit.switches import StateCase, select
from statec.emit.timers import mark_fresh


def helpers(cx: Context) -> Helpers:
    builders = {"push": _push, "can_pop": _can_pop, "top": _top}
    if not cx.tree.nested:
        builders |= {"pop": _flat_pop, "clear_stack": _flat_clear}
    elif cx.plan.pops:
        builders["pop"] = _known_pop
    return {cx.names.helper(name): partial(build, cx) for name, build in builders.items()}


def restore_suspended(cx: Context, state: str, entry: str) -> list[Statement]:
    """Gives a state that resumes its data and timers back. Both arguments are C expressions."""
    cases = [StateCase([name], _restore(cx, name, entry)) for name in cx.plan.suspension.states]
    return select(cx, state, cases, list(cx.machine.states))


def _restore(cx: Context, state: str, entry: str) -> list[Statement]:
    cell = cx.layout.cell
    cells = [each for timer in cx.plan.timers.by_state.get(state, ()) for each in timer.storage]
    code = [*restore(cx, state, entry), *(Line(f"{cell(c)} = {cell(c, entry)};") for c in cells)]
    return [*code, *mark_fresh(cx, state)]


def take_top(cx: Context, entry: str, *, to_swap: bool = False) -> Line:
    const = "" if to_swap and cx.plan.suspension.swapped else "const "
    return local(f"{const}{cx.layout.covered_type} *{entry} = &self->stack[--self->stack_depth];")


def take_target(cx: Context, target: str, entry: str) -> list[Statement]:
    """Shortens the stack. Declares `target`, and `entry` too if a state can resume from it."""
    resumes = cx.plan.entries.pops_resume
    shorten = take_top(cx, entry) if resumes else Line("self->stack_depth--;")
    return [local(f"const {cx.names.state_type} {target} = {cx.call(cx.helper('top'))};"), shorten]


def _covered_state(cx: Context, index: str) -> str:
    return f"({cx.names.state_type}){cx.layout.covered(index)}"


def _fail(cx: Context, fault: str) -> list[Statement]:
    stop_settling = [Line("self->stack_fault = true;")] if cx.needs.settles else []
    return [Line(f"statec_fault(STATEC_FAULT_{fault}, self);"), *stop_settling, returning("false")]


def _push(cx: Context) -> Function:
    names, layout, parameters = cx.names, cx.layout, []
    body: list[Statement] = [
        If("self->stack_depth >= STATEC_LENGTH(self->stack)", _fail(cx, "STACK_FULL"))
    ]
    if cx.needs.suspends:
        top, suspended = names.free("top"), names.free("suspended")
        kind, cast = (
            (names.state_type, f"({layout.state_type})") if cx.tree.nested else ("bool", "")
        )
        parameters.append(f"{kind} {suspended}")
        body += [
            local(f"{layout.covered_type} *{top} = &self->stack[self->stack_depth++];"),
            Line(f"{top}->state = self->state;"),
            Line(f"{top}->suspended = {cast}{suspended};"),
        ]
        for array in cx.plan.suspension.sizes:
            body.append(Line(f"statec_copy({top}->{array}, self->{array}, sizeof {top}->{array});"))
        for field in cx.plan.suspension.fields:
            body.append(Line(f"{layout.cell(field, top)} = {layout.cell(field)};"))
    else:
        body.append(Line("self->stack[self->stack_depth++] = self->state;"))
    doc = "Remembers the active state. Returns false, after a fault, if the stack is full."
    return cx.function([*body, returning("true")], *parameters, result="bool", doc=doc)


def _can_pop(cx: Context) -> Function:
    body: Body = [If("self->stack_depth == 0U", _fail(cx, "STACK_EMPTY")), returning("true")]
    doc = "Returns false, after a fault, if the stack is empty."
    return cx.function(body, result="bool", doc=doc)


def _top(cx: Context) -> Function:
    body = [returning(_covered_state(cx, "self->stack_depth - 1U"))]
    doc = "The state that a pop goes back to."
    return cx.function(body, result=cx.names.state_type, doc=doc, const=True)


def stack_at(cx: Context) -> Body:
    index = cx.names.free("index")
    state = _covered_state(cx, index)
    return [returning(f"{index} < self->stack_depth ? {state} : {cx.names.no_state}")]


def is_covered(cx: Context) -> Body:
    state, i = cx.names.free("state"), cx.names.free("i")
    entry = _covered_state(cx, i)
    test = f"{entry} == {state}"
    if cx.tree.nested:
        test = f"{entry} >= {state} && {entry} <= {cx.helper('last_inside')}({state})"
    loop = Block([If(test, [returning("true")])], counting(i, "self->stack_depth"))
    return [loop, returning("false")]


def _flat_pop(cx: Context) -> Function:
    target, top = cx.names.free("target"), cx.names.free("top")
    enter = enter_or_resume(cx, target, f"{top}->suspended", restore_suspended(cx, target, top))
    return cx.function([*take_target(cx, target, top), *enter])


def _known_pop(cx: Context) -> Function:
    assert cx.plan.pops
    top, cases, restores = cx.names.free("top"), [], False
    for leaf, path in cx.plan.pops.paths.items():
        code: list[Statement] = []
        for state, resumes in path:
            code.append(enter_call(cx, cx.names.state(state), resumes=resumes))
            if resumes and state in cx.plan.suspension.states:
                code += _restore(cx, state, top)
                restores = True
        cases.append(StateCase([leaf], code))
    shorten = take_top(cx, top) if restores else Line("self->stack_depth--;")
    covered = f"{top}->state" if restores else cx.layout.covered("self->stack_depth")
    body = [shorten, *select(cx, covered, cases, list(cx.plan.pops.paths))]
    return cx.function(body, doc="Enters the states down to the one that was covered.")


def _flat_clear(cx: Context) -> Function:
    top = cx.names.free("top")
    resume = enter_call(cx, f"({cx.names.state_type}){top}->state", resumes=True)
    leave = with_suspended_data(cx, top, "", [cx.run(cx.helper("unwind"))])
    each: Body = [take_top(cx, top, to_swap=True), If(f"{top}->suspended", [resume, *leave])]
    doc = "Empties the stack. Suspended states exit, top first."
    return cx.function([Block(each, "while (self->stack_depth > 0U)")], doc=doc)
