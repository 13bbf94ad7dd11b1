"""Makes a changed copy of a machine, for a comparison to compile in its place."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import fields, is_dataclass, replace
from typing import Any

from statec.diagnostics import Diagnostic, Source
from statec.model.machine import Clock, Machine
from statec.plan.plan import Plan, plan_machine


def rewritten(plan: Plan, change: Callable[[Any], Any]) -> Plan:
    """`change` gets each part of the machine, innermost first, and returns what replaces it."""

    def copy(item: Any) -> Any:
        if type(item) is tuple:
            return tuple(map(copy, item))
        if isinstance(item, dict):
            return {key: copy(value) for key, value in item.items()}
        if not is_dataclass(item) or isinstance(item, type | Clock | Source | Diagnostic):
            return item
        return change(replace(item, **{f.name: copy(getattr(item, f.name)) for f in fields(item)}))

    machine: Machine = copy(plan.machine)
    return plan_machine(machine)
