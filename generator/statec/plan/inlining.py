"""Which static functions the C compiler is told to inline.

A move names its states as constants, so an inlined Enter or exit folds down to one state's code.
Compilers find that by themselves only in the smallest machines. Each limit here changes
only a word in a function's first line.
"""

from __future__ import annotations

from collections.abc import Iterable
from enum import Enum
from typing import TYPE_CHECKING

from statec.model.machine import ROOT, State
from statec.syntax import c_ast as c

if TYPE_CHECKING:
    from statec.plan.plan import Plan

_SHORT_SWITCH = 32  # cases. A compiler copies all of them to each call before it folds them
_SHORT_CODE = 3  # statements
_TINY_MACHINE = 8  # states
# The compiler's time grows faster than what it has to copy, so forced inlining has a budget.
_MOST_MOVES = 1600  # that each get a copy of Enter
_MOST_COPIES = 8000  # of moves, and of the cases inside them
_FEW_MOVES = 200


class Inline(Enum):
    """The value stands before the function's result type."""

    NO = ""
    HINT = "inline "
    FOR_SPEED = "STATEC_INLINE "
    NOT_FOR_SIZE = "STATEC_SHARED "
    RARE = "STATEC_RARE "
    ALWAYS = "STATEC_ALWAYS_INLINE "  # the code is no larger than a call


class Inlining:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        machine = plan.machine
        states = machine.inner_states
        is_small = len(states) <= _SHORT_SWITCH
        # Each case of `take_event` gets a copy of its parents' transitions, if those are few.
        written, copied = plan.reactions.count_moves()
        copies_parents = copied <= max(2 * written, _FEW_MOVES)
        moves = copied if copies_parents else written
        with_cases = moves * (1 + plan.entries.length + len(plan.exits.own))
        self._folds_shared = bool(plan.shared_moves) and with_cases <= _MOST_COPIES
        # Every call of Enter has a constant, and folds to a store and at most one statement.
        self.is_tiny = (
            bool(plan.reactions.events)
            and plan.tree.nested
            and len(states) <= _TINY_MACHINE
            and with_cases <= _MOST_COPIES
            and not (plan.needs.stack or plan.shared_moves or machine.show_flags)
            and not (plan.timers.by_state or machine.timers)
            and all(_is_trivial(s.enter) and _is_trivial(s.exit) for s in states)
            and not any(state.data or state.run or state.final for state in states)
        )
        self._is_split = len(plan.entries.cases) > 1
        has_few_moves = max(moves, len(machine.transitions)) <= _MOST_MOVES
        self._folds = plan.entries.length <= _SHORT_SWITCH and has_few_moves

        # The function of each event gets a copy of `take_event`, with all that is inlined there.
        has_cases = self.is_tiny or self._is_split or self._folds_shared
        copies = len(plan.reactions.events) * (with_cases if has_cases else moves)
        self.handle = Inline.FOR_SPEED if is_small and copies <= _MOST_COPIES else Inline.NO
        self.react = Inline.FOR_SPEED if self._folds and copies_parents else Inline.NO
        has_switch = plan.entries.length or ROOT in plan.exits.inside
        in_small = Inline.NOT_FOR_SIZE if has_switch else Inline.FOR_SPEED
        self.shared_move = in_small if is_small and self._folds_shared else Inline.NO
        self.begin = Inline.ALWAYS if self.is_tiny else Inline.NO
        self.settle = Inline.RARE if plan.settles_only_queue else Inline.NO
        self.queue = Inline.RARE if plan.needs.only_sends else Inline.NO
        self.entry = Inline.HINT if self._folds else Inline.NO

    @property
    def enter(self) -> Inline:
        if self.is_tiny:
            return Inline.ALWAYS
        if not self._folds or not (self._is_split or self._folds_shared):
            return Inline.NO
        states, cases = self._plan.machine.states, self._plan.entries.cases
        own = (states[name] for name in cases[ROOT] if name not in cases)
        return Inline.FOR_SPEED if all(_is_short(state.enter) for state in own) else Inline.HINT

    def exit(self, state: State) -> Inline:
        if self.is_tiny:
            return Inline.ALWAYS
        is_cheap = self._is_split and self._folds and _is_trivial(state.exit) and not state.run
        return Inline.HINT if is_cheap else Inline.NO

    def unwind(self, state: State) -> Inline:
        """A move has just switched on the state, so a call would be all overhead."""
        if state.name == ROOT:
            return Inline.NO if self.shared_move is Inline.NO else Inline.FOR_SPEED
        if self.is_tiny:
            return Inline.ALWAYS
        is_short = len(self._plan.tree.leaves[state.name]) <= _SHORT_SWITCH
        return Inline.FOR_SPEED if self._is_split and self._folds and is_short else Inline.HINT


def _is_short(actions: Iterable[c.Stmt]) -> bool:
    nodes = (node for action in actions for node in action.walk())
    return sum(isinstance(node, c.Stmt) for node in nodes) <= _SHORT_CODE


def _is_trivial(actions: Iterable[c.Stmt]) -> bool:
    """Nothing, or one expression that calls nothing."""
    code = [action for action in actions if not isinstance(action, c.Comment)]
    if not code:
        return True
    if code[1:] or not isinstance(code[0], c.Evaluate) or isinstance(code[0].expression, c.Name):
        return False
    return not any(isinstance(node, c.Call | c.InState | c.ChildCall) for node in code[0].walk())
