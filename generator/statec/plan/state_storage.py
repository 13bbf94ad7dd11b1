"""Where each state keeps its own data and named timers.

The member `local` follows the tree of states, but has a level only where one is needed. Siblings
are never active together, so they are members of a union.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from statec.model.machine import ROOT, Machine, NamedTimer, State
from statec.plan.names import Names
from statec.plan.structs import Member, Struct
from statec.syntax.c_ast import CType
from statec.syntax.c_words import free_name


def timer_member(timer: NamedTimer) -> Member:
    base = "StatecTimer" if timer.is_float else "StatecTickTimer"
    return Member(timer.name, CType(timer.span, base))


class StateStorage:
    def __init__(self, machine: Machine, names: Names) -> None:
        self._machine = machine
        self._names = names
        self.own: dict[str, list[Member]] = {}  # by state, if it has any
        for state in machine.inner_states:
            timers = (timer_member(t) for t in machine.timers_by_state.get(state.name, ()))
            if members := [*(Member(f.name, f.type, f.doc) for f in state.data), *timers]:
                self.own[state.name] = members
        self._reserved = {member.name for members in self.own.values() for member in members}
        self._states: dict[Member, str] = {}
        top = self._alternatives(machine.root) if self.own else []
        self.members = tuple(top)
        self.paths = dict(self._paths(top, "local"))  # by state: `local.ground.idle`

    def _alternatives(self, state: State) -> list[Member]:
        """The members for a state and all inside it. At most one of them is live at a time."""
        children = [self._machine.states[name] for name in state.children]
        groups = [(child, inner) for child in children if (inner := self._alternatives(child))]
        own = self.own.get(state.name, [])
        if state.has_regions and len(groups) > 1:
            together = [_one_of(self._name(child.name), inner) for child, inner in groups]
        else:
            inner = [member for _, members in groups for member in members]
            if not own:
                return inner
            together = [_one_of(free_name("inner", self._reserved), inner)] if inner else []
        name = self._name(state.name) if state.name != ROOT else "regions"
        member = Member(name, Struct((*own, *together)), state=state.name)
        self._states[member] = state.name
        return [member]

    def _name(self, state: str) -> str:
        return free_name(self._names.member(state), {*self._reserved, "inner"})

    def _paths(self, members: Sequence[Member], outer: str) -> Iterator[tuple[str, str]]:
        for member in members:
            if isinstance(member.type, Struct):
                if member in self._states:
                    yield self._states[member], f"{outer}.{member.name}"
                yield from self._paths(member.type.members, f"{outer}.{member.name}")


def _one_of(name: str, members: list[Member]) -> Member:
    return Member(name, Struct(tuple(members), keyword="union")) if members[1:] else members[0]
