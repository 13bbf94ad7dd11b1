"""One editor's connection: its open files, and the diagnostics that it has been sent."""

from __future__ import annotations

import asyncio
import gc
import logging
import os
from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from statec import __version__
from statec.diagnostics import Diagnostic, Position, Source, Span
from statec.tools.lsp.edits import Edit
from statec.tools.lsp.positions import Positions
from statec.tools.lsp.project import Project, normal_path
from statec.tools.lsp.publishing import for_editor, shown_for

_PAUSE = 0.005  # seconds; long enough to read the changes that came in during an analysis
_log = logging.getLogger(__name__)


def path_of(uri: str) -> str:
    """The URI's path, or the null device if it names no file."""
    path = to_fs_path(uri)
    return normal_path(path) if path and "\0" not in path else os.devnull


class Session(LanguageServer):
    def __init__(self) -> None:
        # To apply a partial change, pygls would also break lines at a form feed or U+2028.
        super().__init__("statec", __version__, types.TextDocumentSyncKind.Full)
        self.project = Project()
        self._open: dict[str, tuple[str, int]] = {}  # the editor's URI and version, by path
        self._found: dict[str, list[Diagnostic]] = {}  # by the open file whose check found them
        self._sent: dict[str, list[types.Diagnostic]] = {}
        self._changed: dict[str, None] = {}
        self._timer: asyncio.TimerHandle | None = None

    def positions(self) -> Positions:
        return Positions(self.project, self.workspace.position_codec)

    def position(self, uri: str, position: types.Position) -> Position:
        return self.positions().inward(path_of(uri), position)

    def uri(self, path: str) -> str:
        return self._open[path][0] if path in self._open else Path(path).as_uri()

    def location(self, positions: Positions, span: Span) -> types.Location:
        return types.Location(self.uri(span.source.path), positions.range(span))

    def workspace_edit(self, edits: Iterable[Edit]) -> types.WorkspaceEdit:
        positions, changes = self.positions(), defaultdict(list)
        for start, end, text in edits:
            place = types.Range(positions.outward(start), positions.outward(end))
            typed = text.replace("\n", positions.line_break(start[0]))
            changes[self.uri(start[0])].append(types.TextEdit(place, typed))
        return types.WorkspaceEdit(changes=dict(changes))

    def update(self, uri: str, version: int) -> None:
        if (path := path_of(uri)) != os.devnull:
            self._open[path] = uri, version
            self.project.buffers[path] = self.workspace.get_text_document(uri).source
            self._changed[path] = None
            self.check_soon()

    def close(self, uri: str) -> None:
        path = path_of(uri)
        self.project.close(path)
        self._found.pop(path, None)
        self._changed.pop(path, None)
        self._publish()  # while the editor's own spelling of the URI is known
        self._open.pop(path, None)
        self.check_soon()

    def check_soon(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(_PAUSE, self._check_all)

    def diagnostics_in(self, path: str) -> list[Diagnostic]:
        """The current diagnostics in a file, whichever open file's check found them."""
        if self._changed:
            self._check_all()
        return self._by_file().get(path, [])

    def _check_all(self) -> None:
        """Checks every open file, the edited ones first. Unchanged results come from the cache."""
        changed, self._changed = self._changed, {}
        gc.disable()  # collecting can wait until the diagnostics are out
        try:
            for path in {**changed, **self.project.buffers}:
                if path in self._found or self.project.spec_of(path):
                    self._found[path] = self._check(path)
                    if path in changed:
                        self._publish(path)
            self._publish()
        finally:
            gc.enable()

    def _check(self, path: str) -> list[Diagnostic]:
        try:
            return list(shown_for(self.project, path))
        except Exception as error:  # a fault of statec's own must not hide the other files' errors
            _log.exception("cannot check %s", path)
            message = f"statec failed on this file: {error!r}"
            return [Diagnostic(Span(Source(path, ""), 1, 1), message)]

    def _by_file(self) -> dict[str, list[Diagnostic]]:
        """The diagnostics by file, without those found in a text that has since changed."""
        found: defaultdict[str, list[Diagnostic]] = defaultdict(list)
        for each in dict.fromkeys(each for own in self._found.values() for each in own):
            found[each.span.source.path].append(each)
        for path, own in found.items():
            now = self.project.source(path)
            own[:] = [each for each in own if not now or each.span.source.text in (now.text, "")]
        return found

    def _publish(self, only: str | None = None) -> None:
        """Sends the diagnostics of `only`, or else of each file whose diagnostics have changed."""
        found, locate = self._by_file(), partial(self.location, self.positions())
        for path in [only] if only else {*found, *self._sent}:
            diagnostics = [for_editor(each, locate) for each in found.get(path, ())]
            if only or diagnostics != self._sent.get(path, []):
                self._sent[path] = diagnostics
                version = self._open[path][1] if path in self._open else None
                message = types.PublishDiagnosticsParams(self.uri(path), diagnostics, version)
                self.text_document_publish_diagnostics(message)
