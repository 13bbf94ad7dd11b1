"""Reads StateSmith's settings: TOML in a comment, with the machine's variables in it."""

from __future__ import annotations

import importlib
import re
import sys
from collections.abc import Iterator, Mapping
from typing import Any

from statec.diagnostics import Span, UsageError, refuse
from statec.syntax.c_parser import parse_variables
from statec.syntax.c_printer import Printer
from statec.syntax.c_words import KEYWORDS, STANDARD_TYPES
from statec.syntax.problems import quoted
from statec.tools.importing.c_code import CCode, parse_c
from statec.tools.importing.chart import Chart
from statec.tools.importing.findings import Findings, NoCFormError
from statec.tools.importing.host import Variable
from statec.tools.importing.spec_text import one_line
from statec.tools.uml.diagram import Text

MAX_CHARACTERS = 20_000

_VARIABLES = ("renderconfig.autoexpandedvars", "renderconfig.variabledeclarations")
# These only name, place or decorate StateSmith's own output.
_OF_ITS_OUTPUT = re.compile(
    r"smrunnersettings\..*|.*(extension|enumdeclarer|includeguardlabel|usestdbool)"
)
_C_COMMENT = re.compile(r"//[/!<]*([^\n]*)|/\*(.*?)(?:\*/|\Z)", re.DOTALL)
_PIECE = re.compile(rf"{_C_COMMENT.pattern}|[^;/\n]+|.", re.DOTALL)
_BIT_FIELD = re.compile(r"(.*\S)\s*:\s*(\d{1,2})", re.DOTALL)
_SCRIPT_FIELD = re.compile(r"(\w+)\s*:\s*(true|false|-?\d+(\.\d+)?)\s*,?")
_STANDARD_HEADERS = ("<stdint.h>", "<stdbool.h>", "<stddef.h>")


class Settings:
    def __init__(self, blocks: list[Text], code: CCode, findings: Findings) -> None:
        self._code = code
        self._findings = findings
        self._headers: list[str] = []
        self.trigger_map: dict[str, str] = {}
        for block in blocks:
            if len(block.text) > MAX_CHARACTERS:
                refuse(block.span, f"these settings are longer than {MAX_CHARACTERS:,} characters")
            self._lines = {
                word: Span(block.span.source, block.span.line + number, 1)
                for number, line in reversed(list(enumerate(block.text.split("\n"))))
                for word in re.findall(r"\w+", re.split("//|#", line)[0])
            }
            for key, value in _flattened(_parsed(block)):
                self._read(key, value, self._line_of(key.rpartition(".")[2], block.span))

    def declare(self, chart: Chart) -> None:
        """Adds the types of the variables to the chart, and the headers if any type needs them."""
        chart.types += self._code.types
        chart.includes += self._headers if self._code.types else []

    def _line_of(self, word: str, other: Span) -> Span:
        """TOML's reader keeps no positions, so this is the first line that has the word."""
        return self._lines.get(word, other)

    def _read(self, key: str, value: object, span: Span) -> None:
        text, name = str(value), key.lower()
        if name in _VARIABLES:
            for declaration, words in _declarations(text):
                self._variables(declaration, words, span)
        elif name == "renderconfig.triggermap":
            pairs = (line.partition("=>") for line in _C_COMMENT.sub("", text).split("\n"))
            self.trigger_map |= {
                short.strip().lower(): full for short, arrow, full in pairs if arrow
            }
        elif name.endswith("fileincludes"):
            headers = re.findall(r'#\s*include\s*(<[\w./-]+>|"[\w./-]+")', text)
            self._headers += (h.strip('"') for h in headers if h not in _STANDARD_HEADERS)
        elif not _OF_ITS_OUTPUT.fullmatch(name) and _C_COMMENT.sub("", text).strip():
            self._findings.warn("statesmith", span, f"the setting {quoted(key)} is left out")

    def _variables(self, text: str, words: str, span: Span) -> None:
        if field := _SCRIPT_FIELD.fullmatch(text):
            type_ = "bool" if field[2].isalpha() else "double" if field[3] else "int"
            text = f"{type_} {field[1]} = {field[2]}"
        elif bits := _BIT_FIELD.fullmatch(text):
            text = f"bool {bits[1].split()[-1]}" if bits[2] == "1" else bits[1]
            message = f"a spec has no bit-fields, so this is {quoted(text)}"
            self._findings.warn("statesmith", self._line_of(text.split()[-1], span), message)
        first = re.match(r"(?:(?:const|volatile)\s+)*(\w*)", text)
        is_new = (
            first and first[1] and first[1] not in {*KEYWORDS, *STANDARD_TYPES, *self._code.types}
        )
        types = [*self._code.types, *([first[1]] if first and is_new else [])]
        try:
            if is_new and not self._headers:
                raise NoCFormError("no header is named that could declare its type")
            self._code.host.add(
                Variable(
                    each.name,
                    self._line_of(each.name, span),
                    Printer().declaration(each.type).partition("[")[0].strip()
                    + " *" * len(each.type.dimensions),
                    Printer().variables((each,)),
                    words,
                )
                for each in parse_c(parse_variables, text, types)
            )
            self._code.types = types
        except NoCFormError as error:
            message = f"the variable {quoted(text)} is left out, since {error}"
            self._findings.warn("statesmith", span, message)


def _parsed(block: Text) -> Mapping[str, Any]:
    try:
        toml = importlib.import_module("tomllib" if sys.version_info >= (3, 11) else "tomli")
    except ImportError:
        raise UsageError("to read StateSmith's settings on Python 3.10, install tomli") from None
    try:
        return dict(toml.loads(block.text))
    except (ValueError, RecursionError) as error:
        reason, _, place = str(error).partition(" (at ")
        line = re.match(r"line (\d+)", place)
        span = Span(block.span.source, block.span.line + (int(line[1]) - 1 if line else 0), 1)
        refuse(span, f"these settings are not TOML: {reason[:1].lower()}{reason[1:]}")


def _flattened(table: Mapping[str, Any]) -> Iterator[tuple[str, object]]:
    """Dotted keys with their values. The headers come first, since types need them."""
    waiting = list(table.items())
    for key, value in waiting:  # the list grows meanwhile
        if isinstance(value, dict):
            waiting += ((f"{key}.{inner}", each) for inner, each in value.items())
    leaves = (pair for pair in waiting if not isinstance(pair[1], dict))
    yield from sorted(leaves, key=lambda pair: not pair[0].lower().endswith("fileincludes"))


def _declarations(text: str) -> Iterator[tuple[str, str]]:
    """Each declaration, with the comments above it and beside it."""
    found: list[list[str]] = []
    code, above, is_beside = "", "", False
    for piece in _PIECE.finditer(text + "\n;"):
        comment = piece[1] or piece[2] or ""
        if piece[0].startswith(("//", "/*")) and is_beside:
            found[-1][1] += f" {comment}"
        elif piece[0].startswith(("//", "/*")):
            above += f" {comment}"
        elif piece[0] == ";" or (piece[0] == "\n" and _SCRIPT_FIELD.fullmatch(code.strip())):
            if code.strip():
                found.append([code.strip(), above])
                code, above, is_beside = "", "", piece[0] == ";"
        else:
            code, is_beside = code + piece[0], is_beside and piece[0] != "\n"
    return ((code, one_line(words)) for code, words in found)
