"""Writes scenarios as text that the reader gives back unchanged."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping

from statec.model.machine import Clock
from statec.syntax.problems import counted
from statec.tools.harness.values import Value, value_text
from statec.tools.scenario import model as m
from statec.tools.scenario.times import time_text
from statec.tools.spelling import yaml_quoted

_PLAIN = re.compile(r"(?!null$)-?\w[\w.+-]*(?:\([\w.+-]*\))?(?: \w[\w.]*)*", re.ASCII)
_PLAIN_IN_BLOCK = re.compile(r"\w+\([\w.+, -]*\)", re.ASCII)


def file_text(scenarios: Iterable[m.Scenario], clock: Clock) -> str:
    blocks = ("".join(f"  {line}\n" for line in scenario_lines(s, clock)) for s in scenarios)
    return "scenarios:\n" + "\n".join(blocks)


def scenario_lines(scenario: m.Scenario, clock: Clock) -> Iterator[str]:
    yield f"- name: {_scalar(' '.join(scenario.name.split()))}"
    if scenario.dt is not None:
        yield f"  dt: {time_text(scenario.dt, clock)}"
    if scenario.may_print:
        yield "  may_print: true"
    if scenario.ignored_calls is not None:
        yield f"  ignore_calls: {_list(scenario.ignored_calls)}"
    if scenario.given:
        yield f"  given: {_assignments(scenario.given)}"
    if scenario.returns:
        yield f"  returns: {_results(scenario.returns)}"
    yield "  steps:"
    yield from (f"    {line}" for step in scenario.steps for line in step_lines(step, clock))


def step_lines(step: m.Step, clock: Clock) -> list[str]:
    match step:
        case m.Set():
            return [f"- {'set' if step.setters else 'write'}: {_assignments(step.assignments)}"]
        case m.Send() | m.RunPhase():
            key, call = "send" if isinstance(step, m.Send) else "phase", send_text(step)
            return [f"- {key}: {call if _PLAIN_IN_BLOCK.fullmatch(call) else _scalar(call)}"]
        case m.Returns():
            return [f"- returns: {_results(step.results)}"]
        case m.Expect():
            return ["- expect:", *(f"    {line}" for line in _check_lines(step.checks, clock))]
        case m.Save() | m.Load():
            return [f"- {'save' if isinstance(step, m.Save) else 'load'}: {_scalar(step.file)}"]
        case m.Start() | m.Stop():
            return ["- start" if isinstance(step, m.Start) else "- stop"]
        case m.RunTime():
            length = time_text(step.time, clock)
        case m.RunFrames():
            length = counted(step.frames, "frame")
    dt = [] if step.dt is None else [f"  dt: {time_text(step.dt, clock)}"]
    return [f"- run: {length}", *dt]


def _check_lines(checks: tuple[m.Check, ...], clock: Clock) -> Iterator[str]:
    holds = [check for check in checks if isinstance(check, m.Holds)]
    timers = [check for check in checks if isinstance(check, m.Remaining)]
    for check in checks:
        match check:
            case m.InStates() | m.NotInStates() | m.Stack():
                key = {m.InStates: "state", m.NotInStates: "not_in", m.Stack: "stack"}[type(check)]
                yield f"{key}: {_list(check.states)}"
            case m.Covered():
                yield f"covered: {_list(check.states)}"
            case m.Running():
                yield f"running: {_list(check.timers)}"
            case m.Remaining() if check is timers[0]:
                times = ((t.timer, remaining_text(t.left, t.in_frames, clock)) for t in timers)
                yield f"remaining: {_mapping(times)}"
            case m.Shows():
                yield f"show: {_list(check.flags)}"
            case m.Faults():
                yield f"fault: {_list(check.faults)}"
            case m.Calls():
                yield f"calls: {_list(map(call_text, check.calls))}"
            case m.Loaded():
                yield f"load: {check.result}"
            case m.Taken():
                yield f"taken: {value_text(check.taken)}"
            case m.NextDue():
                yield f"next_due: {time_text(check.time, clock)}"
            case m.Holds() if check is holds[0]:
                pairs = ((each.field, _scalar(pattern_text(each.pattern))) for each in holds)
                yield f"data: {_mapping(pairs)}"


def remaining_text(left: float | m.Between, in_frames: bool, clock: Clock) -> str:
    if isinstance(left, m.Between):
        return "..".join(remaining_text(end, in_frames, clock) for end in (left.low, left.high))
    return counted(int(left), "frame") if in_frames else time_text(left, clock)


def pattern_text(pattern: m.Pattern) -> str:
    if isinstance(pattern, m.Members):
        named = (f"{path} = {pattern_text(each)}" for path, each in pattern.patterns.items())
        return f"{{{', '.join(named)}}}"
    if isinstance(pattern, m.Between):
        return f"{value_text(pattern.low)}..{value_text(pattern.high)}"
    return str(pattern.value) if isinstance(pattern, m.Wildcard) else value_text(pattern)


def call_text(call: m.CallPattern) -> str:
    if call.arguments is None:
        return call.name
    return f"{call.name}({', '.join(map(pattern_text, call.arguments))})"


def send_text(step: m.Send | m.RunPhase) -> str:
    name = step.event if isinstance(step, m.Send) else step.phase
    return call_text(m.CallPattern(name, step.arguments or None))


def _assignments(assignments: Iterable[m.Assign]) -> str:
    return _mapping((each.field, _scalar(value_text(each.value))) for each in assignments)


def _results(results: Mapping[str, tuple[Value, ...]]) -> str:
    return _mapping((call, _list(map(value_text, values))) for call, values in results.items())


def _mapping(pairs: Iterable[tuple[str, str]]) -> str:
    return "{" + ", ".join(f"{_scalar(key)}: {value}" for key, value in pairs) + "}"


def _list(texts: Iterable[str]) -> str:
    items = [_scalar(text) for text in texts]
    return items[0] if len(items) == 1 else f"[{', '.join(items)}]"


def _scalar(text: str) -> str:
    return text if _PLAIN.fullmatch(text) else yaml_quoted(text)
