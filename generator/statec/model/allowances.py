"""Reads where a spec allows a warning: `# statec: allow NAME` comments, and `allow` keys."""

from __future__ import annotations

import re
import sys
from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator
from itertools import groupby

from statec.diagnostics import Allowance, Allowances, Diagnostic, Position, Span
from statec.expand.keys import scalars_in
from statec.expand.spec import Expansion
from statec.model.outline import Outline
from statec.model.shadowing import is_inherited
from statec.syntax.keys import WARNING_NAMES
from statec.syntax.tree_reader import Fields, TreeReader
from statec.syntax.yaml_nodes import Lines, Mapping, Node, Scalar

_COMMENT = re.compile(r"#[ \t]*statec:[ \t]*allow(?![\w-]):?([^#\n]*)")
_ITEM = re.compile(r"[^,\s](?:[^,]*[^,\s])?")
_CONTENT = re.compile(r"^[ \t]*[^#\s]", re.MULTILINE)
_CANNOT_RUN = ("unreachable", "never-fires", "always-first")
_DID_NOT_RUN = ("not-reached", "not-covered")


class AllowanceReader:
    def __init__(self, spec: Expansion, tree: TreeReader) -> None:
        self._tree = tree
        self._found: list[Allowance] = []
        self._states: dict[Span, Fields] = {}
        self._paths = [file.source.path for file in spec.files]
        self._bases = spec.bases
        for file in spec.files:
            if _COMMENT.search(file.source.text):
                self._read_comments(file.top)
        self.comments = Allowances(self._found)

    def read_keys(self, outline: Outline) -> None:
        for state in outline.nodes:
            self._states[state.span] = state.fields
            self._read_key(state.fields, state.span if state.parent else None)
            for node in self._tree.items(state.fields.value("transitions")):
                if isinstance(node, Mapping):
                    self._read_key(Fields(node.entries), node.span)

    def allowances(self, warnings: Collection[Diagnostic]) -> Allowances:
        """Allowing that code cannot run also allows the tools' warnings that it did not run."""
        found = [*self._found, *self._left_unused(warnings)]
        written = Allowances(found)
        for span in (w.span for w in warnings if w.name in _CANNOT_RUN and written.allows(w)):
            for start, end in _ranges(self._states.get(span, Fields()), span, span):
                found += (Allowance(name, start, end) for name in _DID_NOT_RUN)
        return Allowances(found)

    def _left_unused(self, warnings: Iterable[Diagnostic]) -> Iterator[Allowance]:
        """A machine need not use all of a base, and may put its own transitions first."""
        for warning in warnings:
            span, name = warning.span, warning.name
            is_spare = name in ("unused", "unreachable") and span.source.path in self._bases
            is_unused_end = name == "unreachable" and "carry" in self._states[span]
            is_overridden = name == "never-fires" and any(
                is_inherited(span, by=winner) for winner, _ in warning.labels
            )
            if is_spare or is_unused_end or is_overridden:
                yield Allowance(name, span.start, span.start)

    def _read_key(self, fields: Fields, head: Span | None) -> None:
        """`head` is where the state or the transition starts, and None for the machine."""
        for name in self._tree.scalars(fields.value("allow"), "`allow`"):
            if head or name.span.source.via:
                ranges = _ranges(fields, head or name.span, name.span)
            else:
                ranges = [((path, 1, 1), (path, sys.maxsize, 1)) for path in self._paths]
            for start, end in ranges:
                self._add(name.span, name.text, start, end)

    def _read_comments(self, top: Node) -> None:
        source = top.span.source
        lines, text, path = Lines(source), source.text, source.path
        scalars = sorted(scalars_in(top, with_keys=True), key=lambda scalar: scalar.start)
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


def _is_in_scalar(index: int, scalars: list[Scalar]) -> bool:
    count = bisect_right(scalars, index, key=lambda scalar: scalar.start)
    if not count:
        return False
    scalar = scalars[count - 1]
    is_after_header = scalar.style in ("|", ">") and index < scalar.lines.bounds(scalar.start)[1]
    return index < scalar.end and not is_after_header


def _ranges(fields: Fields, head: Span, beside: Span) -> list[tuple[Position, Position]]:
    """Where a mapping is written, in each file. A template counts only if `beside` is in it."""
    scalars = list(scalars_in(Mapping(head, fields), with_keys=True))
    spans = [span for each in (head, *(s.span for s in scalars)) for span in each.with_uses()]
    places = [span.start for span in spans if span.source.via is beside.source.via]
    places += (
        scalar.lines.span(scalar.end - 1).start
        for scalar in scalars
        if scalar.span.source.via is beside.source.via
    )
    by_file = [list(own) for _, own in groupby(sorted(places), lambda place: place[0])]
    return [(own[0], own[-1]) for own in by_file]
