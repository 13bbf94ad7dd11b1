"""Reads `ranges`: the values that a search should try."""

from __future__ import annotations

import re
from collections.abc import Iterator
from fractions import Fraction

from statec.model.c_types import is_void, may_be_scalar
from statec.model.machine import Signature, ValueRange
from statec.model.names import Names
from statec.syntax import c_ast as c
from statec.syntax.problems import quoted
from statec.syntax.tree_reader import TreeReader
from statec.syntax.yaml_nodes import Node, Scalar

_NUMBER = r"([-+]?[0-9]{1,30}(?:\.[0-9]{1,30})?)"
RANGE_PATTERN = rf"^{_NUMBER} *\.\. *{_NUMBER}$"


def read_ranges(node: Node | None, tree: TreeReader, names: Names) -> Iterator[ValueRange]:
    entries = tree.mapping(node, "`ranges`")
    subjects = dict(_subjects(names)) if entries else {}
    for subject, entry in entries.items():
        _check_subject(entry.key, subjects, names)
        if not (scalar := tree.scalar(entry.value, "a range, such as `0..10`,")):
            continue
        if not (match := re.match(RANGE_PATTERN, scalar.text)):
            message = f"{quoted(scalar.text)} is not a range"
            tree.problems.error(scalar.span, message, "write two numbers, such as `0..10`")
            continue
        low, high = map(Fraction, match.groups())
        if low > high:
            tree.problems.error(
                scalar.span, "this range is empty", f"write `{match[2]}..{match[1]}`"
            )
        yield ValueRange(entry.key.span, subject, low, high)


def _check_subject(key: Scalar, subjects: dict[str, c.CType], names: Names) -> None:
    if ctype := subjects.get(key.text):
        if ctype.pointer or is_void(ctype) or not may_be_scalar(ctype):
            names.problems.error(key.span, f"`{key.text}` is not a number, so it has no range")
    elif key.text.partition(".")[0] not in names.excused:
        help = "a range is for an input, an `event.parameter`, or a call's result"
        names.problems.unknown(key.span, "input, parameter or call", key.text, subjects, help)


def _subjects(names: Names) -> Iterator[tuple[str, c.CType]]:
    for name, symbol in names.symbols.items():
        match symbol.declaration:
            case c.Variable(type=ctype) if symbol.binding is c.Binding.INPUT:
                yield name, ctype
            case Signature(result=c.CType() as ctype):
                yield name, ctype
    for event in names.events.values():
        yield from ((f"{event.name}.{p.name}", p.type) for p in event.parameters)
