"""Gives a chart's states, events and variables names that C accepts."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping

from statec.diagnostics import Span, refuse
from statec.syntax.c_words import ISO646_OPERATORS, is_identifier
from statec.syntax.problems import quoted
from statec.tools.importing.findings import Findings
from statec.tools.spelling import without_accents

MAX_NAME = 200


def identifier(text: str, fallback: str) -> str:
    if is_identifier(text):
        return text
    name = re.sub(r"[^A-Za-z0-9_]+", "_", without_accents(text)).strip("_") or fallback
    return f"_{name}" if name[0].isdigit() else name


class Namespace:
    """Names of one kind. `spelling` gives the form in which two of them would clash in C."""

    def __init__(self, spelling: Callable[[str], str] = str, reserved: Iterable[str] = ()) -> None:
        self._spelling = spelling
        self._reserved = {*reserved, *ISO646_OPERATORS}  # `raise not` would read as `raise !`
        self._taken: set[str] = set()
        self._tries: Counter[str] = Counter()

    def is_free(self, name: str) -> bool:
        return name not in self._reserved and self._spelling(name) not in self._taken

    def claim(self, wanted: str) -> str:
        name, key = wanted, self._spelling(wanted)
        while not self.is_free(name):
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
            if is_identifier(text) and self.is_free(text):
                names[text] = self.claim(text)
        for text in (text for text in places if text not in names):
            names[text] = self.claim(identifier(text, noun))
            reason = "C has that name already" if is_identifier(text) else "it is not a C name"
            message = f"the {noun} {quoted(text)} is renamed `{names[text]}`: {reason}"
            findings.warn("renamed", places[text], message)
        return {text: names[text] for text in places}
