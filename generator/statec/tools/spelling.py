"""Spells a user's text so that it stays text: in YAML, in a label or in a name."""

from __future__ import annotations

import unicodedata


def yaml_quoted(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def printable(text: str) -> str:
    """Writes what cannot be seen, such as a control character in a string, as an escape."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def without_accents(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
