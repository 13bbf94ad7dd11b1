"""Enter, and the functions that call it for default entry."""

from __future__ import annotations

from collections.abc import Iterator

from statec.cgen.tree import (
    RETURN,
    Function,
    If,
    Line,
    Statement,
    guarded,
    paragraphs,
    returning,
)
from statec.emit import timers
from statec.emit.arms import Arm, switch_on
from statec.emit.context import Context
from statec.emit.history import resume_function
from statec.emit.steps import enter_call, path_code
from statec.emit.waiting import raise_signal
from statec.model.machine import State, Trigger
from statec.plan.paths import finished_by, initial_path


def enter_function(cx: Context) -> Function:
    names = cx.names
    next_, resumed = names.free("next"), names.free("resumed")
    slot = f"self->active[{names.helper('region_of')}({next_})]"
    store = [
        Line(f"{slot if cx.tree.has_regions else cx.active()} = ({cx.plan.state_storage}){next_};"),
        *_show_flags(cx, next_),
    ]
    if cx.needs.defers:
        store.append(Line("statec_queue_moved(&self->queue);"))
    if cx.options.probes:
        store.append(Line(f"STATEC_PROBE_ENTER(self, {next_});"))

    awaited = {signal.subject for signal in cx.plan.signals_of(Trigger.DONE)}
    states = cx.machine.inner_states
    bodies = ((s.name, [*on_entry(cx, s), *_finishing(cx, s, awaited)]) for s in states)
    actions = switch_on(cx, next_, [Arm([name], body) for name, body in bodies if body])
    parameters = [f"{names.state_type} {next_}"]
    if cx.needs.suspends:
        parameters.append(f"bool {resumed}")
        actions = paragraphs([If(resumed, [RETURN])], actions) if actions else []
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
            tests[flag].append(plain if is_plain else cx.is_active(state.name).text)
    for flag, any_of in tests.items():
        yield Line(f"self->show.{flag} = {' || '.join(any_of)};")


def _finishing(cx: Context, state: State, awaited: set[str]) -> Iterator[Statement]:
    """A final state finishes its parent, and perhaps the regions around that."""
    if not state.final:
        return
    for depth, name in enumerate(finished_by(cx.machine, state)):
        if name in awaited:
            condition = cx.call(cx.names.helper("finished", name)) if depth else ""
            yield from guarded(condition, [raise_signal(cx, Trigger.DONE, name)])


def finished_functions(cx: Context) -> Iterator[Function]:
    def has_finished(name: str) -> str:
        state = cx.machine.states[name]
        if state.has_regions:
            return cx.call(cx.names.helper("finished", name))
        finals = [cx.is_active(c).text for c in state.children if cx.machine.states[c].final]
        return f"({' || '.join(finals)})" if len(finals) > 1 else "".join(finals) or "false"

    for state in reversed(cx.machine.inner_states):
        if state.has_regions:
            body = [returning(" && ".join(map(has_finished, state.children)))]
            name = cx.names.helper("finished", state.name)
            comment = f"Is every region of {state.name} in a final state?"
            yield Function(name, "bool", [cx.const_self_parameter], body, comment)


def entry_functions(cx: Context) -> Iterator[Function]:
    for history in cx.machine.histories.values():
        yield resume_function(cx, history)
    for state in cx.machine.inner_states:
        if state.children:
            body = [
                enter_call(cx, cx.names.state(state.name)),
                *path_code(cx, initial_path(cx.machine, state.name, state.initial)),
            ]
            content = "all its regions" if state.has_regions else "its initial state"
            comment = f"Enters {state.name} and {content}."
            yield cx.helper(cx.names.helper("begin", state.name), body, comment=comment)
