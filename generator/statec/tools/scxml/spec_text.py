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


class Line(NamedTuple):
    text: str
    origin: Span | None = None  # None: the same as the line above


def one_line(text: str) -> str:
    """A chart's text with nothing in it that could end a line or hide what follows."""
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def scalar(text: str) -> str:
    return yaml_quoted(text) if _NEEDS_QUOTES.search(text) else text


def indented(lines: Iterable[Line]) -> list[Line]:
    return [Line(line.text and f"  {line.text}", line.origin) for line in lines]


def section(key: str, lines: Sequence[Line]) -> list[Line]:
    """A key over its content. Comments alone stand in its place."""
    if all(line.text.startswith("#") for line in lines):
        return list(lines)
    return [Line(f"{key}:"), *indented(lines)]


def item(lines: Sequence[Line], origin: Span) -> list[Line]:
    return [Line(f"- {lines[0].text}", origin), *indented(lines[1:])]


def items(texts: Iterable[str]) -> list[Line]:
    return [Line(f"- {scalar(text)}") for text in texts]


def comments(texts: Iterable[str]) -> list[Line]:
    return [Line(f"# {one_line(text)}") for text in texts]


def former_name(in_chart: str, name: str) -> str:
    """A comment for the end of the line that declares a name, if the chart had another."""
    return f"  # {one_line(in_chart)}" if in_chart not in ("", name) else ""


def names(key: str, words: Sequence[str]) -> list[Line]:
    words = [scalar(word) for word in words]
    if len(words) <= 1:
        return [Line(f"{key}: {word}") for word in words]
    first, *rest = _wrapped(", ".join(words) + "]")
    return [Line(f"{key}: [{first}"), *(Line(" " * len(f"{key}: [") + text) for text in rest)]


def condition(key: str, text: str) -> list[Line]:
    if text.startswith("!"):  # YAML would read it as a tag
        text = re.sub("!(?!=)", "not ", text).replace("&&", "and").replace("||", "or")
    return [Line(f"{key}: {scalar(text)}")]


def code(key: str, lines: Sequence[str]) -> list[Line]:
    """One statement, a list of them, or a block, whichever is plainest."""
    statements = [line.removesuffix(";") for line in lines]
    if not all(line.endswith(";") for line in lines):
        return [Line(f"{key}: |"), *indented(map(Line, lines))]
    return (
        [Line(f"{key}: {scalar(statements[0])}")]
        if len(lines) == 1
        else section(key, items(statements))
    )


def prose(comment: str) -> str:
    """An XML comment's words, unless it is markup that someone switched off."""
    text = one_line(re.sub(r"[-*=#~_]{2,}", " ", comment))
    return "" if re.search(r"</|/>", text) else text


def remarks(comment: str) -> list[Line]:
    return comments(_wrapped(prose(comment)))


def doc(comment: str) -> list[Line]:
    if not (text := prose(comment)):
        return []
    if len(text) <= _WIDTH:
        return [Line(f"doc: {scalar(text)}")]
    return [Line("doc: >"), *indented(map(Line, _wrapped(text)))]


def _wrapped(text: str) -> list[str]:
    return textwrap.wrap(text, _WIDTH, break_long_words=False, break_on_hyphens=False)
