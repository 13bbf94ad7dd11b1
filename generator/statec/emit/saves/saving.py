"""`save`, and the functions that write each part of a machine."""

from __future__ import annotations

from functools import partial

from statec.cgen.tree import (
    Block,
    Body,
    Case,
    Function,
    If,
    Line,
    Note,
    Statement,
    Switch,
    counting,
    local,
    returning,
)
from statec.emit.context import Context, Helpers
from statec.emit.saves.fields import (
    out,
    place,
    saves,
    write_field,
    write_named_timer,
    write_time,
    write_timer,
)
from statec.emit.saves.tables import schema_name
from statec.emit.settling import busy_flag
from statec.emit.switches import StateCase, switch_on
from statec.model.machine import ROOT, Clock, Storage, Trigger
from statec.plan.saves import DONE_LATE


def helpers(cx: Context) -> Helpers:
    builders = {"save_active": _active, "save_stack": _stack, "save_queue": _queue}
    return {cx.names.helper(name): partial(build, cx) for name, build in builders.items()}


def save(cx: Context) -> Body:
    writer, buffer, size = map(cx.names.free, ("out", "buffer", "size"))
    write = cx.run(cx.names.function("save_part"), f"&{writer}")
    return [
        local(f"StatecWriter {writer};"),
        Line(f"statec_save_measure(&{writer});"),
        write,
        If(f"!statec_save_begin(&{writer}, {buffer}, {size})", [returning("0")]),
        write,
        returning(f"statec_save_end(&{writer})"),
    ]


def save_part(cx: Context) -> Body:
    begin = Line(f"statec_save_machine({out(cx)}, &{schema_name(cx)}, {busy_flag(cx)});")
    fields = _data(cx, ROOT, "self", with_timers=False)
    for field in saves(cx).seen:
        value, seen = cx.layout.field(field.variable.name), cx.layout.seen(field.variable.name)
        fields.append(If(f"{seen} != {value}", write_field(cx, field, seen)))
    running = [
        *_named_timers(cx, ROOT, "self"),
        *_timers(cx, ROOT, "self"),
        cx.run(cx.helper("save_active"), out(cx)),
        *([cx.run(cx.helper("save_stack"), out(cx))] if cx.needs.stack else []),
        *_histories(cx),
        *([cx.run(cx.helper("save_queue"), out(cx))] if cx.needs.queue else []),
    ]
    is_running = cx.holds(cx.layout.active(), ROOT, negated=True)
    return [begin, *fields, If(is_running, running), *_children(cx), _close(cx)]


def _close(cx: Context) -> Line:
    return Line(f"statec_save_close({out(cx)});")


def _function(cx: Context, body: Body) -> Function:
    return cx.function(body, f"StatecWriter *{out(cx)}", const=True)


def _data(cx: Context, state: str, holder: str, *, with_timers: bool = True) -> list[Statement]:
    fields = (f for f in saves(cx).fields[state].values() if f.storage is not Storage.CHILD)
    code = [
        s for f in fields for s in write_field(cx, f, place(cx, state, f.variable.name, holder))
    ]
    return [*code, *(_named_timers(cx, state, holder) if with_timers else [])]


def _named_timers(cx: Context, state: str, holder: str) -> list[Statement]:
    timers = cx.machine.timers_by_state.get(state, ())
    return [line for timer in timers for line in write_named_timer(cx, timer, holder)]


def _timers(cx: Context, state: str, holder: str) -> list[Statement]:
    timers = cx.plan.timers.by_state.get(state, ())
    return [line for timer in timers for line in write_timer(cx, timer, holder)]


def _states(cx: Context, slots: str, own: dict[str, list[Statement]]) -> list[Statement]:
    """Writes the states in the slots and around them, each with its own code."""
    state, cases = cx.names.free("state"), [StateCase([s], code) for s, code in own.items() if code]
    if not cases:
        return [Line(f"statec_save_states({out(cx)}, {slots});")]
    test = f"({state} = statec_save_state({out(cx)}, {slots}, {state})) != 0U"
    return [local(f"unsigned {state} = 0;"), Block(switch_on(cx, state, cases), f"while ({test})")]


def _active(cx: Context) -> Function:
    slots = (
        "self->active, STATEC_LENGTH(self->active)" if cx.tree.has_regions else "&self->state, 1"
    )
    names = (state.name for state in cx.machine.inner_states)
    own = {name: [*_data(cx, name, "self"), *_timers(cx, name, "self")] for name in names}
    return _function(cx, _states(cx, slots, own))


def _stack(cx: Context) -> Function:
    i, entry, state = map(cx.names.free, ("i", "entry", "state"))
    if not cx.needs.suspends:
        plain = _states(cx, f"&self->stack[{i}], 1", {})
        each = [Line(f"statec_save_entry({out(cx)}, 0);"), *plain, _close(cx)]
        return _function(cx, [Block(each, counting(i, "self->stack_depth"))])

    suspension, own = cx.plan.suspension, {}
    for name in dict.fromkeys((*suspension.swapped, *suspension.states)):
        timers = _timers(cx, name, entry) if name in suspension.states else []
        if timers and cx.machine.states[name].children:
            timers = [If(f"{state} >= {entry}->suspended", timers)]
        own[name] = [*_data(cx, name, entry), *timers]
    slots, suspended = f"&{entry}->state, 1", f"{entry}->suspended"
    states = _states(cx, slots, own)
    if any(own.values()):
        states = [
            If(f"{suspended} != 0" if cx.tree.nested else suspended, states, _states(cx, slots, {}))
        ]
    outermost = suspended if cx.tree.nested else f"{suspended} ? {entry}->state : 0U"
    each = [
        local(f"const {cx.layout.covered_type} *{entry} = &self->stack[{i}];"),
        Line(f"statec_save_entry({out(cx)}, {outermost});"),
        *states,
        _close(cx),
    ]
    return _function(cx, [Block(each, counting(i, "self->stack_depth"))])


def _histories(cx: Context) -> list[Statement]:
    deep = {history.parent for history in cx.machine.histories.values() if history.deep}
    code: list[Statement] = []
    for owner, count in cx.plan.exits.remembered.items():
        slots = f"{'&' if count == 1 else ''}{cx.layout.history(owner)}, {count}"
        arguments = f"{cx.names.state(owner)}, {slots}, {'true' if owner in deep else 'false'}"
        code.append(Line(f"statec_save_history({out(cx)}, {arguments});"))
    return code


def _queue(cx: Context) -> Function:
    i, event = map(cx.names.free, ("i", "event"))
    cases = []
    for saved in (each for each in saves(cx).events if each.parameters):
        args = f"{event}->args.{saved.signal.subject}"
        writes = (write_field(cx, f, f"{args}.{f.variable.name}") for f in saved.parameters or ())
        cases.append(Case([cx.names.event(saved.signal.subject)], [s for w in writes for s in w]))
    for state in cx.plan.timers.carried_through:
        late = write_time(
            cx, (DONE_LATE,), cx.layout.done_late(state), cx.machine.clock is Clock.SECONDS
        )
        cases.append(Case([cx.names.signal(Trigger.DONE, state)], [late]))
    each: Body = [
        local(f"const {cx.layout.queued_type} *{event} = &self->waiting[{i}];"),
        Line(f"statec_save_event({out(cx)}, &self->queue, {i}, {event}->type);"),
        *([Switch(f"{event}->type", cases)] if cases else []),
        _close(cx),
    ]
    return _function(cx, [Block(each, counting(i, "self->queue.count"))])


def _children(cx: Context) -> list[Statement]:
    parts = []
    for child in saves(cx).children:
        name, key = child.variable.name, saves(cx).key_macros[child.keys[0]]
        mark = Line(f"statec_save_mark({out(cx)}, STATEC_RESTED, self->rested.{name});")
        parts += [
            *([mark] if name in cx.machine.awaited_children else []),
            Line(f"statec_save_open({out(cx)}, STATEC_GROUP, {key});"),
            Line(f"{cx.code.child_call(name, ['save_part'], [out(cx)])};"),
            _close(cx),
        ]
    return (
        [Note("Children come last, since each gives the writer its own schema."), *parts]
        if parts
        else []
    )
