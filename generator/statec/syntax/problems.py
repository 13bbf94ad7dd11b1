"""Collects a file's mistakes, so that one run reports them all."""

from __future__ import annotations

from collections.abc import Collection

from statec.diagnostics import Diagnostic, Label, Span, SpecError

MAX_ERRORS = 200
_SUGGESTION_BUDGET = 30_000  # names compared in one file, so that many errors stay quick
_LONGEST_QUOTE = 60


def quoted(text: str) -> str:
    """A user's text inside a message: on one line, and not too long."""
    line = " ".join(text.split())
    return f"`{line[:_LONGEST_QUOTE]}...`" if len(line) > _LONGEST_QUOTE else f"`{line}`"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


class Problems:
    def __init__(self) -> None:
        self.errors: list[Diagnostic] = []
        self.warnings: list[Diagnostic] = []
        self.excused_nouns: Collection[str] = ()  # an unknown name of these kinds is no mistake
        self._budget = _SUGGESTION_BUDGET

    def add(self, *errors: Diagnostic) -> None:
        for error in errors:
            if len(self.errors) == MAX_ERRORS:
                self.errors.append(Diagnostic(error.span, f"stopped after {MAX_ERRORS} errors"))
                self.raise_errors()
            if not any(map(error.repeats, self.errors)):
                self.errors.append(error)

    def error(self, span: Span, message: str, help: str | None = None, *labels: Label) -> None:
        self.add(Diagnostic(span, message, help, labels))

    def warning(
        self, name: str, span: Span, message: str, help: str | None = None, *labels: Label
    ) -> None:
        self.warnings.append(Diagnostic(span, message, help, labels, "warning", name))

    def unknown(
        self, span: Span, noun: str, name: str, known: Collection[str], help: str | None = None
    ) -> str | None:
        """Reports an unknown name, with the nearest known one (which it returns) or `help`."""
        if noun in self.excused_nouns:
            return None
        self._budget -= len(known)
        near = nearest(name, known) if self._budget > 0 else None
        help = f"did you mean `{near}`?" if near else help
        self.error(span, f"unknown {noun} {quoted(name)}", help)
        return near

    def raise_errors(self) -> None:
        if self.errors:
            raise SpecError(self.errors + self.warnings)


def nearest(name: str, known: Collection[str]) -> str | None:
    """The known name that `name` is probably a slip for."""
    import difflib

    if len(name) > _LONGEST_QUOTE:
        return None
    by_folded = {candidate.casefold(): candidate for candidate in sorted(known) if candidate}
    folded = name.casefold()
    swaps = (folded[:i] + folded[i + 1] + folded[i] + folded[i + 2 :] for i in range(len(name) - 1))
    matches = difflib.get_close_matches(folded, by_folded, n=1, cutoff=0.7)
    matches += (swapped for swapped in swaps if swapped in by_folded)
    return by_folded[matches[0]] if matches else None
