"""Which optional parts a machine needs, so that it pays for no others."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from statec.diagnostics import Diagnostic, Span, SpecError
from statec.model.externs import MATH_FUNCTIONS
from statec.model.machine import (
    DEFAULT_CAPACITY,
    MAX_CAPACITY,
    Effect,
    Machine,
    Trigger,
    descendants,
    function_calls,
)
from statec.syntax import c_ast as c


@dataclass(frozen=True, eq=False)
class Needs:
    queue: int  # the capacity of the event queue, or 0 for none
    only_sends: bool  # no event is raised or deferred, so the queue is first in, first out
    stack: int
    suspends: bool
    defers: bool
    settles: bool  # something can be left to do after a step
    # With no queue, a flag marks a step that is under way. It lets `save` refuse, and it checks
    # the promise of `queue: 0` that the host sends no event during a step.
    guards: bool
    saves: bool
    settles_timeouts: bool  # something can react, before the frame, to a timer that runs out
    notices: bool  # after each step, it checks watched fields and children that may have finished
    takes_self: Collection[str]  # the spec's functions that need the machine

    @property
    def resumes(self) -> bool:
        """A state can become active without running its `enter`."""
        return self.suspends or self.saves

    @property
    def wraps_steps(self) -> bool:
        """Public functions have something to do after the handler or the frame."""
        return self.settles or self.guards


def plan_needs(machine: Machine) -> Needs:
    transitions = machine.transitions
    queue = _queue_capacity(machine)
    uses_stack = any(t.effect in (Effect.PUSH, Effect.POP) for t in transitions)
    triggers = {t.trigger for t in transitions if not machine.states[t.source].is_resting}
    is_polled = Trigger.ALWAYS in triggers or Trigger.TIMEOUT in triggers
    return Needs(
        queue=queue,
        only_sends=bool(queue) and _only_sends(machine),
        stack=machine.stack if uses_stack else 0,
        suspends=any(t.suspend for t in transitions),
        defers=any(state.defer for state in machine.states.values()),
        settles=bool(queue) or is_polled,
        settles_timeouts=bool(machine.timers)
        and (is_polled or Trigger.CHANGED in triggers or bool(machine.awaited_children)),
        notices=bool(machine.all_watched or machine.awaited_children),
        takes_self=_functions_taking_self(machine),
        guards=not queue if machine.saving else machine.queue == 0 and _host_can_send(machine),
        saves=bool(machine.saving),
    )


def sees_state(machine: Machine, snippets: Iterable[c.Node]) -> bool:
    """Can this code tell which states are active, by itself or through the host?"""
    return any(
        isinstance(node, c.InState | c.ChildCall) or _calls_host(node)
        for snippet in machine.with_functions(snippets)
        for node in snippet.walk()
    )


def may_use_macro(node: c.Node) -> bool:
    """A macro can hold a `static` or `__LINE__`, so its uses must not be merged or copied."""
    if isinstance(node, c.Evaluate | c.Call):
        name = node.expression if isinstance(node, c.Evaluate) else node.function
        is_extern = isinstance(name, c.Name) and name.binding is c.Binding.EXTERN
        return is_extern and _calls_host(node)
    return isinstance(node, c.MacroBlock)


def _functions_taking_self(machine: Machine) -> set[str]:
    """The functions that use the machine, and their callers."""
    callers = defaultdict(list)
    for name, function in machine.functions.items():
        for call in function_calls(function.body):
            callers[call.text].append(name)
    pending = [
        name
        for name, function in machine.functions.items()
        if any(_uses_machine(node) for statement in function.body for node in statement.walk())
    ]
    found = set()
    while pending:
        found.add(name := pending.pop())
        pending += callers.pop(name, ())
    return found


def _uses_machine(node: c.Node) -> bool:
    if not isinstance(node, c.Name):
        return isinstance(node, c.InState | c.Post | c.SetTimer | c.TimerQuery | c.ChildCall)
    if node.binding is c.Binding.EXTERN:
        return node.text not in MATH_FUNCTIONS  # a macro may mention `self`
    return node.text == "self" or node.binding in (*c.FIELD_BINDINGS, c.Binding.CALL)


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
        return function.text not in MATH_FUNCTIONS
    return function.binding not in (c.Binding.BUILTIN, c.Binding.FUNCTION)


def _host_can_send(machine: Machine) -> bool:
    return bool(machine.events) and any(map(_runs_host_code, (machine, *descendants(machine))))


def _runs_host_code(machine: Machine) -> bool:
    return any(map(_calls_host, machine.nodes))


def _queue_capacity(machine: Machine) -> int:
    reason = next(_reasons_to_wait(machine), None)
    if reason and machine.queue == 0:
        span, keyword = reason
        message = f"`queue: 0` leaves no room for the events of `{keyword}`"
        where = machine.queue_span or machine.span
        raise SpecError([Diagnostic(where, message, "remove `queue: 0`", ((span, "needed here"),))])
    # Events may wait in an older save, so a saving machine gets the queue that it asks for.
    is_asked = machine.saving and machine.queue and machine.all_events
    if not reason and not is_asked and not _host_can_send(machine):
        return 0
    if machine.queue is not None:
        return machine.queue
    # Every watched field can change in one step.
    return min(max(DEFAULT_CAPACITY, len(machine.watched)), MAX_CAPACITY)


def _only_sends(machine: Machine) -> bool:
    keywords = {keyword for _, keyword in _reasons_to_wait(machine)}
    # A save of an earlier spec can hold events that were raised or deferred.
    return keywords <= {"send"} and not machine.watched and not machine.saving


def _reasons_to_wait(machine: Machine) -> Iterator[tuple[Span, str]]:
    """Each place that puts an event in the queue, with its keyword."""
    for node in machine.nodes:
        if isinstance(node, c.Post):
            yield node.span, node.keyword
    for state in machine.states.values():
        if state.defer:
            yield state.span, "defer"
    for transition in machine.transitions:
        if transition.trigger in (Trigger.CHANGED, Trigger.DONE):
            yield transition.span, transition.trigger.value
