"""Finds the constants that matter to each value from the host.

Variables that meet in a comparison or an assignment share their constants. So after
`health -= damage` and `health <= 4`, the number 4 matters to `damage`.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from statec.diagnostics import Span
from statec.model.machine import Machine
from statec.syntax import c_ast as c
from statec.tools.search.arithmetic import Arithmetic, Number

DT = "dt"

_COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
_ASSIGNMENTS = ("=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=")
_NOT_NUMBERS = (DT, "self", "true", "false", "NULL")


def all_code(machine: Machine) -> Iterator[c.Node]:
    yield from machine.snippets()
    yield from (each.condition for state in machine.states.values() for each in state.invariants)


def nodes_of(code: Iterable[c.Node]) -> Iterator[c.Node]:
    return (node for snippet in code for node in snippet.walk())


def outside_names(machine: Machine) -> dict[str, c.Name]:
    """The names from headers that may stand for a number which is compared."""
    places: list[c.Node] = [k.initial for k in machine.constants if k.initial]
    for node in nodes_of(all_code(machine)):
        if isinstance(node, c.Binary) and node.op in (*_COMPARISONS, "&"):
            places.append(node)
        elif isinstance(node, c.SwitchCase):
            places += filter(None, node.labels)
    nodes = list(nodes_of(places))
    called = {node.function for node in nodes if isinstance(node, c.Call)}
    return {
        node.text: node
        for node in nodes
        if isinstance(node, c.Name) and node not in called and node.text not in _NOT_NUMBERS
        if node.binding in (c.Binding.EXTERN, c.Binding.BUILTIN)
    }


def input_members(machine: Machine) -> dict[str, Span]:
    """The parts of struct inputs that the spec names, such as `target.x`."""
    members = (node for node in nodes_of(all_code(machine)) if isinstance(node, c.Member))
    ordered = sorted(members, key=lambda node: (node.span.line, node.span.column))
    return {path: node.span for node in ordered if (path := _input_path(node))}


def _input_path(node: c.Expr) -> str | None:
    if isinstance(node, c.Member) and node.op == ".":
        owner = _input_path(node.owner)
        return owner and f"{owner}.{node.name}"
    return node.text if isinstance(node, c.Name) and node.binding is c.Binding.INPUT else None


def computes_with_dt(machine: Machine) -> bool:
    """Handing `dt` to the host does not count."""
    nodes = list(nodes_of(machine.snippets()))
    calls = (node for node in nodes if isinstance(node, c.Call) and _is_host_call(node))
    handed = {argument for call in calls for argument in call.arguments}
    return any(_variable(node) == DT and node not in handed for node in nodes)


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
            case c.Binary() if node.op in _COMPARISONS:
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
            self._arithmetic.value(side, lambda node: x if _variable(node) else None)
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
            elif name := _variable(node):
                yield name
            elif isinstance(node, c.Name) and node.binding is c.Binding.CONSTANT:
                pending.append(self._tables[node.text])
            elif isinstance(node, c.Conditional):
                pending += [node.then, node.otherwise]
            elif not (isinstance(node, c.Binary) and node.op in (*_COMPARISONS, "&&", "||")):
                pending += node.children()


def _is_host_call(call: c.Call) -> bool:
    return isinstance(call.function, c.Name) and call.function.binding is c.Binding.CALL


def _variable(node: c.Node) -> str | None:
    match node:
        case c.Call(function=c.Name(text=name)) if _is_host_call(node):
            return name
        case c.Index():
            return _variable(node.array)
        case c.Member():
            return _variable(node.owner)
        case c.Name(binding=c.Binding.BUILTIN):
            return DT if node.text == DT else None
        case c.Name() if node.binding not in (c.Binding.CONSTANT, c.Binding.EXTERN):
            return node.text
    return None
