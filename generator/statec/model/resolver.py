"""Binds each name in a C snippet to what it stands for, and checks how it is used."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeVar, cast

from statec.diagnostics import Span
from statec.model.c_types import check_type, check_variable
from statec.model.machine import Signature
from statec.model.names import Names
from statec.model.uses import check_argument_count, check_condition, check_joined, check_write
from statec.syntax import c_ast as c
from statec.syntax.c_expressions import ASSIGNMENTS
from statec.syntax.c_statements import POST_KEYWORDS
from statec.syntax.c_words import STANDARD_MACROS

AnyNode = TypeVar("AnyNode", bound=c.Node)

_SHADOWABLE = (c.Binding.CONSTANT, c.Binding.INPUT, c.Binding.DATA, c.Binding.CALL)
_FIXED = (c.Binding.CONSTANT, c.Binding.EXTERN)


class Withheld(NamedTuple):
    """A parameter that only some of a transition's events have."""

    span: Span
    reason: str


@dataclass(frozen=True)
class Context:
    """What a snippet may read, besides the machine's declarations."""

    has_dt: bool = False
    parameters: Mapping[str, c.Variable] = field(default_factory=dict)
    withheld: Mapping[str, Withheld] = field(default_factory=dict)
    is_vague: bool = False  # the trigger is wrong, so the parameters are not known
    # None outside the states: initial values and array sizes are fixed before there is a machine.
    check_state: Callable[[Span, str], None] | None = None
    is_default: bool = False  # a field's initial value, which may read the fields before it


class Resolver:
    """Resolves one snippet: an expression, a declaration, or one list of actions."""

    def __init__(self, names: Names, context: Context) -> None:
        self._names = names
        self._problems = names.problems
        self._context = context
        self._locals: dict[str, c.Variable] = {}

    def body(self, statements: Iterable[c.Stmt]) -> tuple[c.Stmt, ...]:
        outer = len(self._locals)
        body = tuple(map(self.resolve, statements))
        self._drop_locals(outer)
        return body

    def resolve(self, node: AnyNode) -> AnyNode:
        result: c.Node
        match node:
            case c.Name():
                result = self._name(node)
                if result.binding is c.Binding.CALL:
                    message = f"`{node.text}` is a host call, and is not called here"
                    self._problems.error(node.span, message, f"write `{node.text}(...)`")
            case c.Literal() | c.Comment():
                result = node
            case c.Call():
                result = self._call(node)
            case c.Declare():
                result = c.Declare(node.span, tuple(map(self._local, node.variables)))
            case c.For():
                outer = len(self._locals)
                result = self._rebuild(node)
                self._drop_locals(outer)
            case _:
                result = self._rebuild(node)
        self._check(result)
        return cast(AnyNode, result)

    def _rebuild(self, node: c.Node) -> c.Node:
        values: list[Any] = []
        for value in vars(node).values():
            if isinstance(value, c.Node):
                values.append(self.resolve(value))
            elif type(value) is tuple and value and isinstance(value[0], c.Stmt):
                values.append(self.body(value))
            elif type(value) is tuple:
                items = [self.resolve(v) if isinstance(v, c.Node) else v for v in value]
                values.append(tuple(items))
            else:
                values.append(value)
        return type(node)(*values)

    def _check(self, node: c.Node) -> None:
        match node:
            case c.Binary() if node.op in ASSIGNMENTS:
                check_write(node.left, self._names)
            case c.Binary(op="", right=c.Name() as macro):
                check_joined(macro, self._problems)
            case c.Unary(op="++" | "--"):
                check_write(node.operand, self._names)
            case c.If() | c.While() | c.For() | c.Conditional() if node.condition:
                check_condition(node.condition, self._problems, is_whole_value=False)
            case c.Post():
                if event := self._names.event(node.span, node.event):
                    check_argument_count(node, event, self._problems)
            case c.InState() if self._context.check_state:
                self._context.check_state(node.span, node.state)
            case c.InState():
                self._report_not_fixed(node.span, f"in({node.state})")
            case c.CType():
                check_type(node, self._names)

    def _call(self, node: c.Call) -> c.Call:
        function, arguments = node.function, node.arguments
        if not isinstance(function, c.Name):
            return c.Call(node.span, self.resolve(function), tuple(map(self.resolve, arguments)))
        if function.text in POST_KEYWORDS and function.text not in self._names.symbols:
            message = f"`{function.text}` takes an event's name without parentheses"
            self._problems.error(node.span, message, f"write `{function.text} event(arguments)`")
            return node
        # The last argument of offsetof is a member's name.
        resolved = 1 if function.text == "offsetof" else len(arguments)
        arguments = (*map(self.resolve, arguments[:resolved]), *arguments[resolved:])
        function = self._name(function)
        call = c.Call(node.span, function, arguments)
        if function.binding is c.Binding.CALL:
            signature = self._names.symbols[function.text].declaration
            assert isinstance(signature, Signature)
            check_argument_count(call, signature, self._problems)
        return call

    def _local(self, variable: c.Variable) -> c.Variable:
        name, ctype = variable.name, variable.type
        check_type(ctype, self._names, may_be_static=True)
        check_variable(variable, self._names, "a local")
        sizes = tuple(size and self.resolve(size) for size in ctype.dimensions)
        initial = variable.initial and self.resolve(variable.initial)
        symbol = self._names.symbols.get(name)
        parameter = self._context.parameters.get(name) or self._context.withheld.get(name)
        hidden = self._locals.get(name) or parameter
        if first := hidden or (symbol if symbol and symbol.binding not in _SHADOWABLE else None):
            message = f"the local `{name}` takes a name that is already in use"
            self._problems.error(variable.span, message, "rename it", (first.span, "declared here"))
        elif symbol and initial:
            self._check_not_own_value(variable, initial, symbol.noun)
        self._locals.setdefault(name, variable)
        return replace(variable, type=replace(ctype, dimensions=sizes), initial=initial)

    def _check_not_own_value(self, local: c.Variable, initial: c.Expr, noun: str) -> None:
        """In C, the second `x` of `int x = x + 1` is the new local."""
        for node in initial.walk():
            if isinstance(node, c.Name) and node.text == local.name:
                message = f"`{local.name}` is ambiguous: it names a local and {noun}"
                other = (local.span, "declared as a local")
                self._problems.error(node.span, message, "rename one of them", other)

    def _drop_locals(self, kept: int) -> None:
        while len(self._locals) > kept:
            self._locals.popitem()

    def _name(self, node: c.Name) -> c.Name:
        return c.Name(node.span, node.text, self._binding(node.span, node.text))

    def _binding(self, span: Span, name: str) -> c.Binding:
        context, symbol = self._context, self._names.symbols.get(name)
        if name in self._locals:
            return c.Binding.LOCAL
        if name in context.parameters:
            return c.Binding.PARAMETER
        if name in context.withheld:
            help = "give each event its own transition"
            self._problems.error(span, context.withheld[name].reason, help)
            return c.Binding.UNRESOLVED
        if symbol and name not in self._names.types:
            with_value = (*_FIXED, *c.FIELD_BINDINGS) if context.is_default else _FIXED
            if not context.check_state and symbol.binding not in with_value:
                self._report_not_fixed(span, name)
            return symbol.binding
        if name == "self" and not context.check_state:
            self._report_not_fixed(span, name)
        elif name == "dt" and not context.has_dt:
            help = "it can be read in `update`, and by `when`, `after` and `every` transitions"
            self._problems.error(span, "`dt` is only known in a frame's code", help)
        elif name not in STANDARD_MACROS and name not in ("self", "dt"):
            self._report_unknown(span, name)
            return c.Binding.UNRESOLVED
        return c.Binding.BUILTIN

    def _report_unknown(self, span: Span, name: str) -> None:
        names, context = self._names, self._context
        if name in names.excused or context.is_vague:
            return
        if name in names.types:
            self._problems.error(span, f"`{name}` is a type, and a value is needed here")
        elif name in names.events:
            help = f"react to it with `on: {name}`, or cause it with `raise {name}`"
            self._problems.error(span, f"`{name}` is an event, and has no value", help)
        elif context.check_state:
            known = (*names.symbols, *self._locals, *context.parameters, "true", "false", "NULL")
            help = "declare it under `inputs`, `data`, `constants`, `calls` or `extern`"
            self._problems.unknown(span, "name", name, known, help)
        else:
            earlier = "constants and fields" if context.is_default else "constants"
            help = f"only externs and the {earlier} listed before it can be used here"
            self._problems.unknown(span, "name", name, names.named(*_FIXED), help)

    def _report_not_fixed(self, span: Span, text: str) -> None:
        message = f"`{text}` has no value yet, so it cannot be used in a declaration"
        self._problems.error(span, message, "use constants and externs, or assign it in `enter`")
