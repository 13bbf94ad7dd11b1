"""Keeps a chart's code where it is C, and tells from its use what each name in it must be."""

from __future__ import annotations

import re
from collections.abc import Callable, Container, Iterable, Mapping
from typing import TypeVar

from statec.diagnostics import Source, Span, SpecError
from statec.syntax import c_ast as c
from statec.syntax.c_expressions import ASSIGNMENTS
from statec.syntax.c_parser import parse_expression, parse_statements
from statec.syntax.c_printer import Printer, expression_text
from statec.syntax.c_words import STANDARD_MACROS, STANDARD_TYPES, TYPE_KEYWORDS
from statec.syntax.yaml_nodes import Lines, Scalar
from statec.tools.importing.findings import NoCFormError
from statec.tools.importing.host import (
    LIBRARY,
    RESERVED,
    STRING,
    Function,
    Host,
    Variable,
    common_type,
)
from statec.tools.importing.spec_text import c_comment
from statec.tools.one_line import statement_texts
from statec.tools.spec_code import COMPARISONS

Parsed = TypeVar("Parsed")

_LIBRARY_NAMES = frozenset().union(*(names for header, names in LIBRARY.items() if header))
_TYPE_WORDS = TYPE_KEYWORDS | STANDARD_TYPES | {"const"}
_LONGEST_CODE = 10_000


def parse_c(
    parser: Callable[[Scalar, Container[str]], Parsed], text: str, types: Container[str] = ()
) -> Parsed:
    if len(text) > _LONGEST_CODE or not re.sub(r"[\n\t]", "", text).isprintable():
        raise NoCFormError("it is too long, or has characters that C cannot hold")
    source = Source("", text)
    try:
        return parser(Scalar(Span(source, 1, 1), text, "", Lines(source), 0, len(text)), types)
    except SpecError as error:
        raise NoCFormError(f"it is not C ({error.diagnostics[0].message})") from None


def check_types(nodes: Iterable[c.Node], types: Container[str] = ()) -> None:
    """Refuses unknown types, since the parser takes `set count = 0` for a declaration."""
    for type_ in (part for node in nodes for part in node.walk() if isinstance(part, c.CType)):
        for word in type_.base.split():
            if word not in _TYPE_WORDS and word not in types:
                raise NoCFormError(f"`{word}` is not a type that is known")


def has_effect(node: c.Node) -> bool:
    return isinstance(node, c.Call | c.Post) or _is_write(node)


def _is_write(node: c.Node) -> bool:
    if isinstance(node, c.Binary):
        return node.op in ASSIGNMENTS
    return isinstance(node, c.Unary) and node.op in ("++", "--")


class CCode:
    """Takes C from a chart. Code that no spec can hold raises NoCFormError, and adds no name."""

    def __init__(self, host: Host, states: Container[str]) -> None:
        self.host = host
        self.states = states  # that `in` may name
        self.events: set[str] = set()  # that `raise` and `send` may name
        self.types: list[str] = []

    def expression(
        self, text: str, span: Span, wanted: str, scope: Mapping[str, str] | None = None
    ) -> str:
        """The expression as C. `scope` has the types of parameters, which are not declared."""
        node, _ = parse_c(parse_expression, text, self.types)
        if any(map(_is_write, node.walk())):
            raise NoCFormError("it assigns")
        check_types([node], self.types)
        uses = _Uses(self, span, scope)
        uses.value(node, wanted)
        uses.commit()
        return expression_text(node)

    def statements(
        self, text: str, span: Span, scope: Mapping[str, str] | None = None
    ) -> list[str]:
        nodes = parse_c(parse_statements, text, self.types)
        if len(nodes) == 1 and isinstance(block := nodes[0], c.Block):
            # Actions are joined into one block, where two locals could meet.
            nodes = nodes if any(isinstance(n, c.Declare) for n in block.body) else block.body
        check_types(nodes, self.types)
        uses = _Uses(self, span, scope)
        uses.statements(nodes)
        uses.commit()
        return list(map(_line, nodes))


def _line(node: c.Stmt) -> str:
    if isinstance(node, c.Comment):
        return c_comment(node.text)
    (text,) = statement_texts([node])
    return text if text.endswith("}") and not isinstance(node, c.Declare) else f"{text};"


class _Uses:
    """Walks one snippet. A name that nothing declares gets the type that its place wants."""

    def __init__(self, code: CCode, span: Span, scope: Mapping[str, str] | None) -> None:
        self._code = code
        self._known = code.host.names
        self._span = span
        self._scope = dict(scope or {})
        self._uses: list[Variable | Function] = []
        self._library: set[str] = set()

    def commit(self) -> None:
        self._code.host.add(self._uses)
        self._code.host.library |= self._library

    def statements(self, nodes: Iterable[c.Node | None]) -> None:
        outer = dict(self._scope)
        for node in nodes:
            self._statement(node)
        self._scope = outer

    def _statement(self, node: c.Node | None) -> None:
        match node:
            case None | c.Comment() | c.Jump():
                pass
            case c.Post(arguments=()) if node.event in self._code.events:
                pass
            case c.Evaluate():
                if not any(map(has_effect, node.walk())):
                    raise NoCFormError(f"`{expression_text(node.expression)}` does nothing in C")
                self.value(node.expression, "void")
            case c.Declare():
                for local in node.variables:
                    if local.name in RESERVED or local.type.dimensions:
                        raise NoCFormError(f"the local `{local.name}` cannot be kept")
                    self._scope[local.name] = type_ = Printer().declaration(local.type)
                    if local.initial:
                        self.value(local.initial, type_)
            case c.Block():
                self.statements(node.body)
            case c.If():
                self._test(node.condition)
                self.statements(node.then)
                self.statements(node.otherwise)
            case c.While():
                self._test(node.condition)
                self.statements(node.body)
            case c.For():
                loop = [c.If(node.span, node.condition, ())] if node.condition else []
                step = [c.Evaluate(node.span, node.step)] if node.step else []
                self.statements([node.start, *loop, *step, c.Block(node.span, node.body)])
            case c.Switch():
                self.value(node.subject, "int")
                for label in (label for case in node.cases for label in case.labels if label):
                    self.value(label, "int", is_symbol=True)
                self.statements(each for case in node.cases for each in case.body)
            case _:
                raise NoCFormError("it has a statement that an import cannot keep")

    def _test(self, node: c.Expr) -> None:
        if isinstance(node, c.Binary) and node.op == "=":
            raise NoCFormError("it assigns in a condition")
        self.value(node, "bool")

    def value(self, node: c.Expr, wanted: str, is_symbol: bool = False) -> None:
        match node:
            case c.Literal():
                pass
            case c.InState() if node.state in self._code.states:
                pass
            case c.Name():
                self._name(node.text, wanted, is_symbol=is_symbol)
            case c.Paren():
                self.value(node.inner, wanted, is_symbol)
            case c.Call(function=c.Name(text=name)):
                self._call(name, node.arguments, wanted)
            case c.Unary(op="++" | "--"):
                self._written(node.operand, "int")
            case c.Unary(op="!"):
                self.value(node.operand, "bool")
            case c.Unary(op="-" | "+" | "~") | c.Cast():
                self.value(node.operand, self._type(node.operand) or "int")
            case c.Binary():
                self._binary(node, wanted)
            case c.Conditional():
                self._test(node.condition)
                self.value(node.then, self._type(node) or wanted, is_symbol)
                self.value(node.otherwise, self._type(node) or wanted, is_symbol)
            case _:
                self._part(node)

    def _binary(self, node: c.Binary, wanted: str) -> None:
        left, right = self._type(node.left), self._type(node.right)
        type_ = common_type(left or right or "int", right or left or "int")
        if node.op == "," and not has_effect(node.left) and not isinstance(node.left, c.Binary):
            raise NoCFormError(f"`{expression_text(node.left)}` does nothing in C")
        if node.op in ("&&", "||", ","):
            self.value(node.left, "void" if node.op == "," else "bool")
            self.value(node.right, wanted if node.op == "," else "bool")
            return
        is_plain = node.op in ("=", "==", "!=")
        if type_ == STRING and node.op != "=":
            raise NoCFormError(f"`{node.op}` does not work on text in C")
        type_ = type_ if is_plain else common_type(type_, "int")
        if _is_write(node):
            self._written(node.left, type_)
        else:
            self.value(node.left, type_, is_plain)
        self.value(node.right, type_, is_plain)

    def _written(self, node: c.Expr, type_: str) -> None:
        if not isinstance(node, c.Name):
            self._part(node)
        elif node.text in STANDARD_MACROS or node.text == "dt":
            raise NoCFormError(f"it assigns to `{node.text}`")
        else:
            self._name(node.text, type_, is_written=True)

    def _part(self, node: c.Expr) -> None:
        """A member, an element or an address. Its variable may be changed through it."""
        match node:
            case (
                c.Member(owner=inner) | c.Unary(op="*" | "&", operand=inner) | c.Paren(inner=inner)
            ):
                self._part(inner)
            case c.Index():
                self._part(node.array)
                self.value(node.subscript, "int")
            case c.Call(function=c.Member()):
                self._part(node.function)
                for argument in node.arguments:
                    self.value(argument, self._type(argument) or "int")
            case c.Name(text=name):
                known = self._known.get(name)
                if not (isinstance(known, Variable) and known.declaration):
                    raise NoCFormError(f"the type of `{name}` is not known")
                self._name(name, known.type, is_written=True)
            case _:
                raise NoCFormError("it has an expression that an import cannot keep")

    def _name(self, name: str, wanted: str, **facts: bool) -> None:
        if name in ("stdout", "stderr"):
            self._library.add(name)
        elif name in self._code.host.library:
            raise NoCFormError(f"`{name}` is both a variable and a function")
        elif name not in self._scope and name not in STANDARD_MACROS:
            type_ = "int" if wanted == "void" else wanted
            self._uses.append(Variable(name, self._span, type_, "", "", **facts))

    def _call(self, name: str, arguments: tuple[c.Expr, ...], wanted: str) -> None:
        if name in self._scope:
            raise NoCFormError(f"`{name}` is both a variable and a function")
        types = [self._type(argument) or "int" for argument in arguments]
        for argument, type_ in zip(arguments, types, strict=True):
            self.value(argument, type_, is_symbol=True)
        if name in _LIBRARY_NAMES and name not in self._known and (arguments or name == "rand"):
            self._library.add(name)
        else:
            self._uses.append(Function(name, self._span, wanted, types))

    def _type(self, node: c.Expr) -> str:
        """The expression's C type, or "" if that is not known yet."""
        match node:
            case c.Literal(text=text):
                if text.endswith('"'):
                    return STRING
                if re.search(r"\d(us|ms|s|min|h)$", text):
                    return "float"
                is_real = re.fullmatch(r"(?!0[xX])[\d.]*[.eE].*", text)
                return ("float" if text[-1] in "fF" else "double") if is_real else "int"
            case c.Name(text="true" | "false") | c.InState() | c.Unary(op="!"):
                return "bool"
            case c.Name(text=name) | c.Call(function=c.Name(text=name)):
                known = self._known.get(name)
                return self._scope.get(name) or (
                    known.type if known and known.type != "void" else ""
                )
            case c.Unary(op="&"):
                return "void *"
            case c.Unary(op="*") | c.Index():
                inner = node.array if isinstance(node, c.Index) else node.operand
                return self._type(inner).removesuffix("*").strip()
            case c.Paren(inner=inner) | c.Unary(operand=inner):
                return self._type(inner)
            case c.Cast():
                return Printer().declaration(node.type)
            case c.Binary() if node.op in (*COMPARISONS, "&&", "||"):
                return "bool"
            case c.Binary(left=first, right=second) | c.Conditional(then=first, otherwise=second):
                types = [type_ for type_ in map(self._type, (first, second)) if type_]
                return common_type(types[0], types[-1]) if types else ""
        return ""
