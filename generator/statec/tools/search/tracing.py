"""Makes the calls of `extern` functions visible, so that two versions can be compared by them.

Only a function that is called for its effect is traced: one whose result no version uses.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from statec.cgen.text import c_string
from statec.model.machine import Machine
from statec.plan.plan import Plan
from statec.syntax import c_ast as c
from statec.syntax.c_ast import without_parentheses
from statec.syntax.c_printer import expression_text
from statec.tools.rewriting import changed, each_changed
from statec.tools.search.outside import (
    call_statement,
    extern_calls,
    extern_results,
    is_self_contained,
)
from statec.tools.spec_code import nodes_of, written_by


class Tracer:
    """Adds tracing to plans. It traces a function in all versions or none, to keep them alike."""

    def __init__(self, machines: Sequence[Machine]) -> None:
        calls = [pair for machine in machines for pair in extern_calls(machine)]
        used = {name for machine in machines for name in extern_results(machine)}
        used.update(call.name for machine in machines for call in machine.calls)
        self.names = tuple(dict.fromkeys(name for name, _ in calls if name not in used))
        self._arguments: dict[tuple[str, int], list[c.Expr]] = defaultdict(list)
        for name, call in calls:
            for position, argument in enumerate(call.arguments):
                self._arguments[name, position].append(argument)

    def traced(self, plan: Plan) -> Plan:
        if not self.names:
            return plan
        return each_changed(plan, lambda machine: changed(machine, self._statement))

    def _statement(self, node: object) -> object:
        call = call_statement(node)
        if not call or (name := expression_text(call.function)) not in self.names:
            return node
        assert isinstance(node, c.Evaluate)
        values = [
            self._value(each, self._arguments[name, i]) for i, each in enumerate(call.arguments)
        ]
        numbers = (c.Literal(call.span, str(n)) for n in (self.names.index(name), len(values)))
        trace = _call(call, "HARNESS_TRACE", *numbers, *values, _call(call, "harness_none"))
        return replace(node, expression=c.Binary(call.span, ",", trace, node.expression))

    def _value(self, argument: c.Expr, alike: Sequence[c.Expr]) -> c.Expr:
        """C for an argument's traced value. A pointer such as `GPIOA` is compared by its name."""
        if not all(map(_can_be_repeated, alike)):
            return _call(argument, "harness_none")
        names = [node for node in nodes_of(alike) if isinstance(node, c.Name)]
        is_named = all(name.binding is c.Binding.EXTERN for name in names)
        spelling = c_string(expression_text(argument)) if is_named else "NULL"
        maker = "harness_any_text" if _is_text(argument) else "HARNESS_ANY"
        span = argument.span
        return _call(argument, maker, c.Literal(span, spelling), c.Paren(span, argument))


def _call(place: c.Expr, function: str, *arguments: c.Expr) -> c.Call:
    return c.Call(place.span, c.Name(place.span, function, c.Binding.BUILTIN), arguments)


def _can_be_repeated(argument: c.Expr) -> bool:
    return not isinstance(argument, c.TypeName | c.Braces) and not any(
        written_by(node) or (isinstance(node, c.Call) and not is_self_contained(node))
        for node in argument.walk()
    )


def _is_text(node: c.Expr) -> bool:
    match without_parentheses(node):
        case c.Conditional(then=then, otherwise=otherwise):
            return _is_text(then) and _is_text(otherwise)
        case c.Literal(text=text):
            return text.startswith('"')
        case c.Binary(op=""):
            return True
    return False
