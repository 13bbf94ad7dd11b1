"""Finds the constants that must not be cast, since their type may be a struct or an array."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator

from statec.model.c_types import core_words, may_be_struct
from statec.model.machine import Machine
from statec.syntax import c_ast as c
from statec.syntax.c_ast import without_parentheses


def uncast_constants(machine: Machine) -> frozenset[str]:
    """The constants that are strings, have parts or an address, or are only assigned whole."""
    candidates: dict[str, c.Variable] = {}
    for constant in machine.constants:
        if may_be_struct(constant.type) and _may_be_aggregate(constant.initial, candidates):
            candidates[constant.name] = constant
    if not candidates:
        return frozenset()

    invariants = machine.invariant_conditions
    parameters = (p for event in machine.events for p in event.parameters)
    code = (*machine.snippets(), *invariants, *parameters, *machine.fields, *machine.constants)
    nodes = [node for snippet in code for node in snippet.walk()]
    found = {name for name, k in candidates.items() if isinstance(k.initial, c.Literal)}
    for node in nodes:
        match node:
            case (
                c.Index(array=whole)
                | c.Member(op=".", owner=whole)
                | c.Unary(op="&", operand=whole)
            ):
                found.add(_constant_name(whole))
    uses = Counter(_constant_name(node) for node in nodes if isinstance(node, c.Name))
    stored = Counter(
        name
        for value, types in _stores(nodes)
        if (name := _constant_name(value)) in candidates and types == {_type(candidates[name].type)}
    )
    found.update(name for name, count in stored.items() if count == uses[name])
    return frozenset(found & candidates.keys())


def _may_be_aggregate(value: c.Expr | None, earlier: dict[str, c.Variable]) -> bool:
    match value and without_parentheses(value):
        case c.Literal(text=text):
            return text.endswith('"')
        case c.Name(binding=c.Binding.CONSTANT, text=name):
            return name in earlier
        case c.Name() | c.Call() | c.Index() | c.Member() | c.Unary(op="*"):
            return True
    return False


def _stores(nodes: list[c.Node]) -> Iterator[tuple[c.Expr, set[str]]]:
    """Each value that is stored whole, with the types of the variables of its target's name."""
    types: dict[str, set[str]] = defaultdict(set)
    for variable in (node for node in nodes if isinstance(node, c.Variable)):
        types[variable.name].add(_type(variable.type))
        if value := variable.initial:
            items = (
                value.items
                if variable.type.dimensions and isinstance(value, c.Braces)
                else (value,)
            )
            yield from ((item, {_type(variable.type)}) for item in items)
    for node in nodes:
        if isinstance(node, c.Binary) and node.op == "=":
            match node.left:
                case (
                    c.Name(text=name)
                    | c.Index(array=c.Name(text=name))
                    | c.Member(owner=c.Member(owner=c.Name(text="self"), name="data"), name=name)
                ):
                    yield node.right, types[name]


def _type(ctype: c.CType) -> str:
    """For an array, that of its elements."""
    return " ".join(core_words(ctype)) + ctype.pointer


def _constant_name(node: c.Expr) -> str:
    node = without_parentheses(node)
    return node.text if isinstance(node, c.Name) and node.binding is c.Binding.CONSTANT else ""
