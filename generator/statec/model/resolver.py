"""Binds each name in a C snippet to what it stands for, and checks how it is used."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import field, replace
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from statec.diagnostics import Span
from statec.model.c_types import check_type, check_variable
from statec.model.children import check_member, child_call, child_of, child_state
from statec.model.machine import ROOT, Signature
from statec.model.names import OWN_NAMES, Symbol, SymbolTable
from statec.model.time_literals import literal_wait, note_start, time_literal
from statec.model.uses import check_argument_count, check_condition, check_joined, check_write
from statec.records import dataclass
from statec.syntax import c_ast as c
from statec.syntax.c_expressions import ASSIGNMENTS
from statec.syntax.c_printer import expression_text
from statec.syntax.c_statements import POST_KEYWORDS, macro_of
from statec.syntax.c_words import STANDARD_MACROS

AnyNode = TypeVar("AnyNode", bound=c.Node)

_CALLABLE = (c.Binding.CALL, c.Binding.FUNCTION)
_SHADOWABLE = (
    c.Binding.CONSTANT,
    c.Binding.INPUT,
    c.Binding.DATA,
    *_CALLABLE,
    c.Binding.STATE_DATA,
)
_FIXED = (c.Binding.CONSTANT, c.Binding.EXTERN)


class Withheld(NamedTuple):
    """A parameter that only some of a transition's events have."""

    span: Span
    reason: str


@dataclass(frozen=True, eq=False)
class Scope:
    """What a snippet may read, besides the machine's declarations."""

    has_dt: bool = False
    parameters: Mapping[str, c.Variable] = field(default_factory=dict)
    withheld: Mapping[str, Withheld] = field(default_factory=dict)
    has_bad_trigger: bool = False  # so the parameters are not known
    # Resolves the S of `in(S)`. None in a declaration, which is evaluated before any state runs.
    find_state: Callable[[Span, str], str] | None = None
    is_default: bool = False  # a field's initial value, which may read the fields before it
    symbols: Mapping[str, Symbol] = field(default_factory=dict)  # of the states around it
    is_function: bool = False
    has_event: bool = False  # an `on` of public events


def _uses_local(code: Iterable[c.Node], among: Mapping[str, c.Variable]) -> bool:
    names = (node for part in code for node in part.walk() if isinstance(node, c.Name))
    return bool(among) and any(n.binding is c.Binding.LOCAL and n.text in among for n in names)


class Resolver:
    """Resolves one snippet: an expression, a declaration, or one list of actions."""

    def __init__(self, names: SymbolTable, scope: Scope) -> None:
        self._names = names
        self._problems = names.problems
        self._scope = scope
        self._locals: dict[str, c.Variable] = {}

    def body(self, statements: Iterable[c.Stmt]) -> tuple[c.Stmt, ...]:
        outer = len(self._locals)
        body = tuple(map(self.resolve, statements))
        self._drop_locals(outer)
        return body

    def resolve(self, node: AnyNode) -> AnyNode:
        result: c.Node
        match node:
            case c.Name():
                result = self._name(node)
                self._check_is_value(result)
            case c.Literal() if node.typed:
                result = time_literal(node, self._names)
            case c.SetTimer():
                result = self._set_timer(node)
            case c.Literal() | c.Comment():
                result = node
            case c.Call():
                result = self._call(node)
            case c.InState() if self._scope.find_state:
                result = self._state_test(node, self._scope.find_state)
            case c.InState():
                self._report_not_fixed(node.span, f"in({node.state})")
                result = node
            case c.Declare():
                result = c.Declare(node.span, tuple(map(self._local, node.variables)))
            case c.Switch():
                result = self._switch(node)
            case c.MacroBlock():
                result = self._macro_block(node)
            case c.For():
                outer = len(self._locals)
                result = self._rebuild(node)
                self._drop_locals(outer)
            case _:
                result = self._rebuild(node)
        self._check(result)
        return result  # type: ignore[return-value]

    def timer(self, span: Span, name: str) -> Symbol | None:
        """The named timer that is meant here. Reports a name that is none."""
        symbol = self._symbol(name)
        if symbol and symbol.binding is c.Binding.TIMER:
            return symbol
        if symbol:
            help = "declare a timer of another name under `timers`"
            message = f"`{name}` is {symbol.noun}, not one of `timers`"
            if symbol.noun == "a timer":
                message = f"`{name}` is the countdown of an `after` or `every`, not one of `timers`"
            self._problems.error(span, message, help, (symbol.span, "declared here"))
        elif name in self._names.of_states:
            self._report_out_of_scope(span, name)
        elif name not in self._names.excused:
            symbols = {**self._names.symbols, **self._scope.symbols}
            known = [each for each in symbols if symbols[each].binding is c.Binding.TIMER]
            self._problems.unknown(span, "timer", name, known, f"declare it: `timers: [{name}]`")
        return None

    def _state_test(self, node: c.InState, find: Callable[[Span, str], str]) -> c.InState:
        first, dot, _ = node.state.partition(".")
        if dot and first in self._names.children:
            return replace(child_state(node.span, node.state, self._names), covered=node.covered)
        if dot and first in self._names.excused:
            return node
        return replace(node, state=find(node.span, node.state))

    def _symbol(self, name: str) -> Symbol | None:
        return self._scope.symbols.get(name) or self._names.symbols.get(name)

    def _check_is_value(self, name: c.Name) -> None:
        if name.binding in _CALLABLE:
            message = (
                f"`{name.text}` is {self._names.symbols[name.text].noun}, and is not called here"
            )
            self._problems.error(name.span, message, f"write `{name.text}(...)`")
        elif name.binding is c.Binding.TIMER:
            help = f"write `running({name.text})` or `remaining({name.text})`"
            self._problems.error(name.span, f"`{name.text}` is a timer, not a value", help)

    def _set_timer(self, node: c.SetTimer) -> c.SetTimer:
        amount = node.amount
        if node.in_frames and isinstance(amount, c.Literal) and amount.typed:
            self._problems.error(amount.span, "this has two units", "write a time or frames")
        if amount:
            amount = literal_wait(amount, node.in_frames, self._names) or self.resolve(amount)
        timer = self.timer(node.span, node.timer)
        if timer and amount:
            note_start(timer, node.timer, node.span, node.in_frames, self._names)
        return replace(node, amount=amount, owner=timer.owner if timer else ROOT)

    def _built_in(self, keyword: str, call: c.Call) -> c.Expr | None:
        """`running(timer)`, `remaining(timer)` or `covered(State)`, if the call is one of them."""
        argument = call.arguments[0] if len(call.arguments) == 1 else None
        if argument is None or not self._scope.find_state:
            return None
        text = expression_text(argument)
        if keyword == "covered" and self._is_new(keyword):
            return self._state_test(c.InState(argument.span, text, True), self._scope.find_state)
        if keyword not in ("running", "remaining") or not isinstance(argument, c.Name):
            return None
        symbol = (
            None if text in self._locals or text in self._scope.parameters else self._symbol(text)
        )
        if not self._is_new(keyword) and not (symbol and symbol.binding is c.Binding.TIMER):
            return None
        timer = self.timer(argument.span, text)
        return c.TimerQuery(argument.span, keyword, text, timer.owner if timer else ROOT)

    def _rebuild(self, node: c.Node) -> c.Node:
        values: list[Any] = []
        for value in vars(node).values():
            if isinstance(value, c.Node):
                values.append(self.resolve(value))
            elif type(value) is tuple and value and isinstance(value[0], c.Stmt):
                values.append(self.body(value))
            elif type(value) is tuple:
                items = [self.resolve(v) if isinstance(v, c.Node) else v for v in value]
                values.append(tuple(items))
            else:
                values.append(value)
        return type(node)(*values)

    def _check(self, node: c.Node) -> None:
        match node:
            case c.Binary() if node.op in ASSIGNMENTS:
                check_write(node.left, self._names)
            case c.Binary(op=""):
                for piece in (node.left, node.right):
                    macro = piece.function if isinstance(piece, c.Call) else piece
                    if isinstance(macro, c.Name):
                        check_joined(macro, self._problems)
            case c.Unary(op="++" | "--"):
                check_write(node.operand, self._names)
            case c.If() | c.While() | c.For() | c.Conditional() if node.condition:
                check_condition(node.condition, self._problems, is_whole_value=False)
            case c.Member():
                check_member(node, self._names)
            case c.Post():
                if event := self._names.event(node.span, node.event):
                    check_argument_count(node, event, self._problems)
            case c.CType():
                check_type(node, self._names)

    def _switch(self, node: c.Switch) -> c.Switch:
        """A local lasts to the end of the switch, as in C.

        If no case uses another's local, each gets its own braces, and may take the same names.
        """
        subject, outer = self.resolve(node.subject), len(self._locals)
        cases = []
        repeated: list[tuple[c.Variable, c.Variable]] = []
        shares_locals = False
        for case in node.cases:
            earlier = dict(islice(self._locals.items(), outer, None))
            labels = tuple(label and self.resolve(label) for label in case.labels)
            body: list[c.Stmt] = []
            for statement in case.body:
                for variable in statement.variables if isinstance(statement, c.Declare) else ():
                    if first := earlier.pop(variable.name, None):
                        repeated.append((variable, first))
                        del self._locals[variable.name]
                body.append(self.resolve(statement))
                shares_locals |= _uses_local(body[-1:], earlier)
            shares_locals |= _uses_local(filter(None, labels), earlier)
            cases.append(c.SwitchCase(case.span, labels, tuple(body)))
        self._drop_locals(outer)
        for variable, first in repeated if shares_locals else ():
            self._report_in_use(variable, first.span)
        return c.Switch(node.span, subject, tuple(cases), shares_locals)

    def _macro_block(self, node: c.MacroBlock) -> c.MacroBlock:
        """An argument that is a new name is taken for a local that the macro declares."""
        outer, call = len(self._locals), node.head.expression
        for argument in call.arguments if isinstance(call, c.Call) else ():
            if isinstance(argument, c.Name) and self._is_new(argument.text):
                self._names.check_free(argument.span, argument.text, "a local")
                untyped = c.CType(argument.span, "")
                self._locals[argument.text] = c.Variable(argument.span, untyped, argument.text)
        result = c.MacroBlock(node.span, self.resolve(node.head), self.body(node.body))
        self._drop_locals(outer)
        macro = macro_of(result.head)
        if macro and macro.binding not in (c.Binding.EXTERN, c.Binding.UNRESOLVED):
            help = "only a macro listed under `extern` can do that; is a `;` missing?"
            self._problems.error(macro.span, f"`{macro.text}` cannot start a block", help)
        return result

    def _is_new(self, name: str) -> bool:
        scope = self._scope
        scopes = (
            self._locals,
            scope.parameters,
            scope.withheld,
            scope.symbols,
            self._names.symbols,
        )
        is_known = any(name in names for names in (*scopes, STANDARD_MACROS, OWN_NAMES))
        return not is_known and not self._names.has_extern_prefix(name)

    def _member_path(self, node: c.Expr) -> c.Expr:
        """The last argument of offsetof, where only a subscript holds names of the spec."""
        match node:
            case c.Index():
                return c.Index(
                    node.span, self._member_path(node.array), self.resolve(node.subscript)
                )
            case c.Member():
                return replace(node, owner=self._member_path(node.owner))
        return node

    def _call(self, node: c.Call) -> c.Expr:
        function, arguments = node.function, node.arguments
        if isinstance(function, c.Member) and isinstance(function.owner, c.Name):
            call = replace(node, arguments=tuple(map(self.resolve, arguments)))
            if child := child_of(self._name(function.owner), self._names):
                return child_call(child, function, call, self._problems)
            return replace(call, function=self.resolve(function))
        if not isinstance(function, c.Name):
            return c.Call(node.span, self.resolve(function), tuple(map(self.resolve, arguments)))
        if function.text in POST_KEYWORDS and self._is_new(function.text):
            message = f"`{function.text}` takes an event's name without parentheses"
            self._problems.error(node.span, message, f"write `{function.text} event(arguments)`")
            return node
        if built_in := self._built_in(function.text, node):
            return built_in
        resolved = 1 if function.text == "offsetof" else len(arguments)
        members = map(self._member_path, arguments[resolved:])
        arguments = (*map(self.resolve, arguments[:resolved]), *members)
        function = self._name(function)
        call = c.Call(node.span, function, arguments)
        if function.binding is c.Binding.TIMER:
            help = f"to start it, write `start {function.text}(...)`"
            self._problems.error(node.span, f"`{function.text}` is a timer, not a function", help)
        elif function.binding in _CALLABLE:
            signature = self._names.symbols[function.text].declaration
            assert isinstance(signature, Signature)
            check_argument_count(call, signature, self._problems)
        return call

    def _local(self, variable: c.Variable) -> c.Variable:
        name, ctype = variable.name, variable.type
        check_type(ctype, self._names, may_be_static=True)
        check_variable(variable, self._names, "a local")
        sizes = tuple(size and self.resolve(size) for size in ctype.dimensions)
        symbol = self._symbol(name)
        parameter = self._scope.parameters.get(name) or self._scope.withheld.get(name)
        hidden = self._locals.get(name) or parameter
        if first := hidden or (symbol if symbol and symbol.binding not in _SHADOWABLE else None):
            self._report_in_use(variable, first.span)
        self._locals.setdefault(name, variable)  # as in C, it is known in its own value
        initial = variable.initial and self.resolve(variable.initial)
        if initial and not first:
            self._check_not_own_value(variable, initial, symbol)
        return replace(variable, type=replace(ctype, dimensions=sizes), initial=initial)

    def _report_in_use(self, local: c.Variable, first: Span) -> None:
        message = f"the local `{local.name}` takes a name that is already in use"
        self._problems.error(local.span, message, "rename it", (first, "declared here"))

    def _check_not_own_value(self, local: c.Variable, node: c.Node, hidden: Symbol | None) -> None:
        """In C, the second `x` of `int x = x + 1` is the new local."""
        match node:
            case c.Unary(op="sizeof"):
                pass
            case (
                c.Unary(op="&") | c.Braces() | c.Call(function=c.Name(binding=c.Binding.EXTERN))
            ) if not hidden:
                pass  # these can take its address
            case c.Name(binding=c.Binding.LOCAL, text=local.name):
                message, help = f"`{local.name}` is read before it has a value", None
                if hidden:
                    message = f"`{local.name}` is ambiguous: it names a local and {hidden.noun}"
                    help = "rename one of them"
                self._problems.error(node.span, message, help, (local.span, "declared as a local"))
            case _:
                for child in node.children():
                    self._check_not_own_value(local, child, hidden)

    def _drop_locals(self, kept: int) -> None:
        while len(self._locals) > kept:
            self._locals.popitem()

    def _name(self, node: c.Name) -> c.Name:
        binding = self._binding(node.span, node.text)
        owner = self._scope.symbols[node.text].owner if binding is c.Binding.STATE_DATA else ROOT
        return c.Name(node.span, node.text, binding, owner)

    def _binding(self, span: Span, name: str) -> c.Binding:
        scope, symbol = self._scope, self._symbol(name)
        if name in self._locals:
            return c.Binding.LOCAL
        if name in scope.parameters:
            return c.Binding.PARAMETER
        if name in scope.withheld:
            help = "give each event its own transition"
            self._problems.error(span, scope.withheld[name].reason, help)
            return c.Binding.UNRESOLVED
        if symbol and name not in self._names.types:
            with_value = (*_FIXED, *c.FIELD_BINDINGS) if scope.is_default else _FIXED
            if not scope.find_state and symbol.binding not in with_value:
                self._report_not_fixed(span, name)
            return symbol.binding
        if name == "self" and not scope.find_state:
            self._report_not_fixed(span, name)
        elif name == "dt" and not scope.has_dt:
            help = "it can be read in `update`, and by `when`, `after` and `every` transitions"
            help = "pass it to the function as a parameter" if scope.is_function else help
            self._problems.error(span, "`dt` is not available here", help)
        elif name not in STANDARD_MACROS and name not in OWN_NAMES:
            if name == "event" and scope.has_event:
                return c.Binding.BUILTIN
            if self._names.has_extern_prefix(name) and name not in self._names.types:
                self._names.prefixed_externs.setdefault(name, span)
                return c.Binding.EXTERN
            self._report_unknown(span, name)
            return c.Binding.UNRESOLVED
        return c.Binding.BUILTIN

    def _report_unknown(self, span: Span, name: str) -> None:
        names, scope = self._names, self._scope
        if name in names.excused or scope.has_bad_trigger:
            return
        if name in names.types:
            self._problems.error(span, f"`{name}` is a type, and a value is needed here")
        elif name in names.events:
            help = f"handle it with `on: {name}`, or cause it with `raise {name}`"
            self._problems.error(span, f"`{name}` is an event, not a value", help)
        elif name in names.of_states and scope.find_state:
            self._report_out_of_scope(span, name)
        elif name == "event" and scope.find_state:
            help = "it can be read by the `if` and `do` of an `on` whose events are all public"
            self._problems.error(span, "`event` is not available here", help)
        elif scope.find_state:
            known = (
                *names.symbols,
                *scope.symbols,
                *self._locals,
                *scope.parameters,
                "true",
                "false",
                "NULL",
            )
            help = "declare it under `inputs`, `data`, `constants`, `calls` or `extern`"
            self._problems.unknown(span, "name", name, known, help)
        else:
            earlier = "constants and fields" if scope.is_default else "constants"
            help = f"only externs and the {earlier} listed before it can be used here"
            self._problems.unknown(span, "name", name, names.named(*_FIXED), help)

    def _report_out_of_scope(self, span: Span, name: str) -> None:
        symbol = self._names.of_states[name]
        message = (
            f"`{name}` belongs to `{symbol.owner}`, so only that state and those in it can use it"
        )
        key = "timers" if symbol.binding is c.Binding.TIMER else "data"
        help = f"move it to the `{key}` of the machine, or of a state that contains both places"
        if self._scope.is_function and key == "data":
            help = "pass it to the function as a parameter"
        self._problems.error(span, message, help, (symbol.span, "declared here"))

    def _report_not_fixed(self, span: Span, text: str) -> None:
        message = f"`{text}` has no value yet, so it cannot be used in a declaration"
        self._problems.error(span, message, "use constants and externs, or assign it in `enter`")
