"""The stack among nested states, where a pop or a clear learns its path only at run time.

These functions walk up by parents. A parent's number is below its children's, so each loop ends.
"""

from __future__ import annotations

from functools import partial

from statec.cgen.tree import (
    Block,
    Body,
    Function,
    If,
    Jump,
    Line,
    Note,
    Statement,
    local,
    returning,
)
from statec.emit.context import Context, Helpers
from statec.emit.moves import enter_call, enter_or_resume
from statec.emit.queries import lookup
from statec.emit.stack import restore_suspended, take_target, take_top
from statec.emit.state_data import with_suspended_data
from statec.emit.switches import StateCase, switch_on
from statec.model.machine import ROOT


def helpers(cx: Context) -> Helpers:
    builders = {
        "parent": _parent,
        "common": _common,
        "child_towards": _child_towards,
        "leave_to": _leave_to,
        "leave_for_pop": _leave_for_pop,
        "pop": _pop,
        "leave_and_clear": _leave_and_clear,
    }
    if cx.plan.pops:
        del builders["pop"]
    return {
        cx.names.helper(name): partial(build, cx)
        for name, build in builders.items()
        if cx.tree.nested
    }


def _state_function(cx: Context, body: Body, *states: str, doc: str = "") -> Function:
    return Function(cx.names.state_type, [f"{cx.names.state_type} {s}" for s in states], body, doc)


def _store(cx: Context, state: str) -> Line:
    return Line(f"self->state = ({cx.layout.state_type}){state};")


def _leave(cx: Context, outer: str, innermost: str) -> Line:
    return cx.run(cx.helper("leave_to"), outer, *([innermost] if cx.plan.exits.remembered else []))


def _parent(cx: Context) -> Function:
    names, state = cx.names, cx.names.free("state")
    parents = (s for s in cx.machine.inner_states if s.children)
    rows = (([*map(names.state, s.children)], names.state(s.name)) for s in parents)
    return _state_function(cx, lookup(state, rows, names.no_state), state)


def _common(cx: Context) -> Function:
    a, b = map(cx.names.free, "ab")
    parent = cx.helper("parent")
    climb = If(f"{a} > {b}", [Line(f"{a} = {parent}({a});")], [Line(f"{b} = {parent}({b});")])
    doc = "The innermost state that is, or holds, each of the two."
    return _state_function(cx, [Block([climb], f"while ({a} != {b})"), returning(a)], a, b, doc=doc)


def _child_towards(cx: Context) -> Function:
    outer, inner = map(cx.names.free, ("outer", "inner"))
    above = f"{cx.helper('parent')}({inner})"
    body: Body = [
        Block([Line(f"{inner} = {above};")], f"while ({above} > {outer})"),
        returning(inner),
    ]
    doc = "The child of the outer state that is, or holds, the inner one."
    return _state_function(cx, body, outer, inner, doc=doc)


def _leave_to(cx: Context) -> Function:
    outer, innermost, state = map(cx.names.free, ("outer", "innermost", "state"))
    exits, cases = cx.plan.exits, []
    for name in cx.machine.states:
        code = (
            [Line(f"{cx.layout.history(name)} = {innermost};")] if name in exits.remembered else []
        )
        code += [cx.run(cx.helper("exit", name))] if name in exits.own else []
        cases += [StateCase([name], code)] if code else []
    body: list[Statement] = []
    if cases:
        first = f"{cx.names.state_type} {state} = {cx.current_state()}"
        header = f"for ({first}; {state} > {outer}; {state} = {cx.helper('parent')}({state}))"
        body.append(Block(switch_on(cx, state, cases), header))
    parameters = [f"{cx.names.state_type} {outer}"]
    parameters += [f"{cx.layout.state_type} {innermost}"] if exits.remembered else []
    doc = "Exits the active states inside the outer one."
    return cx.function([*body, _store(cx, outer)], *parameters, doc=doc)


def _leave_for_pop(cx: Context) -> Function:
    type_, limit, target = cx.names.state_type, cx.names.free("limit"), cx.names.free("target")
    body: list[Statement] = [local(f"{type_} {target} = {cx.call(cx.helper('top'))};")]
    if cx.needs.suspends:
        suspended = "self->stack[self->stack_depth - 1U].suspended"
        resume_all = Line(f"{target} = ({type_}){suspended};")
        body.append(If(cx.holds(suspended, ROOT, negated=True), [resume_all]))
    domain = f"{cx.helper('common')}({limit}, {cx.helper('parent')}({target}))"
    doc = "Exits at least all inside the limit, and all that does not hold the covered state."
    return cx.function([*body, _leave(cx, domain, "self->state")], f"{type_} {limit}", doc=doc)


def _pop(cx: Context) -> Function:
    top, target, state, resumed = map(cx.names.free, ("top", "target", "state", "resumed"))
    type_ = cx.names.state_type
    each: list[Statement] = [Line(f"{state} = {cx.helper('child_towards')}({state}, {target});")]
    restore = restore_suspended(cx, state, top)
    if cx.plan.entries.pops_resume:
        has_any = cx.holds(f"{top}->suspended", ROOT, negated=True)
        test = f"{has_any} && {state} >= ({type_}){top}->suspended"
        each.append(local(f"const bool {resumed} = {test};"))
    each += enter_or_resume(cx, state, resumed, restore)
    first = local(f"{type_} {state} = {cx.current_state()};")
    loop = Block(each, f"while ({state} < {target})")
    doc = "Enters the states down to the one that was covered."
    return cx.function([*take_target(cx, target, top), first, loop], doc=doc)


def _leave_and_clear(cx: Context) -> Function:
    outer, innermost, top = map(cx.names.free, ("outer", "innermost", "top"))
    type_, home, kept = cx.names.state_type, cx.names.free("home"), cx.names.free("kept")
    around = f"{cx.helper('common')}({kept}, {home})"
    each: Body = [
        take_top(cx, top, to_swap=True),
        If(cx.holds(f"{top}->suspended", ROOT), [Jump("continue;")]),
        Note("The active states around the suspended ones exit after them."),
        local(f"const {type_} {home} = {cx.helper('parent')}(({type_}){top}->suspended);"),
        local(f"{type_} {kept} = {cx.helper('common')}({cx.current_state()}, {home});"),
        If(f"{kept} < {outer}", [Line(f"{kept} = {outer};")]),
        _leave(cx, kept, innermost),
        enter_call(cx, f"({type_}){top}->state", resumes=True),
        *with_suspended_data(cx, top, around, [_leave(cx, home, f"{top}->state")]),
        _store(cx, kept),
    ]
    body: Body = [Block(each, "while (self->stack_depth > 0U)"), _leave(cx, outer, innermost)]
    if cx.plan.exits.remembered:
        body = [local(f"const {cx.layout.state_type} {innermost} = self->state;"), *body]
    doc = "Exits all inside the outer state and all that is suspended, top first."
    return cx.function(body, f"{type_} {outer}", doc=doc)
