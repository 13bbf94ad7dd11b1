"""Changes to a spec's text that keep its layout."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import NamedTuple

from statec.diagnostics import Position, Source, Span
from statec.expand.keys import CHILD_KEYS, entries_of, items_of
from statec.syntax.tree_reader import is_empty
from statec.syntax.yaml_nodes import Lines, Mapping, Node, Scalar, Sequence
from statec.tools.lsp.trees import end_of, tolerant_tree

_BEHAVIOUR_KEYS = (*CHILD_KEYS, "sequence", "templates", "functions", "transitions")


class Edit(NamedTuple):
    start: Position
    end: Position
    text: str


def replacing(span: Span, text: str) -> Edit:
    return Edit(span.start, span._replace(column=span.column + span.length).start, text)


def inserting(place: Span, text: str) -> Edit:
    return Edit(place.start, place.start, text)


def applied(source: Source, edits: Iterable[Edit]) -> str:
    lines, parts, done = Lines(source), [], 0
    for edit in sorted(edit for edit in edits if edit.start[0] == source.path):
        start, end = (lines.index(Span(source, *each[1:])) for each in (edit.start, edit.end))
        parts += [source.text[done:start], edit.text]
        done = end
    return "".join([*parts, source.text[done:]])


def adding(source: Source, key: str, item: str | dict[str, str]) -> Edit | None:
    """Adds an item to one of the machine's lists, or entries to one of its mappings."""
    top, _ = tolerant_tree(source)
    if not isinstance(top, Mapping) or not top.entries:
        return None
    spell = json.dumps if top.in_brackets else str  # the file may be JSON
    is_list = isinstance(item, str)
    if isinstance(item, str):
        flow, block, bracketed = spell(item), [f"- {item}"], f"[{spell(item)}]"
    else:
        block = [f"{spell(name)}: {spell(value)}" for name, value in item.items()]
        flow = ", ".join(block)
        bracketed = f"{{{flow}}}"
    margin = " " * (top.span.column - 1)
    indented = "".join(f"\n{margin}  {line}" for line in block)
    if key not in top.entries:
        keys = [entry.key for entry in top.entries.values()]
        if top.in_brackets:
            return inserting(keys[0].span, f"{spell(key)}: {bracketed}, ")
        if after := next((each.span for each in keys if each.text in _BEHAVIOUR_KEYS), None):
            return inserting(_above_comments(after), f"{margin}{key}:{indented}\n")
        return inserting(_line_end(end_of(top)), f"\n{margin}{key}:{indented}")
    node = top.entries[key].value
    if isinstance(node, Scalar) and is_empty(node):
        span = node.span._replace(length=node.end - node.start)
        return replacing(span, bracketed if span.length else f" {bracketed}")
    if isinstance(node, Scalar) and is_list and not top.in_brackets:
        colon = source.text.index(":", top.entries[key].key.end) + 1
        text = f"{indented}\n{margin}  - "
        is_on_its_line = not source.text[colon : node.start].strip(" \t")
        return Edit(node.lines.span(colon).start, node.span.start, text) if is_on_its_line else None
    if not isinstance(node, Sequence if is_list else Mapping):
        return None
    if node.in_brackets:
        return _in_brackets(node, flow)
    margin = " " * (node.span.column - 1)
    return inserting(_line_end(end_of(node)), "".join(f"\n{margin}{line}" for line in block))


def _in_brackets(node: Node, text: str) -> Edit:
    if entries_of(node) or (isinstance(node, Sequence) and items_of(node)):
        return inserting(end_of(node), f", {text}")
    return inserting(node.span._replace(column=node.span.column + 1), text)


def line_of(span: Span) -> str:
    lines = span.source.text.split("\n", span.line)
    return lines[span.line - 1] if span.line <= len(lines) else ""


def _line_end(span: Span) -> Span:
    return span._replace(column=len(line_of(span)) + 1)


def _above_comments(key: Span) -> Span:
    """The start of the key's line, or of the comments just above it."""
    lines, number = key.source.text.split("\n", key.line), key.line
    while number > 1 and lines[number - 2].startswith("#"):
        number -= 1
    return key._replace(line=number, column=1)
