"""A run as the user made it, which outlasts the edits that some of its steps do not fit."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from statec.model.machine import Clock
from statec.tools.play.recording import length
from statec.tools.scenario import model as m


@dataclass
class KeptRun:
    steps: Sequence[m.Action]
    clock: Clock
    moment: int  # where the user stands, counting the steps that are left out
    left_out: dict[int, str] = field(default_factory=dict)  # by index, with the reason

    @property
    def replayed_moment(self) -> int:
        """The same moment on a timeline that lacks the steps left out."""
        gaps = self._gaps()
        return self.moment - sum(min(max(self.moment - at, 0), size) for at, size in gaps)

    def stand_at(self, replayed_moment: int) -> None:
        self.moment = replayed_moment
        for at, size in self._gaps():
            self.moment += size if at <= self.moment else 0

    def _gaps(self) -> list[tuple[int, int]]:
        """The moment at which each step that is left out begins, and its length."""
        gaps, at = [], 0
        for index, step in enumerate(self.steps):
            gaps += [(at, length(step))] if index in self.left_out else []
            at += length(step)
        return gaps
