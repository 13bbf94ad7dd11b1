"""Turns a spec's actions and conditions into nodes of the C tree."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from statec.cgen import tree
from statec.cgen.text import line_directive
from statec.cgen.tree import Condition, Line, Statement
from statec.emit.durations import duration
from statec.emit.expressions import ExpressionPrinter
from statec.model.externs import exposes_macro
from statec.model.machine import NamedTimer
from statec.model.reachability import is_true
from statec.plan.plan import Plan
from statec.syntax import c_ast as c
from statec.syntax.c_ast import without_parentheses

_TIGHTER_THAN_AND = {"*", "/", "%", "+", "-", "<<", ">>", "<", ">", "<=", ">=", "==", "!="}
_TIGHTER_THAN_AND |= {"&", "^", "|", "&&"}


class ActionPrinter(ExpressionPrinter):
    def __init__(self, plan: Plan, *, line_directives: bool) -> None:
        super().__init__(plan)
        self._line_directives = line_directives

    def conjunction(self, *terms: c.Expr | Condition | str | None) -> Condition:
        """The terms joined by &&, without those that always hold."""
        needed = [t for t in terms if t and not (isinstance(t, c.Expr) and is_true(t))]
        if len(needed) == 1 and isinstance(needed[0], c.Paren):
            needed = [without_parentheses(needed[0])]  # Clang warns about `if ((a == b))`
        return tree.all_of(*(self._condition(t) if isinstance(t, c.Expr) else t for t in needed))

    def _condition(self, node: c.Expr) -> Condition:
        text = self.expression(node)
        if self._line_directives:
            # The terms of one `if` come from different lines of the spec.
            text = f"\n{line_directive(node.span)}\n{text}"
        names = (name for name in node.walk() if isinstance(name, c.Name))
        reads = frozenset(self.name(n) for n in names if n.binding in c.FIELD_BINDINGS or n.owner)
        is_loose = isinstance(node, c.Binary) and node.op not in _TIGHTER_THAN_AND
        is_loose |= isinstance(node, c.Conditional) or exposes_macro(node)
        return Condition(text, is_loose, reads)

    def post(self, event: str, why: str, arguments: Sequence[str]) -> str:
        """The call that puts an event in the queue."""
        function = self.helper("queue", event) if arguments else self.helper("queue")
        rest = arguments or [self._names.event(event)]
        reason = [] if self._plan.needs.only_sends else [why]
        return f"{function}({', '.join([self.use('self'), *reason, *rest])})"

    def stop_timer(self, timer: NamedTimer) -> str:
        return self.timer_call(timer, "stop")

    def _set_timer(self, node: c.SetTimer) -> str:
        timer = self.timer(node)
        if node.amount is None:
            return self.stop_timer(timer)
        amount = duration(self, node.amount, timer.is_float)
        return self.timer_call(timer, "start", amount)

    def timer_call(self, timer: NamedTimer, verb: str, *arguments: str) -> str:
        """Calls the runtime to start, stop or count a named timer."""
        self.use("self")
        kind = "timer" if timer.is_float else "tick_timer"
        return (
            f"statec_{kind}_{verb}({', '.join([f'&{self._plan.layout.timer(timer)}', *arguments])})"
        )

    def actions(self, actions: Iterable[c.Stmt]) -> list[Statement]:
        return tree.scoped(self._body(actions))

    def _body(self, body: Iterable[c.Stmt]) -> list[Statement]:
        return [self._statement(statement) for statement in body]

    def _statement(self, node: c.Stmt) -> Statement:
        match node:
            case c.Evaluate() | c.Declare():
                return Line(f"{self._simple(node)};", node.span, isinstance(node, c.Declare))
            case c.Comment():
                return tree.Note(node.text, node.trailing)
            case c.Post():
                why = "STATEC_RAISED" if node.keyword == "raise" else "STATEC_SENT"
                arguments = [self.expression(argument) for argument in node.arguments]
                return Line(f"(void){self.post(node.event, why, arguments)};", node.span)
            case c.SetTimer():
                return Line(f"{self._set_timer(node)};", node.span)
            case c.Return():
                value = f" {self.expression(node.value)}" if node.value else ""
                return Line(f"return{value};", node.span)
            case c.Block():
                return tree.Block(self._body(node.body), origin=node.span)
            case c.If():
                then, otherwise = self._body(node.then), self._body(node.otherwise)
                test = self.expression(node.condition)
                return tree.If(test, then, otherwise, node.span, as_typed=True)
            case c.While() | c.For():
                return self._loop(node)
            case c.Switch():
                cases = [self._case(case, node) for case in node.cases]
                return tree.Switch(self.expression(node.subject), cases, node.span, as_typed=True)
            case c.MacroBlock():
                return tree.Block(self._body(node.body), self._simple(node.head), origin=node.span)
            case c.Jump():
                return Line(f"{node.keyword};", node.span)
        raise TypeError(f"not a statement: {node!r}")

    def _simple(self, node: c.Evaluate | c.Declare) -> str:
        if isinstance(node, c.Declare):
            return self.variables(node.variables)
        return self.expression(node.expression)

    def _loop(self, node: c.While | c.For) -> Statement:
        body = self._body(node.body)
        if isinstance(node, c.While):
            test = f"while ({self.expression(node.condition)})"
            header, footer = ("do", f" {test};") if node.body_first else (test, "")
            return tree.Block(body, header, footer, node.span)
        rest = "".join(f"; {self.expression(e)}" if e else ";" for e in (node.condition, node.step))
        start = self._simple(node.start) if node.start else ""
        return tree.Block(body, f"for ({start}{rest})", origin=node.span)

    def _case(self, case: c.SwitchCase, switch: c.Switch) -> tree.Case:
        labels = [self.expression(label) if label else "" for label in case.labels]
        body = self._body(case.body)
        if switch.shares_locals and tree.declares(body):
            # Braces would hide its locals from the cases below, and C99 cannot label a declaration.
            first = next(s for s in case.body if not isinstance(s, c.Comment))
            body = [s._replace(declares=False) if isinstance(s, Line) else s for s in body]
            body = [Line(";"), *body] if isinstance(first, c.Declare) else body
        if case is switch.cases[-1] and all(isinstance(each, tree.Note) for each in body):
            body.append(Line("break;"))  # C99 wants a statement after a label
        return tree.Case(labels, body)
