"""A state diagram as it is drawn: vertices in boxes, and arrows whose labels are still text."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import islice
from typing import NamedTuple

from statec.diagnostics import Source, Span, refuse
from statec.syntax.keys import MAX_LEVELS, MAX_STATES
from statec.syntax.problems import quoted
from statec.tools.importing.naming import MAX_NAME

MAX_LINES = 100_000
MAX_LINE_LENGTH = 10_000
MAX_LABELS = 20_000


class Kind(Enum):
    STATE = auto()
    PARALLEL = auto()  # its children are regions
    START = auto()
    FINAL = auto()
    SHALLOW = auto()
    DEEP = auto()
    CHOICE = auto()
    FORK = auto()
    JOIN = auto()
    POINT = auto()  # where an arrow crosses a border, or any other place that is left at once
    POP = auto()


HISTORIES = (Kind.SHALLOW, Kind.DEEP)
TRANSIENT = (Kind.CHOICE, Kind.FORK, Kind.JOIN, Kind.POINT)
_STEREOTYPES = {
    **{kind.name.lower(): kind for kind in (Kind.START, Kind.CHOICE, Kind.FORK, Kind.JOIN)},
    "end": Kind.FINAL,
    "history": Kind.SHALLOW,
    "history*": Kind.DEEP,
    "junction": Kind.CHOICE,
    **dict.fromkeys(("entrypoint", "exitpoint", "inputpin", "outputpin"), Kind.POINT),
    **dict.fromkeys(("expansioninput", "expansionoutput"), Kind.POINT),
}
_ROLES = {
    Kind.START: "Start",
    Kind.FINAL: "Done",
    Kind.SHALLOW: "History",
    Kind.DEEP: "DeepHistory",
}


class Text(NamedTuple):
    text: str
    span: Span


@dataclass(eq=False)
class Vertex:
    id: str  # empty if the diagram gives it none; its title then says what it is to its parent
    span: Span
    kind: Kind = Kind.STATE
    title: str = ""
    parent: Vertex | None = field(default=None, repr=False)
    children: dict[Vertex, None] = field(default_factory=dict, repr=False)
    rows: list[Text] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    styles: set[str] = field(default_factory=set)
    is_declared: bool = False

    def lineage(self) -> Iterator[Vertex]:
        """This vertex and all around it, innermost first."""
        vertex: Vertex | None = self
        while vertex:
            yield vertex
            vertex = vertex.parent

    def walk(self) -> list[Vertex]:
        return [self, *(inner for child in self.children for inner in child.walk())]

    def states(self) -> list[Vertex]:
        """The children that can be active."""
        return [child for child in self.children if child.kind not in (Kind.START, *HISTORIES)]

    def is_inside(self, outer: Vertex) -> bool:
        return self is not outer and outer in self.lineage()

    def can_finish(self) -> bool:
        if self.kind is Kind.PARALLEL:
            return bool(self.states()) and all(region.can_finish() for region in self.states())
        return any(child.kind is Kind.FINAL for child in self.children)

    def move_to(self, parent: Vertex | None) -> None:
        if self.parent:
            del self.parent.children[self]
        self.parent = parent
        if parent:
            parent.children[self] = None
        self.check_depth()

    def check_depth(self) -> None:
        if any(islice(self.lineage(), MAX_LEVELS + 1, None)):
            refuse(self.span, f"states nest more than {MAX_LEVELS} deep")

    def add(self, title: str, span: Span, kind: Kind = Kind.STATE) -> Vertex:
        """A child that the diagram does not name."""
        child = Vertex("", span, kind, title)
        child.move_to(self)
        return child

    def stereotype(self, name: str) -> None:
        self.styles.add(name)
        self.kind = _STEREOTYPES.get(name.lower(), self.kind)


@dataclass(eq=False)
class Arrow:
    source: Vertex
    targets: list[Vertex]  # several are in different regions
    label: str
    span: Span
    notes: list[str] = field(default_factory=list)
    condition: list[Vertex] = field(default_factory=list)  # it is taken once all are active


class Diagram:
    """The vertices and arrows so far. A reader calls one method for each statement."""

    def __init__(self, start: Span) -> None:
        self.root = Vertex("", start)
        self.arrows: list[Arrow] = []
        self.by_id: dict[str, Vertex] = {}
        self.settings: list[Text] = []  # comments that hold StateSmith's
        self._open = [self.root]  # boxes; for one with regions, its latest region
        self._unnamed: dict[tuple[Vertex, Kind], Vertex] = {}
        self._states = self._labels = 0

    @property
    def box(self) -> Vertex:
        return self._open[-1]

    def vertex(self, id_: str, span: Span) -> Vertex:
        """The vertex with this id. A new one goes into the open box."""
        if id_ not in self.by_id:
            if len(id_) > MAX_NAME:
                refuse(span, f"this state's name is longer than {MAX_NAME} characters")
            self._count_state(span)
            self.by_id[id_] = Vertex(id_, span)
            self.by_id[id_].move_to(self.box)
        return self.by_id[id_]

    def place(self, vertex: Vertex) -> None:
        """Moves it into the open box, unless that is inside it."""
        if vertex not in self.box.lineage():
            vertex.move_to(self.box)

    def unnamed(self, kind: Kind, span: Span, box: Vertex | None = None) -> Vertex:
        """A box's start, end or history."""
        key = box or self.box, kind
        if key not in self._unnamed:
            self._count_state(span)
            self._unnamed[key] = key[0].add(_ROLES[kind], span, kind)
            self._unnamed[key].is_declared = box is None
        return self._unnamed[key]

    def open(self, box: Vertex, span: Span) -> None:
        if len(self._open) > MAX_LEVELS:
            refuse(span, f"states nest more than {MAX_LEVELS} deep")
        self._open.append(box.states()[-1] if box.kind is Kind.PARALLEL else box)

    def close(self, span: Span) -> None:
        if len(self._open) == 1:
            refuse(span, "this `}` closes nothing")
        self._open.pop()

    def divide(self, span: Span) -> None:
        """Starts the open box's next region."""
        box = self.box
        if not box.id and box.parent:
            box = box.parent
        else:
            # A history that was named from outside, as `Box[H]`, is that of all regions.
            content = [c for c in box.children if c.is_declared or c.kind not in HISTORIES]
            box.kind, first = Kind.PARALLEL, box.add("Region", span)
            for child in content:
                child.move_to(first)
                if not child.id and (box, child.kind) in self._unnamed:
                    self._unnamed[first, child.kind] = self._unnamed.pop((box, child.kind))
        self._count_state(span)
        self._open[-1] = box.add("Region", span)

    def connect(self, source: Vertex, target: Vertex, label: str, span: Span) -> None:
        self._count_label(span)
        self.arrows.append(Arrow(source, [target], label.strip(), span))

    def describe(self, vertex: Vertex, text: str, span: Span) -> None:
        self._count_label(span)
        if text.strip():
            vertex.rows.append(Text(text.strip(), span))

    def finish(self) -> None:
        if len(self._open) > 1:
            box = next(vertex for vertex in self.box.lineage() if vertex.id)
            refuse(box.span, f"the box of {quoted(box.id)} is never closed", "end it with `}`")
        if not self.by_id:
            refuse(self.root.span, "the diagram has no states")
        for vertex in self.by_id.values():
            vertex.check_depth()
        for box in (vertex for vertex in self.root.walk() if vertex.kind is Kind.PARALLEL):
            for number, region in enumerate(box.states(), 1):
                region.title = region.title if region.id else f"Region{number}"

    def leaving(self) -> dict[Vertex, list[Arrow]]:
        """Each vertex's arrows, in the order in which they are written."""
        arrows: dict[Vertex, list[Arrow]] = {vertex: [] for vertex in self.root.walk()}
        for arrow in self.arrows:
            arrows[arrow.source].append(arrow)
        return arrows

    def merge(self, successors: dict[Vertex, Vertex]) -> None:
        """Removes vertices. Their arrows, rows and notes go to their successors."""
        for vertex, successor in successors.items():
            successor.rows += vertex.rows
            successor.notes += vertex.notes
            vertex.move_to(None)
        for arrow in self.arrows:
            arrow.source = successors.get(arrow.source, arrow.source)
            arrow.targets = [successors.get(target, target) for target in arrow.targets]

    def _count_state(self, span: Span) -> None:
        self._states += 1
        if self._states > MAX_STATES:
            refuse(span, f"the diagram has more than {MAX_STATES:,} states")

    def _count_label(self, span: Span) -> None:
        self._labels += 1
        if self._labels > MAX_LABELS:
            refuse(span, f"the diagram has more than {MAX_LABELS:,} arrows and descriptions")


def are_in_regions(vertices: list[Vertex]) -> bool:
    """Whether each vertex is in a different region from all the others."""
    ways: dict[Vertex, set[Vertex | None]] = {}
    for vertex in vertices:
        line = list(vertex.lineage())
        for child, state in zip([None, *line], line, strict=False):
            ways.setdefault(state, set()).add(child)
    partings = [(state, onward) for state, onward in ways.items() if len(onward) > 1]
    return len(set(vertices)) == len(vertices) and all(
        state.kind is Kind.PARALLEL and None not in onward for state, onward in partings
    )


def split_lines(source: Source) -> list[Text]:
    """The file's lines, without the space around each."""
    lines = []
    for number, line in enumerate(source.text.split("\n", MAX_LINES + 1), 1):
        text = line.strip()
        span = Span(source, number, len(line) - len(line.lstrip()) + 1, max(len(text), 1))
        if number > MAX_LINES and text:
            refuse(span._replace(length=1), f"the file has more than {MAX_LINES:,} lines")
        lines.append(Text(text, span))
        check_length(lines[-1])
    return lines


def check_length(line: Text) -> None:
    if len(line.text) > MAX_LINE_LENGTH:
        message = f"this line is longer than {MAX_LINE_LENGTH:,} characters"
        refuse(line.span._replace(length=1), message)


def lines_until(lines: Iterator[Text], end: str, opening: Text) -> list[str]:
    """The rest of a block, without the line that matches `end`."""
    content: list[str] = []
    while line := next(lines, None):
        if re.fullmatch(end, line.text, re.IGNORECASE):
            break
        content.append(line.text)
    else:
        refuse(opening.span, f"{quoted(opening.text)} starts a block that never ends")
    return content
