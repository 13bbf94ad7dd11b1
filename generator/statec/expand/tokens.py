"""Splits C into tokens before it is whole, so a mistake in it is left for the parser to report."""

from __future__ import annotations

import re

TOKEN = re.compile(
    r"""(?P<string>(?:u8|[LuU])?(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'))
      | (?P<comment>//[^\n]*|/\*[\s\S]*?(?:\*/|$))
      | (?P<name>[A-Za-z_]\w*)
      | (?P<number>\.?[0-9](?:[eEpP][+-]|[\w.])*)
      | (?P<operator>->|\+\+|--|<<=|>>=|[-+*/%&|^<>=!]=|\S)""",
    re.VERBOSE,
)


def tokens(text: str) -> list[re.Match[str]]:
    return [match for match in TOKEN.finditer(text) if match.lastgroup != "comment"]


def words(text: str) -> set[str]:
    """The names outside strings and comments."""
    return {match[0] for match in TOKEN.finditer(text) if match.lastgroup == "name"}


def split_at_commas(text: str, start: int, end: int) -> list[tuple[int, int]]:
    """The stretches between commas outside brackets, without the space around them."""
    cuts, depth = [start - 1], 0
    for match in TOKEN.finditer(text, start, end):
        depth += (match[0] in ("(", "[", "{")) - (match[0] in (")", "]", "}"))
        if match[0] == "," and not depth:
            cuts.append(match.start())
    stretches = []
    for before, after in zip(cuts, [*cuts[1:], end], strict=True):
        part = text[before + 1 : after]
        first = after - len(part.lstrip())
        stretches.append((first, first + len(part.strip())))
    return stretches
