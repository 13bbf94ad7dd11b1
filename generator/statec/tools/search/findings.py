"""Puts a finding into words: what went wrong, and the story that leads there."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence

from statec.diagnostics import Diagnostic, Span
from statec.model.machine import ROOT, Effect, Machine, Trigger
from statec.syntax import c_ast as c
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
from statec.tools.spec_code import nodes_of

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


def trouble(problem: Problem, finding: Finding, allowed: Collection[str] = ()) -> Diagnostic:
    """What `verify` found, at the nearest place in the spec."""
    machine, sight = problem.machines[0], finding.sights[-1][0]
    place = _culprit(machine, sight)
    if sight.death:
        span = place.transition.span if place else _last_place(machine, finding)
        return Diagnostic(span, sight.death, _pointer_help(problem))
    if not sight.faults:
        assert sight.broken
        return Diagnostic(sight.broken.span, "this invariant can be broken")
    fault = next(fault for fault in sight.faults if fault not in allowed)
    span = place.transition.span if place else machine.span
    message = f"{_FAULTS.get(fault, 'there is a fault')} ({fault})"
    if fault == "queue_full":
        message += f": it holds {counted(problem.subjects[0].plan.needs.queue, 'event')}"
        if not place and isinstance(step := finding.story[-1], m.Send):
            states = (machine.states[name] for name in reversed((ROOT, *sight.now.active)))
            if keeper := next((state for state in states if step.event in state.defer), None):
                span = keeper.span if keeper.name != ROOT else span
                message += f", and {keeper.name or 'the machine'} defers one more `{step.event}`"
    return Diagnostic(span, message, f"if no host does this, search on with --allow {fault}")


def _last_place(machine: Machine, finding: Finding) -> Span:
    """For a death outside any transition's action: the one use of a pointer that the step can have
    reached, or else the state that it began in."""
    active = finding.sights[-2][0].now.active if len(finding.sights) > 1 else ()
    entered = [e.state for e in finding.sights[-1][0].entries if isinstance(e, log.Entered)]
    states = [machine.states[name] for name in entered[-1:] or (ROOT, *active)]
    step = finding.story[-1]
    code: list[c.Node | None] = [each for state in states for each in state.enter if entered]
    for state in states:
        code += state.update if isinstance(step, m.RunFrames) else ()
        code += [each.condition for each in state.invariants]
        for t in state.transitions:
            if t.trigger is not Trigger.ON or (
                isinstance(step, m.Send) and step.event in t.subjects
            ):
                code += [t.condition, t.guard]
    uses = [n.span for n in nodes_of(filter(None, code)) if getattr(n, "op", "") == "->"]
    if len({span.line for span in uses}) == 1:
        return min(uses, key=lambda span: span.column)
    return machine.span if states[-1].name == ROOT else states[-1].span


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
        if all(" during " in each.what for each in finding.differences):
            yield from ("", "Only a host that reads the data inside that call can tell.")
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
