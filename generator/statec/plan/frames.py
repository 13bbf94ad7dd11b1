"""What each state tries in a frame, and which region's turn comes after a move."""

from __future__ import annotations

from statec.plan.moves import Lowering, Move


class Frames:
    def __init__(self, lowering: Lowering) -> None:
        self._machine = machine = lowering.machine
        busy = [s for s in machine.states.values() if s.update or s.run or s.frame_transitions]
        self._with_code = {name for state in busy for name in machine.lineage(state.name)}
        # By state. One with nothing to do in a frame is absent.
        self.moves = {s.name: lowering.moves(s.frame_transitions) for s in busy if not s.is_resting}

    def region_after(self, move: Move) -> str | None:
        """The first later region with frame code that the move leaves alone."""
        inner = move.domain
        for name in self._machine.ancestors(inner):
            outer = self._machine.states[name]
            later = outer.children[outer.children.index(inner) + 1 :] if outer.has_regions else ()
            for region in later:
                if region in self._with_code:
                    return region
            inner = name
        return None
