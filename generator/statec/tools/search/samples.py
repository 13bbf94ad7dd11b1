"""Finds the numbers of which a search tries too few values to decide a condition.

The values around a constant decide a plain comparison of a host's number with that constant. They
decide nothing that is computed from the number, or that reads a variable which it flows into.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from statec.syntax import c_ast as c
from statec.syntax.c_ast import without_parentheses
from statec.tools.search.arithmetic import ConstantFolder
from statec.tools.search.problem import ActionKind, HostValue, Problem
from statec.tools.spec_code import COMPARISONS, DT, root_of, variable_of


def condition_of(node: c.Node) -> c.Expr | None:
    """What a branch or a loop tests, or the node itself if it gives a truth value."""
    match node:
        case c.If() | c.While() | c.For() | c.Conditional():
            return node.condition
        case c.Switch():
            return node.subject
        case c.Unary(op="!") | c.Binary(op="&&" | "||"):
            return node
    return node if isinstance(node, c.Binary) and node.op in COMPARISONS else None


class Samples:
    def __init__(self, problem: Problem) -> None:
        machine = problem.machines[0]
        self._boundaries = problem.boundaries
        self._folder = ConstantFolder(machine, problem.versions[0].header_values)
        steps = (action for action in problem.actions if action.kind is not ActionKind.SETTER)
        values: list[tuple[str, HostValue]]
        values = [(root_of(each.name, machine), each) for each in problem.inputs]
        values += ((p.name.rpartition(".")[2], p) for step in steps for p in step.parameters)
        values += problem.calls.items()
        # By their names in the spec's C: the host's numbers that have untried values.
        self._sampled: dict[str, list[str]] = defaultdict(list)
        for name, value in values:
            if not value.is_complete and any(isinstance(v, int | float) for v in value.domain):
                self._sampled[name].append(value.name)
        if not problem.timing.is_fixed:
            self._sampled[DT].append(DT)

    def deciding(self, condition: c.Expr) -> Iterator[str]:
        """The names of the numbers whose untried values could change the condition."""
        match node := without_parentheses(condition):
            case c.Binary(op="&&" | "||") | c.Unary(op="!"):
                for operand in (each for each in node.children() if isinstance(each, c.Expr)):
                    yield from self.deciding(operand)
                return
            case c.Binary(left=left, right=right) if node.op in COMPARISONS:
                unknown = [side for side in (left, right) if self._folder.value(side) is None]
                node = without_parentheses(unknown[0]) if len(unknown) == 1 else node
        # One number that is tested as it is needs no more values than it has.
        yield from self.feeding(node, apart_from=variable_of(node))

    def feeding(self, value: c.Expr, apart_from: str | None = None) -> Iterator[str]:
        """The names of the numbers with untried values that can flow into this one."""
        names = set(filter(None, map(variable_of, value.walk())))
        for name in sorted(self._boundaries.related(names) - {apart_from}):
            yield from self._sampled.get(name, ())
