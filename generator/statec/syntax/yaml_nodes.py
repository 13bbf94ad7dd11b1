"""The nodes of a YAML tree. Scalars stay text, and know where each character was typed."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from statec.diagnostics import Source, Span

# What yields one character of a scalar's text, for each style of quoting.
_DOUBLE_QUOTED_UNIT = re.compile(
    r"\\(?:u[dD][89abAB]..\\u[dD][c-fC-F]..|x..|u.{4}|U.{8}|.)|\S", re.DOTALL
)
_SINGLE_QUOTED_UNIT = re.compile(r"''|\S")
_PLAIN_UNIT = re.compile(r"\S")
_INDEX_BATCH = 4096


class Lines:
    """Turns offsets in a source into lines and columns."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self._starts = [0, *(match.end() for match in re.finditer("\n", source.text))]

    def span(self, index: int, length: int = 1) -> Span:
        line = bisect_right(self._starts, index)
        place = self.source, line, index - self._starts[line - 1] + 1, length if length > 1 else 1
        return tuple.__new__(Span, place)  # Span(...) is twice as slow, and each token has one

    def index(self, span: Span) -> int:
        """The offset at which a span starts."""
        return self._starts[span.line - 1] + span.column - 1

    def bounds(self, index: int) -> tuple[int, int]:
        """Where the line around an offset starts, and where its line break is."""
        line = bisect_right(self._starts, index)
        end = self._starts[line] - 1 if line < len(self._starts) else len(self.source.text)
        return self._starts[line - 1], end


@dataclass(eq=False)
class Scalar:
    span: Span
    text: str
    style: str  # "" if plain, else one of ' " | >
    lines: Lines
    start: int  # offsets in the source, with any quotes
    end: int

    def span_at(self, offset: int, length: int = 1) -> Span:
        """Where `text[offset : offset + length]` was typed."""
        if not self.style and self.end - self.start == len(self.text):
            return self.lines.span(self.start + offset, length)
        first, last = self._index(offset), self._index(offset + max(length, 1) - 1)
        return self.lines.span(first, last - first + 1)

    def _index(self, offset: int) -> int:
        known, rest = self._indexes
        if offset >= len(known):
            known.extend(islice(rest, offset + _INDEX_BATCH - len(known)))
        return known[min(offset, len(self.text))]

    @cached_property
    def _indexes(self) -> tuple[list[int], Iterator[int]]:
        """Offsets are found lazily, since a huge value may be refused near its start."""
        return [], self._all_indexes()

    def _all_indexes(self) -> Iterator[int]:
        """A source offset for each character, and for the end.

        Folding and indentation only change white space, so all the rest pairs up in order.
        """
        typed = self._visible_indexes()
        after = self.start
        for character in self.text:
            if character.isspace():
                yield after
            else:
                after = next(typed, after) + 1
                yield after - 1
        yield after

    def _visible_indexes(self) -> Iterator[int]:
        start, end, unit = self.start, self.end, _PLAIN_UNIT
        if self.style in ("|", ">"):
            start = self.lines.bounds(start)[1]
        elif self.style:
            start, end = start + 1, end - 1
            unit = _DOUBLE_QUOTED_UNIT if self.style == '"' else _SINGLE_QUOTED_UNIT
        for match in unit.finditer(self.lines.source.text, start, end):
            if not _escapes_space(match.group()):
                yield match.start()


def _escapes_space(unit: str) -> bool:
    if len(unit) > 2:
        return chr(int(unit[2:].partition("\\")[0], 16)).isspace()
    return len(unit) == 2 and (unit[1] in "tnvfrN_LP" or unit[1].isspace())


@dataclass(eq=False)
class Sequence:
    span: Span
    items: list[Node]
    in_brackets: bool = False


@dataclass(eq=False)
class Mapping:
    span: Span
    entries: dict[str, Entry]
    in_brackets: bool = False
    is_complete: bool = True  # False if an entry was dropped for a mistake


class Steps(Mapping):
    """The `states` that a `sequence` was written out as."""


@dataclass(eq=False)
class Broken:
    """Stands in for a value whose mistake has been reported."""

    span: Span
    text: str


@dataclass(eq=False)
class Entry:
    key: Scalar
    value: Node


Node = Scalar | Sequence | Mapping | Broken
