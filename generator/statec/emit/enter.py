"""Enter, and the functions that call it for default entry."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from functools import partial

from statec.cgen.tree import (
    Body,
    Function,
    Line,
    Statement,
    guarded,
    paragraphs,
    returning,
)
from statec.emit import children, timers
from statec.emit.context import Context, Helpers
from statec.emit.moves import enter_call, perform
from statec.emit.queue import raise_signal
from statec.emit.state_data import reset
from statec.emit.switches import StateCase, switch_on
from statec.model.machine import ROOT, State, Trigger
from statec.plan.inlining import Inline
from statec.plan.needs import may_use_macro
from statec.plan.paths import finished_by, initial_path

_ONLY_PLACE = "The only place where a state becomes active."


def helpers(cx: Context) -> Helpers:
    parallel = (state for state in reversed(cx.machine.inner_states) if state.has_regions)
    return {
        **{
            cx.names.helper("finished", state.name): partial(_finished, cx, state)
            for state in parallel
        },
        **{
            cx.names.helper("enter_inside", name): partial(_entry_function, cx, name)
            for name in cx.plan.entries.cases
            if name != ROOT
        },
        cx.names.helper("activate"): partial(_activate, cx),
        cx.names.helper("enter"): partial(_enter, cx),
    }


def default_entries(cx: Context) -> Helpers:
    parents = (state for state in cx.machine.inner_states if state.children)
    return {cx.names.helper("begin", state.name): partial(_begin, cx, state) for state in parents}


def on_entry(cx: Context, state: State) -> list[Statement]:
    code = [*reset(cx, state), *cx.code.actions(state.enter)]
    return [*code, *children.start(cx, state), *timers.start(cx, state.name)]


def _enter(cx: Context) -> Function:
    next_ = cx.names.free("next")
    if cx.plan.entries.has_activate:
        store, doc = (
            [cx.run(cx.helper("activate"), next_)],
            "Activates a state and runs its entry code.",
        )
    else:
        store, doc = _store(cx, next_), _ONLY_PLACE
    body = paragraphs(store, _entry_switch(cx, ROOT))
    parameter = f"{cx.names.state_type} {next_}"
    return cx.function(body, parameter, inline=cx.plan.inlining.enter, doc=doc)


def _activate(cx: Context) -> Function:
    next_ = cx.names.free("next")
    parameter = f"{cx.names.state_type} {next_}"
    doc = f"{_ONLY_PLACE} One that resumes needs no more than this."
    return cx.function(_store(cx, next_), parameter, inline=Inline.HINT, doc=doc)


def _store(cx: Context, next_: str) -> list[Line]:
    slot = cx.layout.active()
    if cx.tree.has_regions:
        slot = f"self->active[{cx.helper('region_of')}({next_})]"
    store = [Line(f"{slot} = ({cx.layout.state_type}){next_};"), *_show_flags(cx, next_)]
    if cx.needs.defers:
        store.append(Line("statec_queue_moved(&self->queue);"))
    if cx.options.probes:
        store.append(Line(f"STATEC_PROBE_ENTER(self, {next_});"))
    return store


def _entry_function(cx: Context, parent: str) -> Function:
    if cx.plan.timers.by_state.keys().isdisjoint(_from_down(cx, parent)):
        cx.may_ignore("self")
    next_ = f"{cx.names.state_type} {cx.names.free('next')}"
    doc = f"What {parent} and the states inside it do as they enter."
    return cx.function(_entry_switch(cx, parent), next_, inline=cx.plan.inlining.entry, doc=doc)


def _entry_switch(cx: Context, outer: str) -> list[Statement]:
    next_, states = cx.names.free("next"), cx.machine.states
    cases: dict[Hashable, StateCase] = {}
    for name in cx.plan.entries.cases[outer]:
        if name != outer and name in cx.plan.entries.cases:
            call = cx.run(cx.helper("enter_inside", name), next_)
            cases[name] = StateCase([*_from_down(cx, name)], [call])
        elif body := [*on_entry(cx, states[name]), *_finishing(cx, states[name])]:
            key = _same_code(cx, states[name], body) or name
            earlier = cases[key].leaves if key in cases else ()
            cases[key] = StateCase([*earlier, name], body)
    return switch_on(cx, next_, [*cases.values()])


def _same_code(cx: Context, state: State, body: Body) -> tuple[str, ...]:
    """A key that is equal for states that can share a case. It is empty if this one cannot."""
    lines = tuple(statement.text for statement in body if isinstance(statement, Line))
    has_macro = any(may_use_macro(node) for action in state.enter for node in action.walk())
    return (
        lines
        if len(lines) == len(body) and not has_macro and not cx.options.line_directives
        else ()
    )


def _from_down(cx: Context, name: str) -> Iterator[str]:
    yield name
    for child in cx.machine.states[name].children:
        yield from _from_down(cx, child)


def _show_flags(cx: Context, next_: str) -> Iterator[Line]:
    tests: dict[str, list[str]] = {flag: [] for flag in cx.machine.show_flags}
    for state in cx.machine.states.values():
        for flag in state.show:
            is_plain = not state.children and not cx.tree.has_regions
            plain = f"{next_} == {cx.names.state(state.name)}"
            tests[flag].append(plain if is_plain else cx.is_active(state.name).text)
    for flag, any_of in tests.items():
        yield Line(f"self->show.{flag} = {' || '.join(any_of)};")


def _finishing(cx: Context, state: State) -> Iterator[Statement]:
    """A final state finishes its parent, and perhaps the regions around that."""
    for depth, name in enumerate(finished_by(cx.machine, state) if state.final else ()):
        if cx.plan.is_heard(Trigger.DONE, name):
            condition = cx.call(cx.helper("finished", name)) if depth else ""
            keeps = state.carry and name in cx.plan.timers.carried_through
            keep = [Line(f"{cx.layout.done_late(name)} = self->late;")] if keeps else []
            yield from guarded(condition, [*keep, raise_signal(cx, Trigger.DONE, name)])


def _finished(cx: Context, state: State) -> Function:
    def has_finished(region: State) -> str:
        if region.has_regions:
            return cx.call(cx.helper("finished", region.name))
        finals = [cx.is_active(c).text for c in region.children if cx.machine.states[c].final]
        return f"({' || '.join(finals)})" if len(finals) > 1 else "".join(finals) or "false"

    test = " && ".join(has_finished(cx.machine.states[name]) for name in state.children)
    doc = f"Is every region of {state.name} in a final state?"
    return cx.function([returning(test)], result="bool", doc=doc, const=True)


def _begin(cx: Context, state: State) -> Function:
    inside = perform(cx, initial_path(cx.machine, state.name, state.initial))
    content = "all its regions" if state.has_regions else "its initial state"
    doc = f"Enters {state.name} and {content}."
    return cx.function(
        [enter_call(cx, cx.names.state(state.name)), *inside],
        inline=cx.plan.inlining.begin,
        doc=doc,
    )
