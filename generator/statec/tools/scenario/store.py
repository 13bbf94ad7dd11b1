"""Reads the scenarios that are stored beside a spec, and adds to them."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from statec.diagnostics import Source, SpecError, UsageError
from statec.model.machine import Clock, Machine
from statec.output import current_bytes, write_files
from statec.syntax.problems import Problems
from statec.syntax.source import decode_source, read_source
from statec.syntax.tree_reader import TreeReader, is_empty
from statec.syntax.yaml_nodes import Sequence
from statec.syntax.yaml_tree import read_tree
from statec.tools.scenario import model as m
from statec.tools.scenario.reader import read_scenarios
from statec.tools.scenario.writer import file_text, scenario_lines
from statec.tools.spec_paths import scenario_path


def stored_scenarios(spec: Path, machine: Machine) -> tuple[m.Scenario, ...]:
    path = scenario_path(spec)
    return read_scenarios(read_source(str(path)), machine) if path.exists() else ()


def append_scenario(path: Path, scenario: m.Scenario, machine: Machine) -> str:
    """Adds to a file, or makes it. Returns the name, which gets a number if it was taken.

    Raises SpecError if the file has mistakes, or UsageError; the file is then as it was.
    """
    return _append(path, [scenario], machine, is_repeated=True)[0]


def append_new_scenarios(path: Path, scenarios: Iterable[m.Scenario], machine: Machine) -> int:
    """Adds each scenario whose steps the file lacks. Returns how many it added."""
    return len(_append(path, scenarios, machine, is_repeated=False))


def _append(
    path: Path, scenarios: Iterable[m.Scenario], machine: Machine, *, is_repeated: bool
) -> list[str]:
    data = current_bytes(path) or b""
    text = decode_source(str(path), data).text
    if not re.search(r"^\s*[^#\s]", text, re.MULTILINE):
        text += "\n" * (text[-1:] not in ("", "\n")) + "scenarios:\n"
    before = read_scenarios(Source(str(path), text), machine)
    added = []
    for scenario in scenarios:
        taken, base = {each.name for each in before}, " ".join(scenario.name.split())
        names = (f"{base} {n}" if n > 1 else base for n in itertools.count(1))
        name = next(name for name in names if name not in taken)
        new = _inserted(Source(str(path), text), replace(scenario, name=name), machine.clock)
        try:
            after = read_scenarios(Source(str(path), new), machine)
        except SpecError as error:
            raise UsageError(f"cannot add a scenario to {path}: {error}") from error
        if file_text(after[:-1], machine.clock) != file_text(before, machine.clock):
            raise UsageError(f"cannot add a scenario to {path} without changing the others")
        if is_repeated or all(each.all_steps != after[-1].all_steps for each in before):
            text, before = new, after
            added.append(name)
    if added:
        write_files({path: text.replace("\n", "\r\n") if b"\r\n" in data else text})
    return added


def _inserted(source: Source, scenario: m.Scenario, clock: Clock) -> str:
    problems = Problems()
    fields = TreeReader(problems).mapping(read_tree(source, problems), "the file")
    key, items = fields["scenarios"].key.span, fields["scenarios"].value
    if "dt" in fields and scenario.dt is None:
        scenario = replace(scenario, dt=m.default_dt(clock))
    if "ignore_calls" in fields and scenario.ignored_calls is None:
        scenario = replace(scenario, ignored_calls=())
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
