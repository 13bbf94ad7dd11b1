"""Turns the search's choices into a scenario's steps, and fits those to one version."""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from statec.model.machine import Clock
from statec.syntax import c_ast as c
from statec.syntax.c_printer import Printer
from statec.tools.harness.subject import Subject
from statec.tools.harness.value_types import ValueType
from statec.tools.harness.values import Expression, Value, fits, value_text
from statec.tools.scenario import model as m
from statec.tools.search.build import Version
from statec.tools.search.engine import Decision
from statec.tools.search.problem import ActionKind, Problem

Steps = tuple[m.Action, ...]  # from machines that are only initialised


def read_steps(decisions: Sequence[Decision], problem: Problem) -> Steps:
    starts = [index for index, line in enumerate(decisions) if line.word == "action"]
    host = _Host(problem)
    blocks = (decisions[a:b] for a, b in itertools.pairwise([*starts, len(decisions)]))
    return merged(step for block in blocks for step in host.steps(block))


class _Host:
    """Remembers what inputs hold and calls return, so that steps set only what changes."""

    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._calls = list(problem.calls.values())
        self._inputs = {i.name: i.domain[0] for i in problem.inputs if i.starts_at_first}
        self._results: dict[str, Value] = {}
        nodes = (node for machine in problem.machines for node in machine.nodes)
        # `gun.init()` resets the inputs of `gun`, so what they hold is not known.
        self._reset = tuple(
            f"{n.child}." for n in nodes if isinstance(n, c.ChildCall) and not n.event
        )

    def steps(self, block: Sequence[Decision]) -> Iterator[m.Action]:
        lines = defaultdict(list)
        for line in block:
            lines[line.word].append(line)
        if writes := tuple(self._writes(lines["write"])):
            yield m.Set(writes, setters=False)
        if results := dict(self._returns(lines["result"])):
            yield m.Returns(results)

        action = self._problem.actions[block[0].number]
        arguments = [action.parameters[a.number].domain[int(a.value)] for a in lines["argument"]]
        if action.kind is ActionKind.SETTER:
            self._inputs[action.name] = arguments[0]
            yield m.Set((m.Assign(action.name, arguments[0]),))
        elif action.kind is ActionKind.EVENT:
            yield m.Send(action.name, tuple(arguments))
        elif action.kind is ActionKind.PHASE:
            yield m.RunPhase(action.name, tuple(arguments))
        elif action.kind is ActionKind.FRAME:
            _, frames, dt = lines["frames"][-1]
            dt = dt if self._problem.clock is Clock.SECONDS else int(dt)
            yield m.RunFrames(frames, None if dt == self._problem.timing.short_frame else dt)
        else:
            yield m.Start() if action.kind is ActionKind.START else m.Stop()

    def _writes(self, lines: Iterable[Decision]) -> Iterator[m.Assign]:
        for _, number, index in lines:
            name, value = (each := self._problem.inputs[number]).name, each.domain[int(index)]
            if self._inputs.get(name) != value or name.startswith(self._reset):
                self._inputs[name] = value
                yield m.Assign(name, value)

    def _returns(self, lines: Iterable[Decision]) -> Iterator[tuple[str, tuple[Value, ...]]]:
        scripts: dict[str, list[Value]] = defaultdict(list)
        for _, number, index in lines:
            scripts[self._calls[number].name].append(self._calls[number].domain[int(index)])
        for name, script in scripts.items():
            while len(script) > 1 and script[-1] == script[-2]:
                script.pop()
            if script not in ([None], [self._results.get(name, 0)]):
                self._results[name] = script[-1]
                yield name, tuple(script)


def merged(given: Iterable[m.Action]) -> Steps:
    """The steps without empty writes, and with consecutive frames of one length joined."""
    steps: list[m.Action] = []
    for step in given:
        if steps and (both := m.joined(steps[-1], step)):
            steps[-1] = both
        elif step != m.Set((), setters=False):
            steps.append(step)
    return tuple(steps)


def simpler_steps(step: m.Action, problem: Problem) -> Iterator[m.Action]:
    """Simpler steps to try in its place: an ordinary frame, or one input fewer."""
    if isinstance(step, m.RunFrames) and step.dt == 0 and problem.timing.is_usual:
        yield replace(step, dt=None)
    elif isinstance(step, m.Set) and not step.setters:
        optional = {each.name for each in problem.inputs if each.starts_at_first}
        for dropped in (each for each in step.assignments if each.field in optional):
            yield replace(step, assignments=tuple(a for a in step.assignments if a != dropped))


def fitted(step: m.Action, subject: Subject) -> m.Action | None:
    """The step without what this version lacks."""
    match step:
        case m.Set():
            inputs = {field.name for field in subject.fields if field.group == "input"}
            kept = tuple(each for each in step.assignments if each.field in inputs)
            return replace(step, assignments=kept) if kept else None
        case m.Returns():
            results = {k: v for k, v in step.results.items() if subject.results.get(k)}
            return m.Returns(results) if results else None
        case m.Send() | m.RunPhase():
            vtypes = _parameters(step, subject)
            return step if vtypes is not None and len(vtypes) == len(step.arguments) else None
    return step


def _parameters(step: m.Send | m.RunPhase, subject: Subject) -> tuple[ValueType, ...] | None:
    if isinstance(step, m.Send):
        return subject.parameters.get(step.event)
    return subject.phases.get(step.phase)


def as_scenario(name: str, steps: Steps, version: Version) -> m.Scenario:
    own_steps = (own for step in steps if (own := fitted(step, version.subject)))
    cast = (_with_casts(step, version.subject) for step in own_steps)
    return m.scenario_from(name, [m.Set(version.given, setters=False), *cast])


def _with_casts(step: m.Action, subject: Subject) -> m.Action:
    """Casts each number that fits only the other version's type, or a scenario would refuse it."""
    match step:
        case m.Set():
            vtypes = {field.name: field.vtype for field in subject.fields}
            cast = (replace(a, value=_cast(a.value, vtypes[a.field])) for a in step.assignments)
            return replace(step, assignments=tuple(cast))
        case m.Returns():
            results = {
                name: tuple(_cast(value, subject.results[name]) for value in values)
                for name, values in step.results.items()
            }
            return m.Returns(results)
        case m.Send() | m.RunPhase():
            arguments = map(_cast, step.arguments, _parameters(step, subject) or ())
            return replace(step, arguments=tuple(arguments))
    return step


def _cast(value: Value, vtype: ValueType | None) -> Value:
    if not vtype or not vtype.type or fits(value, vtype):
        return value
    return Expression(f"({Printer().declaration(vtype.type)}){value_text(value)}", vtype)
