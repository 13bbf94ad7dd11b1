"""Finds C that YAML reads as something else, and says how to write it.

YAML has already cut such a value short, so its real extent is found again here, by C's rules.
"""

from __future__ import annotations

import re
from typing import NamedTuple

from statec.diagnostics import Diagnostic
from statec.syntax.yaml_nodes import Lines

_LONGEST_LINE = 2000
LONGEST_CORRECTION = 120
_QUOTED = r""""(?:[^"\\]|\\.)*"|'(?:[^']|'')*'"""
_KEY = rf"(?:[\w.<-]+|{_QUOTED}) *:[ \t]+"
_BLOCK_HEAD = re.compile(rf" *(?:- +)*(?:{_KEY})?")
_FLOW_PUNCTUATION = re.compile(rf"(?:[\s\[\]{{}},]|{_KEY})*")
_C_PIECE = re.compile(r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\\w*.)'|\s+#|\s+|.""")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_YAML_TAG = re.compile(r"!<|!!(?:str|int|float|bool|null|map|seq|set|omap|binary|python)\b")
_TIGHT_KEY = re.compile(r"[A-Za-z_][\w.]*:(?=[^\s:])")

NO_TAGS = "YAML tags are not supported"
NO_SHARING = "anchors, aliases and `<<` are not supported"
SHARING_HELP = "write the text out, or put shared behaviour on a parent state"


class Trap(NamedTuple):
    diagnostic: Diagnostic
    start: int  # the offsets of the text that YAML misread
    end: int


def trap_at(lines: Lines, start: int, in_brackets: bool) -> Trap | None:
    """The trap in the unquoted value that starts at an offset, if there is one."""
    end = _value_end(lines, start, in_brackets)
    value = lines.source.text[start:end]
    cause = _cause(value, in_brackets)
    if cause is None:
        return None
    offset, message = cause
    help = (
        "write a plain value" if _YAML_TAG.match(value) else _help(lines, start, end, in_brackets)
    )
    if message == NO_SHARING:
        help = SHARING_HELP
    span = lines.span(start + offset, 1 if offset else len(value))
    return Trap(Diagnostic(span, message, help), start, end)


def trap_on_line(lines: Lines, index: int) -> Trap | None:
    """The first trap on the line of a syntax error."""
    text = lines.source.text
    line_start, line_end = lines.bounds(index)
    if line_end - line_start > _LONGEST_LINE:
        return None
    start = _skip(_BLOCK_HEAD, text, line_start, line_end)
    if not text.startswith(("[", "{"), start):
        has_head = bool(text[line_start:start].strip())
        return trap_at(lines, start, in_brackets=False) if has_head else None
    while (start := _skip(_FLOW_PUNCTUATION, text, start, line_end)) < line_end:
        if text[start] == "#":
            break
        if trap := trap_at(lines, start, in_brackets=True):
            return trap
        start = max(_value_end(lines, start, in_brackets=True), start + 1)
    return None


def missing_space(lines: Lines, start: int) -> Diagnostic | None:
    """The mistake in `to:X`, if the text at an offset has that form."""
    match = _TIGHT_KEY.match(lines.source.text, start)
    if match is None:
        return None
    help = f"write `{_corrected(lines, start, match.end(), match.group() + ' ')}`"
    return Diagnostic(lines.span(match.end() - 1), "YAML needs a space after this colon", help)


def missing_space_on_line(lines: Lines, index: int) -> Diagnostic | None:
    start, end = lines.bounds(index)
    return missing_space(lines, end - len(lines.source.text[start:end].lstrip(" -")))


def _skip(pattern: re.Pattern[str], text: str, start: int, end: int) -> int:
    match = pattern.match(text, start, end)
    return match.end() if match else start


def _value_end(lines: Lines, start: int, in_brackets: bool) -> int:
    """Where a C programmer would see the value end. It is `start` if its brackets do not pair."""
    end = start
    closers: list[str] = []
    limit = min(lines.bounds(start)[1], start + _LONGEST_LINE)
    for match in _C_PIECE.finditer(lines.source.text, start, limit):
        piece = match.group()
        if piece.lstrip() == "#" or (in_brackets and not closers and piece in (",", "]", "}")):
            break
        if in_brackets and piece in _CLOSERS:
            closers.append(_CLOSERS[piece])
        elif closers and piece in _CLOSERS.values() and closers.pop() != piece:
            return start
        if not piece.isspace():
            end = match.end()
    return start if closers else end


def _cause(value: str, in_brackets: bool) -> tuple[int, str] | None:
    """Where in a value YAML goes astray, and what it does."""
    if _YAML_TAG.match(value):
        return 0, NO_TAGS
    if re.fullmatch(r"\*[\w-]+|&[\w-]+( +[^-+*/%&|^<>=!?\s].*)?", value):
        return 0, NO_SHARING
    if value.startswith("!"):
        return 0, "YAML reads a leading `!` as a tag, not as C's `not`"
    if value.startswith(("&", "*")):
        kind = "an anchor" if value[0] == "&" else "an alias"
        return 0, f"YAML reads a leading `{value[0]}` as {kind}"
    if value.startswith(("%", "@", "`", ",")):
        return 0, f"a YAML value cannot start with `{value[0]}`"
    if value.startswith(("'", '"')):
        match = re.match(_QUOTED, value)
        is_cut = match is not None and match.end() < len(value)
        return (match.end() - 1, "YAML ends the value at this quote") if match and is_cut else None
    match = re.search(r"(?<=\s)#|:(?=\s)" + (r"|[,?\[\]{}]" if in_brackets else ""), value)
    if match is None:
        return None
    messages = {
        "#": "YAML reads ` #` as a comment, and cuts the value off here",
        ":": "YAML reads `: ` as the end of a key",
        ",": "inside brackets, YAML splits the value at this comma",
    }
    other = f"inside brackets, YAML ends the value at this `{match.group()}`"
    return match.start(), messages.get(match.group(), other)


def _help(lines: Lines, start: int, end: int, in_brackets: bool) -> str:
    value = lines.source.text[start:end]
    if in_brackets and (match := re.fullmatch(r"([^?\"]*\S)( +\w+: .*)", value)):
        return f"add a comma: `{_corrected(lines, start, end, ','.join(match.groups()))}`"
    if value.startswith("!"):
        spelled = f"not {value[1:].lstrip()}"
        if _cause(spelled, in_brackets) is None:
            return f"write `{_corrected(lines, start, end, spelled)}`, or put the value in quotes"
    if "'" in value and not re.search(r'["\\]', value):
        safe = f'"{value}"'
    else:
        safe = "'" + value.replace("'", "''") + "'"
    other_way = "put each item on its own line" if in_brackets else "use a `|` block"
    return f"write `{_corrected(lines, start, end, safe)}`, or {other_way}"


def _corrected(lines: Lines, start: int, end: int, replacement: str) -> str:
    line_start, line_end = lines.bounds(start)
    if line_end - line_start > LONGEST_CORRECTION:
        return replacement
    text = lines.source.text
    return (text[line_start:start] + replacement + text[end:line_end]).strip()
