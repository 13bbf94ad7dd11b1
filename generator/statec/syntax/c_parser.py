"""Parses each kind of C value in a spec. Each function raises SpecError at the first mistake.

`types` holds the type names that the spec declares.
"""

from __future__ import annotations

from collections.abc import Container, Iterable
from dataclasses import replace
from typing import NamedTuple

from statec.diagnostics import Span, refuse
from statec.syntax import c_ast as c
from statec.syntax.c_expressions import MAX_DEPTH, refuse_too_deep
from statec.syntax.c_statements import StatementParser
from statec.syntax.yaml_nodes import Scalar


class ParsedSignature(NamedTuple):
    span: Span
    name: str
    parameters: tuple[c.Variable, ...]  # an unnamed one has the name ""
    result: c.CType | None
    doc: str


def parse_expression(scalar: Scalar, types: Container[str]) -> tuple[c.Expr, str]:
    """The expression, and the text of its comments."""
    parser = StatementParser(scalar, types)
    expression = parser.expression()
    return expression, _finish(parser, [expression])


def parse_statements(
    scalar: Scalar, types: Container[str], may_return: bool = False
) -> tuple[c.Stmt, ...]:
    parser = StatementParser(scalar, types)
    parser.may_return = may_return
    statements = parser.statements()
    _finish(parser, statements)
    return statements


def parse_variables(scalar: Scalar, types: Container[str]) -> tuple[c.Variable, ...]:
    parser = StatementParser(scalar, types)
    first = parser.token
    if first.kind == "name" and not parser.is_type(first) and parser.peek().text in ("", "=", ";"):
        refuse(first.span, f"`{first.text}` has no type", f"write it as in C: `int {first.text}`")
    variables = parser.variables()
    doc = _finish(parser, variables)
    return (replace(variables[0], doc=doc), *variables[1:])


def parse_prototype(scalar: Scalar, types: Container[str]) -> ParsedSignature:
    """`int roll(int sides)`, where the result and the parentheses are both optional."""
    parser = StatementParser(scalar, types)
    result = None
    if parser.peek().text not in ("(", ";", ""):
        base = parser.base_type()
        result = replace(base, pointer=parser.pointer())
    if parser.token.kind not in ("name", "keyword"):
        parser.expected("a name", "a name has only letters, digits and `_`")
    name = parser.advance()
    parameters = _parameters(parser) if parser.accept("(") else ()
    return ParsedSignature(name.span, name.text, parameters, result, _finish(parser, parameters))


def _parameters(parser: StatementParser) -> tuple[c.Variable, ...]:
    if parser.token.text == "void" and parser.peek().text == ")":
        parser.advance()
    parameters: list[c.Variable] = []
    while not parser.accept(")"):
        if parameters and not parser.accept(","):
            parser.expected("`,` or `)`")
        if parser.token.text == "...":
            help = "declare the function in a header, and list it under `extern`"
            refuse(parser.token.span, "a variable number of parameters is not supported", help)
        base, pointer = parser.base_type(), parser.pointer()
        parser.refuse_function_pointer()
        name = parser.name() if parser.token.kind in ("name", "keyword") else None
        ctype = c.CType(base.span, base.base, pointer, parser.dimensions())
        parameters.append(c.Variable((name or base).span, ctype, name.text if name else ""))
    return tuple(parameters)


def _finish(parser: StatementParser, nodes: Iterable[c.Node]) -> str:
    """Checks that the value is used up and not too deep, and returns its leftover comments."""
    parser.expect_end()
    if len(parser.tokens) > MAX_DEPTH:
        _check_depth(nodes)
    return "\n".join(comment.text for comment in parser.comments if comment.text)


def _check_depth(nodes: Iterable[c.Node]) -> None:
    """A chain such as `a + b + c` is parsed in a loop, but makes a deep tree."""
    level = list(nodes)
    for _ in range(MAX_DEPTH):
        level = [child for node in level for child in node.children()]
    if level:
        refuse_too_deep(level[0].span)
