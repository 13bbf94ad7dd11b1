"""A spec's templates, and the copy of one that each `use` stands for."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

from statec.diagnostics import Source, Span, SpecError, refuse
from statec.expand.arguments import Arguments, Item, parse_head, substituted
from statec.expand.keys import CHILD_KEYS, value_of
from statec.expand.scopes import LookupScope, StateRef
from statec.expand.text import Piece, Spliced, with_lookup
from statec.syntax.c_words import C_KEYWORDS, is_identifier
from statec.syntax.keys import STEP_KEYS, SYNONYMS
from statec.syntax.problems import counted, quoted
from statec.syntax.tree_reader import TreeReader
from statec.syntax.yaml_nodes import Entry, Mapping, Node, Scalar, Sequence

MAX_ARGUMENT = 10_000  # characters
MAX_SUBSTITUTED = 500_000  # characters that arguments add, in all


@dataclass(frozen=True, eq=False)
class Template:
    name: Scalar
    parameters: dict[str, Scalar | None]  # with their defaults
    body: Mapping


def read_templates(tops: Iterable[Node], tree: TreeReader) -> dict[str, Template]:
    """A template in a later file replaces an earlier one of the same name."""
    templates: dict[str, Template] = {}
    for top in tops:
        own: dict[str, Template] = {}
        for entry in tree.mapping(value_of(top, "templates"), "`templates`").values():
            try:
                name, items = parse_head(entry.key)
                parameters = _parameters(items)
            except SpecError as error:
                tree.problems.add(*error.diagnostics)
                continue
            fields = tree.fields(entry.value, "a template", STEP_KEYS, SYNONYMS)
            template = Template(name, parameters, Mapping(entry.value.span, fields))
            if (first := own.setdefault(name.text, template)) is not template:
                message, other = f"`{name.text}` is declared twice", (first.name.span, "also here")
                tree.problems.error(name.span, message, "rename one of them", other)
        templates |= own
    return templates


def _parameters(items: list[Item]) -> dict[str, Scalar | None]:
    parameters: dict[str, Scalar | None] = {}
    for keyword, value in items:
        name = keyword or value
        if not is_identifier(name.text) or name.text in C_KEYWORDS:
            help = "a parameter has no type: write `wait` or `wait = 1s`"
            refuse(name.span, f"{quoted(name.text)} cannot be the name of a parameter", help)
        if name.text in parameters:
            refuse(name.span, f"the parameter `{name.text}` is declared twice")
        parameters[name.text] = value if keyword else None
    return parameters


class Instantiator:
    def __init__(self, templates: dict[str, Template], tree: TreeReader) -> None:
        self._templates = templates
        self._problems = tree.problems
        # A `use` in a template is split into its arguments before any parameter in it is replaced.
        self._outer_arguments: dict[Scalar, Arguments] = {}
        self._substituted = 0
        self._names: dict[int, tuple[Span, str]] = {}  # by the identity of a use's span

    def names_behind(self, span: Span) -> list[str]:
        """The templates that a place came through."""
        return [self._names[id(at)][1] for at, _ in span.source.via if id(at) in self._names]

    def body(self, use: Scalar, place: StateRef) -> Node | None:
        """The template's keys for this `use`, or None after a mistake."""
        try:
            name, items = parse_head(use)
            template = self._templates[name.text]
            given = _matched(template, name, items)
        except SpecError as error:
            self._problems.add(*error.diagnostics)
            return None
        at = use.span._replace()  # a new object, by which this use is told from others of its line
        self._names[id(at)] = (at, name.text)
        via = ((at, f"`{name.text}` is used here"), *at.source.via)
        source, lookup = replace(template.name.span.source, via=via), LookupScope(place, at)
        outer = self._outer_arguments.get(use, {})
        arguments: dict[str, Scalar] = {}
        for parameter, default in template.parameters.items():
            if parameter in given:
                value: Scalar = with_lookup(self._filled(given[parameter], outer), lookup)
            else:
                assert default
                value = self._filled(_from(source, default), arguments)
            if len(value.text) > MAX_ARGUMENT:
                refuse(at, f"an argument grows to more than {MAX_ARGUMENT:,} characters")
            arguments[parameter] = value
        return self._copy(template.body, "", source, arguments)

    def _copy(self, node: Node, key: str, source: Source, arguments: Arguments) -> Node:
        span = Span(source, *node.span[1:])
        if isinstance(node, Scalar):
            scalar = _from(source, node)
            if key == "use":
                self._outer_arguments[scalar] = arguments
            return scalar if key in ("use", "doc") else self._filled(scalar, arguments)
        if isinstance(node, Sequence):
            items = [self._copy(item, key, source, arguments) for item in node.items]
            return Sequence(span, items, node.in_brackets)
        if not isinstance(node, Mapping):
            return node
        has_names = key in (*CHILD_KEYS, "phase")
        entries: dict[str, Entry] = {}
        for word, entry in node.entries.items():
            name = self._filled(_from(source, entry.key), arguments if has_names else {})
            if name.text in entries:
                first = (entries[name.text].key.span, "first given here")
                message = f"the key {quoted(name.text)} is given twice"
                self._problems.error(name.span, message, None, first)
            value = self._copy(entry.value, "" if has_names else word, source, arguments)
            entries[name.text] = Entry(name, value)
        return Mapping(span, entries, node.in_brackets, node.is_complete)

    def _filled(self, scalar: Scalar, arguments: Arguments) -> Scalar:
        present = (value for name, value in arguments.items() if name in scalar.text)
        if longest := max((len(value.text) for value in present), default=0):
            # Checked first as well, since one value can hold a long argument many times.
            most = longest * sum(scalar.text.count(name) for name in arguments)
            if most <= 4 * MAX_SUBSTITUTED:
                result = substituted(scalar, arguments)
                self._substituted += max(len(result.text) - len(scalar.text), 0)
                if self._substituted <= MAX_SUBSTITUTED:
                    return result
            refuse(scalar.span, f"arguments add more than {MAX_SUBSTITUTED:,} characters in all")
        return scalar


def _from(source: Source, scalar: Scalar) -> Spliced:
    """A copy of the scalar whose positions lead back through one `use`."""
    if isinstance(scalar, Spliced):
        pieces = [piece._replace(source=source) for piece in scalar.pieces]
    else:
        pieces = [Piece(scalar.text, scalar, 0, source)]
    span = Span(source, *scalar.span[1:])
    return Spliced(span, scalar.text, scalar.style, scalar.lines, scalar.start, scalar.end, pieces)


def _matched(template: Template, name: Scalar, items: list[Item]) -> dict[str, Scalar]:
    """The arguments by parameter. Raises SpecError."""
    names = list(template.parameters)
    help = f"it is declared as `{name.text}({', '.join(names)})`"
    given: dict[str, Scalar] = {}
    for position, (keyword, value) in enumerate(items):
        if keyword is None and position and items[position - 1].keyword:
            refuse(value.span, "an argument without a name follows one with a name", help)
        if keyword is None and position >= len(names):
            wanted = counted(len(names), "argument")
            refuse(value.span, f"`{name.text}` takes {wanted}, but is given {len(items)}", help)
        parameter = keyword.text if keyword else names[position]
        if keyword and parameter not in names:
            refuse(keyword.span, f"`{name.text}` has no parameter `{parameter}`", help)
        if keyword and parameter in given:
            refuse(keyword.span, f"`{parameter}` is given twice", help)
        given[parameter] = value
    for parameter, default in template.parameters.items():
        if default is None and parameter not in given:
            refuse(name.span, f"`{name.text}` needs an argument for `{parameter}`", help)
    return given
