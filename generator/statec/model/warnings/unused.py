"""The warning about a declaration that nothing uses."""

from __future__ import annotations

from statec.model.c_types import may_be_struct
from statec.model.machine import Machine, Trigger
from statec.syntax import c_ast as c
from statec.syntax.problems import Problems

_GLOBALS = (c.Binding.INPUT, c.Binding.DATA, c.Binding.CALL)


def warn_unused(machine: Machine, nodes: list[c.Node], problems: Problems) -> None:
    names = {n.text for n in nodes if isinstance(n, c.Name) and n.binding in _GLOBALS}
    events = {n.event for n in nodes if isinstance(n, c.Post)}
    events.update(event for state in machine.states.values() for event in state.defer)
    for t in machine.transitions:
        if t.trigger in (Trigger.ON, Trigger.CHANGED):
            (events if t.trigger is Trigger.ON else names).update(t.subjects)
        names.add(t.timer or "")
    # Code that is handed `self` can use any field.
    if any(isinstance(n, c.Name) and n.text == "self" for n in nodes):
        names.update(field.name for field in machine.fields)
    # So is every host call, and it finds its own objects through such fields.
    if any(call.name in names for call in machine.calls):
        names.update(field.name for field in machine.fields if _may_be_for_the_host(field.type))
    for noun, declared, used in (
        ("input", machine.inputs, names),
        ("data field", machine.data, names),
        ("call", machine.calls, names),
        ("event", machine.events, events),
    ):
        for item in declared:
            if item.name not in used:
                message = f"the {noun} `{item.name}` is never used"
                help = "remove it; if only the host needs it, add `# statec: allow unused`"
                problems.warning("unused", item.span, message, help)


def _may_be_for_the_host(ctype: c.CType) -> bool:
    """A pointer, a struct, or a type from the host's headers."""
    return bool(ctype.pointer) or may_be_struct(ctype)
