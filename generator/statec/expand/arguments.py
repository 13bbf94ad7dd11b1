"""Reads `Name(a, b = 1)`, and puts a template's arguments in the places of its parameters."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from statec.diagnostics import Source, refuse
from statec.expand.text import Piece, Spliced, part_of, pieces_of, spliced
from statec.expand.tokens import split_at_commas, tokens
from statec.syntax.durations import FRAMES_SUFFIX
from statec.syntax.problems import quoted
from statec.syntax.yaml_nodes import Scalar

Arguments = Mapping[str, Scalar]

_HEAD = re.compile(r"\s*([A-Za-z_]\w*)\s*(?:\((.*)\))?\s*", re.DOTALL | re.ASCII)
_KEYWORD = re.compile(r"([A-Za-z_]\w*)\s*=(?!=)\s*")
_SPACED_TIME = re.compile(r"([0-9.]+)\s+(us|ms|s|min|h)")
_OPENERS, _CLOSERS = ("(", "[", "{"), (")", "]", "}")
_WORD_OPERATORS = ("not", "and", "or", "xor", "compl", "sizeof", "bitand", "bitor", "not_eq")


class Item(NamedTuple):
    keyword: Scalar | None  # the `b` of `b = 1`
    value: Scalar


def parse_head(scalar: Scalar) -> tuple[Scalar, list[Item]]:
    """A template's name, and what stands in its parentheses. Raises SpecError."""
    text, match = scalar.text, _HEAD.fullmatch(scalar.text)
    if not match or not _is_balanced(match[2] or ""):
        help = "write `Name` or `Name(a, b)`; several go in brackets: `[A(1), B(2)]`"
        refuse(scalar.span, f"{quoted(text)} is not a template's name and arguments", help)
    items = []
    for start, end in split_at_commas(text, *match.span(2)) if (match[2] or "").strip() else ():
        keyword = _KEYWORD.match(text, start, end)
        first = keyword.end() if keyword else start
        if not (found := tokens(text[first:end])):
            refuse(scalar.span_at(min(first, len(text) - 1)), "a value is missing here")
        value = part_of(scalar, first + found[0].start(), first + found[-1].end())
        items.append(Item(part_of(scalar, *keyword.span(1)) if keyword else None, value))
    return part_of(scalar, *match.span(1)), items


def _is_balanced(text: str) -> bool:
    depth = 0
    for token in tokens(text):
        depth += (token[0] in _OPENERS) - (token[0] in _CLOSERS)
        if depth < 0:
            return False
    return not depth


def substituted(scalar: Scalar, arguments: Arguments) -> Scalar:
    """Replaces each parameter with its argument. A member's name and the unit `frames` stay."""
    if not any(name in scalar.text for name in arguments):
        return scalar
    found = tokens(scalar.text)
    texts = ["", *(token[0] for token in found), ""]
    pieces: list[Piece] = []
    units: dict[int, Piece] = {}  # `frames`, by the offset at which its duration ends
    done = 0
    for i, token in enumerate(found):
        before, name, after = texts[i : i + 3]
        if unit := units.pop(token.start(), None):
            pieces += [*pieces_of(scalar, done, token.start()), unit]
            done = token.start()
        if name not in arguments or before in (".", "->") or _is_unit(name, before):
            continue
        value = _passed(arguments[name], scalar, token)
        if len(found) == 1 and token[0] == scalar.text.strip():
            return value
        if suffix := FRAMES_SUFFIX.search(value.text):  # `wait * 2` becomes `10 * 2 frames`
            if after not in ("frames", "frame"):
                units[_duration_end(found, i, len(scalar.text))] = value.pieces[-1].with_text(
                    " frames"
                )
            value = part_of(value, 0, suffix.start())
        parts = value.pieces
        if time := _SPACED_TIME.fullmatch(value.text):
            parts = [parts[0].with_text(time[1] + time[2])]
        elif not _stands_alone(before, after) and not _binds_tightly(value.text):
            parts = [parts[0].with_text("("), *parts, parts[-1].with_text(")")]
        pieces += [*pieces_of(scalar, done, token.start()), *parts]
        done = token.end()
    return spliced([*pieces, *pieces_of(scalar, done), *units.values()], scalar, scalar.span)


def _passed(value: Scalar, scalar: Scalar, parameter: re.Match[str]) -> Spliced:
    """A mistake in an argument also shows where the template puts it."""
    label = (scalar.span_at(parameter.start(), len(parameter[0])), "the template puts it here")
    sources: dict[int, Source] = {}
    pieces = []
    for piece in pieces_of(value):
        if (source := sources.get(id(piece.source))) is None:
            source = sources[id(piece.source)] = replace(
                piece.source, via=(label, *piece.source.via)
            )
        pieces.append(Piece(*piece[:3], source, *piece[4:]))
    return spliced(pieces, value)


def _is_unit(name: str, before: str) -> bool:
    is_operand = before[-1:].isalnum() or before[-1:] in ("_", ")", "]")
    return name in ("frames", "frame") and is_operand and before not in _WORD_OPERATORS


def _duration_end(found: list[re.Match[str]], index: int, length: int) -> int:
    """The closing parenthesis of the `start` around a token, or else the end of the value."""
    starts: list[bool] = []
    for i, token in enumerate(found):
        if token[0] == "(":
            starts.append(i >= 2 and found[i - 2][0] == "start")
        elif token[0] == ")" and starts and starts.pop() and i > index:
            return token.start()
    return length


def _stands_alone(before: str, after: str) -> bool:
    """Whether an argument between these two tokens needs no parentheses."""
    return before in ("", ",", ";", "=", "}", *_OPENERS) and after in ("", ",", ";", *_CLOSERS)


def _binds_tightly(text: str) -> bool:
    """A name or a literal with any calls, subscripts and members, or something in brackets."""
    depth = 0
    for token in tokens(text):
        if not depth and token[0] not in (*_OPENERS, ".", "->"):
            if token.lastgroup == "operator" or token[0] in _WORD_OPERATORS:
                return False
            if text[: token.start()].rstrip().endswith(")"):  # a cast
                return False
        depth += (token[0] in _OPENERS) - (token[0] in _CLOSERS)
    return True
