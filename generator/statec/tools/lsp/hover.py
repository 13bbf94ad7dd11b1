"""Says in Markdown what a name is, and what the generated C calls it."""

from __future__ import annotations

import re

from statec.model.machine import Machine
from statec.plan.names import Names
from statec.plan.plan import Plan
from statec.tools.lsp.project import Project
from statec.tools.lsp.symbols import Index, Kind, Symbol

_MARKUP = re.compile(r"(`[^`\n]+`)|([\\`*_<>\[\]&#!|~])")
_PARTS = {Kind.INPUT: "input", Kind.DATA: "data", Kind.CHILD: "data", Kind.FLAG: "show"}


def describe(symbol: Symbol, index: Index, project: Project) -> str:
    if symbol.kind in (Kind.KEY, Kind.WORD):
        return documentation(symbol)
    name = ".".join(symbol.path) if symbol.kind is Kind.STATE else symbol.name
    title = f"{symbol.kind.value} `{name}`"
    if symbol.kind is not Kind.STATE and symbol.owner and symbol.owner.owner:
        title += f" of `{'.'.join(symbol.owner.path)}`"
    parts = [f"```c\n{symbol.detail}\n```" if symbol.detail else "", title, documentation(symbol)]
    if home := _home(symbol, index):
        analysis = project.analysis(home.path)
        if analysis.machine and (c_name := _c_name(symbol, analysis.machine, analysis.plan)):
            parts.append(f"In C: `{c_name}`")
    return "\n\n".join(filter(None, parts))


def documentation(symbol: Symbol) -> str:
    """The symbol's doc as Markdown, with everything but its code spans escaped."""
    doc = symbol.doc or (symbol.machine.root.doc if symbol.machine else "")
    return _MARKUP.sub(lambda match: match[1] or f"\\{match[2]}", doc)


def _home(symbol: Symbol, index: Index) -> Index | None:
    """The index of the machine that declares the symbol: this one, or a descendant."""
    *_, root = symbol.lineage()
    pending = [index]
    for each in pending:
        if each.root is root:
            return each
        inner = (child.machine for child in each.child_machines.values())
        pending += (machine for machine in inner if machine and machine not in pending)
    return None


def _c_name(symbol: Symbol, machine: Machine, plan: Plan | None) -> str | None:
    names, name = plan.names if plan else Names(machine.name, (), machine.functions), symbol.name
    match symbol.kind:
        case Kind.STATE:
            found = (state.name for state in machine.inner_states if state.path == symbol.path)
            return next(map(names.state, found), None)
        case Kind.EVENT:
            return f"{names.event_function(name)}()`, `{names.event(name)}"
        case Kind.CONSTANT:
            return names.constant(name)
        case Kind.CALL:
            return f"{names.host_function(name)}()"
        case Kind.FUNCTION if name in machine.functions:
            return f"{names.spec_function(name)}()"
        case Kind.PHASE:
            return f"{names.function('run', name)}()"
        case kind if kind in _PARTS and len(symbol.path) == 1:
            return f"self->{_PARTS[kind]}.{name}"
    return None
