"""Transitions that never fire, because an earlier one of their state always does."""

from __future__ import annotations

from collections.abc import Container, Iterator
from fractions import Fraction

from statec.diagnostics import Span
from statec.model.machine import ROOT, Effect, Machine, State, Transition, Trigger
from statec.model.reachability import holds_target, is_true, points_inside, reachable
from statec.syntax import c_ast as c
from statec.syntax.c_printer import expression_text

Pair = tuple[Transition, Transition]  # the one that never fires, and the one that does
Test = tuple[str, ...]  # the conditions that must hold, as text


def is_inherited(span: Span, by: Span) -> bool:
    return span.source != by.source or len(span.source.via) > len(by.source.via)


def overridden(machine: Machine) -> dict[Transition, Transition]:
    """The inherited transitions that never fire, each with the one that is taken instead."""
    return {
        t: winner
        for state in machine.states.values()
        for t, winner in shadowed(machine, state).items()
        if is_inherited(t.span, by=winner.span)
    }


def removable(machine: Machine, bases: Container[str]) -> list[Transition]:
    """The overridden transitions from those files that can go, with all of their branches."""
    dead = {
        t
        for t, winner in overridden(machine).items()
        if t.span.source.path in bases
        # After a failed push or pop the state goes on, and so does a later timer.
        if not (winner.duration and winner.effect in (Effect.PUSH, Effect.POP))
    }
    # `timer:` declares a field, which other code may read.
    return [t for t, group in machine.branches.items() if dead.issuperset(group) and not t.timer]


def cut_off(machine: Machine) -> set[str]:
    """The inherited states to which only overridden transitions lead."""
    if not (replaced := overridden(machine)):
        return set()
    still = {state.name for state in reachable(machine, [ROOT], lambda t: t not in replaced)}
    return {
        state.name
        for state in reachable(machine, [ROOT])
        if state.name not in still
        and (state.span.source.via or state.span.source.path != machine.source.path)
    }


def shadowed(machine: Machine, state: State) -> dict[Transition, Transition]:
    """Transitions that never fire, each with the earlier one that always does."""
    frame = state.frame_transitions
    always = [t for t in state.transitions if t.trigger is Trigger.ALWAYS]
    return dict(
        (
            *_by_event([t for t in state.transitions if t.subjects]),
            *_by_condition(machine, frame),
            *_by_condition(machine, always),
            *_by_timeout(machine, frame),
        )
    )


def _test(t: Transition) -> Test | None:
    """Its conditions, or None if their value can vary."""
    conditions = [part for part in (t.condition, t.guard) if part and not is_true(part)]
    if any(_can_vary(node) for part in conditions for node in part.walk()):
        return None
    return tuple(map(expression_text, conditions))


def _can_vary(node: c.Node) -> bool:
    match node:
        case c.Call() | c.ChildCall() | c.Unary(op="++" | "--") | c.Name(binding=c.Binding.EXTERN):
            return True
    return False


def _by_event(transitions: list[Transition]) -> Iterator[Pair]:
    certain: dict[tuple[Trigger, str, Test | None], Transition] = {}
    guarded: dict[tuple[Trigger, str, Test | None], Transition] = {}
    for t in transitions:
        test = _test(t)
        if test is None:  # a call in it may change what the other guards read
            guarded.clear()
        earlier = [
            certain.get((t.trigger, subject, ())) or guarded.get((t.trigger, subject, test))
            for subject in t.subjects
        ]
        if all(earlier) and earlier[0]:
            yield t, earlier[0]
        for subject in t.subjects if test is not None else ():
            (guarded if test else certain).setdefault((t.trigger, subject, test), t)


def _by_condition(machine: Machine, transitions: list[Transition]) -> Iterator[Pair]:
    # One that holds its target only stops others that do; any other move stops them all.
    winners: dict[tuple[bool, Test | None], Transition] = {}
    for t in transitions:
        holds, test = holds_target(machine, t), _test(t)
        keys = [(group, tried) for group in (False, holds) for tried in ((), test)]
        if winner := next((winners[key] for key in keys if key in winners), None):
            yield t, winner
        elif t.effect is Effect.STAY or test is None:
            # Its action, or a call in its test, may change what the others read.
            winners = {key: winners[key] for key in ((True, ()),) if key in winners}
        elif t.condition and not t.is_else:
            winners[holds, test] = t


def _by_timeout(machine: Machine, transitions: list[Transition]) -> Iterator[Pair]:
    soonest: dict[bool, tuple[Fraction, Transition]] = {}  # in frames, and in time
    for t in transitions:
        if t.duration is None or not isinstance(amount := t.duration.amount, Fraction) or t.timer:
            continue
        rival = soonest.get(t.duration.in_frames)
        leaves = t.effect is not Effect.STAY and not t.suspend and not points_inside(machine, t)
        if rival and rival[0] <= amount:
            yield t, rival[1]
        elif leaves and t.trigger is Trigger.AFTER and is_true(t.guard):
            soonest[t.duration.in_frames] = (amount, t)
