"""Puts a counterexample into words: what went wrong, and the steps that lead there."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence

from statec.diagnostics import Diagnostic, Span
from statec.model.machine import ROOT, Effect, Machine, Trigger
from statec.syntax import c_ast as c
from statec.syntax.problems import counted
from statec.tools.family import owner_of
from statec.tools.harness import log
from statec.tools.harness.value_types import Kind
from statec.tools.harness.values import value_text
from statec.tools.scenario import model as m
from statec.tools.scenario.writer import remaining_text, step_lines
from statec.tools.search.checker import Counterexample
from statec.tools.search.differences import innermost
from statec.tools.search.problem import Problem
from statec.tools.search.replay import Observation
from statec.tools.spec_code import nodes_of

_LONGEST_REPEAT = 12  # steps in a block that is folded
_FEWEST_REPEATS = 3
_NOTE_COLUMN = 36
_Lines = tuple[str, ...]


def failure(problem: Problem, example: Counterexample, allowed: Collection[str] = ()) -> Diagnostic:
    """What `verify` found, at the nearest place in the spec."""
    machine, seen = problem.machines[0], example.observations[-1][0]
    place = _last_transition(machine, seen)
    if seen.crash:
        span = place.transition.span if place else _last_place(machine, example)
        return Diagnostic(span, seen.crash, _pointer_help(problem))
    if not seen.faults:
        assert seen.broken
        return Diagnostic(seen.broken.span, "this invariant can be broken")
    fault = next(fault for fault in seen.faults if fault not in allowed)
    child = next(e.child for e in seen.entries if isinstance(e, log.Faulted) and e.fault == fault)
    plan = problem.subjects[0].plan.descendant(child)
    span = place.transition.span if place else plan.machine.span
    where = f"in `{child}`, " if child else ""
    message = f"{where}{log.FAULT_CAUSES[fault]} ({fault})"
    if fault == "queue_full":
        message += f": it holds {counted(plan.needs.queue, 'event')}"
        if not place and isinstance(step := example.steps[-1], m.Send):
            states = (machine.states[name] for name in reversed((ROOT, *seen.now.active)))
            if deferrer := next((state for state in states if step.event in state.defer), None):
                span = deferrer.span if deferrer.name != ROOT else span
                message += f", and {deferrer.name or 'the machine'} defers one more `{step.event}`"
    help = f"if no host does this, search on with --allow {fault}"
    return Diagnostic(span, message, help if fault in log.MACHINE_FAULTS else None)


def _last_place(machine: Machine, example: Counterexample) -> Span:
    """Locates a crash outside any transition's action: at the only line with `->` that the step
    can have reached, or else at the state."""
    active = example.observations[-2][0].now.active if len(example.observations) > 1 else ()
    entered = [e.state for e in example.observations[-1][0].entries if isinstance(e, log.Entered)]
    states = [machine.states[name] for name in entered[-1:] or (ROOT, *active)]
    step = example.steps[-1]
    code: list[c.Node | None] = [each for state in states for each in state.enter if entered]
    for state in states:
        code += state.update if isinstance(step, m.RunFrames) else ()
        code += state.phases.get(step.phase, ()) if isinstance(step, m.RunPhase) else ()
        code += [each.condition for each in state.invariants]
        for t in state.transitions:
            if t.trigger is not Trigger.ON or (
                isinstance(step, m.Send) and step.event in t.subjects
            ):
                code += [t.condition, t.guard]
    uses = [
        n.span
        for n in nodes_of(machine.with_functions(filter(None, code)))
        if getattr(n, "op", "") == "->"
    ]
    if len({span.line for span in uses}) == 1:
        return min(uses, key=lambda span: span.column)
    return machine.span if states[-1].name == ROOT else states[-1].span


def difference_heading(problem: Problem, example: Counterexample) -> str:
    if not all(seen.crash for seen in example.observations[-1]):
        return "A host can tell the versions apart. The shortest counterexample:"
    help = _pointer_help(problem)
    note = f" ({help})" if help else ""
    return f"Neither version gets through these steps, so the search ends here{note}:"


def _pointer_help(problem: Problem) -> str | None:
    fields = (f for f in problem.subjects[-1].fields if f.vtype.kind in (Kind.POINTER, Kind.TEXT))
    given = {each.field for each in problem.versions[-1].given}
    name = next(
        (field.name for field in fields if field.name not in given and field.group != "state"), None
    )
    return name and f"if the host sets `{name}`, give it a value with --given '{name}=...'"


def _last_transition(machine: Machine, seen: Observation) -> log.Took | None:
    """The last transition before the failure. A push or pop that faults is inferred."""
    latest = None
    for entry in seen.entries:
        if isinstance(entry, log.Faulted):
            effect = {"stack_full": Effect.PUSH, "stack_empty": Effect.POP}.get(entry.fault)
            if effect is None or (latest and latest.transition.effect is effect):
                return latest
            sources = (machine.states[name] for name in reversed((ROOT, *seen.now.active)))
            own = (state for state in sources if owner_of(machine, state.name) == entry.child)
            suspects = [t for state in own for t in state.transitions if t.effect is effect]
            return log.Took(entry.frame, suspects[0]) if len(suspects) == 1 else None
        latest = entry if isinstance(entry, log.Took) else latest
    return latest


def example_lines(problem: Problem, example: Counterexample) -> list[str]:
    """The steps and their result, each indented under an empty line."""
    steps, ending = steps_lines(problem, example), list(ending_lines(problem, example))
    return [f"  {line}" for line in ("", *steps, *([""] if ending else []), *ending)]


def steps_lines(problem: Problem, example: Counterexample) -> Iterator[str]:
    """A scenario's steps, each with the states that it leads to if those are new."""
    blocks: list[_Lines] = []
    states = innermost(problem.machines[-1], ())
    for step, observations in zip(example.steps, example.observations, strict=True):
        first, *rest = step_lines(step, problem.clock)
        is_last = len(blocks) == len(example.steps) - 1
        now = innermost(problem.machines[-1], observations[-1].now.active)
        if now != states and not (is_last and (example.differences or observations[-1].crash)):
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


def ending_lines(problem: Problem, example: Counterexample) -> Iterator[str]:
    """How the versions differ in the end, or how the one machine stands."""
    if example.differences:
        rows = [("", "old", "new"), *(each[:3] for each in example.differences)]
        first, second = (max(len(row[column]) for row in rows) for column in (0, 1))
        yield from (f"{what:<{first}}   {old:<{second}}   {new}" for what, old, new in rows)
        if all(each.during_call for each in example.differences):
            yield from ("", "Only a host that reads the data inside that call can tell.")
        return
    seen = example.observations[-1][0]
    values = [
        f"{name} = {value_text(value)}"
        for name, value in seen.now.fields.items()
        if name in problem.data and isinstance(value, int | float)
    ]
    if values:
        yield f"data: {', '.join(values)}"
    declared = problem.machines[0].timers
    timers = [
        f"{key} = {remaining_text(left, declared[key].in_frames, problem.clock)}"
        for key, left in seen.now.named_timers.items()
    ]
    if timers:
        yield f"timers: {', '.join(timers)}"
    if seen.now.stack:
        yield f"stack: {', '.join(seen.now.stack)}"
    yield from (f"printed: {line!r}" for line in seen.output.splitlines()[-5:])
