"""Lines of YAML, each of which knows the place in the chart that it came from."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from statec.diagnostics import Span
from statec.tools.spelling import yaml_quoted

_WIDTH = 80
_NEEDS_QUOTES = re.compile(r"""^[][!&*#|>%@`'"{},~]|^[-?:]( |$)|: | #|:$|^(null|Null|NULL|)$""")


class SpecLine(NamedTuple):
    text: str
    origin: Span | None = None  # None: the same as the line above


def one_line(text: str) -> str:
    """A chart's text with nothing in it that could end a line or hide what follows."""
    return " ".join(_visible(text).split())


def _visible(text: str) -> str:
    return "".join(c if c.isprintable() else " " for c in text).rstrip()


def scalar(text: str) -> str:
    return yaml_quoted(text) if _NEEDS_QUOTES.search(text) else text


def indented(lines: Iterable[SpecLine]) -> list[SpecLine]:
    return [SpecLine(line.text and f"  {line.text}", line.origin) for line in lines]


def section(key: str, lines: Sequence[SpecLine]) -> list[SpecLine]:
    """A key over its content. Comments alone stand in its place."""
    if all(line.text.startswith("#") for line in lines):
        return list(lines)
    return [SpecLine(f"{key}:"), *indented(lines)]


def item(lines: Sequence[SpecLine], origin: Span) -> list[SpecLine]:
    return [SpecLine(f"- {lines[0].text}", origin), *indented(lines[1:])]


def comments(texts: Iterable[str]) -> list[SpecLine]:
    return [SpecLine(f"# {_visible(text)}") for text in texts]


def c_comment(text: str) -> str:
    safe = re.sub(r"(?<=\*)(?=/)|(?<=/)(?=\*)|(?<=\?)(?=\?)", " ", _visible(text))
    return f"/* {safe} */"


def aside(words: str) -> str:
    """A comment for the end of a line."""
    return f"  # {one_line(words)}" if words else ""


def names(key: str, words: Sequence[str]) -> list[SpecLine]:
    words = [scalar(word) for word in words]
    if len(words) <= 1:
        return [SpecLine(f"{key}: {word}") for word in words]
    first, *rest = wrapped(", ".join(words) + "]")
    return [
        SpecLine(f"{key}: [{first}"),
        *(SpecLine(" " * len(f"{key}: [") + text) for text in rest),
    ]


def condition(key: str, text: str) -> list[SpecLine]:
    if text.startswith("!") and not re.search("[\"']", text):  # YAML would read it as a tag
        text = re.sub("!(?!=)", "not ", text).replace("&&", "and").replace("||", "or")
    return [SpecLine(f"{key}: {scalar(text)}")]


def code(key: str, lines: Sequence[str]) -> list[SpecLine]:
    """One statement, a list of them, or a block, whichever is plainest."""
    statements = [line.removesuffix(";") for line in lines]
    if not all(line.endswith(";") for line in lines):
        return [SpecLine(f"{key}: |"), *indented(map(SpecLine, lines))]
    if len(lines) == 1:
        return [SpecLine(f"{key}: {scalar(statements[0])}")]
    return section(key, [SpecLine(f"- {scalar(statement)}") for statement in statements])


def doc(words: str) -> list[SpecLine]:
    if not (text := one_line(words)):
        return []
    if len(text) <= _WIDTH:
        return [SpecLine(f"doc: {scalar(text)}")]
    return [SpecLine("doc: >"), *indented(map(SpecLine, wrapped(text)))]


def wrapped(text: str) -> list[str]:
    return textwrap.wrap(text, _WIDTH, break_long_words=False, break_on_hyphens=False)
