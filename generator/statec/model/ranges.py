"""Reads `ranges`: the values that a search should try."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction

from statec.model.c_types import is_void, may_be_scalar
from statec.model.machine import Child, Signature, ValueRange
from statec.model.names import SymbolTable
from statec.syntax import c_ast as c
from statec.syntax.problems import quoted
from statec.syntax.tree_reader import BOOLEANS, TreeReader
from statec.syntax.yaml_nodes import Node, Scalar, Sequence

_NUMBER = r"([-+]?(?:0[xX][0-9a-fA-F]{1,16}|[0-9]{1,30}(?:\.[0-9]{1,30})?))"
NUMBER_PATTERN = rf"^{_NUMBER}$"
RANGE_PATTERN = rf"^{_NUMBER} *\.\. *{_NUMBER}$"
FRAME_LENGTH = "dt"


def read_ranges(
    node: Node | None, tree: TreeReader, names: SymbolTable, phases: Iterable[Signature]
) -> Iterator[ValueRange]:
    entries = tree.mapping(node, "`ranges`")
    subjects = dict(_subjects(names, phases)) if entries else {}
    for subject, entry in entries.items():
        is_time = subject == FRAME_LENGTH
        if not is_time:
            in_children = dict(_subjects_along(subject, names.children))
            _check_subject(entry.key, in_children | subjects, names)
        items = tree.items(entry.value)
        are_bools = all(isinstance(i, Scalar) and i.text.lower() in BOOLEANS for i in items)
        if items and (are_bools or isinstance(entry.value, Sequence)) and not is_time:
            if values := tuple(sorted(set(_listed(items, tree)))):
                yield ValueRange(entry.key.span, subject, values[0], values[-1], values, are_bools)
        elif ends := _ends(entry.value, tree):
            if is_time and (ends[0] < 0 or ends[1] == 0):
                message = "the range of `dt` must start at 0 or above, and end above 0"
                tree.problems.error(entry.value.span, message)
            yield ValueRange(entry.key.span, subject, *ends)


def _ends(node: Node, tree: TreeReader) -> tuple[Fraction, Fraction] | None:
    if not (scalar := tree.scalar(node, "a range, such as `0..10`,")):
        return None
    if not (match := re.match(RANGE_PATTERN, scalar.text)):
        message = f"{quoted(scalar.text)} is not a range"
        help = "write two numbers, such as `0..10`, or a list, such as `[1, 5]` or `[false]`"
        tree.problems.error(scalar.span, message, help)
        return None
    low, high = map(_number, match.groups())
    if low > high:
        tree.problems.error(scalar.span, "this range is empty", f"write `{match[2]}..{match[1]}`")
    return low, high


def _listed(items: list[Node], tree: TreeReader) -> Iterator[Fraction]:
    for item in items:
        if scalar := tree.scalar(item, "a number"):
            if re.match(NUMBER_PATTERN, scalar.text):
                yield _number(scalar.text)
            elif scalar.text.lower() in BOOLEANS:
                yield Fraction(BOOLEANS[scalar.text.lower()])
            else:
                message = f"{quoted(scalar.text)} is not a number, `true` or `false`"
                tree.problems.error(scalar.span, message)


def _number(text: str) -> Fraction:
    return Fraction(int(text, 16)) if "x" in text.lower() else Fraction(text)


def _check_subject(key: Scalar, subjects: dict[str, c.CType], names: SymbolTable) -> None:
    if ctype := subjects.get(key.text):
        if ctype.pointer or is_void(ctype) or not may_be_scalar(ctype):
            names.problems.error(key.span, f"`{key.text}` is not a number, so it has no range")
    elif key.text.partition(".")[0] not in names.excused:
        help = "name an input, an `event.parameter`, a call, `child.input.NAME` or `child.CALL`"
        names.problems.unknown(key.span, "input, parameter or call", key.text, subjects, help)


def _subjects(names: SymbolTable, phases: Iterable[Signature]) -> Iterator[tuple[str, c.CType]]:
    for name, symbol in names.symbols.items():
        match symbol.declaration:
            case c.Variable(type=ctype) if symbol.binding is c.Binding.INPUT:
                yield name, ctype
            case Signature(result=c.CType() as ctype) if symbol.binding is c.Binding.CALL:
                yield name, ctype
    for each in (*names.events.values(), *phases):
        yield from ((f"{each.name}.{p.name}", p.type) for p in each.parameters)


def _subjects_along(path: str, children: Mapping[str, Child]) -> Iterator[tuple[str, c.CType]]:
    """The inputs and calls of each descendant that a path leads through, as the tools name them."""
    prefix = ""
    for word in path.split("."):
        if word not in children:
            return
        machine, prefix = children[word].machine, f"{prefix}{word}."
        yield from ((f"{prefix}input.{field.name}", field.type) for field in machine.inputs)
        yield from ((prefix + call.name, call.result) for call in machine.calls if call.result)
        children = machine.children
