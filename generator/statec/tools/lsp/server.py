"""The messages of the Language Server Protocol that statec answers."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from lsprotocol import types as t
from pygls.exceptions import JsonRpcException

from statec.diagnostics import Source, SpecError, UsageError
from statec.tools.diagram.drawing import draw
from statec.tools.diagram.svg import to_svg
from statec.tools.lsp.completion import completions
from statec.tools.lsp.fixes import fixes_for
from statec.tools.lsp.hover import describe, documentation
from statec.tools.lsp.kinds import APPEARANCES
from statec.tools.lsp.outline import outline
from statec.tools.lsp.publishing import for_editor
from statec.tools.lsp.references import known_mentions, references
from statec.tools.lsp.rename import Migration, RenameError, migration_edits, renamable, rename
from statec.tools.lsp.semantic_tokens import LEGEND, semantic_tokens
from statec.tools.lsp.session import Session, path_of
from statec.tools.lsp.symbols import Kind

server = Session()

_ADD = "Add it"
_LONGEST_PREVIEW = 300  # seconds
_questions: set[asyncio.Task[None]] = set()  # asyncio keeps only weak references

# ---- The files ----


@server.feature(t.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
def _find_folders(_: t.DidChangeWorkspaceFoldersParams | t.InitializedParams) -> None:
    uris = [*server.workspace.folders] or filter(None, [server.workspace.root_uri])
    server.project.folders = [path_of(uri) for uri in uris]


@server.feature(t.INITIALIZED)
def _initialized(params: t.InitializedParams) -> None:
    _find_folders(params)
    workspace = server.client_capabilities.workspace
    watching = workspace.did_change_watched_files if workspace else None
    if watching and watching.dynamic_registration:
        watchers = [t.FileSystemWatcher("**/*.{yaml,yml,json}")]
        options = t.DidChangeWatchedFilesRegistrationOptions(watchers)
        registration = t.Registration("specs", t.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
        server.client_register_capability(t.RegistrationParams([registration]))


@server.feature(t.TEXT_DOCUMENT_DID_OPEN)
def _opened(params: t.DidOpenTextDocumentParams) -> None:
    server.update(params.text_document.uri, params.text_document.version)


@server.feature(t.TEXT_DOCUMENT_DID_CHANGE)
def _changed(params: t.DidChangeTextDocumentParams) -> None:
    server.update(params.text_document.uri, params.text_document.version)


@server.feature(t.TEXT_DOCUMENT_DID_CLOSE)
def _closed(params: t.DidCloseTextDocumentParams) -> None:
    server.close(params.text_document.uri)


@server.feature(t.TEXT_DOCUMENT_DID_SAVE)
def _saved(_: t.DidSaveTextDocumentParams) -> None:
    server.check_soon()


@server.feature(t.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def _changed_on_disk(_: t.DidChangeWatchedFilesParams) -> None:
    server.check_soon()


# ---- Reading ----


@server.feature(t.TEXT_DOCUMENT_HOVER)
def _hover(params: t.HoverParams) -> t.Hover | None:
    position = server.position(params.text_document.uri, params.position)
    for mention, index in known_mentions(server.project, position):
        if mention.symbol and (text := describe(mention.symbol, index, server.project)):
            content = t.MarkupContent(t.MarkupKind.Markdown, text)
            return t.Hover(content, server.positions().range(mention.span))
    return None


@server.feature(t.TEXT_DOCUMENT_DEFINITION)
def _definition(params: t.DefinitionParams) -> list[t.Location] | None:
    position = server.position(params.text_document.uri, params.position)
    symbols = filter(None, (each.symbol for each, _ in known_mentions(server.project, position)))
    spans = {span.start: span for symbol in symbols for span in reversed(symbol.declarations)}
    return list(map(partial(server.location, server.positions()), spans.values())) or None


@server.feature(t.TEXT_DOCUMENT_REFERENCES)
def _references(params: t.ReferenceParams) -> list[t.Location] | None:
    found = references(server.project, server.position(params.text_document.uri, params.position))
    declared = {span.start for symbol in found.symbols for span in symbol.declarations}
    spans = (
        s for s in found.spans if params.context.include_declaration or s.start not in declared
    )
    return list(map(partial(server.location, server.positions()), spans)) or None


@server.feature(t.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def _outline(params: t.DocumentSymbolParams) -> list[t.DocumentSymbol] | None:
    index = server.project.index(path := path_of(params.text_document.uri))
    return outline(index, path, server.positions()) if index else None


@server.feature(t.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, LEGEND)
def _semantic_tokens(params: t.SemanticTokensParams) -> t.SemanticTokens | None:
    index = server.project.index(path := path_of(params.text_document.uri))
    return t.SemanticTokens(semantic_tokens(index, path, server.positions())) if index else None


@server.feature("statec/isSpec")
def _is_spec(params: Any) -> bool:
    """Takes `{uri}`. True for a spec's scenarios too."""
    return server.project.spec_of(path_of(params.uri)) is not None


@server.feature("statec/diagram")
async def _diagram(params: Any) -> dict[str, str]:
    """Takes `{uri}`, and gives `{svg}` or `{error}`."""
    spec = server.project.spec_of(path_of(params.uri))
    if spec is None:
        return {"error": "this file is no statec spec"}
    try:
        picture = draw(server.project.analysis(spec).checked_plan().machine)
        return {"svg": await asyncio.to_thread(to_svg, picture)}
    except SpecError as error:
        first = next(each for each in error.diagnostics if each.severity == "error")
        return {"error": f"{Path(first.span.source.path).name}:{first.span.line}: {first.message}"}
    except UsageError as error:
        return {"error": str(error)}


# ---- Writing ----


@server.feature(t.TEXT_DOCUMENT_COMPLETION, t.CompletionOptions(trigger_characters=[".", "("]))
def _completion(params: t.CompletionParams) -> list[t.CompletionItem] | None:
    found = completions(server.project, server.position(params.text_document.uri, params.position))
    if found is None:
        return None
    typed, items = server.positions().range(found.typed), list[t.CompletionItem]()
    for symbol in found.symbols:
        colon = ": " if symbol.kind is Kind.KEY and not found.has_colon else ""
        doc = documentation(symbol)
        items.append(
            t.CompletionItem(
                label=symbol.name,
                kind=APPEARANCES[symbol.kind].completion,
                detail=symbol.detail or symbol.kind.value,
                documentation=t.MarkupContent(t.MarkupKind.Markdown, doc) if doc else None,
                sort_text=f"{len(items):05}",
                text_edit=t.TextEdit(typed, symbol.name + colon),
            )
        )
    return items


@server.feature(t.TEXT_DOCUMENT_CODE_ACTION, t.CodeActionOptions([t.CodeActionKind.QuickFix]))
def _quick_fixes(params: t.CodeActionParams) -> list[t.CodeAction] | None:
    path, project = path_of(params.text_document.uri), server.project
    spec = project.source(path) if project.is_spec(path) else None
    locate, actions = partial(server.location, server.positions()), []
    for diagnostic in server.diagnostics_in(path):
        shown = for_editor(diagnostic, locate)
        if params.range.start.line <= shown.range.start.line <= params.range.end.line:
            actions += [
                t.CodeAction(
                    title=fix.title,
                    kind=t.CodeActionKind.QuickFix,
                    diagnostics=[shown],
                    is_preferred=fix.is_preferred,
                    edit=server.workspace_edit([fix.edit]),
                )
                for fix in fixes_for(diagnostic, spec)
            ]
    return actions or None


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except RenameError as error:
        raise JsonRpcException(str(error), t.LSPErrorCodes.RequestFailed.value) from None


@server.feature(t.TEXT_DOCUMENT_PREPARE_RENAME)
def _prepare_rename(params: t.PrepareRenameParams) -> t.Range | None:
    position = server.position(params.text_document.uri, params.position)
    if not server.project.spec_of(position[0]):
        return None
    with _refusing():
        spans = renamable(server.project, position).spans
    return server.positions().range([span for span in spans if span.start <= position][-1])


@server.feature(t.TEXT_DOCUMENT_RENAME)
def _rename(params: t.RenameParams) -> t.WorkspaceEdit | None:
    position = server.position(params.text_document.uri, params.position)
    if not server.project.spec_of(position[0]):
        return None
    with _refusing():
        edits, migrations = rename(server.project, position, params.new_name)
    if migrations:
        before = {edit.start[0]: server.project.source(edit.start[0]) for edit in edits}
        _questions.add(task := asyncio.create_task(_offer(migrations, before)))
        task.add_done_callback(_questions.discard)
    return server.workspace_edit(edits)


async def _offer(migrations: list[Migration], before: dict[str, Source | None]) -> None:
    """Offers to add `migrate` rules, once the editor has applied the rename."""
    deadline = time.monotonic() + _LONGEST_PREVIEW
    while all(server.project.source(path) == source for path, source in before.items()):
        if time.monotonic() > deadline:
            return
        await asyncio.sleep(0.05)
    specs = ", ".join(dict.fromkeys(Path(each.spec).name for each in migrations))
    rules = ", ".join(dict.fromkeys(f"{each.old}: {each.new}" for each in migrations))
    question = f"Saves of {specs} hold the old name. To load them, add `migrate: {{{rules}}}`."
    choices = [t.MessageActionItem(_ADD), t.MessageActionItem("No saves exist yet")]
    answer = await server.window_show_message_request_async(
        t.ShowMessageRequestParams(t.MessageType.Info, question, choices)
    )
    if answer and answer.title == _ADD:
        edit = server.workspace_edit(migration_edits(server.project, migrations))
        await server.workspace_apply_edit_async(t.ApplyWorkspaceEditParams(edit, "Add `migrate`"))
