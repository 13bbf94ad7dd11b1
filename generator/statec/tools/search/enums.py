"""Finds a spec's enums, variables and names for a byte in the preprocessed text of its headers."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from statec.model.c_types import core_words
from statec.model.machine import Machine

_MOST_MEMBERS = 256
_ATTRIBUTE = r"(?:__attribute__\s*\(\(\w*\)\)\s*)?"
_ENUM = re.compile(
    rf"\benum\b\s*(class\b|struct\b)?\s*{_ATTRIBUTE}(\w*)[\w\s:]*\{{([^{{}}]*)\}}\s*{_ATTRIBUTE}(\w*)"
)
_ALIAS = re.compile(r"\btypedef\s+enum\s+(\w+)\s+(\w+)\s*;")
_TYPEDEF = re.compile(r"\btypedef\s+([\w\s]+?)\s+(\w+)\s*;")
_BRACKETED = re.compile(r"'(?:[^'\\]|\\.)+'|\([^()]*\)")
_NO_DECLARATION = re.compile(r'^#.*|\b(extern\s*"C"|namespace[\w\s:]*)\s*\{', re.MULTILINE)
_TALLY = re.compile(r"(^|_)(COUNT|NUM)(_|$)|Count$")  # a last member that only counts the others


class HeaderEnum(NamedTuple):
    types: frozenset[str]  # its tag and its typedefs
    members: tuple[str, ...]


def used_enums(machine: Machine, headers: str) -> Iterator[HeaderEnum]:
    """Those that the spec names, or that have a member under `extern`."""
    signatures = (*machine.events, *machine.phases, *machine.calls)
    variables = (*machine.inputs, *(p for each in signatures for p in each.parameters))
    ctypes = (*(v.type for v in variables), *(k.result for k in machine.calls if k.result))
    named = {core_words(ctype)[-1] for ctype in ctypes}
    aliases = _ALIAS.findall(headers)
    for is_scoped, tag, body, typedef in _ENUM.findall(headers):
        types = frozenset({tag, typedef, *(new for old, new in aliases if old == tag)} - {""})
        members = _members(body, machine.externs)
        members = tuple(f"{tag}::{member}" for member in members) if is_scoped else members
        is_used = types & named or not machine.externs.keys().isdisjoint(members)
        if is_used and 0 < len(members) <= _MOST_MEMBERS:
            yield HeaderEnum(types, members)


def byte_typedefs(headers: str) -> dict[str, tuple[int, int]]:
    """Each with its least value and its most."""
    unsigned, signed = (0, 255), (-128, 127)
    known = {"char": unsigned, "unsigned char": unsigned, "uint8_t": unsigned}
    known |= {"signed char": signed, "int8_t": signed, "bool": (0, 1), "_Bool": (0, 1)}
    for old, new in _TYPEDEF.findall(headers):
        if ends := known.get(" ".join(old.split())):
            known[new] = ends
    return known


def _members(body: str, externs: Collection[str]) -> tuple[str, ...]:
    while (shorter := _BRACKETED.sub("", body)) != body:
        body = shorter
    names = re.findall(r"(?:^|,)\s*([A-Za-z_]\w*)", body)
    is_tally = len(names) > 1 and _TALLY.search(names[-1]) and names[-1] not in externs
    return tuple(names[:-1] if is_tally else names)


def header_variables(names: Iterable[str], headers: str) -> tuple[str, ...]:
    """Those that the preprocessed headers declare as variables, whose value can change."""
    text, count = _NO_DECLARATION.sub("", headers), 1
    while count:  # what is left is at file scope
        text, count = re.subn(r"\{[^{}]*\}|\([^()]*\)", "@", text)
    text = re.sub(r"@\s*@", "@;", text)  # a function's parameters and body

    def is_variable(name: str) -> bool:
        found = re.search(rf"\b{re.escape(name)}\s*[;,=\[]", text)
        if not found:
            return False
        declaration = text[text.rfind(";", 0, found.start()) + 1 : found.start()]
        words = set(re.findall(r"\w+|\*", declaration))
        return bool(words & {"volatile", "*"}) or not words & {"const", "constexpr"}

    return tuple(filter(is_variable, dict.fromkeys(names)))
