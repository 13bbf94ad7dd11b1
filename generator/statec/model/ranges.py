"""Reads `ranges`: the values that a search should try."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction

from statec.model.c_types import is_void, may_be_scalar
from statec.model.machine import Signature, ValueRange
from statec.model.names import SymbolTable
from statec.syntax import c_ast as c
from statec.syntax.problems import quoted
from statec.syntax.tree_reader import TreeReader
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
            _check_subject(entry.key, subjects, names)
        if isinstance(entry.value, Sequence) and entry.value.items and not is_time:
            if values := sorted(set(_listed(entry.value, tree))):
                yield ValueRange(entry.key.span, subject, values[0], values[-1], tuple(values))
        elif ends := _ends(entry.value, tree):
            if is_time and (ends[0] < 0 or ends[1] == 0):
                message = "a frame's length is never negative, and must be able to exceed 0"
                tree.problems.error(entry.value.span, message)
            yield ValueRange(entry.key.span, subject, *ends)


def _ends(node: Node, tree: TreeReader) -> tuple[Fraction, Fraction] | None:
    if not (scalar := tree.scalar(node, "a range, such as `0..10`,")):
        return None
    if not (match := re.match(RANGE_PATTERN, scalar.text)):
        message = f"{quoted(scalar.text)} is not a range"
        tree.problems.error(scalar.span, message, "write two numbers, such as `0..10`")
        return None
    low, high = map(_number, match.groups())
    if low > high:
        tree.problems.error(scalar.span, "this range is empty", f"write `{match[2]}..{match[1]}`")
    return low, high


def _listed(node: Sequence, tree: TreeReader) -> Iterator[Fraction]:
    for item in node.items:
        if scalar := tree.scalar(item, "a number"):
            if re.match(NUMBER_PATTERN, scalar.text):
                yield _number(scalar.text)
            else:
                tree.problems.error(scalar.span, f"{quoted(scalar.text)} is not a number")


def _number(text: str) -> Fraction:
    return Fraction(int(text, 16)) if "x" in text.lower() else Fraction(text)


def _check_subject(key: Scalar, subjects: dict[str, c.CType], names: SymbolTable) -> None:
    if ctype := subjects.get(key.text):
        if ctype.pointer or is_void(ctype) or not may_be_scalar(ctype):
            names.problems.error(key.span, f"`{key.text}` is not a number, so it has no range")
    elif key.text.partition(".")[0] not in names.excused:
        help = "a range is for an input, an `event.parameter`, or a call's result"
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
