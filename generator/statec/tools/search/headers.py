"""Skims a spec's preprocessed headers for enums, typedefs of a byte, constants and macros."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from statec.model.c_types import core_words
from statec.model.machine import Machine
from statec.syntax import c_ast as c
from statec.syntax.c_words import C_KEYWORDS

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
_PROBE, _ARGUMENT = "statec_probe", "statec_argument"
_EXPANSION = re.compile(rf'{_PROBE}\s*"(\w+)"(.*?)(?={_PROBE}|\Z)', re.DOTALL)
_LITERAL = re.compile(r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\b\d[\w.]*""")
_READS_MEMORY = re.compile(r"->|\[|\*\s*\)|(^|[^\w\s)])\s*\*")


class HeaderEnum(NamedTuple):
    types: frozenset[str]  # its tag and its typedefs
    members: tuple[str, ...]


class Externs(NamedTuple):
    """What the headers show of a spec's `extern` names."""

    varying: frozenset[str] = frozenset()  # variables, and macros that read or call something
    use_arguments: frozenset[str] = frozenset()  # macros that could assign to an argument
    use_self: frozenset[str] = frozenset()  # macros that name the machine themselves


def used_enums(machine: Machine, headers: str) -> Iterator[HeaderEnum]:
    """The enums whose type the spec names, or that have a member under `extern`."""
    signatures = (*machine.events, *machine.phases, *machine.calls)
    variables = (*machine.inputs, *(p for each in signatures for p in each.parameters))
    ctypes = (*(v.type for v in variables), *(k.result for k in machine.calls if k.result))
    named = {core_words(ctype)[-1] for ctype in ctypes}
    aliases = _ALIAS.findall(headers)
    for is_scoped, tag, body, typedef in _ENUM.findall(headers):
        types = frozenset({tag, typedef, *(new for old, new in aliases if old == tag)} - {""})
        members = _members(body)
        if members[1:] and _TALLY.search(members[-1]) and members[-1] not in machine.externs:
            members = members[:-1]
        members = tuple(f"{tag}::{member}" for member in members) if is_scoped else members
        is_used = types & named or not machine.externs.keys().isdisjoint(members)
        if is_used and 0 < len(members) <= _MOST_MEMBERS:
            yield HeaderEnum(types, members)


def byte_typedefs(headers: str) -> dict[str, tuple[int, int]]:
    """The names of the types that are one byte wide, each with its range."""
    unsigned, signed = (0, 255), (-128, 127)
    known = {"char": unsigned, "unsigned char": unsigned, "uint8_t": unsigned}
    known |= {"signed char": signed, "int8_t": signed, "bool": (0, 1), "_Bool": (0, 1)}
    for old, new in _TYPEDEF.findall(headers):
        if ends := known.get(" ".join(old.split())):
            known[new] = ends
    return known


def _members(body: str) -> tuple[str, ...]:
    while (shorter := _BRACKETED.sub("", body)) != body:
        body = shorter
    return tuple(re.findall(r"(?:^|,)\s*([A-Za-z_]\w*)", body))


def macro_probes(machine: Machine) -> str:
    """C to preprocess after the headers. It shows what each `extern` macro expands to."""
    uses = {name: name for name in machine.externs}
    for node in machine.nodes:
        match node:
            case c.Call(function=c.Name(text=name, binding=c.Binding.EXTERN)):
                uses[name] = f"{name}({', '.join([_ARGUMENT] * len(node.arguments))})"
    probes = (f'#ifdef {name}\n{_PROBE} "{name}" {use}\n#endif\n' for name, use in uses.items())
    return f"{_PROBE}\n{''.join(probes)}"


def read_externs(machine: Machine, text: str) -> Externs:
    """Reads the preprocessed headers and `macro_probes`. An unknown name counts as varying."""
    headers, mark, probes = text.partition(_PROBE)
    if not mark:
        return Externs(*[frozenset(machine.externs)] * 3)
    macros = {name: _LITERAL.sub("0", body) for name, body in _EXPANSION.findall(probes)}
    words = {
        name: set(re.findall(r"[A-Za-z_]\w*", macros.get(name, name))) for name in machine.externs
    }
    fixed = _fixed_names(set().union(*words.values()), headers)
    return Externs(
        frozenset(n for n in words if words[n] - fixed or _READS_MEMORY.search(macros.get(n, ""))),
        frozenset(name for name in macros if _ARGUMENT in words[name]),
        frozenset(name for name in macros if "self" in words[name]),
    )


def _fixed_names(names: Iterable[str], headers: str) -> set[str]:
    """The names that are keywords, types, enumerators or constants."""
    known = {*C_KEYWORDS, "true", "false"}
    known.update(name for _, _, body, _ in _ENUM.findall(headers) for name in _members(body))
    text, count = _NO_DECLARATION.sub("", headers), 1
    while count:  # what is left is at file scope
        text, count = re.subn(r"\{[^{}]*\}|\([^()]*\)", "@", text)
    text = re.sub(r"@\s*@", "@;", text)  # a function's parameters and body

    def is_declared_fixed(name: str) -> bool:
        found = re.search(rf"\b{re.escape(name)}\s*[;,=\[]", text)
        if not found:
            return False
        declaration = text[text.rfind(";", 0, found.start()) + 1 : found.start()]
        words = set(re.findall(r"\w+|[*&]", declaration))
        is_const = words & {"const", "constexpr"} and not words & {"volatile", "*", "&"}
        return bool(is_const or "typedef" in words)

    return {name for name in names if name in known or is_declared_fixed(name)}
