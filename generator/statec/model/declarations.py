"""Reads the top of a spec: headers, types, constants, fields, events and calls."""

from __future__ import annotations

import re
from collections.abc import Callable, Container, Iterator
from dataclasses import replace
from typing import TypeVar

from statec.diagnostics import Span, SpecError
from statec.model.c_types import (
    check_variable,
    is_const,
    is_void,
    with_size,
    without_const,
    without_word,
)
from statec.model.machine import Signature
from statec.model.names import OWN_NAMES, Symbol, SymbolTable
from statec.model.resolver import Resolver, Scope
from statec.syntax import c_ast as c
from statec.syntax import c_words as words
from statec.syntax.c_parser import ParsedSignature, parse_prototype, parse_variables
from statec.syntax.problems import quoted
from statec.syntax.tree_reader import Fields, TreeReader
from statec.syntax.yaml_nodes import Broken, Mapping, Scalar

Parsed = TypeVar("Parsed")

_HEADER = r"[\w.+@~/-]+(?: [\w.+@~/-]+)*"
_INCLUDE = re.compile(rf'<{_HEADER}>|"{_HEADER}"|(?P<bare>{_HEADER})')
_EXAMPLES = {
    "include": "<math.h>",
    "types": "World",
    "extern": "fabsf",
    "constants": "float SIGHT = 8",
    "inputs": "bool jump",
    "data": "int health = 3",
    "events": "hit(int damage)",
    "calls": "void play(int clip)",
}


class Declarations:
    def __init__(self, fields: Fields, tree: TreeReader, names: SymbolTable) -> None:
        self._fields = fields
        self._tree = tree
        self._names = names
        self._problems = tree.problems
        self.includes = tuple(dict.fromkeys(self._includes()))
        names.types.update(self._header_names("types", "a type"))
        self.externs = dict(self._header_names("extern", "an extern"))
        self.constants = tuple(self._variables("constants", "a constant", c.Binding.CONSTANT))
        self.inputs = tuple(self._variables("inputs", "an input", c.Binding.INPUT))
        self.data = tuple(self._variables("data", "a data field", c.Binding.DATA))
        self.calls = tuple(self._calls())
        self._read_events()

    def _scalars(self, key: str) -> Iterator[Scalar]:
        node = self._fields.value(key)
        for item in self._tree.items(node):
            if isinstance(item, Broken):
                self._names.excuse(item.text)
            elif isinstance(item, Mapping):
                self._names.excuse(" ".join(item.entries))
        help = f"write a list of items such as `- {_EXAMPLES[key]}`"
        return self._tree.scalars(node, f"an item of `{key}`", help)

    def _parsed(
        self, key: str, parse: Callable[[Scalar, Container[str]], Parsed]
    ) -> Iterator[Parsed]:
        for scalar in self._scalars(key):
            try:
                yield parse(scalar, self._names.types)
            except SpecError as error:
                self._problems.add(*error.diagnostics)
                self._names.excuse(scalar.text)

    def _includes(self) -> Iterator[str]:
        for scalar in self._scalars("include"):
            match = _INCLUDE.fullmatch(scalar.text.strip())
            if match and "//" not in scalar.text:
                yield f'"{match.group()}"' if match.group("bare") else match.group()
            else:
                help = "write `<math.h>` or `game/world.h`, one to an item"
                message = f"{quoted(scalar.text)} is not the name of a header"
                self._problems.error(scalar.span, message, help)

    def _header_names(self, key: str, noun: str) -> Iterator[tuple[str, Span]]:
        for scalar in self._scalars(key):
            name = re.sub(r"^(struct|union|enum) +", "", scalar.text)
            # A tagged type and a standard name need no declaring, but it does no harm.
            if (key == "types" and name != scalar.text) or name in words.STANDARD_NAMES:
                continue
            if self._names.check_spelling(scalar.span, scalar.text, noun):
                if name in words.C_KEYWORDS or name in OWN_NAMES:
                    self._names.check_free(scalar.span, name, noun)
                elif self._names.declare(name, Symbol(scalar.span, noun, c.Binding.EXTERN)):
                    yield name, scalar.span

    def _variables(self, key: str, noun: str, binding: c.Binding) -> Iterator[c.Variable]:
        for group in self._parsed(key, parse_variables):
            for parsed in group:
                read = self._constant if binding is c.Binding.CONSTANT else self._field
                variable = read(parsed)
                check_variable(variable, self._names, noun)
                symbol = Symbol(variable.span, noun, binding, variable)
                if self._names.declare(variable.name, symbol):
                    yield variable

    def _constant(self, parsed: c.Variable) -> c.Variable:
        ctype = replace(parsed.type, base=without_word(parsed.type.base, "static"))
        variable = Resolver(self._names, Scope()).resolve(replace(parsed, type=ctype))
        if variable.initial is None:
            message = f"the constant `{variable.name}` has no value"
            self._problems.error(variable.span, message, "add `= VALUE`")
        return replace(variable, type=without_const(variable.type))

    def _field(self, parsed: c.Variable) -> c.Variable:
        ctype = Resolver(self._names, Scope()).resolve(parsed.type)
        resolver = Resolver(self._names, Scope(is_default=True))
        initial = parsed.initial and resolver.resolve(parsed.initial)
        variable = with_size(replace(parsed, type=ctype, initial=initial))
        if is_const(variable.type):
            help = "remove `const`, or list it under `constants`"
            self._problems.error(variable.span, "a field cannot be `const`", help)
        if None in variable.type.dimensions:
            message = f"the array `{variable.name}` needs a size"
            self._problems.error(variable.span, message, "put one between its brackets")
        return variable

    def _calls(self) -> Iterator[Signature]:
        for prototype in self._parsed("calls", parse_prototype):
            span, name = prototype.span, prototype.name
            if prototype.result is None:
                help = f"write it as in C: `void {name}(...)`"
                self._problems.error(span, f"the call `{name}` has no result type", help)
            if name in (*OWN_NAMES, "in") or name in words.STANDARD_NAMES:
                self._problems.error(span, f"`{name}` is built in, so a call cannot take its name")
            call = self._signature(prototype)
            if self._names.declare(name, Symbol(span, "a host call", c.Binding.CALL, call)):
                yield call

    def _read_events(self) -> None:
        for prototype in self._parsed("events", parse_prototype):
            if prototype.result and not is_void(prototype.result):
                help = f"a value that it carries is a parameter: `{prototype.name}(int amount)`"
                self._problems.error(prototype.result.span, "an event has no result type", help)
            event = self._signature(prototype._replace(result=None))
            event = replace(event, parameters=tuple(map(self._event_parameter, event.parameters)))
            if event.parameters:
                self._names.check_free(event.span, event.name, "an event with parameters")
            first = self._names.events.setdefault(event.name, event)
            if first is not event:
                self._names.report_twice(event.name, event.span, first.span, "an event")

    def _event_parameter(self, parameter: c.Variable) -> c.Variable:
        if parameter.type.dimensions:
            help = "pass a pointer, or a struct that holds the array"
            self._problems.error(parameter.span, "an event's parameter cannot be an array", help)
        if parameter.name in self.externs:
            first = self.externs[parameter.name]
            self._names.report_twice(parameter.name, parameter.span, first, "an extern")
        return replace(parameter, type=without_const(parameter.type))

    def _signature(self, prototype: ParsedSignature) -> Signature:
        resolver = Resolver(self._names, Scope())
        taken = {parameter.name for parameter in prototype.parameters}
        parameters: dict[str, c.Variable] = {}
        for number, parsed in enumerate(prototype.parameters, 1):
            name = parsed.name or _unused_name(f"arg{number}", taken, self._names.symbols)
            parameter = replace(resolver.resolve(parsed), name=name)
            if name == "self" and prototype.result:
                message = "every call is given `self` as its first parameter already"
                self._problems.error(parsed.span, message, "leave it out here")
            elif name != "dt":  # no frame's code sees a parameter
                check_variable(parameter, self._names, "a parameter")
            if name in parameters:
                self._names.report_twice(name, parsed.span, parameters[name].span, "a parameter")
            elif name in self._names.types:
                self._names.report_twice(name, parsed.span, self._names.types[name], "a type")
            parameters[name] = parameter
        result = prototype.result and resolver.resolve(prototype.result)
        return Signature(
            prototype.span, prototype.name, tuple(parameters.values()), result, prototype.doc
        )


def _unused_name(name: str, *taken: Container[str]) -> str:
    while any(name in names for names in taken):
        name += "_"
    return name
