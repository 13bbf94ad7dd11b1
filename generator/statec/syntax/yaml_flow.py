"""Keeps `use: [Move(3, 2), Jump()]` as two items, where YAML would split it at every comma.

Inside C's brackets, the characters that YAML would act on are hidden from it, one for one, so
that offsets stay the same. This applies only under `_KEYS`; elsewhere a split is an error.
"""

from __future__ import annotations

import re

_KEYS = "functions|else|internal|phases|phase|timers|use|templates|sequence|data"
_KEY = re.compile(rf"(?<![\w.])({_KEYS})[ \t]*:(?=\s)")
_FIRST_KEY = re.compile(r"^( *)[\w\"']", re.MULTILINE)
_PIECE = re.compile(r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\\w*.)'|=\s*\{|[\w)\]]?\[|[(){}\]\n]""")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_SPECIAL = ",[]{}?"
_NONCHARACTERS = "\ufdd0\ufdd1\ufdd2\ufdd3\ufdd4\ufdd5"  # which Unicode keeps for such uses
_HIDE = str.maketrans(_SPECIAL, _NONCHARACTERS)
_REVEAL = str.maketrans(_NONCHARACTERS, _SPECIAL)


def hide_c_brackets(text: str) -> str:
    first_key = _FIRST_KEY.search(text)
    top = len(first_key[1]) if first_key else 0
    parts, done, end = [], 0, 0
    while key := _KEY.search(text, end):
        end = key.end()
        column = key.start() - text.rfind("\n", 0, key.start()) - 1
        if key[1] == "data" and column <= top + 1:  # only a state's `data` is joined
            continue
        next_key = re.compile(rf"\n(?! {{{column}}}[ -]) *[^\s#]").search(text, end)
        end = next_key.start() if next_key else len(text)
        for start, stop in _c_brackets(text, key.end(), end):
            parts += [text[done:start], text[start:stop].translate(_HIDE)]
            done = stop
    return "".join([*parts, text[done:]])


def reveal(text: str) -> str:
    return text if text.isascii() else text.translate(_REVEAL)


def _c_brackets(text: str, start: int, end: int) -> list[tuple[int, int]]:
    """The outermost `(...)`, `name[...]` and `= {...}` that close on their own line."""
    found, closers = [], list[str]()
    for piece in _PIECE.finditer(text, start, end):
        last = piece[0][-1]
        if closers and piece[0][0] == closers[-1]:
            closers.pop()
            if not closers:
                found.append((start, piece.start() + 1))
        if last == "\n":
            closers.clear()
        elif last in _CLOSERS and (closers or last == "(" or len(piece[0]) > 1):
            start = start if closers else piece.end() - 1
            closers.append(_CLOSERS[last])
    return found
