"""Joins the stages: text, YAML tree, Machine, Plan."""

from __future__ import annotations

import os
from functools import partial
from typing import NamedTuple

from statec.diagnostics import Diagnostic, Source, SpecError, UsageError
from statec.model.machine import Machine
from statec.model.outline import state_limits
from statec.model.reader import build_machine
from statec.plan.plan import Plan, plan_machine
from statec.syntax.problems import Problems
from statec.syntax.source import Reader, path_beside, read_source
from statec.syntax.yaml_nodes import Scalar
from statec.syntax.yaml_tree import read_tree

MAX_GENERATIONS = 16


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
        machine = _MachineReader(read).machine(source, problems)
        problems.raise_errors()
        return Analysis(machine.warnings, machine, plan_machine(machine))
    except SpecError as error:
        return Analysis(error.diagnostics, machine, None)


class _MachineReader:
    """Reads a spec and those of its descendants, each once."""

    def __init__(self, read: Reader) -> None:
        self._read = read
        self._open: dict[str, str] = {}  # the chain of parents: each real path, and its spelling
        self._children: dict[str, Machine] = {}
        self._errors: dict[str, list[Diagnostic]] = {}

    def machine(self, source: Source, problems: Problems) -> Machine:
        self._open[os.path.realpath(source.path)] = source.path
        try:
            tree = read_tree(source, problems, state_limits())
            # A step that rewrites the tree belongs here: the model reads only what it is given.
            return build_machine(source, tree, problems, partial(self._child, problems))
        finally:
            self._open.popitem()

    def _child(self, problems: Problems, written: Scalar) -> Machine | None:
        path = path_beside(written.span.source, written.text)
        real = os.path.realpath(path)
        if real in self._open:
            chain = list(self._open.values())[list(self._open).index(real) :]
            message = f"a machine cannot hold itself: {' -> '.join([*chain, path])}"
            problems.error(written.span, message)
        elif len(self._open) > MAX_GENERATIONS:
            problems.error(written.span, f"child machines nest more than {MAX_GENERATIONS} deep")
        elif real not in self._children and real not in self._errors:
            own = Problems()
            try:
                machine = self.machine(self._read(path), own)
                own.raise_errors()
                self._children[real] = machine
            except UsageError as error:
                problems.error(written.span, str(error), "the path is relative to this file")
            except SpecError as error:
                self._errors[real] = [d for d in error.diagnostics if d.severity == "error"]
        problems.add(*self._errors.get(real, ()))
        return self._children.get(real)


def load_plan(path: str) -> Plan:
    return analyse(read_source(path)).checked_plan()
