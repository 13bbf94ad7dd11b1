"""Enter, and the functions that call it for default entry and for history."""

from __future__ import annotations

from collections.abc import Iterator

from statec.emit import timers
from statec.emit.arms import Arm, select, switch_on
from statec.emit.context import Context
from statec.emit.ctree import (
    RETURN,
    Case,
    Function,
    If,
    Line,
    Note,
    Statement,
    Switch,
    guarded,
    paragraphs,
    returning,
)
from statec.emit.steps import enter_call, path_code
from statec.emit.waiting import raise_signal
from statec.model.machine import ROOT, History, State, Trigger
from statec.plan.paths import default_entry, entry_path, initial_path


def enter_function(cx: Context) -> Function:
    names = cx.names
    next_, resumed = names.free("next"), names.free("resumed")
    slot = f"self->active[{names.helper('region_of')}({next_})]"
    store = [
        Line(f"{slot if cx.tree.has_regions else cx.active()} = ({cx.plan.state_storage}){next_};"),
        *_show_flags(cx, next_),
    ]
    if cx.needs.defers and cx.needs.queue:
        store.append(Line("statec_queue_moved(&self->queue);"))
    if cx.options.probes:
        store.append(Line(f"STATEC_PROBE_ENTER(self, {next_});"))

    awaited = {signal.subject for signal in cx.plan.signals_of(Trigger.DONE)}
    states = [state for state in cx.machine.states.values() if state.name != ROOT]
    bodies = ((s.name, [*on_entry(cx, s), *_finishing(cx, s, awaited)]) for s in states)
    actions = switch_on(cx, next_, [Arm([name], body) for name, body in bodies if body])
    parameters = [f"{names.state_type} {next_}"]
    if cx.needs.suspends:
        parameters.append(f"bool {resumed}")
        actions = [If(resumed, [RETURN]), *actions] if actions else []
    comment = "The only place where a state becomes active."
    return cx.helper(
        names.helper("enter"), paragraphs(store, actions), *parameters, comment=comment
    )


def on_entry(cx: Context, state: State) -> list[Statement]:
    return [*cx.snippets.actions(state.enter), *timers.start(cx, state.name)]


def _show_flags(cx: Context, next_: str) -> Iterator[Line]:
    tests: dict[str, list[str]] = {flag: [] for flag in cx.machine.show_flags}
    for state in cx.machine.states.values():
        for flag in dict.fromkeys(state.show):
            is_plain = not state.children and not cx.tree.has_regions
            plain = f"{next_} == {cx.names.state(state.name)}"
            tests[flag].append(plain if is_plain else cx.is_active(state.name))
    for flag, any_of in tests.items():
        yield Line(f"self->show.{flag} = {' || '.join(any_of)};")


def _finishing(cx: Context, state: State, awaited: set[str]) -> Iterator[Statement]:
    """A final state finishes its parent, and perhaps the regions around that."""
    if not state.final:
        return
    for depth, name in enumerate(cx.machine.ancestors(state.name)):
        if depth and not cx.machine.states[name].has_regions:
            return
        if name in awaited:
            condition = cx.call(cx.names.helper("finished", name)) if depth else ""
            yield from guarded(condition, [raise_signal(cx, Trigger.DONE, name)])


def finished_functions(cx: Context) -> Iterator[Function]:
    def has_finished(name: str) -> str:
        state = cx.machine.states[name]
        if state.has_regions:
            return cx.call(cx.names.helper("finished", name))
        finals = [cx.is_active(c) for c in state.children if cx.machine.states[c].final]
        return f"({' || '.join(finals)})" if len(finals) > 1 else "".join(finals) or "false"

    for state in reversed(list(cx.machine.states.values())):
        if state.has_regions and state.name != ROOT:
            body = [returning(" && ".join(map(has_finished, state.children)))]
            name = cx.names.helper("finished", state.name)
            yield Function(name, "bool", [cx.const_self_parameter], body)


def entry_functions(cx: Context) -> Iterator[Function]:
    for history in cx.machine.histories.values():
        yield _resume_function(cx, history)
    for state in cx.machine.states.values():
        if state.children and state.name != ROOT:
            body = [
                enter_call(cx, cx.names.state(state.name)),
                *path_code(cx, initial_path(cx.machine, state.name, state.initial)),
            ]
            yield cx.helper(cx.names.helper("begin", state.name), body)


def _resume_function(cx: Context, history: History) -> Function:
    parent = cx.machine.states[history.parent]
    body = path_code(cx, initial_path(cx.machine, parent.name, history.default))
    if parent.name in cx.plan.remembered:
        arms = _deep_arms(cx, parent, parent) if history.deep else _shallow_arms(cx, parent)
        cases = [Case([cx.names.state(leaf) for leaf in arm.leaves], arm.body) for arm in arms]
        first_visit = Case((), [Note("The first visit."), *body])
        memory = _memory(cx, parent, parent)
        body = [Switch(memory, [*cases, first_visit])]
        if parent.has_regions:
            unvisited = If(f"{memory} == {cx.names.no_state}", [*first_visit.body, RETURN])
            body = [unvisited, *arms[0].body]
    comment = history.doc or f"Goes back to where {parent.name or 'the machine'} was."
    return cx.helper(cx.names.helper("resume", history.name), body, comment=comment)


def _memory(cx: Context, owner: State, state: State) -> str:
    """Where the history of `owner` keeps the slot of `state`."""
    if cx.plan.remembered[owner.name] == 1:
        return cx.history(owner.name)
    return f"{cx.history(owner.name)}[{cx.tree.slot[state.name] - cx.tree.slot[owner.name]}]"


def _shallow_arms(cx: Context, parent: State) -> list[Arm]:
    leaves = cx.tree.slot_leaves
    if parent.has_regions:
        return [Arm(leaves[parent.name], path_code(cx, entry_path(cx.machine, parent.name, ())))]
    children = (cx.machine.states[name] for name in parent.children)
    return [Arm(leaves[child.name], path_code(cx, [default_entry(child)])) for child in children]


def _deep_arms(cx: Context, owner: State, state: State) -> list[Arm]:
    """Enters what was active inside `state`: a whole path for each leaf, and regions in turn."""
    leaves = cx.tree.slot_leaves
    if not state.children:
        return [Arm([state.name], ())]
    arms: list[Arm] = []
    regions: list[Statement] = []
    for child in (cx.machine.states[name] for name in state.children):
        enter, inside = enter_call(cx, cx.names.state(child.name)), _deep_arms(cx, owner, child)
        if state.has_regions:
            regions += [enter, *select(cx, _memory(cx, owner, child), inside, leaves[child.name])]
        else:
            arms += [Arm(arm.leaves, [enter, *arm.body]) for arm in inside]
    return arms or [Arm(leaves[state.name], regions)]
