"""Everything that is decided about a machine before any C is written."""

from __future__ import annotations

from dataclasses import dataclass

from statec.diagnostics import Diagnostic, SpecError
from statec.model.c_types import may_be_struct
from statec.model.machine import Machine, Trigger
from statec.plan.exits import Exits, plan_exits
from statec.plan.names import Names
from statec.plan.needs import Needs, plan_needs
from statec.plan.signals import Signal, plan_signals
from statec.plan.suspension import Suspension, plan_suspension
from statec.plan.symbols import plan_names
from statec.plan.timers import Timers, plan_timers
from statec.plan.tree import Tree, plan_tree
from statec.syntax.c_ast import Expr

_BYTE_VALUES = 256


@dataclass(frozen=True, eq=False)
class Plan:
    machine: Machine
    names: Names
    tree: Tree
    needs: Needs
    timers: Timers
    signals: tuple[Signal, ...]
    exits: Exits
    suspension: Suspension

    def signals_of(self, *triggers: Trigger) -> list[Signal]:
        return [signal for signal in self.signals if signal.trigger in triggers]

    @property
    def spare_places(self) -> int:
        """Beyond its capacity, the queue has a place for each `done` and each `changed`."""
        return len(self.signals_of(Trigger.DONE, Trigger.CHANGED))

    @property
    def runtime_version(self) -> int:
        """The oldest runtime that has all that the C uses."""
        timers = (timer for timers in self.timers.by_state.values() for timer in timers)
        is_computed = any(
            not t.is_float and (t.may_read_as_never or isinstance(t.duration.amount, Expr))
            for t in timers
        )
        has_typed_constant = any(may_be_struct(k.type) for k in self.machine.constants)
        uses_2 = self.needs.guards or self.spare_places or is_computed or has_typed_constant
        return 2 if uses_2 else 1

    @property
    def state_storage(self) -> str:
        return _storage(len(self.machine.states))

    @property
    def signal_storage(self) -> str:
        return _storage(len(self.signals))


def plan_machine(machine: Machine) -> Plan:
    """Raises SpecError if C names clash, or if the machine needs room that it was denied."""
    errors: list[Diagnostic] = []
    try:
        names = plan_names(machine)
    except SpecError as error:
        errors += error.diagnostics
    try:
        needs = plan_needs(machine)
    except SpecError as error:
        errors += error.diagnostics
    if errors:
        raise SpecError([*errors, *machine.warnings])

    tree = plan_tree(machine)
    timers = plan_timers(machine)
    return Plan(
        machine=machine,
        names=names,
        tree=tree,
        needs=needs,
        timers=timers,
        signals=plan_signals(machine, tree),
        exits=plan_exits(machine, tree),
        suspension=plan_suspension(machine, timers),
    )


def _storage(values: int) -> str:
    return "uint8_t" if values < _BYTE_VALUES else "uint16_t"
