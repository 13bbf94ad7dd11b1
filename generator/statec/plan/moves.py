"""Lowers a state's transitions to the operations that the C performs, in order of priority."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

from statec.model.machine import FRAME_TRIGGERS, ROOT, Effect, Machine, Transition
from statec.model.reachability import held_states, holds_target, is_true
from statec.plan import paths
from statec.plan.exits import Exits
from statec.plan.needs import Needs, sees_state
from statec.plan.paths import Do, Operation
from statec.plan.pops import KnownPops
from statec.plan.suspension import Suspension
from statec.plan.tree import Tree
from statec.records import dataclass


@dataclass(frozen=True, eq=False)
class Move:
    """A transition: its check, then its exits, its own actions and its entries."""

    transition: Transition
    domain: str = ROOT  # the innermost state that it does not exit
    check: Operation | None = None  # the test for room in, or an entry on, the stack
    exits: Sequence[Operation] = ()
    entries: Sequence[Operation] = ()
    holds: bool = False  # among a state's moves that hold, only the first that applies counts
    held: Sequence[str] = ()  # it does nothing while these are active
    otherwise: Sequence[Move] = ()  # the branches of its `else`

    @property
    def branches(self) -> list[Move]:
        return [self, *self.otherwise]

    @property
    def is_exhaustive(self) -> bool:
        """Some branch is taken whenever the trigger fires."""
        return is_true(self.branches[-1].transition.guard)

    @property
    def is_certain(self) -> bool:
        t = self.transition
        return not t.duration and is_true(t.condition) and self.is_exhaustive


@dataclass(frozen=True, eq=False)
class Lowering:
    machine: Machine
    tree: Tree
    needs: Needs
    exits: Exits
    suspension: Suspension
    pops: KnownPops | None

    def moves(self, transitions: Iterable[Transition], together: bool = False) -> list[Move]:
        """Lowers the transitions, but for unreachable ones, about which C compilers warn.

        With `together`, other regions' moves run between the exits and the entries of these.
        """
        moves: list[Move] = []
        is_held = False
        for transition in (t for t in transitions if not t.is_else):
            branches = self.machine.branches[transition]
            last = next((i for i, t in enumerate(branches) if is_true(t.guard)), len(branches))
            move, *otherwise = (self._move(t, together) for t in branches[: last + 1])
            move = replace(move, otherwise=otherwise) if otherwise else move
            if move.holds and is_held:
                continue
            moves.append(move)
            if move.is_certain:
                is_held |= move.holds
                stays = any(each.transition.effect is Effect.STAY for each in move.branches)
                goes_on = stays and transition.trigger in FRAME_TRIGGERS
                if not move.held and not goes_on:
                    break
        return moves

    def stopping(self) -> list[Operation]:
        return self._clearing(self.exits.needed([Operation(Do.UNWIND, ROOT)]), ROOT)

    def _move(self, t: Transition, together: bool) -> Move:
        machine = self.machine
        if t.effect is Effect.STAY:
            return Move(t)
        if t.effect is Effect.POP and self.tree.nested and not self.pops:
            leave = Operation(Do.LEAVE_FOR_POP, paths.outer_limit(machine, t))
            return Move(t, ROOT, Operation(Do.CAN_POP), [leave], [Operation(Do.POP)])

        if t.effect is Effect.POP:
            domain, entries = self.pops.domain if self.pops else ROOT, [Operation(Do.POP)]
        else:
            domain = paths.domain(machine, t)
            entries = paths.entry_path(machine, domain, t.targets)
        exits = [] if t.suspend else self.exits.needed(paths.exit_path(machine, t, domain))
        if t.clear:
            exits = self._clearing(exits, domain)
        if t.suspend and self.suspension.copies_data:
            entries.insert(0, Operation(Do.SAVE_DATA))  # after `do`, which may still write it
        between = (*t.actions, *paths.first_visit_actions(machine, t, domain))
        if together or sees_state(machine, between):
            exits.append(Operation(Do.RECORD_EXIT, domain))

        holds = holds_target(machine, t)
        held = held_states(machine, t) if holds else []
        if held and held[0] in self.tree.resting:
            held = []  # a machine at rest tries no transition
        return Move(t, domain, self._check(t), exits, entries, holds, held)

    def _check(self, t: Transition) -> Operation | None:
        if t.suspend:
            covered = paths.surely_covered(self.machine, t)
            inside = Operation(Do.SUSPEND_INSIDE, t.source)
            return Operation(Do.SUSPEND, covered[-1]) if covered else inside
        return {Effect.PUSH: Operation(Do.PUSH), Effect.POP: Operation(Do.CAN_POP)}.get(t.effect)

    def _clearing(self, exits: list[Operation], domain: str) -> list[Operation]:
        """The same exits, which also empty the stack."""
        if not self.needs.stack:
            return exits
        if not self.needs.suspends or ROOT not in self.exits.inside:
            return [*exits, Operation(Do.DROP_STACK)]
        if self.tree.nested:
            return [Operation(Do.LEAVE_AND_CLEAR, domain)]
        return [*exits, Operation(Do.CLEAR_STACK)]
