"""A scalar's text to C tokens, and a cursor over them for the parsers."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple, NoReturn

from statec.diagnostics import Span, refuse
from statec.syntax.c_words import C_KEYWORDS, ISO646_OPERATORS
from statec.syntax.durations import literal_in_c
from statec.syntax.problems import quoted
from statec.syntax.yaml_nodes import Scalar

MAX_BRACKETS = 100
_BATCH = 1000  # tokens scanned at a time, so that a mistake in a huge value is found early

_TOKEN = re.compile(
    r"""(?P<string>(?:u8|[LuU])?"(?:[^"\\\n]|\\.)*")
      | (?P<character>[LuU]?'(?:[^'\\\n]|\\.)*')
      | (?P<name>[A-Za-z_][A-Za-z0-9_]*)
      | (?P<number>\.?[0-9](?:[eEpP][+-]|[A-Za-z0-9_.])*)
      | (?P<comment>//[^\n]*|/\*[\s\S]*?\*/)
      | (?P<unclosed>/\*|["'])
      | (?P<digraph><:|:>|<%|%>|%:)
      | (?P<operator>\.\.\.|<<=|>>=|->|\+\+|--|<<|>>|&&|\|\||[-+*/%&|^<>=!]=
                    |[-+*/%&|^<>=!~?:;,.()\[\]{}])
      | (?P<stray>\S)""",
    re.VERBOSE,
)
_NUMBER = re.compile(
    r"""(?:0x[0-9a-f]+|0b[01]+|0[0-7]*|[1-9][0-9]*)(?:ul{0,2}|l{1,2}u?)?
      | (?:(?:[0-9]+\.[0-9]*|\.[0-9]+)(?:e[+-]?[0-9]+)?|[0-9]+e[+-]?[0-9]+)[fl]?
      | 0x(?:[0-9a-f]+(?:\.[0-9a-f]*)?|\.[0-9a-f]+)p[+-]?[0-9]+[fl]?""",
    re.VERBOSE | re.IGNORECASE,
)
_ESCAPE = re.compile(r"""\\(?:[abfnrtv0-7\\'"?]|x[0-9a-fA-F]|[uU][0-9a-fA-F]{4}|(?P<bad>.))""")
_CONTROL = re.compile(r"[\x00-\x08\x0a-\x1f\x7f]")
_DIGRAPHS = {"<:": "[", ":>": "]", "<%": "{", "%>": "}", "%:": "#"}
_STRAY_HELP = {
    "#": "a value cannot hold preprocessor lines; put them in a header under `include`",
    "\\": "remove it; C in a value can continue on the next line without a backslash",
    **dict.fromkeys("\u201c\u201d\u2018\u2019", "C needs straight quotes"),
}


class Token(NamedTuple):
    kind: str  # a group of _TOKEN, "keyword", "time" or "end"
    text: str
    span: Span


class CommentToken(NamedTuple):
    position: int  # of the token after it
    text: str
    span: Span
    follows_code: bool  # on the same line


class Cursor:
    """Stops at a snippet's first mistake, by raising SpecError."""

    def __init__(self, scalar: Scalar) -> None:
        self.tokens: list[Token] = []
        self.comments: deque[CommentToken] = deque()
        self._unread = self._scan(scalar)
        self.position = 0
        self.token = self.peek(0)

    def peek(self, distance: int = 1) -> Token:
        tokens, place = self.tokens, self.position + distance
        if place < len(tokens):
            return tokens[place]
        for token in islice(self._unread, _BATCH):
            tokens.append(token)  # one at a time: the scanner looks at the last
        return tokens[min(place, len(tokens) - 1)]

    def advance(self) -> Token:
        token = self.token
        if token.kind != "end":
            self.token = self.peek()
            self.position += 1
        return token

    def accept(self, text: str) -> bool:
        found = self.token.text == text
        if found:
            self.advance()
        return found

    def expect(self, text: str) -> None:
        if not self.accept(text):
            self.expected(f"`{text}`")

    def expect_end(self) -> None:
        self.accept(";")
        if self.token.kind != "end":
            self.expected("the end of the value")

    def expected(self, what: str, help: str | None = None) -> NoReturn:
        found = "the end of the value" if self.token.kind == "end" else quoted(self.token.text)
        refuse(self.token.span, f"expected {what}, found {found}", help)

    def _scan(self, scalar: Scalar) -> Iterator[Token]:
        brackets = code_end = 0
        for match in _TOKEN.finditer(scalar.text):
            kind, text = match.lastgroup or "", match.group()
            span = scalar.span_at(match.start(), len(text))
            if kind == "comment":
                follows_code = bool(self.tokens) and self.tokens[-1].span.line == span.line
                self.comments.append(
                    CommentToken(len(self.tokens), _comment_text(scalar, match), span, follows_code)
                )
                continue
            if kind == "operator":
                brackets += (text in "([{") - (text in ")]}")
                if brackets > MAX_BRACKETS:
                    refuse(span, f"brackets nest more than {MAX_BRACKETS} deep")
            token = tuple.__new__(Token, (kind, text, span))  # twice as quick as Token(...)
            yield token if kind == "operator" else _checked(token)
            code_end = match.end()
        yield Token("end", "", scalar.span_at(code_end))


def _comment_text(scalar: Scalar, match: re.Match[str]) -> str:
    text = match.group()
    if text.startswith("/*"):
        return text[2:-2].strip()
    start = scalar.span_at(match.start())
    is_joined = scalar.span_at(match.start() + len(text.rstrip()) - 1).line != start.line
    if is_joined:
        message = "YAML joins these lines, so this `//` comment swallows the line after it"
        refuse(start._replace(length=2), message, "put the lines in a `|` block, which keeps them")
    return text[2:].strip()


def _checked(token: Token) -> Token:
    kind, text, span = token
    if kind == "name":
        if text in ISO646_OPERATORS:
            return Token("operator", ISO646_OPERATORS[text], span)
        return Token("keyword", text, span) if text in C_KEYWORDS else token
    if kind == "number" and not _NUMBER.fullmatch(text):
        if literal_in_c(text):
            return Token("time", text, span)
        help = "frames can only end a duration, after a space: `10 frames`"
        refuse(span, f"{quoted(text)} is not a C number", help if "frame" in text else None)
    if kind == "unclosed":
        refuse(span, f"this {'comment' if text == '/*' else 'quote'} is never closed")
    if kind == "digraph":
        refuse(span, f"the digraph `{text}` is not supported", f"write `{_DIGRAPHS[text]}`")
    if kind == "stray":
        shown = f"`{text}`" if text.isprintable() else f"U+{ord(text):04X}"
        help = "C names are ASCII" if text.isalpha() else _STRAY_HELP.get(text, "")
        refuse(span, f"{shown} cannot stand here in C", help or None)
    if kind in ("string", "character"):
        _check_quoted(token)
    return token


def _check_quoted(token: Token) -> None:
    if _CONTROL.search(token.text):
        help = "YAML reads escapes inside double quotes; use single quotes or a `|` block"
        refuse(token.span, "this C literal holds a raw control character", help)
    for escape in _ESCAPE.finditer(token.text):
        if escape.group("bad"):
            refuse(token.span, f"unknown escape `{escape.group()}`", "a backslash is `\\\\`")
    body = token.text.partition("'")[2][:-1]
    if token.kind == "character" and len(body) != 1 and not body.startswith("\\"):
        refuse(token.span, "single quotes hold one character in C", "a string takes double quotes")
