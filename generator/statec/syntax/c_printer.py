"""Prints C expressions and declarations in one style, whatever their spacing was."""

from __future__ import annotations

from statec.syntax import c_ast as c


class Printer:
    """Prints names as the spec spells them. A subclass can print them as the generated C does."""

    def name(self, node: c.Name) -> str:
        return node.text

    def in_state(self, node: c.InState) -> str:
        state = f"{node.child}.{node.state}" if node.child else node.state
        return f"{'covered' if node.covered else 'in'}({state})"

    def child_event(self, node: c.ChildCall) -> str:
        return f"{node.child}.{node.event or 'init'}({self.listed(node.arguments)})"

    def timer_query(self, node: c.TimerQuery) -> str:
        return f"{node.keyword}({node.timer})"

    def call(self, node: c.Call) -> str:
        return f"{self.expression(node.function)}({self.listed(node.arguments)})"

    def listed(self, items: tuple[c.Expr, ...]) -> str:
        return ", ".join(self.expression(item) for item in items)

    def expression(self, node: c.Expr) -> str:
        show = self.expression
        match node:
            case c.Name():
                return self.name(node)
            case c.Literal():
                return node.typed or node.text
            case c.ChildCall():
                return self.child_event(node)
            case c.TimerQuery():
                return self.timer_query(node)
            case c.Binary():
                gap = "" if node.op in (",", "") else " "
                return f"{show(node.left)}{gap}{node.op} {show(node.right)}"
            case c.Call():
                return self.call(node)
            case c.InState():
                return self.in_state(node)
            case c.Paren():
                return f"({show(node.inner)})"
            case c.Unary():
                return self._unary(node)
            case c.Conditional():
                return f"{show(node.condition)} ? {show(node.then)} : {show(node.otherwise)}"
            case c.Index():
                return f"{show(node.array)}[{show(node.subscript)}]"
            case c.Member():
                return f"{show(node.owner)}{node.op}{node.name}"
            case c.TypeName():
                return self.declaration(node.type)
            case c.Cast():
                return f"({self.declaration(node.type)}){show(node.operand)}"
            case c.Braces():
                return f"{{{self.listed(node.items)}}}"
            case c.Designated():
                return self.designator(node) + show(node.value)
        raise TypeError(f"not an expression: {node!r}")

    def designator(self, node: c.Designated) -> str:
        """The `.a[2] = ` in front of a value in braces."""
        path = (f".{p}" if isinstance(p, str) else f"[{self.expression(p)}]" for p in node.path)
        return f"{''.join(path)} = "

    def declarator(self, ctype: c.CType, name: str) -> str:
        """All of a declaration but its base type."""
        gap = " " if name and ctype.pointer[-1:].isalpha() else ""
        sizes = "".join(f"[{self.expression(size) if size else ''}]" for size in ctype.dimensions)
        return f"{ctype.pointer}{gap}{name}{sizes}"

    def declaration(self, ctype: c.CType, name: str = "") -> str:
        return f"{ctype.base} {self.declarator(ctype, name)}".rstrip()

    def variables(self, variables: tuple[c.Variable, ...]) -> str:
        """`int a = 1, *b`: variables that share a base type, with their initial values."""
        parts = (
            self.declarator(v.type, v.name)
            + (f" = {self.expression(v.initial)}" if v.initial else "")
            for v in variables
        )
        return f"{variables[0].type.base} {', '.join(parts)}"

    def _unary(self, node: c.Unary) -> str:
        operand = self.expression(node.operand)
        if node.postfix:
            return operand + node.op
        # `- -x` must not become `--x`.
        would_merge = node.op[-1] in "+-&" and operand[0] == node.op[-1]
        is_word = node.op == "sizeof" and operand[0] != "("
        return f"{node.op}{' ' if would_merge or is_word else ''}{operand}"


def expression_text(node: c.Expr) -> str:
    return Printer().expression(node)
