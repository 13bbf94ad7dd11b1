"""Reads back what `statec diagram` draws: its signposts, its titles and the words of its labels."""

from __future__ import annotations

import re
from dataclasses import replace

from statec.syntax import c_ast as c
from statec.syntax.c_parser import parse_statements
from statec.tools.importing.c_code import has_effect, parse_c
from statec.tools.importing.findings import NoCFormError
from statec.tools.importing.spec_text import one_line
from statec.tools.uml.diagram import Diagram, Kind, Vertex
from statec.tools.uml.labels import Label, Test, top_level

TRIGGER = re.compile(r"(on|when|always|after|every|changed|done|timeout) (.+)", re.DOTALL)

_TITLE = re.compile(r"(?:\((H\*?)\) )?([A-Za-z_][\w.]*)( \(regions\))?", re.ASCII)
_OPTIONS = re.compile(r"\n\(((?:push|suspend|clear|reenter|, )+)\)$")
_NEXT_LOOP = re.compile(r"\n(?=(?:on|when|always|after|every|changed|done|timeout) [^-+*/=<>&|?])")


def is_drawn_by_statec(diagram: Diagram) -> bool:
    """It declares every state under its name, and starts every label with a spec's trigger."""
    states = (v for v in diagram.by_id.values() if "signpost" not in v.styles)
    moves = (
        arrow.label
        for arrow in diagram.arrows
        if arrow.source.kind is Kind.STATE
        and not arrow.source.title.startswith("(H")
        and arrow.targets[0].id
    )
    return (
        all(v.is_declared and _TITLE.fullmatch(v.title or v.id) for v in states)
        and all(TRIGGER.match(label) or re.match(r"\[?else\b", label) for label in moves)
        and all(v.title or v.children for v in diagram.by_id.values())
    )


def restore(diagram: Diagram) -> None:
    signposts: dict[Vertex, Vertex] = {}
    for vertex in diagram.by_id.values():
        assert vertex.parent
        if "signpost" in vertex.styles and vertex.title == "pop":
            vertex.kind = Kind.POP
        elif "signpost" in vertex.styles and not vertex.children:
            signposts[vertex] = vertex.parent
        elif title := _TITLE.fullmatch(vertex.title or vertex.id):
            kinds = {"H": Kind.SHALLOW, "H*": Kind.DEEP}
            vertex.kind = Kind.PARALLEL if title[3] else kinds.get(title[1], vertex.kind)
            vertex.id = vertex.title = title[2].rpartition(".")[2] or title[2]
        if "region" in vertex.styles:
            vertex.parent.kind = Kind.PARALLEL
    # Mermaid draws one loop on a state, so its label holds them all.
    diagram.arrows = [
        replace(arrow, label=label)
        for arrow in diagram.arrows
        for label in (
            _NEXT_LOOP.split(arrow.label) if [arrow.source] == arrow.targets else [arrow.label]
        )
    ]
    diagram.merge(signposts)


def parse_drawn(text: str) -> Label:
    """Its trigger may be C, with slashes and brackets of its own."""
    options = _OPTIONS.search(text)
    text = " " + one_line(text[: options.start()] if options else text)
    slashes = (i for i, _ in top_level(text) if text.startswith(" / ", i))
    end = next((i for i in slashes if _starts_actions(text[i + 3 :])), len(text))
    cause, action = text[:end], text[end + 3 :] or None
    opening = [i for i, _ in top_level(cause) if cause.startswith(" [", i)]
    guard = cause[opening[-1] + 2 : -1] if opening and cause.endswith("]") else ""
    trigger = (cause[: opening[-1]] if guard else cause).strip()
    is_else = "else" in (trigger, guard)
    return Label(
        "" if trigger == "else" else trigger,
        (Test(guard),) if guard not in ("", "else") else (),
        action,
        is_else,
        options=tuple(options[1].split(", ")) if options else (),
    )


def _starts_actions(text: str) -> bool:
    """Otherwise the slash before it divides. A long action is cut short, and then is no C."""
    try:
        statements = parse_c(parse_statements, text)
    except NoCFormError:
        return ";" in text or not text.endswith("]")
    match statements:
        case [c.Evaluate(expression=first), *_]:
            return has_effect(first)
    return True
