"""Splits a label into the parts of `trigger [guard] / action`. Each is still the diagram's text."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

_PIECE = re.compile(r""""(?:[^"\\\n]|\\.){0,1000}"|'(?:[^'\\]|\\.)'|.""", re.DOTALL)
_CONNECTIVE = re.compile(r"\s*(?:(\(|!|not\b)|(\))|(and\b|&&?|or\b|\|\|?))", re.IGNORECASE)
_OPERATORS = {"not": "!", "and": " && ", "&": " && ", "&&": " && ", "(": "(", "!": "!"}
_PHASES = {"entry": "enter", "enter": "enter", "exit": "exit", "do": "update", "during": "update"}
_PHASE = r"(?:on[ _]?)?(entry|enter|exit|do|during)"
_PHASE_ROW = re.compile(rf"(?is)(?:/ ?{_PHASE}\b[ :/]*|{_PHASE} ?:)(.*)")
_NEXT_ROW = re.compile(rf"(?i)\s*(?:/ ?{_PHASE}\b|{_PHASE} ?:|(?:[\d.]+ )?\w+ ?(?:\[.*\] ?)?/)")
_ELSE = re.compile(r"(?i)else|otherwise")


class Test(NamedTuple):
    """What one pair of brackets holds."""

    text: str


@dataclass(frozen=True)
class Label:
    trigger: str = ""
    guard: tuple[Test | str, ...] = ()  # with the operators of C between its tests
    action: str | None = None  # None if there is no slash
    is_else: bool = False
    order: float = 1e6  # StateSmith's, for one without a number
    options: tuple[str, ...] = ()  # statec's own: push, reenter and so on

    @property
    def phase(self) -> str:
        """The state's key that takes the action, if the trigger is `entry`, `exit` or `do`."""
        match = re.fullmatch(_PHASE, self.trigger, re.IGNORECASE)
        return _PHASES[match[1].lower()] if match else ""


Separator = Callable[[str, int], bool]  # whether the slash at that index starts the action


def is_prose_separator(text: str, index: int) -> bool:
    """Whether the slash starts an action. One inside words, as in `I/O error`, does not."""
    before, after = text[:index], text[index + 1 :]
    if not before[-1:].isalnum() or not after[:1].isalnum():
        return after[:1] != "/" and before[-1:] != "/"
    is_name = len(before) > 1 and before.isidentifier()
    is_phase = re.fullmatch(_PHASE, before, re.IGNORECASE) and "/" not in after
    return bool(is_phase or (is_name and re.match(r"\w\w+(?:$|\(|;| ?[-+]?=|\+\+|--)", after)))


def parse_label(text: str, is_separator: Separator = is_prose_separator) -> Label:
    label = Label(text.strip())
    for index, piece in top_level(text):
        if piece == "/" and is_separator(text, index):
            label = Label(text[:index].strip(), (), text[index + 1 :].strip())
            break
        if piece in "[(" and (found := _guard(text, index)):
            label = _after_guard(text[:index].strip(), found[0], text[found[1] :].strip())
            break
    tests = [part.text for part in label.guard if isinstance(part, Test)]
    if len(tests) == 1 and _ELSE.fullmatch(tests[0]):
        return replace(label, guard=(), is_else=True)
    return replace(label, trigger="", is_else=True) if _ELSE.fullmatch(label.trigger) else label


def parse_row(text: str) -> Label | None:
    """A line in a state's box. None if it only describes the state."""
    if match := _PHASE_ROW.fullmatch(text):
        return Label(match[1] or match[2], (), match[3].strip())
    label = parse_label(text)
    is_marked = label.guard or re.search(r"\s/|/\s|[();]", text)
    if label.action is None or not (label.phase or is_marked):
        return None
    return label if label.trigger or label.guard else replace(label, trigger="do")


def split_rows(text: str) -> list[str]:
    """One description can hold several rows, each on a line of its own."""
    breaks = [i for i, piece in top_level(text) if piece == "\n" and _NEXT_ROW.match(text, i)]
    rows = (text[start:end] for start, end in zip([0, *breaks], [*breaks, None], strict=True))
    return [row.strip() for row in rows]


def top_level(text: str, start: int = 0) -> Iterator[tuple[int, str]]:
    """The characters outside all brackets and quotes, with the outermost brackets themselves."""
    depth = 0
    for match in _PIECE.finditer(text, start):
        depth = max(depth - (match[0] in ")]}"), 0)
        if depth == 0 and len(match[0]) == 1:
            yield match.start(), match[0]
        depth += match[0] in "([{"


def _guard(text: str, index: int) -> tuple[tuple[Test | str, ...], int] | None:
    """Tests in brackets that `and`, `or` and `not` may join, and where they end."""
    parts: list[Test | str] = []
    count, end, depth, wants_test = 0, index, 0, True
    while True:
        start = len(text) - len(text[index:].lstrip())
        word = _CONNECTIVE.match(text, index)
        if text.startswith("[", start):
            close = next((i for i, _ in top_level(text, start) if i > start), start)
            if text[close] != "]":
                break
            parts += [*([] if wants_test else [" && "]), Test(text[start + 1 : close].strip())]
            index, wants_test = close + 1, False
        elif word and bool(word[1]) == wants_test and (depth or not word[2]):
            parts.append(word[2] or _OPERATORS.get(word[0].strip().lower(), " || "))
            depth += (word[1] == "(") - bool(word[2])
            index, wants_test = word.end(), not word[2]
        else:
            break
        if not (wants_test or depth):
            count, end = len(parts), index
    return (tuple(parts[:count]), end) if count else None


def _after_guard(trigger: str, guard: tuple[Test | str, ...], rest: str) -> Label:
    """The label, given the text after its guard. That is the action, or a missing trigger."""
    guard = () if guard == (Test(""),) else guard
    late, slash, action = (part.strip() for part in rest.partition("/"))
    if not late or (not trigger and late.isidentifier()):
        return Label(trigger or late, guard, action if slash else None)
    return Label(trigger, guard, rest)
