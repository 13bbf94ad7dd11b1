"""Renames a name everywhere, or refuses if the specs would then mean something else."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from statec.diagnostics import Position, Span
from statec.syntax.c_words import C_KEYWORDS, is_identifier
from statec.syntax.problems import quoted
from statec.tools.lsp.edits import Edit, adding, applied, replacing
from statec.tools.lsp.project import Project
from statec.tools.lsp.references import References, references
from statec.tools.lsp.symbols import Index, Kind, Symbol

_SAVED = (Kind.STATE, Kind.INPUT, Kind.DATA, Kind.TIMER, Kind.CHILD, Kind.EVENT, Kind.INTERNAL)


class RenameError(Exception):
    """Its message says why not."""


class Migration(NamedTuple):
    spec: str
    old: str
    new: str


def renamable(project: Project, position: Position) -> References:
    found = references(project, position)
    if not found.symbols:
        raise RenameError("there is no name of the spec here")
    for symbol in found.symbols:
        if symbol.kind in (Kind.EXTERN, Kind.TYPE):
            raise RenameError(f"`{symbol.name}` is declared in a header, so rename it there")
        if symbol.is_implied:
            raise RenameError(f"`{symbol.name}` is a name that its sequence gives")
    if damaged := sorted(path for index in found.indexes for path in index.damaged):
        raise RenameError(f"{Path(damaged[0]).name} has a mistake in its YAML; correct that first")
    return found


def rename(project: Project, position: Position, name: str) -> tuple[list[Edit], list[Migration]]:
    found = renamable(project, position)
    if name in C_KEYWORDS:
        raise RenameError(f"`{name}` is a C keyword")
    if not is_identifier(name):
        raise RenameError(f"{quoted(name)} is not a valid name: use ASCII letters, digits and `_`")
    if all(symbol.name == name for symbol in found.symbols):
        return [], []
    edits = [replacing(span, name) for span in found.spans]
    paths = {edit.start[0] for edit in edits}
    after = project.with_texts({path: applied(project.read(path), edits) for path in paths})
    for path in project.family(position[0]):
        if paths & project.files_read(path):
            _check_no_new_errors(project, after, path)
    # A name that hides another, or is hidden, draws no error. It changes what goes together.
    now = references(after, found.spans[0].start)
    if _lines(now.spans) != _lines(found.spans):
        raise RenameError(f"`{name}` is already in use where this name is seen")
    return edits, list(dict.fromkeys(_migrations(project, found, name)))


def migration_edits(project: Project, migrations: list[Migration]) -> Iterator[Edit]:
    for spec in dict.fromkeys(each.spec for each in migrations):
        rules = {each.old: each.new for each in migrations if each.spec == spec}
        if (source := project.source(spec)) and (edit := adding(source, "migrate", rules)):
            yield edit


def _lines(spans: list[Span]) -> list[tuple[str, int]]:
    return [span.start[:2] for span in spans]


def _check_no_new_errors(before: Project, after: Project, path: str) -> None:
    old, new = (
        [each for each in project.diagnostics(path) if each.severity == "error"]
        for project in (before, after)
    )
    added = Counter(_lines([d.span for d in new])) - Counter(_lines([d.span for d in old]))
    errors = (each for each in new if each.span.start[:2] in added)
    for error in sorted(errors, key=lambda each: "twice" not in each.message):  # the cause first
        place = f"{Path(error.span.source.path).name}:{error.span.line}"
        raise RenameError(f"that would be an error at {place}: {error.message}")


def _migrations(project: Project, found: References, name: str) -> Iterator[Migration]:
    """A rule for each machine whose saves hold the old name."""
    for index in found.indexes:
        if index.is_saved and project.analysis(index.path).machine:
            for symbol in (s for s in found.symbols if s not in index.transient):
                if (holder := _saved_under(symbol, index)) is not None:
                    # The old name alone would also catch the others of that name.
                    is_shared = symbol.kind is Kind.STATE and len(index.states[symbol.name]) > 1
                    if symbol.kind is Kind.STATE and not is_shared and name not in index.states:
                        holder = ()
                    old, new = (".".join((*holder, word)) for word in (symbol.name, name))
                    if old not in index.former_names:
                        yield Migration(index.path, old, new)


def _saved_under(symbol: Symbol, index: Index) -> tuple[str, ...] | None:
    """The path of the state or the event that holds it. None if this machine does not save it."""
    if symbol.kind is Kind.PARAMETER:
        events = (e for e in index.events.values() if e.members.get(symbol.name) is symbol)
        return next(((event.name,) for event in events), None)
    state = symbol if symbol.kind is Kind.STATE else symbol.owner
    is_own = state is index.root or (state and state in index.states.get(state.name, ()))
    return symbol.path[:-1] if is_own and symbol.kind in _SAVED else None
