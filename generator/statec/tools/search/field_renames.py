"""Finds the inputs and data that only changed their names, and gives the old version the new."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from dataclasses import replace

from statec.model.machine import Machine, Transition, Trigger, ValueRange
from statec.plan.plan import Plan
from statec.syntax import c_ast as c
from statec.syntax.c_printer import expression_text
from statec.tools.rewriting import rewritten


def find_field_renames(old: Machine, new: Machine) -> dict[str, str]:
    """Old names to new. A pair has the same place, type, default and number of uses."""
    pairs = [*zip(old.inputs, new.inputs, strict=False), *zip(old.data, new.data, strict=False)]
    return {
        a.name: b.name
        for a, b in pairs
        if a.name not in _names(new) and b.name not in _names(old)
        if _traits(old, a) == _traits(new, b)
    }


def with_fields_renamed(plan: Plan, renames: Mapping[str, str]) -> Plan:
    def new(name: str) -> str:
        return renames.get(name, name)

    def renamed(part: object) -> object:
        match part:
            case c.Name() if part.binding in c.FIELD_BINDINGS:
                return replace(part, text=new(part.text))
            case c.Member(owner=c.Member(owner=c.Name(text="self"))):
                return replace(part, name=new(part.name))
            case Transition(trigger=Trigger.CHANGED):
                return replace(part, subjects=tuple(map(new, part.subjects)))
            case Transition(timer=str(timer)):
                return replace(part, timer=new(timer))
            case ValueRange():
                return replace(part, subject=new(part.subject))
            case Machine():
                inputs = tuple(replace(each, name=new(each.name)) for each in part.inputs)
                data = tuple(replace(each, name=new(each.name)) for each in part.data)
                return replace(part, inputs=inputs, data=data)
        return part

    return rewritten(plan, renamed) if renames else plan


def _names(machine: Machine) -> set[str]:
    return {*machine.externs, *(v.name for v in (*machine.fields, *machine.constants))}


def _traits(machine: Machine, field: c.Variable) -> Hashable:
    names = (node for node in machine.nodes if isinstance(node, c.Name))
    uses = sum(name.text == field.name and name.binding in c.FIELD_BINDINGS for name in names)
    values = (each and expression_text(each) for each in (field.initial, *field.type.dimensions))
    return field.type.base, field.type.pointer, *values, uses
