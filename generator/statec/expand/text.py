"""Text that is put together from several places, and still knows where each part was typed."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from statec.diagnostics import Source, Span
from statec.expand.scopes import LookupScope
from statec.syntax.yaml_nodes import Entry, Lines, Node, Scalar


class Piece(NamedTuple):
    text: str
    origin: Scalar  # as it was read from a file
    offset: int
    source: Source  # the origin's, with the uses that led here
    lookup: LookupScope | None = None
    origin_length: int = 0  # for text that nobody typed: how much of the origin to point at

    def span_at(self, offset: int, length: int) -> Span:
        if self.origin_length:
            span = self.origin.span_at(self.offset, self.origin_length)
        else:
            span = self.origin.span_at(self.offset + offset, min(length, len(self.text) - offset))
        return Span(self.source, *span[1:])

    def with_text(self, text: str) -> Piece:
        """A piece with other text, whose errors point at this one's position."""
        return self._replace(text=text, origin_length=self.origin_length or len(self.text) or 1)


@dataclass(eq=False)
class Spliced(Scalar):
    pieces: list[Piece] = field(default_factory=list)

    def span_at(self, offset: int, length: int = 1) -> Span:
        piece, start = self.piece_at(offset)
        return piece.span_at(offset - start, length)

    def piece_at(self, offset: int) -> tuple[Piece, int]:
        """The piece around an offset, and where that starts."""
        index = bisect_right(self._starts, offset) - 1
        return self.pieces[index], self._starts[index]

    @cached_property
    def _starts(self) -> list[int]:
        return list(accumulate((len(piece.text) for piece in self.pieces[:-1]), initial=0))


def pieces_of(scalar: Scalar, start: int = 0, end: int | None = None) -> list[Piece]:
    end = len(scalar.text) if end is None else end
    if not isinstance(scalar, Spliced):
        return [Piece(scalar.text[start:end], scalar, start, scalar.span.source)]
    found = []
    while start < end:
        piece, first = scalar.piece_at(start)
        text = piece.text[start - first : end - first]
        offset = piece.offset + (0 if piece.origin_length else start - first)
        found.append(Piece(text, piece.origin, offset, *piece[3:]))
        start += len(text)
    return found


def spliced(pieces: Iterable[Piece], like: Scalar, span: Span | None = None) -> Spliced:
    parts = [piece for piece in pieces if piece.text] or [pieces_of(like)[0].with_text("")]
    text = "".join(piece.text for piece in parts)
    span = span or parts[0].span_at(0, len(text))
    return Spliced(span, text, like.style, like.lines, like.start, like.end, parts)


def part_of(scalar: Scalar, start: int, end: int) -> Spliced:
    return spliced(pieces_of(scalar, start, end), scalar)


def added_text(text: str, at: Scalar, lookup: LookupScope | None = None) -> Spliced:
    """Text that nobody typed. A message about it points at `at`."""
    piece = pieces_of(at)[0].with_text(text)._replace(lookup=lookup)
    return Spliced(at.span, text, "", at.lines, at.start, at.end, [piece])


def added_entry(key: str, value: Node | str, at: Scalar) -> Entry:
    return Entry(added_text(key, at), added_text(value, at) if isinstance(value, str) else value)


def with_lookup(scalar: Scalar, lookup: LookupScope) -> Spliced:
    pieces = (
        piece if piece.lookup else piece._replace(lookup=lookup) for piece in pieces_of(scalar)
    )
    return spliced(pieces, scalar, scalar.span)


def lookup_at(scalar: Scalar, offset: int) -> LookupScope | None:
    return scalar.piece_at(offset)[0].lookup if isinstance(scalar, Spliced) else None


Edit = tuple[int, int, str]  # a start, an end, and the text to put between them


def edited(scalar: Scalar, edits: Iterable[Edit]) -> Spliced:
    pieces, done = [], 0
    for start, end, text in sorted(edits):
        pieces += [
            *pieces_of(scalar, done, start),
            pieces_of(scalar, start, end)[0].with_text(text),
        ]
        done = end
    return spliced([*pieces, *pieces_of(scalar, done)], scalar, scalar.span)


def detached(text: str) -> Scalar:
    """A scalar in a file of its own, so that `lines.index` turns a parsed span into an offset."""
    lines = Lines(Source("", text))
    return Scalar(lines.span(0), text, "", lines, 0, len(text))
