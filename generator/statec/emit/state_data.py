"""A state's own data and named timers: their first values, and their copies on the stack."""

from __future__ import annotations

from statec.cgen.tree import Block, Body, Function, Line, Statement, local
from statec.emit.context import Context, Helpers
from statec.emit.switches import StateCase, select
from statec.model.c_types import may_be_struct
from statec.model.machine import State
from statec.plan.entries import set_at_entry
from statec.syntax import c_ast as c


def helpers(cx: Context) -> Helpers:
    return {cx.names.helper("swap_data"): lambda: _swap_function(cx)}


def reset(cx: Context, state: State) -> list[Statement]:
    """Siblings share these bytes, so every field is set."""
    timers = cx.machine.timers_by_state.get(state.name, ()) if state.parent is not None else ()
    preset = set_at_entry(state)
    code: list[Statement] = [
        Line(f"{cx.code.stop_timer(timer)};") for timer in timers if timer.name not in preset
    ]
    for field in state.data:
        code += set_initial(cx, cx.layout.local(state.name, field.name), field, is_zero=False)
    return code


def stop_timers(cx: Context, state: str) -> list[Statement]:
    timers = cx.machine.timers_by_state.get(state, ())
    return [Line(f"{cx.code.stop_timer(timer)};") for timer in timers]


def set_initial(cx: Context, member: str, field: c.Variable, *, is_zero: bool) -> list[Statement]:
    """Gives a field its initial value. With `is_zero`, its bytes are zero already."""
    ctype, initial = field.type, field.initial
    cast = "(void *)" if "volatile" in ctype.base + ctype.pointer else ""
    match initial:
        case None | c.Braces(items=[c.Literal(text="0" | "0.0" | "0.0f")]):
            if is_zero:
                return []
            if ctype.dimensions or may_be_struct(ctype) or ctype.base.startswith("enum"):
                return [Line(f"statec_zero({cast}&{member}, sizeof {member});")]
            zeros = {"bool": "false", "float": "0.0f"}
            return [Line(f"{member} = {'NULL' if ctype.pointer else zeros.get(ctype.base, '0')};")]
    assert initial
    value = cx.code.initial_value(ctype, initial)
    if not ctype.dimensions and not isinstance(initial, c.Braces):
        return [Line(f"{member} = {value};", field.span)]
    # Only a declaration can take braces, or a string for an array, in both C and C++.
    name = cx.names.free("initial")
    declare = local(f"{cx.code.declaration(ctype, name)} = {value};")
    copy = Line(f"statec_copy({cast}&{member}, {cast}&{name}, sizeof {name});")
    return [Block([declare._replace(origin=field.span), copy])]


def restore(cx: Context, state: str, entry: str) -> list[Statement]:
    code: list[Statement] = []
    for member in cx.layout.storage.own.get(state, ()):
        live, saved = (cx.layout.local(state, member.name, owner) for owner in ("self", entry))
        is_array = isinstance(member.type, c.CType) and member.type.dimensions
        if is_array or (isinstance(member.type, c.CType) and member.type.base in cx.machine.types):
            code.append(
                Line(f"statec_copy((void *)&{live}, (const void *)&{saved}, sizeof {live});")
            )
        else:
            code.append(Line(f"{live} = {saved};"))
    return code


def with_suspended_data(cx: Context, entry: str, active: str, code: Body) -> list[Statement]:
    """Runs code of the states that a stack entry holds. `active` is the innermost state around
    them that is still active, in a nested machine."""
    if not cx.plan.suspension.swapped:
        return list(code)
    swap = cx.run(cx.helper("swap_data"), entry, *([active] if cx.tree.nested else []))
    return [swap, *code, swap]


def _swap_function(cx: Context) -> Function:
    entry, active, state = map(cx.names.free, ("entry", "active", "state"))
    type_, cases = cx.names.state_type, []
    for name in cx.plan.suspension.swapped:
        swaps = []
        for member in cx.layout.storage.own[name]:
            live, saved = (cx.layout.local(name, member.name, owner) for owner in ("self", entry))
            swaps.append(Line(f"statec_swap(&{live}, &{saved}, sizeof {live});"))
        cases.append(StateCase([name], swaps))
    parameters, states = [f"{cx.layout.covered_type} *{entry}"], list(cx.machine.states)
    if cx.tree.nested:
        parameters.append(f"{type_} {active}")
        first, step = f"({type_}){entry}->state", f"{state} = {cx.helper('parent')}({state})"
        header = f"for ({type_} {state} = {first}; {state} > {active}; {step})"
        body: Body = [Block(select(cx, state, cases, states), header)]
    else:
        body = select(cx, f"{entry}->state", cases, states)
    doc = "Swaps the suspended states' data with the live data. A second call swaps it back."
    return cx.function(body, *parameters, doc=doc)
