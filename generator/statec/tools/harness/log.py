"""What a running machine did, and how it stands. `frame` counts the frames begun so far."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from statec.model.machine import Invariant, Transition, qualified
from statec.tools.harness.value_types import ArgumentMember
from statec.tools.harness.values import Value, value_text

# In the order of StatecLoad.
LOAD_REFUSALS = ("CORRUPT", "OTHER_MACHINE", "LOST_STATE", "NO_ROOM")
LOAD_RESULTS = ("EXACT", "MIGRATED", *LOAD_REFUSALS)
# In the order of StatecFault, each with its cause.
FAULT_CAUSES = {
    "queue_full": "the event queue overflows",
    "stack_full": "the stack overflows",
    "stack_empty": "a pop finds the stack empty",
    "livelock": "the machine never runs to completion",
    "reentered": "an action calls back into its own machine",
    "bad_dt": "dt is negative or NaN",
    "timer_overflow": "a duration does not fit in 32 bits",
}
FAULTS = tuple(FAULT_CAUSES)
# The others come from a misuse of the C interface.
MACHINE_FAULTS = tuple(fault for fault in FAULTS if fault not in ("reentered", "bad_dt"))


@dataclass(frozen=True)
class Entered:
    frame: int
    state: str


@dataclass(frozen=True)
class Took:
    frame: int
    transition: Transition


@dataclass(frozen=True)
class Called:
    frame: int
    name: str
    arguments: tuple[Value, ...]
    members: tuple[tuple[ArgumentMember, Value], ...] = ()  # those that were asked for
    fields: Mapping[str, Value] = field(default_factory=dict, compare=False)  # if watching

    def members_at(self, position: int) -> dict[str, Value]:
        return {member.path: value for member, value in self.members if member.position == position}

    def __str__(self) -> str:
        return f"{self.name}({', '.join(map(self._text, range(len(self.arguments))))})"

    def _text(self, position: int) -> str:
        named = [f"{path} = {value_text(v)}" for path, v in self.members_at(position).items()]
        return f"{{{', '.join(named)}}}" if named else value_text(self.arguments[position])


@dataclass(frozen=True)
class Faulted:
    frame: int
    fault: str  # one of FAULTS
    child: str = ""  # the path of the child machine that raised it

    def __str__(self) -> str:
        return qualified(self.child, self.fault)


@dataclass(frozen=True)
class Broke:
    frame: int
    invariant: Invariant


Entry = Entered | Took | Called | Faulted | Broke


@dataclass(frozen=True)
class Snapshot:
    active: tuple[str, ...]  # in spec order, outer states too; empty unless it is running
    show: tuple[str, ...]  # the flags that are true
    fields: Mapping[str, Value]  # with the data of the active states, such as `Probe.tries`
    timers: Mapping[Transition, float]  # what is left of those that are counting
    stack: tuple[str, ...]  # the covered states, bottom first; then each child's
    next_due: float | None
    named_timers: Mapping[str, float]  # by key: what is left of those that are running


NOTHING_SEEN = Snapshot((), (), {}, {}, (), None, {})
