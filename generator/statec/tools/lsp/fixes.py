"""Turns a diagnostic's help into edits."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from statec.diagnostics import Diagnostic, Source, Span
from statec.expand.keys import entries_of, items_of, scalars_in
from statec.syntax.c_words import is_identifier
from statec.syntax.yaml_nodes import Mapping, Node, Scalar, Sequence
from statec.syntax.yaml_traps import LONGEST_CORRECTION
from statec.tools.lsp.edits import Edit, adding, inserting, line_of, replacing
from statec.tools.lsp.trees import end_of, tolerant_tree

_QUOTED = re.compile(r"`([^`]*)`")
_CORRECTED_LINE = re.compile(r"(?:write|add a comma:) `(.*)`(?:, or .*)?")
# After these messages, what the help quotes can stand in place of the marked text,
_FOR_THE_SPAN = re.compile(
    r"an assignment in a condition|unknown unit|this range is empty|the digraph"
    r"|a duration has no comma|`run` needs a number"
)
# or in place of the name that the message quotes.
_FOR_THE_NAME = re.compile(r"can mean \d+|is a timer, not a value|is a state's own data$")
_DECLARED_UNDER = {"event": "events", "timer": "timers", "phase": "phases"}


class Fix(NamedTuple):
    title: str
    edit: Edit
    is_preferred: bool = False


def fixes_for(diagnostic: Diagnostic, spec: Source | None) -> Iterator[Fix]:
    """The quick fixes for a diagnostic. A missing name would be declared in `spec`."""
    yield from _replacements(diagnostic)
    if spec:
        yield from _declarations(diagnostic, spec)
    if diagnostic.severity == "warning" and not diagnostic.span.source.path.endswith(".json"):
        top, _ = tolerant_tree(diagnostic.span.source)
        if "remove it" in (diagnostic.help or "") and diagnostic.name == "unused":
            yield from _removal(diagnostic.span, top)
        yield _allowance(diagnostic, top)


def _replacements(diagnostic: Diagnostic) -> Iterator[Fix]:
    span, message, help = diagnostic.span, diagnostic.message, diagnostic.help or ""
    line, choices, named = line_of(span), _QUOTED.findall(help), _QUOTED.findall(message)
    place = None
    if "YAML" in message and (corrected := _CORRECTED_LINE.fullmatch(help)):
        if len(line) <= LONGEST_CORRECTION:  # for a longer line, the help has only a part
            place, choices = _found(line.strip(), span), [corrected[1]]
    elif help.startswith("did you mean") or _FOR_THE_NAME.search(message):
        place = _found(named[-1], span) if named else None
    elif "write `" in help and _FOR_THE_SPAN.match(message):
        place = span
        if line[span.column - 1 : span.column] in ("'", '"'):
            place = span._replace(column=span.column + 1, length=span.length - 2)
    elif "has no member" in message and help.startswith("write") and "..." not in help:
        place = _found(".".join(named), span)
    for choice in choices if place else ():
        assert place
        yield Fix(f"Write `{choice}`", replacing(place, choice), len(choices) == 1)


def _found(text: str, near: Span) -> Span | None:
    """Where the text stands on a span's line: around its start, or else after it."""
    for match in re.finditer(rf"(?<!\w){re.escape(text)}(?!\w)", line_of(near)):
        if match.end() >= near.column:
            return near._replace(column=match.start() + 1, length=len(text))
    return None


def _declarations(diagnostic: Diagnostic, spec: Source) -> Iterator[Fix]:
    match = re.fullmatch(r"unknown (event|timer|phase|name) `(.*)`", diagnostic.message)
    if not match or not is_identifier(name := match[2]):
        return
    span = diagnostic.span
    after = line_of(span)[span.column - 1 :].partition(name)[2].lstrip()
    if match[1] != "name":
        choices = [(_DECLARED_UNDER[match[1]], name)]
    elif after.startswith("("):
        choices = [("calls", f"void {name}()")] if re.match(r"\(\s*\)", after) else []
        choices += [("extern", name)]
    else:
        choices = [("inputs", f"bool {name}"), ("data", f"int {name}"), ("extern", name)]
        choices += [("constants", f"int {name} = 0")] if name.isupper() else []
    for key, item in choices:
        if edit := adding(spec, key, item):
            yield Fix(f"Declare `{item}` under `{key}`", edit)


def _removal(span: Span, node: Node) -> Iterator[Fix]:
    """The fix that removes the list item at the span, if that item declares nothing else."""
    for entry in entries_of(node).values():
        items = items_of(entry.value)
        for i, item in enumerate(items):
            if not isinstance(item, Scalar):
                yield from _removal(span, item)
            elif item.span.start <= span.start < end_of(item).start and _declares_one(item):
                assert isinstance(node, Mapping)
                if edit := _without(node, entry.key, entry.value, i):
                    yield Fix(f"Remove `{item.text}`", edit)


def _declares_one(item: Scalar) -> bool:
    return "," not in re.sub(r"\(.*\)|\{.*\}", "", item.text) and "\n" not in item.text


def _without(holder: Mapping, key: Scalar, value: Node, index: int) -> Edit | None:
    items = items_of(value)
    item = items[index]
    if isinstance(value, Sequence) and value.in_brackets:
        if index:
            return Edit(end_of(items[index - 1]).start, end_of(item).start, "")
        return Edit(item.span.start, (items[1].span if items[1:] else end_of(item)).start, "")
    if holder.in_brackets or line_of(key.span)[: key.span.column - 1].strip():
        return None
    path, first = key.span.source.path, (item if len(items) > 1 else key).span.line
    return Edit((path, first, 1), (path, end_of(item).line + 1, 1), "")


def _allowance(diagnostic: Diagnostic, top: Node) -> Fix:
    """The fix that adds an `allow` comment. It goes above the value, which cannot hold one."""
    span = diagnostic.span
    around = (s for s in scalars_in(top) if s.span.start <= span.start < end_of(s).start)
    first = next((scalar.span for scalar in around), span)
    line = line_of(first)
    comment = f"{line[: len(line) - len(line.lstrip())]}# statec: allow {diagnostic.name}\n"
    return Fix(f"Allow `{diagnostic.name}` here", inserting(first._replace(column=1), comment))
