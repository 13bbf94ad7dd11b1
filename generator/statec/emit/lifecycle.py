"""The public functions that run a machine: init, start, update and stop."""

from __future__ import annotations

from statec.cgen.tree import RETURN, Body, Function, If, Line, Statement, paragraphs
from statec.emit import children
from statec.emit.context import Context, Helpers, zero_members
from statec.emit.enter import on_entry
from statec.emit.frame import frame_body
from statec.emit.moves import enter_call, perform
from statec.emit.named_timers import count_call
from statec.emit.settling import as_step, mark_busy, not_reentered, settle_call
from statec.emit.state_data import set_initial
from statec.emit.watching import record_watched, settle_changes
from statec.model.machine import ROOT, Clock
from statec.plan.paths import initial_path


def helpers(cx: Context) -> Helpers:
    return {cx.names.helper("frame"): lambda: _frame_function(cx)}


def init(cx: Context) -> Body:
    body: list[Statement] = [Line("statec_zero(self, sizeof *self);")]
    for field in cx.machine.fields:
        body += set_initial(cx, cx.layout.field(field.name), field, is_zero=True)
    return [*body, *(children.call(cx, name, "init") for name in cx.machine.children)]


def start(cx: Context) -> Body:
    root = cx.machine.root
    entry = [*on_entry(cx, root), *perform(cx, initial_path(cx.machine, ROOT, root.initial))]
    body = [cx.run(cx.names.function("stop")), *record_watched(cx), *as_step(cx, entry)]
    return paragraphs(not_reentered(cx), body)


def update(cx: Context) -> Body:
    frame = (
        [cx.run(cx.helper("frame"), cx.use("dt"))] if cx.plan.has_frame_function else frame_body(cx)
    )
    checks = not_reentered(cx, also=is_bad_dt(cx, "self"))
    body = paragraphs(checks, as_step(cx, [*_before_frame(cx), *frame]))
    cx.may_ignore(*([] if body else ["self"]), "dt")
    return body


def stop(cx: Context) -> Body:
    root, checks = cx.machine.root, not_reentered(cx)
    if root.exit or root.run or root.has_regions:
        checks.append(If(cx.is_stopped(), [RETURN]))
    body = perform(cx, cx.plan.stopping)
    body += [enter_call(cx, cx.names.no_state), *children.stop(cx, root)]
    body += cx.code.actions(root.exit)
    if any(state.exit or state.run for state in cx.machine.states.values()):
        body = [*mark_busy(cx, "true"), *body, *(mark_busy(cx, "false") if cx.needs.guards else [])]
    body += zero_members(
        timers=ROOT in cx.machine.timers_by_state,
        history=cx.plan.exits.remembered,
        queue=cx.needs.queue,
    )
    return paragraphs(checks, body)


def is_bad_dt(cx: Context, machine: str) -> str:
    """Empty if `dt` is unsigned, and so cannot be bad."""
    return f"statec_bad_dt({machine}, {cx.use('dt')})" if cx.machine.clock is Clock.SECONDS else ""


def _frame_function(cx: Context) -> Function:
    body, dt = frame_body(cx), f"{cx.machine.clock.c_type} dt"
    cx.may_ignore(*([] if body else ["self"]), "dt")
    if cx.machine.crowd and not cx.needs.settles:
        return cx.function(body, dt, result="STATEC_INLINE void")
    return cx.function(body, dt, doc="Runs one frame of each active state.")


def _before_frame(cx: Context) -> list[Statement]:
    """Settles if a named timer runs out or a watched field is new."""
    if not cx.needs.settles_timeouts:
        return settle_changes(cx)
    # Enter sets these flags, and they count only for the states that a timeout leads to.
    clear = [Line("statec_zero(self->fresh, sizeof self->fresh);")] if cx.plan.timers.fresh else []
    return [*clear, If(count_call(cx), [settle_call(cx)], settle_changes(cx, clear))]
