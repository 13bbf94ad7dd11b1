"""Handles a signal that several regions can take at once.

Each region chooses, the runtime drops the choices that conflict, and the rest run together: all
exits, then all actions, then all entries.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping

from statec.cgen.tree import (
    Block,
    Body,
    Case,
    Function,
    If,
    Jump,
    Line,
    Note,
    Statement,
    Switch,
    counting,
    ends_in_jump,
    local,
    paragraphs,
    returning,
)
from statec.emit import moves
from statec.emit.arms import innermost_first, switch_on
from statec.emit.context import Context
from statec.emit.priority import in_order
from statec.emit.waiting import keep_call
from statec.model.machine import ROOT, Effect, Transition
from statec.plan.names import numbered
from statec.plan.paths import domain
from statec.plan.signals import Signal

_CONTINUE = Jump("continue;")


def contest_body(cx: Context, signal: Signal) -> list[Statement]:
    names = cx.names
    chosen, count, deferred = map(names.free, ("chosen", "count", "deferred"))
    ids: dict[Transition, str] = {}
    for state, transitions in signal.listeners.items():
        for place, transition in enumerate(transitions):
            ids[transition] = names.private_constant(numbered("move", place), state)
    # An enum cannot be empty, and regions can contest an event that they only defer.
    listed = [Line(f"{id_},") for id_ in ids.values()]
    variables: list[Statement] = []
    if ids:
        variables = [
            Block(listed, "enum", ";"),
            local(f"StatecMove {chosen}[{names.private_constant('num_regions')}];"),
            local(f"unsigned {count} = 0;"),
        ]

    choosing, defers = _choosing(cx, signal, ids)
    ending: list[Statement] = [returning(f"{count} > 0" if ids else "false")]
    if defers:
        variables.append(local(f"bool {deferred} = false;"))
        test = f"{deferred} && {count} == 0" if ids else deferred
        ending.insert(0, If(test, [returning(keep_call(cx, signal))]))
    check = [cx.unless_running(returning("false"))] if ROOT in signal.listeners else []
    return paragraphs(check, variables, choosing, _running(cx, ids), ending)


def _choosing(cx: Context, signal: Signal, ids: Mapping[Transition, str]) -> tuple[Body, bool]:
    """The loop in which each region chooses, and whether a `defer` can be reached in it."""
    names = cx.names
    chosen, count, region = map(names.free, ("chosen", "count", "region"))
    deferring = Line(f"{names.free('deferred')} = true;")
    reached: set[str] = set()

    def taken(transition: Transition) -> Body:
        function, states = "statec_choose_stay", []
        if transition.effect is not Effect.STAY:
            function = names.helper("choose")
            states = [names.state(transition.source), names.state(domain(cx.machine, transition))]
        arguments = ", ".join([chosen, count, ids[transition], *states])
        return [Line(f"{count} = {function}({arguments});"), _CONTINUE]

    def own(state: str) -> list[Statement]:
        code = in_order(cx, signal.listeners.get(state, ()), taken)
        if state in signal.deferrers and not ends_in_jump(code):
            reached.add(state)
            code += [deferring, _CONTINUE]
        return code

    leaf = f"self->active[{region}]"
    body = switch_on(cx, leaf, innermost_first(cx, ROOT, own, leaf))
    if outermost := own(ROOT):
        unused_slot = If(f"{leaf} == {names.no_state}", [_CONTINUE])
        body = [unused_slot, *body, *(outermost[:-1] if outermost[-1] is _CONTINUE else outermost)]
    header = counting(region, names.private_constant("num_regions"))
    return [Note("Each region chooses."), Block(body, header)], bool(reached)


def _running(cx: Context, ids: Mapping[Transition, str]) -> list[Statement]:
    chosen, count, i = map(cx.names.free, ("chosen", "count", "i"))
    phases = {id_: moves.phases(cx, t, among_others=True) for t, id_ in ids.items()}

    def loop(note: str, header: str, part: Callable[[moves.Phases], Body]) -> Body:
        cases = [Case([id_], part(phase)) for id_, phase in phases.items() if part(phase)]
        return [Note(note), Block([Switch(f"{chosen}[{i}].id", cases)], header)] if cases else []

    forwards = counting(i, count)
    backwards = f"for (unsigned {i} = {count}; {i}-- > 0;)"
    return paragraphs(
        loop("Exits, last region first.", backwards, lambda p: p.exits),
        loop("Actions.", forwards, lambda p: [*p.announce, *p.actions]),
        loop("Entries.", forwards, lambda p: p.entries),
    )


def choose_function(cx: Context) -> Function:
    names = cx.names
    chosen, count, id_ = map(names.free, ("chosen", "count", "id"))
    source, outer = names.free("source"), names.free("domain")

    def end(state: str) -> Statement:
        last = f"{names.helper('last_inside')}({state})"
        value = f"{state} == {names.no_state} ? {names.num_states} : {last}"
        return local(f"const {names.state_type} {state}_end = {value};")

    ranges = ", ".join(f"{state}, {state}_end" for state in (source, outer))
    body = [
        end(source),
        end(outer),
        returning(f"statec_choose_move({chosen}, {count}, {id_}, {ranges})"),
    ]
    parameters = [f"StatecMove *{chosen}", f"unsigned {count}", f"unsigned {id_}"]
    parameters += [f"{names.state_type} {source}", f"{names.state_type} {outer}"]
    comment = "Adds a move that exits all inside its domain, unless an earlier one overrules it."
    return Function(names.helper("choose"), "unsigned", parameters, body, comment)
