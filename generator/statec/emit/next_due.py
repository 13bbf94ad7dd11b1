"""How long a host may sleep before a timer is due."""

from __future__ import annotations

from statec.cgen.tree import (
    Case,
    If,
    Line,
    Statement,
    Switch,
    ends_in_jump,
    guarded,
    local,
    paragraphs,
    returning,
)
from statec.emit import children
from statec.emit.context import Context
from statec.emit.switches import outermost_first
from statec.model.machine import ROOT, NamedTimer
from statec.plan.timers import Timer


def next_due(cx: Context) -> list[Statement]:
    """A timer that runs alone is returned at once. Of the others, a local keeps the soonest."""
    by_state, due = cx.plan.timers.by_state, cx.names.free("due")
    never, states = cx.machine.clock.never, cx.machine.states
    named = {s: own for s, own in cx.machine.timers_by_state.items() if not states[s].is_resting}
    timed = cx.plan.timed_children
    running = {s.name for s in states.values() if not s.is_resting and not timed.isdisjoint(s.run)}
    others = {*named, *running}  # the states with something else that can fall due
    cx.may_ignore(*([] if by_state or others or cx.machine.root.has_regions else ["self"]))
    lone = {name for name in cx.plan.timers.alone if len(by_state[name]) == 1}

    def own(state: str) -> list[Statement]:
        if state in lone:
            return [returning(_time_left(cx, by_state[state][0]))]
        code = [_keep_named(cx, timer, due) for timer in named.get(state, ())]
        code += children.keep_sooner(cx, states[state], due) if state in running else []
        return [
            *code,
            *(line for t in by_state.get(state, ()) for line in _keep_sooner(cx, t, due)),
        ]

    body = [*own(ROOT), *outermost_first(cx, ROOT, own)]
    if len(lone) < len(by_state) or others:
        body = [local(f"{cx.machine.clock.c_type} {due} = {never};"), *body, returning(due)]
    elif len(body) == 1 and isinstance(only := body[0], Switch) and _always_returns(only):
        body = [only._replace(cases=[*only.cases, Case((), [returning(never)])])]
    elif not ends_in_jump(body):
        body.append(returning(never))
    needs_check = ROOT in by_state or ROOT in others or cx.machine.root.has_regions
    return paragraphs([cx.unless_running(returning(never))] if needs_check else [], body)


def _always_returns(switch: Switch) -> bool:
    return all(ends_in_jump(case.body) for case in switch.cases)


def _time_left(cx: Context, timer: Timer) -> str:
    cell, never = cx.layout.cell, cx.machine.clock.never
    left = "0" if timer.duration.in_frames else cell(timer.countdown)
    if timer.is_float:
        left = f"statec_time_left({left})"
    elif timer.may_read_as_never:
        left = f"statec_ticks_left({left})"
    return f"{cell(timer.fired)} ? {never} : {left}" if timer.fired else left


def _keep_sooner(cx: Context, timer: Timer, due: str) -> list[Statement]:
    cell = cx.layout.cell
    sooner = "statec_sooner" if timer.is_float else "statec_sooner_ticks"
    value = "0" if timer.duration.in_frames else f"{sooner}({due}, {cell(timer.countdown)})"
    return guarded(f"!{cell(timer.fired)}" if timer.fired else "", [Line(f"{due} = {value};")])


def _keep_named(cx: Context, timer: NamedTimer, due: str) -> Statement:
    member = cx.layout.timer(timer)
    sooner = "statec_sooner" if timer.is_float else "statec_sooner_ticks"
    value = "0" if timer.in_frames else f"{sooner}({due}, {member}.left)"
    return If(f"STATEC_RUNNING({member})", [Line(f"{due} = {value};")])
