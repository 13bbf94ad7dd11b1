"""The code of one transition, once it has been chosen."""

from __future__ import annotations

from typing import NamedTuple

from statec.cgen import text as ctext
from statec.cgen.tree import Body, If, Line, Note, Statement
from statec.emit import stack
from statec.emit.context import Context
from statec.emit.steps import leave_inside, path_code
from statec.model.machine import ROOT, Effect, Transition
from statec.plan.needs import sees_state
from statec.plan.paths import domain, entry_path, exit_path, first_visit_actions


class Phases(NamedTuple):
    announce: Body
    exits: Body
    actions: Body
    entries: Body


def take(cx: Context, transition: Transition) -> list[Statement]:
    """The whole transition, in line."""
    code = [statement for phase in phases(cx, transition) for statement in phase]
    if transition.effect is Effect.PUSH:
        return [If(stack.push_call(cx, transition), code)]
    if transition.effect is Effect.POP:
        return [If(cx.call(cx.names.helper("can_pop")), code)]
    return code


def phases(cx: Context, transition: Transition, *, among_others: bool = False) -> Phases:
    """`among_others`: the code of other transitions can run between the phases."""
    announce = _announce(cx, transition)
    actions = cx.snippets.actions(transition.actions)
    if transition.effect is Effect.STAY:
        return Phases(announce, (), actions, ())

    if transition.effect is Effect.POP:
        entries: Body = [cx.run(cx.names.helper("pop"))]
        if cx.tree.nested:
            return Phases(announce, [stack.exit_for_pop(cx, transition)], actions, entries)
        outer = ROOT
    else:
        outer = domain(cx.machine, transition)
        entries = path_code(cx, entry_path(cx.machine, outer, transition.targets))

    exits = _exits(cx, transition, outer)
    between = (*transition.actions, *first_visit_actions(cx.machine, transition, outer))
    if among_others or sees_state(between):
        exits += [leave_inside(cx, outer), Note("between states", trailing=True)]
    return Phases(announce, exits, actions, entries)


def _exits(cx: Context, transition: Transition, outer: str) -> list[Statement]:
    if transition.suspend:
        return []
    exits = path_code(cx, exit_path(cx.machine, transition))
    return stack.exit_and_clear(cx, exits, outer) if transition.clear else exits


def _announce(cx: Context, transition: Transition) -> list[Statement]:
    code: list[Statement] = []
    if cx.options.probes:
        code.append(Line(f"STATEC_PROBE_TAKE(self, {transition.number});"))
    if transition.effect is Effect.STAY:
        return code

    state_name = cx.names.function("state_name")
    source = ctext.string(transition.source)
    if transition.source == ROOT:
        source = f"{state_name}({cx.call(cx.names.function('state'))})"
    target = ctext.string(", ".join(transition.targets))
    if transition.effect is Effect.POP:
        target = f"{state_name}({stack.top_state(cx)})"
    why = ctext.string(transition.label)
    return [*code, Line(f"STATEC_TRACE_MOVE(self, {source}, {target}, {why});")]
