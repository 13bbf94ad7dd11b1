"""A spec's transitions, and its C without comments, on one line: for labels and reports."""

from __future__ import annotations

from collections.abc import Iterable

from statec.model.machine import Effect, Transition
from statec.syntax import c_ast as c
from statec.syntax.c_printer import Printer, expression_text


def transition_text(transition: Transition) -> str:
    """For example `Ready -> Playing (when space)`."""
    guard = f" if {expression_text(transition.guard)}" if transition.guard else ""
    note = f", else{guard}" if transition.is_else else ""
    return f"{move_text(transition)} ({transition.label}{note})"


def move_text(transition: Transition) -> str:
    if transition.effect is Effect.STAY:
        return f"{transition.source or 'the machine'}'s internal transition"
    targets = ", ".join(transition.targets)
    effect = {
        Effect.TO: f"-> {targets}",
        Effect.PUSH: f"-> push {targets}",
        Effect.POP: "-> pop",
    }[transition.effect]
    return f"{transition.source or 'any state'} {effect}"


def statement_texts(actions: Iterable[c.Stmt]) -> list[str]:
    """Each statement, without its last semicolon."""
    return [_statement(s).removesuffix(";") for s in actions if not isinstance(s, c.Comment)]


def _statement(node: c.Stmt) -> str:
    match node:
        case c.Evaluate():
            return f"{expression_text(node.expression)};"
        case c.Declare():
            return f"{Printer().variables(node.variables)};"
        case c.Post():
            arguments = f"({Printer().listed(node.arguments)})" if node.arguments else ""
            return f"{node.keyword} {node.event}{arguments};"
        case c.SetTimer():
            if not node.amount:
                return f"stop {node.timer};"
            unit = " frames" if node.in_frames else ""
            return f"start {node.timer}({expression_text(node.amount)}{unit});"
        case c.Return():
            return f"return {expression_text(node.value)};" if node.value else "return;"
        case c.Block():
            return _braced(_body(node.body))
        case c.If():
            otherwise = f" else {_braced(_body(node.otherwise))}" if node.otherwise else ""
            return f"if ({expression_text(node.condition)}) {_braced(_body(node.then))}{otherwise}"
        case c.While():
            test, body = f"while ({expression_text(node.condition)})", _braced(_body(node.body))
            return f"do {body} {test};" if node.body_first else f"{test} {body}"
        case c.For():
            start = _statement(node.start) if node.start else ";"
            rest = (f" {expression_text(e)}" if e else "" for e in (node.condition, node.step))
            return f"for ({start}{';'.join(rest)}) {_braced(_body(node.body))}"
        case c.Switch():
            cases = []
            for case in node.cases:
                cases += [f"case {expression_text(e)}:" if e else "default:" for e in case.labels]
                cases += _body(case.body)
            return f"switch ({expression_text(node.subject)}) {_braced(cases)}"
        case c.MacroBlock():
            return f"{expression_text(node.head.expression)} {_braced(_body(node.body))}"
        case c.Jump():
            return f"{node.keyword};"
    raise TypeError(f"not a statement: {node!r}")


def _body(body: Iterable[c.Stmt]) -> list[str]:
    return [_statement(s) for s in body if not isinstance(s, c.Comment)]


def _braced(parts: list[str]) -> str:
    return " ".join(["{", *parts, "}"])
