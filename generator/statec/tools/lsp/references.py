"""Every place that means the same thing, in all the machines that share a file."""

from __future__ import annotations

from collections import defaultdict
from typing import NamedTuple

from statec.diagnostics import Position, Span
from statec.tools.lsp.project import Project
from statec.tools.lsp.symbols import Index, Kind, Mention, Symbol


class References(NamedTuple):
    spans: list[Span]  # in order, with the declarations
    symbols: dict[Symbol, Index]  # each with an index that mentions it
    indexes: list[Index]


def known_mentions(project: Project, position: Position) -> list[tuple[Mention, Index]]:
    """The resolved names at a position. A base's unknown name is sought in specs that extend it."""

    def among(paths: list[str]) -> list[tuple[Mention, Index]]:
        indexes = filter(None, map(project.index, paths))
        return [(each, index) for index in indexes for each in index.mentions_at(position)]

    found = among([position[0]])
    if found and not any(mention.symbol for mention, _ in found):
        found = among(project.family(position[0]))
    return [each for each in found if each[0].symbol]


def references(project: Project, position: Position) -> References:
    """All the places that name the same thing as the position does.

    Text in a base or a template can name a different symbol in each use. All of those are included.
    """
    paths = project.family(position[0]) if project.spec_of(position[0]) else []
    indexes = list(filter(None, map(project.index, paths)))
    meanings: defaultdict[Position, list[tuple[Symbol, Index]]] = defaultdict(list)
    places: defaultdict[Symbol, list[Span]] = defaultdict(list)
    for index in indexes:
        for span, symbol, _, _ in index.mentions:
            if symbol and symbol.declarations and symbol.kind is not Kind.FILE:
                meanings[span.start].append((symbol, index))
                if symbol not in places and not symbol.is_implied:
                    for declaration in symbol.declarations:
                        meanings[declaration.start].append((symbol, index))
                places[symbol].append(span)
    spans: dict[Position, Span] = {}
    symbols: dict[Symbol, Index] = {}
    pending = [each.span for index in indexes for each in index.mentions_at(position)]
    while pending:
        span = pending.pop()
        if span.start in meanings:
            spans[span.start] = span
        for symbol, index in meanings.pop(span.start, ()):
            if symbol not in symbols:
                symbols[symbol] = index
                pending += (*places[symbol], *(() if symbol.is_implied else symbol.declarations))
    return References([spans[start] for start in sorted(spans)], symbols, indexes)
