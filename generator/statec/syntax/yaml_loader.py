"""PyYAML's pure loader, made to take tabs where YAML 1.2 and JSON do.

The C loader disagrees with this one on tabs and braces, and crashes on deep nesting.
"""

from __future__ import annotations

import re
from typing import Any

import yaml

_BLANKS = re.compile(r"[ \t]*")
# Words up to the start of another, in ASCII, with nothing in them that YAML has to look at.
_PLAIN_WORDS = re.compile(r'(?= )[ -"$-9;-~]* (?=[!"$-9;-~])')
_QUOTED_WORDS = re.compile(r"(?= )[ !#-&(-\[\]-~]* (?=[!#-&(-\[\]-~])")
_LINE_BREAK_OR_MARK = re.compile("[\n\x85\u2028\u2029\ufeff]")


class Loader(yaml.BaseLoader):
    """Reads one whole string with LF line endings, so `index` is an offset in it."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self._text = text + "\0"

    def peek(self, index: int = 0) -> str:
        return self._text[self.index + index]

    def prefix(self, length: int = 1) -> str:
        return self._text[self.index : self.index + length]

    def forward(self, length: int = 1) -> None:
        """Skips the library's loop over each character, where no line ends."""
        if _LINE_BREAK_OR_MARK.search(self._text, self.index, self.index + length):
            super().forward(length)
        else:
            self.pointer += length
            self.index += length
            self.column += length

    def scan_to_next_token(self) -> None:
        while True:
            blanks = self._blanks()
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
        blanks = self._blanks()
        if "\t" in blanks:
            self.forward(len(blanks))
            if self.peek() != "\n":
                return [blanks]
        return super().scan_plain_spaces(indent, start_mark)

    def scan_flow_scalar_spaces(self, double: bool, start_mark: yaml.Mark) -> Any:
        if words := self._take(_QUOTED_WORDS):
            return [words]
        return super().scan_flow_scalar_spaces(double, start_mark)

    def _take(self, pattern: re.Pattern[str]) -> str:
        """Passes many words at once, which the library reads at a megabyte a second."""
        match = pattern.match(self._text, self.index)
        text = match.group() if match else ""
        self.forward(len(text))
        return text

    def _blanks(self) -> str:
        match = _BLANKS.match(self._text, self.index)
        return match.group() if match else ""

    def _is_indentation(self, blanks: str) -> bool:
        if self.flow_level or self.peek(len(blanks)) in "#\n\0":
            return False
        return not self._text[self.index - self.column : self.index].strip()
