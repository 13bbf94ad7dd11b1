"""Positions in a user's file, and the errors that every stage reports."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, NoReturn


@dataclass(frozen=True, eq=False)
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


@dataclass(frozen=True)
class Diagnostic:
    span: Span
    message: str
    help: str | None = None
    other: tuple[Span, str] | None = None  # a second place, and what is there
    severity: Literal["error", "warning"] = "error"
    name: str = ""  # a warning's short name


class SpecError(Exception):
    """A file has mistakes. The command prints them and exits 1."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(sorted(diagnostics, key=lambda d: (d.span.line, d.span.column)))
        super().__init__("; ".join(d.message for d in self.diagnostics))


def refuse(span: Span, message: str, help: str | None = None) -> NoReturn:
    """Stops reading a user's file, at one mistake."""
    raise SpecError([Diagnostic(span, message, help)])


class UsageError(Exception):
    """Bad usage, an unreadable file or a missing tool. The command prints it and exits 2."""
