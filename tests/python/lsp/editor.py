"""An editor for the tests: pytest-lsp's client, with buffers, in front of a real `statec lsp`."""

import asyncio
import os
import re
import sys
from pathlib import Path

from lsprotocol import types as t
from pygls.uris import to_fs_path
from pytest_lsp import ClientServerConfig, client_capabilities

from support import GENERATOR

COMMAND = [sys.executable, "-m", "statec", "lsp"]
ENVIRONMENT = {**os.environ, "PYTHONPATH": str(GENERATOR)}
UNITS = "utf-16-le"
PATIENCE = 60  # seconds


class Editor:
    """Files are named from `folder`. A place is a piece of text, with `|` at the cursor."""

    def __init__(self):
        self.folder = None
        self.buffers = {}
        self.questions = []
        self.answer = None
        self._versions = {}
        self._checked = {}
        self._loop = asyncio.new_event_loop()
        self.client = self._run(ClientServerConfig(COMMAND, server_env=ENVIRONMENT).start())
        features = self.client.protocol.fm.features
        features[t.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS] = self._published
        features[t.WINDOW_SHOW_MESSAGE_REQUEST] = self._asked
        features[t.WORKSPACE_APPLY_EDIT] = self._edited
        features[t.CLIENT_REGISTER_CAPABILITY] = lambda _: None
        capabilities = client_capabilities("neovim@v0.11.0")
        capabilities.general = t.GeneralClientCapabilities(position_encodings=["utf-16"])
        started = self._run(self.client.initialize_session(t.InitializeParams(capabilities)))
        self.legend = started.capabilities.semantic_tokens_provider.legend

    def quit(self):
        self._run(self.client.shutdown_session())
        self._run(self.client.stop())
        self._loop.close()

    def _run(self, work):
        return self._loop.run_until_complete(asyncio.wait_for(work, PATIENCE))

    def _published(self, params):
        self.client.diagnostics[params.uri] = list(params.diagnostics)
        self._checked[params.uri] = params.version

    def _asked(self, params):
        self.questions.append(params.message)
        return next((each for each in params.actions if each.title == self.answer), None)

    def _edited(self, params):
        self.apply(params.edit)
        return t.ApplyWorkspaceEditResult(True)

    def until(self, holds):
        async def wait():
            while not holds():
                await asyncio.sleep(0.002)

        self._run(wait())

    def notify(self, method, params):
        self._loop.call_soon(self.client.protocol.notify, method, params)
        if not self._loop.is_running():
            self._run(asyncio.sleep(0))

    def request(self, method, params):
        async def ask():
            return await self.client.protocol.send_request_async(method, params)

        return self._run(ask())

    # ---- Files ----

    def enter(self, folder):
        for name in list(self.buffers):
            self.close(name)
        added, removed = (
            [t.WorkspaceFolder(each.as_uri(), each.name)] if each else []
            for each in (folder, self.folder)
        )
        event = t.DidChangeWorkspaceFoldersParams(t.WorkspaceFoldersChangeEvent(added, removed))
        self.notify(t.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS, event)
        self.folder, self.questions, self.answer = folder, [], None

    def uri(self, name):
        return (self.folder / name).as_uri()

    def name(self, uri):
        return Path(to_fs_path(uri)).relative_to(self.folder).as_posix()

    def text(self, name):
        if name in self.buffers:
            return self.buffers[name]
        return (self.folder / name).read_bytes().decode("utf-8-sig")

    def type(self, name, text=None):
        """Opens the file, or changes its buffer. Nothing is saved."""
        text, uri = self.text(name) if text is None else text, self.uri(name)
        version = self._versions[uri] = self._versions.get(uri, 0) + 1
        if name in self.buffers:
            change = t.TextDocumentContentChangeWholeDocument(text)
            document = t.VersionedTextDocumentIdentifier(version, uri)
            self.notify(
                t.TEXT_DOCUMENT_DID_CHANGE, t.DidChangeTextDocumentParams(document, [change])
            )
        else:
            item = t.TextDocumentItem(uri, "yaml", version, text)
            self.notify(t.TEXT_DOCUMENT_DID_OPEN, t.DidOpenTextDocumentParams(item))
        self.buffers[name] = text

    def close(self, name):
        del self.buffers[name]
        self.notify(t.TEXT_DOCUMENT_DID_CLOSE, t.DidCloseTextDocumentParams(self.document(name)))

    def apply(self, edit):
        for uri, changes in edit.changes.items():
            name = self.name(uri)
            data = self.text(name).encode(UNITS)
            for change in sorted(changes, key=lambda each: each.range.start, reverse=True):
                start, end = (self._offset(name, p) for p in (change.range.start, change.range.end))
                data = data[:start] + change.new_text.encode(UNITS) + data[end:]
            self.type(name, data.decode(UNITS))

    # ---- Places ----

    def document(self, name):
        return t.TextDocumentIdentifier(self.uri(name))

    def _offset(self, name, position):
        lines = re.split(r"(?<=\n)", self.text(name))
        return len("".join(lines[: position.line]).encode(UNITS)) + position.character * 2

    def at(self, name, place):
        text = self.text(name)
        left, _, right = place.rpartition("|")
        before = text[: text.index(left + right) + len(left)].split("\n")
        position = t.Position(len(before) - 1, len(before[-1].encode(UNITS)) // 2)
        return {"text_document": self.document(name), "position": position}

    def slice(self, name, range):
        start, end = self._offset(name, range.start), self._offset(name, range.end)
        return self.text(name).encode(UNITS)[start:end].decode(UNITS)

    def _places(self, locations):
        """Each as its file, its line from 1, and its text."""
        return [
            (
                self.name(each.uri),
                each.range.start.line + 1,
                self.slice(self.name(each.uri), each.range),
            )
            for each in locations or ()
        ]

    # ---- What a user asks for ----

    def check(self, name, text=None):
        """Types, and waits for the diagnostics of that version."""
        self.type(name, text)
        self.until(lambda: self._checked.get(self.uri(name)) == self._versions[self.uri(name)])
        return self.diagnostics(name)

    def diagnostics(self, name):
        return self.client.diagnostics.get(self.uri(name))

    def fixes(self, name):
        whole = t.Range(t.Position(0, 0), t.Position(self.text(name).count("\n"), 0))
        params = t.CodeActionParams(self.document(name), whole, t.CodeActionContext([]))
        return {
            fix.title: fix.edit for fix in self.request(t.TEXT_DOCUMENT_CODE_ACTION, params) or ()
        }

    def complete(self, name, text):
        """The cursor is at the text's `@`."""
        self.type(name, text.replace("@", ""))
        params = t.CompletionParams(**self.at(name, text[: text.index("@")] + "|"))
        return {item.label: item for item in self.request(t.TEXT_DOCUMENT_COMPLETION, params) or ()}

    def hover(self, name, place):
        found = self.request(t.TEXT_DOCUMENT_HOVER, t.HoverParams(**self.at(name, place)))
        return found and found.contents.value

    def definition(self, name, place):
        params = t.DefinitionParams(**self.at(name, place))
        return self._places(self.request(t.TEXT_DOCUMENT_DEFINITION, params))

    def references(self, name, place, with_declaration=True):
        params = t.ReferenceParams(t.ReferenceContext(with_declaration), **self.at(name, place))
        return self._places(self.request(t.TEXT_DOCUMENT_REFERENCES, params))

    def rename(self, name, place, new):
        params = t.RenameParams(new_name=new, **self.at(name, place))
        if edit := self.request(t.TEXT_DOCUMENT_RENAME, params):
            self.apply(edit)

    def outline(self, name):
        params = t.DocumentSymbolParams(self.document(name))
        return self.request(t.TEXT_DOCUMENT_DOCUMENT_SYMBOL, params)

    def tokens(self, name):
        """Each as its text and its type."""
        params = t.SemanticTokensParams(self.document(name))
        found = self.request(t.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, params)
        data, tokens, line, column = found.data if found else [], [], 0, 0
        for down, across, length, kind, _ in (data[i : i + 5] for i in range(0, len(data), 5)):
            line, column = line + down, across + (0 if down else column)
            place = t.Range(t.Position(line, column), t.Position(line, column + length))
            tokens.append((self.slice(name, place), self.legend.token_types[kind]))
        return tokens
