"""Reads a PlantUML state diagram."""

from __future__ import annotations

import re
from collections.abc import Iterator

from statec.diagnostics import Source, Span, refuse
from statec.syntax.problems import quoted
from statec.tools.importing.findings import Findings, GapError
from statec.tools.uml.diagram import (
    Diagram,
    Kind,
    Text,
    Vertex,
    check_length,
    lines_until,
    split_lines,
)
from statec.tools.uml.markup import plantuml_text

START = re.compile(r"(?mi)^[ \t]*@startuml\b")

# Repeats have bounds, so that a long line is quick to refuse.
_ID = r'(?:[\w.]{1,300}|"[^"]+")'
_STYLE = r"<<[^<>]*>>|\[\[[^\]]*\]\]|##(?:\[\w+\])?\w*|\#[\w#$\\/|.-]*(?:[:;]\w[\w#.]*)*|\$\w+"
_STYLES = rf"(?: *(?:{_STYLE})(?![\w#])){{0,8}}"
_END = rf"(?:[\w.]{{0,300}}\[H\*?\]|\[\*\]|==+ ?[\w.]+ ?==+|{_ID})"
_SHAFT = r"(?:\[[^\]]*\])?(?:left|right|up|down|le?|ri?|u|do?)?(?:\[[^\]]*\])?"
_ARROW = re.compile(
    rf"(?P<left>{_END})(?P<left_styles>{_STYLES}) *"
    rf"(?:(?P<forward>x?-+(?!-){_SHAFT}-*>>?(?:o )?)|o?<(?:-*(?!-){_SHAFT})?-+(?!-)(?:x )?)"
    rf" *(?P<right>{_END})(?P<right_styles>{_STYLES}) *(?::(?P<label>.*))?",
    re.IGNORECASE,
)
_STATE = re.compile(
    rf"(?:state|frame) +(?P<first>{_ID})(?P<early>{_STYLES})(?: +as +(?P<second>{_ID}))?"
    rf"(?P<styles>{_STYLES}) *(?:(?P<opens>\{{|(?<= )begin)(?P<closes> *\}})?|:(?P<row>.*))?",
    re.IGNORECASE,
)
_ROW = re.compile(rf"({_ID}) *:(.*)")
_NOTE = re.compile(
    rf'[rh]?note(?: +"(?P<quoted>.*)")?(?: +(?:left|right|top|bottom|over))?'
    rf"(?: +(?P<link>o[nf] +link)| +(?:of +)?(?!as )(?P<owner>{_END}))?(?: +as +(?P<id>[\w.]+))?"
    rf"{_STYLES} *(?::(?P<text>.*)|(?P<brace>\{{))?",
    re.IGNORECASE,
)
_NOTE_LINK = re.compile(rf"({_END}) *<?[-.]+(?![-.]){_SHAFT}[-.]*>? *({_END})", re.IGNORECASE)
_IGNORED = re.compile(
    r"(?:hide|show|remove|restore|scale|skin|skinparam(?:locked)?|set|mainframe|sprite|url|page"
    r"|caption|(?:(?:left|right|center) +)?(?:header|footer))\b.*|(?:left to right|top to bottom) "
    r"direction|allow_?mixing|!(?:theme|pragma|option|undef|log|assert)\b.*",
    re.IGNORECASE,
)
# The first and the last line of each block that says nothing about the machine.
_BLOCKS = {
    r"<style>(?!.*</style>).*": r".*</style>",
    r"legend(?: +(?:top|bottom|left|right|center))*": r"end ?legend",
    r"(?:(?:left|right|center) +)?(?:header|footer)": r"end ?(?:header|footer)",
    r"caption": r"end ?caption",
    r"sprite\b.*\{": r"\}",
    r"!(?:unquoted +)?(?:procedure|function(?!.*!return)|definelong)\b.*": (
        r"!end ?(?:procedure|function|definelong)"
    ),
}
_BOX_HEAD = re.compile(r"(?i)(?:state|frame|skinparam|json)\b")
_HIDDEN = re.compile(r"(?i)\[[^\]]*\bhidden\b")
_CURLY_TITLE = re.compile(r'^([^:"“]*)“([^”]*)”')
_COMMENT = re.compile(r"/'(?:(.*?)'/|.*)|^[ \t]*'[^\n]*", re.DOTALL | re.MULTILINE)
_SPACE = re.compile(r'("[^"]*")|\s+')
_SETTINGS = re.compile(r"!\s*\$CONFIG\s*:\s*toml\b", re.IGNORECASE)


def read_plantuml(source: Source, findings: Findings) -> Diagram:
    return _Reader(source, findings).read()


class _Reader:
    def __init__(self, source: Source, findings: Findings) -> None:
        self._findings = findings
        lines = self._first_diagram(split_lines(source))
        self._diagram = Diagram(lines[0].span)
        self._lines = _with_braces(self._statements(lines))
        self._notes: dict[str, str] = {}  # those with an id, until a line ties them to a state
        self._latest: Vertex | None = None

    def read(self) -> Diagram:
        for line in self._lines:
            self._read(line)
        self._diagram.root.notes += self._notes.values()
        self._diagram.finish()
        return self._diagram

    def _first_diagram(self, lines: list[Text]) -> list[Text]:
        starts = [place for place, line in enumerate(lines) if START.match(line.text)]
        if len(starts) > 1:
            message = "only the file's first diagram is read"
            self._findings.warn("left-out", lines[starts[1]].span, message)
        if not starts:
            return lines
        content = lines_until(iter(lines[starts[0] :]), r"@enduml\b.*", lines[starts[0]])
        return lines[starts[0] : starts[0] + len(content)]

    def _statements(self, lines: list[Text]) -> Iterator[Text]:
        """Without comments, and with each line that ends in a backslash joined to the next."""
        text = "\n".join(line.text for line in lines)
        place = index = 0

        def blank(comment: re.Match[str]) -> str:
            nonlocal place, index
            place, index = place + text.count("\n", index, comment.start()), comment.start()
            if comment[0].startswith("/'") and comment[1] is None:
                refuse(lines[place].span, "this comment is never closed", "end it with `'/`")
            if settings := _SETTINGS.match(comment[1] or ""):
                self._diagram.settings.append(Text(comment[1][settings.end() :], lines[place].span))
            return "\n" * comment[0].count("\n")

        begun: Text | None = None
        for rest, line in zip(_COMMENT.sub(blank, text).split("\n"), lines, strict=True):
            joined = Text(begun.text[:-1] + rest, begun.span) if begun else Text(rest, line.span)
            begun = joined if re.search(r"(?<!\\)\\$", rest) else None
            check_length(joined)
            if not begun and joined.text.strip():
                yield Text(_SPACE.sub(lambda gap: gap[1] or " ", joined.text).strip(), joined.span)
        if begun:
            yield begun

    def _read(self, line: Text) -> None:
        text, span, diagram = line.text, line.span, self._diagram
        if (link := _NOTE_LINK.fullmatch(text)) and self._notes.keys() & link.groups():
            note, other = link.groups() if link[1] in self._notes else link.groups()[::-1]
            if other in diagram.by_id:
                diagram.by_id[other].notes.append(self._notes[note])
                self._notes[note] = ""
        elif arrow := _ARROW.fullmatch(text):
            self._arrow(arrow, span)
        elif state := _STATE.fullmatch(_CURLY_TITLE.sub(r'\1"\2"', text)):
            self._state(state, span)
        elif re.fullmatch(r"(?i)\}|end ?state", text):
            diagram.close(span)
        elif re.fullmatch(r"--+|\|\|+", text):
            diagram.divide(span)
        elif note := _NOTE.fullmatch(text):
            self._note(note, line)
        elif title := re.fullmatch(r"(?i)title(?:[ :](.*))?", text):
            words = title[1] or "\n".join(lines_until(self._lines, "end ?title", line))
            diagram.root.notes.insert(0, plantuml_text(words.lstrip(" :")))
        elif row := _ROW.fullmatch(text):
            diagram.describe(self._vertex(row[1], span), plantuml_text(row[2]), span)
        elif START.match(text):
            name = text[len("@startuml") :].strip()
            diagram.root.title = name if name.isidentifier() else ""
        elif not self._skip(line):
            message = f"{quoted(text)} is not a line of a PlantUML state diagram"
            if text.startswith("!"):
                message = f"{quoted(text)} needs PlantUML's preprocessor"
            help_ = "import what `plantuml -preproc` writes" if text[0] in "!$" else None
            self._findings.gap(GapError(span, message, help_), diagram, text)

    def _skip(self, line: Text) -> bool:
        """Passes over styling, and over what the preprocessor would define or read."""
        text = line.text
        if re.match(r"(?i)!(include|import)", text):
            help_ = "if it holds states, copy them into the diagram"
            self._findings.warn("left-out", line.span, "an included file is not opened", help_)
            return True
        for first, last in _BLOCKS.items():
            if re.fullmatch(first, text, re.IGNORECASE):
                lines_until(self._lines, last, line)
                return True
        if re.fullmatch(r"(?i)(skinparam|json)\b.*\{", text):
            depth = 1
            while depth > 0:
                inner = next(self._lines, None)
                if inner is None:
                    refuse(line.span, f"{quoted(text)} starts a block that never ends")
                depth += inner.text.count("{") - inner.text.count("}")
            return True
        if re.match(
            r"(?i)!(define\b|(global |local )? *\$?\w+ *\??=|(unquoted +)?function\b)", text
        ):
            help_ = "if it stands for more than a style, import what `plantuml -preproc` writes"
            self._findings.warn("left-out", line.span, "this definition is not expanded", help_)
            return True
        return bool(_IGNORED.fullmatch(text) or re.match(r"(?i)<style>|legend\b", text))

    def _vertex(self, text: str, span: Span, kind: Kind = Kind.START) -> Vertex:
        """`kind` is what `[*]` stands for."""
        diagram = self._diagram
        if text == "[*]":
            return diagram.unnamed(kind, span)
        if history := re.fullmatch(r"(?i)([\w.]*)\[H(\*?)\]", text):
            box = self._vertex(history[1], span) if history[1] else None
            return diagram.unnamed(Kind.DEEP if history[2] else Kind.SHALLOW, span, box)
        if text.startswith("=="):
            bar = diagram.vertex(text.strip("= "), span)
            bar.kind = Kind.FORK
            return bar
        if text.startswith('"') or text in diagram.by_id or not re.fullmatch(r"\w+(\.\w+)+", text):
            return diagram.vertex(text.strip('"'), span)
        first, *rest = text.split(".")
        vertex = diagram.vertex(first, span)
        for name in rest:
            inner = diagram.by_id.get(name)
            if not (inner and inner.is_inside(vertex)):
                inner = diagram.vertex(f"{vertex.id}.{name}" if inner else name, span)
                inner.move_to(vertex)
                inner.title, inner.is_declared = name, True
            vertex = inner
        return vertex

    def _arrow(self, match: re.Match[str], span: Span) -> None:
        ends = {}
        if _HIDDEN.search(match.string, match.end("left_styles"), match.start("right")):
            # It only places its states on the page.
            for name in (match["left"], match["right"]):
                if not name.endswith("]"):
                    self._vertex(name, span)
            return
        for side in ("left", "right"):
            is_source = (side == "left") == bool(match["forward"])
            ends[is_source] = self._vertex(
                match[side], span, Kind.START if is_source else Kind.FINAL
            )
            _add_stereotypes(ends[is_source], match[f"{side}_styles"])
        self._diagram.connect(ends[True], ends[False], plantuml_text(match["label"] or ""), span)

    def _state(self, match: re.Match[str], span: Span) -> None:
        """A state belongs to the box that first declares it, or else to the first that names it."""
        title, id_ = match["first"], match["second"]
        if not id_:
            title, id_ = "", title
        elif id_.startswith('"'):
            title, id_ = id_, title
        self._latest = vertex = self._vertex(id_, span)
        if not vertex.is_declared:
            self._diagram.place(vertex)
            vertex.is_declared, vertex.span = True, span
        vertex.title = plantuml_text(title.strip('"')) or vertex.title
        _add_stereotypes(vertex, match["early"] + match["styles"])
        if match["row"]:
            self._diagram.describe(vertex, plantuml_text(match["row"]), span)
        if match["opens"] and not match["closes"]:
            self._diagram.open(vertex, span)

    def _note(self, match: re.Match[str], line: Text) -> None:
        diagram, text = self._diagram, match["quoted"] or match["text"]
        if text is None:
            end = r"\}" if match["brace"] else r"end ?[rh]?note"
            text = "\n".join(lines_until(self._lines, end, line))
        text = plantuml_text(text)
        if match["link"] and diagram.arrows:
            diagram.arrows[-1].notes.append(text)
        elif match["id"] and diagram.box is diagram.root:
            self._notes[match["id"]] = text
        elif match["id"]:
            self._notes[match["id"]] = ""
            diagram.box.notes.append(text)
        elif match["owner"] and not match["owner"].endswith("]"):
            self._vertex(match["owner"], line.span).notes.append(text)
        else:
            (self._latest or diagram.box).notes.append(text)


def _with_braces(lines: Iterator[Text]) -> Iterator[Text]:
    """A `{` on a line of its own ends the line above."""
    above: Text | None = None
    for line in lines:
        if above and line.text == "{" and _BOX_HEAD.match(above.text):
            yield Text(f"{above.text} {{", above.span)
            above = None
            continue
        if above:
            yield above
        above = line
    if above:
        yield above


def _add_stereotypes(vertex: Vertex, styles: str) -> None:
    for name in re.findall(r"<<([^<>]*)>>", styles):
        vertex.stereotype(name.strip())
