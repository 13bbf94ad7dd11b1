"""Removes nesting that says nothing. The user's own statements stay as they were typed."""

from __future__ import annotations

import re

from statec.emit.ctext import TEXT
from statec.emit.ctree import (
    Block,
    Body,
    Case,
    If,
    Jump,
    Label,
    Line,
    Note,
    Statement,
    Switch,
    declares,
)

_TEXT_OR_BRACKETS = re.compile(rf"{TEXT}|\([^()\"']*\)")
_LOOSER_THAN_AND = re.compile(r"\|\||[?,]")


def tidied(body: Body) -> list[Statement]:
    return _without_needless_scope([_tidied(statement) for statement in body])


def _tidied(statement: Statement) -> Statement:
    match statement:
        case If(as_typed=False):
            then, otherwise = tidied(statement.then), tidied(statement.otherwise)
            return _joined(statement._replace(then=then, otherwise=otherwise))
        case Switch(as_typed=False):
            cases = [Case(case.labels, tidied(case.body)) for case in statement.cases]
            return statement._replace(cases=cases)
        case Block(origin=None):
            return statement._replace(body=tidied(statement.body))
    return statement


def _joined(outer: If) -> If:
    """An `if` that holds only another becomes one, with `&&`."""
    inner = outer.then[0] if len(outer.then) == 1 else None
    if not isinstance(inner, If) or inner.as_typed or inner.otherwise or outer.otherwise:
        return outer
    subject, is_comparison, _ = outer.condition.partition(" == ")
    if is_comparison and f"{subject} " in inner.condition:
        return outer  # compilers warn about two tests of one value that cannot both hold
    if _is_loose(outer.condition) or _is_loose(inner.condition):
        return outer
    return If(
        f"{outer.condition} && {inner.condition}", inner.then, (), inner.origin or outer.origin
    )


def _is_loose(condition: str) -> bool:
    removed = 1
    while removed:
        condition, removed = _TEXT_OR_BRACKETS.subn("", condition)
    return bool(_LOOSER_THAN_AND.search(condition))


def _without_needless_scope(body: list[Statement]) -> list[Statement]:
    """Opens up an action's scope if only simple lines follow: no local can hide their names."""
    place = len(body) - 1
    while place >= 0 and isinstance(body[place], Line | Jump | Note):
        place -= 1
    block = body[place] if place >= 0 else None
    if not isinstance(block, Block) or block.header or block.origin:
        return body
    before, after = body[:place], body[place + 1 :]
    # A `goto` must not pass a declaration, and two scopes side by side look best alike.
    if declares(body) or any(isinstance(statement, Label | Block) for statement in before):
        return body
    return [*before, *block.body, *after]
