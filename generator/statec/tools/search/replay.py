"""Plays a story the way that `statec test` does, and notes what a host sees after each step."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from statec.model.machine import Invariant
from statec.tools.harness import log
from statec.tools.harness.build import Program
from statec.tools.harness.process import MachineError
from statec.tools.harness.session import Session
from statec.tools.scenario import model as m
from statec.tools.scenario.runner import perform
from statec.tools.search.lab import Version
from statec.tools.search.story import Story, fitted


@dataclass(frozen=True)
class Sight:
    """After one step."""

    now: log.Snapshot
    entries: tuple[log.Entry, ...]
    taken: bool = False  # an event was sent, and taken
    death: str = ""  # how it crashed or hung
    output: str = ""

    @property
    def calls(self) -> list[log.Called]:
        return [entry for entry in self.entries if isinstance(entry, log.Called)]

    @property
    def faults(self) -> list[str]:
        return sorted({entry.fault for entry in self.entries if isinstance(entry, log.Faulted)})

    @property
    def broken(self) -> Invariant | None:
        return next((e.invariant for e in self.entries if isinstance(e, log.Broke)), None)

    @property
    def is_trouble(self) -> bool:
        return bool(self.death or self.faults or self.broken)


def replay(
    player: Program, version: Version, story: Story, timeout: float, is_compared: bool
) -> Iterator[Sight]:
    """Ends early after trouble."""
    with Session(player, timeout, version.which) as session:
        if is_compared:
            session.watch_calls()
        session.set({each.field: each.value for each in version.given}, setters=False)
        for step in story:
            sight = _sight(session, fitted(step, version.subject))
            yield sight
            if sight.is_trouble:
                return


def _sight(session: Session, step: m.Action | None) -> Sight:
    try:
        taken = step is not None and perform(session, step) and isinstance(step, m.Send)
        now, death = session.look(), ""
    except MachineError as error:
        taken, now, death = False, log.NOTHING_SEEN, str(error)
    return Sight(now, tuple(session.take_log()), taken, death, session.take_output())
