"""Joins the stages: text, YAML tree, Machine, Plan."""

from __future__ import annotations

from typing import NamedTuple

from statec.diagnostics import Diagnostic, Source, SpecError
from statec.model.machine import Machine
from statec.model.outline import state_limits
from statec.model.reader import build_machine
from statec.plan.plan import Plan, plan_machine
from statec.syntax.problems import Problems
from statec.syntax.source import Reader, read_source
from statec.syntax.yaml_tree import read_tree


class Analysis(NamedTuple):
    diagnostics: tuple[Diagnostic, ...]  # errors and warnings, in order
    machine: Machine | None  # partial after an error; None after bad YAML or past a limit
    plan: Plan | None  # None after an error

    def checked_plan(self) -> Plan:
        if self.plan is None:
            raise SpecError(self.diagnostics)
        return self.plan


def analyse(source: Source, read: Reader = read_source) -> Analysis:
    """Makes every check, and never raises for a bad spec. `read` gives the files that it names."""
    problems, machine = Problems(), None
    try:
        tree = read_tree(source, problems, state_limits())
        # A step that rewrites the tree belongs here: the model reads only what it is given.
        machine = build_machine(source, tree, problems)
        problems.raise_errors()
        return Analysis(machine.warnings, machine, plan_machine(machine))
    except SpecError as error:
        return Analysis(error.diagnostics, machine, None)


def load_plan(path: str) -> Plan:
    return analyse(read_source(path)).checked_plan()
