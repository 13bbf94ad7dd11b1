"""Removes needless nesting. The user's own statements stay as they were typed."""

from __future__ import annotations

from statec.cgen.tree import (
    Block,
    Body,
    Case,
    Chain,
    If,
    Jump,
    Label,
    Line,
    Note,
    Statement,
    Switch,
    all_of,
    as_condition,
    declares,
    ends_in_jump,
    scoped,
)

_NOTHING = Note("Nothing to do.")


def tidied(body: Body) -> list[Statement]:
    flat = (part for statement in body for part in _without_else_after_jump(statement))
    return _without_needless_scope([_tidied(statement) for statement in flat])


def _without_else_after_jump(statement: Statement) -> list[Statement]:
    """The first links of a chain stand alone, as long as each jumps away."""
    if not isinstance(statement, Chain):
        return [statement]
    links, otherwise = statement
    count = next((i for i, link in enumerate(links) if not ends_in_jump(link.then)), len(links))
    rest = [Chain(links[count:], otherwise)] if links[count:] else scoped(otherwise)
    return [*links[:count], *rest]


def _tidied(statement: Statement) -> Statement:
    match statement:
        case If(as_typed=False):
            then, otherwise = tidied(statement.then), tidied(statement.otherwise)
            return _joined(statement._replace(then=then, otherwise=otherwise))
        case Chain():
            links = [
                link._replace(then=tidied(link.then) or [_NOTHING]) for link in statement.links
            ]
            return Chain(links, tidied(statement.otherwise))
        case Switch(as_typed=False):
            cases = [Case(case.labels, tidied(case.body)) for case in statement.cases]
            return statement._replace(cases=cases)
        case Block(origin=None):
            return statement._replace(body=tidied(statement.body))
    return statement


def _joined(outer: If) -> If:
    """Joins an `if` whose body is only another `if` into one, with `&&`."""
    inner = outer.then[0] if len(outer.then) == 1 else None
    if not isinstance(inner, If) or inner.as_typed or inner.otherwise or outer.otherwise:
        return outer
    first, second = as_condition(outer.condition), as_condition(inner.condition)
    # Compilers warn about two tests of one value that cannot both hold.
    if first.is_loose or second.is_loose or first.reads & second.reads:
        return outer
    return If(all_of(first, second), inner.then, (), inner.origin or outer.origin)


def _without_needless_scope(body: list[Statement]) -> list[Statement]:
    """Drops an action's braces if only simple lines follow, whose names its locals cannot hide."""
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
