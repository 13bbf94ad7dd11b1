"""Errors that only show in the machine as a whole."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container

from statec.model.always_cycles import check_always_cycles
from statec.model.machine import Effect, History, Machine
from statec.model.reachability import reachable
from statec.syntax.problems import Problems

_LONGEST_HISTORY_CHAIN = 8


def check_structure(machine: Machine, flawed: Container[str], problems: Problems) -> None:
    _check_stack_or_regions(machine, problems)
    for history in machine.histories.values():
        _check_default(machine, history, problems)
    _check_suspended_timers(machine, problems)
    check_always_cycles(machine, flawed, problems)


def _check_stack_or_regions(machine: Machine, problems: Problems) -> None:
    parallel = next((state for state in machine.states.values() if state.has_regions), None)
    uses = (t for t in machine.transitions if t.effect in (Effect.PUSH, Effect.POP) or t.clear)
    if parallel and (first := next(uses, None)):
        other = (machine.states[parallel.children[0]].span, "a region")
        help = "to come back to where regions were, use a `history`"
        problems.error(first.span, "a spec uses the stack or `regions`, not both", help, other)


def _check_default(machine: Machine, start: History, problems: Problems) -> None:
    """Other defaults lead further in, so only histories of one parent can form a cycle."""
    history = start
    for _ in range(_LONGEST_HISTORY_CHAIN):
        following = machine.histories.get(next(iter(history.default.targets), ""))
        if following is None or following.parent != start.parent:
            return
        history = following
        if history is start:
            break
    fault = "leads back to itself" if history is start else "never reaches a state"
    problems.error(
        start.span, f"the default of `{start.name}` {fault}", "name a state in `initial`"
    )


def _check_suspended_timers(machine: Machine, problems: Problems) -> None:
    """A suspended state's timer waits, so no state above it may use the same field."""
    users = Counter(t.timer for t in machine.transitions if t.timer)
    shared = [t for t in machine.transitions if t.timer and users[t.timer] > 1]
    for push in (t for t in machine.transitions if t.suspend and shared):
        around = machine.lineage(push.source)
        waiting = {
            t.timer: t
            for t in shared
            if t.source in around or machine.is_inside(t.source, push.source)
        }
        for state in reachable(machine, push.targets) if waiting else ():
            for t in state.transitions:
                if waiting.get(t.timer, t) is not t:
                    message = f"the timer `{t.timer}` can start while another of that name waits"
                    other = (waiting[t.timer].span, "this one can be suspended")
                    problems.error(t.span, message, "rename one", other)
                    return
