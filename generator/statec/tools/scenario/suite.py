"""Runs all of a spec's scenarios, and measures what they reach."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from statec.diagnostics import Allowances, Diagnostic, SpecError
from statec.model.machine import ROOT, Machine
from statec.pipeline import load_plan
from statec.tools.family import (
    family_of,
    states_exempt_from_coverage,
    transitions_exempt_from_coverage,
)
from statec.tools.harness.build import BuildError, built
from statec.tools.harness.process import MachineError
from statec.tools.harness.toolchain import Toolchain
from statec.tools.one_line import transition_text
from statec.tools.scenario.model import Scenario, request_for
from statec.tools.scenario.runner import Outcome, run_scenario
from statec.tools.scenario.store import stored_scenarios


@dataclass(frozen=True)
class Coverage:
    noun: str
    total: int
    missed: tuple[Diagnostic, ...]
    allowances: Allowances  # they silence a warning, but what was missed still counts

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
    coverage: tuple[Coverage, ...] = ()
    error: SpecError | BuildError | MachineError | None = None
    skipped: int = 0  # scenarios whose name was not asked for

    @property
    def failed(self) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if outcome.failures]


def run_suite(spec: Path, toolchain: Toolchain, timeout: float, only: str = "") -> Suite:
    """Runs the spec's scenarios whose names contain `only`."""
    try:
        plan = load_plan(str(spec))
        found = stored_scenarios(spec, plan.machine)
        scenarios = selected(found, only)
        outcomes: tuple[Outcome, ...] = ()
        if scenarios:
            with built(request_for(plan, scenarios), toolchain) as program:
                outcomes = tuple(
                    run_scenario(program, each, timeout, writes_saves=True) for each in scenarios
                )
    except (SpecError, BuildError, MachineError) as error:
        return Suite(spec, error=error)
    return Suite(
        spec, outcomes, _coverage(plan.machine, outcomes), skipped=len(found) - len(outcomes)
    )


def selected(scenarios: Iterable[Scenario], only: str) -> list[Scenario]:
    """The scenarios whose names contain `only`, in any case."""
    return [each for each in scenarios if only.casefold() in each.name.casefold()]


def _coverage(parent: Machine, outcomes: tuple[Outcome, ...]) -> tuple[Coverage, ...]:
    machine = family_of(parent)
    unused = states_exempt_from_coverage(parent)
    entered = {ROOT, *unused}.union(*(outcome.entered for outcome in outcomes))
    taken = {number for outcome in outcomes for number in outcome.taken}
    spare = transitions_exempt_from_coverage(parent)
    wanted = [t for t in machine.transitions if t.number not in spare]
    missed = partial(Diagnostic, severity="warning", name="not-covered")
    states = (
        missed(state.span, f"no scenario enters {name}")
        for name, state in machine.states.items()
        if name not in entered
    )
    transitions = (
        missed(t.span, f"no scenario takes {transition_text(t)}")
        for t in wanted
        if t.number not in taken
    )
    return (
        Coverage(
            "states", len(machine.inner_states) - len(unused), tuple(states), machine.allowances
        ),
        Coverage("transitions", len(wanted), tuple(transitions), machine.allowances),
    )
