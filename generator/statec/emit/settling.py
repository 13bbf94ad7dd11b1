"""Running a step to completion: `always` transitions, timeouts, then the events that wait."""

from __future__ import annotations

from statec.cgen.tree import (
    RETURN,
    Block,
    Body,
    Case,
    Condition,
    Function,
    If,
    Jump,
    Line,
    Statement,
    Switch,
    all_of,
    any_of,
    discarded,
    local,
    returning,
)
from statec.emit.context import Context, Helpers
from statec.emit.named_timers import drop_timeouts
from statec.emit.queue import QUEUE, handler_call, runtime_function
from statec.model.machine import Trigger


def helpers(cx: Context) -> Helpers:
    return {
        cx.names.helper("take_next"): lambda: _take_next_function(cx),
        cx.names.helper("settle"): lambda: _settle_function(cx),
        cx.names.helper("then_settle"): lambda: _then_settle_function(cx),
    }


def as_step(cx: Context, body: Body) -> list[Statement]:
    """Runs the body to completion: events from the host wait, and the machine settles after it."""
    return while_busy(cx, [*body, *([settle_call(cx)] if cx.needs.settles else [])])


def while_busy(cx: Context, body: Body) -> list[Statement]:
    if cx.needs.stack and cx.needs.settles:
        # A failed push or pop ends settling for the rest of the host's call.
        body = [*body, Line("self->stack_fault = false;")]
    return [*mark_busy(cx, "true"), *body, *mark_busy(cx, "false")]


def mark_busy(cx: Context, value: str, machine: str = "self->") -> list[Statement]:
    if cx.needs.guards and cx.needs.saves:
        return [Line(f"{machine}in_step = {value};")]
    if cx.needs.guards:
        return [Line(f"statec_debug_set(&{machine}in_step, {value});")]
    return [Line(f"{machine}queue.busy = {value};")] if cx.needs.queue else []


def busy_flag(cx: Context) -> str:
    return "self->in_step" if cx.needs.guards else "self->queue.busy"


def not_reentered(cx: Context, leave: Jump = RETURN, also: str = "") -> list[Statement]:
    """Leaves the function if a step is under way, or if the test `also` holds."""
    has_flag = cx.needs.guards or cx.needs.queue
    tests = [f"statec_reentered(self, {busy_flag(cx)})" if has_flag else "", also]
    terms = [Condition(test) for test in tests if test]
    return [If(any_of(*terms), [leave])] if terms else []


def settle_call(cx: Context) -> Statement:
    call = cx.run(cx.helper("settle"))
    if not cx.plan.settles_only_queue:
        return call
    # Most steps leave nothing to do, and this test is much cheaper than the call.
    return If(is_waiting(cx), [call])


def is_waiting(cx: Context, *, negated: bool = False) -> str:
    """The test that an event is ready to be taken."""
    if cx.needs.defers:
        return f"{'!' if negated else ''}statec_queue_ready(&self->queue)"
    return f"self->queue.count {'==' if negated else '>'} 0U"


def _then_settle_function(cx: Context) -> Function:
    taken = cx.names.free("taken")
    doc = "Runs to completion. It returns `taken`, so the caller need not save that across a call."
    body: Body = [cx.run(cx.helper("settle")), returning(taken)]
    return cx.function(
        body, f"bool {taken}", result="bool", inline=cx.plan.inlining.settle, doc=doc
    )


def _settle_function(cx: Context) -> Function:
    names, needs = cx.names, cx.needs
    notice = [discarded(cx.call(cx.helper("notice_changes")))] if needs.notices else []
    step: list[Statement] = [*notice]
    if needs.stack:
        step.append(If("self->stack_fault", [RETURN]))

    always = [handler_call(cx, s) for s in cx.plan.signals_of(Trigger.ALWAYS)]
    drop: list[Statement] = []
    if cx.plan.signals_of(Trigger.TIMEOUT):
        always.append(cx.call(cx.helper("take_timeout")))
        drop = drop_timeouts(cx)
    if needs.queue:
        step += [If(test, [Jump("continue;")]) for test in always]
        step.append(If(is_waiting(cx, negated=True), [RETURN]))
        step.append(cx.run(cx.helper("take_next")))
        give_up = f"{runtime_function(cx, 'livelock')}({QUEUE}, self);"
    else:
        step.append(If(all_of(*(f"!{test}" for test in always)) or "true", [RETURN]))
        give_up = "statec_fault(STATEC_FAULT_LIVELOCK, self);"

    steps = names.free("steps")
    loop = Block(step, f"for (unsigned {steps} = 0; {steps} <= STATEC_MAX_STEPS; {steps}++)")
    return cx.function(
        [loop, *notice, *drop, Line(give_up)],
        inline=cx.plan.inlining.settle,
        doc="Runs to completion: handles all that follows from the last step.",
    )


def _take_next_function(cx: Context) -> Function:
    event, keep = cx.names.free("event"), cx.names.free("keep")
    signals = cx.plan.signals_of(Trigger.ON, Trigger.DONE, Trigger.CHANGED)
    cases: list[Case] = []
    plain = cx.plan.reactions.events
    for signal in (s for s in signals if plain.get(s.subject) is not s):
        arguments = [f"{event}.args.{signal.subject}.{p.name}" for p in signal.parameters]
        handle = [discarded(handler_call(cx, signal, keep, arguments))]
        if signal.trigger is Trigger.DONE and signal.subject in cx.plan.timers.carried_through:
            late = cx.layout.done_late(signal.subject)
            handle = [
                Line(f"self->late = {late};"),
                Line(f"{late} = 0;"),
                *handle,
                Line("self->late = 0;"),
            ]
        label = cx.names.signal(signal.trigger, signal.subject)
        earlier = cases.pop().labels if cases and cases[-1].body == handle else []
        cases.append(Case([*earlier, label], handle))
    if plain:
        type_ = f"({cx.names.event_kind_type}){event}.type"
        cases.append(Case((), [discarded(cx.call(cx.helper("take_event"), type_))]))
    take = f"{runtime_function(cx, 'take')}({QUEUE}, &{event})"
    defers = any(signal.is_deferred for signal in signals)
    taking = Line(f"{take};") if cx.needs.only_sends else discarded(take)
    body: Body = [
        local(f"{cx.layout.queued_type} {event};"),
        local(f"const StatecWait {keep} = {take};") if defers else taking,
        *(cases[0].body if len(cases) == 1 else [Switch(f"{event}.type", cases)]),
    ]
    return cx.function(body, doc="Takes the next event out of the queue and handles it.")
