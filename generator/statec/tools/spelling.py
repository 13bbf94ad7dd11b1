"""Spells a user's text so that it stays text: in C, in YAML, in a label or in a name."""

from __future__ import annotations

import unicodedata

_C_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\t": "\\t"}


def c_string(text: str) -> str:
    """A literal that holds all of the text, and that a scenario's reader takes back."""
    return f'"{"".join(map(_in_c_string, text))}"'


def _in_c_string(character: str) -> str:
    if character.isprintable() or character in _C_ESCAPES:
        return _C_ESCAPES.get(character, character)
    return "".join(f"\\{byte:03o}" for byte in character.encode("utf-8", "replace"))


def yaml_quoted(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def printable(text: str) -> str:
    """Writes what cannot be seen, such as a control character in a string, as an escape."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def without_accents(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
