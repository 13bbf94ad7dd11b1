"""Reduces C to values that are equal when only comments, spacing or spare brackets differ."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator

from statec.syntax import c_ast as c
from statec.syntax.c_ast import without_parentheses
from statec.syntax.durations import SECONDS_PER_UNIT, literal_in_c

# It is given a state's name, an `event_key` or a `variable_key`, and returns the same kind.
Rename = Callable[[str], str]

_NO_MEANING = ("span", "doc")
_ASSOCIATIVE = ("&&", "||")
_RENAMEABLE = (c.Binding.INPUT, c.Binding.DATA, c.Binding.CALL)


def event_key(name: str) -> str:
    return f"event {name}"


def variable_key(name: str) -> str:
    """The key of a field or a host call."""
    return f"variable {name}"


def meaning(item: object, rename: Rename = str, in_macro: bool = False) -> Hashable:
    """For a node, a tuple of nodes, or None. The machine's own names go through `rename`.

    Any `extern` name may be a macro, which pastes text, so brackets count around it and in its
    arguments. What a name is bound to, and which state owns a timer, follow from the declarations.
    """

    def of(part: object) -> Hashable:
        return meaning(part, rename, in_macro)

    match item:
        case tuple():
            return tuple(map(of, _spliced(item)))
        case c.Paren():
            inner = without_parentheses(item)
            return ("()", of(inner)) if in_macro or _has_bare_macro(inner) else of(inner)
        case c.Call() if _is_macro(item):
            return ("macro", of(item.function), meaning(item.arguments, rename, in_macro=True))
        case c.InState():
            state = item.state if item.child else rename(item.state)
            return ("in", state, item.covered, item.child)
        case c.Literal():
            time = literal_in_c(item.typed) if item.typed else None
            is_time = time and time.unit in SECONDS_PER_UNIT
            return ("time", time.in_units_of("s")) if time and is_time else ("Literal", item.text)
        case c.TimerQuery():
            return (item.keyword, item.timer)
        case c.SetTimer():
            return ("set timer", item.timer, of(item.amount), item.in_frames)
        case c.Name():
            key = variable_key(item.text)
            return rename(key) if item.binding in _RENAMEABLE else key
        case c.Post():
            return (item.keyword, rename(event_key(item.event)), of(item.arguments))
        case c.Binary() if item.op in _ASSOCIATIVE and not in_macro:
            return (item.op, of(tuple(_terms(item, item.op))))
        case c.Node():
            parts = (value for key, value in vars(item).items() if key not in _NO_MEANING)
            return (type(item).__name__, *map(of, parts))
    assert isinstance(item, Hashable)
    return item


def _spliced(items: Iterable[object]) -> Iterator[object]:
    for item in items:
        if isinstance(item, c.Block) and not any(map(_may_declare, item.body)):
            yield from _spliced(item.body)
        elif not isinstance(item, c.Comment):
            yield item


def _may_declare(node: c.Stmt) -> bool:
    is_macro = isinstance(node, c.Evaluate) and _is_macro(node.expression)
    return is_macro or isinstance(node, c.Declare)


def _terms(node: c.Expr, op: str) -> Iterator[c.Expr]:
    inner = without_parentheses(node)
    brackets_count = inner is not node and _has_bare_macro(inner)
    if isinstance(inner, c.Binary) and inner.op == op and not brackets_count:
        yield from _terms(inner.left, op)
        yield from _terms(inner.right, op)
    else:
        yield node


def _is_macro(node: c.Node) -> bool:
    name = node.function if isinstance(node, c.Call) else node
    return isinstance(name, c.Name) and name.binding is c.Binding.EXTERN


def _has_bare_macro(node: c.Node) -> bool:
    """`(2 * LIMIT) * 3` and `2 * LIMIT * 3` differ if a header defines LIMIT as `1 + 1`."""
    match node:
        case c.Paren() | c.Braces():
            return False
        case c.Call(function=outside) | c.Index(array=outside):
            return _has_bare_macro(outside)
    return _is_macro(node) or any(map(_has_bare_macro, node.children()))
