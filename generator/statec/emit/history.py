"""The function that enters what a history remembers."""

from __future__ import annotations

from statec.cgen.tree import (
    RETURN,
    Case,
    Function,
    If,
    Note,
    Statement,
    Switch,
)
from statec.emit.arms import Arm, as_cases, select
from statec.emit.context import Context
from statec.emit.steps import enter_call, path_code
from statec.model.machine import History, State
from statec.plan.paths import default_entry, entry_path, initial_path


def resume_function(cx: Context, history: History) -> Function:
    parent = cx.machine.states[history.parent]
    body = path_code(cx, initial_path(cx.machine, parent.name, history.default))
    if parent.name in cx.plan.exits.remembered:
        arms = _deep_arms(cx, parent, parent) if history.deep else _shallow_arms(cx, parent)
        first_visit = [Note("The first visit."), *body]
        memory = _memory(cx, parent, parent)
        if parent.has_regions:
            body = [If(f"{memory} == {cx.names.no_state}", [*first_visit, RETURN]), *arms[0].body]
        else:
            body = [Switch(memory, [*as_cases(cx, arms), Case((), first_visit)])]
    comment = history.doc or f"Goes back to where {parent.name or 'the machine'} was."
    return cx.helper(cx.names.helper("resume", history.name), body, comment=comment)


def _memory(cx: Context, owner: State, state: State) -> str:
    """Where the history of `owner` keeps the slot of `state`."""
    if cx.plan.exits.remembered[owner.name] == 1:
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
