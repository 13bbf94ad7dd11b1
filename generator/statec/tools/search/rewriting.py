"""Makes a changed copy of a machine, for a comparison to compile in its place."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import fields, is_dataclass, replace
from typing import Any

from statec.diagnostics import Diagnostic, Source
from statec.model.machine import Clock
from statec.plan.plan import Plan, plan_machine


def rewritten(plan: Plan, change: Callable[[Any], Any]) -> Plan:
    return plan_machine(changed(plan.machine, change))


def changed(item: Any, change: Callable[[Any], Any]) -> Any:
    """`change` gets each part of the item, innermost first, and returns what replaces it."""
    if type(item) is tuple:
        return tuple(changed(each, change) for each in item)
    if isinstance(item, dict):
        return {key: changed(value, change) for key, value in item.items()}
    if not is_dataclass(item) or isinstance(item, type | Clock | Source | Diagnostic):
        return item
    parts = {f.name: changed(getattr(item, f.name), change) for f in fields(item)}
    return change(replace(item, **parts))
