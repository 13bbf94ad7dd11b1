"""Positions in a user's file, and the errors that every stage reports."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, NoReturn

_WARNING_NAME = re.compile(r"[a-z]+(-[a-z]+)*")

Position = tuple[str, int, int]  # a file's path, a line and a column


@dataclass(frozen=True)
class Source:
    """A decoded file with LF line endings. `path` is as the user gave it."""

    path: str
    text: str = field(repr=False)
    # Each use of a template has a copy of its file that says what led there, innermost first.
    via: tuple[Label, ...] = field(default=(), repr=False, compare=False)


class Span(NamedTuple):
    """A stretch of one line. Lines and columns count characters, from 1."""

    source: Source
    line: int
    column: int
    length: int = 1

    @property
    def start(self) -> Position:
        return self.source.path, self.line, self.column

    def with_uses(self) -> list[Span]:
        """Itself, and every place that led to it through templates."""
        spans, seen = [self], {id(self)}
        for span in spans:
            for place, _ in span.source.via:
                if id(place) not in seen:
                    seen.add(id(place))
                    spans.append(place)
        return spans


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

    def repeats(self, other: Diagnostic) -> bool:
        """Whether the two are equal, or report one place in a template through different uses."""
        is_alike = self.span == other.span and self.name == other.name
        return is_alike and (self == other or self.span.source.via != other.span.source.via)


def in_order(diagnostics: Iterable[Diagnostic]) -> tuple[Diagnostic, ...]:
    """Each once, sorted by file, line and column."""
    by_place: dict[Span, list[Diagnostic]] = {}
    for each in dict.fromkeys(diagnostics):
        earlier = by_place.setdefault(each.span, [])
        if not (each.span.source.via and any(map(each.repeats, earlier))):
            earlier.append(each)
    kept = (each for group in by_place.values() for each in group)
    return tuple(sorted(kept, key=lambda d: d.span.start))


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

    def __iter__(self) -> Iterator[Allowance]:
        return iter(self._apart)

    def allows(self, warning: Diagnostic) -> bool:
        """A warning in a template can be allowed there, or at a `use` that led there."""
        return any(self.covers(warning.name, span.start) for span in warning.span.with_uses())

    def covers(self, name: str, place: Position) -> bool:
        count = bisect_right(self._apart, (name, place), key=lambda each: each[:2])
        last = self._apart[count - 1] if count else None
        return last is not None and last.name == name and place <= last.end

    def remaining(self, warnings: Iterable[Diagnostic]) -> list[Diagnostic]:
        return [warning for warning in warnings if not self.allows(warning)]


class SpecError(Exception):
    """A file has mistakes. The command prints them and exits 1."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = in_order(diagnostics)
        super().__init__("; ".join(d.message for d in self.diagnostics))


class NoMachineError(SpecError):
    """A valid library or abstract base was given where a machine is needed."""


def refuse(span: Span, message: str, help: str | None = None) -> NoReturn:
    """Stops reading a user's file, at one mistake."""
    raise SpecError([Diagnostic(span, message, help)])


class UsageError(Exception):
    """Bad usage, an unreadable file or a missing tool. The command prints it and exits 2."""
