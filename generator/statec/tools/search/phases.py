"""Which phases a search can run. It has no value for a pointer but null."""

from __future__ import annotations

from collections.abc import Iterable

from statec.model.machine import Machine
from statec.syntax import c_ast as c
from statec.tools.spec_code import function_of, nodes_of


def phases_needing_pointers(machine: Machine) -> list[str]:
    """The phases that do more with a pointer parameter than pass it to a host call."""
    names = []
    for phase in machine.phases:
        code = [each for s in machine.states.values() for each in s.phases.get(phase.name, ())]
        pointers = (p for p in phase.parameters if p.type.pointer or p.type.dimensions)
        if any(_is_used(machine, code, pointer.name) for pointer in pointers):
            names.append(phase.name)
    return names


def _is_used(machine: Machine, code: Iterable[c.Node], parameter: str) -> bool:
    nodes = list(nodes_of(code))
    uses: set[c.Node] = {
        node
        for node in nodes
        if isinstance(node, c.Name)
        and (node.text, node.binding) == (parameter, c.Binding.PARAMETER)
    }
    for call in (node for node in nodes if isinstance(node, c.Call)):
        if name := function_of(call):
            function = machine.functions[name]
            for own, argument in zip(function.signature.parameters, call.arguments, strict=True):
                if argument in uses and not _is_used(machine, function.body, own.name):
                    uses.remove(argument)
        elif isinstance(call.function, c.Name) and call.function.binding is c.Binding.CALL:
            uses.difference_update(call.arguments)
    return bool(uses)
