"""Errors that only show in the machine as a whole."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container

from statec.model.machine import Effect, History, Machine, State, Transition, Trigger
from statec.model.reachability import holds_target, is_true, reachable
from statec.model.timers import shared_timer_advice
from statec.syntax.cycles import cycle_text
from statec.syntax.problems import Problems

_LONGEST_HISTORY_CHAIN = 8


def check_structure(machine: Machine, flawed: Container[str], problems: Problems) -> None:
    _check_stack_or_regions(machine, problems)
    for history in machine.histories.values():
        _check_default(machine, history, problems)
    _check_suspended_timers(machine, problems)
    _check_always_cycles(machine, flawed, problems)
    for group in machine.branches.values():
        _check_else(machine, group, problems)


def _check_else(machine: Machine, group: list[Transition], problems: Problems) -> None:
    holder = next((t for t in group if holds_target(machine, t)), None) if group[1:] else None
    if holder:
        message = "a holding condition cannot have `else`"
        help = (
            "write each branch as a transition of its own, since only the first true one counts; "
            "or add `reenter: true`"
        )
        problems.error(
            group[1].span,
            message,
            help,
            (holder.span, f"it is one because `{holder.targets[0]}` is inside its own state"),
        )


def _check_stack_or_regions(machine: Machine, problems: Problems) -> None:
    parallel = next((state for state in machine.states.values() if state.has_regions), None)
    uses = (t for t in machine.transitions if t.effect in (Effect.PUSH, Effect.POP) or t.clear)
    if parallel and (first := next(uses, None)):
        other = (machine.states[parallel.children[0]].span, "a region")
        help = "to return to the states that the regions were in, use a `history`"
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
        later = reachable(machine, push.targets, follows=lambda t: not t.clear) if waiting else ()
        for t in (t for state in later for t in state.transitions):
            if (other := waiting.get(t.timer, t)) is not t:
                message = f"the timer `{t.timer}` can start while another of that name is suspended"
                help, labels = shared_timer_advice(t.span, other.span, "this one can be suspended")
                pushed = reachable(machine, push.targets, follows=lambda _: False)
                if all(state.name != t.source for state in pushed):
                    help += f"; or leave `{push.targets[0]}` only by `pop` or with `clear: true`"
                problems.error(t.span, message, help, *labels, (push.span, "by this push"))
                return


def _check_always_cycles(machine: Machine, flawed: Container[str], problems: Problems) -> None:
    """Reports only cycles that are certain. `flawed` holds the states that had errors."""
    if not any(t.trigger is Trigger.ALWAYS for t in machine.transitions):
        return
    doubtful = _regions_that_can_be_left(machine, flawed)
    moves: dict[str, tuple[Transition, str]] = {}
    for state in machine.states.values():
        if state.children or any(name in doubtful for name in machine.ancestors(state.name)):
            continue
        move = _certain_move(machine, state, flawed)
        if move and move.effect is Effect.STAY:
            _check_stay(machine, state, move, problems)
        elif move and (end := _target_leaf(machine, move.targets, flawed)):
            moves[state.name] = (move, end)
    while moves:
        path: dict[str, Transition] = {}
        leaf = next(reversed(moves))
        while leaf in moves:
            path[leaf], leaf = moves.pop(leaf)
        if leaf in path:
            _report_cycle(list(path)[list(path).index(leaf) :], path, problems)


def _check_stay(machine: Machine, leaf: State, stay: Transition, problems: Problems) -> None:
    # Another region can take an outer `always`, which a transition that stays does not block.
    if not any(machine.states[name].has_regions for name in machine.ancestors(leaf.name)):
        message = "this `always` fires for ever: it is always true, and it has no target"
        help = "give it a `to` or a condition; for an action in every frame, use `update`"
        problems.error(stay.span, message, help)


def _regions_that_can_be_left(machine: Machine, flawed: Container[str]) -> set[str]:
    """States with regions, where one region's `always` move can cut another's cycle short."""
    found = set()
    for state in machine.states.values():
        targets = [n for t in state.transitions if t.trigger is Trigger.ALWAYS for n in t.targets]
        region = state.name
        for name in machine.ancestors(state.name) if targets or region in flawed else ():
            if machine.states[name].has_regions and (
                state.name in flawed
                or state.name == region
                or not all(machine.is_inside(target, region) for target in targets)
            ):
                found.add(name)
            region = name
    return found


def _certain_move(machine: Machine, leaf: State, flawed: Container[str]) -> Transition | None:
    active = machine.lineage(leaf.name)
    for state in (machine.states[name] for name in active):
        if state.has_regions or state.name in flawed or state.is_resting:
            return None
        for t in state.transitions:
            if t.trigger is Trigger.ALWAYS:
                is_held = holds_target(machine, t) and t.targets[0] in active
                is_certain = is_true(t.condition) and is_true(t.guard) and not is_held
                return t if is_certain and t.effect in (Effect.TO, Effect.STAY) else None
    return None


def _target_leaf(machine: Machine, targets: tuple[str, ...], flawed: Container[str]) -> str | None:
    """The one leaf that a move is sure to end in."""
    while len(targets) == 1 and targets[0] in machine.states and targets[0] not in flawed:
        state = machine.states[targets[0]]
        if state.initial is None:
            return state.name
        targets = state.initial.targets
    return None


def _report_cycle(cycle: list[str], moves: dict[str, Transition], problems: Problems) -> None:
    first = cycle.index(min(cycle, key=lambda leaf: moves[leaf].number))
    cycle = cycle[first:] + cycle[:first]
    message = f"`always` transitions loop for ever: {cycle_text(cycle)}"
    help = "give one of them a condition, or use `when`, which fires once a frame"
    last = [(moves[cycle[-1]].span, "this one closes the cycle")] if len(cycle) > 1 else []
    problems.error(moves[cycle[0]].span, message, help, *last)
