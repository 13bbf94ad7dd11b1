"""Whether a raw copy of one version's struct, as in a save file, fits the other version."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import zip_longest

from statec.model.machine import Machine
from statec.plan.plan import Plan
from statec.plan.structs import Member, Struct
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
    """The declaration of each innermost member of the struct, in order."""
    declare = _SizePrinter(plan.machine).declaration
    typedefs = {struct.name: struct for struct in plan.layout.types}

    def flattened(members: Iterable[Member], prefix: str) -> Iterator[str]:
        for member in members:
            name, type_ = rename(member.state) if member.state else member.name, member.type
            if prefix.endswith(("input.", "data.", "seen.")):
                name = rename(variable_key(name)).removeprefix(variable_key(""))
            if name == "args" and prefix.startswith("waiting"):
                # It is a union, so the names and the order of the events do not matter.
                events = plan.machine.all_events
                variants = {", ".join(declare(p.type) for p in e.parameters) for e in events}
                yield from (f"{prefix}{name} ({variant})" for variant in sorted(variants - {""}))
            elif isinstance(type_, Struct):
                yield from flattened(type_.members, f"{prefix}{name}.")
            elif type_.base == plan.layout.stored_type:
                yield declare(replace(type_, base=plan.layout.state_type), prefix + name)
            elif (inner := typedefs.get(type_.base)) is None:
                yield declare(type_, prefix + name)
            else:
                yield from flattened(inner.members, f"{Printer().declarator(type_, name)}.")

    return flattened((*plan.layout.public, *plan.layout.private), "")


class _SizePrinter(Printer):
    """Prints a constant as its value, since that decides the size of an array."""

    def __init__(self, machine: Machine) -> None:
        self._values = {k.name: k.initial for k in machine.constants if k.initial}

    def name(self, node: c.Name) -> str:
        if not (value := self._values.get(node.text)):
            return node.text
        text = self.expression(value)
        return text if isinstance(value, c.Literal | c.Name) else f"({text})"
