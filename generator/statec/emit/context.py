"""What every emitter works from: the plan, and the C phrases that they share."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from statec.cgen.tree import (
    Body,
    Condition,
    Function,
    If,
    Jump,
    Line,
    Statement,
    any_of,
    comparison,
)
from statec.emit.snippets import Snippets
from statec.model.machine import ROOT
from statec.plan.names import snake
from statec.plan.plan import Plan
from statec.plan.timers import Cell
from statec.syntax.c_ast import Variable


class Options(NamedTuple):
    line_directives: bool = False
    folder: str = ""  # where the files go, so that a #line back into them leads a debugger there
    # For tools: STATEC_PROBE_ENTER(self, state) in Enter, STATEC_PROBE_TAKE(self, number) in each
    # transition. Whoever compiles the code defines the two.
    probes: bool = False


class Context:
    def __init__(self, plan: Plan, options: Options) -> None:
        self.plan = plan
        self.options = options
        self.machine = plan.machine
        self.names = plan.names
        self.tree = plan.tree
        self.needs = plan.needs
        self.snippets = Snippets(plan, line_directives=options.line_directives)
        self.self_parameter = f"{plan.names.type} *self"
        self.const_self_parameter = f"const {self.self_parameter}"
        self.time_type = plan.timers.time_type

    def helper(
        self, name: str, body: Body, *parameters: str, result: str = "void", comment: str = ""
    ) -> Function:
        """A static function of `self`. It is left out of the file if nothing calls it."""
        return Function(name, result, (self.self_parameter, *parameters), body, comment)

    def parameters(self, variables: Iterable[Variable]) -> list[str]:
        return [self.snippets.declaration(v.type, v.name) for v in variables]

    def call(self, function: str, *arguments: str) -> str:
        return f"{function}({', '.join(('self', *arguments))})"

    def run(self, function: str, *arguments: str) -> Line:
        return Line(f"{self.call(function, *arguments)};")

    def region(self, state: str) -> str:
        """The enumerator for the slot in which a state is kept."""
        region = self.tree.region[state]
        parts = ("region", region) if region != ROOT else ("main_region",)
        return self.names.private_constant(*parts)

    def active(self, state: str = ROOT) -> str:
        """The member that holds a state, or the innermost one inside it, while it is active."""
        return f"self->active[{self.region(state)}]" if self.tree.has_regions else "self->state"

    def is_active(self, state: str, *, negated: bool = False) -> Condition:
        if self.machine.states[state].children:
            test = self.call(self.names.function("is_in"), self.names.state(state))
            return Condition(f"!{test}" if negated else test)
        return comparison(self.active(state), "!=" if negated else "==", self.names.state(state))

    def unless_running(self, leave: Jump) -> Statement:
        idle = [self.names.state(name) for name in (ROOT, *self.tree.resting)]
        return If(any_of(*(comparison(self.active(), "==", state) for state in idle)), [leave])

    def history(self, parent: str) -> str:
        return f"self->history.{self.history_member(parent)}"

    def history_member(self, parent: str) -> str:
        name = snake(parent)
        return self.names.free(name if name[:1].isalpha() else f"state{name}")

    def cell_name(self, cell: Cell) -> str:
        return self.names.private_constant(cell.role, cell.state)

    def cell(self, cell: Cell | str, owner: str = "self") -> str:
        if isinstance(cell, str):
            return self.snippets.field(cell, owner)
        return f"{owner}->{cell.array}[{self.cell_name(cell)}]"
