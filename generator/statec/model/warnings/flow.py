"""Warnings about states and transitions that never run, and dead ends."""

from __future__ import annotations

from collections.abc import Iterator

from statec.model.machine import FRAME_TRIGGERS, ROOT, Effect, Machine, State, Transition, Trigger
from statec.model.reachability import (
    holds_target,
    is_true,
    leaves_source,
    reachable,
    unused_ends,
)
from statec.model.shadowing import shadowed
from statec.syntax.problems import Problems, quoted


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
            message = f"the machine finishes in the final state `{state.name}`, so its {what}"
            help = "remove `final: true` to keep it running"
            problems.warning("never-fires", state.span, message, help)
        elif len(state.transitions) > 1:
            for t, earlier in shadowed(machine, state).items():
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
            fate = f"{quoted(t.label.removeprefix('on '))} is never handled"
            help += ", or make it `when: true`, which waits for a frame"
        message = f"`always` comes first, so {fate} in `{state.name}`"
        problems.warning(
            "always-first", t.span, message, help, (always.span, "this leaves the state at once")
        )


def warn_steps_that_stay(machine: Machine, problems: Problems) -> None:
    """Only a step's own trigger leads to the next step without a target."""
    steps = {name for s in machine.states.values() if s.is_sequence for name in s.children}
    for t, group in machine.branches.items() if steps else ():
        is_empty = t.effect is Effect.STAY and not (t.actions or t.timer or group[1:])
        if is_empty and t.source in steps and not _blocks_another(machine, t):
            message = "this transition has no target and no action, so it does not end the step"
            help = "to go on to the next step, add `to: next`"
            problems.warning("no-effect", t.span, message, help)


def _blocks_another(machine: Machine, t: Transition) -> bool:
    """Whether its event would otherwise go to a later transition, or be deferred."""
    around = [machine.states[name] for name in machine.lineage(t.source)]
    own = around[0].transitions
    later = (*own[own.index(t) + 1 :], *(each for s in around[1:] for each in s.transitions))
    wanted = {name for each in later if each.trigger is t.trigger for name in each.subjects}
    wanted.update(event for s in around if t.trigger is Trigger.ON for event in s.defer)
    return not wanted.isdisjoint(t.subjects)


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
    found: set[str] = set()
    for t in machine.transitions:
        if t.trigger is Trigger.DONE:
            found.update(t.subjects)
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
                        f"while this holding condition for `{own.targets[0]}` is true, "
                        f"the inherited transition to `{t.targets[0]}` is never taken"
                    )
                    help = "write the inherited transition again above this one"
                    other = (t.span, "inherited, so it is tried later")
                    problems.warning("inherited-hold", own.span, message, help, other)
                above.setdefault(t.targets, t)
