"""A spec's conditions as whole-number arithmetic on what the host gives.

A variable is replaced by each thing that is assigned to it, so after `kind = b >> 4`, the
condition `kind == 3` is one on `b`. A wrong term only makes the search try a less useful value.
"""

from __future__ import annotations

import operator
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from itertools import islice, product
from typing import NamedTuple

from statec.model.machine import Machine
from statec.syntax import c_ast as c
from statec.syntax.c_expressions import ASSIGNMENTS
from statec.syntax.c_printer import expression_text
from statec.tools.harness.value_types import Kind, integer_range, vtype_of
from statec.tools.search.arithmetic import ConstantFolder, Number
from statec.tools.search.inlining import inlined_code
from statec.tools.spec_code import COMPARISONS, data_by_name, function_of, nodes_of, variable_of

_DEEPEST = 6  # variables within variables
_MOST_ROUNDS = 4  # of a variable that is made from itself, as in `word = word << 8 | b`
_MOST_TERMS = 12  # for one expression
_WIDEST_SHIFT = 64


class Unknown(NamedTuple):
    name: str  # as Boundaries has it
    part: str = ""  # the text of a member or an element
    round: int = 0  # an earlier step gives another value


class Operation(NamedTuple):
    op: str
    left: Term
    right: Term


Term = int | Unknown | Operation
Values = Mapping[Unknown, int]


def _divided(a: int, b: int) -> int:
    return 0 if b == 0 else abs(a) // abs(b) * (-1 if (a < 0) != (b < 0) else 1)


# `as` converts to the type whose largest value is on the right; `as signed` likewise.
OPERATIONS: Mapping[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _divided,
    "%": lambda a, b: a - _divided(a, b) * b,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "<<": lambda a, b: a << b % _WIDEST_SHIFT,
    ">>": lambda a, b: a >> b % _WIDEST_SHIFT,
    "as": operator.and_,
    "as signed": lambda a, b: (a + b + 1) % (2 * b + 2) - b - 1,
}


def value_of(term: Term, values: Values) -> int:
    if isinstance(term, Operation):
        return OPERATIONS[term.op](value_of(term.left, values), value_of(term.right, values))
    return term if isinstance(term, int) else values[term]


def parts_of(term: Term) -> Iterator[Term]:
    yield term
    if isinstance(term, Operation):
        yield from parts_of(term.left)
        yield from parts_of(term.right)


def unknowns_of(term: Term) -> list[Unknown]:
    return list(dict.fromkeys(part for part in parts_of(term) if isinstance(part, Unknown)))


def comparisons_of(
    machine: Machine, header_values: Mapping[str, Number], given: Collection[str]
) -> Iterator[tuple[Term, Term]]:
    """The two sides of each comparison. `given` names the integers that the host supplies."""
    nodes = list(nodes_of(inlined_code(machine)))
    reader = _TermReader(machine, ConstantFolder(machine, header_values), given, nodes)
    tests = [test for t in machine.transitions for test in (t.condition, t.guard)]
    tests += machine.invariant_conditions
    pairs: list[tuple[c.Expr, c.Expr]] = []
    for node in nodes:
        match node:
            case c.Binary() if node.op in COMPARISONS:
                pairs.append((node.left, node.right))
            case c.Switch():
                pairs += ((node.subject, e) for case in node.cases for e in case.labels if e)
            case c.Binary(op="&&" | "||"):
                tests += [node.left, node.right]
            case c.Unary(op="!", operand=test) | c.Return(value=test):
                tests.append(test)
            case c.If() | c.While() | c.For() | c.Conditional():
                tests.append(node.condition)
    pairs += ((test, c.Literal(test.span, "0")) for test in tests if test)
    for left, right in pairs:
        yield from islice(product(reader.terms(left), reader.terms(right)), _MOST_TERMS)


class _TermReader:
    def __init__(
        self, machine: Machine, folder: ConstantFolder, given: Collection[str], nodes: list[c.Node]
    ) -> None:
        self._folder = folder
        self._given = given
        self._sources: dict[str, list[c.Expr]] = defaultdict(list)
        self._types: dict[str, c.CType] = {}
        self._known: dict[tuple[c.Expr, tuple[str, ...]], list[Term]] = {}
        for name, variable in data_by_name(machine).items():
            self._declare(name, variable.type, variable.initial or c.Literal(variable.span, "0"))
        for name, function in machine.functions.items():
            for node in nodes_of(function.body):
                if isinstance(node, c.Return) and node.value and function.signature.result:
                    self._declare(name, function.signature.result, node.value)
        events = {each.name: each for each in machine.all_events}
        for node in nodes:
            signature = None
            match node:
                case c.Variable(initial=c.Expr() as initial):
                    self._declare(node.name, node.type, initial)
                case c.Binary() if node.op in ASSIGNMENTS and (target := variable_of(node.left)):
                    whole = c.Binary(node.span, node.op[:-1], node.left, node.right)
                    self._sources[target].append(node.right if node.op == "=" else whole)
                case c.Post():
                    signature = events.get(node.event)
                case c.ChildCall():
                    signature = events.get(f"{node.child}.{node.event}")
                case c.Call() if called := function_of(node):
                    signature = machine.functions[called].signature
            if signature and isinstance(node, c.Post | c.ChildCall | c.Call):
                for parameter, argument in zip(signature.parameters, node.arguments, strict=True):
                    self._declare(parameter.name, parameter.type, argument)

    def _declare(self, name: str, ctype: c.CType, source: c.Expr) -> None:
        self._types[name] = ctype
        self._sources[name].append(source)

    def terms(self, node: c.Expr, within: tuple[str, ...] = ()) -> list[Term]:
        """The terms that the expression may equal. `within` has the variables being replaced."""
        if (node, within) not in self._known:
            self._known[node, within] = [*dict.fromkeys(self._terms(node, within))][:_MOST_TERMS]
        return self._known[node, within]

    def _terms(self, node: c.Expr, within: tuple[str, ...]) -> Iterator[Term]:
        if (number := self._folder.value(node)) is not None:
            yield from [number] if isinstance(number, int) else []
            return
        match node:
            case c.Paren():
                yield from self.terms(node.inner, within)
            case c.Cast():
                yield from (_converted(t, node.type) for t in self.terms(node.operand, within))
            case c.Unary(op="-" | "~"):
                start = 0 if node.op == "-" else -1
                yield from (_operation("-", start, t) for t in self.terms(node.operand, within))
            case c.Binary() if node.op in OPERATIONS:
                sides = product(self.terms(node.left, within), self.terms(node.right, within))
                yield from (_operation(node.op, left, right) for left, right in sides)
            case c.Conditional():
                yield from (*self.terms(node.then, within), *self.terms(node.otherwise, within))
            case _ if name := variable_of(node):
                yield from self._variable(node, name, within)

    def _variable(self, node: c.Expr, name: str, within: tuple[str, ...]) -> Iterator[Term]:
        if name in self._given:
            part = expression_text(node) if isinstance(node, c.Member | c.Index) else ""
            yield Unknown(name, part, len(within) - len(set(within)))
        if len(within) < _DEEPEST and within.count(name) <= _MOST_ROUNDS:
            # Many sources would multiply at each level, so only the deepest chains are cut short.
            for source in self._sources[name][: max(_MOST_TERMS >> len(within), 3)]:
                for term in self.terms(source, (*within, name)):
                    yield _converted(term, self._types[name]) if name in self._types else term


def _operation(op: str, left: Term, right: Term) -> Term:
    if isinstance(left, int) and isinstance(right, int):
        return OPERATIONS[op](left, right)
    return Operation(op, left, right)


def _converted(term: Term, ctype: c.CType) -> Term:
    if vtype_of(ctype).kind is not Kind.INTEGER:
        return term
    low, high = integer_range(ctype, everywhere=True)
    return _operation("as signed" if low else "as", term, high)
