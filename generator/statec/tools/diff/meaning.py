"""Reduces C to values that are equal when only comments, spacing or spare brackets differ."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator

from statec.model.uses import without_parentheses
from statec.syntax import c_ast as c

# It is given a state's name, an `event_key` or a `variable_key`, and returns the same kind.
Rename = Callable[[str], str]

_NO_MEANING = ("span", "doc", "binding")  # a name's binding follows from the declarations
_ASSOCIATIVE = ("&&", "||")
_RENAMEABLE = (c.Binding.INPUT, c.Binding.DATA, c.Binding.CALL)


def event_key(name: str) -> str:
    return f"event {name}"


def variable_key(name: str) -> str:
    """For a field or a host call."""
    return f"variable {name}"


def meaning(item: object, rename: Rename = str) -> Hashable:
    """For a node, a tuple of nodes, or None. The machine's own names go through `rename`."""
    match item:
        case tuple():
            return tuple(meaning(part, rename) for part in _spliced(item))
        case c.Paren() if _is_bracketed_macro(item):
            return ("()", meaning(without_parentheses(item), rename))
        case c.Paren():
            return meaning(item.inner, rename)
        case c.InState():
            return ("in", rename(item.state))
        case c.Name():
            key = variable_key(item.text)
            return rename(key) if item.binding in _RENAMEABLE else key
        case c.Post():
            return (item.keyword, rename(event_key(item.event)), meaning(item.arguments, rename))
        case c.Binary() if item.op in _ASSOCIATIVE:
            return (item.op, meaning(tuple(_terms(item, item.op)), rename))
        case c.Node():
            parts = (value for key, value in vars(item).items() if key not in _NO_MEANING)
            return (type(item).__name__, *(meaning(part, rename) for part in parts))
    assert isinstance(item, Hashable)
    return item


def _spliced(items: Iterable[object]) -> Iterator[object]:
    for item in items:
        if isinstance(item, c.Block) and not any(isinstance(s, c.Declare) for s in item.body):
            yield from _spliced(item.body)
        elif not isinstance(item, c.Comment):
            yield item


def _terms(node: c.Expr, op: str) -> Iterator[c.Expr]:
    inner = without_parentheses(node)
    if isinstance(inner, c.Binary) and inner.op == op:
        yield from _terms(inner.left, op)
        yield from _terms(inner.right, op)
    else:
        yield node


def _is_bracketed_macro(node: c.Paren) -> bool:
    """`(LIMIT) * 2` and `LIMIT * 2` differ if a header defines LIMIT as `1 + 1`."""
    inner = without_parentheses(node)
    return isinstance(inner, c.Name) and inner.binding is c.Binding.EXTERN
