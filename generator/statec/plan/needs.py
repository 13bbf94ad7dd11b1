"""Which optional parts a machine needs, so that it pays for no others."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from statec.diagnostics import Diagnostic, Span, SpecError
from statec.model.machine import DEFAULT_CAPACITY, MAX_CAPACITY, Effect, Machine, Trigger
from statec.syntax import c_ast as c

_MATH = (
    "acos asin atan atan2 cbrt ceil copysign cos cosh exp exp2 fabs floor fmax fmin fmod hypot "
    "log log10 log2 lround pow round sin sinh sqrt tan tanh trunc"
)
_CANNOT_CALL_BACK = frozenset(
    {"abs", "labs", "isnan", "isinf", "isfinite"}
    | {name + suffix for name in _MATH.split() for suffix in ("", "f")}
)


@dataclass(frozen=True, eq=False)
class Needs:
    queue: int  # the capacity of the waiting room, or 0 for none
    stack: int
    suspends: bool
    defers: bool
    settles: bool  # something can be left to do after a step


def plan_needs(machine: Machine) -> Needs:
    transitions = machine.transitions
    queue = _queue_capacity(machine)
    uses_stack = any(t.effect in (Effect.PUSH, Effect.POP) for t in transitions)
    return Needs(
        queue=queue,
        stack=machine.stack if uses_stack else 0,
        suspends=any(t.suspend for t in transitions),
        defers=any(state.defer for state in machine.states.values()),
        settles=bool(queue) or any(t.trigger is Trigger.ALWAYS for t in transitions),
    )


def sees_state(snippets: Iterable[c.Node]) -> bool:
    """Can this code tell which states are active, by itself or through the host?"""
    return any(
        isinstance(node, c.InState) or _calls_host(node)
        for snippet in snippets
        for node in snippet.walk()
    )


def _calls_host(node: c.Node) -> bool:
    if isinstance(node, c.Evaluate):
        # An extern name alone is a macro, which can hide a call.
        return isinstance(node.expression, c.Name) and node.expression.binding is c.Binding.EXTERN
    if not isinstance(node, c.Call):
        return False
    function = node.function
    if not isinstance(function, c.Name):
        return True
    if function.binding is c.Binding.EXTERN:
        return function.text not in _CANNOT_CALL_BACK
    return function.binding is not c.Binding.BUILTIN


def _queue_capacity(machine: Machine) -> int:
    nodes = [node for snippet in machine.snippets() for node in snippet.walk()]
    reason = next(_reasons_to_wait(machine, nodes), None)
    if reason and machine.queue == 0:
        span, what = reason
        message = f"`queue: 0` leaves no room for the events of {what}"
        where = machine.queue_span or machine.span
        raise SpecError([Diagnostic(where, message, "remove `queue: 0`", (span, "needed here"))])
    if not reason and not (machine.events and any(map(_calls_host, nodes))):
        return 0
    if machine.queue is not None:
        return machine.queue
    # Every watched field can change in one step.
    return min(max(DEFAULT_CAPACITY, len(machine.watched)), MAX_CAPACITY)


def _reasons_to_wait(machine: Machine, nodes: list[c.Node]) -> Iterator[tuple[Span, str]]:
    for node in nodes:
        if isinstance(node, c.Post):
            yield node.span, f"`{node.keyword}`"
    for state in machine.states.values():
        if state.defer:
            yield state.span, "`defer`"
    for transition in machine.transitions:
        if transition.trigger in (Trigger.CHANGED, Trigger.DONE):
            yield transition.span, f"`{transition.trigger.value}`"
