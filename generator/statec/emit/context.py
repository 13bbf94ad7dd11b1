"""What every emitter works from: the plan, and a record of what the function being built uses."""

from __future__ import annotations

from collections.abc import Callable, Iterable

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
from statec.emit.actions import ActionPrinter
from statec.emit.options import Options
from statec.model.machine import ROOT
from statec.plan.inlining import Inline
from statec.plan.plan import Plan
from statec.syntax.c_ast import Variable

# Static functions by name. Only those that are called get built.
Helpers = dict[str, Callable[[], Function]]


def zero_members(**exists: object) -> list[Statement]:
    """Clears each named member of the struct, if this machine has it."""
    members = (f"self->{name}" for name, is_there in exists.items() if is_there)
    return [Line(f"statec_zero(&{member}, sizeof {member});") for member in members]


class Context:
    def __init__(self, plan: Plan, options: Options) -> None:
        self.plan = plan
        self.options = options
        self.machine = plan.machine
        self.names = plan.names
        self.tree = plan.tree
        self.needs = plan.needs
        self.layout = plan.layout
        self.code = ActionPrinter(plan, line_directives=options.line_directives)
        self.helper = self.code.helper
        self.use = self.code.use
        self._optional: list[str] = []

    def define(self, name: str, build: Callable[[], Function]) -> Function:
        """Builds one function, and notes what it calls and which parameters it ignores."""
        self.code.called, self.code.read, self._optional = set(), set(), []
        function = build()
        unused = [parameter for parameter in self._optional if parameter not in self.code.read]
        return function._replace(name=name, calls=self.code.called, unused=unused)

    def may_ignore(self, *parameters: str) -> None:
        """Marks parameters that get a `(void)` cast if the function turns out not to read them."""
        self._optional += parameters

    def function(
        self,
        body: Body,
        *parameters: str,
        result: str = "void",
        doc: str = "",
        const: bool = False,
        inline: Inline = Inline.NO,
    ) -> Function:
        """A static function whose first parameter is the machine."""
        machine = f"{'const ' if const else ''}{self.names.type} *self"
        return Function(inline.value + result, (machine, *parameters), body, doc)

    def parameters(self, variables: Iterable[Variable]) -> list[str]:
        return [self.code.declaration(v.type, v.name) for v in variables]

    def call(self, function: str, *arguments: str) -> str:
        return f"{function}({', '.join((self.use('self'), *arguments))})"

    def run(self, function: str, *arguments: str) -> Line:
        return Line(f"{self.call(function, *arguments)};")

    def current_state(self) -> str:
        return self.call(self.names.function("state"))

    def is_active(self, state: str, *, negated: bool = False) -> Condition:
        if self.machine.states[state].children:
            test = self.call(self.names.function("is_in"), self.names.state(state))
            return Condition(f"!{test}" if negated else test)
        return self.holds(self.layout.active(state), state, negated=negated)

    def holds(self, place: str, state: str, *, negated: bool = False) -> Condition:
        """Tests a member that stores a state. MISRA wants both sides to have the enum's type."""
        value = f"({self.names.state_type}){place}"
        return comparison(value, "!=" if negated else "==", self.names.state(state))

    def is_stopped(self) -> Condition:
        return self.holds(self.layout.active(), ROOT)

    def unless_running(self, leave: Jump) -> If:
        idle = (self.holds(self.layout.active(), name) for name in (ROOT, *self.tree.resting))
        return If(any_of(*idle), [leave])
