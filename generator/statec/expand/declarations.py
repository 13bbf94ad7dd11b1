"""Merges the declarations of several files by name, and orders them by what they use."""

from __future__ import annotations

from collections.abc import Container, Iterator
from typing import NamedTuple

from statec.diagnostics import SpecError
from statec.expand.text import detached, part_of, pieces_of, spliced
from statec.expand.tokens import split_at_commas, tokens
from statec.syntax import c_ast as c
from statec.syntax.c_parser import parse_prototype, parse_variables
from statec.syntax.c_printer import Printer
from statec.syntax.cycles import cycle_text, depth_first_order
from statec.syntax.problems import Problems
from statec.syntax.yaml_nodes import Node, Scalar

VARIABLE_KEYS = ("constants", "inputs", "data")
PROTOTYPE_KEYS = ("events", "internal", "calls", "phases", "functions")


class Declared(NamedTuple):
    node: Node
    name: str = ""  # none if it does not parse, which the model reports
    shape: str = ""  # what a later file may not change
    reads: frozenset[str] = frozenset()
    variable: c.Variable | None = None


def declared_by(node: Node, key: str, types: Container[str]) -> list[Declared]:
    """One for each name in an item of `key`."""
    if not isinstance(node, Scalar):
        return [Declared(node)]
    try:
        if key in VARIABLE_KEYS:
            return list(_variables(node, types))
        if key not in PROTOTYPE_KEYS:
            return [Declared(node, node.text.strip())]
        prototype = parse_prototype(detached(node.text), types)
    except SpecError:
        return [Declared(node)]
    spell, is_callable = Printer().declaration, key in ("calls", "functions")
    # A transition reads an event's parameters by name, so those names are part of its prototype.
    parameters = (spell(p.type, "" if is_callable else p.name) for p in prototype.parameters)
    head = spell(prototype.result, prototype.name) if is_callable and prototype.result else ""
    return [Declared(node, prototype.name, f"{head or prototype.name}({', '.join(parameters)})")]


def _variables(scalar: Scalar, types: Container[str]) -> Iterator[Declared]:
    """`int a, *b` becomes `int a` and `int *b`."""
    text, plain = scalar.text, detached(scalar.text)
    variables = parse_variables(plain, types)
    stretches = split_at_commas(text, 0, len(text))
    first = plain.lines.index(variables[0].span)
    base = next((t.start() for t in tokens(text[:first]) if t[0] == "*"), first)
    for variable, (start, end) in zip(variables, stretches, strict=True):
        node = scalar
        if variable is not variables[0]:
            gap = pieces_of(scalar)[0].with_text("" if text[base - 1].isspace() else " ")
            node = spliced(
                [*pieces_of(scalar, 0, base), gap, *pieces_of(scalar, start, end)], scalar
            )
        elif variables[1:]:
            node = part_of(scalar, start, end)
        reads = frozenset(each.text for each in variable.walk() if isinstance(each, c.Name))
        shape = Printer().declaration(variable.type)
        yield Declared(node, variable.name, shape, reads, variable)


def merged_by_name(
    written: list[tuple[int, Declared]], key: str, problems: Problems
) -> list[Declared]:
    """Replaces each declaration with a later file's. The model reports a repeat within one file."""
    merged: list[Declared] = []
    places: dict[str, tuple[int, int]] = {}
    for file, new in written:
        index, earlier_file = places.get(new.name, (len(merged), file))
        if not new.name or earlier_file == file:
            index = len(merged)
            merged.append(new)
        else:
            old, merged[index] = merged[index], new
            if old.shape != new.shape:
                noun = "type" if key in VARIABLE_KEYS else "prototype"
                message = f"`{new.name}` changes its {noun} from `{old.shape}` to `{new.shape}`"
                help = f"keep the {noun}, or choose another name"
                problems.error(new.node.span, message, help, (old.node.span, "inherited from here"))
        places[new.name] = (index, file)
    return merged


def ordered_by_use(declared: list[Declared], problems: Problems) -> list[Declared]:
    """Puts each declaration after those that its value reads, and otherwise keeps the order."""
    indexes = {each.name: index for index, each in enumerate(declared)}

    def needed(index: int) -> list[tuple[Declared, int]]:
        read = sorted(indexes[name] for name in declared[index].reads if name in indexes)
        return [(declared[each], each) for each in read]

    def report(first: Declared, cycle: list[int]) -> None:
        text = cycle_text([declared[index].name for index in cycle])
        message = f"the value of `{first.name}` depends on itself: {text}"
        help = "a value replaces the inherited one, and cannot read it"
        problems.error(first.node.span, message, help)

    return [declared[index] for index in depth_first_order(range(len(declared)), needed, report)]
