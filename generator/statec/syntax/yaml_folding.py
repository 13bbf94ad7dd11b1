"""Finds a list item that is indented too far, so that YAML joins it to the line above.

C would read its `-` as a minus. A wrapped subtraction looks the same to YAML, so the two are told
apart by what stands on each side of the `-`, outside any brackets.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from statec.diagnostics import Diagnostic
from statec.syntax.yaml_nodes import Scalar

JOINED = "YAML joins this line to the one above, and its `-` becomes a minus"

_DASH = re.compile(r"\n[ \t]*(-)(?![-=>])")
_PIECE = re.compile(
    r"""(?P<comment>//.*|/\*.*?(?:\*/|$))|(?P<text>"(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'?)|\w+|\S"""
)
# These match a line's outline, in which brackets are empty and a string is `""`.
_ASSIGNS = re.compile(r"(?<![=!<>])=(?!=)|<<=|>>=")
_STEPS = re.compile(r"\+\+|--")
_STATEMENT = re.compile(r"(?:if|for|while|switch|do)\b|(?!sizeof\b)\w+ (?!and\b|or\b)\w")
_COMPARES = re.compile(r"[=!]=|(?<![-<>])[<>](?![<>])")
_LOGICAL = re.compile(r"&&|\|\||[?:]|\b(?:and|or)\b")
_UNFINISHED = re.compile(r"(?:[*/%&|^<>=!~?:,]|(?<!\+)\+|(?<!-)-|\b(?:and|or|not))$")
_OPERAND = re.compile(r"(?:[\w.]|->|\(\)|\[\])+;?")
_CALL = re.compile(r"(?!sizeof\b)\w(?:[\w.]|->|\(\)|\[\])*\(\)")
_KEPT = 200  # characters of the outline above a line, so that a huge value stays quick


class _Line(NamedTuple):
    start: int
    outline: str
    depth: int  # of the brackets that are open at its start


def folded_items(scalar: Scalar, in_list: bool) -> Iterator[Diagnostic]:
    """The list items that a plain value outside YAML's brackets has swallowed, up to an error."""
    text = scalar.lines.source.text
    if not _DASH.search(text, scalar.start, scalar.end):
        return
    fix = "line it up with the item above" if in_list else "make both lines list items"
    help = f"{fix}; to subtract, end the line above with `-`"
    above = ""
    for line in _lines(text, scalar.start, scalar.end):
        if above and not line.depth and not _UNFINISHED.search(above):
            span, rest = scalar.lines.span(line.start), line.outline[1:]
            if _is_item(above, rest, in_list, is_near=span.column <= scalar.span.column):
                yield Diagnostic(span, JOINED, help)
                return
            # Of all that can be subtracted, only a call is also an item.
            if in_list and _CALL.fullmatch(rest.partition(";")[0]):
                yield Diagnostic(span, JOINED, help, severity="warning", name="folded-call")
        above = (above + line.outline)[-_KEPT:]


def _lines(text: str, start: int, end: int) -> Iterator[_Line]:
    """The value, cut in front of each `-` that starts a line."""
    starts = [start, *(match.start(1) for match in _DASH.finditer(text, start, end))]
    depth = 0
    for first, last in zip(starts, [*starts[1:], end], strict=True):
        opened, pieces = depth, [""]
        for match in _PIECE.finditer(text, first, last):
            piece = '""' if match["text"] else match.group()
            depth -= depth > 0 and piece in (")", "]", "}")
            if not depth and not match["comment"]:
                is_next_word = re.match(r"\w\w", pieces[-1][-1:] + piece[0])
                pieces.append(f" {piece}" if is_next_word else piece)
            depth += piece in ("(", "[", "{")
        yield _Line(first, "".join(pieces), opened)


def _is_item(above: str, rest: str, in_list: bool, is_near: bool) -> bool:
    """Whether `- rest` is a list item. `is_near`: it is indented no further than the text above."""
    first = rest.partition(";")[0]
    if above.endswith(";") or _STATEMENT.match(first):
        return True
    if _ASSIGNS.search(first) or _STEPS.search(first):
        return True
    if _COMPARES.search(_LOGICAL.split(above)[-1]) and _COMPARES.search(_LOGICAL.split(first)[0]):
        return True
    if _ASSIGNS.search(above):
        return False
    if _STEPS.search(above) or _COMPARES.search(above):
        return bool(_STEPS.search(above))
    return in_list and (is_near or bool(_OPERAND.fullmatch(above) and _OPERAND.fullmatch(rest)))
