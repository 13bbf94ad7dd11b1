"""Writes scenarios as text that the reader gives back unchanged."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

from statec.diagnostics import Source, SpecError, UsageError
from statec.model.machine import Clock, Machine
from statec.output import current_bytes, write_files
from statec.syntax.problems import Problems, counted
from statec.syntax.source import decode_source
from statec.syntax.tree_reader import TreeReader, is_empty
from statec.syntax.yaml_nodes import Sequence
from statec.syntax.yaml_tree import read_tree
from statec.tools.harness.values import Float32, Value, value_text
from statec.tools.scenario import model as m
from statec.tools.scenario.reader import read_scenarios

_PLAIN = re.compile(r"(?!null$)-?\w[\w.+-]*(?:\([\w.+-]*\))?(?: \w[\w.]*)*", re.ASCII)
_PLAIN_IN_BLOCK = re.compile(r"\w+\([\w.+, -]*\)", re.ASCII)


def scenario_path(spec: Path) -> Path:
    paths = [spec.with_name(f"{spec.stem}.test{suffix}") for suffix in (".yaml", ".yml")]
    return next((path for path in paths if path.exists()), paths[0])


def file_text(scenarios: Iterable[m.Scenario], clock: Clock) -> str:
    blocks = ("".join(f"  {line}\n" for line in scenario_lines(s, clock)) for s in scenarios)
    return "scenarios:\n" + "\n".join(blocks)


def append_scenario(path: Path, scenario: m.Scenario, machine: Machine) -> str:
    """Adds to a file, or makes it. Returns the name, which gets a number if it was taken.

    Raises SpecError if the file has mistakes, or UsageError; the file is then as it was.
    """
    data = current_bytes(path) or b""
    old = decode_source(str(path), data).text
    if not re.search(r"^\s*[^#\s]", old, re.MULTILINE):
        old += "\n" * (old[-1:] not in ("", "\n")) + "scenarios:\n"
    before = read_scenarios(Source(str(path), old), machine)
    taken, base = {each.name for each in before}, " ".join(scenario.name.split())
    names = (f"{base} {n}" if n > 1 else base for n in itertools.count(1))
    scenario = replace(scenario, name=next(name for name in names if name not in taken))
    new = _inserted(Source(str(path), old), scenario, machine.clock)
    try:
        after = read_scenarios(Source(str(path), new), machine)
    except SpecError as error:
        raise UsageError(f"cannot add a scenario to {path}: {error}") from error
    if file_text(after[:-1], machine.clock) != file_text(before, machine.clock):
        raise UsageError(f"cannot add a scenario to {path} without changing the others")
    write_files({path: new.replace("\n", "\r\n") if b"\r\n" in data else new})
    return scenario.name


def _inserted(source: Source, scenario: m.Scenario, clock: Clock) -> str:
    problems = Problems()
    fields = TreeReader(problems).mapping(read_tree(source, problems), "the file")
    key, items = fields["scenarios"].key.span, fields["scenarios"].value
    if "dt" in fields and scenario.dt is None:
        scenario = replace(scenario, dt=m.DEFAULT_DT[clock])
    lines = source.text.rstrip("\n").split("\n")
    if isinstance(items, Sequence) and not items.in_brackets:
        indent, gap = items.span.column - 1, [""]
    elif is_empty(items) or (isinstance(items, Sequence) and not items.items):
        lines[key.line - 1] = re.sub(r":\s*(\[\s*\]|~|null)", ":", lines[key.line - 1], count=1)
        indent, gap = key.column + 1, []
    else:
        raise UsageError(f"cannot add to {source.path}: start each scenario's line with `- `")
    ends = [e.key.span.line - 1 for e in fields.values() if e.key.span.line > key.line]
    ends += [i for i, line in enumerate(lines) if i >= key.line and line[:3] in ("...", "---")]
    end = min(ends, default=len(lines))
    while end < len(lines) and lines[end - 1][:1] in ("", "#"):
        end -= 1  # a comment stays with the key below it
    lines[end:end] = [*gap, *(" " * indent + line for line in scenario_lines(scenario, clock))]
    return "\n".join(lines) + "\n"


def scenario_lines(scenario: m.Scenario, clock: Clock) -> Iterator[str]:
    yield f"- name: {_scalar(' '.join(scenario.name.split()))}"
    if scenario.dt is not None:
        yield f"  dt: {time_text(scenario.dt, clock)}"
    if scenario.may_print:
        yield "  may_print: true"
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
        case m.Send():
            call = call_text(m.CallPattern(step.event, step.arguments or None))
            return [f"- send: {call if _PLAIN_IN_BLOCK.fullmatch(call) else _scalar(call)}"]
        case m.Returns():
            return [f"- returns: {_results(step.results)}"]
        case m.Expect():
            return ["- expect:", *(f"    {line}" for line in _check_lines(step.checks, clock))]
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
    for check in checks:
        match check:
            case m.InStates() | m.NotInStates() | m.Covers():
                key = {m.InStates: "state", m.NotInStates: "not_in", m.Covers: "stack"}[type(check)]
                yield f"{key}: {_list(check.states)}"
            case m.Shows():
                yield f"show: {_list(check.flags)}"
            case m.Faults():
                yield f"fault: {_list(check.faults)}"
            case m.Calls():
                yield f"calls: {_list(map(call_text, check.calls))}"
            case m.Taken():
                yield f"taken: {value_text(check.taken)}"
            case m.NextDue():
                yield f"next_due: {time_text(check.time, clock)}"
            case m.Holds() if check is holds[0]:
                pairs = ((each.field, _scalar(pattern_text(each.pattern))) for each in holds)
                yield f"data: {_mapping(pairs)}"


def time_text(time: float | None, clock: Clock) -> str:
    if time is None:
        return "never"
    if clock is not Clock.SECONDS:
        return f"{int(time)}{m.CLOCK_UNITS[clock]}"
    text = value_text(Float32(time))
    if not (time == 0 or 1e-15 < time < 1e20):
        return text  # a duration has no sign or exponent, but a bare number may
    return f"{abs(Decimal(text)).normalize():f}s"


def pattern_text(pattern: m.Pattern) -> str:
    if isinstance(pattern, m.Between):
        return f"{value_text(pattern.low)}..{value_text(pattern.high)}"
    return str(pattern.value) if isinstance(pattern, m.Wildcard) else value_text(pattern)


def call_text(call: m.CallPattern) -> str:
    if call.arguments is None:
        return call.name
    return f"{call.name}({', '.join(map(pattern_text, call.arguments))})"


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
    return text if _PLAIN.fullmatch(text) else "'" + text.replace("'", "''") + "'"
