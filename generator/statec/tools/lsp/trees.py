"""Reads as much as it can of YAML that is being typed."""

from __future__ import annotations

from collections.abc import Iterator

from statec.diagnostics import Source, Span, SpecError
from statec.expand.keys import items_of
from statec.expand.tokens import TOKEN
from statec.syntax.problems import Problems
from statec.syntax.tree_reader import is_empty
from statec.syntax.yaml_nodes import Broken, Lines, Mapping, Node, Scalar, Sequence
from statec.syntax.yaml_tree import read_tree
from statec.tools.lsp.symbols import Word

_CLOSERS = {"(": ")", "[": "]", "{": "}", '"': '"', "'": "'"}
_MOST_READINGS = 20
_MOST_READ = 1_000_000  # characters, in all the readings after the first


def tolerant_tree(source: Source) -> tuple[Node, bool]:
    """The tree, and whether it is whole. A line that stops YAML is closed, or else blanked."""
    lines, text = source.text.split("\n"), source.text
    for _ in range(min(_MOST_READINGS, 1 + _MOST_READ // (len(text) + 1))):
        problems = Problems()
        try:
            tree = read_tree(Source(source.path, text), problems)
            return tree, text is source.text and not problems.errors
        except SpecError as error:
            last = (problems.errors or error.diagnostics)[-1]
        filled = [i for i, line in enumerate(lines[: last.span.line]) if line.strip()]
        if not filled:
            break
        # YAML stops some lines after a bracket or a quote that is left open.
        places = (last.span, *(span for span, _ in last.labels))
        marked = (span.line - 1 for span in places if span.line <= len(lines))
        if (opener := next((i for i in marked if closed(lines[i]) != lines[i]), None)) is None:
            lines[filled[-1]] = ""
        else:
            lines[opener] = closed(lines[opener])
        text = "\n".join(lines)
    return Mapping(Span(source, 1, 1), {}), False


def closed(line: str) -> str:
    """The line with each bracket and quote closed that it leaves open."""
    closers: list[str] = []
    for token in TOKEN.finditer(line):
        if token[0] == "#":
            line = line[: token.start()] if closers else line
            break
        if closers and token[0] == closers[-1]:
            closers.pop()
        elif token[0] in _CLOSERS:
            closers.append(_CLOSERS[token[0]])
    return line + "".join(reversed(closers))


def scalars_of(node: Node | None) -> Iterator[Scalar]:
    """A value, or the items of a list. One that YAML misread is taken as it was typed."""
    for item in items_of(node):
        if isinstance(item, Scalar) and not is_empty(item):
            yield item
        elif isinstance(item, Broken):
            lines = Lines(item.span.source)
            start = lines.index(item.span)
            if lines.source.text.startswith(item.text, start):
                yield Scalar(item.span, item.text, "", lines, start, start + len(item.text))


def word_of(scalar: Scalar) -> Word:
    """The scalar as a Word, whose span leaves out any quotes."""
    return Word(scalar.text, scalar.span_at(0, len(scalar.text)))


def end_of(node: Node) -> Span:
    """The place just after its last scalar."""
    if isinstance(node, Mapping) and node.entries:
        last = next(reversed(node.entries.values()))
        return end_of(last.value)
    if isinstance(node, Sequence) and node.items:
        return end_of(node.items[-1])
    if isinstance(node, Scalar):
        typed = node.lines.source.text[node.start : node.end]
        return node.lines.span(node.start + len(typed.rstrip()))
    return node.span
