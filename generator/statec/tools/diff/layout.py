"""Lays a Comparison out for a terminal, or as Markdown for a pull request."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from statec.tools.diagram.mermaid import MAX_CHARACTERS, mermaid_size, to_markdown
from statec.tools.diagram.picture import Mark, Picture
from statec.tools.diff.changes import Change, Comparison, Detail
from statec.tools.spelling import printable

_NO_CHANGE = "No change to the machine.\n"
_SIGNS = {Mark.ADDED: "+", Mark.CHANGED: "~", Mark.REMOVED: "-"}
_INDENT = "    "
_LONGEST_PAIR = 60  # of an old and a new text that share a line
_NONE = "(none)"


def as_text(comparison: Comparison) -> str:
    sections = (
        "".join(f"{printable(line)}\n" for line in (title, *_text_lines(changes, "  ")))
        for title, changes in comparison.sections
    )
    return "\n".join(sections) or _NO_CHANGE


def _text_lines(changes: Iterable[Change], indent: str) -> Iterator[str]:
    for change in changes:
        yield f"{indent}{_SIGNS[change.mark]} {_phrase(change)} {change.code}".rstrip()
        for detail in change.details:
            yield from (indent + _INDENT + line for line in _detail_lines(detail, change.mark))
        if change.help:
            yield indent + _INDENT + change.help
        yield from _text_lines(change.inside, indent + _INDENT)


def _phrase(change: Change) -> str:
    needs_verb = change.mark is not Mark.CHANGED and not change.is_advice
    return f"{change.mark.value} {change.words}" if needs_verb else change.words


def _detail_lines(detail: Detail, mark: Mark) -> list[str]:
    name = f"{detail.name}: " if detail.name else ""
    if mark is not Mark.CHANGED:
        return [name + (detail.old or detail.new)]
    old, new = detail.old or _NONE, detail.new or _NONE
    if len(old + new) <= _LONGEST_PAIR and "->" not in old + new:
        return [f"{name}{old} -> {new}"]
    return [f"{name}was {old}", f"{' ' * len(name)}now {new}"]


def as_markdown(comparison: Comparison, name: str, picture: Picture | None = None) -> str:
    parts = [f"### Changes to {_code(name)}\n"]
    for title, changes in comparison.sections:
        parts += [f"#### {title}\n", "".join(f"{line}\n" for line in _items(changes, ""))]
    if not comparison.sections:
        parts.append(_NO_CHANGE)
    elif picture and mermaid_size(picture) > MAX_CHARACTERS:
        parts.append("The machine is too large for Mermaid; `statec diagram` can draw it as SVG.\n")
    elif picture:
        parts.append(to_markdown(picture))
    return "\n".join(parts)


def _items(changes: Iterable[Change], indent: str) -> Iterator[str]:
    for change in changes:
        phrase = _phrase(change).replace("->", "→")
        code = f" {_code(change.code)}" if change.code else ""
        yield f"{indent}- {phrase[0].upper()}{phrase[1:]}{code}"
        for name, old, new in change.details:
            sides = (old, new) if change.mark is Mark.CHANGED else (old or new,)
            yield f"{indent}  - {name}{': ' if name else ''}{' → '.join(map(_code, sides))}"
        if change.help:
            yield f"{indent}  - {change.help}"
        yield from _items(change.inside, indent + "  ")


def _code(text: str) -> str:
    """A code span, with more backticks around it than any run inside it has."""
    if not text:
        return _NONE
    longest = max(map(len, re.findall("`+", text)), default=0)
    fence, gap = "`" * (longest + 1), " " if longest else ""
    return f"{fence}{gap}{printable(text)}{gap}{fence}"
