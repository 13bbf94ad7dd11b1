"""How two versions look different to a host after one step."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from statec.model.machine import Machine
from statec.tools.harness.log import Called, Faulted
from statec.tools.harness.values import Address, EventType, Value, fits, value_text
from statec.tools.scenario import model as m
from statec.tools.scenario.checks import around, listed, observed
from statec.tools.search.problem import Problem
from statec.tools.search.replay import Observation
from statec.tools.spec_code import root_of


class Difference(NamedTuple):
    what: str
    old: str
    new: str
    checks: tuple[m.Check, ...] = ()  # that hold for the old version, in the new one's terms
    during_call: bool = False


def innermost(machine: Machine, active: Iterable[str]) -> str:
    return ", ".join(name for name in active if not machine.states[name].children) or "not running"


def differences(problem: Problem, old: Observation, new: Observation) -> Iterator[Difference]:
    if old.crash or new.crash:
        yield Difference("result", old.crash or "it returns", new.crash or "it returns")
        return
    subject, machine = problem.subjects[1], problem.machines[1]
    yield from _states(problem, old, new)
    if set(old.now.show) != set(new.now.show):
        shows = m.Shows(tuple(flag for flag in old.now.show if flag in machine.show_flags))
        yield Difference("show", listed(old.now.show), listed(new.now.show), (shows,))
    for name in problem.data:
        before, after = old.now.fields[name], new.now.fields[name]
        if _compared(before) != _compared(after):
            vtype = subject.fields[subject.field_numbers[name]].vtype
            is_checkable = fits(before, vtype) and not (
                isinstance(before, bytes | Address) or root_of(name) in machine.externs
            )
            checks = (m.Holds(name, before),) if is_checkable else ()
            yield Difference(name, _value_text(before), _value_text(after), checks)
    yield from list(_calls(problem, old, new)) or _during_calls(problem, old, new)
    if old.taken != new.taken:
        texts = ("taken" if seen.taken else "not taken" for seen in (old, new))
        yield Difference("event", next(texts), next(texts), (m.Taken(old.taken),))
    if old.faults != new.faults:
        raised = sorted({str(entry) for entry in old.entries if isinstance(entry, Faulted)})
        faults = (m.Faults(tuple(raised)),) if raised else ()
        yield Difference("fault", listed(old.faults), listed(new.faults), faults)


def _states(problem: Problem, old: Observation, new: Observation) -> Iterator[Difference]:
    before = {problem.renames.get(name, name) for name in old.now.active} & set(problem.states)
    after = set(new.now.active) & set(problem.states)
    if before != after:
        first, second = problem.machines
        texts = innermost(first, old.now.active), innermost(second, new.now.active)
        if texts[0] == texts[1]:  # the same state, inside another
            texts = listed(old.now.active), listed(new.now.active)
        missing = tuple(name for name in second.states if name in before - after)
        extra = tuple(name for name in second.states if name in after - before)
        checks = (m.InStates(missing),) if missing else (m.NotInStates(extra),) if extra else ()
        yield Difference("state", *texts, checks)


def _calls(problem: Problem, old: Observation, new: Observation) -> Iterator[Difference]:
    before, after = (
        [(call.name, *map(_compared, call.arguments)) for call in seen.calls] for seen in (old, new)
    )
    if before != after:
        pairs = enumerate(zip(before, after, strict=False))
        same = next((i for i, (a, b) in pairs if a != b), min(len(before), len(after)))
        known = {(call.name, len(call.parameters)) for call in problem.machines[1].calls}
        vtypes, events = problem.subjects[1].arguments, problem.subjects[1].parameters
        is_checkable = all(
            (call.name, len(call.arguments)) in known
            and all(a.name in events for a in call.arguments if isinstance(a, EventType))
            and all(map(fits, call.arguments, vtypes[call.name]))
            for call in old.calls
        )
        checks = observed(old.now, old.calls).checks[-1:] if is_checkable else ()
        first, second = (
            around([_call_text(call, own) for call in seen.calls], same)
            for seen, own in zip((old, new), problem.machines, strict=True)
        )
        yield Difference("calls", first, second, checks)


def _during_calls(problem: Problem, old: Observation, new: Observation) -> Iterator[Difference]:
    """The first call in which the data differs, unless the same fields differ afterwards too."""
    for number, (first, second) in enumerate(zip(old.calls, new.calls, strict=True), 1):
        names = [n for n in problem.data if _differs(first.fields, second.fields, n)]
        for name in (n for n in names if not _differs(old.now.fields, new.now.fields, n)):
            place = f"call {number}, " if len(old.calls) > 1 else ""
            was, now = (_value_text(call.fields[name]) for call in (first, second))
            yield Difference(f"{name} during {place}{first}", was, now, during_call=True)
        if names:
            return


def _differs(old: Mapping[str, Value], new: Mapping[str, Value], name: str) -> bool:
    return _compared(old.get(name)) != _compared(new.get(name))


def _call_text(call: Called, machine: Machine) -> str:
    """The call as text, with `_` for an `extern` function's argument that cannot be compared."""
    is_extern = call.name in machine.externs
    texts = ("_" if is_extern and each is None else _value_text(each) for each in call.arguments)
    return f"{call.name}({', '.join(texts)})"


def _compared(value: Value) -> object:
    """A key for comparing values. As in c/digest.h, all NaNs and all non-null pointers match."""
    if isinstance(value, EventType):
        return value.name
    if value != value:
        return "NaN", None
    return Address(1) if isinstance(value, Address) else value


def _value_text(value: Value) -> str:
    return f"bytes {value.hex(' ')}" if isinstance(value, bytes) else value_text(value)
