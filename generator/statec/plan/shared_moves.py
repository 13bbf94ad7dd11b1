"""Moves between top-level states that differ only in their ends, and so share one function."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass

from statec.model.machine import ROOT, Actions, Effect, Machine, Transition
from statec.plan.moves import Move
from statec.plan.names import snake
from statec.plan.needs import may_use_macro
from statec.plan.paths import Do, Operation
from statec.plan.reactions import Reactions
from statec.syntax import c_ast as c
from statec.syntax.c_printer import Printer

_FEWEST_USERS = 3
_MOST_WORDS = 4


@dataclass(frozen=True, eq=False)
class SharedMove:
    words: tuple[str, ...]  # of the function's name
    exits: tuple[Operation, ...]
    actions: Actions


def plan_shared_moves(machine: Machine, reactions: Reactions) -> Mapping[Transition, SharedMove]:
    users: dict[Hashable, dict[Transition, Move]] = defaultdict(dict)
    for reaction in (each for own in reactions.by_state.values() for each in own):
        for move in (each for own in reaction.moves for first in own for each in first.branches):
            if _can_share(machine, move):
                statements = tuple(map(_text, move.transition.actions))
                users[_exits(move), statements][move.transition] = move

    shared: dict[Transition, SharedMove] = {}
    taken: set[str] = set()
    for moves in (moves for moves in users.values() if len(moves) >= _FEWEST_USERS):
        first = next(iter(moves.values()))
        exits, actions = _exits(first), first.transition.actions
        unwinds = any(exit_.do is Do.UNWIND for exit_ in exits)
        words = [*(["out"] if unwinds else []), *_words(actions)]
        name, number = snake("_".join(words)), 1
        while (unique := f"{name}_{number}" if number > 1 else name) in taken:
            number += 1
        taken.add(unique)
        shared |= dict.fromkeys(moves, SharedMove(("take_move", unique), exits, actions))
    return shared


def _can_share(machine: Machine, move: Move) -> bool:
    t = move.transition
    if t.effect is not Effect.TO or t.clear or move.domain != ROOT:
        return False
    source = machine.states[t.source]
    nodes = (node for action in t.actions for node in action.walk())
    return (
        source.parent == ROOT
        and not source.children
        and [entry.do for entry in move.entries] == [Do.ENTER]
        and bool(t.actions or move.exits)
        and all(isinstance(action, c.Evaluate) for action in t.actions)
        and not any(map(_depends_on_place, nodes))
    )


def _depends_on_place(node: c.Node) -> bool:
    """The same text may mean something else in another transition."""
    if isinstance(node, c.Name):
        is_local = node.binding is c.Binding.BUILTIN and node.text != "self"
        return is_local or node.binding is c.Binding.STATE_DATA
    return isinstance(node, c.TimerQuery | c.InState | c.ChildCall) or may_use_macro(node)


def _exits(move: Move) -> tuple[Operation, ...]:
    """The move's exits, whatever its source."""
    return tuple(Operation(Do.UNWIND) if each.do is Do.EXIT else each for each in move.exits)


def _text(action: c.Stmt) -> str:
    assert isinstance(action, c.Evaluate)
    return Printer().expression(action.expression)


def _words(actions: Iterable[c.Stmt]) -> list[str]:
    """The first names in the actions, so that an edit elsewhere renames nothing."""
    names = (node.text for action in actions for node in action.walk() if isinstance(node, c.Name))
    return list(dict.fromkeys(names))[:_MOST_WORDS]
