"""Keeps a user's text as text, inside C comments and strings."""

from __future__ import annotations

import re
import textwrap
from pathlib import Path

from statec.diagnostics import Span

LINE_LENGTH = 100
INDENT = "    "
TEXT = r"""/\*.*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""  # a comment or a literal
_LONGEST_STRING = 1000  # characters: C99 promises only 4,095 bytes
# Control characters, and the marks that make text read in another order than it compiles.
_INVISIBLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\t": "\\t"}
_TRIGRAPH = re.compile(r"\?\?(?=[=/'()!<>-])")
_COMMENT_MARKER = re.compile(r"(?<=\*)(?=/)|(?<=/)(?=\*)|(?<=\?\?)(?=/)")


def comment(text: str, indent: int = 0) -> list[str]:
    safe = _COMMENT_MARKER.sub(" ", _INVISIBLE.sub(" ", text))
    width = max(LINE_LENGTH - indent - len("/*  */"), 40)
    lines = [
        line
        for paragraph in safe.strip().split("\n")
        for line in textwrap.wrap(paragraph, width, break_long_words=False, break_on_hyphens=False)
        or [""]
    ]
    lines[-1] += " */"
    return [f"/* {lines[0]}", *(f" * {line}".rstrip() for line in lines[1:])]


def c_string(text: str) -> str:
    """A literal that is never shortened. Trigraphs stay, since scenarios read the text back."""
    if text.isprintable() and '"' not in text and "\\" not in text:
        return f'"{text}"'
    escaped = (_ESCAPES.get(c) or (c if c.isprintable() else _octal(c)) for c in text)
    return f'"{"".join(escaped)}"'


def string(text: str) -> str:
    if len(text) > _LONGEST_STRING:
        text = text[:_LONGEST_STRING] + "..."
    return without_trigraphs(c_string(text))


def line_directive(place: Span) -> str:
    return f"#line {place.line} {string(Path(place.source.path).as_posix())}"


def without_trigraphs(literal: str) -> str:
    return _TRIGRAPH.sub(r"?\\?", literal) if "??" in literal else literal


def _octal(character: str) -> str:
    return "".join(f"\\{byte:03o}" for byte in character.encode("utf-8", "replace"))
