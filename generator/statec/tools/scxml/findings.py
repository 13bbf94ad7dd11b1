"""What an import has to tell its user."""

from __future__ import annotations

from statec.diagnostics import Diagnostic, Span, refuse
from statec.tools.scxml.xml_tree import Element

MAX_GAPS = 1000


class GapError(Exception):
    """A part of the chart has no form in a spec. Whoever catches this records a gap."""

    def __init__(self, span: Span, message: str, help_: str | None = None) -> None:
        super().__init__(message)
        self.diagnostic = Diagnostic(span, message, help_)


class Findings:
    """Gaps change what the machine does, and warnings do not."""

    def __init__(self) -> None:
        self.gaps: dict[Diagnostic, None] = {}
        self.warnings: dict[Diagnostic, None] = {}
        self._todos: dict[Element, list[str]] = {}

    def warn(self, name: str, span: Span, message: str, help_: str | None = None) -> None:
        self.warnings[Diagnostic(span, message, help_, severity="warning", name=name)] = None

    def gap(self, error: GapError, place: Element) -> None:
        """`place` is the element beside whose text in the spec the TODO comment goes."""
        gap = error.diagnostic
        if len(self.gaps) >= MAX_GAPS:
            refuse(gap.span, f"more than {MAX_GAPS:,} parts of the chart cannot be converted")
        if gap not in self.gaps:
            self.gaps[gap] = None
            todo = f"TODO (chart line {gap.span.line}): {gap.message}"
            self._todos.setdefault(place, []).append(todo)

    def take_todos(self, place: Element) -> list[str]:
        return self._todos.pop(place, [])

    def take_other_todos(self) -> list[str]:
        """Those of elements that left no trace in the spec."""
        return [todo for place in list(self._todos) for todo in self.take_todos(place)]
