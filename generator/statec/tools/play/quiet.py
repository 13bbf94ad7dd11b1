"""A session that replays a long run quickly, by reporting less of its early frames."""

from __future__ import annotations

from pathlib import Path

from statec.model.machine import Effect
from statec.tools.harness.build import Program
from statec.tools.harness.session import Session, _Reply

QUIET_DRIVER = Path(__file__).with_name("quiet_driver.c")
LOUD_FRAMES = 2000


class QuietSession(Session):
    """Logs host calls, and transitions that stay, only from LOUD_FRAMES before frame `goal` on."""

    def __init__(self, program: Program, timeout: float, goal: int) -> None:
        super().__init__(program, timeout)
        self.first_loud_frame = max(goal - LOUD_FRAMES, 0)
        stays = (f"{t.effect is Effect.STAY:d}" for t in self.subject.machine.transitions)
        self._opening = f"!{self.first_loud_frame:x} {' '.join(stays)} "

    def _ask(self, request: str) -> _Reply:
        opening, self._opening = self._opening, ""
        return super()._ask(opening + request)
