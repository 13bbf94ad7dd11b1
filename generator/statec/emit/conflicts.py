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
    counting_down,
    local,
    paragraphs,
    returning,
)
from statec.emit import queue
from statec.emit.context import Context, Helpers
from statec.emit.moves import perform, probe, report
from statec.emit.priority import in_order
from statec.emit.switches import innermost_first, switch_on
from statec.model.machine import ROOT, Effect
from statec.plan.moves import Move
from statec.plan.names import numbered
from statec.plan.signals import Signal

_CONTINUE = Jump("continue;")


def helpers(cx: Context) -> Helpers:
    return {cx.names.helper("choose"): lambda: _choose_function(cx)}


def conflict_handler(cx: Context, signal: Signal) -> list[Statement]:
    names = cx.names
    chosen, count, deferred = map(names.free, ("chosen", "count", "deferred"))
    ids = {
        move: names.private_constant(numbered("move", place), state)
        for state, choice in signal.choices.items()
        for place, move in enumerate(each for move in choice.moves for each in move.branches)
    }
    variables: list[Statement] = []
    if ids:  # there are none if every region only defers the event
        variables = [
            Block([Line(f"{id_},") for id_ in ids.values()], "enum", ";"),
            local(f"StatecMove {chosen}[{cx.layout.slot_count}];"),
            local(f"unsigned {count} = 0;"),
        ]
    ending: list[Statement] = [returning(f"{count} > 0U" if ids else "false")]
    if any(choice.defers for choice in signal.choices.values()):
        variables.append(local(f"bool {deferred} = false;"))
        test = f"{deferred} && {count} == 0U" if ids else deferred
        ending.insert(0, If(test, [returning(queue.deferred(cx, signal))]))
    check = [cx.unless_running(returning("false"))] if ROOT in signal.choices else []
    return paragraphs(check, variables, _choosing(cx, signal, ids), _running(cx, ids), ending)


def _choosing(cx: Context, signal: Signal, ids: Mapping[Move, str]) -> Body:
    names = cx.names
    chosen, count, region = map(names.free, ("chosen", "count", "region"))

    def taken(move: Move) -> Body:
        function, arguments = "statec_choose_stay", [chosen, count, ids[move]]
        if move.transition.effect is not Effect.STAY:
            function = cx.helper("choose")
            arguments += map(names.state, (move.transition.source, move.domain))
        return [Line(f"{count} = {function}({', '.join(arguments)});"), _CONTINUE]

    def own(state: str) -> list[Statement]:
        if not (choice := signal.choices.get(state)):
            return []
        deferring: Body = [Line(f"{names.free('deferred')} = true;"), _CONTINUE]
        return [*in_order(cx, choice.moves, taken), *(deferring if choice.defers else [])]

    leaf = f"self->active[{region}]"
    body = switch_on(cx, leaf, innermost_first(cx, ROOT, own, leaf))
    if outermost := own(ROOT):
        unused_slot = If(cx.holds(leaf, ROOT), [_CONTINUE])
        body = [unused_slot, *body, *(outermost[:-1] if outermost[-1] is _CONTINUE else outermost)]
    header = counting(region, cx.layout.slot_count)
    return [Note("Each region chooses."), Block(body, header)]


def _running(cx: Context, ids: Mapping[Move, str]) -> list[Statement]:
    chosen, count, i, left = map(cx.names.free, ("chosen", "count", "i", "left"))

    def loop(note: str, part: Callable[[Move], Body], *, backwards: bool = False) -> Body:
        cases = [Case([id_], body) for move, id_ in ids.items() if (body := part(move))]
        each = [Switch(f"{chosen}[{i}].id", cases)]
        whole = (
            counting_down(i, left, count, each) if backwards else Block(each, counting(i, count))
        )
        return [Note(note), whole] if cases else []

    def early_report(move: Move) -> Body:
        """A trace that names the innermost state must come before the exits."""
        return report(cx, move) if cx.plan.trace_numbers or move.transition.source == ROOT else []

    def actions(move: Move) -> Body:
        late_report = [] if early_report(move) else report(cx, move)
        return [*probe(cx, move), *late_report, *cx.code.actions(move.transition.actions)]

    return paragraphs(
        loop("The trace.", early_report),
        loop("Exits, last region first.", lambda move: perform(cx, move.exits), backwards=True),
        loop("Actions.", actions),
        loop("Entries.", lambda move: perform(cx, move.entries)),
    )


def _choose_function(cx: Context) -> Function:
    names = cx.names
    chosen, count, id_, *states = map(names.free, ("chosen", "count", "id", "source", "domain"))
    body: list[Statement] = []
    for state in states:
        last = f"{cx.helper('last_inside')}({state})"
        value = f"{state} == {names.no_state} ? {names.num_states} : {last}"
        body.append(local(f"const {names.state_type} {state}_end = {value};"))
    ranges = ", ".join(f"(unsigned){state}, (unsigned){state}_end" for state in states)
    body.append(returning(f"statec_choose_move({chosen}, {count}, {id_}, {ranges})"))
    parameters = [f"StatecMove *{chosen}", f"unsigned {count}", f"unsigned {id_}"]
    parameters += [f"{names.state_type} {state}" for state in states]
    doc = "Adds a transition that exits all inside its domain, unless an earlier one overrules it."
    return Function("unsigned", parameters, body, doc)
