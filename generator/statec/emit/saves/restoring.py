"""The stage of `load` that fills the machine from a save that has passed every check."""

from __future__ import annotations

from functools import partial

from statec.cgen.tree import (
    RETURN,
    Block,
    Body,
    Case,
    Function,
    If,
    Jump,
    Line,
    Note,
    Statement,
    Switch,
    any_of,
    discarded,
    guarded,
    local,
    paragraphs,
)
from statec.emit.context import Context, Helpers, zero_members
from statec.emit.moves import enter_call, perform
from statec.emit.queries import lookup
from statec.emit.queue import QUEUE
from statec.emit.saves.fields import (
    find,
    loader,
    note_migration,
    read_field,
    read_time,
    restore_field,
    restore_named_timer,
    restore_timer,
    saves,
)
from statec.emit.saves.tables import schema_name
from statec.emit.switches import StateCase, as_cases, switch_on
from statec.model.machine import ROOT, State, Trigger
from statec.plan.paths import Do, Operation
from statec.plan.saves import DONE_LATE, SavedField


def helpers(cx: Context) -> Helpers:
    builders = {
        "restore_state": _state_function,
        "restore_stack": _stack_function,
        "restore_histories": _histories_function,
        "is_deferred": _deferral_function,
        "restore_queue": _queue_function,
        "restore": _restore_function,
    }
    return {cx.names.helper(name): partial(build, cx) for name, build in builders.items()}


def slots_local(cx: Context, name: str) -> Line:
    return local(f"{cx.layout.state_type} {name}[{cx.layout.slot_count}];")


def loader_parameter(cx: Context) -> str:
    return f"const StatecLoader *{cx.names.free('load')}"


def child_stage(cx: Context, child: SavedField, stage: str) -> str:
    load = loader(cx)
    record = f"statec_child({find(cx, f'{load}->machine', child.keys)})"
    arguments = [record, stage, f"{load}->migrated"]
    return cx.code.child_call(child.variable.name, ["load_part"], arguments)


def each_state(cx: Context, slots: str, body: Body) -> list[Statement]:
    """Runs the body for the states in the slots and around them, outermost first."""
    state = cx.names.free("state")
    following = f"statec_next_state(&{schema_name(cx)}, {slots}, {cx.layout.slot_count}, {state})"
    return [local(f"unsigned {state} = 0;"), Block(body, f"while (({state} = {following}) != 0U)")]


def _each_record(cx: Context, name: str, type_: str, body: Body) -> list[Statement]:
    first = local(f"StatecRecord {name} = statec_first({loader(cx)}->machine, {type_});")
    return [first, Block(body, f"for (; {name} != NULL; {name} = statec_following({name}))")]


def _restore_function(cx: Context) -> Function:
    load, active, state = loader(cx), cx.names.free("active"), cx.names.free("state")
    saved, machine = cx.names.free("saved"), cx.machine
    fields = (field for field in machine.fields if field.name not in machine.children)
    data: list[Statement] = [local(f"const StatecRecord {saved} = {load}->machine;")]
    data += (line for field in fields for line in restore_field(cx, ROOT, field, saved))
    for child in saves(cx).children:
        data.append(Line(f"(void){child_stage(cx, child, 'STATEC_RESTORE')};"))
        if (name := child.variable.name) in machine.awaited_children:
            mark = f"statec_is_marked({find(cx, saved, child.keys)}, STATEC_RESTED)"
            data.append(Line(f"self->rested.{name} = {mark};"))

    states: list[Statement] = [
        slots_local(cx, active),
        Line(f"(void)statec_load_states({load}, {saved}, {active});"),
        *(restore_named_timer(cx, t, saved) for t in machine.timers_by_state.get(ROOT, ())),
    ]
    if cx.needs.stack:
        states.append(cx.run(cx.helper("restore_stack"), load, f"{active}[0]"))
    if cx.plan.suspension.fields:
        shared = (field for field in machine.data if field.name in cx.plan.suspension.fields)
        states.append(Note("The stack's timers have passed through these fields."))
        states += (line for field in shared for line in restore_field(cx, ROOT, field, saved))
    states += _timers(cx, ROOT, saved, saved)
    enter = enter_call(cx, f"({cx.names.state_type}){state}", resumes=True)
    states += each_state(cx, active, [enter, *_restore_state(cx, saved, "true")])
    parts = {"restore_histories": cx.plan.exits.remembered, "restore_queue": cx.needs.queue}
    states += (cx.run(cx.helper(name), load) for name, exists in parts.items() if exists)
    stopped = [*_forget(cx), If(f"!statec_was_running({load})", [RETURN])]
    return cx.function(paragraphs(data, stopped, states, _seen(cx)), loader_parameter(cx))


def _forget(cx: Context) -> list[Statement]:
    """As after `stop`, but with no exits."""
    code = zero_members(
        active=cx.tree.has_regions,
        timers=ROOT in cx.machine.timers_by_state,
        history=cx.plan.exits.remembered,
        done_late=cx.plan.timers.carried_through,
        queue=cx.needs.queue,
    )
    code += [Line("self->queue.busy = true;")] if cx.needs.queue else []
    code += [Line("self->stack_depth = 0;")] if cx.needs.stack else []
    return [*code, enter_call(cx, cx.names.no_state, resumes=True)]


def _seen(cx: Context) -> list[Statement]:
    """A save has what `changed` last saw only where that differs from the field."""
    saved = {field.variable.name: field for field in saves(cx).seen}
    code: list[Statement] = []
    for name in (each.name for each in cx.machine.all_watched):
        seen, test = cx.layout.seen(name), ""
        if field := saved.get(name):
            record = find(cx, cx.names.free("saved"), field.keys)
            test = f"!{read_field(cx, field, record, seen)}"
        code += guarded(test, [Line(f"{seen} = {cx.layout.field(name)};")])
    return code


def _timers(cx: Context, state: str, group: str, tree: str) -> list[Statement]:
    timers = cx.plan.timers.by_state.get(state, ())
    return [line for timer in timers for line in restore_timer(cx, timer, group, tree)]


def _has_own(cx: Context, state: State) -> bool:
    return state.name in cx.layout.storage.own or state.name in cx.plan.timers.by_state


def _restore_state(cx: Context, tree: str, counts: str) -> list[Statement]:
    if not any(_has_own(cx, state) for state in cx.machine.inner_states):
        return []
    arguments = [loader(cx), tree, cx.names.free("state")]
    arguments += [counts] if cx.needs.suspends and cx.tree.nested else []
    return [cx.run(cx.helper("restore_state"), *arguments)]


def _state_function(cx: Context) -> Function:
    load, tree, state, counts, saved = map(
        cx.names.free, ("load", "tree", "state", "counts", "saved")
    )
    may_be_around = cx.needs.suspends and cx.tree.nested
    cases = []
    for each in (each for each in cx.machine.inner_states if _has_own(cx, each)):
        named = cx.machine.timers_by_state.get(each.name, ())
        code: list[Statement] = [restore_named_timer(cx, timer, saved) for timer in named]
        code += (line for field in each.data for line in restore_field(cx, each.name, field, saved))
        if timers := _timers(cx, each.name, saved, tree):
            code += guarded(cx.use(counts) if may_be_around and each.children else "", timers)
        cases.append(StateCase([each.name], code))
    body = switch_on(cx, state, cases)
    if saved in cx.code.read:
        record = f"statec_find_state({cx.use(load)}, {cx.use(tree)}, {state})"
        body.insert(0, local(f"const StatecRecord {saved} = {record};"))
    parameters = [loader_parameter(cx), f"StatecRecord {tree}", f"unsigned {state}"]
    parameters += [f"bool {counts}"] if may_be_around else []
    cx.may_ignore(load, tree, *([counts] if may_be_around else []))
    doc = "Gives a state its data and timers. What the save lacks starts afresh."
    return cx.function(body, *parameters, doc=doc)


def _stack_function(cx: Context) -> Function:
    entry, active, leaf, suspended, state = map(
        cx.names.free, ("entry", "active", "leaf", "suspended", "state")
    )
    read = f"statec_load_entry({loader(cx)}, {entry}, {active}, {leaf})"
    store = Line(f"self->state = {leaf}[0];")
    if not cx.needs.suspends:
        each: list[Statement] = [
            Line(f"(void){read};"),
            store,
            discarded(cx.call(cx.helper("push"))),
        ]
    else:
        each = [local(f"const unsigned {suspended} = {read};"), store]
        if own := _restore_state(cx, entry, f"{state} >= {suspended}"):
            each.append(If(f"{suspended} != 0", each_state(cx, leaf, own)))
        value = f"({cx.names.state_type}){suspended}" if cx.tree.nested else f"{suspended} != 0"
        each.append(discarded(cx.call(cx.helper("push"), value)))
        each += perform(cx, [Operation(Do.SAVE_DATA)] if cx.plan.suspension.copies_data else [])
    body = _each_record(cx, entry, "STATEC_ENTRY", [slots_local(cx, leaf), *each])
    doc = "Restores each covered state as if it were active, and pushes it."
    return cx.function(body, loader_parameter(cx), f"unsigned {active}", doc=doc)


def _histories_function(cx: Context) -> Function:
    saved, slots = map(cx.names.free, ("saved", "slots"))
    cases = []
    for owner, count in cx.plan.exits.remembered.items():
        memory = cx.layout.history(owner)
        first = f"{slots}[{cx.layout.region(owner) if cx.tree.has_regions else 0}]"
        copy = f"statec_copy({memory}, &{first}, sizeof {memory});"
        cases.append(StateCase([owner], [Line(f"{memory} = {first};" if count == 1 else copy)]))
    forget = Case((), [note_migration(cx)])
    each = Switch(
        f"statec_load_history({loader(cx)}, {saved}, {slots})", [*as_cases(cx, cases), forget]
    )
    body = _each_record(cx, saved, "STATEC_HISTORY", [slots_local(cx, slots), each])
    return cx.function(body, loader_parameter(cx))


def _deferral_function(cx: Context) -> Function:
    type_, rows = cx.names.free("type"), []
    for signal in (event.signal for event in saves(cx).events if event.signal.is_deferred):
        states = [
            name for name, state in cx.machine.states.items() if signal.subject in state.defer
        ]
        test = "true" if ROOT in states else any_of(*map(cx.is_active, states)).text
        if ROOT not in states:
            cx.use("self")
        rows.append(([cx.names.event(signal.subject)], test))
    cx.may_ignore("self")
    doc = "Does an active state defer the event?"
    return cx.function(
        lookup(type_, rows, "false"), f"unsigned {type_}", result="bool", doc=doc, const=True
    )


def _queue_function(cx: Context) -> Function:
    saved, info, event = map(cx.names.free, ("saved", "info", "event"))
    load, pointer, cases = loader(cx), f"{cx.layout.queued_type} *", []
    for each in (each for each in saves(cx).events if each.parameters):
        args, code = f"{event}->args.{each.signal.subject}", list[Statement]()
        for field in each.parameters or ():
            read = read_field(
                cx, field, find(cx, saved, field.keys), f"{args}.{field.variable.name}"
            )
            code.append(If(f"!{read}", [note_migration(cx)]))
        cases.append(Case([cx.names.event(each.signal.subject)], code))
    for state in cx.plan.timers.carried_through:
        read = read_time(cx, find(cx, saved, (DONE_LATE,)), cx.layout.done_late(state))
        cases.append(Case([cx.names.signal(Trigger.DONE, state)], [discarded(read)]))
    is_deferred = cx.call(cx.helper("is_deferred"), f"{info}->type") if cx.needs.defers else "false"
    add = f"statec_load_event({load}, {saved}, {is_deferred}, {QUEUE})"
    body: Body = [
        local(f"const StatecEventInfo *{info} = statec_event_info({load}, {saved});"),
        If(f"{info} == NULL", [Jump("continue;")]),
        local(f"{pointer}{event} = ({pointer}){add};"),
        Line(f"{event}->type = ({cx.layout.signal_type}){info}->type;"),
        *([Switch(f"{event}->type", cases)] if cases else []),
    ]
    return cx.function(_each_record(cx, saved, "STATEC_EVENT", body), loader_parameter(cx))
