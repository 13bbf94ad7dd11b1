"""The waiting room, and settling after a step."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from statec.emit.context import Context
from statec.emit.ctree import (
    RETURN,
    Block,
    Body,
    Case,
    Function,
    If,
    Jump,
    Line,
    Statement,
    Switch,
    local,
    returning,
)
from statec.model.machine import Trigger
from statec.plan.signals import Signal
from statec.syntax.c_ast import Variable

_SLOTS = "&self->queue, self->waiting, sizeof self->waiting[0]"
_COMPARED_EXACTLY = {"bool", "char", "short", "int", "long", "signed", "unsigned", "size_t", "enum"}


def signal_constant(cx: Context, trigger: Trigger, subject: str) -> str:
    if trigger is Trigger.ON:
        return cx.names.event(subject)
    return cx.names.private_constant(trigger.value, subject)


def handler_name(cx: Context, signal: Signal) -> str:
    if signal.trigger is Trigger.ON:
        return cx.names.helper("handle", signal.subject)
    return cx.names.helper("take", signal.trigger.value, *filter(None, [signal.subject]))


def handler_call(cx: Context, signal: Signal, keep: str, arguments: Sequence[str]) -> str:
    return cx.call(handler_name(cx, signal), *([keep] if signal.deferrers else []), *arguments)


def raise_signal(cx: Context, trigger: Trigger, subject: str) -> Line:
    constant = signal_constant(cx, trigger, subject)
    return cx.run(cx.names.helper("queue"), "STATEC_RAISED", constant)


def queued_test(cx: Context, signal: Signal, why: str) -> str:
    """Queues the event whose parameters are in scope, and is true if there was room."""
    call = cx.snippets.post(signal.subject, why, [p.name for p in signal.parameters])
    return call if signal.parameters else f"{call} != NULL"


def keep_call(cx: Context, signal: Signal) -> str:
    return queued_test(cx, signal, cx.names.free("keep"))


def is_waiting(cx: Context, *, negated: bool = False) -> str:
    """The test that an event is ready to be taken."""
    if cx.needs.defers:
        return f"{'!' if negated else ''}statec_queue_ready(&self->queue)"
    return f"self->queue.count {'==' if negated else '>'} 0"


def watched_fields(cx: Context) -> list[tuple[Variable, str]]:
    """Each field that a `changed` watches, and its C."""
    watched = {signal.subject for signal in cx.plan.signals_of(Trigger.CHANGED)}
    groups = (("input", cx.machine.inputs), ("data", cx.machine.data))
    return [(v, f"self->{name}.{v.name}") for name, vs in groups for v in vs if v.name in watched]


def queue_functions(cx: Context) -> Iterator[Function]:
    names = cx.names
    why, type_, event = map(names.free, ("why", "type", "event"))
    slot_type = names.private_type("Waiting")
    add = f"statec_queue_add({_SLOTS}, {cx.needs.queue}, {why}, self)"
    body: list[Statement] = [
        local(f"{slot_type} *{event} = ({slot_type} *){add};"),
        If(f"{event} != NULL", [Line(f"{event}->type = {type_};")]),
        returning(event),
    ]
    parameters = (f"StatecWait {why}", f"{cx.plan.signal_storage} {type_}")
    comment = "Puts an event in the waiting room. Returns NULL, after a fault, if that is full."
    name = names.helper("queue")
    yield cx.helper(name, body, *parameters, result=f"{slot_type} *", comment=comment)

    for signal in (s for s in cx.plan.signals if s.parameters):
        slot = cx.call(name, why, names.event(signal.subject))
        args = f"{event}->args.{signal.subject}"
        body = [
            local(f"{slot_type} *{event} = {slot};"),
            If(
                f"{event} != NULL",
                [Line(f"{args}.{p.name} = {p.name};") for p in signal.parameters],
            ),
            returning(f"{event} != NULL"),
        ]
        typed = (f"StatecWait {why}", *cx.parameters(signal.parameters))
        yield cx.helper(names.helper("queue", signal.subject), body, *typed, result="bool")


def notice_function(cx: Context) -> Function:
    noticed = cx.names.free("noticed")
    body: list[Statement] = [
        cx.unless_running(returning("false")),
        local(f"bool {noticed} = false;"),
    ]
    for field, value in watched_fields(cx):
        seen = f"self->seen.{field.name}"
        differs = f"STATEC_DIFFERS({value}, {seen})" if _may_be_nan(field) else f"{value} != {seen}"
        tell = raise_signal(cx, Trigger.CHANGED, field.name)
        body.append(If(differs, [Line(f"{seen} = {value};"), tell, Line(f"{noticed} = true;")]))
    comment = "Raises an event for each watched field that has a new value."
    name = cx.names.helper("notice_changes")
    return cx.helper(name, [*body, returning(noticed)], result="bool", comment=comment)


def _may_be_nan(field: Variable) -> bool:
    words = field.type.base.split()
    is_whole = any(word in _COMPARED_EXACTLY or word.startswith(("int", "uint")) for word in words)
    return not field.type.pointer and ("double" in words or not is_whole)


def take_next_function(cx: Context) -> Function:
    event, keep = cx.names.free("event"), cx.names.free("keep")
    signals = cx.plan.signals_of(Trigger.ON, Trigger.DONE, Trigger.CHANGED)
    cases = []
    for signal in signals:
        arguments = [f"{event}.args.{signal.subject}.{p.name}" for p in signal.parameters]
        handle = Line(f"{handler_call(cx, signal, keep, arguments)};")
        cases.append(Case([signal_constant(cx, signal.trigger, signal.subject)], [handle]))
    take = f"statec_queue_take({_SLOTS}, &{event});"
    is_kept = any(signal.deferrers for signal in signals)
    body: Body = [
        local(f"{cx.names.private_type('Waiting')} {event};"),
        local(f"const StatecWait {keep} = {take}") if is_kept else Line(take),
        Switch(f"{event}.type", cases),
    ]
    return cx.helper(cx.names.helper("take_next"), body)


def settle_function(cx: Context) -> Function:
    names, needs = cx.names, cx.needs
    notice = [cx.run(names.helper("notice_changes"))] if watched_fields(cx) else []
    step: list[Statement] = [*notice]
    if needs.stack:
        step.append(If("self->stack_fault", [RETURN]))

    always = [cx.call(handler_name(cx, s)) for s in cx.plan.signals_of(Trigger.ALWAYS)]
    if needs.queue:
        step += [If(test, [Jump("continue;")]) for test in always]
        step.append(If(is_waiting(cx, negated=True), [RETURN]))
        step.append(cx.run(names.helper("take_next")))
        give_up = f"statec_queue_livelock({_SLOTS}, self);"
    else:
        step += [If(f"!{test}", [RETURN]) for test in always]
        give_up = "statec_fault(STATEC_FAULT_LIVELOCK, self);"

    steps = names.free("steps")
    loop = Block(step, f"for (unsigned {steps} = 0; {steps} <= STATEC_MAX_STEPS; {steps}++)")
    comment = "Runs whatever the last step left to do."
    return cx.helper(names.helper("settle"), [loop, *notice, Line(give_up)], comment=comment)
