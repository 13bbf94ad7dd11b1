"""Breaks lines of C that are too long."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from statec.cgen.text import INDENT, LINE_LENGTH, TEXT

# Where a line may break, loosest first.
_SEPARATORS = ("; ", "|| ", "&& ", ", ", " = ", " << ")
_OPERATORS = (
    *_SEPARATORS,
    " ? ",
    " : ",
    " == ",
    " != ",
    " <= ",
    " >= ",
    " < ",
    " > ",
    " + ",
    " - ",
)
_PIECE = re.compile("|".join([TEXT, "[()]", *map(re.escape, _OPERATORS)]))
_ONLY_CLOSERS = re.compile(r"[) {;,]*")
_NOTED = re.compile(r"( *)([^/]*[;,]) (/\* [^*]* \*/)")
_SHORT_TARGET = LINE_LENGTH // 4  # an assignment that ends before this is not worth a line
_LAST_ALIGNMENT = LINE_LENGTH // 2  # further right, too little would fit on each line


class _Break(NamedTuple):
    end: int  # of the first line
    column: int  # where the second starts
    depth: int  # in parentheses
    piece: str


def wrapped(line: str) -> list[str]:
    """Breaks a long line in the first way that fits, or else in the narrowest."""
    if len(line) > LINE_LENGTH and (noted := _NOTED.fullmatch(line)):
        indent, code, note = noted.groups()
        if not _has_open_literal(code):
            return [indent + note, *wrapped(indent + code)]
    tried = []
    for lines in _layouts(line, is_continued=False):
        if max(map(len, lines)) <= LINE_LENGTH:
            return lines
        tried.append(lines)
    return min(tried, key=lambda lines: max(map(len, lines)))


def _layouts(line: str, *, is_continued: bool) -> Iterator[list[str]]:
    """Aligned under brackets; with a call's arguments on lines of their own; at any operator."""
    yield list(_aligned(line, _SEPARATORS, is_continued))
    if (start := _last_arguments(line)) and start <= LINE_LENGTH:
        arguments = " " * (len(line) - len(line.lstrip())) + INDENT + line[start:]
        yield from ([line[:start], *rest] for rest in _layouts(arguments, is_continued=True))
    yield list(_aligned(line, _OPERATORS, is_continued))


def _last_arguments(line: str) -> int | None:
    """Where the arguments start, of the outermost call that ends the line."""
    opened: list[int] = []
    found = None
    for match in _PIECE.finditer(line):
        if match[0] == "(":
            opened.append(match.end())
        elif match[0] == ")" and opened:
            start = opened.pop()
            is_call = re.fullmatch(r"\w\([^)]", line[start - 2 : start + 1])
            if is_call and _ONLY_CLOSERS.fullmatch(line, match.end()):
                found = start
    return None if found is None or _has_open_literal(line[:found]) else found


def _aligned(line: str, pieces: Sequence[str], is_continued: bool) -> Iterator[str]:
    """Breaks after the loosest of the pieces, and aligns what follows."""
    while len(line) > LINE_LENGTH and (place := _best_break(line, pieces, is_continued)):
        is_continued = True
        yield line[: place.end].rstrip()
        line = " " * place.column + line[place.end :]
    yield line


def _best_break(line: str, pieces: Sequence[str], is_continued: bool) -> _Break | None:
    def rank(place: _Break) -> tuple[bool, int, int, int]:
        is_too_long = place.column + len(line) - place.end > LINE_LENGTH
        gains_little = place.piece == " = " and is_too_long and place.end <= _SHORT_TARGET
        return gains_little, place.depth, pieces.index(place.piece), -place.end

    best = min(_breaks(line, pieces, is_continued), key=rank, default=None)
    return None if best is None or _has_open_literal(line[: best.end]) else best


def _breaks(line: str, pieces: Sequence[str], is_continued: bool) -> list[_Break]:
    """The breaks that leave a short enough first line. If there are none, the earliest break."""
    indent = len(line) - len(line.lstrip())
    columns = [indent if is_continued else indent + len(INDENT)]  # one for each open parenthesis
    if line.startswith("return ", indent):
        columns = [indent + len("return ")]
    breaks: list[_Break] = []
    for match in _PIECE.finditer(line, 0, 2 * LINE_LENGTH):
        piece, end = match[0], match.end()
        if end > LINE_LENGTH + 1 and breaks:
            break
        if piece == "(":
            columns.append(end)
        elif piece == ")":
            columns = columns[:-1] or [indent]
        elif piece == " = " and len(columns) > 1:
            continue  # in a loop's header, an assignment stays whole
        elif piece in pieces and end > max(columns[-1], indent + len(piece)):
            breaks.append(_Break(end, columns[-1], len(columns), piece))
            if piece == " = " and end <= _LAST_ALIGNMENT:
                columns[0] = end  # the operands of a value stand under its first
    return breaks


def _has_open_literal(code: str) -> bool:
    return bool(re.search("[\"']", re.sub(TEXT, "", code)))
