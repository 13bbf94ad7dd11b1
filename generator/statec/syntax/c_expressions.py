"""Parses C expressions, by precedence climbing, and the types inside them.

Methods are named for the grammar rules that they read.
"""

from __future__ import annotations

from collections.abc import Container, Iterator
from itertools import count
from typing import NoReturn

from statec.diagnostics import Span, refuse
from statec.syntax import c_ast as c
from statec.syntax import c_words as words
from statec.syntax.c_lexer import Cursor, Token
from statec.syntax.yaml_nodes import Scalar

# Later stages recurse over the tree, and must stay inside Python's recursion limit.
MAX_DEPTH = 150

ASSIGNMENTS = ("=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=")
_COMMA, _ASSIGNMENT, _CONDITIONAL = range(3)
_LEVELS = (
    (",",),
    ASSIGNMENTS,
    ("?",),
    *(level.split() for level in ("||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>")),
    ("+", "-"),
    ("*", "/", "%"),
)
_PRECEDENCE = {op: level for level, ops in enumerate(_LEVELS) for op in ops}
_PREFIXES = frozenset(("!", "~", "+", "-", "*", "&", "++", "--", "sizeof"))
_TYPE_STARTS = words.TYPE_KEYWORDS | words.TAG_KEYWORDS | words.STANDARD_TYPES | words.MODIFIERS
_TYPEDEF_HELP = "give the type a name with `typedef` in a header, and list it under `types`"


def refuse_too_deep(span: Span) -> NoReturn:
    message = f"this C nests or chains more than {MAX_DEPTH} deep"
    refuse(span, message, "split it up, or move it into a host function")


class ExpressionParser(Cursor):
    def __init__(self, scalar: Scalar, types: Container[str]) -> None:
        super().__init__(scalar)
        self._types = types
        self.depth = 0

    def descend(self) -> None:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            refuse_too_deep(self.token.span)

    def expression(self, lowest: int = _COMMA) -> c.Expr:
        self.descend()
        left = self._unary()
        links = count(1)
        while (level := _PRECEDENCE.get(self.token.text, -1)) >= lowest:
            op = self._link(links)
            if level == _CONDITIONAL:
                then = self.expression()
                self.expect(":")
                left = c.Conditional(op.span, left, then, self.expression(level))
            else:
                right = self.expression(level if level == _ASSIGNMENT else level + 1)
                left = c.Binary(op.span, op.text, left, right)
        self.depth -= 1
        return left

    def _link(self, links: Iterator[int]) -> Token:
        """Takes the next operator of a chain."""
        if next(links) > MAX_DEPTH:
            refuse_too_deep(self.token.span)
        return self.advance()

    def constant_expression(self) -> c.Expr:
        return self.expression(_CONDITIONAL)

    def initialiser(self) -> c.Expr:
        if self.token.text != "{":
            return self.expression(_ASSIGNMENT)
        span = self.advance().span
        if self.token.text == "}":
            refuse(span, "C99 has no empty initialiser", "write `{0}`")
        items = [self._designated()]
        while self.accept(",") and self.token.text != "}":
            items.append(self._designated())
        self.expect("}")
        return c.Braces(span, tuple(items))

    def arguments(self) -> tuple[c.Expr, ...]:
        """All that follows a call's opening parenthesis."""
        items: list[c.Expr] = []
        while not self.accept(")"):
            if items and not self.accept(","):
                self.expected("`,` or `)`")
            if self.token.text in _PRECEDENCE and self.peek().text == ",":
                help = "wrap the macro in one that takes only values, and list that under `extern`"
                refuse(self.token.span, "an operator as an argument is not supported", help)
            if self.is_type(self.token):
                items.append(c.TypeName(self.token.span, self.type_name()))
            else:
                items.append(self.expression(_ASSIGNMENT))
        return tuple(items)

    def name(self, what: str = "a name") -> Token:
        if self.token.kind == "keyword":
            refuse(self.token.span, f"`{self.token.text}` is a C keyword, so it cannot be a name")
        if self.token.kind != "name":
            self.expected(what)
        return self.advance()

    def is_type(self, token: Token) -> bool:
        return token.text in _TYPE_STARTS or token.text in self._types

    def base_type(self) -> c.CType:
        """Takes any name where a type must stand; the model reports the unknown ones."""
        span, parts = self.token.span, []
        has_keyword = has_name = False
        while True:
            text = self.token.text
            if text in ("_Complex", "_Imaginary"):
                refuse(self.token.span, f"`{text}` is not supported", _TYPEDEF_HELP)
            if text in words.MODIFIERS:
                parts.append(self.advance().text)
            elif text in words.TYPE_KEYWORDS and not has_name:
                parts.append(self.advance().text)
                has_keyword = True
            elif has_keyword or has_name:
                return c.CType(span, " ".join(parts))
            else:
                if text in words.TAG_KEYWORDS:
                    if "{" in (self.peek(1).text, self.peek(2).text):
                        message = f"a new `{text}` cannot be defined in a spec"
                        refuse(self.token.span, message, _TYPEDEF_HELP)
                    parts.append(self.advance().text)
                span = self.token.span
                parts.append(self.name("a type").text)
                has_name = True

    def pointer(self) -> str:
        text = ""
        while self.token.text == "*" or (text and self.token.text in words.QUALIFIERS):
            text += (" " if text[-1:].isalpha() else "") + self.advance().text
        if self.token.text == "restrict":
            refuse(self.token.span, "`restrict` is not supported, as C++ lacks it", "leave it out")
        return text

    def refuse_function_pointer(self) -> None:
        if self.token.text == "(" and self.peek().text == "*":
            refuse(self.token.span, "a declarator in parentheses is not supported", _TYPEDEF_HELP)

    def dimensions(self) -> tuple[c.Expr | None, ...]:
        sizes = []
        while self.accept("["):
            word = self.token.text
            if word in (*words.QUALIFIERS, "static", "restrict") or word + self.peek().text == "*]":
                message = f"`{word}` in an array's brackets is not supported"
                refuse(self.token.span, message, "leave it out")
            sizes.append(None if self.token.text == "]" else self.constant_expression())
            self.expect("]")
        return tuple(sizes)

    def type_name(self) -> c.CType:
        base, pointer = self.base_type(), self.pointer()
        self.refuse_function_pointer()
        return c.CType(base.span, base.base, pointer, self.dimensions())

    def _designated(self) -> c.Expr:
        span = self.token.span
        path: list[str | c.Expr] = []
        while self.token.text in (".", "["):
            if self.advance().text == ".":
                path.append(self.name().text)
            else:
                path.append(self.constant_expression())
                self.expect("]")
        if not path:
            return self.initialiser()
        self.expect("=")
        return c.Designated(span, tuple(path), self.initialiser())

    def _unary(self) -> c.Expr:
        token = self.token
        if token.text not in _PREFIXES and not self._at_cast():
            operand = self._postfix(self._primary())
            is_macro = token.kind == "name" and isinstance(operand, c.Name | c.Call)
            is_joined = is_macro and self._is_on_same_line() and self._at_names_and_string()
            return self._joined(operand) if is_joined else operand
        self.descend()
        self.advance()
        node: c.Expr
        if token.text == "(":
            ctype = self._closed_type()
            if self.token.text == "{":
                node = self._postfix(c.Cast(token.span, ctype, self.initialiser()))
            else:
                node = c.Cast(token.span, ctype, self._unary())
        elif token.text == "sizeof" and self._at_cast():
            span = self.advance().span
            ctype = self._closed_type()
            if self.token.text == "{":
                node = self._postfix(c.Cast(span, ctype, self.initialiser()))
            else:
                node = c.Paren(span, c.TypeName(span, ctype))
            node = c.Unary(token.span, "sizeof", node)
        else:
            node = c.Unary(token.span, token.text, self._unary())
        self.depth -= 1
        return node

    def _at_cast(self) -> bool:
        if self.token.text != "(":
            return False
        first, second, third = self.peek(1), self.peek(2), self.peek(3)
        # These two shapes are casts even if the type was never declared.
        is_pointer = second.text == "*" and third.text == ")"
        has_operand = second.text == ")" and (
            third.kind in ("name", "number", "time") or third.text == "{"
        )
        return self.is_type(first) or (first.kind == "name" and (is_pointer or has_operand))

    def _closed_type(self) -> c.CType:
        ctype = self.type_name()
        self.expect(")")
        return ctype

    def _postfix(self, node: c.Expr) -> c.Expr:
        links = count(1)
        while self.token.text in ("(", "[", ".", "->", "++", "--"):
            op = self._link(links)
            if op.text == "(":
                node = c.Call(node.span, node, self.arguments())
            elif op.text == "[":
                node = c.Index(node.span, node, self.expression())
                self.expect("]")
            elif op.text in (".", "->"):
                member = self.name("a member's name")
                node = c.Member(member.span, node, op.text, member.text)
            else:
                node = c.Unary(op.span, op.text, node, postfix=True)
        return node

    def _primary(self) -> c.Expr:
        kind, text, span = self.token
        if (
            text in ("in", "covered")
            and self.peek().text == "("
            and (text == "in" or self.peek(2).text == ".")
        ):
            return self._in_state()
        if kind == "time":
            return c.Literal(self.advance().span, text, typed=text)
        if kind not in ("name", "number", "character", "string") and text != "(":
            self.expected("an expression")
        self.advance()
        if kind == "name":
            return c.Name(span, text)
        if text == "(":
            inner = self.expression()
            self.expect(")")
            return c.Paren(span, inner)
        return (
            self._joined(self._strings(span, text)) if kind == "string" else c.Literal(span, text)
        )

    def _strings(self, span: Span, first: str) -> c.Literal:
        pieces = [first]
        while self.token.kind == "string":
            pieces.append(self.advance().text)
        return c.Literal(span, " ".join(pieces))

    def _joined(self, node: c.Expr) -> c.Expr:
        """A string with macros in it: `"%" PRIu32 " ms"`."""
        links = count(1)
        while self._at_names_and_string() or (
            self.token.kind == "name" and self._is_on_same_line()
        ):
            kind, text, span = self._link(links)
            piece: c.Expr = c.Name(span, text) if kind == "name" else self._strings(span, text)
            if kind == "name" and self.accept("("):
                piece = c.Call(span, piece, self.arguments())
            node = c.Binary(span, "", node, piece)
        return node

    def _at_names_and_string(self) -> bool:
        kinds = (self.peek(distance).kind for distance in range(MAX_DEPTH))
        return next((kind for kind in kinds if kind != "name"), "") == "string"

    def _is_on_same_line(self) -> bool:
        """A template's argument was typed elsewhere, and counts as being on the line."""
        here, before = self.token.span, self.tokens[self.position - 1].span
        return here.line == before.line or here.source is not before.source

    def _in_state(self) -> c.Expr:
        is_covered = self.advance().text == "covered"
        self.expect("(")
        first, top = self.token.span, "." if self.accept(".") else ""
        path: list[Token] = []
        while not path or self.accept("."):
            if self.token.kind not in ("name", "keyword"):
                self.expected("a state's name")
            path.append(self.advance())
        self.expect(")")
        text = top + ".".join(word.text for word in path)
        return c.InState(first._replace(length=len(text)), text, is_covered)
