"""Prints a spec's C expressions with the names that they have in the generated C."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from statec.cgen.text import without_trigraphs
from statec.model.externs import exposes_macro
from statec.model.machine import Clock, NamedTimer, qualified
from statec.plan.plan import Plan
from statec.syntax import c_ast as c
from statec.syntax.c_printer import Printer

_PLAIN_NUMBER = re.compile(r"(0|[1-9]\d*)|(\d*\.\d*|\d+)([eE][-+]?\d+)?")
_SMALL_NUMBER = re.compile(r"\d{1,9}")


class ExpressionPrinter(Printer):
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._names = plan.names
        self._types = {v.name: v.type for v in (*plan.machine.constants, *plan.machine.fields)}
        self.called: set[str] = set()  # the static functions that the printed C calls
        self.read: set[str] = set()  # and the parameters that it reads

    def helper(self, *words: str) -> str:
        """The name of a static function, for a call of it."""
        name = self._names.helper(*words)
        self.called.add(name)
        return name

    def use(self, parameter: str) -> str:
        self.read.add(parameter)
        return parameter

    def name(self, node: c.Name) -> str:
        if node.binding in c.FIELD_BINDINGS:
            return self._plan.layout.field(node.text, self.use("self"))
        if node.binding is c.Binding.STATE_DATA:
            return self._plan.layout.local(node.owner, node.text, self.use("self"))
        if node.binding is c.Binding.CONSTANT:
            return self._names.constant(node.text)
        if node.binding is c.Binding.BUILTIN and node.text == "event":
            return self.use(self._names.free("event"))
        return self.use(node.text)

    def in_state(self, node: c.InState) -> str:
        plan = self._plan.descendant(node.child)
        if node.covered and not plan.needs.stack:
            return "false"
        query, state = "is_covered" if node.covered else "is_in", plan.names.state(node.state)
        if node.child:
            return self.child_call(node.child, [query], [state])
        return f"{self._names.function(query)}({self.use('self')}, {state})"

    def child_event(self, node: c.ChildCall) -> str:
        words = ["on", node.event] if node.event else ["init"]
        return self.child_call(node.child, words, [self.expression(a) for a in node.arguments])

    def child_call(self, child: str, words: Sequence[str], arguments: Sequence[str] = ()) -> str:
        """Calls a public function of a child, or of a descendant such as `gun.barrel`."""
        machine = f"&{self.use('self')}->data.{child.replace('.', '.data.')}"
        function = self._plan.descendant(child).names.function(*words)
        return f"{function}({', '.join([machine, *arguments])})"

    def timer_query(self, node: c.TimerQuery) -> str:
        self.use("self")
        timer = self._plan.layout.timer(self.timer(node))
        return f"STATEC_RUNNING({timer})" if node.keyword == "running" else f"{timer}.left"

    def timer(self, node: c.TimerQuery | c.SetTimer) -> NamedTimer:
        return self._plan.machine.timers[qualified(node.owner, node.timer)]

    def call(self, node: c.Call) -> str:
        function = node.function
        if isinstance(function, c.Name) and function.binding is c.Binding.CALL:
            arguments = ", ".join([self.use("self"), *map(self.expression, node.arguments)])
            return f"{self._names.host_function(function.text)}({arguments})"
        if isinstance(function, c.Name) and function.binding is c.Binding.FUNCTION:
            self.called.add(name := self._names.spec_function(function.text))
            machine = [self.use("self")] if function.text in self._plan.needs.takes_self else []
            return f"{name}({', '.join([*machine, *map(self.expression, node.arguments)])})"
        return super().call(node)

    def expression(self, node: c.Expr) -> str:
        if isinstance(node, c.Literal):
            return without_trigraphs(node.text)
        if isinstance(node, c.Binary) and node.op == "||":
            node = c.Binary(node.span, "||", _bracket_and(node.left), _bracket_and(node.right))
        if isinstance(node, c.Binary) and node.op in ("*", "+", "<<", ">>"):
            node = _with_time(node, self._plan.machine.clock)
        return super().expression(node)

    def operand(self, node: c.Expr) -> str:
        """The expression in a form that a cast or any operator can be put in front of."""
        is_loose = isinstance(node, c.Binary | c.Conditional) or exposes_macro(node)
        return f"({self.expression(node)})" if is_loose else self.expression(node)

    def declared_type(self, node: c.Expr) -> str | None:
        """The type of a plain field or constant."""
        if isinstance(node, c.Name) and node.binding in (*c.FIELD_BINDINGS, c.Binding.CONSTANT):
            return self.declaration(self._types[node.text])
        if isinstance(node, c.Name) and node.binding is c.Binding.STATE_DATA:
            fields = self._plan.machine.states[node.owner].data
            return self.declaration(next(f.type for f in fields if f.name == node.text))
        return None

    def is_small_constant(self, node: c.Expr) -> bool:
        """Is it a signed constant whose value is a plain number, which fits a timer?"""
        if not isinstance(node, c.Name) or node.binding is not c.Binding.CONSTANT:
            return False
        value = next(
            each.initial for each in self._plan.machine.constants if each.name == node.text
        )
        is_plain = isinstance(value, c.Literal) and bool(_SMALL_NUMBER.fullmatch(value.text))
        return is_plain and self.declared_type(node) in ("int", "long", "int32_t")

    def initial_value(self, ctype: c.CType, value: c.Expr) -> str:
        converts = "float" in ctype.base.split() and not ctype.pointer
        return self.as_float(value) if converts else self.expression(value)

    def as_float(self, node: c.Expr) -> str:
        """The expression as a float, written so that no compiler warns about a conversion."""
        if isinstance(node, c.Unary) and node.op == "-" and isinstance(node.operand, c.Literal):
            return f"-{self.as_float(node.operand)}"
        if isinstance(node, c.Braces):
            return f"{{{', '.join(map(self.as_float, node.items))}}}"
        if isinstance(node, c.Literal) and (number := _PLAIN_NUMBER.fullmatch(node.text)):
            is_octal = re.fullmatch(r"0\d+", node.text)
            return node.text + ("" if is_octal else ".0f" if number[1] else "f")
        if isinstance(node, c.Designated):
            return self.designator(node) + self.as_float(node.value)
        return self.expression(node) if self._is_float(node) else f"(float){self.operand(node)}"

    def needs_float_cast(self, node: c.Expr) -> bool:
        is_plain = isinstance(node, c.Literal) and _PLAIN_NUMBER.fullmatch(node.text)
        return not is_plain and not self._is_float(node)

    def _is_float(self, node: c.Expr) -> bool:
        if isinstance(node, c.Literal):
            return node.text[-1] in "fF" and node.text[:2].lower() != "0x"
        if isinstance(node, c.Binary) and node.op in ("+", "-", "*", "/"):
            return self._is_float(node.left) and self._is_float(node.right)
        if isinstance(node, c.Binary) and node.op in ("<<", ">>") and _is_time(node.left):
            return self._is_float(node.left)
        if isinstance(node, c.TimerQuery) and node.keyword == "remaining":
            return self.timer(node).is_float
        if isinstance(node, c.Call) and isinstance(name := node.function, c.Name):
            is_own = name.binding is c.Binding.FUNCTION
            result = self._plan.machine.functions[name.text].signature.result if is_own else None
            return result is not None and self.declaration(result) == "float"
        return self.declared_type(node) == "float"


def _is_time(node: c.Expr) -> bool:
    return isinstance(node, c.Literal) and bool(node.typed)


def _with_time(node: c.Binary, clock: Clock) -> c.Binary:
    """Arithmetic on `200ms`: a float cannot be shifted, and an int may have only 16 bits."""

    def cast(base: str, operand: c.Expr) -> c.Expr:
        return c.Cast(node.span, c.CType(node.span, base), operand)

    if clock is Clock.SECONDS and node.op in ("<<", ">>") and _is_time(node.left):
        power = c.Paren(
            node.span, c.Binary(node.span, "<<", c.Literal(node.span, "1UL"), node.right)
        )
        return c.Binary(node.span, "*" if node.op == "<<" else "/", node.left, cast("float", power))
    side = next((each for each in (node.left, node.right) if _is_time(each)), None)
    if isinstance(side, c.Literal) and side.text.isdigit() and not isinstance(node.left, c.Cast):
        wide = cast("int32_t", side)
        return replace(node, left=wide) if side is node.left else replace(node, right=wide)
    return node


def _bracket_and(node: c.Expr) -> c.Expr:
    """Compilers warn about a bare && inside ||. Brackets could change what a macro means."""
    is_and = isinstance(node, c.Binary) and node.op == "&&" and not exposes_macro(node)
    return c.Paren(node.span, node) if is_and else node
