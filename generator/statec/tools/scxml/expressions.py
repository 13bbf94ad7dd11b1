"""Translates a chart's expressions into C."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import reduce
from typing import cast

from statec.cgen.text import c_string, without_trigraphs
from statec.syntax.problems import quoted
from statec.tools.importing.c_code import CCode
from statec.tools.importing.findings import Findings, GapError, NoCFormError
from statec.tools.importing.host import STRING, Function, Host
from statec.tools.importing.naming import identifier
from statec.tools.scxml import values
from statec.tools.scxml.ecmascript import JsNode, parse
from statec.tools.scxml.payloads import Payloads
from statec.tools.scxml.state_tree import StateTree
from statec.tools.scxml.values import Type, Value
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
_BUILT_IN = re.compile(
    r"(Math|JSON|Object|Array|String|Number|Boolean|Date|_event|In|typeof|void|eval|function"
    r"|parseInt|parseFloat|isNaN|isFinite)(\.|$)"
)
_CPP_STATE_TEST = re.compile(
    r"""\b(?:In|inState|isActive)\(\s*(?:QStringLiteral\("([^"]*)"\)|"([^"]*)")\s*\)"""
)


class Expressions:
    """Translates expressions. The element that holds one decides what `_event` means."""

    def __init__(self, tree: StateTree, payloads: Payloads, findings: Findings) -> None:
        self._tree = tree
        self._payloads = payloads
        self._findings = findings
        self._language = tree.root.get("datamodel").lower() or "ecmascript"
        self._element, self._span = tree.root, tree.root.span
        self.is_cpp = self._language.partition(":")[0] == "cplusplus"
        self.host = Host()
        self._c_code = CCode(self.host, set(tree.names.values()))
        self.variables: dict[str, Value] = {}  # by the chart's names
        self.lost_variables: set[str] = set()

    def value(self, text: str, element: Element, wanted: Type = "int") -> Value:
        """Translates a value. A call's result and an event's parameter get the type `wanted`."""
        with self._translating(text, element, "expr"):
            if self.is_cpp:
                return Value(self._c_code.expression(self._as_c(text), self._span, wanted), wanted)
            return self._value(self._parse(text), wanted)

    def test(self, element: Element) -> str:
        text = element.get("cond")
        with self._translating(text, element, "cond"):
            if self.is_cpp:
                return self._c_code.expression(self._as_c(text), self._span, "bool")
            return self._test(self._parse(text)).text

    def condition(self, element: Element, place: Element) -> str:
        """An element's `cond`. One that does not convert is a gap, and never holds."""
        try:
            return self.test(element)
        except GapError as error:
            self._findings.gap(error, place, element.markup("cond"))
            return "false"

    def call(self, text: str, element: Element) -> str:
        """A call of the host, as a statement."""
        with self._translating(text, element, "expr"):
            if (node := self._parse(text)).kind != "call":
                raise NoCFormError("a script converts only if it is calls and assignments")
            return f"{self._host_call(node, 'void').text};"

    def cpp_statements(self, text: str, element: Element) -> list[str]:
        with self._translating(text, element, "expr"):
            return self._c_code.statements(self._as_c(text), self._span)

    def pieces(self, text: str, element: Element) -> list[str | Value]:
        """The parts of a message such as `'hp: ' + hp`."""
        with self._translating(text, element, "expr"):
            return self._pieces(self._parse(text))

    @contextmanager
    def _translating(self, text: str, element: Element, attribute: str) -> Iterator[None]:
        self._element, self._span = element, element.at(attribute)
        try:
            yield
        except NoCFormError as error:
            raise GapError(self._span, f"{quoted(text)} cannot be converted: {error}") from None

    def _parse(self, text: str) -> JsNode:
        is_string = self.is_cpp and re.fullmatch(r'"[^"\\]*"', text)
        if self._language not in ("ecmascript", "null") and not is_string:
            raise NoCFormError(f"the data model is {quoted(self._language)}, not ECMAScript")
        return parse(text, self._span)

    def _as_c(self, text: str) -> str:
        def state_test(match: re.Match[str]) -> str:
            return self._in_state(JsNode("string", match[1] or match[2] or "")).text

        return re.sub(r"\bthis->", "", _CPP_STATE_TEST.sub(state_test, text))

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
        return values.truth(self._value(node, "bool"))

    def _value(self, node: JsNode, wanted: Type = "int") -> Value:
        if node.kind == "string":
            raise NoCFormError("it uses a string")
        if node.kind == "number":
            return values.number(node.text)
        if node.kind == "name":
            return self._name(node.text, wanted)
        return self._call(node, wanted) if node.kind == "call" else self._operation(node, wanted)

    def _name(self, name: str, wanted: Type) -> Value:
        if name in ("true", "false"):
            return Value(name, "bool")
        if name in self.variables:
            return self.variables[name]
        if name in self.lost_variables:
            raise NoCFormError(f"the variable {quoted(name)} was not converted")
        if parameter := self._payloads.read(name, self._element, wanted):
            return parameter
        if name.startswith(("_event", "_sessionid", "_name", "_ioprocessors")):
            raise NoCFormError(f"a spec has no system variable {quoted(name)}")
        if "." in name:
            raise NoCFormError("it uses an object")
        raise NoCFormError(f"no `<data>` declares {quoted(name)}")

    def _operation(self, node: JsNode, wanted: Type) -> Value:
        op, operands = node.text, node.operands
        number = values.wider(wanted, "int")
        if op == "?":
            return values.choice(self._test(operands[0]), *self._pair(operands[1:], wanted))
        if op == "!" and _is_logical(operands[0]):
            return values.unary(op, self._test(operands[0]))
        if len(operands) == 1:
            return values.unary(op, self._value(operands[0], "bool" if op == "!" else number))
        is_sum = op in ("+", "-", "*", "/")
        left, right = self._pair(
            operands, "bool" if _is_logical(node) else number if is_sum else "int"
        )
        if op not in ("&&", "||"):
            return values.binary(op, left, right)
        if left.type == right.type == "bool":
            return values.logical(op, left, right)
        raise NoCFormError(f"`{op}` yields one of its numbers in ECMAScript, but 0 or 1 in C")

    def _pair(self, operands: tuple[JsNode, ...], wanted: Type) -> tuple[Value, Value]:
        """Translates two operands. One whose type is still open takes that of the other."""
        first, second = operands
        if first.kind == "call" or first.text.startswith("_event."):
            right = self._value(second, wanted)
            return self._value(first, right.type), right
        left = self._value(first, wanted)
        return left, self._value(second, left.type if wanted != "double" else wanted)

    def _host_call(self, node: JsNode, result: str) -> Value:
        owner = node.text.partition(".")[0]
        if _BUILT_IN.match(node.text) or owner in self.variables or owner in self.lost_variables:
            raise NoCFormError(f"it calls {quoted(node.text)}")
        texts, types = [], []
        for operand in node.operands:
            value = None if operand.kind == "string" else self._value(operand)
            texts.append(value.text if value else without_trigraphs(c_string(operand.text)))
            types.append(value.type if value else STRING)
        name = identifier(node.text, "call")
        words = node.text if name != node.text else ""
        self.host.add([Function(name, self._span, result, types, words)])
        return Value(f"{name}({', '.join(texts)})", cast("Type", self.host.names[name].type))

    def _call(self, node: JsNode, wanted: Type) -> Value:
        if node.text == "In" and len(node.operands) == 1:
            return self._in_state(node.operands[0])
        function, count = MATH_FUNCTIONS.get(node.text, ("", -1))
        if node.text in _EXTREMES and node.operands:
            arguments = [self._value(operand) for operand in node.operands]
            if any(argument.type == "bool" for argument in arguments):
                raise NoCFormError(f"`{node.text}` converts only for numbers")
            return reduce(lambda a, b: _extreme(_EXTREMES[node.text], a, b), arguments)
        if len(node.operands) != count:
            return self._host_call(node, wanted)
        arguments = [self._value(operand) for operand in node.operands]
        if function == "fabs":  # compilers warn of it on an integer
            arguments = [values.as_double(arguments[0])]
        return Value(f"{function}({', '.join(value.text for value in arguments)})", "double")

    def _in_state(self, argument: JsNode) -> Value:
        is_bare_id = argument.kind == "name" and argument.text not in self.variables
        if argument.kind != "string" and not (is_bare_id and argument.text in self._tree.by_id):
            raise NoCFormError("`In` converts only with a state's id in quotes")
        state = self._tree.by_id.get(argument.text)
        if state and state.tag != "history":
            return Value(f"in({self._tree.names[state]})", "bool")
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
