"""A file's declarations, states and scenarios, as a tree."""

from __future__ import annotations

from lsprotocol import types

from statec.tools.lsp.kinds import APPEARANCES
from statec.tools.lsp.positions import Positions
from statec.tools.lsp.symbols import Index, Kind
from statec.tools.lsp.trees import end_of

_LEFT_OUT = (Kind.KEY, Kind.WORD, Kind.FLAG)


def outline(index: Index, path: str, positions: Positions) -> list[types.DocumentSymbol]:
    found = {
        span.start: (symbol.name, APPEARANCES[symbol.kind].outline, symbol.detail, span, body)
        for span, symbol, _, body in index.mentions
        if symbol and body and symbol.kind not in _LEFT_OUT and span.source.path == path
    }
    for (name, span), scenario in index.scenarios:
        found[span.start] = (name, types.SymbolKind.Method, "", span, scenario)
    items = []
    for name, kind, detail, span, body in found.values():
        start, end = positions.range(span).start, positions.range(span).end
        whole = types.Range(start, end)
        if body.span.source.path == path:
            whole.start = min(start, positions.outward(body.span.start))
            whole.end = max(end, positions.outward(end_of(body).start))
        if name.strip():
            items.append(types.DocumentSymbol(name, kind, whole, types.Range(start, end), detail))
    top: list[types.DocumentSymbol] = []
    around: list[types.DocumentSymbol] = []
    for item in sorted(items, key=lambda each: each.range.start):
        while around and item.range.start >= around[-1].range.end:
            around.pop()
        if around and item.range.end <= around[-1].range.end and item.range != around[-1].range:
            around[-1].children = [*(around[-1].children or ()), item]
        else:
            top.append(item)
        around.append(item)
    return top
