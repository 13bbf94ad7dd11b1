"""Puts a function's arguments in place of its parameters, to see what each call compares."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from statec.model.machine import Machine, SpecFunction
from statec.syntax import c_ast as c
from statec.tools.rewriting import changed
from statec.tools.spec_code import all_code, function_of

_DEEPEST = 3  # calls within calls; the copies multiply at each level
_MOST_COPIES = 2000  # for each level


def inlined_code(machine: Machine) -> Iterator[c.Node]:
    """All of the spec's C, and then copies of it with the calls of its functions written out."""
    code = list(all_code(machine))
    yield from code
    for _ in range(_DEEPEST if machine.functions else 0):
        copies = (copy for snippet in code for copy in _written_out(machine, snippet))
        code = list(islice(copies, _MOST_COPIES))
        yield from code


def _written_out(machine: Machine, snippet: c.Node) -> Iterator[c.Node]:
    """Copies of the snippet with its calls written out.

    A function that is one expression takes the call's place. Any other body is yielded by itself.
    """
    bodies: list[c.Node] = []

    def inlined(node: object) -> object:
        if not (name := function_of(node)):
            return node
        assert isinstance(node, c.Call)
        match _body(machine.functions[name], node):
            case [c.Return(value=c.Expr() as result)]:
                return result
            case statements:
                bodies.extend(statements)
                return node

    if any(map(function_of, snippet.walk())):
        yield changed(snippet, inlined)
        yield from bodies


def _body(function: SpecFunction, call: c.Call) -> list[c.Node]:
    names = (parameter.name for parameter in function.signature.parameters)
    arguments = dict(zip(names, call.arguments, strict=True))

    def bound(node: object) -> object:
        if isinstance(node, c.Name) and node.binding is c.Binding.PARAMETER:
            return arguments[node.text]
        return node

    return [changed(each, bound) for each in function.body if not isinstance(each, c.Comment)]
