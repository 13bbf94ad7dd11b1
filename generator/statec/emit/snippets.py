"""Turns the C of a spec into the C of the output, where names have their places."""

from __future__ import annotations

import re
from collections.abc import Iterable

from statec.cgen import text as ctext
from statec.cgen import tree as ctree
from statec.cgen.tree import Condition, Line, Statement, all_of
from statec.model.externs import exposes_macro
from statec.model.reachability import is_true
from statec.model.uses import without_parentheses
from statec.plan.plan import Plan
from statec.syntax import c_ast as c
from statec.syntax.c_printer import Printer

_TIGHTER_THAN_AND = {"*", "/", "%", "+", "-", "<<", ">>", "<", ">", "<=", ">=", "==", "!="}
_TIGHTER_THAN_AND |= {"&", "^", "|", "&&"}
_PLAIN_NUMBER = re.compile(r"(0|[1-9]\d*)|(\d*\.\d*|\d+)([eE][-+]?\d+)?")


class Snippets(Printer):
    def __init__(self, plan: Plan, *, line_directives: bool = False) -> None:
        machine = plan.machine
        self._line_directives = line_directives
        self._names = plan.names
        self._has_parameters = {event.name: bool(event.parameters) for event in machine.events}
        self._types = {v.name: v.type for v in (*machine.constants, *machine.fields)}
        self._inputs = {field.name for field in machine.inputs}

    def field(self, name: str, owner: str = "self") -> str:
        return f"{owner}->{'input' if name in self._inputs else 'data'}.{name}"

    def name(self, node: c.Name) -> str:
        match node.binding:
            case c.Binding.INPUT | c.Binding.DATA:
                return self.field(node.text)
            case c.Binding.CONSTANT:
                return self._names.constant(node.text)
        return node.text

    def in_state(self, node: c.InState) -> str:
        return f"{self._names.function('is_in')}(self, {self._names.state(node.state)})"

    def call(self, node: c.Call) -> str:
        function = node.function
        if isinstance(function, c.Name) and function.binding is c.Binding.CALL:
            arguments = ", ".join(["self", *map(self.expression, node.arguments)])
            return f"{self._names.host_function(function.text)}({arguments})"
        return super().call(node)

    def expression(self, node: c.Expr) -> str:
        if isinstance(node, c.Literal):
            return ctext.without_trigraphs(node.text)
        if isinstance(node, c.Binary) and node.op == "||":
            # Compilers warn about && inside || without parentheses.
            node = c.Binary(node.span, "||", _bracket_and(node.left), _bracket_and(node.right))
        return super().expression(node)

    def conjunction(self, *terms: c.Expr | Condition | str | None) -> Condition:
        """The terms joined by &&, without those that always hold."""
        needed = [t for t in terms if t and not (isinstance(t, c.Expr) and is_true(t))]
        if len(needed) == 1 and isinstance(needed[0], c.Paren):
            needed = [without_parentheses(needed[0])]  # Clang warns about `if ((a == b))`
        return all_of(*(self._condition(t) if isinstance(t, c.Expr) else t for t in needed))

    def _condition(self, node: c.Expr) -> Condition:
        text = self.expression(node)
        if self._line_directives:
            # The terms of one `if` come from different lines of the spec.
            text = f"\n{ctext.line_directive(node.span)}\n{text}"
        names = (name for name in node.walk() if isinstance(name, c.Name))
        reads = frozenset(self.field(n.text) for n in names if n.binding in c.FIELD_BINDINGS)
        return Condition(text, _is_looser_than_and(node) or exposes_macro(node), reads)

    def operand(self, node: c.Expr) -> str:
        """The expression in a form that a cast or any operator can be put in front of."""
        is_loose = isinstance(node, c.Binary | c.Conditional) or exposes_macro(node)
        return f"({self.expression(node)})" if is_loose else self.expression(node)

    def declared_type(self, node: c.Expr) -> str | None:
        """The type of a plain field or constant."""
        known = (*c.FIELD_BINDINGS, c.Binding.CONSTANT)
        if isinstance(node, c.Name) and node.binding in known:
            return self.declaration(self._types[node.text])
        return None

    def as_float(self, node: c.Expr) -> str:
        """The expression as a float, written so that no compiler warns about a conversion."""
        if isinstance(node, c.Unary) and node.op == "-" and isinstance(node.operand, c.Literal):
            return f"-{self.as_float(node.operand)}"
        if isinstance(node, c.Braces):
            return f"{{{', '.join(map(self.as_float, node.items))}}}"
        if isinstance(node, c.Literal) and (number := _PLAIN_NUMBER.fullmatch(node.text)):
            return node.text + (".0f" if number[1] else "f") if _is_decimal(node) else node.text
        if isinstance(node, c.Designated):
            return self.designator(node) + self.as_float(node.value)
        if self._is_float(node):
            return self.expression(node)
        return f"(float){self.operand(node)}"

    def _is_float(self, node: c.Expr) -> bool:
        if isinstance(node, c.Literal):
            return node.text[-1] in "fF" and node.text[:2].lower() != "0x"
        if isinstance(node, c.Binary) and node.op in ("+", "-", "*", "/"):
            return self._is_float(node.left) and self._is_float(node.right)
        return self.declared_type(node) == "float"

    def initial_value(self, ctype: c.CType, value: c.Expr) -> str:
        is_float = "float" in ctype.base.split() and not ctype.pointer
        return self.as_float(value) if is_float else self.expression(value)

    def post(self, event: str, why: str, arguments: Iterable[str]) -> str:
        """The call that puts an event in the waiting room."""
        if self._has_parameters[event]:
            function, rest = self._names.helper("queue", event), list(arguments)
        else:
            function, rest = self._names.helper("queue"), [self._names.event(event)]
        return f"{function}({', '.join(['self', why, *rest])})"

    def actions(self, actions: Iterable[c.Stmt]) -> list[Statement]:
        return ctree.scoped(self._body(actions))

    def _body(self, body: Iterable[c.Stmt]) -> list[Statement]:
        return [self._statement(statement) for statement in body]

    def _statement(self, node: c.Stmt) -> Statement:
        match node:
            case c.Evaluate() | c.Declare():
                return Line(f"{self._simple(node)};", node.span, isinstance(node, c.Declare))
            case c.Comment():
                return ctree.Note(node.text, node.trailing)
            case c.Post():
                why = "STATEC_RAISED" if node.keyword == "raise" else "STATEC_SENT"
                arguments = map(self.expression, node.arguments)
                return Line(f"{self.post(node.event, why, arguments)};", node.span)
            case c.Block():
                return ctree.Block(self._body(node.body), origin=node.span)
            case c.If():
                then, otherwise = self._body(node.then), self._body(node.otherwise)
                test = self.expression(node.condition)
                return ctree.If(test, then, otherwise, node.span, as_typed=True)
            case c.While() | c.For():
                return self._loop(node)
            case c.Switch():
                cases = [self._case(case, node) for case in node.cases]
                return ctree.Switch(self.expression(node.subject), cases, node.span, as_typed=True)
            case c.MacroBlock():
                return ctree.Block(self._body(node.body), self._simple(node.head), origin=node.span)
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
            return ctree.Block(body, header, footer, node.span)
        rest = "".join(f"; {self.expression(e)}" if e else ";" for e in (node.condition, node.step))
        start = self._simple(node.start) if node.start else ""
        return ctree.Block(body, f"for ({start}{rest})", origin=node.span)

    def _case(self, case: c.SwitchCase, switch: c.Switch) -> ctree.Case:
        labels = [self.expression(label) if label else "" for label in case.labels]
        body = self._body(case.body)
        if switch.shares_locals and ctree.declares(body):
            # Braces would hide its locals from the cases below, and C99 cannot label a declaration.
            first = next(s for s in case.body if not isinstance(s, c.Comment))
            body = [s._replace(declares=False) if isinstance(s, Line) else s for s in body]
            body = [Line(";"), *body] if isinstance(first, c.Declare) else body
        if case is switch.cases[-1] and all(
            isinstance(statement, ctree.Note) for statement in body
        ):
            body.append(Line("break;"))  # C99 wants a statement after a label
        return ctree.Case(labels, body)


def _bracket_and(node: c.Expr) -> c.Expr:
    """Around a macro they could change the meaning, which matters more than the warning."""
    is_and = isinstance(node, c.Binary) and node.op == "&&" and not exposes_macro(node)
    return c.Paren(node.span, node) if is_and else node


def _is_decimal(node: c.Literal) -> bool:
    return not re.fullmatch(r"0\d+", node.text)


def _is_looser_than_and(node: c.Expr) -> bool:
    if isinstance(node, c.Binary):
        return node.op not in _TIGHTER_THAN_AND
    return isinstance(node, c.Conditional)
