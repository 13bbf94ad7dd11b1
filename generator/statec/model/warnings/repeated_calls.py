"""The warning about two transitions that test one call both ways, and so run it twice."""

from __future__ import annotations

from collections.abc import Hashable

from statec.model.machine import Machine, Transition
from statec.model.warnings.code import is_varying_call
from statec.syntax import c_ast as c
from statec.syntax.c_ast import without_parentheses
from statec.syntax.c_printer import expression_text
from statec.syntax.problems import Problems, quoted

_OPPOSITES = {"!=": "==", ">=": "<", "<=": ">"}


def warn_repeated_calls(machine: Machine, problems: Problems) -> None:
    for state in machine.states.values():
        earlier: dict[Hashable, c.Expr] = {}
        for t in state.transitions:
            test = t.guard or t.condition
            call = next(filter(is_varying_call, test.walk()), None) if test else None
            if test is None or not isinstance(call, c.Call):
                continue
            question, answer = _question(test)
            occasions = _occasions(t)
            opposites = (earlier.get((occasion, question, not answer)) for occasion in occasions)
            if opposite := next(filter(None, opposites), None):
                first_test = opposite
                text = quoted(expression_text(call))
                message = f"{text} runs twice, so both of these tests can fail"
                other = (first_test.span, "it runs here first")
                problems.warning("repeated-call", t.span, message, _help(t), other)
            for occasion in occasions:
                earlier.setdefault((occasion, question, answer), test)


def _question(test: c.Expr) -> tuple[str, bool]:
    """A test without its negations, and the value that makes it hold."""
    match test := without_parentheses(test):
        case c.Unary(op="!"):
            question, answer = _question(test.operand)
            return question, not answer
        case c.Binary(op="==" | "!=", right=c.Literal(text="0") | c.Name(text="false")):
            question, answer = _question(test.left)
            return question, answer == (test.op == "!=")
        case c.Binary() if test.op in _OPPOSITES:
            opposite = c.Binary(test.span, _OPPOSITES[test.op], test.left, test.right)
            return expression_text(opposite), False
    return expression_text(test), True


def _occasions(t: Transition) -> list[Hashable]:
    """When a transition is tried. Two with a key in common are tried together."""
    if t.duration:
        amount = t.duration.amount
        length = expression_text(amount) if isinstance(amount, c.Expr) else amount
        return [(t.trigger, length, t.duration.in_frames)]
    if t.condition:
        return [(t.trigger, expression_text(t.condition) if t.guard else "")]
    return [(t.trigger, subject) for subject in t.subjects]


def _help(second: Transition) -> str:
    if not second.guard:
        trigger = second.trigger.value
        return f"write one transition with `{trigger}: true`, the test as its `if`, and an `else`"
    if second.is_else:
        return "remove this branch's `if`"
    return "remove this transition, and give its action and target to the first as `else`"
