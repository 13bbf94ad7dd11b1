"""PyYAML's pure loader, with two changes for which it has no option.

It takes tabs between tokens, as YAML 1.2 and JSON do. It also passes a run of words at once, or
refusing a value of 5 MB would take ten seconds. The C loader reads only the texts for which
`libyaml_agrees`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import yaml

_BLANKS = re.compile(r"[ \t]*")
# Words up to the start of another, in ASCII, with nothing in them that YAML has to look at.
_PLAIN_WORDS = re.compile(r'(?= )[ -"$-9;-~]* (?=[!"$-9;-~])')
_QUOTED_WORDS = re.compile(r"(?= )[ !#-&(-\[\]-~]* (?=[!#-&(-\[\]-~])")
# Tabs, the line ends other than LF, what YAML forbids, directives, and `|#`.
_DISPUTED = re.compile(
    r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff]|\n%|[|>][-+0-9]*#"
)


class Loader(yaml.BaseLoader):
    """Reads one whole string with LF line endings, so `index` is an offset in it."""

    def scan_to_next_token(self) -> None:
        while True:
            blanks = self._ahead(_BLANKS)
            if "\t" in blanks and self._is_indentation(blanks):
                self.forward(blanks.index("\t"))
                return
            self.forward(len(blanks))
            super().scan_to_next_token()
            if self.peek() != "\t":
                return

    def scan_plain_spaces(self, indent: int, start_mark: yaml.Mark) -> Any:
        if not self.flow_level and (words := self._take(_PLAIN_WORDS)):
            return [words]
        blanks = self._ahead(_BLANKS)
        if "\t" in blanks:
            self.forward(len(blanks))
            if self.peek() != "\n":
                return [blanks]
        return super().scan_plain_spaces(indent, start_mark)

    def scan_flow_scalar_spaces(self, double: bool, start_mark: yaml.Mark) -> Any:
        if words := self._take(_QUOTED_WORDS):
            return [words]
        return super().scan_flow_scalar_spaces(double, start_mark)

    def forward(self, length: int = 1) -> None:
        if self.buffer[self.index : self.index + length].isprintable():  # so no line ends
            self.pointer += length
            self.index += length
            self.column += length
        else:
            super().forward(length)

    def _take(self, pattern: re.Pattern[str]) -> str:
        words = self._ahead(pattern)
        self.forward(len(words))
        return words

    def _ahead(self, pattern: re.Pattern[str]) -> str:
        match = pattern.match(self.buffer, self.index)
        return match[0] if match else ""

    def _is_indentation(self, blanks: str) -> bool:
        if self.flow_level or self.peek(len(blanks)) in "#\n\0":
            return False
        return not self.buffer[self.index - self.column : self.index].strip()


def libyaml_agrees(text: str, deepest: int) -> bool:
    """True if libyaml gives the events that Loader would, which takes a tenth of the time.

    libyaml is a port of the same parser. This rules out each input on which the two are known to
    differ, and every text with an error, so all messages come from Loader.
    """
    if not yaml.__with_libyaml__ or yaml._yaml.get_version() < (0, 2, 5):
        return False
    if _DISPUTED.search(f"\n{text}"):
        return False
    in_brackets, event = [False], None
    try:
        for event in iter(yaml.CBaseLoader(text).get_event, None):
            if isinstance(event, yaml.ScalarEvent):
                # In brackets, only Loader ends a value at `?`, and they place a missing one apart.
                is_plain = in_brackets[-1] and not event.style
                if event.tag or event.anchor or (is_plain and "?" in (event.value or "?")):
                    return False
            elif isinstance(event, yaml.CollectionEndEvent):
                in_brackets.pop()
            elif isinstance(event, yaml.CollectionStartEvent):
                in_brackets.append(bool(event.flow_style))
                if event.tag or event.anchor or len(in_brackets) > deepest:
                    return False
            elif isinstance(event, yaml.AliasEvent):
                return False
    except yaml.YAMLError:
        return False
    return bool(event and event.end_mark and event.end_mark.index == len(text))  # not in bytes


def skim_keys(text: str, deepest: int) -> Iterator[tuple[list[str], int]]:
    """Each key's path from the top, where a list's item is "", and the key's offset.

    It uses libyaml, if PyYAML has it, to refuse a huge file without building its tree. It stops
    at a syntax error or past `deepest` levels; the full reading finds whatever is missed here.
    """
    if not yaml.__with_libyaml__:
        return
    path: list[str] = []
    wants_key: list[bool | None] = [None]  # for each open collection; None in a list
    with suppress(yaml.YAMLError):
        for event in iter(yaml.CBaseLoader(text).get_event, None):
            kind = type(event)
            if kind is yaml.MappingEndEvent or kind is yaml.SequenceEndEvent:
                path.pop()
                wants_key.pop()
            elif wants_key[-1]:
                if not isinstance(event, yaml.ScalarEvent) or not event.start_mark:
                    return
                path[-1], wants_key[-1] = event.value, False
                yield path, event.start_mark.index
            else:
                if wants_key[-1] is False:
                    wants_key[-1] = True
                if kind is yaml.MappingStartEvent or kind is yaml.SequenceStartEvent:
                    path.append("")
                    wants_key.append(kind is yaml.MappingStartEvent or None)
                    if len(path) > deepest:
                        return
