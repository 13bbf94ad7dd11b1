"""Whether a raw copy of one version's struct, as in a save file, fits the other version."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import zip_longest

from statec.model.machine import ROOT, Machine
from statec.plan.plan import Plan
from statec.syntax import c_ast as c
from statec.syntax.c_printer import Printer
from statec.tools.diagram.picture import Mark
from statec.tools.diff.changes import Change, Detail
from statec.tools.diff.meaning import Rename, variable_key


def layout_changes(old: Plan, new: Plan, rename: Rename) -> Iterator[Change]:
    """`rename` gives the new names of the old version's fields and histories."""
    for was, now in zip_longest(_members(old, rename), _members(new, str), fillvalue=""):
        if was != now:
            words = "the struct's layout, so raw copies of it no longer fit"
            yield Change(Mark.CHANGED, words, details=[Detail("first difference", was, now)])
            return


def _members(plan: Plan, rename: Rename) -> Iterator[str]:
    """The declaration of each member of the struct, in order."""
    machine, needs, state = plan.machine, plan.needs, plan.state_storage
    declare, types = _SizePrinter(machine).declaration, plan.timers.element_types
    saved = [field for field in machine.data if field.name in plan.suspension.fields]

    def field(part: str, variable: c.Variable) -> str:
        name = rename(variable_key(variable.name)).removeprefix(variable_key(""))
        return declare(variable.type, f"{part}.{name}")

    yield from (field("input", each) for each in machine.inputs)
    yield from (field("data", each) for each in machine.data)
    yield from (f"bool show.{flag}" for flag in machine.show_flags)
    yield from (field("seen", each) for each in machine.watched)
    if needs.queue:
        yield f"{plan.signal_storage} waiting[{needs.queue + plan.spare_places}].type"
        variants = {", ".join(declare(p.type) for p in e.parameters) for e in machine.events}
        yield from (f"waiting[].args ({variant})" for variant in sorted(variants) if variant)
    if needs.suspends:
        yield from (field("stack[].data", each) for each in saved)
        yield from (f"{types[a]} stack[].{a}[{n}]" for a, n in plan.suspension.sizes.items())
        yield f"{state if plan.tree.nested else 'bool'} stack[].suspended"
    yield from (f"{types[array]} {array}[{size}]" for array, size in plan.timers.sizes.items())
    yield f"{state} active[{plan.tree.width[ROOT]}]" if plan.tree.has_regions else f"{state} state"
    yield from (f"{state} history.{rename(h)}[{n}]" for h, n in plan.exits.remembered.items())
    if needs.stack:
        yield f"{state} stack[{needs.stack}]"
        yield from ["bool stack_fault"] if needs.settles else []
    yield from ["bool in_step"] if needs.guards else []


class _SizePrinter(Printer):
    """Prints a constant as its value, since that decides the size of an array."""

    def __init__(self, machine: Machine) -> None:
        self._values = {k.name: k.initial for k in machine.constants if k.initial}

    def name(self, node: c.Name) -> str:
        if not (value := self._values.get(node.text)):
            return node.text
        text = self.expression(value)
        return text if isinstance(value, c.Literal | c.Name) else f"({text})"
