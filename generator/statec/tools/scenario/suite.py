"""Finds each spec's scenarios, runs them, and measures what they reach."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from statec.diagnostics import Diagnostic, SpecError, UsageError
from statec.model.machine import ROOT, Machine
from statec.output import current_bytes
from statec.pipeline import load_plan
from statec.syntax.source import read_source
from statec.tools.harness.build import BuildError, built
from statec.tools.harness.log import transition_text
from statec.tools.harness.process import MachineError
from statec.tools.harness.toolchain import Toolchain
from statec.tools.scenario.model import request_for
from statec.tools.scenario.reader import read_scenarios
from statec.tools.scenario.runner import Outcome, run_scenario
from statec.tools.scenario.writer import scenario_path

_SUFFIXES = (".yaml", ".yml")
_LOOKS_LIKE_SPEC = re.compile(rb"^(states|regions):", re.MULTILINE)


@dataclass(frozen=True)
class Share:
    noun: str
    total: int
    missed: tuple[Diagnostic, ...]

    @property
    def reached(self) -> int:
        return self.total - len(self.missed)

    def is_below(self, percent: float) -> bool:
        return self.reached * 100 < percent * self.total


@dataclass(frozen=True)
class Suite:
    """The results for one spec. With an error, nothing ran."""

    spec: Path
    outcomes: tuple[Outcome, ...] = ()
    coverage: tuple[Share, ...] = ()
    error: SpecError | BuildError | MachineError | None = None

    @property
    def failed(self) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if outcome.failures]


def find_specs(paths: Iterable[str]) -> list[Path]:
    """Each path is a spec, its scenarios, or a folder, where a spec need not have scenarios."""
    specs: dict[Path, Path] = {}
    for path in map(Path, paths):
        if not path.exists():
            raise UsageError(f"{path} does not exist")
        for spec in _specs_in(path) if path.is_dir() else [_spec_of(path)]:
            specs.setdefault(spec.resolve(), spec)
    if not any(scenario_path(spec).exists() for spec in specs.values()):
        wanted = f"write {scenario_path(next(iter(specs.values())))}" if specs else "found no specs"
        raise UsageError(f"there are no scenarios to run: {wanted}")
    return list(specs.values())


def _specs_in(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.glob("[!.]*")):
        is_yaml = path.suffix in _SUFFIXES and path.is_file()
        if is_yaml and (_is_test(path) or _LOOKS_LIKE_SPEC.search(current_bytes(path) or b"")):
            yield _spec_of(path)


def _is_test(path: Path) -> bool:
    return path.stem.endswith(".test") and path.suffix in _SUFFIXES


def _spec_of(path: Path) -> Path:
    if not _is_test(path):
        return path
    stem = path.stem.removesuffix(".test")
    candidates = [path.with_name(stem + suffix) for suffix in (*_SUFFIXES, ".json")]
    for spec in filter(Path.exists, candidates):
        if scenario_path(spec) != path:
            raise UsageError(f"both {path} and {scenario_path(spec)} exist: keep one")
        return spec
    raise UsageError(f"{path} has no spec beside it: {candidates[0]} does not exist")


def run_suite(spec: Path, toolchain: Toolchain, timeout: float, only: str = "") -> Suite:
    """`only` is text that a scenario's name must contain."""
    try:
        plan, path = load_plan(str(spec)), scenario_path(spec)
        found = read_scenarios(read_source(str(path)), plan.machine) if path.exists() else ()
        scenarios = [each for each in found if only.casefold() in each.name.casefold()]
        outcomes: tuple[Outcome, ...] = ()
        if scenarios:
            with built(request_for(plan, scenarios), toolchain) as program:
                outcomes = tuple(run_scenario(program, each, timeout) for each in scenarios)
    except (SpecError, BuildError, MachineError) as error:
        return Suite(spec, error=error)
    return Suite(spec, outcomes, _coverage(plan.machine, outcomes))


def _coverage(machine: Machine, outcomes: tuple[Outcome, ...]) -> tuple[Share, ...]:
    entered = {ROOT}.union(*(outcome.entered for outcome in outcomes))
    taken = {number for outcome in outcomes for number in outcome.taken}
    states = (
        Diagnostic(state.span, f"no scenario enters {name}", severity="warning")
        for name, state in machine.states.items()
        if name not in entered
    )
    transitions = (
        Diagnostic(t.span, f"no scenario takes {transition_text(t)}", severity="warning")
        for t in machine.transitions
        if t.number not in taken
    )
    return (
        Share("states", len(machine.states) - 1, tuple(states)),
        Share("transitions", len(machine.transitions), tuple(transitions)),
    )
