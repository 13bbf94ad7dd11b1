"""Which states have a turn in a frame, and whose turn comes after a move."""

from __future__ import annotations

from statec.model.machine import Machine, Transition
from statec.plan.paths import domain


class Turns:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        busy = (s for s in machine.states.values() if s.update or s.frame_transitions)
        self._with_code = {name for state in busy for name in machine.lineage(state.name)}

    def region_after(self, move: Transition) -> str | None:
        """The first later region with frame code that the move leaves alone."""
        inner = domain(self._machine, move)
        for name in self._machine.ancestors(inner):
            outer = self._machine.states[name]
            later = outer.children[outer.children.index(inner) + 1 :] if outer.has_regions else ()
            for region in later:
                if region in self._with_code:
                    return region
            inner = name
        return None
