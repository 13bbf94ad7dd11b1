"""Turns the warning about a call that YAML joined to the line above into an error if it is void."""

from __future__ import annotations

from statec.model.c_types import is_void
from statec.model.machine import Machine
from statec.syntax import c_ast as c
from statec.syntax.problems import Problems
from statec.syntax.yaml_folding import JOINED


def refuse_folded_void_calls(machine: Machine, nodes: list[c.Node], problems: Problems) -> None:
    folded = {w.span.start: w for w in problems.warnings if w.name == "folded-call"}
    void = {call.name for call in machine.calls if call.result and is_void(call.result)}
    for node in nodes if folded else ():
        match node:
            case c.Binary(op="-", right=c.Call(function=c.Name(text=name))) if name in void:
                if warning := folded.get(node.span.start):
                    problems.warnings = [w for w in problems.warnings if w != warning]
                    help = f"`{name}` has no value to subtract; line it up with the item above"
                    problems.error(warning.span, JOINED, help)
