"""Measures what the templates would grow to, so that a cycle or a huge result is never built."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from statec.diagnostics import Span, SpecError, refuse
from statec.expand.arguments import parse_head
from statec.expand.keys import children_of, items_of, scalars_in, value_of, written_states
from statec.expand.templates import Template
from statec.syntax.keys import MAX_STATES
from statec.syntax.tree_reader import TreeReader
from statec.syntax.yaml_nodes import Node

MAX_TEMPLATE_DEPTH = 32
MAX_VALUES = 100_000
MAX_CHARACTERS = 2_000_000


class _Size(NamedTuple):
    states: int = 0
    values: int = 0
    characters: int = 0
    depth: int = 0

    def plus(self, other: _Size) -> _Size:
        states, values, characters = (a + b for a, b in zip(self[:3], other[:3], strict=True))
        return _Size(states, values, characters, max(self.depth, other.depth))


class SizeChecker:
    """Checks the expanded size against the limits, and reports a `use` of an unknown template."""

    def __init__(self, templates: dict[str, Template], tree: TreeReader) -> None:
        self._templates = templates
        self._tree = tree
        self._sizes: dict[str, _Size] = {}
        self._open: list[str] = []

    def check(self, tops: Iterable[Node]) -> set[str]:
        """Returns the names of the templates that the files use."""
        total = _Size()
        for top in tops:
            for span, size in self._uses(top):
                total = total.plus(size)
                for count, limit, noun in (
                    (total.states, MAX_STATES, "states"),
                    (total.values, MAX_VALUES, "values"),
                    (total.characters, MAX_CHARACTERS, "characters"),
                ):
                    if count > limit:
                        refuse(
                            span, f"once expanded, the templates have more than {limit:,} {noun}"
                        )
        return set(self._sizes)

    def check_unused(self, template: Template) -> None:
        self._size(template.name.text, template.name.span)

    def _uses(self, top: Node) -> list[tuple[Span, _Size]]:
        found, problems = [], self._tree.problems
        for state in written_states(top):
            for use in self._tree.scalars(value_of(state, "use"), "`use`"):
                try:
                    name, _ = parse_head(use)
                except SpecError as error:
                    problems.add(*error.diagnostics)
                    continue
                if name.text in self._templates:
                    found.append((use.span, self._size(name.text, name.span)))
                else:
                    help = "declare it under `templates`, or name its file under `extends`"
                    problems.unknown(name.span, "template", name.text, self._templates, help)
        return found

    def _size(self, name: str, span: Span) -> _Size:
        if name in self._open:
            cycle = " -> ".join([*self._open[self._open.index(name) :], name])
            refuse(span, f"the template `{name}` uses itself: {cycle}")
        known = self._sizes.get(name)
        if len(self._open) + (known.depth if known else 1) > MAX_TEMPLATE_DEPTH:
            refuse(span, f"templates use each other more than {MAX_TEMPLATE_DEPTH} deep")
        if known:
            return known
        body = self._templates[name].body
        texts = [scalar.text for scalar in scalars_in(body)]
        states = sum(
            len([*children_of(state), *items_of(value_of(state, "sequence"))])
            for state in written_states(body)
        )
        size = _Size(states, len(texts) + 1, sum(map(len, texts)))
        self._open.append(name)
        for _, inner in self._uses(body):
            size = size.plus(inner)
        self._open.pop()
        self._sizes[name] = size._replace(depth=size.depth + 1)
        return self._sizes[name]
