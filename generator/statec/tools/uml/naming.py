"""Names the states of a diagram."""

from __future__ import annotations

from statec.model.outline import state_names
from statec.plan.names import snake
from statec.syntax.c_words import is_identifier
from statec.syntax.problems import quoted
from statec.tools.importing.findings import Findings
from statec.tools.importing.naming import MAX_NAME, Namespace, identifier
from statec.tools.spelling import ascii_letters
from statec.tools.uml.diagram import Kind, Vertex
from statec.tools.uml.markup import words


class StateNames:
    """A state takes its title if that is a C name, and else its id."""

    def __init__(self, root: Vertex, findings: Findings, are_valid: bool) -> None:
        self.declared: dict[Vertex, str] = {}
        self._space = Namespace(snake)
        self._homes: dict[str, set[Vertex | None]] = {}
        vertices = [v for v in root.walk()[1:] if v.kind not in (Kind.START, Kind.POP)]
        named = [vertex for vertex in vertices if vertex.id]
        # Those that can stay as they are choose first.
        for vertex in sorted(named, key=lambda v: not is_identifier(_wanted(v))):
            wanted = _wanted(vertex)
            name = identifier(ascii_letters(wanted), "State")
            self._claim(vertex, name if snake(name) else "State", root, are_valid)
            if self.declared[vertex] != wanted:
                reason = (
                    "C has that name already" if is_identifier(wanted) else "it is not a C name"
                )
                message = (
                    f"the state {quoted(wanted)} is renamed `{self.declared[vertex]}`: {reason}"
                )
                findings.warn("renamed", vertex.span, message)
        for vertex in (vertex for vertex in vertices if not vertex.id):
            outer = self.declared.get(vertex.parent or root, "")[:MAX_NAME]
            self.declared[vertex] = self._space.claim(outer + vertex.title)
        paths = [tuple(self.declared[v] for v in list(each.lineage())[-2::-1]) for each in vertices]
        self.references = dict(zip(vertices, state_names(paths), strict=True))

    def other_words(self, vertex: Vertex) -> str:
        """What else the diagram calls it."""
        given = (words(vertex.title), vertex.id) if vertex.id else ()
        return next((text for text in given if text not in ("", self.declared[vertex])), "")

    def _claim(self, vertex: Vertex, name: str, root: Vertex, is_valid: bool) -> None:
        """Names a state. States in different boxes may share a name, but not with a top one."""
        homes = self._homes.get(name, set())
        is_apart = vertex.parent not in homes and (is_valid or root not in {*homes, vertex.parent})
        self.declared[vertex] = name if homes and is_apart else self._space.claim(name)
        self._homes.setdefault(self.declared[vertex], set()).add(vertex.parent)


def _wanted(vertex: Vertex) -> str:
    title = words(vertex.title)
    return title if is_identifier(title) and len(title) <= MAX_NAME else vertex.id
