"""Runs steps as `statec test` does, and notes what a host sees after each step."""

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
from statec.tools.search.build import Version
from statec.tools.search.steps import Steps, fitted


@dataclass(frozen=True)
class Observation:
    """After one step."""

    now: log.Snapshot
    entries: tuple[log.Entry, ...]
    taken: bool = False  # an event was sent, and taken
    crash: str = ""  # how it crashed or hung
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


def replay(
    player: Program, version: Version, steps: Steps, timeout: float, is_compared: bool
) -> Iterator[Observation]:
    """Ends early after a crash, a fault or a broken invariant."""
    with Session(player, timeout, version.which) as session:
        if is_compared:
            session.watch_calls()
        session.set({each.field: each.value for each in version.given}, setters=False)
        for step in steps:
            try:
                own = fitted(step, version.subject)
                taken = own is not None and perform(session, own) and isinstance(own, m.Send)
                now, crash = session.look(), ""
            except MachineError as error:
                taken, now, crash = False, log.NOTHING_SEEN, str(error)
            seen = Observation(now, tuple(session.take_log()), taken, crash, session.take_output())
            yield seen
            if crash or seen.faults or seen.broken:
                return
