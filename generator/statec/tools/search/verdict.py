"""Says how far a search went without a finding: what it tried, and what it did not."""

from __future__ import annotations

import itertools
import textwrap
from collections.abc import Iterable, Iterator

from statec.diagnostics import Diagnostic
from statec.tools.harness.values import value_text
from statec.tools.one_line import transition_text
from statec.tools.scenario.writer import time_text
from statec.tools.search.domains import Domain, are_numbers
from statec.tools.search.engine import End
from statec.tools.search.inquiry import Inquiry
from statec.tools.search.problem import Choice, Doing, Problem

_WIDTH = 100
_LABEL = 15


def verdict_lines(inquiry: Inquiry) -> Iterator[str]:
    problem = inquiry.problem
    yield from _section("search", [_extent(inquiry)])
    yield from _section("tried", _tried(problem))
    yield from _section("not tried", _not_tried(inquiry))
    if len(problem.versions) > 1:
        yield from _section("renamed", (f"{a} -> {b}" for a, b in problem.renames.items()))
        yield from _section("not compared", _not_compared(problem))


def _section(label: str, texts: Iterable[str]) -> Iterator[str]:
    wrapper = textwrap.TextWrapper(_WIDTH - _LABEL, subsequent_indent="  ", break_on_hyphens=False)
    lines = (line for text in texts for line in wrapper.wrap(text))
    for index, line in enumerate(lines):
        yield f"{'' if index else f'{label}:':>{_LABEL}} {line}"


def _extent(inquiry: Inquiry) -> str:
    counts, bounds, end = inquiry.result.counts, inquiry.bounds, inquiry.result.end
    work = f"{counts.states:,} states and {counts.steps:,} steps"
    if end is End.FINISHED:
        return f"finished after {work}: these values reach no other state"
    bound = {
        End.STATES: f"--max-states {bounds.states}",
        End.MEMORY: f"--max-memory {bounds.megabytes}",
        End.TIME: f"--max-seconds {bounds.seconds:g}",
    }
    extent = f"with these values it covered the stories of fewer than {counts.depth:,} steps"
    if counts.depth < 2:
        extent = "it did not get through the stories of one step"
    return f"stopped at its bound ({bound[end or End.TIME]}), after {work}: {extent}"


def _choices(problem: Problem) -> Iterator[Choice]:
    yield from problem.inputs
    yield from (p for a in problem.actions if a.doing is Doing.EVENT for p in a.parameters)
    yield from (Choice(f"{name}()", call.domain) for name, call in problem.calls.items())


def _is_varied(choice: Choice) -> bool:
    return any(isinstance(value, int | float) for value in choice.domain)


def _tried(problem: Problem) -> Iterator[str]:
    if events := [action.name for action in problem.actions if action.doing is Doing.EVENT]:
        yield f"events: {', '.join(dict.fromkeys(events))}"
    yield from (f"{c.name}: {_values(c.domain)}" for c in _choices(problem) if _is_varied(c))
    yield from (f"{a.field}: {value_text(a.value)}" for a in problem.versions[-1].given)
    lengths = {problem.short_frame, *(t for t in problem.frames if isinstance(t, int | float))}
    frames = ", ".join(time_text(length, problem.clock) for length in sorted(lengths))
    if any(not timer.duration.in_frames for s in problem.subjects for timer in s.timers):
        frames += "; while a timer runs, no time and jumps to around each deadline"
    yield f"frames: {frames}"


def _values(domain: Domain) -> str:
    """A run of whole numbers is written as a range."""
    numbers = sorted(value for value in domain if isinstance(value, int | float))
    if type(numbers[0]) is not int:
        return ", ".join(map(value_text, numbers))
    groups = itertools.groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    runs = ([number for _, number in group] for _, group in groups)
    return ", ".join(f"{r[0]}..{r[-1]}" if len(r) > 2 else ", ".join(map(str, r)) for r in runs)


def _not_tried(inquiry: Inquiry) -> Iterator[str]:
    problem = inquiry.problem
    has_numbers = any(_is_varied(c) and type(c.domain[0]) is not bool for c in _choices(problem))
    yield f"{'other numbers, ' if has_numbers else ''}other frame lengths, a second start"
    given = {each.field for version in problem.versions for each in version.given}
    fields = [f for subject in problem.subjects for f in subject.fields if f.name not in given]
    fixed = [f.name for f in fields if f.group == "input" and not are_numbers([f.slot])]
    varied = {each.name.partition(".")[0] for each in problem.inputs}
    fixed = [f"the rest of {name}" if name in varied else name for name in fixed]
    fixed += [c.name for c in _choices(problem) if c.domain and not _is_varied(c)]
    if fixed:
        yield f"pointers, text and structs ({', '.join(dict.fromkeys(fixed))})"
    if data := dict.fromkeys(f.name.partition("[")[0] for f in fields if f.group == "data"):
        yield f"data set by the host ({', '.join(data)})"
    if any(s.plan.needs.queue and s.machine.events and s.machine.calls for s in problem.subjects):
        yield "events sent from inside a call"
    if most := inquiry.result.chosen_results:
        yield f"every result of the calls after the first {most} in a step"
    if inquiry.result.counts.shared_faults:
        yield "what follows a fault that both versions raise"


def _not_compared(problem: Problem) -> Iterator[str]:
    data = (f.name for s in problem.subjects for f in s.fields if f.group == "data")
    states = (problem.renames.get(name, name) for s in problem.subjects for name in s.states[1:])
    names = [name for name in data if name not in problem.data]
    names += [name for name in states if name not in problem.states]
    if names:
        yield f"{', '.join(names)}, which only one version has"


def unreached(inquiry: Inquiry) -> Iterator[Diagnostic]:
    """Only the outermost of what was missed: all inside an unreached state goes without saying."""
    result, subject = inquiry.result, inquiry.problem.subjects[0]
    entered = {subject.states[number] for number in (0, *result.entered)}
    when = "with the values tried" if result.end is End.FINISHED else "before the search stopped"
    for name, state in subject.machine.states.items():
        if name in entered:
            for t in (t for t in state.transitions if t.number not in result.taken):
                message = f"{transition_text(t)} was never taken {when}"
                yield Diagnostic(t.span, message, severity="warning")
        elif state.parent in entered:
            yield Diagnostic(state.span, f"{name} was never entered {when}", severity="warning")
