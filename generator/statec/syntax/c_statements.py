"""Parses C statements and declarations. Methods are named for their grammar rules."""

from __future__ import annotations

from statec.diagnostics import Span, refuse
from statec.syntax import c_ast as c
from statec.syntax.c_expressions import ExpressionParser
from statec.syntax.c_lexer import CommentToken
from statec.syntax.durations import literal_in_c

_LABELS = ("case", "default")
POST_KEYWORDS = ("raise", "send")
NO_BIT_FIELDS = "a bit-field is not supported"


def bit_field_help(name: str) -> str:
    return (
        f"write `bool {name}` or `uint8_t {name}`, or use a struct from a header;"
        " an initial value follows `=`"
    )


def macro_of(head: c.Evaluate) -> c.Name | None:
    """The name in `NAME` or `NAME(...)`."""
    name = head.expression.function if isinstance(head.expression, c.Call) else head.expression
    return name if isinstance(name, c.Name) else None


class StatementParser(ExpressionParser):
    _loops = 0
    _switches = 0
    may_return = False

    def statements(self, *closers: str) -> tuple[c.Stmt, ...]:
        """Statements and their comments, up to a closer or the end of the value."""
        body: list[c.Stmt] = []
        while True:
            for comment in self._comments_before(self.position + 1):
                is_trailing = comment.follows_code and bool(body)
                body.append(c.Comment(comment.span, comment.text, is_trailing))
            if self.token.kind == "end" or self.token.text in closers:
                return tuple(body)
            body += self._statement()

    def variables(self) -> tuple[c.Variable, ...]:
        base = self.base_type()
        variables: list[c.Variable] = []
        while not variables or self.accept(","):
            pointer = self.pointer()
            self.refuse_function_pointer()
            name = self.name()
            if self.token.text == ":":
                refuse(self.token.span, NO_BIT_FIELDS, bit_field_help(name.text))
            if self.token.text == "(":
                help = "list it under `calls`, or declare it in a header and list it under `extern`"
                refuse(name.span, "a function cannot be declared here", help)
            ctype = c.CType(base.span, base.base, pointer, self.dimensions())
            initial = self.initialiser() if self.accept("=") else None
            variables.append(c.Variable(name.span, ctype, name.text, initial))
        return tuple(variables)

    def _comments_before(self, position: int) -> list[CommentToken]:
        taken = []
        while self.comments and self.comments[0].position < position:
            taken.append(self.comments.popleft())
        return taken

    def _statement(self) -> list[c.Stmt]:
        """One statement, after the comments that stood inside it."""
        if self.accept(";"):
            return []
        self.descend()
        text, span = self.token.text, self.token.span
        if text == "{":
            statement: c.Stmt = c.Block(span, self._body())
        elif text in self._RULES:
            statement = self._RULES[text](self, self.advance().span)
        else:
            statement = self._simple()
            if self.token.text == "{" and isinstance(statement, c.Evaluate) and macro_of(statement):
                statement = c.MacroBlock(span, statement, self._loop_body())
            else:
                self._semicolon(statement)
        self.depth -= 1
        inside = self._comments_before(self.position)
        return [*(c.Comment(comment.span, comment.text) for comment in inside), statement]

    def _semicolon(self, after: c.Stmt | None = None) -> None:
        if not self.accept(";") and self.token.kind != "end" and self.token.text != "}":
            previous = self.tokens[self.position - 1].span
            if previous.line == self.token.span.line:
                is_call = isinstance(after, c.Evaluate) and isinstance(after.expression, c.Call)
                help = "if this is a macro that starts a loop, put the loop's body in braces"
                self.expected("`;`", help if is_call and self.token.kind != "operator" else None)
            end = previous._replace(column=previous.column + previous.length, length=1)
            refuse(
                end, "expected `;` after this statement", "only the last statement may leave it out"
            )

    def _simple(self) -> c.Stmt:
        token = self.token
        if token.text == "return" and self.may_return:
            self.advance()
            is_bare = self.token.text in (";", "}", "")
            return c.Return(token.span, None if is_bare else self.expression())
        if (
            token.text in ("start", "stop")
            and self.peek().kind == "name"
            and not self.is_type(token)
        ):
            return self._set_timer()
        if token.text in ("return", "goto"):
            help = "put the rest of the action under an `if`"
            refuse(token.span, f"`{token.text}` cannot jump out of an action", help)
        if token.text in _LABELS and self._switches:
            message = f"`{token.text}` inside another statement of its `switch` is not supported"
            refuse(token.span, message, "close that statement first")
        if token.kind == "name" and self.peek().text == ":":
            refuse(
                token.span, "a label is not supported", "use a loop or an `if` in place of `goto`"
            )
        if token.text in ("break", "continue"):
            if not self._loops and not (self._switches and token.text == "break"):
                refuse(token.span, f"`{token.text}` is not inside a loop of this action")
            return c.Jump(self.advance().span, token.text)
        if token.text in POST_KEYWORDS and self.peek().kind in ("name", "keyword"):
            self.advance()
            event = self.advance()
            arguments = self.arguments() if self.accept("(") else ()
            return c.Post(event.span, token.text, event.text, arguments)
        return self._declaration_or_expression()

    def _set_timer(self) -> c.SetTimer:
        keyword, name = self.advance(), self.advance()
        if keyword.text == "stop":
            return c.SetTimer(name.span, name.text)
        if not self.accept("("):
            self.expected("a duration in parentheses", f"write `start {name.text}(500ms)`")
        amount = self.constant_expression()
        in_frames = self.accept("frames") or self.accept("frame")
        time = amount.text + self.token.text if isinstance(amount, c.Literal) else ""
        if self.token.kind == "name" and literal_in_c(time):  # `1.5 s`
            amount = c.Literal(amount.span, time, typed=time)
            self.advance()
        self.expect(")")
        return c.SetTimer(name.span, name.text, amount, in_frames)

    def _declaration_or_expression(self) -> c.Declare | c.Evaluate:
        span = self.token.span
        if self.is_type(self.token) or self._at_undeclared_type():
            return c.Declare(span, self.variables())
        return c.Evaluate(span, self.expression())

    def _at_undeclared_type(self) -> bool:
        """`Thing x = ...` and `Thing *x = ...` can only be declarations."""
        distance = 2 if self.peek().text == "*" else 1
        name = self.peek(distance)
        if self.may_return and not self.position and distance == 2 and self.peek(3).text != "=":
            return False  # a function's result: `width * height`
        return (
            self.token.kind == name.kind == "name"
            and name.span.line == self.token.span.line
            and self.peek(distance + 1).text in ("=", ";", "")
        )

    def _body(self) -> tuple[c.Stmt, ...]:
        # Comments in a statement's head are moved in front of it.
        held = self._comments_before(self.position)
        if self.accept("{"):
            body = self.statements("}")
            self.expect("}")
        else:
            if self.token.kind == "end":
                self.expected("a statement")
            body = tuple(self._statement())
        self.comments.extendleft(reversed(held))
        return body

    def _loop_body(self) -> tuple[c.Stmt, ...]:
        self._loops += 1
        body = self._body()
        self._loops -= 1
        return body

    def _head(self) -> c.Expr:
        self.expect("(")
        expression = self.expression()
        self.expect(")")
        return expression

    def _if(self, span: Span) -> c.Stmt:
        return c.If(span, self._head(), self._body(), self._body() if self.accept("else") else ())

    def _while(self, span: Span) -> c.Stmt:
        return c.While(span, self._head(), self._loop_body())

    def _do(self, span: Span) -> c.Stmt:
        body = self._loop_body()
        self.expect("while")
        condition = self._head()
        self._semicolon()
        return c.While(span, condition, body, body_first=True)

    def _for(self, span: Span) -> c.Stmt:
        self.expect("(")
        start = None if self.token.text == ";" else self._declaration_or_expression()
        self.expect(";")
        condition = None if self.token.text == ";" else self.expression()
        self.expect(";")
        step = None if self.token.text == ")" else self.expression()
        self.expect(")")
        return c.For(span, start, condition, step, self._loop_body())

    def _switch(self, span: Span) -> c.Stmt:
        subject = self._head()
        self.expect("{")
        if self.is_type(self.token):
            message = "a declaration before the first `case` is not supported"
            refuse(self.token.span, message, "move it in front of the `switch`")
        self._switches += 1
        cases = []
        while self.token.text in _LABELS:
            cases.append(
                c.SwitchCase(self.token.span, self._labels(), self.statements("}", *_LABELS))
            )
        self._switches -= 1
        if not self.accept("}"):
            self.expected("`case`, `default` or `}`")
        return c.Switch(span, subject, tuple(cases))

    def _labels(self) -> tuple[c.Expr | None, ...]:
        labels = []
        while self.token.text in _LABELS:
            labels.append(self.constant_expression() if self.advance().text == "case" else None)
            self.expect(":")
        return tuple(labels)

    _RULES = {"if": _if, "while": _while, "do": _do, "for": _for, "switch": _switch}  # noqa: RUF012
