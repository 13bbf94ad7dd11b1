"""Tries one state's moves from top to bottom, with the rule for conditions that hold a state."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from statec.cgen.tree import (
    Body,
    Chain,
    Condition,
    If,
    Line,
    Note,
    Statement,
    all_of,
    any_of,
    ends_in_jump,
    guarded,
    local,
)
from statec.emit.context import Context
from statec.model.machine import Effect
from statec.plan.moves import Move
from statec.syntax.c_ast import Expr

Writer = Callable[[Move], Body]


def in_order(
    cx: Context, moves: Sequence[Move], taken: Writer, timed: Writer = lambda _: ()
) -> list[Statement]:
    """`taken` writes what a chosen move does. `timed` writes a timer's test and its move."""
    holders = [move for move in moves if move.holds]
    are_adjacent = holders and moves.index(holders[-1]) - moves.index(holders[0]) < len(holders)
    code: list[Statement] = []
    for move in moves:
        t = move.transition
        if t.duration:
            code += [*_doc(move), *timed(move)]
        elif not move.holds:
            code += [*_doc(move), *branches(cx, move, [t.condition], taken)]
        elif not are_adjacent:
            code += _flagged_holder(cx, move, holders, taken)
        elif move is holders[0]:
            code += _holder_chain(cx, holders, taken)
    return code


def branches(
    cx: Context,
    move: Move,
    trigger: Sequence[Expr | Condition | str | None],
    taken: Writer,
    if_none: Body = (),
) -> list[Statement]:
    """Tests the terms of the trigger, then the move's guard and those of its `else`."""
    t = move.transition
    if not move.otherwise:
        return guarded(cx.code.conjunction(*trigger, t.guard), taken(move), t.span)
    bodies = [[*(_doc(each) if each is not move else []), *taken(each)] for each in move.branches]
    tail = bodies[0][-1:]
    ends_alike = all(b[-1:] == tail and ends_in_jump(b) for b in bodies)
    if move.is_exhaustive and ends_alike and tail not in bodies[:-1]:
        bodies = [body[:-1] for body in bodies]  # one jump after the chain serves them all
    else:
        tail = []
    links = [
        If(cx.code.conjunction(each.transition.guard), body, origin=each.transition.span)
        for each, body in zip(move.branches, bodies, strict=True)
    ]
    ending = links.pop().then if move.is_exhaustive else if_none
    return guarded(cx.code.conjunction(*trigger), [Chain(links, ending), *tail], t.span)


def _holder_chain(cx: Context, holders: Sequence[Move], taken: Writer) -> list[Statement]:
    """Only the first whose condition holds counts, which is an else-if chain."""
    *earlier, last = holders
    links = [
        If(
            cx.code.conjunction(move.transition.condition, move.transition.guard),
            guarded(_is_away(cx, move), [*_doc(move), *taken(move)]),
            origin=move.transition.span,
        )
        for move in earlier
    ]
    t = last.transition
    test = cx.code.conjunction(t.condition, t.guard, _is_away(cx, last))
    ending = guarded(test, [*_doc(last), *taken(last)], t.span)
    return [Chain(links, ending)] if links else ending


def _flagged_holder(
    cx: Context, move: Move, holders: Sequence[Move], taken: Writer
) -> list[Statement]:
    """Other transitions stand between the holders, so a flag takes the place of `else`."""
    t, is_first = move.transition, move is holders[0]
    held = cx.names.state_local("held", t.source)
    body = guarded(_is_away(cx, move), taken(move))
    if move is not holders[-1] and not ends_in_jump(body):
        body.append(Line(f"{held} = true;"))
    test = cx.code.conjunction("" if is_first else f"!{held}", t.condition, t.guard)
    flag = [local(f"bool {held} = false;")] if is_first else []
    return [*flag, *_doc(move), *guarded(test, body, t.span)]


def _is_away(cx: Context, move: Move) -> Condition:
    """The test that the target is neither active nor, for a push, covered."""
    if not move.held:
        return Condition()
    away = any_of(*(cx.is_active(target, negated=True) for target in move.held))
    if move.transition.effect is Effect.PUSH:
        return all_of(
            away, f"!{cx.call(cx.names.function('is_covered'), cx.names.state(move.held[0]))}"
        )
    return Condition(f"({away})", reads=away.reads) if away.is_loose else away


def _doc(move: Move) -> list[Statement]:
    return [Note(move.transition.doc)] if move.transition.doc else []
