"""Puts a finding into words: what went wrong, and the story that leads there."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from statec.diagnostics import Diagnostic
from statec.model.machine import ROOT, Effect, Machine
from statec.syntax.problems import counted
from statec.tools.harness import log
from statec.tools.harness.slots import Kind
from statec.tools.harness.values import value_text
from statec.tools.scenario import model as m
from statec.tools.scenario.writer import step_lines
from statec.tools.search.differences import innermost
from statec.tools.search.inquiry import Finding
from statec.tools.search.problem import Problem
from statec.tools.search.replay import Sight

_LONGEST_REPEAT = 12  # steps in a block that is folded
_FEWEST_REPEATS = 3
_NOTE_COLUMN = 36
_FAULTS = {
    "queue_full": "the waiting room overflows",
    "stack_full": "the stack overflows",
    "stack_empty": "a pop finds the stack empty",
    "livelock": "the machine never settles",
}
_Lines = tuple[str, ...]


def trouble(problem: Problem, finding: Finding) -> Diagnostic:
    """What `verify` found, at the nearest place in the spec."""
    machine, sight = problem.machines[0], finding.sights[-1][0]
    place = _culprit(machine, sight)
    span = place.transition.span if place else machine.span
    if sight.death:
        return Diagnostic(span, sight.death, _pointer_help(problem))
    if sight.faults:
        fault = sight.faults[0]
        return Diagnostic(span, f"{_FAULTS.get(fault, 'there is a fault')} ({fault})")
    assert sight.broken
    return Diagnostic(sight.broken.span, "this invariant can be broken")


def difference_heading(problem: Problem, finding: Finding) -> str:
    if not all(sight.death for sight in finding.sights[-1]):
        return "A host can tell the versions apart. The shortest story:"
    help = _pointer_help(problem)
    note = f" ({help})" if help else ""
    return f"Neither version gets through this story, so the search ends here{note}:"


def _pointer_help(problem: Problem) -> str | None:
    fields = (f for f in problem.subjects[-1].fields if f.slot.kind in (Kind.POINTER, Kind.TEXT))
    given = {each.field for each in problem.versions[-1].given}
    name = next((field.name for field in fields if field.name not in given), None)
    return name and f"if the host sets `{name}`, give it a value with --given '{name}=...'"


def _culprit(machine: Machine, sight: Sight) -> log.Took | None:
    """The last transition before the trouble. One that the stack refuses is never taken."""
    latest = None
    for entry in sight.entries:
        if isinstance(entry, log.Faulted):
            effect = {"stack_full": Effect.PUSH, "stack_empty": Effect.POP}.get(entry.fault)
            if effect is None or (latest and latest.transition.effect is effect):
                return latest
            sources = (machine.states[name] for name in reversed((ROOT, *sight.now.active)))
            suspects = [t for state in sources for t in state.transitions if t.effect is effect]
            return log.Took(entry.frame, suspects[0]) if len(suspects) == 1 else None
        latest = entry if isinstance(entry, log.Took) else latest
    return latest


def finding_lines(problem: Problem, finding: Finding) -> list[str]:
    """The story and its ending, each indented under an empty line."""
    story, ending = story_lines(problem, finding), list(ending_lines(problem, finding))
    return [f"  {line}" for line in ("", *story, *([""] if ending else []), *ending)]


def story_lines(problem: Problem, finding: Finding) -> Iterator[str]:
    """A scenario's steps, each with the states that it leads to if those are new."""
    blocks: list[_Lines] = []
    states = innermost(problem.machines[-1], ())
    for step, sights in zip(finding.story, finding.sights, strict=True):
        first, *rest = step_lines(step, problem.clock)
        is_last = len(blocks) == len(finding.story) - 1
        now = innermost(problem.machines[-1], sights[-1].now.active)
        if now != states and not (is_last and (finding.differences or sights[-1].death)):
            first, states = f"{first:<{_NOTE_COLUMN}} # {now}", now
        blocks.append((first, *rest))
    if given := problem.versions[-1].given:
        yield from step_lines(m.Set(given, setters=False), problem.clock)
    yield from _folded(blocks)


def _folded(blocks: Sequence[_Lines]) -> Iterator[str]:
    index = 0
    while index < len(blocks):
        runs = ((size, _repeats(blocks, index, size)) for size in range(1, _LONGEST_REPEAT + 1))
        size, times = next((run for run in runs if run[1] >= _FEWEST_REPEATS), (1, 1))
        yield from (line for block in blocks[index : index + size] for line in block)
        if times > 1:
            steps = f"those {size} steps" if size > 1 else "that step"
            yield f"# {steps} {counted(times - 1, 'more time')}"
        index += size * times


def _repeats(blocks: Sequence[_Lines], index: int, size: int) -> int:
    times = 1
    while blocks[index + times * size : index + (times + 1) * size] == blocks[index : index + size]:
        times += 1
    return times


def ending_lines(problem: Problem, finding: Finding) -> Iterator[str]:
    """How the versions differ in the end, or how the one machine stands."""
    if finding.differences:
        rows = [("", "old", "new"), *(each[:3] for each in finding.differences)]
        first, second = (max(len(row[column]) for row in rows) for column in (0, 1))
        yield from (f"{what:<{first}}   {old:<{second}}   {new}" for what, old, new in rows)
        return
    sight = finding.sights[-1][0]
    values = [
        f"{name} = {value_text(value)}"
        for name, value in sight.now.fields.items()
        if name in problem.data and isinstance(value, int | float)
    ]
    if values:
        yield f"data: {', '.join(values)}"
    if sight.now.stack:
        yield f"stack: {', '.join(sight.now.stack)}"
    yield from (f"printed: {line!r}" for line in sight.output.splitlines()[-5:])
