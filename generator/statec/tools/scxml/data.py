"""A chart's variables. Each gets the narrowest C type that holds all that is assigned to it."""

from __future__ import annotations

import re
from collections import defaultdict, deque
from contextlib import suppress

from statec.diagnostics import refuse
from statec.syntax.problems import quoted
from statec.tools.importing.chart import Declaration
from statec.tools.importing.findings import Findings, GapError
from statec.tools.importing.naming import Namespace
from statec.tools.importing.spec_text import wrapped
from statec.tools.scxml.ecmascript import parse
from statec.tools.scxml.expressions import Expressions
from statec.tools.scxml.state_tree import StateTree
from statec.tools.scxml.values import Value, wider
from statec.tools.scxml.vocabulary import other_file
from statec.tools.scxml.xml_tree import Element

_VARIABLE_OR_CALL = re.compile(r"(?<![\w.])(?!(true|false|double)\b)[A-Za-z_]")


class Data:
    def __init__(
        self, tree: StateTree, expressions: Expressions, namespace: Namespace, findings: Findings
    ) -> None:
        self._tree = tree
        self._expressions = expressions
        self._variables = expressions.variables
        self._findings = findings
        self._namespace = namespace
        self._declared: dict[str, Element] = {}
        self._declare()
        self.start_code: list[str] = []  # for first values that are not constant

    def infer_types(self) -> None:
        self._find_flags()
        self._widen([*self._declared.values(), *self._tree.all("assign")])

    def fields(self) -> list[Declaration]:
        return [self._field(element) for element in self._tree.all("data")]

    def assignment(self, element: Element) -> str:
        name = _variable(element)
        if name not in self._variables:
            message = f"{quoted(name)} is not a number or a boolean that a `<data>` declares"
            raise GapError(element.at("location"), message)
        variable, value = self._variables[name], self._value(element)
        if (variable.type == "bool") != (value.type == "bool"):
            message = f"{quoted(name)} holds both booleans and numbers, and a C variable cannot"
            raise GapError(element.span, message, "use two variables")
        if variable.type == "int" and " * " in value.text and value.known is None:
            message = f"{quoted(name)} is an `int`, so a product past 32 bits would overflow"
            help_ = "if it can grow so large, give it a first value with a decimal point"
            self._findings.warn("int-overflow", self._declared[name].at("id"), message, help_)
        step = re.fullmatch(rf"{variable.text} ([-+*/]) ([\w.]+)", value.text)
        if step and step[1] in "+-" and step[2] == "1":
            return f"{variable.text}{step[1] * 2};"
        if step:
            return f"{variable.text} {step[1]}= {step[2]};"
        return f"{variable.text} = {value.text};"

    def _value(self, element: Element) -> Value:
        variable = self._variables.get(_variable(element))
        return self._expressions.value(
            _source(element), element, variable.type if variable else "int"
        )

    def _declare(self) -> None:
        elements = self._tree.all("data")
        places = {_variable(e): e.at("id") for e in reversed(elements) if _variable(e)}
        names = self._namespace.adopt(dict(reversed(places.items())), "variable", self._findings)
        for element in elements:
            name = _variable(element)
            try:
                self._check(element, name)
                first = self._value(element).type if _source(element) else "int"
            except GapError as error:
                self._findings.gap(error, element, element.markup())
                self._expressions.lost_variables.add(name)
            else:
                self._declared[name] = element
                self._variables[name] = Value(names[name], first)

    def _find_flags(self) -> None:
        """A variable with no first value is a boolean if it is assigned one."""
        for element in self._tree.all("assign"):
            declared = self._declared.get(name := _variable(element))
            with suppress(GapError):
                if declared and not _source(declared) and self._value(element).type == "bool":
                    self._variables[name] = self._variables[name]._replace(type="bool")

    def _check(self, element: Element, name: str) -> None:
        if not name:
            raise GapError(element.span, "this `<data>` has no id")
        if name in self._declared:
            raise GapError(element.at("id"), f"the variable {quoted(name)} is declared twice")
        if self._expressions.is_cpp:
            raise GapError(
                element.span, "the C++ data model has no `<data>`", "use the name as it is"
            )
        if element.get("src"):
            raise other_file(element, "src")
        is_local = len(list(element.ancestors())) > 2
        if is_local and self._tree.root.get("binding") == "late" and _source(element):
            message = f"late binding of {quoted(name)} cannot be converted"
            raise GapError(element.span, message, "declare it at the top, and assign it on entry")

    def _widen(self, writers: list[Element]) -> None:
        """Widens types until they settle. A new `double` widens all that is computed from it."""
        readers = defaultdict(list)
        for element in writers:
            with suppress(GapError):  # reported when the element is written
                for name in set(parse(_source(element), element.span).names()):
                    readers[name].append(element)
        waiting, budget = deque(writers), 4 * len(writers) + 1000
        while waiting:
            name = _variable(element := waiting.popleft())
            variable = self._variables.get(name)
            budget -= bool(variable and variable.type == "int")
            if budget < 0:
                message = "the variables depend on each other too much to work out their types"
                refuse(element.span, message, "start each fractional one with a decimal point")
            with suppress(GapError):
                if variable and variable.type == "int":
                    type_ = wider("int", self._value(element).type)
                    self._variables[name] = variable._replace(type=type_)
                    waiting += readers[name] if type_ != "int" else ()

    def _field(self, element: Element) -> Declaration:
        declaration = ""
        if self._declared.get(_variable(element)) is element:
            try:
                declaration = self._declaration(element)
            except GapError as error:
                self._findings.gap(error, element, element.markup())
        todos, name = self._findings.take_todos(element), _variable(element)
        if not declaration:
            return Declaration("", comments=todos)
        words = name if name != self._variables[name].text else ""
        return Declaration(declaration, element.span, words, [*todos, *wrapped(element.prose())])

    def _declaration(self, element: Element) -> str:
        variable = self._variables[_variable(element)]
        first = "false" if variable.type == "bool" else "0"
        if not _source(element):
            message = f"{quoted(_variable(element))} has no value, so it starts as {first}"
            self._findings.warn("no-value", element.span, message)
        elif not _VARIABLE_OR_CALL.search(text := self._value(element).text):
            first = text
        else:
            self.start_code.append(f"{variable.text} = {text};")
        return f"{variable.type} {variable.text} = {first}"


def _variable(element: Element) -> str:
    return element.get("id" if element.tag == "data" else "location")


def _source(element: Element) -> str:
    return element.get("expr") or element.text
