"""Questions about all of a spec's C: which names, members and variables it uses."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import TypeVar

from statec.diagnostics import Span
from statec.model.machine import Machine, qualified
from statec.syntax import c_ast as c
from statec.syntax.c_ast import without_parentheses
from statec.syntax.c_expressions import ASSIGNMENTS

DT = "dt"
COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
COPYING = re.compile(r"mem(set|cpy|move)|strn?(cpy|cat)|sn?printf")  # into the first argument
_NOT_NUMBERS = (DT, "self", "event", "true", "false", "NULL")
_Node = TypeVar("_Node", bound=c.Node)


def all_code(machine: Machine) -> Iterator[c.Node]:
    invariants = machine.invariant_conditions
    yield from dict.fromkeys([*machine.snippets(), *machine.with_functions(invariants)])


def nodes_of(code: Iterable[c.Node]) -> Iterator[c.Node]:
    return (node for snippet in code for node in snippet.walk())


def data_by_name(machine: Machine) -> dict[str, c.Variable]:
    """The machine's data fields, and each state's under its qualified name, as `Probe.tries`."""
    own = {qualified(s.name, each.name): each for s in machine.inner_states for each in s.data}
    return {each.name: each for each in machine.data} | own


def in_spec_order(nodes: Iterable[_Node]) -> list[_Node]:
    return sorted(nodes, key=lambda node: (node.span.line, node.span.column))


def written_by(node: c.Node) -> c.Expr | None:
    """The place that an assignment, `++`, `--` or the like of `memcpy` writes."""
    match node:
        case c.Binary() if node.op in ASSIGNMENTS:
            return without_parentheses(node.left)
        case c.Unary(op="++" | "--"):
            return without_parentheses(node.operand)
        case c.Call(function=c.Name(text=name), arguments=(first, *_)) if COPYING.fullmatch(name):
            if isinstance(first, c.Unary) and first.op == "&":
                return first.operand
            return c.Index(first.span, first, c.Literal(first.span, "..."))
    return None


def header_names(machine: Machine) -> dict[str, c.Name]:
    """The `extern` names and standard macros that may be numbers in a comparison."""
    places: list[c.Node] = [k.initial for k in machine.constants if k.initial]
    for node in nodes_of(all_code(machine)):
        if isinstance(node, c.Binary) and node.op in (*COMPARISONS, "&"):
            places.append(node)
        elif isinstance(node, c.SwitchCase):
            places += filter(None, node.labels)
        elif isinstance(node, c.Return) or function_of(node):
            places += node.children()
    nodes = list(nodes_of(places))
    called = {node.function for node in nodes if isinstance(node, c.Call)}
    return {
        node.text: node
        for node in nodes
        if isinstance(node, c.Name) and node not in called and node.text not in _NOT_NUMBERS
        if node.binding in (c.Binding.EXTERN, c.Binding.BUILTIN)
    }


def input_members(code: Iterable[c.Node]) -> dict[str, Span]:
    """The parts of struct inputs that the code names, such as `target.x`."""
    members = (node for node in nodes_of(code) if isinstance(node, c.Member))
    return {path: node.span for node in in_spec_order(members) if (path := _input_path(node))}


def root_of(path: str, *families: Machine) -> str:
    """The field that a path starts with: `world` for `world->cells[2].x`.

    A child's field has dots of its own: the root of `gun.data.aim.x` is `gun.data.aim`.
    """
    for child in (name for family in families for name in family.children):
        if match := re.match(rf"{re.escape(child)}\.(input|data|show)\.\w+", path):
            return match[0]
    return re.split(r"\W", path)[0]


def _input_path(node: c.Expr) -> str | None:
    if isinstance(node, c.Member) and node.op == ".":
        owner = _input_path(node.owner)
        return owner and f"{owner}.{node.name}"
    return node.text if isinstance(node, c.Name) and node.binding is c.Binding.INPUT else None


def computes_with_dt(machine: Machine) -> bool:
    """Whether the spec reads `dt`, other than to pass it to a host call."""
    nodes = machine.nodes
    calls = (node for node in nodes if isinstance(node, c.Call) and _is_host_call(node))
    handed = {argument for call in calls for argument in call.arguments}
    return any(variable_of(node) == DT and node not in handed for node in nodes)


def copies_a_timer(machine: Machine) -> bool:
    """Whether a countdown goes into a variable, an event or a timer, so that each value matters."""
    timers = {*(t.timer for t in machine.transitions if t.timer), *machine.timers}
    copied: list[c.Node] = []
    for node in machine.nodes:
        if isinstance(node, c.Binary) and node.op in ASSIGNMENTS:
            copied.append(node.right)
        elif isinstance(node, c.Post | c.Variable | c.SetTimer):
            copied.append(node)
    return any(variable_of(node) in timers for node in nodes_of(machine.with_functions(copied)))


def function_of(node: object) -> str | None:
    """The name of the spec's own function, if this is a call of one."""
    match node:
        case c.Call(function=c.Name(text=name, binding=c.Binding.FUNCTION)):
            return name
    return None


def _is_host_call(call: c.Call) -> bool:
    return isinstance(call.function, c.Name) and call.function.binding is c.Binding.CALL


def variable_of(node: c.Node) -> str | None:
    """The name of the variable that a node reads, if any.

    A call's result is named after the call, and `remaining(timer)` after the timer.
    """
    match node:
        case c.Call(function=c.Name(text=name)) if _is_host_call(node) or function_of(node):
            return name
        case c.TimerQuery(keyword="remaining"):
            return qualified(node.owner, node.timer)
        case c.Name(binding=c.Binding.STATE_DATA):
            return qualified(node.owner, node.text)
        case c.Index():
            return variable_of(node.array)
        case c.Member(owner=c.Member(owner=c.Name(text="self"))):
            return node.name
        case c.Member():
            return variable_of(node.owner)
        case c.Name(binding=c.Binding.BUILTIN):
            return DT if node.text == DT else None
        case c.Name() if node.binding not in (c.Binding.CONSTANT, c.Binding.EXTERN):
            return node.text
    return None
