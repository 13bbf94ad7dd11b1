"""Finds a machine, or one of its descendants, from the name that a part has in the family."""

from __future__ import annotations

from typing import NamedTuple

from statec.model.machine import ROOT
from statec.plan.plan import Plan
from statec.tools.family import by_path, members


class Member(NamedTuple):
    path: str  # ROOT for the outermost machine
    plan: Plan

    def pointer(self, outermost: str = "self") -> str:
        steps = self.path.replace(".", ".data.")
        return f"(&{outermost}->data.{steps})" if self.path != ROOT else outermost

    def call(self, function: str, *arguments: str) -> str:
        return f"{self.plan.names.function(function)}({', '.join([self.pointer(), *arguments])})"

    def as_self(self, code: str) -> str:
        """Statements in which `self` is this member."""
        if self.path == ROOT:
            return code
        own = self.plan.names.type
        return f"{{ {own} *statec_child = {self.pointer()}; {own} *self = statec_child; {code} }}"


def members_of(plan: Plan) -> list[Member]:
    """The machine and its descendants, in the order of `family_of`."""
    return [Member(path, plan.descendant(path)) for path in members(plan.machine)]


def locate(plan: Plan, name: str) -> tuple[Member, str]:
    """The member that has a state, a field or a constant, and what is left of the name."""
    path = ROOT
    while (first := name.partition(".")[0]) in plan.children:
        path, plan, name = by_path(path, first), plan.children[first], name[len(first) + 1 :]
    return Member(path, plan), name
