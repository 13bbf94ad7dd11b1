"""Warnings about a `push` that fills the stack."""

from __future__ import annotations

from statec.model.machine import Effect, Machine, Transition, Trigger
from statec.model.reachability import held_states, holds_target, is_true, reachable
from statec.syntax.problems import Problems

_SEARCH_BUDGET = 100_000  # states visited in looking for push cycles

# For each event or field: the states that take or defer it, with their first transition for it.
_Takers = dict[tuple[Trigger, str], dict[str, Transition | None]]


def warn_pushes(machine: Machine, problems: Problems) -> None:
    pushes = [t for t in machine.transitions if t.effect is Effect.PUSH]
    takers = _takers(machine) if pushes else {}
    others = []
    for push in pushes:
        if cause := _repeating_cause(machine, push, takers):
            (target,) = held_states(machine, push)
            what = f"`{cause}`" if push.trigger is Trigger.ON else f"change of `{cause}`"
            message = f"a second {what} pushes `{target}` onto itself"
            help = (
                f"add `if: not in({target})`, or give `{target}` a transition "
                f"`{{{push.trigger.value}: {cause}, pop: true}}`"
            )
            problems.warning("push-onto-itself", push.span, message, help)
        else:
            others.append(push)
    _warn_push_cycle(machine, others, problems)


def _takers(machine: Machine) -> _Takers:
    takers: _Takers = {}
    for state in machine.states.values():
        for event in state.defer:
            takers.setdefault((Trigger.ON, event), {})[state.name] = None
        for t in reversed(state.transitions):
            for subject in t.subjects:
                takers.setdefault((t.trigger, subject), {})[state.name] = t
    return takers


def _repeating_cause(machine: Machine, push: Transition, takers: _Takers) -> str | None:
    """An event or a watched field that still fires this `push` while its target is active."""
    target = machine.states[held_states(machine, push)[0]]
    if push.trigger not in (Trigger.ON, Trigger.CHANGED) or not is_true(push.guard):
        return None
    if push.reenter or target.is_resting or not machine.is_inside(target.name, push.source):
        return None
    between = machine.lineage(target.name, below=push.source)
    if any(t.trigger is Trigger.ALWAYS and is_true(t.condition) for t in target.transitions):
        return None
    for subject in push.subjects:
        states = takers[push.trigger, subject]
        if states[push.source] is push and not any(
            name in between or (target.children and machine.is_inside(name, target.name))
            for name in states
        ):
            return subject
    return None


def _warn_push_cycle(machine: Machine, pushes: list[Transition], problems: Problems) -> None:
    budget = _SEARCH_BUDGET
    warned: set[str] = set()
    for push in pushes:
        if holds_target(machine, push):
            continue
        target = machine.states.get(push.targets[0])
        if budget < 0 or push.source in warned or (target and target.is_resting):
            continue
        reached, can_shrink = _after_push(machine, push)
        budget -= len(reached)
        if push.source in reached and not can_shrink:
            message = "this `push` can repeat with no `pop` in between, until the stack is full"
            help = "go back with `pop: true`, or write `to` in place of `push`"
            problems.warning("push-cycle", push.span, message, help)
            warned |= reached


def _after_push(machine: Machine, push: Transition) -> tuple[set[str], bool]:
    """The states that follow, and whether one of them shrinks the stack."""
    reached = set()
    for state in reachable(machine, push.targets):
        reached.add(state.name)
        if any(t.effect is Effect.POP or t.clear for t in state.transitions):
            return reached, True
    return reached, False
