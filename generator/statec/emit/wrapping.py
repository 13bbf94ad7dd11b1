"""Breaks lines of C that are too long."""

from __future__ import annotations

import re
from collections.abc import Iterator

from statec.emit.ctext import INDENT, LINE_LENGTH, TEXT

_PIECE = re.compile(rf"{TEXT}|[()]|\|\| |&& |, | = ")
_BREAK_PREFERENCE = {"|| ": 1, "&& ": 2, ", ": 3, " = ": 4}


def wrapped(line: str) -> Iterator[str]:
    """Breaks a long line after its loosest operator or comma, and aligns what follows."""
    is_continued = False
    while len(line) > LINE_LENGTH and (place := _best_break(line, is_continued=is_continued)):
        end, column = place
        is_continued = True
        yield line[:end].rstrip()
        line = " " * column + line[end:]
    yield line


def _best_break(line: str, *, is_continued: bool) -> tuple[int, int] | None:
    indent = len(line) - len(line.lstrip())
    columns = [indent if is_continued else indent + len(INDENT)]
    options: list[tuple[int, int, int, int]] = []
    for match in _PIECE.finditer(line, 0, 2 * LINE_LENGTH):
        piece = match[0]
        if piece[0] in "\"'/":
            continue
        if match.end() > LINE_LENGTH + 1 and options:
            break
        if piece == "(":
            columns.append(match.end())
        elif piece == ")":
            columns = columns[:-1] or [indent]
        elif match.end() > max(columns[-1], indent + len(piece)):
            options.append((len(columns), _BREAK_PREFERENCE[piece], -match.end(), columns[-1]))
    if not options or _has_open_literal(line[: -min(options)[2]]):
        return None
    _, _, end, column = min(options)
    return -end, column


def _has_open_literal(code: str) -> bool:
    return bool(re.search("[\"']", re.sub(TEXT, "", code)))
