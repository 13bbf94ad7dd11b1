"""Compares all of two machines that is outside their states."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction

from statec.model.machine import Machine, Signature, SpecFunction, ValueRange
from statec.plan.plan import Plan
from statec.syntax import c_ast as c
from statec.syntax.c_printer import Printer
from statec.tools.diagram.picture import Mark
from statec.tools.diff.changes import Change, differences, keyed_changes, reordering
from statec.tools.diff.declared_renames import Renamed
from statec.tools.diff.facts import Describer, Fact, Facts, plain
from statec.tools.diff.meaning import meaning
from statec.tools.diff.saves import saving_facts

_ORDER_MATTERS = ("include", "input", "data field", "event", "internal event")


def declaration_changes(
    old: Plan, new: Plan, states: Mapping[str, str], renamed: Sequence[Renamed]
) -> Iterator[Change]:
    """The changes outside the states. `states` has the new names of renamed states."""
    settings = differences(_settings(old, new), _settings(new, old))
    if settings:
        yield Change(Mark.CHANGED, "settings", details=settings)
    new_keys = dict(each.keys for each in renamed) | dict(states)
    was = _lists(Describer(old.machine, lambda key: new_keys.get(key, key)))
    now = _lists(Describer(new.machine))
    for noun, facts in now.items():
        renames = {each.old: each.new for each in renamed if each.noun == noun}
        yield from keyed_changes(noun, was[noun], facts, renames)
        names = [renames.get(name, name) for name in was[noun]]
        if noun in _ORDER_MATTERS and (order := reordering("", names, list(facts))):
            yield Change(Mark.CHANGED, f"order of {noun}s", details=order)


def is_renamed(old: Machine, new: Machine) -> bool:
    """Whether `machine` changed. A name from a file's name does not count: one may be a copy."""
    return old.name != new.name and any(m.span[1:3] != (1, 1) for m in (old, new))


def _settings(plan: Plan, other: Plan) -> Facts:
    """The settings. Capacities are those of the C, so that writing out a default is no change."""
    machine = plan.machine
    return {
        "machine name": plain(machine.name if is_renamed(machine, other.machine) else ""),
        "clock": Fact((machine.clock.c_type, machine.clock.tick), machine.clock.value),
        "queue": plain(str(plan.needs.queue)),
        "stack": plain(str(plan.needs.stack)),
        "crowd": plain(str(machine.crowd).lower()),
        "trace numbers": plain(str(machine.trace_numbers).lower()),
        "save": plain(str(bool(machine.saving)).lower()),
        "covered phases": plain(", ".join(sorted(set(machine.covered_phases)))),
    }


def _lists(describer: Describer) -> dict[str, Facts]:
    machine = describer.machine
    externs = [name for name in machine.externs if not name.startswith(machine.extern_prefixes)]
    externs += (f"{prefix}*" for prefix in machine.extern_prefixes)
    return {
        "include": {name: plain(name) for name in machine.includes},
        "type": {name: plain(name) for name in machine.types},
        "extern": {name: plain(name) for name in externs},
        "constant": _variables(machine.constants),
        "input": _variables(machine.inputs),
        "data field": _variables(v for v in machine.data if v.name not in machine.children),
        "child machine": {k: plain(f"{k}: {v.machine.name}") for k, v in machine.children.items()},
        "event": {event.name: _signature(event) for event in machine.events},
        "internal event": {event.name: _signature(event) for event in machine.internal},
        "phase": {phase.name: _signature(phase) for phase in machine.phases},
        "function": {name: _function(each, describer) for name, each in machine.functions.items()},
        "call": {call.name: _signature(call) for call in machine.calls},
        "range": {limits.subject: _range(limits) for limits in machine.ranges},
        **saving_facts(machine),
    }


def _variables(variables: Iterable[c.Variable]) -> Facts:
    return {v.name: Fact(meaning(v), Printer().variables((v,))) for v in variables}


def parameter_texts(signature: Signature) -> list[str]:
    return [Printer().declaration(p.type, p.name) for p in signature.parameters]


def _signature(signature: Signature) -> Fact:
    text = f"{signature.name}({', '.join(parameter_texts(signature))})"
    if signature.result:
        text = Printer().declaration(signature.result, text)
    return Fact(meaning((signature.result, signature.parameters)), text)


def _function(function: SpecFunction, describer: Describer) -> Fact:
    signature, body = _signature(function.signature), describer.actions(function.body)
    return Fact((signature.value, body.value), f"{signature.text}: {body.text}")


def _range(limits: ValueRange) -> Fact:
    if limits.values:
        texts = (str(bool(n)).lower() if limits.are_bools else _decimal(n) for n in limits.values)
        return Fact((limits.values,), f"{limits.subject}: [{', '.join(texts)}]")
    text = f"{limits.subject}: {_decimal(limits.low)}..{_decimal(limits.high)}"
    return Fact((limits.low, limits.high), text)


def _decimal(number: Fraction) -> str:
    return f"{Decimal(number.numerator) / number.denominator:f}"
