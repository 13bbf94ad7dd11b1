"""Breaks lines of C that are too long."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from statec.cgen.text import INDENT, LINE_LENGTH, TEXT

_PIECE = re.compile(rf"{TEXT}|[()]|\|\| |&& |, | = | << ")
_BREAK_PREFERENCE = {"|| ": 1, "&& ": 2, ", ": 3, " = ": 4, " << ": 5}
_SHORT_TARGET = LINE_LENGTH // 4  # an assignment that ends before this is not worth a line
_LAST_ALIGNMENT = LINE_LENGTH // 2  # further right, too little would fit on each line


class _Break(NamedTuple):
    end: int  # of the first line
    column: int  # where the second starts
    depth: int  # in parentheses
    piece: str


def wrapped(line: str) -> Iterator[str]:
    """Breaks a long line after its loosest operator or comma, and aligns what follows."""
    is_continued = False
    while len(line) > LINE_LENGTH and (place := _best_break(line, is_continued=is_continued)):
        is_continued = True
        yield line[: place.end].rstrip()
        line = " " * place.column + line[place.end :]
    yield line


def _best_break(line: str, *, is_continued: bool) -> _Break | None:
    def rank(place: _Break) -> tuple[bool, int, int, int]:
        is_too_long = place.column + len(line) - place.end > LINE_LENGTH
        gains_little = place.piece == " = " and is_too_long and place.end <= _SHORT_TARGET
        return gains_little, place.depth, _BREAK_PREFERENCE[place.piece], -place.end

    best = min(_breaks(line, is_continued=is_continued), key=rank, default=None)
    return None if best is None or _has_open_literal(line[: best.end]) else best


def _breaks(line: str, *, is_continued: bool) -> list[_Break]:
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
        elif piece in _BREAK_PREFERENCE and end > max(columns[-1], indent + len(piece)):
            breaks.append(_Break(end, columns[-1], len(columns), piece))
            if piece == " = " and len(columns) == 1 and end <= _LAST_ALIGNMENT:
                columns[0] = end  # the operands of a value stand under its first
    return breaks


def _has_open_literal(code: str) -> bool:
    return bool(re.search("[\"']", re.sub(TEXT, "", code)))
