"""Tries one state's transitions from top to bottom, with the rule that holds a target."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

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
from statec.model.machine import Effect, Transition
from statec.model.reachability import held_states, holds_target

Writer = Callable[[Transition], Body]


def in_order(
    cx: Context, transitions: Sequence[Transition], taken: Writer, timed: Writer = lambda _: ()
) -> list[Statement]:
    """`taken` writes what a transition does once it is chosen, and `timed` all of a timer's."""
    transitions = list(_reachable(cx, transitions, taken))
    holders = [t for t in transitions if holds_target(cx.machine, t)]
    is_run = bool(holders) and _are_adjacent(transitions, holders)
    code: list[Statement] = []
    for transition in transitions:
        if transition in holders:
            if not is_run:
                code += _flagged_holder(cx, transition, holders, taken)
            elif transition is holders[0]:
                code += _holder_chain(cx, holders, taken)
        elif transition.duration:
            code += [*_doc_note(transition), *timed(transition)]
        else:
            test = cx.snippets.conjunction(transition.condition, transition.guard)
            code += [*_doc_note(transition), *guarded(test, taken(transition), transition.span)]
    return code


def _reachable(
    cx: Context, transitions: Sequence[Transition], taken: Writer
) -> Iterator[Transition]:
    """Leaves out what follows a transition that is always chosen, since C would warn about it."""
    is_held = False
    for transition in transitions:
        holds = holds_target(cx.machine, transition)
        if holds and is_held:
            continue
        yield transition
        if transition is transitions[-1]:
            return
        if transition.duration or cx.snippets.conjunction(transition.condition, transition.guard):
            continue
        is_held |= holds
        if not (holds and _is_away(cx, transition)) and ends_in_jump(taken(transition)):
            return


def _are_adjacent(transitions: Sequence[Transition], some: Sequence[Transition]) -> bool:
    return transitions.index(some[-1]) - transitions.index(some[0]) == len(some) - 1


def _holder_chain(cx: Context, holders: Sequence[Transition], taken: Writer) -> list[Statement]:
    """Only the first whose condition holds counts, which is an else-if chain."""
    *earlier, last = holders
    links = [
        If(
            cx.snippets.conjunction(holder.condition, holder.guard),
            guarded(_is_away(cx, holder), [*_doc_note(holder), *taken(holder)]),
            origin=holder.span,
        )
        for holder in earlier
    ]
    test = cx.snippets.conjunction(last.condition, last.guard, _is_away(cx, last))
    ending = guarded(test, [*_doc_note(last), *taken(last)], last.span)
    return [Chain(links, ending)] if links else ending


def _flagged_holder(
    cx: Context, holder: Transition, holders: Sequence[Transition], taken: Writer
) -> list[Statement]:
    """Other transitions stand between the holders, so a flag takes the place of `else`."""
    held = cx.names.state_local("held", holder.source)
    is_first = holder is holders[0]
    body = guarded(_is_away(cx, holder), taken(holder))
    if holder is not holders[-1] and not ends_in_jump(body):
        body.append(Line(f"{held} = true;"))
    test = cx.snippets.conjunction("" if is_first else f"!{held}", holder.condition, holder.guard)
    return [
        *([local(f"bool {held} = false;")] if is_first else []),
        *_doc_note(holder),
        *guarded(test, body, holder.span),
    ]


def _is_away(cx: Context, holder: Transition) -> Condition:
    """The test that the holder's target is neither active nor, for a push, covered."""
    targets = held_states(cx.machine, holder)
    if targets[0] in cx.tree.resting:
        return Condition()  # a machine at rest tries no transition
    away = [cx.is_active(target, negated=True) for target in targets]
    if holder.effect is Effect.PUSH:
        covered = cx.call(cx.names.helper("is_covered"), cx.names.state(targets[0]))
        return all_of(away[0], f"!{covered}")
    either = any_of(*away)
    return Condition(f"({either})", reads=either.reads) if either.is_loose else either


def _doc_note(transition: Transition) -> list[Statement]:
    return [Note(transition.doc)] if transition.doc else []
