"""Reads the top of a spec: headers, types, constants, fields, events, and prototypes."""

from __future__ import annotations

import re
from collections.abc import Callable, Container, Iterable, Iterator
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
from statec.syntax.tree_reader import Fields, TreeReader, is_empty
from statec.syntax.yaml_nodes import Broken, Mapping, Node, Scalar, Sequence

Parsed = TypeVar("Parsed")
Parser = Callable[[Scalar, Container[str]], Parsed]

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
    "internal": "stunned(int frames)",
    "calls": "void play(int clip)",
    "phases": "draw(Canvas *canvas)",
}


def parsed_items(
    fields: Fields, key: str, parse: Parser[Parsed], tree: TreeReader, names: SymbolTable
) -> Iterator[Parsed]:
    return _each_parsed(_items(fields, key, tree, names), parse, names)


def _items(fields: Fields, key: str, tree: TreeReader, names: SymbolTable) -> Iterator[Scalar]:
    node = fields.value(key)
    for item in tree.items(node):
        if isinstance(item, Broken):
            names.excuse(item.text)
        elif isinstance(item, Mapping):
            names.excuse(" ".join(item.entries))
    help = f"write a list of items such as `- {_EXAMPLES[key]}`"
    return tree.scalars(node, f"an item of `{key}`", help)


def _each_parsed(
    scalars: Iterable[Scalar], parse: Parser[Parsed], names: SymbolTable
) -> Iterator[Parsed]:
    for scalar in scalars:
        try:
            yield parse(scalar, names.types)
        except SpecError as error:
            names.problems.add(*error.diagnostics)
            names.excuse(scalar.text)


def checked_field(parsed: c.Variable, names: SymbolTable, scope: Scope) -> c.Variable:
    """`scope` is what its initial value may read."""
    ctype = Resolver(names, Scope()).resolve(parsed.type)
    initial = parsed.initial and Resolver(names, scope).resolve(parsed.initial)
    variable = with_size(replace(parsed, type=ctype, initial=initial))
    if is_const(variable.type):
        help = "remove `const`, or list it under `constants`"
        names.problems.error(variable.span, "a field cannot be `const`", help)
    if None in variable.type.dimensions:
        message = f"the array `{variable.name}` needs a size"
        names.problems.error(variable.span, message, "put one between its brackets")
    return variable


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
        calls = self._parsed("calls", parse_prototype)
        self.calls = tuple(call for each in calls for call in self._callable(each, c.Binding.CALL))
        self.functions = tuple(self._functions())
        self.events = tuple(self._events("events"))
        self.internal = tuple(self._events("internal"))
        names.internal.update(event.name for event in self.internal)
        self.phases = self._phases()

    def _scalars(self, key: str) -> Iterator[Scalar]:
        return _items(self._fields, key, self._tree, self._names)

    def _parsed(self, key: str, parse: Parser[Parsed]) -> Iterator[Parsed]:
        return parsed_items(self._fields, key, parse, self._tree, self._names)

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
            if key == "extern" and name.endswith("*") and words.is_identifier(name[:-1]):
                self._names.extern_prefixes.append(name[:-1])
                continue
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
        return checked_field(parsed, self._names, Scope(is_default=True))

    def _callable(self, prototype: ParsedSignature, binding: c.Binding) -> Iterator[Signature]:
        """Declares a host call or a function."""
        span, name = prototype.span, prototype.name
        noun = "call" if binding is c.Binding.CALL else "function"
        if prototype.result is None:
            help = f"write it as in C: `void {name}(...)`"
            self._problems.error(span, f"the {noun} `{name}` has no result type", help)
        if name in (*OWN_NAMES, "in") or name in words.STANDARD_NAMES:
            self._problems.error(span, f"`{name}` is built in, so a {noun} cannot take its name")
        signature = self._signature(prototype)
        title = "a host call" if binding is c.Binding.CALL else "a function"
        if self._names.declare(name, Symbol(span, title, binding, signature)):
            yield signature

    def _functions(self) -> Iterator[tuple[Signature, Node]]:
        """Each with its body, which can be read only once the states are known."""
        node = self._fields.value("functions")
        if isinstance(node, Scalar | Sequence) and not is_empty(node):
            help = "write `bool sees(): distance < 8`; the host's own functions go under `calls`"
            self._problems.error(node.span, "`functions` maps each prototype to its body", help)
            for item in self._tree.items(node):
                self._names.excuse(item.text if isinstance(item, Scalar) else "")
            return
        for entry in self._tree.mapping(node, "`functions`").values():
            for prototype in _each_parsed([entry.key], parse_prototype, self._names):
                if prototype.name in words.C_KEYWORDS:
                    self._names.check_free(prototype.span, prototype.name, "a function")
                for signature in self._callable(prototype, c.Binding.FUNCTION):
                    self._check_hides_no_extern(signature.parameters)
                    yield signature, entry.value

    def _events(self, key: str) -> Iterator[Signature]:
        for prototype in self._parsed(key, parse_prototype):
            if prototype.result and not is_void(prototype.result):
                help = f"to pass a value, add a parameter: `{prototype.name}(int amount)`"
                self._problems.error(prototype.result.span, "an event has no result type", help)
            event = self._signature(prototype._replace(result=None))
            event = replace(event, parameters=tuple(map(self._event_parameter, event.parameters)))
            self._check_hides_no_extern(event.parameters)
            if event.parameters:
                self._names.check_free(event.span, event.name, "an event with parameters")
            first = self._names.events.setdefault(event.name, event)
            if first is event:
                yield event
            else:
                self._names.report_twice(event.name, event.span, first.span, "an event")

    def _phases(self) -> dict[str, Signature]:
        phases: dict[str, Signature] = {}
        for prototype in self._parsed("phases", parse_prototype):
            if prototype.result and not is_void(prototype.result):
                self._problems.error(
                    prototype.result.span, "a phase has no result type", "remove it"
                )
            phase = self._signature(prototype._replace(result=None))
            self._check_hides_no_extern(phase.parameters)
            if (first := phases.setdefault(phase.name, phase)) is not phase:
                self._names.report_twice(phase.name, phase.span, first.span, "a phase")
        return phases

    def _check_hides_no_extern(self, parameters: Iterable[c.Variable]) -> None:
        for parameter in parameters:
            if first := self.externs.get(parameter.name):
                self._names.report_twice(parameter.name, parameter.span, first, "an extern")

    def _event_parameter(self, parameter: c.Variable) -> c.Variable:
        if parameter.type.dimensions:
            help = "pass a pointer, or a struct that holds the array"
            self._problems.error(parameter.span, "an event's parameter cannot be an array", help)
        return replace(parameter, type=without_const(parameter.type))

    def _signature(self, prototype: ParsedSignature) -> Signature:
        resolver = Resolver(self._names, Scope())
        taken = {parameter.name for parameter in prototype.parameters}
        parameters: dict[str, c.Variable] = {}
        for number, parsed in enumerate(prototype.parameters, 1):
            name = parsed.name or words.free_name(f"arg{number}", taken, self._names.symbols)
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
