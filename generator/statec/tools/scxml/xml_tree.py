"""A chart's file to a tree of elements with positions. No entity or DTD is ever read."""

from __future__ import annotations

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NoReturn
from xml.parsers import expat

from statec.diagnostics import Diagnostic, Source, Span, SpecError, refuse
from statec.syntax.source import MAX_BYTES, decode_source, read_source
from statec.syntax.yaml_nodes import Lines

MAX_ELEMENTS = 50_000
MAX_DEPTH = 64

_DECLARED_ENCODING = re.compile(rb"""<\?xml[^>]{0,100}?encoding\s*=\s*["']([\w.-]{1,40})["']""")
_LEGACY_ENCODING = re.compile(r"iso8859|cp\d|koi8|mac-|shift_jis|euc_|gb|big5")
_TAG = re.compile(r"<[^\s/>]+")
_WHOLE_TAG = re.compile(r"""<(?:[^>"']|"[^"]*"|'[^']*')*>""")
_ATTRIBUTE = re.compile(r"""\s+([^\s=]+)\s*=\s*(?:"[^"]*"|'[^']*')""")


@dataclass(eq=False)
class Element:
    span: Span
    namespace: str
    tag: str
    attributes: dict[str, str]  # without those that have a namespace
    attribute_spans: dict[str, Span]
    parent: Element | None
    comment: str  # the one just before it
    text: str = ""
    children: list[Element] = field(default_factory=list)
    extent: range = range(0)  # of its markup, in the source

    def get(self, attribute: str) -> str:
        return self.attributes.get(attribute, "").strip()

    def at(self, attribute: str) -> Span:
        return self.attribute_spans.get(attribute, self.span)

    def markup(self, attribute: str = "") -> str:
        """The element as the chart has it, or one of its attributes."""
        if attribute in self.attributes:
            return f'{attribute}="{self.attributes[attribute]}"'
        return self.span.source.text[self.extent.start : self.extent.stop]

    def prose(self) -> str:
        """The words of its comment, unless that is markup which someone switched off."""
        text = " ".join(re.sub(r"[-*=#~_]{2,}", " ", self.comment).split())
        return "" if re.search(r"</|/>", text) else text

    def find(self, *tags: str) -> list[Element]:
        return [child for child in self.children if child.tag in tags]

    def all(self, *tags: str) -> list[Element]:
        """The elements with these tags, at any depth."""
        return [element for element in self._walk() if element.tag in tags]

    def _walk(self) -> Iterator[Element]:
        """This element and all inside it, in document order."""
        waiting = [self]
        while waiting:
            yield (element := waiting.pop())
            waiting += reversed(element.children)

    def ancestors(self) -> Iterator[Element]:
        element = self.parent
        while element:
            yield element
            element = element.parent


def read_chart_source(path: str) -> Source:
    """Reads a chart as it reads a spec, or else in the older encoding that its XML declares."""
    try:
        return read_source(path)
    except SpecError:
        if not Path(path).is_file() or Path(path).stat().st_size > MAX_BYTES:
            raise
        data = Path(path).read_bytes()
        declared = _DECLARED_ENCODING.match(data)
        with suppress(LookupError, UnicodeError):
            encoding = codecs.lookup(declared[1].decode()).name if declared else ""
            if _LEGACY_ENCODING.match(encoding):
                return decode_source(path, data.decode(encoding).encode())
        raise


def parse_xml(source: Source) -> Element:
    return _XmlBuilder(source).parse()


class _XmlBuilder:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._lines = Lines(source)
        self._open: list[tuple[Element, list[str]]] = []  # each with the pieces of its text
        self._elements: list[Element] = []
        self._comment = ""
        self._parser = parser = expat.ParserCreate(namespace_separator=" ")
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._text
        parser.CommentHandler = self._remember_comment
        parser.StartDoctypeDeclHandler = self._doctype

    def parse(self) -> Element:
        try:
            self._parser.Parse(self._source.text, True)
        except expat.ExpatError as error:
            self._refuse_malformed(error)
        return self._elements[0]

    def _refuse_malformed(self, error: expat.ExpatError) -> NoReturn:
        span = Span(self._source, error.lineno, error.offset + 1)
        reason = expat.ErrorString(error.code)
        help_ = other = None
        if "invalid token" in reason:
            reason, help_ = "invalid token", "in a value, write `<` as `&lt;` and `&` as `&amp;`"
        elif self._open and reason in ("mismatched tag", "no element found"):
            other = (self._open[-1][0].span, "this one is still open")
        message = f"this is not well-formed XML: {reason}"
        raise SpecError([Diagnostic(span, message, help_, (other,) if other else ())])

    def _here(self) -> Span:
        parser = self._parser
        return Span(self._source, parser.CurrentLineNumber, parser.CurrentColumnNumber + 1)

    def _doctype(self, _name: str, system: str | None, _public: str | None, inner: int) -> None:
        if system is not None or inner:
            help_ = "remove the DOCTYPE, and write out the text of any entity"
            refuse(self._here(), "a chart cannot have a DTD or declare entities", help_)

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        if len(self._open) >= MAX_DEPTH:
            refuse(self._here(), f"elements nest more than {MAX_DEPTH} deep")
        if len(self._elements) >= MAX_ELEMENTS:
            refuse(self._here(), f"the chart has more than {MAX_ELEMENTS:,} elements")
        namespace, _, tag = name.rpartition(" ")
        own = {key: value for key, value in attributes.items() if " " not in key}
        parent = self._open[-1][0] if self._open else None
        span, spans = self._tag_spans()
        element = Element(span, namespace, tag, own, spans, parent, self._comment)
        if parent:
            parent.children.append(element)
        self._elements.append(element)
        self._open.append((element, []))
        self._comment = ""

    def _tag_spans(self) -> tuple[Span, dict[str, Span]]:
        """Expat only tells where a tag starts, so its attributes are found again."""
        here, text = self._here(), self._source.text
        match = _TAG.match(text, self._lines.index(here))
        span, spans = here._replace(length=len(match[0]) if match else 1), {}
        while match and (match := _ATTRIBUTE.match(text, match.end())):
            spans[match[1]] = self._lines.span(match.start(1), match.end() - match.start(1))
        return span, spans

    def _end(self, _name: str) -> None:
        element, pieces = self._open.pop()
        element.text = "".join(pieces).strip()
        text, start = self._source.text, self._lines.index(element.span)
        tag = _WHOLE_TAG.match(text, start)
        is_empty = tag and tag[0].endswith("/>")
        end = tag.end() if tag and is_empty else text.find(">", self._lines.index(self._here())) + 1
        element.extent = range(start, end)
        self._comment = ""

    def _text(self, text: str) -> None:
        self._open[-1][1].append(text)

    def _remember_comment(self, text: str) -> None:
        self._comment = text
