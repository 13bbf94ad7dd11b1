"""Rewords PyYAML's syntax errors for the author of a spec."""

from __future__ import annotations

import re

import yaml

from statec.diagnostics import Diagnostic
from statec.syntax.yaml_nodes import Lines
from statec.syntax.yaml_traps import missing_space_on_line

_PASTED = re.compile(r"^```|^[ -]*(?:\w+:)?\xa0", re.MULTILINE)
_CONFLICT_MARKER = re.compile(r"<{7} |={7}$|>{7} ")
_LINE_UP = "line it up with the keys or items that it belongs beside"


def error_indexes(error: yaml.MarkedYAMLError) -> tuple[int, int]:
    """Where the loader gave up, and where the thing that it was reading starts."""
    problem = error.problem_mark.index if error.problem_mark else 0
    return problem, error.context_mark.index if error.context_mark else problem


def pasting_mistake(lines: Lines, index: int) -> Diagnostic | None:
    """What a web page left behind, on the line of a syntax error or the one before."""
    start, end = lines.bounds(index)
    match = _PASTED.search(lines.source.text, lines.bounds(max(start - 1, 0))[0], end)
    if match is None:
        return None
    if match.group() == "```":
        return Diagnostic(lines.span(match.start(), 3), "a Markdown fence is not YAML", "remove it")
    span = lines.span(match.end() - 1)
    return Diagnostic(span, "this is a no-break space", "type an ordinary space in its place")


def explain(error: yaml.MarkedYAMLError, lines: Lines) -> Diagnostic:
    index, opening = error_indexes(error)
    span, text = lines.span(index), lines.source.text
    problem, context = error.problem or "", error.context or ""
    line_start, line_end = lines.bounds(index)
    if _CONFLICT_MARKER.match(text, line_start, line_end) or text.startswith("<" * 7, opening):
        return Diagnostic(lines.span(opening), "this file has an unresolved merge conflict")
    if text.startswith("\t", index):
        return Diagnostic(span, "YAML does not allow a tab here", "indent with spaces")
    if "simple key" in context:
        message = "expected `key: value` or `- item` on this line"
        help = "add the colon, or indent the line if it continues the one above"
        return missing_space_on_line(lines, opening) or Diagnostic(
            lines.span(opening), message, help
        )
    if "escape" in problem:
        help = "inside single quotes or a `|` block, a backslash is left for C"
        return Diagnostic(span, "YAML does not know this escape", help)
    if "quoted scalar" in context:
        return Diagnostic(lines.span(opening), "this quote is never closed")
    if context in ("while parsing a flow sequence", "while parsing a flow mapping"):
        closer = "]" if context.endswith("sequence") else "}"
        other = (lines.span(opening), "opened here")
        return Diagnostic(span, f"expected `,` or `{closer}`", labels=(other,))
    if "mapping values" in problem:
        return _misplaced_colon(lines, index)
    if "<block end>" in problem and not text[line_start:index].strip():
        other = (lines.span(opening), "the block starts here")
        return Diagnostic(
            span, "this line does not fit the indentation around it", _LINE_UP, (other,)
        )
    return Diagnostic(span, f"this is not valid YAML: {problem}")


def _misplaced_colon(lines: Lines, index: int) -> Diagnostic:
    line_start = lines.bounds(index)[0]
    if tight := missing_space_on_line(lines, max(line_start - 1, 0)):
        return tight
    if re.fullmatch(r" *(- +)?\w+", lines.source.text[line_start:index]):
        help = f"{_LINE_UP}, and check that the line above has its colon"
        return Diagnostic(lines.span(index), "this key continues the value above it", help)
    help = "put the value in quotes, or in a `|` block"
    return Diagnostic(lines.span(index), "YAML reads this `:` as the end of a key", help)
