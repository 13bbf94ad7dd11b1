"""Parses the part of ECMAScript's expressions that a spec can hold."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from statec.diagnostics import Span
from statec.syntax.problems import quoted
from statec.tools.importing.findings import GapError

MAX_TOKENS = 200
MAX_NESTING = 30

_LEVELS = ("||", "&&", "|", "^", "&", "== != === !==", "< <= > >=", "<< >>", "+ -", "* / %")
PRECEDENCE = {op: level for level, ops in enumerate(_LEVELS, 1) for op in ops.split()}

_STRING = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_TOKEN = re.compile(
    rf"""(?P<number>0[xX][0-9a-fA-F]+|(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)
    |(?P<name>(?:[^\W\d]|\$)[\w$]*(?:\.[\w$]+)*)
    |(?P<string>{_STRING})
    |(?P<operator>[=!]==?|>>>|<<|>>|[<>]=|&&|\|\||\+\+|--|\*\*|['"].*|\S)""",
    re.VERBOSE | re.DOTALL,
)
_SCRIPT_PIECE = re.compile(rf"""{_STRING}|//[^\n]*|/\*.*?\*/|(?:['"]|/\*).*|[\w ]+|.""", re.DOTALL)
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|(.))")
_CONTROLS = dict(zip("ntrbfv0", "\n\t\r\b\f\v\0", strict=True))
_HARMLESS_CALLEE = re.compile(r"|In|JSON\.stringify|Math\.\w+")
_EFFECTS = ("=", "++", "--", "`", "delete", "new")


class JsNode(NamedTuple):
    kind: Literal["number", "string", "name", "call", "operator"]
    text: str
    operands: tuple[JsNode, ...] = ()

    def names(self) -> Iterator[str]:
        if self.kind == "name":
            yield self.text
        for operand in self.operands:
            yield from operand.names()


def parse(text: str, span: Span) -> JsNode:
    return _Parser(text, span).whole()


def statements(text: str) -> list[str]:
    """A script's parts, which end at a semicolon or a line's end outside all brackets."""
    parts, depth = [""], 0
    for token in _SCRIPT_PIECE.findall(text):
        depth += (token in ("(", "[", "{")) - (token in (")", "]", "}"))
        if token in (";", "\n") and depth == 0:
            parts.append("")
        elif not token.startswith(("//", "/*")):
            parts[-1] += token
    return [part.strip() for part in parts if part.strip()]


def string_value(text: str) -> str | None:
    """What an expression stands for, if it is one string literal."""
    if not re.fullmatch(_STRING, text):
        return None
    units = _ESCAPE.sub(_unescape, text[1:-1])
    return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def may_have_effect(text: str) -> bool:
    """Could evaluating this, which need not be in the subset, change anything?"""
    callee = ""
    for token in _TOKEN.finditer(text):
        if token[0] in _EFFECTS or (token[0] == "(" and not _HARMLESS_CALLEE.fullmatch(callee)):
            return True
        callee = token[0] if token.lastgroup == "name" or token[0] in (")", "]") else ""
    return False


def _unescape(match: re.Match[str]) -> str:
    digits = match[1] or match[2]
    return chr(int(digits, 16)) if digits else _CONTROLS.get(match[3], match[3])


class _Parser:
    def __init__(self, text: str, span: Span) -> None:
        self._text = text
        self._span = span
        self._depth = 0
        self._tokens: list[tuple[str | None, str]] = []
        for match in _TOKEN.finditer(text.rstrip("; \t\n")):
            self._tokens.insert(0, (match.lastgroup, match[0]))
            if len(self._tokens) > MAX_TOKENS:
                raise GapError(span, f"this expression has more than {MAX_TOKENS} tokens")

    def whole(self) -> JsNode:
        node = self._conditional()
        if self._tokens:
            raise self._unexpected()
        return node

    def _unexpected(self) -> GapError:
        if not self._tokens:
            return GapError(self._span, f"the expression {quoted(self._text)} is incomplete")
        found = self._peek()
        reason = {"[": "it uses an array", "{": "it uses an object", "=": "it assigns"}.get(found)
        reason = reason or f"{quoted(found)} is outside the subset here"
        return GapError(self._span, f"{quoted(self._text)} cannot be converted: {reason}")

    def _peek(self) -> str:
        return self._tokens[-1][1] if self._tokens else ""

    def _accept(self, text: str) -> bool:
        return self._peek() == text and bool(self._tokens.pop())

    def _expect(self, text: str) -> None:
        if not self._accept(text):
            raise self._unexpected()

    def _conditional(self) -> JsNode:
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise GapError(self._span, f"this expression nests more than {MAX_NESTING} deep")
        node = self._binary(1)
        if self._accept("?"):
            chosen = self._conditional()
            self._expect(":")
            node = JsNode("operator", "?", (node, chosen, self._conditional()))
        self._depth -= 1
        return node

    def _binary(self, lowest: int) -> JsNode:
        node = self._unary()
        while (level := PRECEDENCE.get(self._peek(), 0)) >= lowest:
            node = JsNode("operator", self._tokens.pop()[1], (node, self._binary(level + 1)))
        return node

    def _unary(self) -> JsNode:
        if self._peek() in ("!", "-", "+", "~"):
            return JsNode("operator", self._tokens.pop()[1], (self._unary(),))
        if self._accept("("):
            node = self._conditional()
            self._expect(")")
            return node
        if not self._tokens or self._tokens[-1][0] == "operator":
            raise self._unexpected()
        kind, text = self._tokens.pop()
        if kind == "name":
            return self._call(text) if self._accept("(") else JsNode("name", text)
        return (
            JsNode("number", text)
            if kind == "number"
            else JsNode("string", string_value(text) or "")
        )

    def _call(self, function: str) -> JsNode:
        arguments: list[JsNode] = []
        while not self._accept(")"):
            if arguments:
                self._expect(",")
            arguments.append(self._conditional())
        return JsNode("call", function, tuple(arguments))
