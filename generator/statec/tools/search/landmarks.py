"""Finds the constants that matter to each value from the host.

Variables that meet in a comparison or an assignment share their constants. So after
`health -= damage` and `health <= 4`, the number 4 matters to `damage`.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from statec.model.machine import Machine
from statec.syntax import c_ast as c
from statec.tools.search.arithmetic import Arithmetic, Number
from statec.tools.search.spec_code import COMPARISONS, all_code, nodes_of, variable_of

_ASSIGNMENTS = ("=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=")


class Landmarks:
    """Fields, parameters and calls go by their plain names, in every version that is added."""

    def __init__(self) -> None:
        self._neighbours: dict[str, set[str]] = defaultdict(set)
        self._numbers: dict[str, set[Number]] = defaultdict(set)

    def add(self, machine: Machine, outside: Mapping[str, Number]) -> None:
        self._arithmetic = Arithmetic(machine, outside)
        self._tables = {k.name: k.initial for k in machine.constants if k.initial}
        self._events = {event.name: event for event in machine.events}
        for node in nodes_of(all_code(machine)):
            self._visit(node)
        for field in machine.data:
            if field.initial:
                self._meet([field.initial], field.name)

    def of(self, names: Iterable[str]) -> set[Number]:
        reached, pending = set(), list(names)
        while pending:
            if (name := pending.pop()) not in reached:
                reached.add(name)
                pending += self._neighbours[name]
        return {number for name in reached for number in self._numbers[name]}

    def _visit(self, node: c.Node) -> None:
        match node:
            case c.Binary() if node.op in COMPARISONS:
                if not self._solve(node):
                    self._meet([node.left, node.right], mirrored=True)
            case c.Binary() if node.op in (*_ASSIGNMENTS, "&", "%"):
                self._meet([node.left, node.right])
            case c.Switch():
                labels = (label for case in node.cases for label in case.labels if label)
                self._meet([node.subject, *labels])
            case c.Variable(initial=c.Expr() as initial):
                self._meet([initial], node.name)
            case c.Post():
                parameters = self._events[node.event].parameters
                for parameter, argument in zip(parameters, node.arguments, strict=True):
                    self._meet([argument], parameter.name)

    def _solve(self, comparison: c.Binary) -> bool:
        """Where `2 * x + 1 > LIMIT` turns, if it is a straight line in one variable."""
        names = {p for p in self._parts(comparison.left, comparison.right) if isinstance(p, str)}
        if len(names) != 1:
            return False
        at_0, at_1, at_2 = (self._gap(comparison, x) for x in (0.0, 1.0, 2.0))
        if at_0 is None or at_1 is None or at_2 is None or at_0 == at_1:
            return False
        slope = at_1 - at_0
        if abs(at_2 - at_1 - slope) > abs(slope) * 1e-6:
            return False
        slope = float(f"{slope:.9g}")
        gaps = (0, -1, 1) if abs(slope) < 1 else (0,)  # whole-number division turns late
        self._numbers[names.pop()].update((gap - at_0) / slope for gap in gaps)
        return True

    def _gap(self, comparison: c.Binary, x: float) -> Number | None:
        left, right = (
            self._arithmetic.value(side, lambda node: x if variable_of(node) else None)
            for side in (comparison.left, comparison.right)
        )
        return None if left is None or right is None else left - right

    def _meet(self, sides: Iterable[c.Expr], *names: str, mirrored: bool = False) -> None:
        """`mirrored` adds each number's negative, for the likes of `fabsf(x) > 3`."""
        parts = [*names, *self._parts(*sides)]
        variables = [part for part in parts if isinstance(part, str)]
        numbers = [part for part in parts if not isinstance(part, str)]
        for name in variables:
            self._neighbours[name].add(variables[0])
            self._neighbours[variables[0]].add(name)
            self._numbers[name].update(numbers, (-n for n in numbers if mirrored))

    def _parts(self, *sides: c.Node) -> Iterator[str | Number]:
        """The variables, and the largest pieces that are constant."""
        pending = list(sides)
        while pending:
            node = pending.pop()
            if isinstance(node, c.Expr) and (number := self._arithmetic.value(node)) is not None:
                yield number
            elif name := variable_of(node):
                yield name
            elif isinstance(node, c.Name) and node.binding is c.Binding.CONSTANT:
                pending.append(self._tables[node.text])
            elif isinstance(node, c.Conditional):
                pending += [node.then, node.otherwise]
            elif not (isinstance(node, c.Binary) and node.op in (*COMPARISONS, "&&", "||")):
                pending += node.children()
