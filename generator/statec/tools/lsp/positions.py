"""Between statec's positions and the editor's, which count from 0 in the units of an encoding."""

from __future__ import annotations

import re
from itertools import accumulate

from lsprotocol import types
from pygls.workspace import PositionCodec

from statec.diagnostics import Position, Span
from statec.tools.lsp.project import Project

_LINE_BREAK = re.compile(r"\r\n?|\n")  # the protocol's; `splitlines` knows more


class Positions:
    """Converts positions. Make one for each request, since it caches the lines of each file."""

    def __init__(self, project: Project, codec: PositionCodec) -> None:
        self._project = project
        self._units = codec.client_num_units
        self._lines: dict[str, list[str]] = {}

    def lines(self, path: str) -> list[str]:
        if path not in self._lines:
            text = self._project.buffers.get(path)
            if text is None:
                source = self._project.source(path)
                text = source.text if source else ""
            self._lines[path] = _LINE_BREAK.split(text)
        return self._lines[path]

    def line_break(self, path: str) -> str:
        match = _LINE_BREAK.search(self._project.buffers.get(path, ""))
        return match[0] if match else "\n"

    def inward(self, path: str, position: types.Position) -> Position:
        line, mark = self._line(path, position.line + 1)
        ends = accumulate(map(self._units, line[: position.character]))
        count = sum(end <= position.character for end in ends)
        return path, position.line + 1, max(count - mark, 0) + 1

    def outward(self, position: Position) -> types.Position:
        path, number, column = position
        if number > len(lines := self.lines(path)):
            number, column = len(lines), len(lines[-1]) + 1
        line, mark = self._line(path, number)
        before = line[: column - 1 + mark]
        return types.Position(number - 1, len(before) if before.isascii() else self._units(before))

    def range(self, span: Span) -> types.Range:
        """The span as a range, cut off at the end of its line."""
        end = (span.source.path, span.line, span.column + span.length)
        return types.Range(self.outward(span.start), self.outward(end))

    def _line(self, path: str, number: int) -> tuple[str, int]:
        """A line, and the length of any byte order mark, which statec does not count."""
        lines = self.lines(path)
        line = lines[number - 1] if number <= len(lines) else ""
        return line, len(line) - len(line.lstrip("\ufeff")) if number == 1 else 0
