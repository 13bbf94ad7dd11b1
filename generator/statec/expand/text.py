"""Text that is put together from several places, and still knows where each part was typed."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from statec.diagnostics import Source, Span
from statec.syntax.yaml_nodes import Entry, Lines, Mapping, Node, Scalar, Sequence

# Coarser than the C lexer, and never fails: mistakes are reported once the text is whole.
TOKEN = re.compile(
    r"""(?P<string>(?:u8|[LuU])?(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'))
      | (?P<comment>//[^\n]*|/\*[\s\S]*?(?:\*/|$))
      | (?P<name>[A-Za-z_]\w*)
      | (?P<number>\.?[0-9](?:[eEpP][+-]|[\w.])*)
      | (?P<operator>->|\+\+|--|<<=|>>=|[-+*/%&|^<>=!]=|\S)""",
    re.VERBOSE,
)

StatePath = tuple[str, ...]


@dataclass(eq=False)
class Place:
    """A state. A step's name is known only once its templates have been written out."""

    parent: Place | None = None
    name: str = ""

    @property
    def path(self) -> StatePath:
        return (*self.parent.path, self.name) if self.parent else ()


@dataclass(frozen=True, eq=False)
class Home:
    """Where the names in a piece of text are looked up, if that is not where it lands."""

    place: Place
    use: Span | None = None  # what this `use` brings into the state is passed over

    def brought(self, span: Span) -> bool:
        return any(place is self.use for place, _ in span.source.via)


class Piece(NamedTuple):
    text: str
    origin: Scalar  # as it was read from a file
    offset: int
    source: Source  # the origin's, with the uses that led here
    home: Home | None = None
    stands_for: int = 0  # for text that nobody typed: how much of the origin to point at

    def span_at(self, offset: int, length: int) -> Span:
        if self.stands_for:
            span = self.origin.span_at(self.offset, self.stands_for)
        else:
            span = self.origin.span_at(self.offset + offset, min(length, len(self.text) - offset))
        return Span(self.source, *span[1:])

    def saying(self, text: str) -> Piece:
        """Other text in the same place."""
        return self._replace(text=text, stands_for=self.stands_for or len(self.text) or 1)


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
        offset = piece.offset + (0 if piece.stands_for else start - first)
        found.append(Piece(text, piece.origin, offset, *piece[3:]))
        start += len(text)
    return found


def spliced(pieces: Iterable[Piece], like: Scalar, span: Span | None = None) -> Spliced:
    parts = [piece for piece in pieces if piece.text] or [pieces_of(like)[0].saying("")]
    text = "".join(piece.text for piece in parts)
    span = span or parts[0].span_at(0, len(text))
    return Spliced(span, text, like.style, like.lines, like.start, like.end, parts)


def part_of(scalar: Scalar, start: int, end: int) -> Spliced:
    return spliced(pieces_of(scalar, start, end), scalar)


def added_text(text: str, at: Scalar, home: Home | None = None) -> Spliced:
    """Text that nobody typed. A message about it points at `at`."""
    piece = pieces_of(at)[0].saying(text)._replace(home=home)
    return Spliced(at.span, text, "", at.lines, at.start, at.end, [piece])


def added_entry(key: str, value: Node | str, at: Scalar) -> Entry:
    return Entry(added_text(key, at), added_text(value, at) if isinstance(value, str) else value)


def with_home(scalar: Scalar, home: Home) -> Spliced:
    pieces = (piece if piece.home else piece._replace(home=home) for piece in pieces_of(scalar))
    return spliced(pieces, scalar, scalar.span)


def home_at(scalar: Scalar, offset: int) -> Home | None:
    return scalar.piece_at(offset)[0].home if isinstance(scalar, Spliced) else None


Edit = tuple[int, int, str]  # a start, an end, and the text to put between them


def edited(scalar: Scalar, edits: Iterable[Edit]) -> Spliced:
    pieces, done = [], 0
    for start, end, text in sorted(edits):
        pieces += [*pieces_of(scalar, done, start), pieces_of(scalar, start, end)[0].saying(text)]
        done = end
    return spliced([*pieces, *pieces_of(scalar, done)], scalar, scalar.span)


def detached(text: str) -> Scalar:
    """For the C parser, so that `lines.index` turns the spans in its result into offsets."""
    lines = Lines(Source("", text))
    return Scalar(lines.span(0), text, "", lines, 0, len(text))


def tokens(text: str) -> list[re.Match[str]]:
    return [match for match in TOKEN.finditer(text) if match.lastgroup != "comment"]


def words(text: str) -> set[str]:
    """The names outside strings and comments."""
    return {match[0] for match in TOKEN.finditer(text) if match.lastgroup == "name"}


def split_at_commas(text: str, start: int, end: int) -> list[tuple[int, int]]:
    """The stretches between commas outside brackets, without the space around them."""
    cuts, depth = [start - 1], 0
    for match in TOKEN.finditer(text, start, end):
        depth += (match[0] in ("(", "[", "{")) - (match[0] in (")", "]", "}"))
        if match[0] == "," and not depth:
            cuts.append(match.start())
    stretches = []
    for before, after in zip(cuts, [*cuts[1:], end], strict=True):
        part = text[before + 1 : after]
        first = after - len(part.lstrip())
        stretches.append((first, first + len(part.strip())))
    return stretches


def scalars_in(node: Node | None) -> Iterator[Scalar]:
    """Every value below a node. Keys are left out."""
    if isinstance(node, Scalar):
        yield node
    elif isinstance(node, Sequence):
        for item in node.items:
            yield from scalars_in(item)
    elif isinstance(node, Mapping):
        for entry in node.entries.values():
            yield from scalars_in(entry.value)
