"""The warning about `changed` on a typedef that the spec itself shows to be a struct."""

from __future__ import annotations

from statec.diagnostics import Span
from statec.model.c_types import typedef_name
from statec.model.machine import Machine
from statec.model.uses import without_parentheses
from statec.model.warnings.code import field_name
from statec.syntax import c_ast as c
from statec.syntax.problems import Problems


def warn_watched_structs(machine: Machine, nodes: list[c.Node], problems: Problems) -> None:
    watched = {f.name: name for f in machine.watched if (name := typedef_name(f.type))}
    structs = _struct_typedefs(machine, nodes) if watched else {}
    for field, typedef in watched.items():
        if typedef in structs:
            message = f"`changed` needs a scalar, and `{field}` is a `{typedef}`, which is not one"
            help = "watch a scalar field instead, such as a count that goes up with each change"
            other = (structs[typedef], f"this shows that a `{typedef}` has parts")
            problems.warning("changed-struct", machine.watchers[field].span, message, help, other)


def _struct_typedefs(machine: Machine, nodes: list[c.Node]) -> dict[str, Span]:
    """Each with a place that names a member, or gives several values."""
    declared = {v.name: v.type for v in (*machine.constants, *machine.fields)}
    found: dict[str, Span] = {}
    for node in nodes:
        ctype = None
        match node:
            case c.Member(op="."):
                owner = without_parentheses(node.owner)
                if isinstance(owner, c.Name) and owner.binding is c.Binding.CONSTANT:
                    ctype = declared[owner.text]
                else:
                    ctype = declared.get(field_name(owner) or "")
            case c.Variable(initial=c.Braces(items=items)) | c.Cast(operand=c.Braces(items=items)):
                if len(items) > 1 or any(isinstance(item, c.Designated) for item in items):
                    ctype = node.type
        if ctype and not ctype.dimensions and (typedef := typedef_name(ctype)):
            found.setdefault(typedef, node.span)
    return found
