"""Makes a changed copy of a machine, or of a part of one."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import fields, is_dataclass, replace
from functools import cache
from typing import Any

from statec.diagnostics import Diagnostic, Source, Span
from statec.model.machine import Child, Clock, Machine
from statec.plan.plan import Plan, plan_machine


def rewritten(plan: Plan, change: Callable[[Any], Any]) -> Plan:
    """The plan of the machine after `changed`. Its children stay as they are."""
    return plan_machine(changed(plan.machine, change))


def each_changed(plan: Plan, change: Callable[[Machine], Machine]) -> Plan:
    """Changes the machine and each of its descendants. Two children from one spec stay one."""

    @cache
    def copy(machine: Machine) -> Machine:
        children = {k: replace(v, machine=copy(v.machine)) for k, v in machine.children.items()}
        return replace(change(machine), children=children)

    return plan_machine(copy(plan.machine))


def changed(item: Any, change: Callable[[Any], Any]) -> Any:
    """A copy of the item, with each part replaced by `change(part)`, innermost first."""
    if type(item) is tuple:
        return tuple(changed(each, change) for each in item)
    if isinstance(item, dict):
        return {key: changed(value, change) for key, value in item.items()}
    if not is_dataclass(item) or isinstance(
        item, type | Child | Clock | Diagnostic | Source | Span
    ):
        return item
    parts = {f.name: changed(getattr(item, f.name), change) for f in fields(item)}
    return change(replace(item, **parts))
