"""Prints one move, and the operations that it is made of."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial

from statec.cgen.text import string
from statec.cgen.tree import Body, Function, If, Line, Note, Statement, guarded, returning
from statec.emit.context import Context, Helpers
from statec.emit.queries import stored_name
from statec.emit.tracing import arrival, departure
from statec.model.machine import ROOT, Effect
from statec.plan.moves import Move
from statec.plan.paths import Do, Operation
from statec.plan.shared_moves import SharedMove


def helpers(cx: Context) -> Helpers:
    shared = dict.fromkeys(cx.plan.shared_moves.values())
    return {cx.names.helper(*move.words): partial(_shared_function, cx, move) for move in shared}


def take(cx: Context, move: Move, late: str | None = None) -> list[Statement]:
    """The whole move, in line. `late` comes off the `after` times that it starts."""
    # With #line, each action must stand for its own line of the spec.
    if not cx.options.line_directives and (shared := cx.plan.shared_moves.get(move.transition)):
        target = cx.names.state(move.entries[0].state)
        return [*trace(cx, move), cx.run(cx.helper(*shared.words), target)]
    entries = perform(cx, move.entries)
    if late and entries:
        entries = [Line(f"self->late = {late};"), *entries, Line("self->late = 0;")]
    if move.transition.effect is Effect.POP:
        entries += arrival(cx, Effect.POP)
    actions = cx.code.actions(move.transition.actions)
    code = [*trace(cx, move), *perform(cx, move.exits), *actions, *entries]
    return guarded(_check(cx, move.check) if move.check else "", code)


def take_and_return(cx: Context, move: Move) -> list[Statement]:
    """For a handler, which returns true once a move is taken."""
    return [*take(cx, move), returning("true")]


def trace(cx: Context, move: Move) -> list[Statement]:
    return [*probe(cx, move), *report(cx, move)]


def probe(cx: Context, move: Move) -> list[Statement]:
    number = move.transition.number
    return [Line(f"STATEC_PROBE_TAKE(self, {number});")] if cx.options.probes else []


def report(cx: Context, move: Move) -> list[Statement]:
    """Tells the host's trace handler."""
    t = move.transition
    if t.effect is Effect.STAY or cx.plan.trace_numbers:
        return departure(cx, t)
    texts = (t.source, ", ".join(t.targets), t.label)
    if t.source != ROOT and t.effect is not Effect.POP:
        return [Line(f"STATEC_TRACE_MOVE(self, {', '.join(map(string, texts))});")]
    state_name = cx.names.function("state_name")
    source, target, why = map(stored_name, texts)
    if t.source == ROOT:
        source = f"{state_name}({cx.current_state()})"
    if t.effect is Effect.POP:
        target = f"{state_name}({_top(cx)})"
    return [Line(f"STATEC_TRACE_NAMES(self, {source}, {target}, {why});")]


def perform(cx: Context, operations: Iterable[Operation]) -> list[Statement]:
    return [statement for operation in operations for statement in _operation(cx, operation)]


def enter_call(cx: Context, state: str, *, resumes: bool = False) -> Line:
    """Calls Enter with a C expression for the state. One that resumes runs no entry code."""
    is_bare = resumes and cx.plan.entries.has_activate
    return cx.run(cx.helper("activate" if is_bare else "enter"), state)


def enter_or_resume(cx: Context, state: str, resumes: str, restore: Body) -> list[Statement]:
    """For a pop, where the C expression `resumes` tells whether the state was suspended."""
    enter = enter_call(cx, state)
    if not cx.plan.entries.pops_resume:
        return [enter]
    return [If(resumes, [enter_call(cx, state, resumes=True), *restore], [enter])]


def record_exit(cx: Context, state: str) -> list[Statement]:
    """Records that all inside a state has exited, for code that can see it."""
    store = Line(f"{cx.layout.active(state)} = {cx.names.state(state)};")
    return [store, Note("between states", trailing=True)]


def _shared_function(cx: Context, move: SharedMove) -> Function:
    next_ = cx.names.free("next")
    body = [*perform(cx, move.exits), *cx.code.actions(move.actions), enter_call(cx, next_)]
    return cx.function(
        body,
        f"{cx.names.state_type} {next_}",
        inline=cx.plan.inlining.shared_move,
        doc="The code of several transitions that differ only in their target.",
    )


def _top(cx: Context) -> str:
    """The state that a pop returns to. If only a trace called `top`, compilers would warn of it."""
    if not cx.plan.pops:
        return cx.call(cx.helper("top"))
    return cx.call(cx.names.function("stack_at"), "self->stack_depth - 1U")


def _operation(cx: Context, operation: Operation) -> list[Statement]:
    do, state = operation.do, operation.state
    match do:
        case Do.ACT:
            return cx.code.actions(operation.actions)
        case Do.ENTER:
            return [enter_call(cx, cx.names.state(state))]
        case Do.RESUME:
            return [cx.run(cx.helper(do.value, state)), *arrival(cx, cx.machine.histories[state])]
        case Do.REMEMBER:
            memory, active = cx.layout.history(state), cx.layout.active(state)
            if cx.plan.exits.remembered[state] == 1:
                return [Line(f"{memory} = {active};")]
            return [Line(f"statec_copy({memory}, &{active}, sizeof {memory});")]
        case Do.RECORD_EXIT:
            return record_exit(cx, state)
        case Do.SAVE_DATA:
            return [Line("self->stack[self->stack_depth - 1U].local = self->local;")]
        case Do.DROP_STACK:
            return [Line("self->stack_depth = 0;")]
        case Do.LEAVE_FOR_POP | Do.LEAVE_AND_CLEAR:
            return [cx.run(cx.helper(do.value), cx.names.state(state))]
    return [cx.run(cx.helper(do.value, state))]


def _check(cx: Context, check: Operation) -> str:
    if check.do is Do.CAN_POP:
        return cx.call(cx.helper("can_pop"))
    if not cx.needs.suspends:
        return cx.call(cx.helper("push"))
    suspended = cx.names.state(check.state)
    if not cx.tree.nested:
        suspended = "false" if check.do is Do.PUSH else "true"
    elif check.do is Do.SUSPEND_INSIDE:
        suspended = f"{cx.helper('child_towards')}({suspended}, {cx.current_state()})"
    return cx.call(cx.helper("push"), suspended)
