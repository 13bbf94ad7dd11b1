"""The warning about two transitions that test one call both ways, and so run it twice."""

from __future__ import annotations

from collections.abc import Hashable

from statec.model.machine import FRAME_TRIGGERS, Machine, Transition
from statec.model.reachability import leaves_source
from statec.model.uses import without_parentheses
from statec.model.warnings.code import is_varying_call
from statec.syntax import c_ast as c
from statec.syntax.c_printer import expression_text
from statec.syntax.problems import Problems, quoted

_OPPOSITES = {"!=": "==", ">=": "<", "<=": ">"}


def warn_repeated_calls(machine: Machine, problems: Problems) -> None:
    for state in machine.states.values():
        earlier: dict[Hashable, tuple[Transition, c.Expr]] = {}
        for t in state.transitions:
            test = t.guard or t.condition
            call = next(filter(is_varying_call, test.walk()), None) if test else None
            if test is None or not isinstance(call, c.Call):
                continue
            question, answer = _question(test)
            occasions = _occasions(t)
            opposites = (earlier.get((occasion, question, not answer)) for occasion in occasions)
            if opposite := next(filter(None, opposites), None):
                first, first_test = opposite
                text = quoted(expression_text(call))
                message = f"{text} runs twice, so both of these tests can fail"
                other = (first_test.span, "it runs here first")
                problems.warning("repeated-call", t.span, message, _help(machine, first, t), other)
            for occasion in occasions:
                earlier.setdefault((occasion, question, answer), (t, test))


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


def _help(machine: Machine, first: Transition, second: Transition) -> str:
    if second.trigger in FRAME_TRIGGERS and not leaves_source(machine, first):
        return "store the result in a data field, in `update`, and test that field"
    edit = (
        "remove this one's `if`" if second.guard else f"write `{second.trigger.value}: true` here"
    )
    return f"{edit}: it is only tried when the first does not fire"
