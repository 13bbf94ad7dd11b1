"""Warnings about states and transitions that never run, and dead ends."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from statec.model.machine import FRAME_TRIGGERS, ROOT, Effect, Machine, State, Transition, Trigger
from statec.model.reachability import (
    holds_target,
    is_true,
    leaves_source,
    points_inside,
    reachable,
    unused_ends,
)
from statec.syntax import c_ast as c
from statec.syntax.c_printer import expression_text
from statec.syntax.problems import Problems, quoted

Pair = tuple[Transition, Transition]  # the one that never fires, and the one that does
Test = tuple[str, ...]  # the conditions that must hold, as text


def warn_unreachable(machine: Machine, problems: Problems) -> None:
    reached = {state.name for state in reachable(machine, [ROOT])}
    for state in machine.states.values():
        if state.name not in reached and state.parent in reached:
            help = "add a transition to it, or remove it"
            message = f"the state `{state.name}` can never be entered"
            problems.warning("unreachable", state.span, message, help)


def warn_never_run(machine: Machine, problems: Problems) -> None:
    for state in machine.states.values():
        if state.is_resting and (state.transitions or state.update):
            what = "transitions never fire" if state.transitions else "`update` never runs"
            message = f"the machine rests in the final state `{state.name}`, so its {what}"
            help = "remove `final: true` to keep it running"
            problems.warning("never-fires", state.span, message, help)
        elif len(state.transitions) > 1:
            for t, earlier in _shadowed(machine, state).items():
                other = (earlier.span, "this one is always taken first")
                help = "put it before that one, or give that one a narrower condition"
                problems.warning(
                    "never-fires", t.span, "this transition can never fire", help, other
                )
    for state, always in _left_at_once(machine):
        _warn_always_first(state, always, problems)


def _left_at_once(machine: Machine) -> Iterator[tuple[State, Transition]]:
    """States that are sure to be left by an `always`, their own or that of a state around them."""
    leaving: dict[str | None, Transition] = {}
    for state in machine.states.values():
        certain = (
            t
            for t in state.transitions
            if t.trigger is Trigger.ALWAYS and is_true(t.condition) and is_true(t.guard)
        )
        always = next(certain, None) or leaving.get(state.parent)
        if always and leaves_source(machine, always) and not state.is_resting:
            leaving[state.name] = always
            yield state, always


def _warn_always_first(state: State, always: Transition, problems: Problems) -> None:
    """A state that is left at once sees no event and no frame."""
    for t in (t for t in state.transitions if t.trigger is not Trigger.ALWAYS):
        help = "give the `always` a condition"
        if t.trigger in FRAME_TRIGGERS:
            fate = f"{quoted(t.label)} is never tried"
        else:
            fate = f"{quoted(t.label.removeprefix('on '))} is never heard"
            help += ", or make it `when: true`, which waits for a frame"
        message = f"`always` comes first, so {fate} in `{state.name}`"
        problems.warning(
            "always-first", t.span, message, help, (always.span, "this leaves at once")
        )


def warn_dead_ends(machine: Machine, problems: Problems) -> None:
    """A nested final state does not end the machine, so something has to follow it."""
    finals = [state for state in machine.inner_states if state.final and not state.is_resting]
    if not finals:
        return
    handled = _states_with_a_way_out(machine) | unused_ends(machine)
    warned = set()
    for final in finals:
        finished = _finished_by(machine, final)
        if finished and finished not in warned and handled.isdisjoint(machine.lineage(final.name)):
            warned.add(finished)
            message = f"`{final.name}` finishes `{finished}`, which has no way out"
            help = (
                f"give `{finished}` a transition `{{done: {finished}, to: STATE}}`; "
                "only a final state at the top level ends the machine"
            )
            problems.warning("dead-end", final.span, message, help)


def _states_with_a_way_out(machine: Machine) -> set[str]:
    """States that a `done` names, that have a move, or that a move out of a region exits."""
    found = set()
    for t in machine.transitions:
        if t.trigger is Trigger.DONE:
            found.add(t.subjects[0])
        if t.effect is not Effect.STAY:
            found.add(t.source)
            found.update(
                outer
                for outer in machine.ancestors(t.source)
                if machine.states[outer].has_regions
                and not all(machine.is_inside(target, outer) for target in t.targets)
            )
    return found


def _finished_by(machine: Machine, final: State) -> str | None:
    """The state that a final state finishes. None if other regions keep running."""
    parent, *outer = (machine.states[name] for name in machine.ancestors(final.name))
    parallel = [state for state in outer if state.has_regions]
    if not parallel:
        return parent.name
    if parallel != outer[:1] or outer[0].name == ROOT:
        return None
    regions = (machine.states[name] for name in outer[0].children)
    can_finish = all(any(machine.states[n].final for n in region.children) for region in regions)
    return outer[0].name if can_finish else None


def _shadowed(machine: Machine, state: State) -> dict[Transition, Transition]:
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
    takers: dict[tuple[Trigger, str, Test | None], Transition] = {}
    for t in transitions:
        test = _test(t)
        earlier = [
            takers.get((t.trigger, subject, ())) or takers.get((t.trigger, subject, test))
            for subject in t.subjects
        ]
        if all(earlier) and earlier[0]:
            yield t, earlier[0]
        for subject in t.subjects if test is not None else ():
            takers.setdefault((t.trigger, subject, test), t)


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


def warn_inherited_holds(machine: Machine, problems: Problems) -> None:
    """Of the conditions that hold a state, only the first that is true counts."""
    for state in machine.states.values():
        holding = [t for t in state.transitions if holds_target(machine, t)]
        for trigger in (Trigger.WHEN, Trigger.ALWAYS):
            above: dict[tuple[str, ...], Transition] = {}
            for t in (t for t in holding if t.trigger is trigger):
                # One that is written again further up has been given its place on purpose.
                others = () if t.targets in above else above.values()
                if own := next((o for o in others if o.span.source is not t.span.source), None):
                    message = (
                        f"while this holds `{own.targets[0]}`, "
                        f"the inherited move to `{t.targets[0]}` is never taken"
                    )
                    help = "write the inherited transition again above this one"
                    other = (t.span, "inherited, so it is tried later")
                    problems.warning("inherited-hold", own.span, message, help, other)
                above.setdefault(t.targets, t)
