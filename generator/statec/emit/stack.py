"""The stack of covered states.

An entry holds the innermost state that was covered. If the spec suspends, it also holds the
outermost suspended state (NO_STATE for a plain push) and the timers that wait.
"""

from __future__ import annotations

from collections.abc import Iterator

from statec.cgen.tree import (
    Block,
    Body,
    Function,
    If,
    Line,
    Statement,
    counting,
    local,
    returning,
)
from statec.emit.arms import Arm, select
from statec.emit.context import Context
from statec.emit.steps import enter_call, path_code
from statec.model.machine import ROOT, Transition
from statec.plan.paths import Do, Step, outer_limit
from statec.plan.suspension import surely_covered


def push_call(cx: Context, push: Transition) -> str:
    if not cx.needs.suspends:
        return cx.call(cx.names.helper("push"))
    if not cx.tree.nested:
        return cx.call(cx.names.helper("push"), "true" if push.suspend else "false")
    outermost = cx.names.no_state
    if push.suspend:
        if covered := surely_covered(cx.machine, push):
            outermost = cx.names.state(covered[-1])
        else:
            arguments = f"{cx.names.state(push.source)}, {cx.call(cx.names.function('state'))}"
            outermost = f"{cx.names.helper('child_towards')}({arguments})"
    return cx.call(cx.names.helper("push"), outermost)


def top_state(cx: Context) -> str:
    return cx.call(cx.names.helper("top"))


def _covered_state(cx: Context, index: str) -> str:
    return f"({cx.names.state_type})self->stack[{index}]{'.state' if cx.needs.suspends else ''}"


def exit_for_pop(cx: Context, pop: Transition) -> Line:
    return cx.run(cx.names.helper("leave_for_pop"), cx.names.state(outer_limit(cx.machine, pop)))


def exit_and_clear(cx: Context, exits: Body, outer: str) -> list[Statement]:
    """`exits` leave all that is active inside `outer`; this also empties the stack."""
    if not cx.needs.suspends or ROOT not in cx.plan.exits.inside:
        return [*exits, Line("self->stack_depth = 0;")] if cx.needs.stack else list(exits)
    if cx.tree.nested:
        return [cx.run(cx.names.helper("leave_and_clear"), cx.names.state(outer))]
    return [*exits, cx.run(cx.names.helper("clear_stack"))]


def restore_timers(cx: Context, state: str, entry: str) -> list[Statement]:
    """Gives a state that resumes its timers back. Both arguments are C expressions."""
    arms = []
    for name in cx.plan.suspension.states:
        timers = cx.plan.timers.by_state[name]
        cells = [cell for timer in timers for cell in timer.storage]
        arms.append(Arm([name], [Line(f"{cx.cell(c)} = {cx.cell(c, entry)};") for c in cells]))
    return select(cx, state, arms, list(cx.machine.states))


def take_top(cx: Context, entry: str) -> Line:
    covered = cx.names.private_type("Covered")
    return local(f"const {covered} *{entry} = &self->stack[--self->stack_depth];")


def take_target(cx: Context, target: str, entry: str) -> list[Statement]:
    """Shortens the stack. Declares `target`, and `entry` too if the spec suspends."""
    shorten = take_top(cx, entry) if cx.needs.suspends else Line("self->stack_depth--;")
    return [local(f"const {cx.names.state_type} {target} = {top_state(cx)};"), shorten]


def stack_functions(cx: Context) -> Iterator[Function]:
    yield _push_function(cx)
    yield _can_pop_function(cx)
    yield _top_function(cx)
    yield _is_covered_function(cx)
    if not cx.tree.nested:
        yield _flat_pop_function(cx)
        if cx.needs.suspends:
            yield _flat_clear_function(cx)


def _fail(cx: Context, fault: str) -> list[Statement]:
    stop_settling = [Line("self->stack_fault = true;")] if cx.needs.settles else []
    return [Line(f"statec_fault(STATEC_FAULT_{fault}, self);"), *stop_settling, returning("false")]


def _push_function(cx: Context) -> Function:
    names = cx.names
    body: list[Statement] = [
        If("self->stack_depth >= STATEC_LENGTH(self->stack)", _fail(cx, "STACK_FULL"))
    ]
    parameters = []
    if cx.needs.suspends:
        top, suspended = names.free("top"), names.free("suspended")
        kind, cast = (
            (names.state_type, f"({cx.plan.state_storage})") if cx.tree.nested else ("bool", "")
        )
        parameters.append(f"{kind} {suspended}")
        body += [
            local(f"{names.private_type('Covered')} *{top} = &self->stack[self->stack_depth++];"),
            Line(f"{top}->state = self->state;"),
            Line(f"{top}->suspended = {cast}{suspended};"),
        ]
        for array in cx.plan.suspension.sizes:
            body.append(Line(f"statec_copy({top}->{array}, self->{array}, sizeof {top}->{array});"))
        named = cx.plan.suspension.fields
        body += [Line(f"{cx.cell(field, top)} = {cx.cell(field)};") for field in named]
    else:
        body.append(Line("self->stack[self->stack_depth++] = self->state;"))
    body.append(returning("true"))
    comment = "Remembers the active state. Returns false, after a fault, if the stack is full."
    return cx.helper(names.helper("push"), body, *parameters, result="bool", comment=comment)


def _can_pop_function(cx: Context) -> Function:
    body: Body = [If("self->stack_depth == 0", _fail(cx, "STACK_EMPTY")), returning("true")]
    comment = "Returns false, after a fault, if the stack is empty."
    return cx.helper(cx.names.helper("can_pop"), body, result="bool", comment=comment)


def _top_function(cx: Context) -> Function:
    body = [returning(_covered_state(cx, "self->stack_depth - 1"))]
    comment = "The state that a pop goes back to."
    return Function(
        cx.names.helper("top"), cx.names.state_type, [cx.const_self_parameter], body, comment
    )


def _is_covered_function(cx: Context) -> Function:
    state, i = cx.names.free("state"), cx.names.free("i")
    entry = _covered_state(cx, i)
    test = f"{entry} == {state}"
    if cx.tree.nested:
        test = f"{entry} >= {state} && {entry} <= {cx.names.helper('last_inside')}({state})"
    header = counting(i, "self->stack_depth")
    body: Body = [Block([If(test, [returning("true")])], header), returning("false")]
    parameters = [cx.const_self_parameter, f"{cx.names.state_type} {state}"]
    return Function(cx.names.helper("is_covered"), "bool", parameters, body)


def _flat_pop_function(cx: Context) -> Function:
    target, top = cx.names.free("target"), cx.names.free("top")
    body = [*take_target(cx, target, top), enter_call(cx, target, f"{top}->suspended")]
    if restore := restore_timers(cx, target, top):
        body.append(If(f"{top}->suspended", restore))
    return cx.helper(cx.names.helper("pop"), body)


def _flat_clear_function(cx: Context) -> Function:
    top = cx.names.free("top")
    resume = enter_call(cx, f"({cx.names.state_type}){top}->state", "true")
    unwind = path_code(cx, [Step(Do.UNWIND, ROOT)])
    each: Body = [take_top(cx, top), If(f"{top}->suspended", [resume, *unwind])]
    body = [Block(each, "while (self->stack_depth > 0)")]
    comment = "Empties the stack. Suspended states exit, top first."
    return cx.helper(cx.names.helper("clear_stack"), body, comment=comment)
