"""The public functions that run a machine: init, start, update and stop."""

from __future__ import annotations

from statec.cgen.tree import RETURN, Block, Body, Function, If, Line, Statement, local, paragraphs
from statec.emit.context import Context, Helpers
from statec.emit.enter import on_entry
from statec.emit.frame import frame_body
from statec.emit.moves import enter_call, perform
from statec.emit.settling import as_step, mark_busy, not_reentered
from statec.emit.watching import first_look, settle_changes
from statec.model.machine import ROOT, Clock
from statec.plan.paths import initial_path
from statec.syntax import c_ast as c


def helpers(cx: Context) -> Helpers:
    return {("frame",): lambda: _frame_function(cx)}


def init(cx: Context) -> Body:
    body: list[Statement] = [Line("statec_zero(self, sizeof *self);")]
    for field in cx.machine.fields:
        if field.initial:
            body += _set_default(cx, field, field.initial)
    return body


def start(cx: Context) -> Body:
    root = cx.machine.root
    entry = [*on_entry(cx, root), *perform(cx, initial_path(cx.machine, ROOT, root.initial))]
    body = [cx.run(cx.names.function("stop")), *first_look(cx), *as_step(cx, entry)]
    return paragraphs(not_reentered(cx), body)


def update(cx: Context) -> Body:
    # In a function of its own, the frame can return early with the step's end still to come.
    is_apart = bool(cx.plan.frames.moves) if cx.needs.wraps_steps else cx.machine.crowd
    frame = [cx.run(cx.helper("frame"), cx.use("dt"))] if is_apart else frame_body(cx)
    checks = [*not_reentered(cx), *dt_check(cx, "self")]
    body = paragraphs(checks, as_step(cx, [*settle_changes(cx), *frame]))
    cx.may_ignore(*([] if body else ["self"]), "dt")
    return body


def stop(cx: Context) -> Body:
    root, checks = cx.machine.root, not_reentered(cx)
    if root.exit or root.has_regions:
        checks.append(If(f"{cx.layout.active()} == {cx.names.no_state}", [RETURN]))
    body = perform(cx, cx.plan.stopping)
    body += [enter_call(cx, cx.names.no_state), *cx.code.actions(root.exit)]
    if any(state.exit for state in cx.machine.states.values()):
        body = [*mark_busy(cx, "true"), *body, *(mark_busy(cx, "false") if cx.needs.guards else [])]
    for member, exists in (("history", cx.plan.exits.remembered), ("queue", cx.needs.queue)):
        if exists:
            body.append(Line(f"statec_zero(&self->{member}, sizeof self->{member});"))
    return paragraphs(checks, body)


def dt_check(cx: Context, machine: str) -> list[Statement]:
    in_seconds = cx.machine.clock is Clock.SECONDS
    return [If(f"statec_bad_dt({machine}, {cx.use('dt')})", [RETURN])] if in_seconds else []


def _frame_function(cx: Context) -> Function:
    body, dt = frame_body(cx), f"{cx.machine.clock.c_type} dt"
    cx.may_ignore(*([] if body else ["self"]), "dt")
    if cx.machine.crowd and not cx.needs.settles:
        return cx.function(body, dt, result="STATEC_INLINE void")
    return cx.function(body, dt, doc="Gives each active state its turn.")


def _set_default(cx: Context, field: c.Variable, initial: c.Expr) -> list[Statement]:
    member, value = cx.layout.field(field.name), cx.code.initial_value(field.type, initial)
    match initial:
        case c.Braces(items=[c.Literal(text="0" | "0.0" | "0.0f")]):
            return []
    if not field.type.dimensions and not isinstance(initial, c.Braces):
        return [Line(f"{member} = {value};", field.span)]
    # Only a declaration can take braces, or a string for an array, in both C and C++.
    name = cx.names.free("initial")
    declare = local(f"{cx.code.declaration(field.type, name)} = {value};")
    cast = "(void *)" if "volatile" in field.type.base + field.type.pointer else ""
    copy = Line(f"statec_copy({cast}&{member}, {cast}&{name}, sizeof {name});")
    return [Block([declare._replace(origin=field.span), copy])]
