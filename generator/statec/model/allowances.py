"""Reads where a spec allows a warning: `# statec: allow NAME` comments, and `allow` keys."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator

from statec.diagnostics import Allowance, Allowances, Diagnostic, Position, Span
from statec.model.keys import WARNING_NAMES
from statec.model.outline import Outline
from statec.syntax.tree_reader import Fields, TreeReader
from statec.syntax.yaml_nodes import Lines, Mapping, Node, Scalar, Sequence

_COMMENT = re.compile(r"#[ \t]*statec:[ \t]*allow(?![\w-]):?([^#\n]*)")
_ITEM = re.compile(r"[^,\s](?:[^,]*[^,\s])?")
_CONTENT = re.compile(r"^[ \t]*[^#\s]", re.MULTILINE)
_CANNOT_RUN = ("unreachable", "never-fires", "always-first")
_DID_NOT_RUN = ("not-reached", "not-covered")


class AllowanceReader:
    def __init__(self, top: Node, tree: TreeReader) -> None:
        self._tree = tree
        self._found: list[Allowance] = []
        self._states: dict[Span, Fields] = {}
        if _COMMENT.search(top.span.source.text):
            self._read_comments(top)

    def read_keys(self, outline: Outline) -> None:
        for state in outline.nodes:
            self._states[state.span] = state.fields
            self._read_key(
                state.fields, state.span.start if state.parent else (state.span.source.path, 1, 1)
            )
            for node in self._tree.items(state.fields.value("transitions")):
                if isinstance(node, Mapping):
                    self._read_key(Fields(node.entries), node.span.start)

    def allowances(self, warnings: Iterable[Diagnostic]) -> Allowances:
        """Allowing that code cannot run also allows the tools' warnings that it did not run."""
        written = Allowances(self._found)
        implied: list[Allowance] = []
        for span in (w.span for w in warnings if w.name in _CANNOT_RUN and written.allows(w)):
            fields = self._states.get(span)
            end = _end(fields) if fields else span.start
            implied += (Allowance(name, span.start, end) for name in _DID_NOT_RUN)
        return Allowances([*self._found, *implied])

    def _read_key(self, fields: Fields, start: Position) -> None:
        for name in self._tree.scalars(fields.value("allow"), "`allow`"):
            self._add(name.span, name.text, start, _end(fields))

    def _read_comments(self, top: Node) -> None:
        source = top.span.source
        lines, text, path = Lines(source), source.text, source.path
        scalars = sorted(_scalars(top), key=lambda scalar: scalar.start)
        # A comment cannot stand inside a value of several lines, so it covers the whole value.
        last_lines = {scalar.span.line: lines.span(scalar.end - 1).line for scalar in scalars}
        content = None
        for comment in _COMMENT.finditer(text):
            if _is_in_scalar(comment.start(), scalars):
                continue
            line_start = lines.bounds(comment.start())[0]
            if content is None or content < line_start:
                below = _CONTENT.search(text, line_start)
                content = below.start() if below else len(text)
            line = lines.span(content).line
            end = (path, max(last_lines.get(line, line), line) + 1, 0)
            names = list(_ITEM.finditer(text, *comment.span(1)))
            for name in names:
                self._add(lines.span(name.start(), len(name[0])), name[0], (path, line, 1), end)
            if not names:
                span = lines.span(comment.start(), len(comment[0]))
                help = "add the name that the warning shows, as in `# statec: allow unused`"
                self._tree.problems.error(span, "`allow` names no warning", help)

    def _add(self, span: Span, name: str, start: Position, end: Position) -> None:
        if name in WARNING_NAMES:
            self._found.append(Allowance(name, start, end))
        elif len(name.split()) > 1:
            help = "put commas between names, and a second `#` before a remark"
            self._tree.problems.unknown(span, "warning", name, (), help)
        else:
            help = f"a spec can allow: {', '.join(WARNING_NAMES)}"
            self._tree.problems.unknown(span, "warning", name, WARNING_NAMES, help)


def _scalars(node: Node) -> Iterator[Scalar]:
    if isinstance(node, Scalar):
        yield node
    elif isinstance(node, Sequence):
        for item in node.items:
            yield from _scalars(item)
    elif isinstance(node, Mapping):
        for entry in node.entries.values():
            yield entry.key
            yield from _scalars(entry.value)


def _is_in_scalar(index: int, scalars: list[Scalar]) -> bool:
    count = bisect_right(scalars, index, key=lambda scalar: scalar.start)
    if not count:
        return False
    scalar = scalars[count - 1]
    is_after_header = scalar.style in ("|", ">") and index < scalar.lines.bounds(scalar.start)[1]
    return index < scalar.end and not is_after_header


def _end(fields: Fields) -> Position:
    """Where a mapping's last character is."""
    entry = max(fields.values(), key=lambda each: each.key.start)
    last = max((entry.key, *_scalars(entry.value)), key=lambda scalar: scalar.end)
    return last.lines.span(last.end - 1).start
