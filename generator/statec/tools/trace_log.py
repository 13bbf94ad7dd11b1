"""Turns the records of a trace under `trace_numbers` into words."""

from __future__ import annotations

import re
import struct
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from statec.diagnostics import UsageError
from statec.model.machine import ROOT, Effect, History, Machine, Transition
from statec.plan.paths import Do, Operation, domain, entry_path, initial_path
from statec.plan.plan import Plan

_RECORD = struct.Struct("<HHH")  # version, number, innermost state
RECORD_SIZE = _RECORD.size
_TEXT = re.compile(rb"[\s -~]*")


class LogError(Exception):
    """The log cannot be read any further."""


class Decoder:
    def __init__(self, plans: Sequence[Plan]) -> None:
        self._plans: dict[int, Plan] = {}
        for plan in plans:
            assert plan.trace_numbers
            if (first := self._plans.setdefault(plan.trace_numbers.version, plan)) is not plan:
                paths = f"{first.machine.source.path} and {plan.machine.source.path}"
                raise UsageError(f"{paths} have the same version number; change either in any way")
        self._states = {plan: list(plan.machine.states) for plan in plans}

    def lines(self, log: Iterable[int]) -> Iterator[str]:
        """Yields each line as soon as its bytes have arrived, so the log can be a live one."""
        log, offset = iter(log), 0
        while record := bytes(islice(log, RECORD_SIZE)):
            if offset == 0 and len(record) == RECORD_SIZE and (skipped := self._start(record)):
                yield f"({skipped} of {RECORD_SIZE} bytes of an earlier record)"
                record, offset = record[skipped:] + bytes(islice(log, skipped)), skipped
            if len(record) < RECORD_SIZE:
                raise LogError(f"it ends inside the record at byte {offset}")
            yield from self._words(record, offset)
            offset += RECORD_SIZE

    def _start(self, first: bytes) -> int:
        """How many bytes to skip, since a capture may begin in the middle of a record."""
        versions = (int.from_bytes(first[at : at + 2], "little") for at in range(len(first) - 1))
        known = (at for at, version in enumerate(versions) if version in self._plans)
        lows = {version & 0xFF for version in self._plans}
        return next(known, RECORD_SIZE - 1 if first[-1] in lows else 0)

    def _words(self, record: bytes, offset: int) -> Iterator[str]:
        version, number, state = _RECORD.unpack(record)
        if (plan := self._plans.get(version)) is None:
            if offset == 0 and _TEXT.fullmatch(record):
                raise LogError("it looks like text; if it holds hex digits, give --hex")
            known = (f"{p.machine.source.path} is {v:04X}" for v, p in self._plans.items())
            raise LogError(
                f"byte {offset} is from another version of the spec, or another machine, or is "
                f"damaged: its version is {version:04X}, and {', '.join(known)}"
            )
        assert plan.trace_numbers
        machine, states, traced = plan.machine, self._states[plan], plan.trace_numbers.traced
        prefix = f"{machine.name}: " if len(self._plans) > 1 else ""
        if number < len(traced) and state < len(states):
            what, innermost = traced[number], states[state]
            if not isinstance(what, Transition):
                if innermost != ROOT:  # or it is a region that is not in use
                    way = what.name if isinstance(what, History) else "pop"
                    yield f"{prefix}  {way} leads to {innermost}"
                return
            if innermost != ROOT and what.source in machine.lineage(innermost):
                yield prefix + _move(machine, what, innermost)
                return
        cause = f"{machine.name} has no such transition"
        raise LogError(f"the record at byte {offset} is damaged: {cause}")


def _move(machine: Machine, t: Transition, innermost: str) -> str:
    owner = "" if t.source == innermost else f"{t.source or machine.name}: "
    if t.effect is Effect.POP:
        return f"{innermost} -> pop ({owner}{t.label})"
    ends = _ends(machine, entry_path(machine, domain(machine, t), t.targets))
    return f"{innermost} -> {', '.join(ends)} ({owner}{t.label})"


def _ends(machine: Machine, path: Iterable[Operation]) -> Iterator[str]:
    """The innermost states and the histories that a path enters."""
    for do, name, _ in path:
        if do is Do.BEGIN:
            yield from _ends(machine, initial_path(machine, name, machine.states[name].initial))
        elif do is Do.RESUME or (do is Do.ENTER and not machine.states[name].children):
            yield name
