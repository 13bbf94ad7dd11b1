"""Everything that is decided about a machine before any C is written."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from statec.diagnostics import Diagnostic, SpecError
from statec.model.machine import Machine, Transition, Trigger
from statec.plan.constants import uncast_constants
from statec.plan.crowd import Crowd, plan_crowd
from statec.plan.entries import Entries, plan_entries
from statec.plan.exits import Exits, plan_exits
from statec.plan.frames import Frames
from statec.plan.inlining import Inlining
from statec.plan.interface import Interface, Role, plan_interface
from statec.plan.layout import Layout
from statec.plan.moves import Lowering
from statec.plan.names import Names
from statec.plan.needs import Needs, plan_needs
from statec.plan.paths import Operation
from statec.plan.pops import KnownPops, plan_pops
from statec.plan.reactions import Reactions, plan_reactions
from statec.plan.saves import Saves
from statec.plan.shared_moves import SharedMove, plan_shared_moves
from statec.plan.signals import Signal, plan_signals
from statec.plan.suspension import Suspension, plan_suspension
from statec.plan.symbols import plan_names
from statec.plan.timers import TimerPlan, plan_timers
from statec.plan.trace_numbers import TraceNumbers, plan_trace_numbers
from statec.plan.tree import Tree, plan_tree


@dataclass(frozen=True, eq=False)
class Plan:
    machine: Machine
    names: Names
    tree: Tree
    needs: Needs
    timers: TimerPlan
    lowering: Lowering
    exits: Exits
    suspension: Suspension
    pops: KnownPops | None
    frames: Frames
    stopping: Sequence[Operation]  # the exits of `stop`
    interface: Interface
    trace_numbers: TraceNumbers | None
    children: Mapping[str, Plan]

    @cached_property
    def signals(self) -> tuple[Signal, ...]:
        return plan_signals(self.lowering)

    @cached_property
    def layout(self) -> Layout:
        return Layout(self)

    @cached_property
    def saves(self) -> Saves | None:
        return Saves(self, self.machine.saving) if self.machine.saving else None

    @cached_property
    def entries(self) -> Entries:
        return plan_entries(self.machine, self.timers, self.needs)

    @cached_property
    def reactions(self) -> Reactions:
        return plan_reactions(self.machine, self.tree, self.signals)

    @cached_property
    def shared_moves(self) -> Mapping[Transition, SharedMove]:
        return plan_shared_moves(self.machine, self.reactions)

    @cached_property
    def crowd(self) -> Crowd:
        return plan_crowd(self.machine, self.tree, self.needs)

    @cached_property
    def inlining(self) -> Inlining:
        return Inlining(self)

    @cached_property
    def uncast_constants(self) -> frozenset[str]:
        return uncast_constants(self.machine)

    @cached_property
    def _signals_by_subject(self) -> Mapping[tuple[Trigger, str], Signal]:
        return {(signal.trigger, signal.subject): signal for signal in self.signals}

    def signal(self, trigger: Trigger, subject: str) -> Signal:
        return self._signals_by_subject[trigger, subject]

    def is_heard(self, trigger: Trigger, subject: str) -> bool:
        return (trigger, subject) in self._signals_by_subject

    @cached_property
    def family(self) -> list[Plan]:
        """This plan and those of its descendants, each once. All of them need their C."""
        family = {self: None}
        for child in self.children.values():
            family |= {} if child in family else dict.fromkeys(child.family)
        return list(family)

    def descendant(self, path: str) -> Plan:
        """The plan of `gun` or `gun.barrel`. An empty path is this one."""
        first, _, rest = path.partition(".")
        return self.children[first].descendant(rest) if path else self

    def signals_of(self, *triggers: Trigger) -> list[Signal]:
        return [signal for signal in self.signals if signal.trigger in triggers]

    @property
    def settles_only_queue(self) -> bool:
        """A step leaves nothing to do unless it has queued an event."""
        is_polled = self.signals_of(Trigger.ALWAYS, Trigger.TIMEOUT) or self.needs.notices
        return bool(self.needs.queue) and not is_polled

    @property
    def unknown_event_is_harmless(self) -> bool:
        """A step that takes no event changes nothing, so only the queue must check the number."""
        return self.settles_only_queue and self.needs.only_sends and not self.needs.stack

    @property
    def has_frame_function(self) -> bool:
        """The frame returns early, so it needs a function if `update` has more to do after it."""
        return bool(self.frames.moves) if self.needs.wraps_steps else self.machine.crowd

    @cached_property
    def timed_children(self) -> frozenset[str]:
        """The children that have a `next_due`."""
        children = self.children.items()
        return frozenset(name for name, plan in children if plan.interface.has(Role.NEXT_DUE))

    @property
    def spare_places(self) -> int:
        """Beyond its capacity, the queue has a place for each `done` and each `changed`."""
        return len(self.signals_of(Trigger.DONE, Trigger.CHANGED))


def plan_machine(machine: Machine, planned: dict[Machine, Plan] | None = None) -> Plan:
    """Raises SpecError if C names clash, or if the machine needs room that it was denied."""
    planned = {} if planned is None else planned  # a child that stands twice is planned once
    for child in machine.children.values():
        if child.machine not in planned:
            planned[child.machine] = plan_machine(child.machine, planned)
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
    timers, exits = plan_timers(machine, needs), plan_exits(machine, tree)
    suspension = plan_suspension(machine, timers, exits)
    lowering = Lowering(machine, tree, needs, exits, suspension, plan_pops(machine, tree))
    plan = Plan(
        machine=machine,
        names=names,
        tree=tree,
        needs=needs,
        timers=timers,
        lowering=lowering,
        exits=exits,
        suspension=suspension,
        pops=lowering.pops,
        frames=Frames(lowering),
        stopping=lowering.stopping(),
        interface=plan_interface(machine, names, tree, needs),
        trace_numbers=plan_trace_numbers(machine) if machine.trace_numbers else None,
        children={name: planned[child.machine] for name, child in machine.children.items()},
    )
    if plan.saves:
        plan.saves.check_keys()
    return plan
