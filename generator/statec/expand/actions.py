"""Joins lists of actions that were written apart."""

from __future__ import annotations

from collections.abc import Container

from statec.diagnostics import SpecError
from statec.expand.text import Piece, detached, pieces_of, spliced
from statec.expand.tokens import tokens, words
from statec.syntax import c_ast as c
from statec.syntax.c_parser import parse_statements
from statec.syntax.tree_reader import is_empty
from statec.syntax.yaml_nodes import Node, Scalar


def joined_actions(lists: list[list[Node]], types: Container[str]) -> list[Node]:
    """Joins the lists. One gets braces if a later one uses the name of one of its locals."""
    joined: list[list[Node]] = []
    later: set[str] = set()
    for items in reversed(lists):
        scalars = [item for item in items if isinstance(item, Scalar) and not is_empty(item)]
        own = set().union(*(words(scalar.text) for scalar in scalars))
        is_sound = all(isinstance(item, Scalar) for item in items)
        if is_sound and own & later and any(_locals(s, types) & later for s in scalars):
            joined.append([_block(scalars)])
        else:
            joined.append(items)
        later |= own
    return [item for items in reversed(joined) for item in items]


def _locals(scalar: Scalar, types: Container[str]) -> set[str]:
    try:
        statements = parse_statements(detached(scalar.text), types)
    except SpecError:  # the model reports it
        return set()
    return {v.name for each in statements if isinstance(each, c.Declare) for v in each.variables}


def _block(scalars: list[Scalar]) -> Scalar:
    mark = pieces_of(scalars[0])[0]
    pieces: list[Piece] = [mark.with_text("{\n")]
    for scalar in scalars:
        end = max((token.end() for token in tokens(scalar.text)), default=0)
        semicolon = mark.with_text("" if scalar.text[:end].endswith(";") else ";")
        pieces += [
            *pieces_of(scalar, 0, end),
            semicolon,
            *pieces_of(scalar, end),
            mark.with_text("\n"),
        ]
    return spliced([*pieces, mark.with_text("}")], scalars[0])
