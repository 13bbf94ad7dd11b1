"""Compares what a scenario expects with what the machine did."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from statec.diagnostics import Span, refuse
from statec.model.machine import ROOT
from statec.tools.family import owner_of
from statec.tools.harness.log import Called, Snapshot
from statec.tools.harness.process import MachineError
from statec.tools.harness.session import Session
from statec.tools.harness.values import Address, Expression, Float32, Value, value_text
from statec.tools.scenario import model as m
from statec.tools.scenario.times import time_text
from statec.tools.scenario.writer import call_text, pattern_text, remaining_text

_SHOWN_CALLS = 8


@dataclass
class Seen:
    """What has happened since the last `expect`."""

    calls: list[Called] = field(default_factory=list)
    has_all_calls: bool = True
    faults: set[str] = field(default_factory=set)
    taken: bool = False  # of the last event, however long ago


class Mismatch(NamedTuple):
    span: Span | None
    message: str
    expected: str
    actual: str


def observed(snapshot: Snapshot, calls: Iterable[Called] | None = None) -> m.Expect:
    """An `expect` that holds for a machine as it stands, for tools that save a run.

    `calls` are all those since the last `expect`, or None to leave calls unchecked.
    """
    checks: list[m.Check] = [m.InStates(snapshot.active), m.Shows(snapshot.show)]
    checks += [
        m.Holds(name, value)
        for name, value in snapshot.fields.items()
        if _pattern_for(value) is not m.Wildcard.ANY
    ]
    checks += [m.Running(tuple(snapshot.named_timers))] if snapshot.named_timers else []
    if calls is not None:
        patterns = (m.CallPattern(c.name, tuple(map(_pattern_for, c.arguments))) for c in calls)
        checks.append(m.Calls(tuple(patterns)))
    return m.Expect(tuple(checks))


def _pattern_for(value: Value) -> m.Pattern:
    return m.Wildcard.ANY if isinstance(value, bytes | Address) else value


def compare(check: m.Check, now: Snapshot, seen: Seen, session: Session) -> Mismatch | None:
    def unless(holds: bool, message: str, expected: str, actual: str) -> Mismatch | None:
        return None if holds else Mismatch(check.span, message, expected, actual)

    def concerned(actual: Iterable[str], expected: Iterable[str]) -> tuple[str, ...]:
        """Keeps the names of the parent, and of each child that the check mentions."""
        owners = {ROOT, *(owner_of(machine, name) for name in expected)}
        return tuple(name for name in actual if owner_of(machine, name) in owners)

    machine, active = session.subject.machine, listed(now.active, "not running")
    match check:
        case m.InStates():
            missing = [state for state in check.states if state not in now.active]
            message = f"the machine is not in {missing[0]}" if missing else "the machine is running"
            holds = not missing if check.states else not now.active
            return unless(holds, message, listed(check.states, "not running"), active)
        case m.NotInStates():
            found = [state for state in check.states if state in now.active]
            expected = f"not in {listed(check.states)}"
            return unless(not found, f"the machine is in {listed(found)}", expected, active)
        case m.Shows():
            holds = set(check.flags) == set(now.show)
            return unless(holds, "other flags are shown", listed(check.flags), listed(now.show))
        case m.Loaded():
            holds = check.result == session.loaded
            return unless(holds, "`load` has another result", check.result, session.loaded)
        case m.Stack():
            stack = concerned(now.stack, check.states)
            holds = check.states == stack
            return unless(holds, "the stack differs", listed(check.states), listed(stack))
        case m.Covered():
            stack = concerned(now.stack, check.states)
            covered = {s for each in stack for s in machine.lineage(each, owner_of(machine, each))}
            missing = [state for state in check.states if state not in covered]
            message = f"{missing[0]} is not covered" if missing else "the stack is not empty"
            holds = not missing if check.states else not covered
            actual = listed(state for state in machine.states if state in covered)
            return unless(holds, message, listed(check.states), actual)
        case m.Running():
            running = concerned(now.named_timers, check.timers)
            holds, actual = set(check.timers) == set(running), listed(running)
            return unless(holds, "other timers are running", listed(check.timers), actual)
        case m.Remaining():
            left = now.named_timers.get(check.timer, 0)
            expected, actual = (
                remaining_text(t, check.in_frames, machine.clock) for t in (check.left, left)
            )
            message = f"`{check.timer}` has {actual} left, not {expected}"
            if check.timer not in now.named_timers:
                message = f"`{check.timer}` is not running"
            return unless(_matches(check.left, left, session), message, expected, actual)
        case m.Faults():
            holds, actual = set(check.faults) == seen.faults, listed(sorted(seen.faults))
            return unless(holds, "the faults differ", listed(check.faults), actual)
        case m.Taken():
            message = f"the event was {'' if seen.taken else 'not '}taken"
            texts = value_text(check.taken), value_text(seen.taken)
            return unless(check.taken == seen.taken, message, *texts)
        case m.NextDue():
            texts = time_text(check.time, machine.clock), time_text(now.next_due, machine.clock)
            holds = _matches(check.time, now.next_due, session)
            return unless(holds, "the next timer is due at another time", *texts)
        case m.Holds() if check.field not in now.fields:
            owner = session.subject.fields[session.subject.field_numbers[check.field]].owner
            message = f"`{check.field}` has no value, since {owner} is not active"
            return Mismatch(check.span, message, owner, active)
        case m.Holds():
            value = now.fields[check.field]
            help = f"name its parts, as in `{check.field}.x: 1` or `'{check.field}[0]': 1`"
            _refuse_whole(check.pattern, value, check.span, help)
            holds, actual = _matches(check.pattern, value, session), value_text(value)
            expected = _explained(check.pattern, session)
            return unless(holds, f"`{check.field}` is {actual}, not {expected}", expected, actual)
    return _compare_calls(check, seen, session)


def _compare_calls(check: m.Calls, seen: Seen, session: Session) -> Mismatch | None:
    if not seen.has_all_calls:
        raise MachineError("too much has happened since the last `expect` to list its calls")
    wanted, made = check.calls, seen.calls
    same = 0
    while same < min(len(wanted), len(made)) and _is_call(wanted[same], made[same], session):
        same += 1
    if same == len(wanted) == len(made):
        return None
    if same == len(wanted):
        span, message = check.span, f"the call {made[same]} was not expected"
    elif same == len(made):
        span, message = wanted[same].span, f"the call {call_text(wanted[same])} was not made"
    else:
        span = wanted[same].span
        message = f"call {same + 1} was {made[same]}, not {call_text(wanted[same])}"
    expected, actual = [call_text(call) for call in wanted], [str(call) for call in made]
    return Mismatch(span, message, around(expected, same), around(actual, same))


def _is_call(wanted: m.CallPattern, made: Called, session: Session) -> bool:
    if wanted.name != made.name:
        return False
    pairs: list[tuple[m.Pattern, Value]] = []
    for position, pattern in enumerate(wanted.arguments or ()):
        if isinstance(pattern, m.Members):
            members = made.members_at(position)
            pairs += ((each, members[path]) for path, each in pattern.patterns.items())
        else:
            help = "name its members, as in `{.x = 1, .y = 2}`, or write `_` for any value"
            _refuse_whole(pattern, made.arguments[position], wanted.span, help)
            pairs.append((pattern, made.arguments[position]))
    return all(_matches(*pair, session) for pair in pairs)


def _refuse_whole(pattern: m.Pattern, value: Value, span: Span | None, help: str) -> None:
    """Refuses to compare whole structs, whose padding can differ. Only a run shows the type."""
    if span and isinstance(value, bytes) and pattern is not m.Wildcard.ANY:
        place = pattern.span if isinstance(pattern, Expression) else None
        refuse(place or span, "a struct or an array cannot be compared whole", help)


def _matches(pattern: m.Pattern, value: Value, session: Session) -> bool:
    if pattern is m.Wildcard.ANY:
        return True
    if isinstance(pattern, Expression):
        pattern = session.evaluate(pattern)
    if not isinstance(value, int | float) or not isinstance(pattern, int | float | m.Between):
        return pattern == value
    bounds = (pattern.low, pattern.high) if isinstance(pattern, m.Between) else (pattern, pattern)
    low, high = map(Float32, bounds) if isinstance(value, Float32) else bounds
    return low <= value <= high or (math.isnan(low) and math.isnan(value))


def _explained(pattern: m.Pattern, session: Session) -> str:
    value = session.evaluate(pattern) if isinstance(pattern, Expression) else None
    return pattern_text(pattern) + (f" ({value})" if isinstance(value, int | float) else "")


def listed(names: Iterable[str], nothing: str = "none") -> str:
    return ", ".join(names) or nothing


def around(texts: Sequence[str], index: int) -> str:
    start = max(index - _SHOWN_CALLS // 2, 0)
    end = start + _SHOWN_CALLS
    return listed(["..."] * (start > 0) + list(texts[start:end]) + ["..."] * (end < len(texts)))
