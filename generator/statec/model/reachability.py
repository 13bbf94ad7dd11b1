"""Which states a machine can get to, if every condition could hold."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from statec.model.machine import ROOT, Effect, Machine, State, Transition, Trigger
from statec.syntax import c_ast as c


def reachable(
    machine: Machine, targets: Iterable[str], follows: Callable[[Transition], bool] = lambda _: True
) -> Iterator[State]:
    """Each state that can be active after a move to the targets, until a `pop`."""
    pending = list(targets)
    aimed_at: set[str] = set()
    seen: set[str] = set()
    while pending:
        target = pending.pop()
        if target in aimed_at:
            continue
        aimed_at.add(target)
        if history := machine.histories.get(target):
            pending += history.default.targets
        elif initial := machine.states[target].initial:
            pending += initial.targets
        for name in machine.lineage(target):
            if name not in seen and (state := machine.states.get(name)):
                seen.add(name)
                yield state
                pending += (to for t in state.transitions if follows(t) for to in t.targets)
                pending += _entered_by_default(machine, state)


def _entered_by_default(machine: Machine, state: State) -> Iterator[str]:
    if state.has_regions:
        yield from state.children
    # A shallow history enters a child by default, however it was entered before.
    if state.parent in machine.history_parents:
        yield state.name


def holds_target(machine: Machine, t: Transition) -> bool:
    """True for an any-state condition, which does nothing while its target is active."""
    return (
        t.trigger in (Trigger.WHEN, Trigger.ALWAYS)
        and bool(t.targets)
        and not t.reenter
        and all(machine.is_inside(name, t.source) for name in held_states(machine, t))
    )


def held_states(machine: Machine, t: Transition) -> list[str]:
    """The targets, with a history's parent in place of the history."""
    histories = machine.histories
    return [histories[name].parent if name in histories else name for name in t.targets]


def points_inside(machine: Machine, t: Transition) -> bool:
    return bool(t.targets) and all(machine.is_inside(name, t.source) for name in t.targets)


def leaves_source(machine: Machine, t: Transition) -> bool:
    """True for a move that exits its own state, even if it enters it again."""
    if t.effect is Effect.STAY or t.suspend or t.source == ROOT:
        return False
    return t.reenter or machine.states[t.source].has_regions or not points_inside(machine, t)


def is_true(condition: c.Expr | None) -> bool:
    """True for no condition at all, and for one that is plainly true."""
    match condition:
        case None | c.Name(text="true") | c.Literal(text="1"):
            return True
        case c.Paren():
            return is_true(condition.inner)
    return False


def unused_ends(machine: Machine) -> set[str]:
    """The `Done` of each sequence whose last step leads elsewhere. That is no mistake."""
    ends = {state.name for state in machine.inner_states if state.carry}
    return ends - {state.name for state in reachable(machine, [ROOT])} if ends else ends
