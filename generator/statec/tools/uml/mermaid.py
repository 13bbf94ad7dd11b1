"""Reads a Mermaid state diagram, by itself or in a Markdown page."""

from __future__ import annotations

import re
from itertools import takewhile

from statec.diagnostics import Source, Span, refuse
from statec.syntax.problems import quoted
from statec.tools.importing.findings import Findings, GapError
from statec.tools.uml.diagram import Diagram, Kind, Text, Vertex, lines_until, split_lines
from statec.tools.uml.markup import mermaid_text

START = re.compile(r"(?mi)^[ \t]*stateDiagram(?:-v2)?(?![\w-])")

_ID = r'(?:(?!%%)[^\s:;{}"-]|-(?![->])(?<=\w-))+(?![^\s:;{}"%-])'
_CLASS_SUFFIX = r"(?::::[\w-]*\w)?"
_END = rf"({_ID}){_CLASS_SUFFIX}"
# Mermaid ends a label at any `;`. Here only an arrow after it does, so that `a(); b()` stays whole.
_LABEL = rf".*?(?=; ?{_ID}{_CLASS_SUFFIX} ?-->|(?<=[ :])%%|$)"
_TEXT = rf"(?: ?:(?!::)({_LABEL}))?"
_ARROW = re.compile(rf"{_END} ?--> ?{_END}{_TEXT}")
_MENTION = re.compile(rf"{_END}{_TEXT}")
_STATE = re.compile(
    r'(?i)state (?:"(?P<title>[^"]*)" ?as )?(?P<id>(?:(?!<<|\[\[|%%)[^\s:;{}"])+)(?::::[\w-]+)?'
    r" ?(?:<<(?P<kind>\w+\*?)>>|\[\[(?P<old_kind>\w+)\]\])?"
    rf" ?(?:(?P<opens>\{{)|:(?P<row>{_LABEL}))?"
)
_NOTE = re.compile(rf'(?i)note (?:(?:left|right) of ({_ID}){_TEXT}|"([^"]*)" ?as .*)')
_CLASS = re.compile(r"(?i)class (\w+(?:, ?\w+)*) (\S+)")
_IGNORED = re.compile(
    r"(?i)(?:classDef|class|style|click|scale|hide) (?!-->|:).*|direction (?:TB|TD|BT|LR|RL)\b.*"
    r"|(?:%%|#).*|;"
)
_SUMMARY = re.compile(r"(?i)(?:accTitle|accDescr) ?(?::(.*)|\{([^}]*)(\})?)")
_STATEMENT_END = re.compile(r" ?(?:;|%%.*|#.*|$|(?=\}))")


def read_mermaid(source: Source, findings: Findings) -> Diagram:
    return _Reader(source, findings).read()


class _Reader:
    def __init__(self, source: Source, findings: Findings) -> None:
        self._findings = findings
        lines = split_lines(source)
        starts = [place for place, line in enumerate(lines) if START.match(line.text)]
        if not starts:
            message = "the file has no Mermaid state diagram"
            refuse(lines[0].span, message, "one starts with `stateDiagram-v2`")
        if len(starts) > 1:
            findings.warn(
                "left-out", lines[starts[1]].span, "only the file's first diagram is read"
            )
        self._diagram = Diagram(lines[starts[0]].span)
        above = takewhile(_is_in_diagram, reversed(lines[: starts[0]]))
        titles = (re.fullmatch(r"title: *(.*)", line.text) for line in above)
        self._diagram.root.notes += (title[1].strip("\"'") for title in titles if title)
        first, *rest = lines[starts[0] : starts[1] if starts[1:] else None]
        first = first._replace(text=START.sub("", first.text))
        self._lines = takewhile(_is_in_diagram, [first, *rest])
        self._latest: Vertex | None = None

    def read(self) -> Diagram:
        for line in self._lines:
            text = re.sub(r'("[^"]*")|\s+', lambda gap: gap[1] or " ", line.text).strip()
            while text:
                text = text[self._read(text, line) :].strip()
        self._diagram.finish()
        return self._diagram

    def _read(self, text: str, line: Text) -> int:
        """Reads the first statement, and returns its length."""
        diagram, span = self._diagram, line.span
        if text.startswith("%%{") and "}%%" not in text:
            lines_until(self._lines, r".*\}%%.*", line)
        elif text[0] == "}":
            diagram.close(span)
            return 1
        elif text[0] == "{" and self._latest:
            diagram.open(self._latest, span)
            return 1
        elif divider := re.match(r"--+(?= |$)", text):
            diagram.divide(span)
            return divider.end()
        elif classes := _CLASS.fullmatch(text):
            for id_ in diagram.by_id.keys() & re.split(", ?", classes[1]):
                diagram.by_id[id_].styles.add(classes[2])
        elif summary := _SUMMARY.match(text):
            is_open = summary[2] is not None and not summary[3]
            more = lines_until(self._lines, r".*\}", line) if is_open else []
            diagram.root.notes.append("\n".join([summary[1] or summary[2] or "", *more]))
        elif note := _NOTE.fullmatch(text):
            words = note[2] if note[1] else note[3]
            if words is None:
                words = "\n".join(lines_until(self._lines, "end note", line))
            owner = self._vertex(note[1], span) if note[1] else diagram.box
            owner.notes.append(mermaid_text(words))
        elif not _IGNORED.fullmatch(text):
            return self._read_states(text, span)
        return len(text)

    def _read_states(self, text: str, span: Span) -> int:
        diagram = self._diagram
        for pattern in (_STATE, _ARROW, _MENTION):
            match = pattern.match(text)
            if match and pattern is _STATE and match["opens"]:
                diagram.open(self._declare(match, span), span)
                return match.end()
            if not (match and (end := _STATEMENT_END.match(text, match.end()))):
                continue
            if pattern is _STATE:
                self._latest = self._declare(match, span)
            elif pattern is _ARROW:
                ends = self._vertex(match[1], span), self._vertex(match[2], span, Kind.FINAL)
                diagram.connect(*ends, _label(match[3]), span)
            else:
                self._describe(self._vertex(match[1], span), _label(match[2]), span)
            return end.end()
        message = f"{quoted(text)} is not a line of a Mermaid state diagram"
        help_ = "an arrow is `A --> B : label`" if "->" in text else None
        self._findings.gap(GapError(span, message, help_), diagram, text)
        return len(text)

    def _declare(self, match: re.Match[str], span: Span) -> Vertex:
        vertex = self._vertex(match["id"], span)
        vertex.title = mermaid_text(match["title"] or "") or vertex.title
        if kind := match["kind"] or match["old_kind"]:
            vertex.stereotype(kind)
        if not vertex.is_declared and vertex.parent is self._diagram.box:
            self._diagram.place(vertex)
        vertex.is_declared, vertex.span = True, vertex.span if vertex.is_declared else span
        self._describe(vertex, _label(match["row"]), span)
        return vertex

    def _describe(self, vertex: Vertex, text: str, span: Span) -> None:
        if text:
            self._diagram.describe(vertex, text, span)

    def _vertex(self, id_: str, span: Span, kind: Kind = Kind.START) -> Vertex:
        """A state belongs to the last box that names it. `kind` is what `[*]` stands for."""
        diagram = self._diagram
        if id_ in ("[*]", "[H]", "[H*]"):
            return diagram.unnamed({"[H]": Kind.SHALLOW, "[H*]": Kind.DEEP}.get(id_, kind), span)
        vertex = diagram.vertex(id_, span)
        if diagram.box not in (diagram.root, vertex.parent):
            diagram.place(vertex)
        return vertex


def _is_in_diagram(line: Text) -> bool:
    return not re.match(r"```|~~~|:::$|</(?:div|pre)>", line.text)


def _label(text: str | None) -> str:
    return mermaid_text(text or "").strip()
