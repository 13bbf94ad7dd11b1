"""Where each `after` and `every` keeps its countdown."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, starmap
from typing import NamedTuple

from statec.model.machine import (
    FRAME_TRIGGERS,
    ROOT,
    Clock,
    Duration,
    Effect,
    Machine,
    State,
    Transition,
    Trigger,
)
from statec.plan.names import numbered
from statec.plan.needs import Needs
from statec.plan.paths import entered_by, finished_by, may_keep_source
from statec.plan.tree import share_places
from statec.syntax.c_ast import Expr, Literal


class Cell(NamedTuple):
    """One element of a private array: `role` and `state` name it, `index` places it."""

    array: str
    role: str
    state: str
    index_: int


@dataclass(frozen=True, eq=False)
class Timer:
    transition: Transition
    number: int  # its place among its state's timers
    duration: Duration
    is_float: bool
    countdown: Cell | str  # a string names a data field
    fired: Cell | None  # for an `after` whose state can outlive its firing
    late: Cell | None  # for a whole-number `every` that a frame can leave untried
    carries: bool  # its lateness comes off the timers that its moves start
    overdue: Cell | None  # a flag that it fell due in an earlier frame, where lateness needs that

    @property
    def uses_lateness(self) -> bool:
        """Its transition reads by how much time it is late, to keep its period or to carry."""
        keeps_period = self.transition.trigger is Trigger.EVERY and not self.is_float
        return (keeps_period or self.carries) and not self.duration.in_frames

    @property
    def countdown_holds_lateness(self) -> bool:
        """A float goes below zero. No action can write a cell before the move reads it."""
        return self.is_float and isinstance(self.countdown, Cell) and not self.overdue

    @property
    def may_read_as_never(self) -> bool:
        """Whether the countdown can equal the number that `next_due` returns for no timer."""
        amount = self.duration.amount
        is_fixed = not isinstance(amount, Expr) or (isinstance(amount, Literal) and amount.typed)
        is_open = isinstance(self.countdown, str) or not is_fixed
        return is_open and not self.is_float and not self.duration.in_frames

    @property
    def storage(self) -> list[Cell | str]:
        return [place for place in (self.countdown, self.fired, self.late, self.overdue) if place]

    @property
    def cells(self) -> list[Cell]:
        return [place for place in self.storage if isinstance(place, Cell)]


@dataclass(frozen=True, eq=False)
class TimerPlan:
    by_state: Mapping[str, tuple[Timer, ...]]  # only states that have some
    sizes: Mapping[str, int]  # of the arrays that are needed
    element_types: Mapping[str, str]
    alone: Collection[str]  # states whose timers never run beside another state's
    carried_into: Collection[str]  # states whose `after` times take off a move's lateness
    carried_through: Collection[str]  # states whose `done` keeps that lateness for its own moves
    # A timer that starts after a timeout does not count that update, so its state has a flag.
    fresh: Mapping[str, Cell]
    fresh_size: int

    @cached_property
    def by_transition(self) -> Mapping[Transition, Timer]:
        return {timer.transition: timer for timers in self.by_state.values() for timer in timers}

    def takes_carry(self, timer: Timer) -> bool:
        """Whether the lateness of the move that starts the timer comes off its duration."""
        t = timer.transition
        is_timed_after = t.trigger is Trigger.AFTER and not timer.duration.in_frames
        return is_timed_after and t.source in self.carried_into


def plan_timers(machine: Machine, needs: Needs) -> TimerPlan:
    element_types = {"timer": machine.clock.c_type, "frames": "uint32_t", "fired": "bool"}
    running = [s for s in machine.states.values() if not s.is_resting]

    # The first pass only counts the cells that each state needs.
    counts = {state.name: dict.fromkeys(element_types, 0) for state in machine.states.values()}
    on_done = _moves_on_done(machine)
    takers = _takers_of_lateness(machine, on_done)
    for state in running:
        _state_timers(machine, state, counts[state.name], takers)
    shared = {array: _share(machine, counts, array) for array in element_types}

    by_state = {}
    for state in running:
        free = {array: first[state.name] for array, (first, _) in shared.items()}
        if timers := _state_timers(machine, state, free, takers):
            by_state[state.name] = timers
    sizes = {array: size for array, (_, size) in shared.items() if size}
    heads = (timer.transition for own in by_state.values() for timer in own if timer.carries)
    carrying = (branch for head in heads for branch in machine.branches[head])
    carried_into = entered_by(machine, carrying) & takers
    pending = list(carried_into & on_done.keys())
    while pending:
        new = (entered_by(machine, on_done[pending.pop()]) & takers) - carried_into
        carried_into |= new
        pending += new & on_done.keys()
    finished = {
        name
        for final in carried_into & on_done.keys()
        for name in finished_by(machine, machine.states[final])
        if any(name in t.subjects for t in on_done[final])
    }
    through = [name for name in machine.states if name in finished]
    reacting = (t for t in machine.transitions if t.trigger not in FRAME_TRIGGERS)
    flagged = entered_by(machine, reacting) if needs.settles_timeouts else set()
    flagged &= {s.name for s in running if s.name in by_state or s.run}
    first, width = share_places(machine, lambda state: int(state.name in flagged))
    fresh = {s: Cell("fresh", "fresh", s, first[s]) for s in machine.states if s in flagged}
    alone = set() if machine.timers or machine.children else _alone(machine, by_state)
    return TimerPlan(
        by_state, sizes, element_types, alone, carried_into, through, fresh, width[ROOT]
    )


def _moves_on_done(machine: Machine) -> dict[str, list[Transition]]:
    """For each final state that carries, the transitions that entering it can cause."""
    listeners: dict[str, list[Transition]] = {}
    for t in machine.transitions:
        if t.trigger is Trigger.DONE and not machine.states[t.source].is_resting:
            for name in t.subjects:
                listeners.setdefault(name, []).append(t)
    return {
        final.name: [t for name in finished_by(machine, final) for t in listeners.get(name, ())]
        for final in machine.inner_states
        if final.carry
    }


def _takers_of_lateness(machine: Machine, on_done: Mapping[str, list[Transition]]) -> set[str]:
    """The states with an `after`, and the final states whose `done` can lead to one."""
    takers = {state.name for state in machine.states.values() if _has_after(state)}
    entered = {final: entered_by(machine, moves) for final, moves in on_done.items()}
    while new := [f for f in entered if f not in takers and not takers.isdisjoint(entered[f])]:
        takers.update(new)
    return takers


def _has_after(state: State) -> bool:
    """Does it have an `after` that counts time?"""
    durations = (t.duration for t in state.transitions if t.trigger is Trigger.AFTER)
    return not state.is_resting and any(each and not each.in_frames for each in durations)


def _alone(machine: Machine, timed: Collection[str]) -> set[str]:
    within = Counter(outer for name in timed for outer in machine.lineage(name))

    def has_other_timers(inner: str, outer: str) -> bool:
        is_split = machine.states[outer].has_regions and within[outer] > within[inner]
        return outer in timed or is_split

    return {
        name
        for name in timed
        if within[name] == 1 and not any(starmap(has_other_timers, pairwise(machine.lineage(name))))
    }


def _share(
    machine: Machine, counts: Mapping[str, Mapping[str, int]], array: str
) -> tuple[dict[str, int], int]:
    first, width = share_places(machine, lambda state: counts[state.name][array])
    return first, width[machine.root.name]


def _state_timers(
    machine: Machine, state: State, free: dict[str, int], takers: set[str]
) -> tuple[Timer, ...]:
    """Takes the cells that it needs from `free`, the next index in each array."""
    timers: list[Timer] = []

    def take(array: str, role: str) -> Cell:
        free[array] += 1
        return Cell(array, numbered(role, len(timers)), state.name, free[array] - 1)

    may_end_early = False
    for transition in (t for t in state.frame_transitions if not t.is_else):
        branches = machine.branches[transition]
        keeping = [t for t in branches if may_keep_source(machine, t)]
        if duration := transition.duration:
            is_float = machine.clock.is_float(duration.in_frames)
            array = "frames" if machine.clock is Clock.SECONDS and duration.in_frames else "timer"
            repeats = transition.trigger is Trigger.EVERY
            countdown = transition.timer or take(array, "timer")
            fired = take("fired", "fired") if keeping and not repeats else None
            late = take(array, "late") if repeats and may_end_early and not is_float else None
            carries = transition.carry and not duration.in_frames
            carries = carries and not takers.isdisjoint(entered_by(machine, branches))
            can_wait = may_end_early or branches[-1].guard is not None
            # Zero frames is due at once, and the frame that finds it so must not count as late.
            may_be_zero_frames = duration.in_frames and isinstance(duration.amount, Expr)
            needs_flag = (carries and can_wait) or (late and may_be_zero_frames)
            overdue = take("fired", "overdue") if needs_flag else None
            timers.append(
                Timer(
                    transition,
                    len(timers),
                    duration,
                    is_float,
                    countdown,
                    fired,
                    late,
                    carries,
                    overdue,
                )
            )
        may_end_early |= any(t.effect is not Effect.STAY for t in keeping)
    return tuple(timers)
