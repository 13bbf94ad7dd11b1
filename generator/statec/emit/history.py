"""The function that enters what a history remembers."""

from __future__ import annotations

from functools import partial

from statec.cgen.tree import (
    RETURN,
    Case,
    Function,
    If,
    Note,
    Statement,
    Switch,
)
from statec.emit.context import Context, Helpers
from statec.emit.moves import enter_call, perform
from statec.emit.switches import StateCase, as_cases, select
from statec.model.machine import ROOT, History, State
from statec.plan.paths import default_entry, entry_path, initial_path


def helpers(cx: Context) -> Helpers:
    return {
        cx.names.helper("resume", h.name): partial(_resume, cx, h)
        for h in cx.machine.histories.values()
    }


def _resume(cx: Context, history: History) -> Function:
    parent = cx.machine.states[history.parent]
    body = perform(cx, initial_path(cx.machine, parent.name, history.default))
    if parent.name in cx.plan.exits.remembered:
        cases = _deep_cases(cx, parent, parent) if history.deep else _shallow_cases(cx, parent)
        first_visit = [Note("The first visit."), *body]
        memory = _memory(cx, parent, parent)
        if parent.has_regions:
            body = [If(cx.holds(memory, ROOT), [*first_visit, RETURN]), *cases[0].body]
        else:
            body = [Switch(memory, [*as_cases(cx, cases), Case((), first_visit)])]
    doc = history.doc or f"Goes back to where {parent.name or 'the machine'} was."
    return cx.function(body, doc=doc)


def _memory(cx: Context, owner: State, state: State) -> str:
    """Where the history of `owner` keeps the slot of `state`."""
    if cx.plan.exits.remembered[owner.name] == 1:
        return cx.layout.history(owner.name)
    return f"{cx.layout.history(owner.name)}[{cx.tree.slot[state.name] - cx.tree.slot[owner.name]}]"


def _shallow_cases(cx: Context, parent: State) -> list[StateCase]:
    leaves = cx.tree.slot_leaves
    if parent.has_regions:
        paths = {parent.name: entry_path(cx.machine, parent.name, ())}
    else:
        paths = {name: [default_entry(cx.machine.states[name])] for name in parent.children}
    return [StateCase(leaves[name], perform(cx, path)) for name, path in paths.items()]


def _deep_cases(cx: Context, owner: State, state: State) -> list[StateCase]:
    """Enters what was active inside `state`: a whole path for each leaf, and regions in turn."""
    leaves = cx.tree.slot_leaves
    if not state.children:
        return [StateCase([state.name], ())]
    cases: list[StateCase] = []
    regions: list[Statement] = []
    for child in (cx.machine.states[name] for name in state.children):
        enter, inside = enter_call(cx, cx.names.state(child.name)), _deep_cases(cx, owner, child)
        if state.has_regions:
            regions += [enter, *select(cx, _memory(cx, owner, child), inside, leaves[child.name])]
        else:
            cases += [StateCase(case.leaves, [enter, *case.body]) for case in inside]
    return cases or [StateCase(leaves[state.name], regions)]
