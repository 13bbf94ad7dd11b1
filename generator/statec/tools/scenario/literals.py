"""Reads the values in a scenario: literals here, and any other C by way of the compiler."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from statec.diagnostics import Span, refuse
from statec.model.machine import Machine
from statec.syntax.c_words import IDENTIFIER, STANDARD_NAMES
from statec.syntax.problems import nearest, quoted
from statec.syntax.yaml_nodes import Scalar
from statec.tools.harness.value_types import Kind, ValueType, event_type_owner, integer_range
from statec.tools.harness.values import EventType, Expression, Value
from statec.tools.scenario.model import Between, Members, Pattern, Wildcard

_INTEGER = re.compile(r"([-+]?(?:0|[1-9][0-9]{0,39}|0[xX][0-9a-fA-F]{1,32}))[uUlL]{0,3}")
_REAL = re.compile(r"([-+]?(?:[0-9]+\.[0-9]*|\.[0-9]+|[0-9]+(?=[eE]))(?:[eE][-+]?[0-9]+)?)[fF]?")
_NAMED = {"NAN": math.nan, "INFINITY": math.inf, "-INFINITY": -math.inf}
_TRUTH = {"true": True, "false": False}
_STRING = re.compile(r'"((?:[^"\\\n]|\\["\\nt]|\\[0-3][0-7]{2})*)"')
_TOKEN = re.compile(r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|/[/*]|.""", re.DOTALL)
_CALL = re.compile(r"\s*([A-Za-z_][\w.]*)\s*(?:\((.*)\))?\s*;?\s*", re.DOTALL)
_BRACED = re.compile(r"(?:\([\w\s]+\)\s*)?\{(.*)\}", re.DOTALL)
_DESIGNATED = re.compile(r"((?:\.[A-Za-z_]\w*|\[\d{1,9}\])+)\s*=(?!=)\s*(.+)", re.DOTALL | re.ASCII)
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_ANY_INTEGER = (-(2**63), 2**64 - 1)
_DEEPEST_BRACES = 16


class Text(NamedTuple):
    """A scalar, or a part of one."""

    text: str
    span: Span

    @staticmethod
    def of(scalar: Scalar, start: int = 0, end: int | None = None) -> Text:
        part = scalar.text[start:end]
        start += len(part) - len(part.lstrip())
        return Text(part.strip(), scalar.span_at(start, len(part.strip())))


def split_call(scalar: Scalar) -> tuple[Text, list[Text] | None]:
    """`hit(3, 4)` as its name and its arguments, which are None without parentheses."""
    match = _CALL.fullmatch(scalar.text)
    if not match:
        refuse(scalar.span, f"{quoted(scalar.text)} is not a call", "write `name` or `name(1, 2)`")
    name = Text.of(scalar, *match.span(1))
    if match[2] is None or not match[2].strip():
        return name, None if match[2] is None else []
    start, end = match.span(2)
    commas = [start + offset for offset in _commas(Text(match[2], scalar.span))]
    bounds = zip([start, *(comma + 1 for comma in commas)], [*commas, end], strict=True)
    return name, [Text.of(scalar, *bound) for bound in bounds]


def _commas(typed: Text) -> Iterator[int]:
    """The commas outside brackets. Refuses text that could reach beyond one C expression."""
    closers: list[str] = []
    is_sound = True
    for token in _TOKEN.finditer(typed.text):
        if token[0] in _CLOSERS:
            closers.append(_CLOSERS[token[0]])
        elif token[0] in _CLOSERS.values():
            is_sound &= bool(closers) and closers.pop() == token[0]
        elif token[0] == "," and not closers:
            yield token.start()
        is_sound &= token[0] not in (";", "#", "\\", '"', "'", "//", "/*")
    if closers or not is_sound:
        refuse(typed.span, f"{quoted(typed.text)} is not a C value")


def read_number(text: str) -> int | float | None:
    if match := _INTEGER.fullmatch(text):
        return int(match[1], 0)
    return float(match[1]) if (match := _REAL.fullmatch(text)) else _NAMED.get(text)


def read_value(
    typed: Text, vtype: ValueType, machine: Machine, *, bare_text: bool = False
) -> Value:
    """Reads a value for the type. With `bare_text`, text needs no C quotes."""
    text, span = typed
    names = {*(k.name for k in machine.constants), *machine.externs}
    if IDENTIFIER.fullmatch(text) and text.startswith(machine.extern_prefixes):
        names.add(text)
    owner = event_type_owner(machine, vtype)
    events = [event.name for event in owner.events] if owner else []
    if text in events and text not in names:
        return EventType(events.index(text), text)
    if vtype.kind in (Kind.TEXT, Kind.CHARS, Kind.POINTER) and text == "NULL":
        return None
    if vtype.kind.is_text:
        if match := _STRING.fullmatch(text):
            data = match[1].encode("utf-8", "replace").decode("unicode_escape").encode("latin-1")
            return data.decode("utf-8", "replace")
        if bare_text and text not in names and not text.startswith('"'):
            return text
    if (number := _TRUTH.get(text, read_number(text))) is not None:
        return _fitted(number, typed, vtype)
    if not text or list(_commas(typed)):
        refuse(span, f"expected {vtype.kind.value}, not {quoted(text) if text else 'nothing'}")
    if IDENTIFIER.fullmatch(text) and not machine.includes and text not in names | STANDARD_NAMES:
        near = nearest(text, [*names, *_TRUTH, *events])
        help = f"did you mean `{near}`?" if near else None
        refuse(span, f"expected {vtype.kind.value}, not {quoted(text)}", help)
    return Expression(" ".join(text.split("\n")), vtype, span)


def read_pattern(
    typed: Text, vtype: ValueType, machine: Machine, *, bare_text: bool = False
) -> Pattern:
    if typed.text == Wildcard.ANY.value:
        return Wildcard.ANY
    low, _, high = (read_number(part.strip()) for part in typed.text.partition(".."))
    if low is not None and high is not None and not vtype.kind.is_text:
        if not low <= high:
            refuse(typed.span, "this range is empty", f"write `{high}..{low}`")
        return Between(low, high)
    return read_value(typed, vtype, machine, bare_text=bare_text)


def read_argument_pattern(typed: Text, vtype: ValueType, machine: Machine) -> Pattern:
    if vtype.kind in (Kind.OPAQUE, Kind.UNKNOWN) and _BRACED.fullmatch(typed.text):
        return Members(dict(_member_patterns(typed, machine, "", 0)), span=typed.span)
    return read_pattern(typed, vtype, machine)


def _member_patterns(
    typed: Text, machine: Machine, path: str, depth: int
) -> Iterator[tuple[str, Pattern]]:
    """`{.a = 1, .b = {.c = 2}}` gives `.a` and `.b.c`."""
    braced = _BRACED.fullmatch(typed.text)
    if not braced:
        yield path, read_pattern(typed, ValueType(Kind.UNKNOWN, None), machine)
        return
    if depth == _DEEPEST_BRACES:
        refuse(typed.span, f"braces are nested more than {_DEEPEST_BRACES} deep")
    inner = braced[1].strip().removesuffix(",")
    commas = list(_commas(Text(inner, typed.span)))
    for start, end in zip([-1, *commas], [*commas, None], strict=True):
        item = _DESIGNATED.fullmatch(inner[start + 1 : end].strip())
        if not item:
            help = "name each as C does, as in `{.x = 1, .y = 2}`, or write `_` for any value"
            refuse(typed.span, "a struct argument is compared by the members that you name", help)
        yield from _member_patterns(Text(item[2], typed.span), machine, path + item[1], depth + 1)


def _fitted(number: float, typed: Text, vtype: ValueType) -> Value:
    """Refuses a number that does not fit, since C would change it silently."""
    if vtype.kind is Kind.BOOL and number in (0, 1):
        return bool(number)
    if vtype.kind is Kind.REAL:
        return float(number)
    is_whole = isinstance(number, int) or number.is_integer()
    if vtype.kind in (Kind.NUMBER, Kind.UNKNOWN, Kind.INTEGER) and is_whole:
        ctype = vtype.type if vtype.kind is Kind.INTEGER else None
        low, high = integer_range(ctype, everywhere=False) if ctype else _ANY_INTEGER
        if low <= number <= high:
            return int(number) if vtype.kind is Kind.INTEGER else number
        if vtype.kind is Kind.INTEGER or isinstance(number, int):
            refuse(typed.span, f"{quoted(typed.text)} does not fit: the range is {low} to {high}")
    if vtype.kind not in (Kind.NUMBER, Kind.UNKNOWN):
        refuse(typed.span, f"expected {vtype.kind.value}, not {quoted(typed.text)}")
    return number
