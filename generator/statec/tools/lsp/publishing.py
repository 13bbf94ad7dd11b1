"""Decides which file shows each diagnostic, and puts it in the protocol's terms."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from lsprotocol import types

from statec.diagnostics import Diagnostic, Span
from statec.tools.lsp.project import Project

Locator = Callable[[Span], types.Location]


def shown_for(project: Project, path: str) -> Iterator[Diagnostic]:
    """A file's diagnostics. An error in another file is repeated where this one leads to it."""
    failed: set[str] = set()
    for each in project.diagnostics(path):
        yield each
        other = each.span.source.path
        if other == path:
            continue
        origin = ((each.span, "it is written here"),)
        if uses := [span for span in each.span.with_uses() if span.source.path == path]:
            yield replace(each, span=uses[0], labels=origin, help=None)
        elif each.severity == "error" and other not in failed:
            failed.add(other)
            message = f"{Path(other).name}:{each.span.line}: {each.message}"
            yield Diagnostic(_naming(project, path, other), message, labels=origin)


def _naming(project: Project, path: str, other: str) -> Span:
    """Where a file names another, or else its start."""
    source, name = project.read(path), Path(other).name
    for number, line in enumerate(source.text.split("\n"), 1):
        if name in line.partition("#")[0]:
            return Span(source, number, line.index(name) + 1, len(name))
    return Span(source, 1, 1)


def for_editor(diagnostic: Diagnostic, locate: Locator) -> types.Diagnostic:
    is_error, help = diagnostic.severity == "error", diagnostic.help
    labels = (*diagnostic.labels, *diagnostic.span.source.via)
    related = [types.DiagnosticRelatedInformation(locate(span), text) for span, text in labels]
    return types.Diagnostic(
        range=locate(diagnostic.span).range,
        message=diagnostic.message + (f"\nhelp: {help}" if help else ""),
        severity=types.DiagnosticSeverity.Error if is_error else types.DiagnosticSeverity.Warning,
        code=diagnostic.name or None,
        source="statec",
        tags=[types.DiagnosticTag.Unnecessary] if diagnostic.name == "unused" else None,
        related_information=related or None,
    )
