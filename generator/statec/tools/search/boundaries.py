"""Finds the constants that matter to each value from the host.

Variables that meet in a comparison or an assignment share their constants. So after
`health -= damage` and `health <= 4`, the number 4 matters to `damage`.
"""

from __future__ import annotations

import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from statec.model.machine import Machine, qualified
from statec.syntax import c_ast as c
from statec.syntax.c_expressions import ASSIGNMENTS
from statec.tools.harness.value_types import Kind, exact_range, integer_range, vtype_of
from statec.tools.search.arithmetic import ConstantFolder, Number
from statec.tools.search.inlining import inlined_code
from statec.tools.spec_code import COMPARISONS, data_by_name, function_of, nodes_of, variable_of

_ARITHMETIC = ("+", "-", "*", "/", "%", "^", "|", "<<", ">>")
_STRING = re.compile(r'"(?:[^"\\]|\\[nrt"\\])*"')


@dataclass
class Usage:
    """What the spec does with a value."""

    numbers: set[Number] = field(default_factory=set)
    texts: set[str] = field(default_factory=set)
    externs: set[str] = field(default_factory=set)  # such as enumerators
    ends: set[tuple[int, int]] = field(default_factory=set)  # of each integer type that it enters
    is_computed: bool = False  # it goes into arithmetic, or to a function from a header
    retyped: set[tuple[int, int]] = field(default_factory=set)  # ends of a type that has changed
    derived: Collection[int] = ()  # from solving.py; these are tried without neighbours


class Boundaries:
    """Collects the Usage of each variable, over all the versions that are added.

    Fields, parameters and calls have their plain names. A state's data and timers have their
    qualified names.
    """

    def __init__(self) -> None:
        self._neighbours: dict[str, set[str]] = defaultdict(set)
        self._usage: dict[str, Usage] = defaultdict(Usage)
        self._ends: dict[str, set[tuple[int, int]]] = {}  # of each variable's type

    def add(self, machine: Machine, header_values: Mapping[str, Number]) -> None:
        self._earlier_ends, self._ends = self._ends, {}
        self._folder = ConstantFolder(machine, header_values)
        self._tables = {k.name: k.initial for k in machine.constants if k.initial}
        self._events = {event.name: event for event in machine.all_events}
        self._functions = machine.functions
        self._calls = {call.name: call for call in machine.calls}
        for node in nodes_of(inlined_code(machine)):
            self._visit(node)
            self._note_use(node)
        for name, variable in data_by_name(machine).items():
            self._store(name, variable.type, [name])
            if variable.initial:
                self._share([variable.initial], name)
        for name, function in machine.functions.items():
            for node in nodes_of(function.body):
                if isinstance(node, c.Return) and node.value and function.signature.result:
                    self._share([node.value], name)
                    self._store(name, function.signature.result, [name])

    def related(self, names: Iterable[str]) -> set[str]:
        """These variables, and all that they are compared with or assigned to, directly or not."""
        reached, pending = set(), list(names)
        while pending:
            if (name := pending.pop()) not in reached:
                reached.add(name)
                pending += self._neighbours[name]
        return reached

    def of(self, names: Iterable[str]) -> Usage:
        parts = [self._usage[name] for name in self.related(names)]
        return Usage(
            {number for part in parts for number in part.numbers},
            {text for part in parts for text in part.texts},
            {name for part in parts for name in part.externs},
            {ends for part in parts for ends in part.ends},
            any(part.is_computed for part in parts),
            {ends for part in parts for ends in part.retyped},
        )

    def _note_use(self, node: c.Node) -> None:
        match node:
            case c.Binary() if node.op.removesuffix("=") in _ARITHMETIC:
                self._compute([node.left, node.right])
            case c.Call(function=c.Name(binding=c.Binding.EXTERN)):
                self._compute(node.arguments)
            case c.Call(function=c.Name(binding=c.Binding.CALL, text=name)):
                for p, argument in zip(self._calls[name].parameters, node.arguments, strict=True):
                    self._store(f"{name}.{p.name}", p.type, self._variables(argument))
            case c.Cast():
                self._narrow(node.type, self._variables(node.operand))
            case c.Variable():
                self._store(node.name, node.type, [node.name])
            case c.Binary(op="==" | "!="):
                self._note_externs(self._variables(node.left, node.right), [node])
            case c.Switch():
                labels = [label for case in node.cases for label in case.labels if label]
                self._note_externs(self._variables(node.subject), labels)

    def _compute(self, operands: Sequence[c.Expr]) -> None:
        literals = (node.text for node in self._expanded(operands) if isinstance(node, c.Literal))
        texts = {json.loads(text, strict=False) for text in literals if _STRING.fullmatch(text)}
        for name in self._variables(*operands):
            self._usage[name].is_computed = True
            self._usage[name].texts |= texts

    def _expanded(self, code: Iterable[c.Node]) -> Iterator[c.Node]:
        for node in nodes_of(code):
            yield node
            if isinstance(node, c.Name) and node.binding is c.Binding.CONSTANT:
                yield from self._tables[node.text].walk()

    def _note_externs(self, variables: Iterable[str], code: Iterable[c.Node]) -> None:
        names = (node for node in self._expanded(code) if isinstance(node, c.Name))
        externs = {name.text for name in names if name.binding is c.Binding.EXTERN}
        for variable in variables:
            self._usage[variable].externs |= externs

    def _store(self, place: str, ctype: c.CType, variables: Sequence[str]) -> None:
        """Notes that the variables flow into `place`, and whether its type has changed."""
        self._narrow(ctype, variables)
        if ends := exact_range(vtype_of(replace(ctype, dimensions=()))):
            self._ends.setdefault(place, set()).add(ends)
            if ends not in (earlier := self._earlier_ends.get(place, {ends})):
                for name in variables:
                    self._usage[name].retyped |= {ends, *earlier}

    def _narrow(self, ctype: c.CType, variables: Iterable[str]) -> None:
        if vtype_of(ctype).kind is Kind.INTEGER:
            for name in variables:
                self._usage[name].ends.add(integer_range(ctype, everywhere=True))

    def _variables(self, *sides: c.Node) -> list[str]:
        return [part for part in self._parts(*sides) if isinstance(part, str)]

    def _visit(self, node: c.Node) -> None:
        match node:
            case c.Binary() if node.op in COMPARISONS:
                if not self._solve(node):
                    self._share([node.left, node.right], mirrored=True)
            case c.Binary() if node.op in (*ASSIGNMENTS, "&", "%"):
                self._share([node.left, node.right])
            case c.Switch():
                labels = (label for case in node.cases for label in case.labels if label)
                self._share([node.subject, *labels])
            case c.Variable(initial=c.Expr() as initial):
                self._share([initial], node.name)
            case c.Post() | c.ChildCall(event=str()):
                event = node.event if isinstance(node, c.Post) else f"{node.child}.{node.event}"
                parameters = self._events[event].parameters
                for parameter, argument in zip(parameters, node.arguments, strict=True):
                    self._share([argument], parameter.name)
            case c.Call() if name := function_of(node):
                parameters = self._functions[name].signature.parameters
                for parameter, argument in zip(parameters, node.arguments, strict=True):
                    self._share([argument], parameter.name)
                    self._store(parameter.name, parameter.type, [parameter.name])
            case c.SetTimer(amount=c.Expr() as amount) if self._variables(amount):
                self._share([amount], qualified(node.owner, node.timer))

    def _solve(self, comparison: c.Binary) -> bool:
        """Solves a comparison that is linear in one variable, such as `2 * x + 1 > LIMIT`."""
        names = set(self._variables(comparison.left, comparison.right))
        if len(names) != 1:
            return False
        at_0, at_1, at_2 = (self._gap(comparison, x) for x in (0.0, 1.0, 2.0))
        if at_0 is None or at_1 is None or at_2 is None or at_0 == at_1:
            return False
        slope = at_1 - at_0
        if abs(at_2 - at_1 - slope) > abs(slope) * 1e-6:
            return False
        slope = float(f"{slope:.9g}")
        gaps = (0, -1, 1) if abs(slope) < 1 else (0,)  # integer division moves the boundary
        self._usage[names.pop()].numbers.update((gap - at_0) / slope for gap in gaps)
        return True

    def _gap(self, comparison: c.Binary, x: float) -> Number | None:
        left, right = (
            self._folder.value(side, lambda node: x if variable_of(node) else None)
            for side in (comparison.left, comparison.right)
        )
        return None if left is None or right is None else left - right

    def _share(self, sides: Iterable[c.Expr], *names: str, mirrored: bool = False) -> None:
        """Joins the variables in these expressions, and gives each the constants among them.

        `mirrored` adds each constant's negative too, for a test such as `fabsf(x) > 3`.
        """
        parts = [*names, *self._parts(*sides)]
        variables = [part for part in parts if isinstance(part, str)]
        numbers = [part for part in parts if not isinstance(part, str)]
        for name in variables:
            self._neighbours[name].add(variables[0])
            self._neighbours[variables[0]].add(name)
            self._usage[name].numbers.update(numbers, (-n for n in numbers if mirrored))

    def _parts(self, *sides: c.Node) -> Iterator[str | Number]:
        """The variables in the expressions, and the values of their largest constant parts."""
        pending = list(sides)
        while pending:
            node = pending.pop()
            if isinstance(node, c.Expr) and (number := self._folder.value(node)) is not None:
                yield number
            elif name := variable_of(node):
                yield name
            elif isinstance(node, c.Name) and node.binding is c.Binding.CONSTANT:
                pending.append(self._tables[node.text])
            elif isinstance(node, c.Conditional):
                pending += [node.then, node.otherwise]
            elif not (isinstance(node, c.Binary) and node.op in (*COMPARISONS, "&&", "||")):
                pending += node.children()
