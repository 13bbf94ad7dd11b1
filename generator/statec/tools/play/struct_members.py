"""Finds the numbers inside the structs that host calls are given, for the log to show."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice, product

from statec.model.c_types import core_words
from statec.model.machine import Machine
from statec.tools.harness.value_types import MAX_ELEMENTS, ArgumentMember

_INNERMOST_BODY = re.compile(r"(?:\b(struct|union|enum)\s*(\w*)\s*)?\{([^{}]*)\}")
_TYPEDEF = re.compile(r"\btypedef\b([^;]*);")
_DECLARATOR = re.compile(r"([\s*]*)\b([A-Za-z_]\w*)\s*((?:\[[^\]]*\]\s*)*)(?::[^:]*)?$")
_NOISE = re.compile(
    r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|^\s*\#.*|\b(?:const|volatile)\b
    | \b__attribute__\s*\(\((?:[^()]|\([^()]*\))*\)\)""",
    re.MULTILINE | re.VERBOSE,
)


def argument_members(machine: Machine, headers: str) -> list[ArgumentMember]:
    """`headers` is preprocessed C. It is only skimmed, so the compiler may refuse the result."""
    types = _Types(headers)
    return [
        ArgumentMember(call.name, position, path)
        for call in machine.calls
        for position, parameter in enumerate(call.parameters)
        if not parameter.type.pointer and not parameter.type.dimensions
        for path in islice(types.paths(" ".join(core_words(parameter.type))), MAX_ELEMENTS)
        if path
    ]


class _Types:
    def __init__(self, code: str) -> None:
        self._bodies: dict[str, str] = {}  # by `struct tag`
        self._aliases: dict[str, tuple[str, list[str]]] = {}
        code, count = _NOISE.sub(" ", code), 1
        while count:
            code, count = _INNERMOST_BODY.subn(self._take_body, code)
        for declaration in _TYPEDEF.findall(code):
            for base, name, indexes in _declared(declaration):
                if name != base:
                    self._aliases.setdefault(name, (base, indexes))

    def paths(self, base: str) -> Iterator[str]:
        """From a value of this type to each number in it: `.vel.x`, or "" if it is one."""
        if base in self._aliases:
            base, indexes = self._aliases[base]
            yield from (index + path for index in indexes for path in self.paths(base))
        elif base in self._bodies:
            for declaration in self._bodies[base].split(";"):
                if (nameless := " ".join(declaration.split())) in self._bodies:
                    yield from self.paths(nameless)
                    continue
                for inner, name, indexes in _declared(declaration):
                    yield from (f".{name}{i}{path}" for i in indexes for path in self.paths(inner))
        else:
            yield ""

    def _take_body(self, match: re.Match[str]) -> str:
        """Leaves a tag in place of the braces, and makes one up if there is none."""
        keyword, tag, body = match.groups()
        if keyword in (None, "enum"):
            return " int " if keyword else ";"
        name = f"{keyword} {tag or f'statec_{len(self._bodies)}'}"
        self._bodies[name] = body
        return f" {name} "


def _declared(declaration: str) -> Iterator[tuple[str, str, list[str]]]:
    """Each name with its base type and its elements: [""] for one value, [] if it is unreadable."""
    base = ""
    for part in declaration.split(","):
        if pointer_to_function := re.search(r"\(\s*\*\s*(\w+)", part):
            yield "", pointer_to_function[1], []
        if "(" in part.partition("[")[0] or not (match := _DECLARATOR.search(part.strip())):
            return
        base = base or " ".join(part.strip()[: match.start()].split())
        sizes = [size.strip("() uU") for size in re.findall(r"\[(.*?)\]", match[3])]
        ranges = (range(min(int(n), MAX_ELEMENTS) if n.isdecimal() else 0) for n in sizes)
        elements = ("".join(f"[{i}]" for i in each) for each in product(*ranges))
        if base:
            yield base, match[2], [] if "*" in match[1] else list(islice(elements, MAX_ELEMENTS))
