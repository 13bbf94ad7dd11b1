"""Completion: it types a dummy word at the cursor, and asks the index what is visible there."""

from __future__ import annotations

import re
from collections import ChainMap
from collections.abc import Iterator
from typing import NamedTuple

from statec.diagnostics import Position, Span
from statec.expand.keys import entries_of
from statec.tools.lsp.project import Project
from statec.tools.lsp.symbols import Kind, Symbol, Table
from statec.tools.lsp.trees import closed

_PROBE = "x_x"
_BARE_WORD = re.compile(r"[\s-]*\w*\s*")


class Completions(NamedTuple):
    typed: Span  # the part of the word before the cursor
    symbols: list[Symbol]  # the nearest come first
    has_colon: bool


def completions(project: Project, position: Position) -> Completions | None:
    path, number, column = position
    source = project.source(path)
    if source is None or not project.spec_of(path) or number > source.text.count("\n") + 1:
        return None
    lines = source.text.split("\n")
    before, after = lines[number - 1][: column - 1], lines[number - 1][column - 1 :]
    length = len(re.split(r"\W", before)[-1])
    symbols: dict[str, Symbol] = {}
    for line in dict.fromkeys(_finished(before + _PROBE + after)):
        lines[number - 1] = line
        index = project.with_texts({path: "\n".join(lines)}).index(path)
        mentions = index.mentions_at((path, number, column + 1)) if index else []
        for mention in mentions:
            given = entries_of(mention.body)
            for name in _nearest_first(mention.visible):
                symbol = mention.visible[name]
                if _PROBE not in name and not (symbol.kind is Kind.KEY and name in given):
                    symbols.setdefault(name, symbol)
        if mentions:
            break
    typed = Span(source, number, column - length, length)
    return Completions(typed, list(symbols.values()), bool(re.match(r"\w*[\"']?\s*:", after)))


def _finished(line: str) -> Iterator[str]:
    """The ways in which a half-typed line may go on, the likeliest first."""
    if _BARE_WORD.fullmatch(line):
        yield f"{line.rstrip()}:"
    yield closed(line)
    yield line


def _nearest_first(visible: Table) -> Iterator[str]:
    if isinstance(visible, ChainMap):
        for each in visible.maps:
            yield from _nearest_first(each)
    else:
        yield from visible
