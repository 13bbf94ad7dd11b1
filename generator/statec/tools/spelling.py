"""Spells a user's text so that it stays text: in YAML, in a label or in a name."""

from __future__ import annotations

import re
import unicodedata

_LATIN_LETTER = re.compile(r"LATIN (SMALL|CAPITAL) (?:LETTER|LIGATURE) (?:\w+ )??([A-Z]{1,2})\b")


def yaml_quoted(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def printable(text: str) -> str:
    """Writes what cannot be seen, such as a control character in a string, as an escape."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def without_accents(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


def ascii_letters(text: str) -> str:
    """Like `without_accents`, but it also spells out the likes of ß, ø and æ."""
    letters = []
    for letter in unicodedata.normalize("NFKC", text).replace("ß", "ss"):
        latin = None if letter.isascii() else _LATIN_LETTER.match(unicodedata.name(letter, ""))
        letters.append((latin[2].lower() if latin[1] == "SMALL" else latin[2]) if latin else letter)
    return "".join(letters)
