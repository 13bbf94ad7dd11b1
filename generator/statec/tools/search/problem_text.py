"""Spells a Problem in the order in which c/problem.c reads it."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from statec.tools.harness.values import Expression, encode, real_word
from statec.tools.search.build import Version
from statec.tools.search.domains import Domain
from statec.tools.search.problem import Numbers, Problem
from statec.tools.search.unchosen import unchosen_by_state

_ABSENT = 0xFFFFFFFF


def problem_text(problem: Problem) -> str:
    timing = problem.timing
    inputs = [
        f"{_numbers((*i.fields, i.is_watched, i.starts_apart))} {_domain(i.domain)}"
        for i in problem.inputs
    ]
    parts = [
        _counted([_side(problem, version) for version in problem.versions]),
        *map(real_word, (timing.tick, timing.short_frame, *timing.frame_limits)),
        f"{real_word(timing.resolution)} {timing.is_stand_in:d}",
        _domain(timing.frames),
        _counted([_domain(call.domain) for call in problem.calls.values()]),
        _counted(inputs),
        f"{len(problem.actions):x}",
    ]
    for action in problem.actions:
        parts.append(_numbers((action.kind, *action.numbers)))
        parts.append(_counted([_domain(parameter.domain) for parameter in action.parameters]))
        parts.append(_rows(problem.readers(action)))
    parts += (_rows(each.values()) for each in (problem.states, problem.flags, problem.data))
    states = problem.subjects[0].states
    parts.append(_rows((states.index(s.name), states.index(g.state)) for s, g in problem.goals))
    uncertain = unchosen_by_state(problem) if problem.goals else {}
    parts.append(_rows((number,) for number, name in enumerate(states) if name in uncertain))
    return " ".join(parts)


def _side(problem: Problem, version: Version) -> str:
    subject = version.subject
    calls, expressions = list(problem.calls), list(subject.expressions)
    given = (
        (subject.field_numbers[each.field], expressions.index(each.value))
        for each in version.given
        if isinstance(each.value, Expression)
    )
    timers = (
        f"{in_frames:d} {_domain(left)}" for in_frames, left in problem.timing.countdowns(subject)
    )
    shared = _numbers(map(calls.index, (*subject.results, *subject.traced)))
    kept = _rows((subject.field_numbers[name],) for name in version.outside_fields)
    return " ".join([f"{version.which:x}", kept, _rows(given), shared, *timers])


def _numbers(numbers: Iterable[int | None]) -> str:
    return " ".join(f"{_ABSENT if number is None else int(number):x}" for number in numbers)


def _counted(items: Collection[str]) -> str:
    return " ".join([f"{len(items):x}", *items])


def _rows(rows: Iterable[Numbers]) -> str:
    return _counted([_numbers(row) for row in rows])


def _domain(domain: Domain) -> str:
    return _counted([encode(value) for value in domain])
