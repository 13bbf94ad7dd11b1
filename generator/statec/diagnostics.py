"""Positions in a user's file, and the errors that every stage reports."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, NoReturn

_WARNING_NAME = re.compile(r"[a-z]+(-[a-z]+)*")

Position = tuple[str, int, int]  # a file's path, a line and a column


@dataclass(frozen=True)
class Source:
    """A decoded file with LF line endings. `path` is as the user gave it."""

    path: str
    text: str = field(repr=False)


class Span(NamedTuple):
    """A stretch of one line. Lines and columns count characters, from 1."""

    source: Source
    line: int
    column: int
    length: int = 1

    @property
    def start(self) -> Position:
        return self.source.path, self.line, self.column


Label = tuple[Span, str]  # a further place, in any file, and what is there


@dataclass(frozen=True)
class Diagnostic:
    span: Span
    message: str
    help: str | None = None
    labels: tuple[Label, ...] = ()
    severity: Literal["error", "warning"] = "error"
    name: str = ""  # a warning's short name

    def __post_init__(self) -> None:
        if self.severity == "warning" and not _WARNING_NAME.fullmatch(self.name):
            raise ValueError(f"a warning needs a kebab-case name, not {self.name!r}")


def in_order(diagnostics: Iterable[Diagnostic]) -> tuple[Diagnostic, ...]:
    """Each once, sorted by file, line and column."""
    return tuple(sorted(dict.fromkeys(diagnostics), key=lambda d: d.span.start))


class Allowance(NamedTuple):
    """A range of one file, ends included, in which one warning is not given."""

    name: str
    start: Position
    end: Position


class Allowances:
    def __init__(self, allowances: Iterable[Allowance] = ()) -> None:
        self._apart: list[Allowance] = []  # sorted, with those that overlap joined
        for each in sorted(allowances):
            last = self._apart[-1] if self._apart else None
            if last and last.name == each.name and each.start <= last.end:
                self._apart[-1] = last._replace(end=max(last.end, each.end))
            else:
                self._apart.append(each)

    def allows(self, warning: Diagnostic) -> bool:
        place = warning.span.start
        count = bisect_right(self._apart, (warning.name, place), key=lambda each: each[:2])
        last = self._apart[count - 1] if count else None
        return last is not None and last.name == warning.name and place <= last.end

    def remaining(self, warnings: Iterable[Diagnostic]) -> list[Diagnostic]:
        return [warning for warning in warnings if not self.allows(warning)]


class SpecError(Exception):
    """A file has mistakes. The command prints them and exits 1."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = in_order(diagnostics)
        super().__init__("; ".join(d.message for d in self.diagnostics))


def refuse(span: Span, message: str, help: str | None = None) -> NoReturn:
    """Stops reading a user's file, at one mistake."""
    raise SpecError([Diagnostic(span, message, help)])


class UsageError(Exception):
    """Bad usage, an unreadable file or a missing tool. The command prints it and exits 2."""
