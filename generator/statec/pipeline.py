"""Joins the stages: text, YAML tree, that tree with its reuse written out, Machine, Plan."""

from __future__ import annotations

import os
from functools import partial
from typing import NamedTuple

from statec.diagnostics import Diagnostic, NoMachineError, Source, Span, SpecError, UsageError
from statec.expand.spec import Expansion, expand
from statec.model.machine import Machine
from statec.model.outline import state_limits
from statec.model.reader import build_machine
from statec.plan.plan import Plan, plan_machine
from statec.syntax.problems import Problems
from statec.syntax.source import Reader, path_beside, read_source
from statec.syntax.yaml_nodes import Node, Scalar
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


class _AnalysisOfBase(Analysis):
    """The result for a valid library or abstract base. Its one diagnostic says which it is."""

    def checked_plan(self) -> Plan:
        raise NoMachineError(self.diagnostics)


def analyse(source: Source, read: Reader = read_source) -> Analysis:
    """Makes every check, and never raises for a bad spec. `read` gives the files that it names."""
    problems, machine = Problems(), None
    try:
        machine = _MachineReader(read).machine(source, problems)
        problems.raise_errors()
        return Analysis(machine.warnings, machine, plan_machine(machine))
    except NoMachineError as error:
        return _AnalysisOfBase(error.diagnostics, None, None)
    except SpecError as error:
        return Analysis(error.diagnostics, machine, None)


def read_expanded(source: Source, problems: Problems, read: Reader = read_source) -> Expansion:
    def load(path: str) -> tuple[Source, Node]:
        base = read(path)
        return base, read_tree(base, problems, state_limits())

    return expand(source, read_tree(source, problems, state_limits()), load, problems)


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
            spec = read_expanded(source, problems, self._read)
            machine = build_machine(spec, problems, partial(self._child, problems))
        finally:
            self._open.popitem()
        if not spec.is_machine:
            problems.raise_errors()
            kind = "`abstract`" if spec.files[-1].is_abstract else "a library with no states"
            message, help = f"this is {kind}, so it is not a machine", "name a spec that extends it"
            raise NoMachineError([Diagnostic(Span(source, 1, 1), message, help)])
        return machine

    def _child(self, problems: Problems, written: Scalar) -> Machine | None:
        path = path_beside(written.span.source, written.text)
        real = os.path.realpath(path)
        if real in self._open:
            chain = list(self._open.values())[list(self._open).index(real) :]
            message = f"a machine cannot be its own child: {' -> '.join([*chain, path])}"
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
            except NoMachineError as error:
                problems.error(
                    written.span, error.diagnostics[0].message, error.diagnostics[0].help
                )
            except SpecError as error:
                self._errors[real] = [d for d in error.diagnostics if d.severity == "error"]
        problems.add(*self._errors.get(real, ()))
        return self._children.get(real)


def load_plan(path: str) -> Plan:
    return analyse(read_source(path)).checked_plan()
