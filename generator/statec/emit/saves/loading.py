"""`load` and three of its stages: check, resume and finish. The fourth is in restoring.py."""

from __future__ import annotations

from functools import partial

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
    Note,
    Statement,
    all_of,
    any_of,
    counting,
    enum_switch,
    guarded,
    local,
    paragraphs,
    returning,
)
from statec.emit import children
from statec.emit.context import Context, Helpers
from statec.emit.moves import perform
from statec.emit.queue import raise_signal
from statec.emit.saves.fields import loader, note_migration, saves
from statec.emit.saves.restoring import child_stage, each_state, loader_parameter, slots_local
from statec.emit.saves.tables import schema_name
from statec.emit.settling import busy_flag, mark_busy, settle_call
from statec.emit.state_data import with_suspended_data
from statec.emit.switches import StateCase, switch_on
from statec.model.machine import ROOT, State, Trigger
from statec.plan.paths import Do, Operation, default_entry, entry_path, finished_by, initial_path

_ACCEPTED = "STATEC_LOAD_EXACT"


def helpers(cx: Context) -> Helpers:
    builders = {
        "check_save": _check_function,
        "wake_state": _state_resume_function,
        "wake": _resume_function,
        "is_suspended": _suspended_function,
        "finish_load": _finish_function,
    }
    return {cx.names.helper(name): partial(build, cx) for name, build in builders.items()}


def load(cx: Context) -> Body:
    buffer, size, saved, migrated, result = map(
        cx.names.free, ("buffer", "size", "saved", "migrated", "result")
    )

    def stage(name: str) -> str:
        return cx.call(cx.names.function("load_part"), saved, f"STATEC_{name}", f"&{migrated}")

    return [
        local(f"const StatecRecord {saved} = statec_open_save({buffer}, {size});"),
        If(f"{saved} == NULL", [returning("STATEC_LOAD_CORRUPT")]),
        local(f"bool {migrated} = false;"),
        local(f"const StatecLoad {result} = {stage('CHECK')};"),
        If(f"{result} != {_ACCEPTED}", [returning(result)]),
        *(Line(f"(void){stage(name)};") for name in ("RESTORE", "RESUME", "FINISH")),
        returning(f"{migrated} ? STATEC_LOAD_MIGRATED : STATEC_LOAD_EXACT"),
    ]


def load_part(cx: Context) -> Body:
    state, saved, stage, migrated = map(cx.names.free, ("load", "saved", "stage", "migrated"))
    resume = [cx.run(cx.helper("wake"), f"&{state}")] if saves(cx).resuming_states else []
    stages = {
        "STATEC_RESTORE": [cx.run(cx.helper("restore"), f"&{state}")],
        "STATEC_RESUME": resume,
        "STATEC_FINISH": [cx.run(cx.helper("finish_load"), f"&{state}")],
    }
    # With a queue it is busy throughout, so that events from a parent's `resume` wait.
    after = [] if cx.needs.queue else mark_busy(cx, "false")
    return [
        local(f"const StatecLoader {state} = {{&{schema_name(cx)}, {saved}, {migrated}}};"),
        If(f"{stage} == STATEC_CHECK", [returning(cx.call(cx.helper("check_save"), f"&{state}"))]),
        *mark_busy(cx, "true"),
        enum_switch(stage, [Case([name], code) for name, code in stages.items() if code]),
        *after,
        returning(_ACCEPTED),
    ]


def _check_function(cx: Context) -> Function:
    slots, result = map(cx.names.free, ("slots", "result"))
    fault = Line("(void)statec_debug_fault(STATEC_FAULT_REENTERED, self);")
    body: list[Statement] = [
        If(busy_flag(cx), [fault, returning("STATEC_LOAD_NO_ROOM")]),
        slots_local(cx, slots),
    ]
    own = f"statec_check_save({loader(cx)}, {slots})"
    if checks := [child_stage(cx, child, "STATEC_CHECK") for child in saves(cx).children]:
        body.append(local(f"StatecLoad {result} = {own};"))
        body += (If(f"{result} == {_ACCEPTED}", [Line(f"{result} = {each};")]) for each in checks)
    body.append(returning(result if checks else own))
    doc = "Every refusal comes from here, before anything has changed."
    return cx.function(body, loader_parameter(cx), result="StatecLoad", doc=doc)


def _resume(cx: Context, state: State) -> list[Statement]:
    running = (child for child in saves(cx).children if child.variable.name in state.run)
    calls = (Line(f"(void){child_stage(cx, child, 'STATEC_RESUME')};") for child in running)
    return [*cx.code.actions(state.resume), *calls]


def _state_resume_function(cx: Context) -> Function:
    state, names = (
        cx.names.free("state"),
        [name for name in saves(cx).resuming_states if name != ROOT],
    )
    cases = [StateCase([name], _resume(cx, cx.machine.states[name])) for name in names]
    cx.may_ignore("self", cx.names.free("load"))
    return cx.function(switch_on(cx, state, cases), loader_parameter(cx), f"unsigned {state}")


def _resume_function(cx: Context) -> Function:
    load, state = loader(cx), cx.names.free("state")
    check = [If(f"!statec_was_running({load})", [RETURN])]
    states: list[Statement] = []
    suspended: Body = []
    if names := [name for name in saves(cx).resuming_states if name != ROOT]:
        if any(name in cx.plan.suspension.coverable for name in names):
            suspended = _resume_suspended(cx)
        run = [cx.run(cx.helper("wake_state"), load, state)]
        states = each_state(cx, "self->active" if cx.tree.has_regions else "&self->state", run)
    cx.may_ignore("self")
    body = paragraphs(check, _resume(cx, cx.machine.root), suspended, states)
    doc = "Runs `resume`: the machine's, the suspended states' bottom first, then the active ones'."
    return cx.function(body, loader_parameter(cx), doc=doc)


def _resume_suspended(cx: Context) -> Body:
    i, entry, state, around = map(cx.names.free, ("i", "entry", "state", "around"))
    const, type_ = "" if cx.plan.suspension.swapped else "const ", cx.names.state_type
    each: list[Statement] = [
        local(f"{const}{cx.layout.covered_type} *{entry} = &self->stack[{i}];")
    ]
    if not cx.tree.nested:
        run = [cx.run(cx.helper("wake_state"), loader(cx), f"{entry}->state")]
        each.append(If(f"{entry}->suspended", with_suspended_data(cx, entry, "", run)))
        return [Block(each, counting(i, "self->stack_depth"))]
    each.append(If(f"{entry}->suspended == {cx.names.no_state}", [Jump("continue;")]))
    if cx.plan.suspension.swapped:
        home = f"{cx.helper('parent')}(({type_}){entry}->suspended)"
        common = f"{cx.helper('common')}({cx.current_state()}, {home})"
        each.append(local(f"const {type_} {around} = {common};"))
    following = f"statec_next_state(&{schema_name(cx)}, &{entry}->state, 1, {state})"
    header = f"for (unsigned {state} = {entry}->suspended; {state} != 0; {state} = {following})"
    loop = Block([cx.run(cx.helper("wake_state"), loader(cx), state)], header)
    each += with_suspended_data(cx, entry, around, [loop])
    return [Block(each, counting(i, "self->stack_depth"))]


def _finish_function(cx: Context) -> Function:
    load, needs = cx.names.free("load"), cx.needs
    own = [Line(f"(void){child_stage(cx, k, 'STATEC_FINISH')};") for k in saves(cx).children]
    ending: list[Statement] = []
    if needs.queue:
        migrated = f"*{loader(cx)}->migrated"
        ending.append(If(migrated, [Line("statec_queue_moved(&self->queue);")]))
        has_new = f"self->queue.count != statec_count({load}->machine, STATEC_EVENT)"
        ending.append(If(Condition(f"{migrated} || {has_new}", is_loose=True), [settle_call(cx)]))
    elif needs.settles:
        ending.append(If(f"*{loader(cx)}->migrated", [settle_call(cx)]))
    ending += [Line("self->stack_fault = false;")] if needs.stack and needs.settles else []
    ending += mark_busy(cx, "false") if needs.queue else []
    body = paragraphs([*own, *_match_children(cx)], _new_finals(cx), _default_entries(cx), ending)
    cx.may_ignore(*([] if body else ["self"]), load)
    doc = "Adapts the restored machine to any change of the spec, and runs to completion."
    return cx.function(body, loader_parameter(cx), doc=doc)


def _match_children(cx: Context) -> list[Statement]:
    """A child runs exactly while a state that runs it is active or suspended."""
    code: list[Statement] = []
    for name, plan in cx.plan.children.items():
        terms = []
        for state in (state.name for state in cx.machine.states.values() if name in state.run):
            terms.append(
                Condition(f"statec_was_running({loader(cx)})")
                if state == ROOT
                else cx.is_active(state)
            )
            if state in cx.plan.suspension.coverable:
                terms.append(Condition(cx.call(cx.helper("is_suspended"), cx.names.state(state))))
        state = cx.code.child_call(name, ["state"])
        note = [note_migration(cx)] if name in saves(cx).fields[ROOT] else []
        stop = If(f"{state} != {plan.names.no_state}", [children.call(cx, name, "stop"), *note])
        start = If(f"{state} == {plan.names.no_state}", [*children.start_child(cx, name), *note])
        code.append(If(any_of(*terms), [start], [stop]) if terms else stop)
    return code


def _suspended_function(cx: Context) -> Function:
    state, i = map(cx.names.free, ("state", "i"))
    entry = f"self->stack[{i}]"
    test = f"{entry}.suspended && {entry}.state == {state}"
    if cx.tree.nested:
        last = f"{cx.helper('last_inside')}(({cx.names.state_type}){state})"
        test = f"{entry}.suspended != 0 && {entry}.suspended <= {state} && {state} <= {entry}.state"
        test += f" && {entry}.state <= (unsigned){last}"
    body: Body = [
        Block([If(test, [returning("true")])], counting(i, "self->stack_depth")),
        returning("false"),
    ]
    return cx.function(body, f"unsigned {state}", result="bool", const=True)


def _new_finals(cx: Context) -> list[Statement]:
    """No Enter runs for a state that has become final, so its `done` is raised here."""
    finals: dict[str, list[Condition]] = {}
    for state in (s for s in cx.machine.inner_states if s.final and not s.is_resting):
        for name in finished_by(cx.machine, state):
            if cx.plan.is_heard(Trigger.DONE, name):
                became = f"statec_became_final({loader(cx)}, {cx.names.state(state.name)})"
                finals.setdefault(name, []).append(all_of(cx.is_active(state.name), became))
    code: list[Statement] = []
    for name in (name for name in reversed(list(cx.machine.states)) if name in finals):
        terms = (
            [Condition(f"({term})") for term in finals[name]] if finals[name][1:] else finals[name]
        )
        whole = cx.call(cx.helper("finished", name)) if cx.machine.states[name].has_regions else ""
        code.append(If(all_of(any_of(*terms), whole), [raise_signal(cx, Trigger.DONE, name)]))
    return code


def _default_entries(cx: Context) -> list[Statement]:
    """Enters the children that a restored state has gained since the save was written."""
    code: list[Statement] = []
    for state in (state for state in cx.machine.states.values() if state.children):
        name = state.name
        is_bare = cx.holds(cx.layout.active(name), name)
        if not state.has_regions:
            code += [If(is_bare, _enter_initial(cx, state))] if name != ROOT else []
            continue
        is_missing = {
            region: cx.holds(cx.layout.active(region), ROOT) for region in state.children
        } | {state.children[0]: is_bare}
        regions: list[Statement] = []
        if state.initial and name != ROOT:
            regions.append(If(all_of(*is_missing.values()), _enter_initial(cx, state)))
        for region, test in is_missing.items():
            named = state.initial.targets if state.initial else ()
            targets = tuple(each for each in named if cx.machine.is_inside(each, region))
            path = [default_entry(cx.machine.states[region])]
            if targets:
                path = [Operation(Do.ENTER, region), *entry_path(cx.machine, region, targets)]
            regions.append(If(test, [*perform(cx, path), note_migration(cx)]))
        is_active = f"statec_was_running({loader(cx)})" if name == ROOT else cx.is_active(name)
        code += guarded(is_active, regions)
    return [Note("States that are new inside the restored ones."), *code] if code else []


def _enter_initial(cx: Context, state: State) -> Body:
    return [*perform(cx, initial_path(cx.machine, state.name, state.initial)), note_migration(cx)]
