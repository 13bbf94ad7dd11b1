"""Replaces each Skip with the simplest jump that works: none, `break`, `return` or `goto`."""

from __future__ import annotations

from statec.cgen.tree import (
    BLANK,
    BREAK,
    RETURN,
    Block,
    Body,
    Case,
    Chain,
    If,
    Jump,
    Label,
    Note,
    Skip,
    Statement,
    Switch,
)

_NOWHERE: frozenset[str] = frozenset()


def resolve_skips(body: Body) -> list[Statement]:
    return _resolve(body, frozenset([""]), _NOWHERE, set())


def _resolve(
    body: Body, by_falling: frozenset[str], by_break: frozenset[str], jumped_to: set[str]
) -> list[Statement]:
    """`by_falling` and `by_break` hold the labels that the body's end and a `break` lead to."""
    reaches = []
    for statement in reversed(body):
        reaches.append(by_falling)
        if isinstance(statement, Label):
            by_falling |= {statement.name}
        elif not isinstance(statement, Note) and statement != BLANK:
            by_falling = _NOWHERE

    result: list[Statement] = []
    for statement, after in zip(body, reversed(reaches), strict=True):
        match statement:
            case Skip(label):
                result += [] if label in after else [_jump(label, by_break, jumped_to)]
            case Label(name):
                result += [statement] if name in jumped_to else []
            case If():
                then = _resolve(statement.then, after, by_break, jumped_to)
                otherwise = _resolve(statement.otherwise, after, by_break, jumped_to)
                result.append(statement._replace(then=then, otherwise=otherwise))
            case Chain():
                links = [
                    link._replace(then=_resolve(link.then, after, by_break, jumped_to))
                    for link in statement.links
                ]
                otherwise = _resolve(statement.otherwise, after, by_break, jumped_to)
                result.append(Chain(links, otherwise))
            case Block(header=""):
                inner = _resolve(statement.body, after, by_break, jumped_to)
                result.append(statement._replace(body=inner))
            case Switch(as_typed=False):
                cases = [
                    Case(case.labels, _resolve(case.body, after, after, jumped_to))
                    for case in statement.cases
                ]
                result.append(statement._replace(cases=cases))
            case _:
                result.append(statement)
    return result


def _jump(label: str, by_break: frozenset[str], jumped_to: set[str]) -> Jump:
    if label in by_break:
        return BREAK
    if not label:
        return RETURN
    jumped_to.add(label)
    return Jump(f"goto {label};")
