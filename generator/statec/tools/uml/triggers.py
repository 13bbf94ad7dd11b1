"""Turns the trigger of a label into one of a spec."""

from __future__ import annotations

import re
from collections.abc import Container
from contextlib import suppress
from typing import NamedTuple

from statec.diagnostics import Span
from statec.syntax.c_words import is_identifier
from statec.tools.importing.findings import NoCFormError
from statec.tools.uml.drawn import TRIGGER
from statec.tools.uml.labels import Test
from statec.tools.uml.markup import words
from statec.tools.uml.vocabulary import Scope, Vocabulary

FRAME: Scope = {"dt": "float"}

_UNITS = {
    "us": "us|µs|microseconds?",
    "ms": "ms|msecs?|milliseconds?",
    "s": "s|secs?|seconds?",
    "min": "mins?|minutes?",
    "h": "h|hrs?|hours?",
    " frames": "frames?",
}
_TIME = re.compile(
    r"(?i)(after|every) ?(\( ?)?((?=[\d.]*[1-9])\d{1,6}(?:\.\d{1,6})?) ?(\w+)(?(2) ?\))"
)
_CHANGE = re.compile(r"(?i)when ?\((.*)\)")


class Trigger(NamedTuple):
    key: str
    subjects: list[str]
    scope: Scope


def read_trigger(text: str, span: Span, vocabulary: Vocabulary) -> Trigger:
    """UML's `after(3s)` and `when(condition)`, or else events."""
    if time := _TIME.fullmatch(words(text)):
        for unit, spellings in _UNITS.items():
            if re.fullmatch(spellings, time[4].lower()) and not (
                unit == " frames" and "." in time[3]
            ):
                return Trigger(time[1].lower(), [time[3] + unit], FRAME)
    if change := _CHANGE.fullmatch(words(text)):
        return Trigger("when", [vocabulary.guard([Test(change[1])], span, FRAME)], FRAME)
    return Trigger("on", *vocabulary.events(text, span))


def read_drawn_trigger(
    text: str, span: Span, vocabulary: Vocabulary, finishing: Container[str]
) -> Trigger:
    """Reads a trigger as statec draws it. `finishing` has the states that can be done."""
    match = TRIGGER.fullmatch(text)
    key, subject = match.groups() if match else ("", "")
    if key == "on":
        return Trigger(key, *vocabulary.events(subject, span))
    if key in ("when", "always"):
        scope = FRAME if key == "when" else {}
        return Trigger(key, [vocabulary.guard([Test(subject)], span, scope)], scope)
    if key == "done" and subject in finishing:
        return Trigger(key, [subject], {})
    with suppress(NoCFormError):
        if key == "changed" and is_identifier(subject):
            return Trigger(key, [vocabulary.code.expression(subject, span, "bool")], {})
        if key in ("after", "every") and not _TIME.fullmatch(text):
            length = subject.removesuffix(" frames")
            code = vocabulary.code.expression(length, span, "float" if length == subject else "int")
            return Trigger(key, [code + subject[len(length) :]], FRAME)
    return read_trigger(text, span, vocabulary)
