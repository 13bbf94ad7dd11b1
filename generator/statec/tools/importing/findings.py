"""What an import has to tell its user."""

from __future__ import annotations

import textwrap
from collections.abc import Hashable

from statec.diagnostics import Diagnostic, Span, refuse

MAX_GAPS = 1000


class GapError(Exception):
    """A part of the chart has no form in a spec. Whoever catches this records a gap."""

    def __init__(self, span: Span, message: str, help_: str | None = None) -> None:
        super().__init__(message)
        self.diagnostic = Diagnostic(span, message, help_)


class NoCFormError(Exception):
    """Some code has no form in C. The message is a reason, such as "it uses an array"."""


class Findings:
    """The gaps and the warnings. A gap changes what the machine does, and a warning does not."""

    def __init__(self) -> None:
        self.gaps: dict[Diagnostic, None] = {}
        self.warnings: dict[Diagnostic, None] = {}
        self._todos: dict[Hashable, list[str]] = {}

    def warn(self, name: str, span: Span, message: str, help_: str | None = None) -> None:
        self.warnings[Diagnostic(span, message, help_, severity="warning", name=name)] = None

    def gap(self, error: GapError, place: Hashable, left_out: str) -> None:
        """Records a gap, and keeps a TODO comment for `place` that quotes the text left out."""
        gap = error.diagnostic
        if len(self.gaps) >= MAX_GAPS:
            refuse(gap.span, f"more than {MAX_GAPS:,} parts of the chart cannot be converted")
        if gap not in self.gaps:
            self.gaps[gap] = None
            todo = f"TODO (chart line {gap.span.line}): {gap.message}"
            self.keep_todos(place, [todo, *_quotation(left_out)])

    def keep_todos(self, place: Hashable, todos: list[str]) -> None:
        self._todos.setdefault(place, []).extend(todos)

    def take_todos(self, place: Hashable) -> list[str]:
        return self._todos.pop(place, [])

    def take_other_todos(self) -> list[str]:
        """The TODO comments whose places do not appear in the spec."""
        return [todo for place in list(self._todos) for todo in self.take_todos(place)]


def _quotation(text: str) -> list[str]:
    """A part of a chart as lines for comments. Its first line has lost its indentation."""
    first, _, rest = text.expandtabs(4).partition("\n")
    return [f"  {line}" for line in (first, *textwrap.dedent(rest).split("\n")) if line.strip()]
