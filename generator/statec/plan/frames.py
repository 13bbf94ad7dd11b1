"""What each state tries in a frame, and which region's turn comes after a move."""

from __future__ import annotations

from collections.abc import Iterator

from statec.model.machine import ROOT, Effect, State
from statec.plan.moves import Lowering, Move
from statec.syntax import c_ast as c

_LONG_FUNCTION = 300  # lines, roughly: past this, each parent inside gets a function of its own
_LINES_OF_A_STATE = 2
_LINES_OF_A_MOVE = 5


class Frames:
    def __init__(self, lowering: Lowering) -> None:
        self._machine = machine = lowering.machine
        busy = [s for s in machine.states.values() if s.update or s.run or s.frame_transitions]
        self._with_code = {name for state in busy for name in machine.lineage(state.name)}
        # By state. One with nothing to do in a frame is absent.
        self.moves = {s.name: lowering.moves(s.frame_transitions) for s in busy if not s.is_resting}
        self._lines = dict.fromkeys(machine.states, 0)  # of each state with all inside it
        for name in self.moves:
            lines = self._own_lines(machine.states[name])
            for outer in machine.lineage(name):
                self._lines[outer] += lines
        self.parts = dict.fromkeys(self._parts(ROOT))  # the parents that have a function

    def region_after(self, move: Move) -> str | None:
        """The first later region with frame code that the move leaves alone.

        None if there is none in the function that holds the move.
        """
        region = self._region_after(move.domain)
        around = self._machine.lineage(move.transition.source) if region and self.parts else ()
        part = next((name for name in around if name in self.parts), None)
        return None if part and region == self._region_after(part) else region

    def _region_after(self, inner: str) -> str | None:
        for name in self._machine.ancestors(inner):
            outer = self._machine.states[name]
            later = outer.children[outer.children.index(inner) + 1 :] if outer.has_regions else ()
            for region in later:
                if region in self._with_code:
                    return region
            inner = name
        return None

    def _own_lines(self, state: State) -> int:
        moves = [each for move in self.moves[state.name] for each in move.branches]
        actions = [*state.update, *(action for move in moves for action in move.transition.actions)]
        statements = sum(isinstance(node, c.Stmt) for action in actions for node in action.walk())
        return _LINES_OF_A_STATE + _LINES_OF_A_MOVE * len(moves) + statements

    def _parts(self, outer: str) -> Iterator[str]:
        if self._lines[outer] <= _LONG_FUNCTION:
            return
        for name in self._machine.states[outer].children:
            if self._machine.states[name].children and self._lines[name] and self._can_return(name):
                yield name
            yield from self._parts(name)

    def _can_return(self, parent: str) -> bool:
        """Whether the frame goes on inside the parent, or right after it, after each move in it."""
        machine, following = self._machine, self._region_after(parent)
        if following is None:
            return True
        inside = (name for name in self.moves if parent in machine.lineage(name))
        moves = (each for name in inside for move in self.moves[name] for each in move.branches)
        regions = {
            self._region_after(move.domain)
            for move in moves
            if move.transition.effect is not Effect.STAY
        }
        return all(r == following or (r and machine.is_inside(r, parent)) for r in regions)
