"""Gives a chart's states, events and variables names that C accepts."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Mapping

from statec.diagnostics import Span
from statec.syntax.c_words import is_identifier
from statec.syntax.problems import quoted
from statec.tools.scxml.findings import Findings, refuse

MAX_NAME = 200


def identifier(text: str, fallback: str) -> str:
    if is_identifier(text):
        return text
    letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    name = re.sub(r"[^A-Za-z0-9_]+", "_", "".join(letters)).strip("_") or fallback
    return f"_{name}" if name[0].isdigit() else name


class Namespace:
    """Names of one kind. `spelling` gives the form in which two of them would clash in C."""

    def __init__(self, spelling: Callable[[str], str] = str, reserved: Iterable[str] = ()) -> None:
        self._spelling = spelling
        self._taken = set(reserved)
        self._tries: Counter[str] = Counter()

    def claim(self, wanted: str) -> str:
        name, key = wanted, self._spelling(wanted)
        while self._spelling(name) in self._taken:
            self._tries[key] += 1
            name = f"{wanted}_{self._tries[key] + 1}"
        self._taken.add(self._spelling(name))
        return name

    def adopt(self, places: Mapping[str, Span], noun: str, findings: Findings) -> dict[str, str]:
        """The spec's name for each of the chart's. Those that can stay as they are choose first."""
        names = {}
        for text, span in places.items():
            if len(text) > MAX_NAME:
                refuse(span, f"this {noun}'s name is longer than {MAX_NAME} characters")
            if is_identifier(text) and self._spelling(text) not in self._taken:
                names[text] = self.claim(text)
        for text in (text for text in places if text not in names):
            names[text] = self.claim(identifier(text, noun))
            reason = "C has that name already" if is_identifier(text) else "it is not a C name"
            message = f"the {noun} {quoted(text)} is renamed `{names[text]}`: {reason}"
            findings.warn(places[text], message)
        return {text: names[text] for text in places}
