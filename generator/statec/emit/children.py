"""Starts, updates and stops child machines, and notices when one comes to rest."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from statec.cgen.tree import (
    Body,
    Function,
    If,
    Line,
    Statement,
    all_of,
    any_of,
    comparison,
    discarded,
    returning,
)
from statec.emit.context import Context, Helpers
from statec.emit.queue import raise_signal
from statec.model.machine import ROOT, Clock, State, Trigger


def helpers(cx: Context) -> Helpers:
    awaited = cx.machine.awaited_children
    return {
        cx.names.helper("notice_rest", name): partial(_rest_function, cx, name) for name in awaited
    }


def call(cx: Context, child: str, *words: str, arguments: tuple[str, ...] = ()) -> Line:
    return Line(f"{cx.code.child_call(child, words, arguments)};")


def start(cx: Context, state: State) -> list[Statement]:
    return [line for child in state.run for line in start_child(cx, child)]


def start_child(cx: Context, child: str) -> list[Statement]:
    is_awaited = child in cx.machine.awaited_children
    reset = [Line(f"self->rested.{child} = false;")] if is_awaited else []
    return [*reset, call(cx, child, "start")]


def update(cx: Context, state: State, dt: Callable[[], str]) -> list[Statement]:
    return [call(cx, child, "update", arguments=(dt(),)) for child in state.run]


def stop(cx: Context, state: State) -> list[Statement]:
    code: list[Statement] = []
    for child in reversed(list(state.run)):
        if child in cx.machine.awaited_children:
            code.append(discarded(cx.call(cx.helper("notice_rest", child))))
        code.append(call(cx, child, "stop"))
    return code


def run_phase(cx: Context, state: State, name: str) -> list[Statement]:
    phase = next(phase for phase in cx.machine.phases if phase.name == name)
    return [
        call(cx, child, "run", name, arguments=tuple(cx.use(p.name) for p in phase.parameters))
        for child in cx.machine.children_in_phase(state, name)
    ]


def keep_sooner(cx: Context, state: State, due: str) -> list[Statement]:
    sooner = "statec_sooner" if cx.machine.clock is Clock.SECONDS else "statec_min_ticks"
    timed = (child for child in state.run if child in cx.plan.timed_children)
    return [Line(f"{due} = {sooner}({due}, {cx.code.child_call(c, ['next_due'])});") for c in timed]


def notice_rests(cx: Context, noticed: str) -> Body:
    """A suspended child is skipped, since no active state would take its `done`."""
    code: list[Statement] = []
    for child in cx.machine.awaited_children:
        runners = [name for name, state in cx.machine.states.items() if child in state.run]
        can_wait = cx.needs.suspends and runners and ROOT not in runners
        is_running = any_of(*map(cx.is_active, runners)) if can_wait else ""
        test = all_of(is_running, cx.call(cx.helper("notice_rest", child)))
        code.append(If(test, [Line(f"{noticed} = true;")]))
    return code


def _rest_function(cx: Context, child: str) -> Function:
    plan, flag = cx.plan.children[child], f"self->rested.{child}"
    state = cx.code.child_call(child, ["state"])
    is_busy = all_of(*(comparison(state, "!=", plan.names.state(s)) for s in plan.tree.resting))
    body: Body = [
        If(
            f"{flag} || ({is_busy})" if plan.tree.resting[1:] else f"{flag} || {is_busy}",
            [returning("false")],
        ),
        Line(f"{flag} = true;"),
        raise_signal(cx, Trigger.DONE, child),
        returning("true"),
    ]
    return cx.function(
        body, result="bool", doc=f"Raises `done: {child}`, once, when it is at rest."
    )
