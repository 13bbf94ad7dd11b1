"""Reads back what `statec diagram` draws: its signposts, its titles and the words of its labels."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import replace

from statec.syntax import c_ast as c
from statec.syntax.c_parser import parse_statements
from statec.tools.importing.c_code import has_effect, parse_c
from statec.tools.importing.findings import NoCFormError
from statec.tools.importing.spec_text import one_line
from statec.tools.uml.diagram import Arrow, Diagram, Kind, Vertex
from statec.tools.uml.labels import Label, Test, top_level

TRIGGER = re.compile(r"(on|when|always|after|every|changed|done|timeout)\s(.+)", re.DOTALL)

_TITLE = re.compile(r"(?:\((H\*?)\) )?([A-Za-z_][\w.]*)( \(regions\))?", re.ASCII)
_OPTIONS = re.compile(r"\n\(((?:push|suspend|clear|reenter|carry|, )+)\)$")
_NEXT_LOOP = re.compile(r"\n(?=(?:on|when|always|after|every|changed|done|timeout)\s[^-+*/=<>&|?])")


def is_drawn_by_statec(diagram: Diagram) -> bool:
    """Whether every state is declared by name and every label starts with a spec's trigger."""
    if not all(
        vertex.is_declared
        and (vertex.title or vertex.children)
        and ("signpost" in vertex.styles or _TITLE.fullmatch(vertex.title or vertex.id))
        for vertex in diagram.by_id.values()
    ):
        return False
    exits = Counter(arrow.source for arrow in diagram.arrows)
    return all(
        TRIGGER.match(arrow.label)
        or arrow.source.kind is Kind.START
        or arrow.source.title.startswith("(H")
        or (not arrow.label and not arrow.targets[0].id and exits[arrow.source] == 1)
        for arrow in diagram.arrows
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
    for arrow in diagram.arrows:
        if (end := arrow.targets[0]).kind is Kind.FINAL and not end.id and not arrow.label:
            arrow.source.kind = Kind.FINAL
    diagram.arrows = [arrow for arrow in diagram.arrows if arrow.source.kind is not Kind.FINAL]
    ends = {v for v in diagram.root.walk() if v.kind is Kind.FINAL and not v.id}
    for end in ends.difference(arrow.targets[0] for arrow in diagram.arrows):
        end.move_to(None)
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
    """Splits a label that statec drew. Its trigger may be C, with slashes and brackets in it."""
    options = _OPTIONS.search(text)
    text = " " + one_line(text[: options.start()] if options else text)
    slashes = (i for i, _ in top_level(text) if text.startswith(" / ", i))
    end = next((i for i in slashes if _starts_actions(text[i + 3 :])), len(text))
    cause, action = text[:end], text[end + 3 :] or None
    opening = [i for i, _ in top_level(cause) if cause.startswith(" [", i)]
    guard = cause[opening[-1] + 2 : -1] if opening and cause.endswith("]") else ""
    trigger = (cause[: opening[-1]] if guard else cause).strip()
    is_else = bool(re.match(r"else($| if )", guard))
    guard = re.sub(r"^else($| if )", "", guard)
    words = tuple(w for w in options[1].split(", ") if w != "carry") if options else ()
    return Label(trigger, (Test(guard),) if guard else (), action, is_else, options=words)


def with_else_last(behaviours: list[tuple[Label, Arrow]]) -> list[tuple[Label, Arrow]]:
    """Moves each `else` after its `if`, since rows and loops are drawn out of order."""
    placed, early, triggers = [], [], set()
    for label, arrow in behaviours:
        if label.is_else and label.trigger not in triggers:
            early.append((label, arrow))
        else:
            placed.append((label, arrow))
            triggers.add(label.trigger)
    return placed + early


def _starts_actions(text: str) -> bool:
    """Whether the text after a slash is an action, and not a divisor. It may be cut short."""
    try:
        statements = parse_c(parse_statements, text)
    except NoCFormError:
        return ";" in text or not text.endswith("]")
    match statements:
        case [c.Evaluate(expression=first), *_]:
            return has_effect(first)
    return True
