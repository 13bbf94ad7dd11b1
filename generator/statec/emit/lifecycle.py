"""The public functions that run a machine: init, start, update and stop."""

from __future__ import annotations

from collections.abc import Iterator

from statec.cgen.tree import (
    RETURN,
    Block,
    Body,
    Function,
    If,
    Line,
    Statement,
    local,
    paragraphs,
)
from statec.emit import stack
from statec.emit.context import Context
from statec.emit.enter import on_entry
from statec.emit.frame import frame_body
from statec.emit.queries import time_unit
from statec.emit.settling import as_step, mark_busy, not_reentered
from statec.emit.steps import enter_call, path_code
from statec.emit.watching import first_look, settle_changes
from statec.model.machine import ROOT, Clock
from statec.plan.paths import Do, Step, initial_path
from statec.syntax import c_ast as c


def lifecycle_functions(cx: Context) -> Iterator[Function]:
    def public(name: str, body: Body, *parameters: str, doc: str = "") -> Function:
        all_parameters = (cx.self_parameter, *parameters)
        return Function(cx.names.function(name), "void", all_parameters, body, doc, public=True)

    doc = "Sets the defaults. Adjust input and data after this and before start."
    yield public("init", _init(cx), doc=doc)
    yield public("start", _start(cx))

    dt = f"{cx.time_type} dt"
    frame, name = frame_body(cx), cx.names.helper("frame")
    if cx.needs.wraps_steps or cx.machine.crowd:
        # A function of its own lets the frame return early, with the step's end still to come.
        if cx.machine.crowd and not cx.needs.settles:
            yield cx.helper(name, frame, dt, result="STATEC_INLINE void")
        else:
            yield cx.helper(name, frame, dt, comment="Gives each active state its turn.")
        is_called = frame or not cx.needs.wraps_steps
        frame = as_step(cx, [*settle_changes(cx), *([cx.run(name, "dt")] if is_called else [])])
    checks = [*not_reentered(cx), *dt_check(cx, "self")]
    doc = f"Runs one frame of dt {time_unit(cx).lower()}."
    yield public("update", paragraphs(checks, frame), dt, doc=doc)
    yield public("stop", _stop(cx))


def dt_check(cx: Context, machine: str) -> list[Statement]:
    in_seconds = cx.machine.clock is Clock.SECONDS
    return [If(f"statec_bad_dt({machine}, dt)", [RETURN])] if in_seconds else []


def _init(cx: Context) -> list[Statement]:
    body: list[Statement] = [Line("statec_zero(self, sizeof *self);")]
    for field in cx.machine.fields:
        if field.initial:
            body += _set_default(cx, field, field.initial)
    return body


def _set_default(cx: Context, field: c.Variable, initial: c.Expr) -> list[Statement]:
    member = cx.snippets.field(field.name)
    value = cx.snippets.initial_value(field.type, initial)
    if not field.type.dimensions and not isinstance(initial, c.Braces):
        return [Line(f"{member} = {value};", field.span)]
    if value in ("{0}", "{}", "{0.0f}"):
        return []
    # Only a declaration can take braces, or a string for an array, in both C and C++.
    name = cx.names.free("initial")
    declare = local(f"{cx.snippets.declaration(field.type, name)} = {value};")
    cast = "(void *)" if "volatile" in cx.snippets.declaration(field.type) else ""
    copy = Line(f"statec_copy({cast}&{member}, {cast}&{name}, sizeof {name});")
    return [Block([declare._replace(origin=field.span), copy])]


def _start(cx: Context) -> list[Statement]:
    root = cx.machine.root
    entry = [*on_entry(cx, root), *path_code(cx, initial_path(cx.machine, ROOT, root.initial))]
    body = [cx.run(cx.names.function("stop")), *first_look(cx), *as_step(cx, entry)]
    return paragraphs(not_reentered(cx), body)


def _stop(cx: Context) -> list[Statement]:
    root = cx.machine.root
    checks = not_reentered(cx)
    if root.exit or root.has_regions:
        checks.append(If(f"{cx.active()} == {cx.names.no_state}", [RETURN]))

    exits = stack.exit_and_clear(cx, path_code(cx, [Step(Do.UNWIND, ROOT)]), ROOT)
    body = [*exits, enter_call(cx, cx.names.no_state), *cx.snippets.actions(root.exit)]
    forgotten = ["history"] if cx.plan.exits.remembered else []
    if cx.needs.queue:
        forgotten.append("queue")
    if any(state.exit for state in cx.machine.states.values()):
        body = [*mark_busy(cx, "true"), *body, *(mark_busy(cx, "false") if cx.needs.guards else [])]
    body += [Line(f"statec_zero(&self->{name}, sizeof self->{name});") for name in forgotten]
    return paragraphs(checks, body)
