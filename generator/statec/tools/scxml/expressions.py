"""Translates a chart's expressions into C."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import reduce

from statec.diagnostics import Span
from statec.syntax.problems import quoted
from statec.tools.scxml import values
from statec.tools.scxml.chart import Chart
from statec.tools.scxml.ecmascript import JsNode, parse
from statec.tools.scxml.findings import Findings, GapError
from statec.tools.scxml.values import NoCFormError, Value
from statec.tools.scxml.xml_tree import Element

# Each function of `Math`, with its name in <math.h> and its number of arguments.
MATH_FUNCTIONS = {
    "Math.abs": ("fabs", 1),
    "Math.ceil": ("ceil", 1),
    "Math.floor": ("floor", 1),
    "Math.sqrt": ("sqrt", 1),
    "Math.trunc": ("trunc", 1),
    "Math.pow": ("pow", 2),
}
_EXTREMES = {"Math.min": "<", "Math.max": ">"}
_LONGEST_C = 4000


class Expressions:
    def __init__(self, chart: Chart, findings: Findings) -> None:
        self._chart = chart
        self._findings = findings
        self._language = chart.root.get("datamodel").lower() or "ecmascript"
        self._span = chart.root.span
        self.variables: dict[str, Value] = {}  # by the chart's names
        self.lost_variables: set[str] = set()

    def value(self, text: str, span: Span) -> Value:
        with self._translating(text, span) as node:
            return self._value(node)

    def condition(self, element: Element, place: Element) -> str:
        """An element's `cond`. One that does not convert is a gap, and never holds."""
        try:
            with self._translating(element.get("cond"), element.at("cond")) as node:
                return self._test(node).text
        except GapError as error:
            self._findings.gap(error, place)
            return "false"

    def pieces(self, text: str, span: Span) -> list[str | Value]:
        """The parts of a message such as `'hp: ' + hp`."""
        with self._translating(text, span) as node:
            return self._pieces(node)

    @contextmanager
    def _translating(self, text: str, span: Span) -> Iterator[JsNode]:
        self._span = span
        try:
            if self._language not in ("ecmascript", "null"):
                raise NoCFormError(f"the data model is {quoted(self._language)}, not ECMAScript")
            yield parse(text, span)
        except NoCFormError as error:
            raise GapError(span, f"{quoted(text)} cannot be converted: {error}") from None

    def _pieces(self, node: JsNode) -> list[str | Value]:
        if node.kind == "string":
            return [node.text]
        if node[:2] == ("operator", "+") and len(node.operands) == 2:
            left, right = map(self._pieces, node.operands)
            match pieces := [*left, *right]:
                case [Value() as first, Value() as second]:
                    return [values.binary("+", first, second)]
            return pieces
        return [self._value(node)]

    def _test(self, node: JsNode) -> Value:
        """Only whether it is true matters, so `a || b` need not yield one of its operands."""
        if _is_logical(node):
            return values.logical(node.text, *map(self._test, node.operands))
        return values.truth(self._value(node))

    def _value(self, node: JsNode) -> Value:
        if node.kind == "string":
            raise NoCFormError("it uses a string")
        if node.kind == "number":
            return values.number(node.text)
        if node.kind == "name":
            return self._name(node.text)
        return self._call(node) if node.kind == "call" else self._operation(node)

    def _name(self, name: str) -> Value:
        if name in ("true", "false"):
            return Value(name, "bool")
        if name in self.variables:
            return self.variables[name]
        if name in self.lost_variables:
            raise NoCFormError(f"the variable {quoted(name)} was not converted")
        if name.startswith(("_event", "_sessionid", "_name", "_ioprocessors")):
            raise NoCFormError(f"a spec has no system variable {quoted(name)}")
        if "." in name:
            raise NoCFormError("it uses an object")
        raise NoCFormError(f"no `<data>` declares {quoted(name)}")

    def _operation(self, node: JsNode) -> Value:
        op, operands = node.text, node.operands
        if op == "?":
            return values.choice(self._test(operands[0]), *map(self._value, operands[1:]))
        if op == "!" and _is_logical(operands[0]):
            return values.unary(op, self._test(operands[0]))
        if len(operands) == 1:
            return values.unary(op, self._value(operands[0]))
        left, right = self._value(operands[0]), self._value(operands[1])
        if op not in ("&&", "||"):
            return values.binary(op, left, right)
        if left.type == right.type == "bool":
            return values.logical(op, left, right)
        raise NoCFormError(f"`{op}` yields one of its numbers in ECMAScript, but 0 or 1 in C")

    def _call(self, node: JsNode) -> Value:
        if node.text == "In" and len(node.operands) == 1:
            return self._in_state(node.operands[0])
        function, count = MATH_FUNCTIONS.get(node.text, ("", -1))
        if node.text in _EXTREMES and node.operands:
            arguments = [self._value(operand) for operand in node.operands]
            if any(argument.type == "bool" for argument in arguments):
                raise NoCFormError(f"`{node.text}` converts only for numbers")
            return reduce(lambda a, b: _extreme(_EXTREMES[node.text], a, b), arguments)
        if len(node.operands) != count:
            raise NoCFormError(f"it calls {quoted(node.text)}")
        arguments = [self._value(operand) for operand in node.operands]
        if function == "fabs":  # compilers warn of it on an integer
            arguments = [values.as_double(arguments[0])]
        return Value(f"{function}({', '.join(value.text for value in arguments)})", "double")

    def _in_state(self, argument: JsNode) -> Value:
        is_bare_id = argument.kind == "name" and argument.text not in self.variables
        if argument.kind != "string" and not (is_bare_id and argument.text in self._chart.by_id):
            raise NoCFormError("`In` converts only with a state's id in quotes")
        state = self._chart.by_id.get(argument.text)
        if state and state.tag != "history":
            return Value(f"in({self._chart.names[state]})", "bool")
        what = "a history" if state else "not a state of the chart"
        self._findings.warn(
            "not-a-state", self._span, f"{quoted(argument.text)} is {what}, so `In` is false"
        )
        return Value("false", "bool")


def _is_logical(node: JsNode) -> bool:
    return node.kind == "operator" and node.text in ("&&", "||")


def _extreme(op: str, first: Value, second: Value) -> Value:
    # Each operand is written twice, so nested calls double the text.
    if len(first.text) + len(second.text) > _LONGEST_C:
        raise NoCFormError("its C would be too long")
    return values.choice(values.binary(op, first, second), first, second)
