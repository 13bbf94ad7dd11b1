"""The colours of the names and the C in a file."""

from __future__ import annotations

from lsprotocol import types

from statec.tools.lsp.kinds import APPEARANCES
from statec.tools.lsp.positions import Positions
from statec.tools.lsp.symbols import Index

_OF_C = ("keyword", "type", "variable", "string", "number", "comment", "operator")
_TYPES = sorted({*_OF_C, *(each.token for each in APPEARANCES.values())} - {""})
LEGEND = types.SemanticTokensLegend(_TYPES, ["declaration"])


def semantic_tokens(index: Index, path: str, positions: Positions) -> list[int]:
    found = {span.start: (span, kind, False) for span, kind in index.tokens.items()}
    for span, symbol, _, _ in index.mentions:
        if symbol and (kind := APPEARANCES[symbol.kind].token):
            found[span.start] = (span, kind, span in symbol.declarations[:1])
    data: list[int] = []
    previous = end = types.Position(0, 0)
    lines = positions.lines(path)
    for place in sorted(place for place in found if place[0] == path):
        span, kind, is_declaration = found[place]
        # A token cannot pass the end of a line, and a comment in a block may.
        while span.length > 0 and span.line <= len(lines):
            part = positions.range(span)
            if end <= part.start < part.end:
                start, end = part.start, part.end
                gap = start.character - (previous.character if start.line == previous.line else 0)
                length = end.character - start.character
                data += (
                    start.line - previous.line,
                    gap,
                    length,
                    _TYPES.index(kind),
                    int(is_declaration),
                )
                previous = start
            rest = span.length - (len(lines[span.line - 1]) + 2 - span.column)
            span = span._replace(line=span.line + 1, column=1, length=rest)
    return data
