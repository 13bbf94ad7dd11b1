"""Things in a valid machine that are probably mistakes. None is raised on a doubt."""

from __future__ import annotations

from statec.model.machine import ROOT, Effect, Machine, Transition, Trigger
from statec.model.reachability import holds_target, reachable
from statec.model.shadowing import shadowed_transitions
from statec.syntax import c_ast as c
from statec.syntax.problems import Problems

_SEARCH_BUDGET = 100_000  # states visited in looking for push cycles
_GLOBALS = (c.Binding.INPUT, c.Binding.DATA, c.Binding.CALL)


def find_warnings(machine: Machine, problems: Problems) -> None:
    _warn_unreachable(machine, problems)
    _warn_never_run(machine, problems)
    _warn_unused(machine, problems)
    _warn_push_cycle(machine, problems)


def _warn_unreachable(machine: Machine, problems: Problems) -> None:
    reached = {state.name for state in reachable(machine, [ROOT])}
    for state in machine.states.values():
        if state.name not in reached and state.parent in reached:
            help = "add a transition to it, or remove it"
            problems.warning(state.span, f"the state `{state.name}` can never be entered", help)


def _warn_never_run(machine: Machine, problems: Problems) -> None:
    for state in machine.states.values():
        if state.is_resting and (state.transitions or state.update):
            what = "transitions never fire" if state.transitions else "`update` never runs"
            message = f"the machine rests in the final state `{state.name}`, so its {what}"
            problems.warning(state.span, message, "remove `final: true` to keep it running")
        elif len(state.transitions) > 1:
            for t, earlier in shadowed_transitions(machine, state).items():
                other = (earlier.span, "this one is always taken first")
                help = "put it before that one, or give that one a narrower condition"
                problems.warning(t.span, "this transition can never fire", help, other)


def _warn_unused(machine: Machine, problems: Problems) -> None:
    invariants = (i.condition for state in machine.states.values() for i in state.invariants)
    code = (*machine.snippets(), *invariants, *machine.fields)
    nodes = [node for snippet in code for node in snippet.walk()]
    names = {n.text for n in nodes if isinstance(n, c.Name) and n.binding in _GLOBALS}
    events = {n.event for n in nodes if isinstance(n, c.Post)}
    events.update(event for state in machine.states.values() for event in state.defer)
    for t in machine.transitions:
        if t.trigger in (Trigger.ON, Trigger.CHANGED):
            (events if t.trigger is Trigger.ON else names).update(t.subjects)
        names.add(t.timer or "")
    # Code that is handed `self` can use any field.
    if any(isinstance(n, c.Name) and n.text == "self" for n in nodes):
        names.update(field.name for field in machine.fields)
    for noun, declared, used in (
        ("input", machine.inputs, names),
        ("data field", machine.data, names),
        ("call", machine.calls, names),
        ("event", machine.events, events),
    ):
        for item in declared:
            if item.name not in used:
                problems.warning(item.span, f"the {noun} `{item.name}` is never used")


def _warn_push_cycle(machine: Machine, problems: Problems) -> None:
    budget = _SEARCH_BUDGET
    warned: set[str] = set()
    for push in machine.transitions:
        if push.effect is not Effect.PUSH or holds_target(machine, push):
            continue
        target = machine.states.get(push.targets[0])
        if budget < 0 or push.source in warned or (target and target.is_resting):
            continue
        reached, can_shrink = _after_push(machine, push)
        budget -= len(reached)
        if push.source in reached and not can_shrink:
            message = "this `push` can repeat with no `pop` in between, until the stack is full"
            problems.warning(push.span, message, "go back with `pop: true`, or move with `to`")
            warned |= reached


def _after_push(machine: Machine, push: Transition) -> tuple[set[str], bool]:
    """The states that follow, and whether one of them shrinks the stack."""
    reached = set()
    for state in reachable(machine, push.targets):
        reached.add(state.name)
        if any(t.effect is Effect.POP or t.clear for t in state.transitions):
            return reached, True
    return reached, False
