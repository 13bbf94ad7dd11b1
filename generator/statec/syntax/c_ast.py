"""The tree of the C inside a spec's values. Parentheses and comments are kept as typed."""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum, auto

from statec.diagnostics import Span
from statec.records import dataclass


class Binding(Enum):
    """What a name stands for. The parser leaves it UNRESOLVED, and the model fills it in."""

    UNRESOLVED = auto()
    CONSTANT = auto()
    INPUT = auto()
    DATA = auto()
    STATE_DATA = auto()
    TIMER = auto()
    CALL = auto()
    FUNCTION = auto()
    EXTERN = auto()
    PARAMETER = auto()
    LOCAL = auto()
    BUILTIN = auto()  # dt, self, event, and names from stdbool.h, stddef.h and stdint.h


FIELD_BINDINGS = (Binding.INPUT, Binding.DATA)


@dataclass(frozen=True, eq=False)
class Node:
    span: Span

    def children(self) -> Iterator[Node]:
        for value in vars(self).values():
            items = value if type(value) is tuple else (value,)
            yield from (item for item in items if isinstance(item, Node))

    def walk(self) -> Iterator[Node]:
        """Yields this node and all below it, in no fixed order."""
        pending = [self]
        while pending:
            yield (node := pending.pop())
            for value in vars(node).values():
                if isinstance(value, Node):
                    pending.append(value)
                elif type(value) is tuple:
                    pending += (item for item in value if isinstance(item, Node))


class Expr(Node):
    pass


class Stmt(Node):
    pass


@dataclass(frozen=True, eq=False)
class CType(Node):
    """`const char *const names[3]` has base "const char", pointer "*const" and one dimension."""

    base: str
    pointer: str = ""
    dimensions: tuple[Expr | None, ...] = ()


@dataclass(frozen=True, eq=False)
class Variable(Node):
    """One declared name: a field, a constant, a parameter or a local. The span is the name's."""

    type: CType
    name: str
    initial: Expr | None = None
    doc: str = ""


@dataclass(frozen=True, eq=False)
class Name(Expr):
    text: str
    binding: Binding = Binding.UNRESOLVED
    owner: str = ""  # the state whose data it is


@dataclass(frozen=True, eq=False)
class Literal(Expr):
    """A number, a character, or adjacent strings, as typed.

    For a time such as `200ms`, the model makes `text` the number in the clock's unit.
    """

    text: str
    typed: str = ""  # only for a time


@dataclass(frozen=True, eq=False)
class InState(Expr):
    """`in(State)`, or `covered(State)`."""

    state: str
    covered: bool = False
    child: str = ""  # the child machine whose state it is: `gun`, or `gun.barrel`


@dataclass(frozen=True, eq=False)
class ChildCall(Expr):
    """`gun.trigger()`, or `gun.init()` if there is no event. The model makes it from a Call."""

    child: str
    event: str | None
    arguments: tuple[Expr, ...]


@dataclass(frozen=True, eq=False)
class TimerQuery(Expr):
    """The model makes it from a call whose argument is a timer."""

    keyword: str  # "running" or "remaining"
    timer: str
    owner: str  # the state that declares the timer


@dataclass(frozen=True, eq=False)
class Paren(Expr):
    inner: Expr


@dataclass(frozen=True, eq=False)
class Unary(Expr):
    """`op` is one of ! ~ + - * & ++ -- sizeof. The parser turns `not` into `!`."""

    op: str
    operand: Expr
    postfix: bool = False


@dataclass(frozen=True, eq=False)
class Binary(Expr):
    """Any infix operator, assignments and the comma too. `and` and `or` become && and ||.

    The operator is "" between a string and a macro that is joined to it.
    """

    op: str
    left: Expr
    right: Expr


@dataclass(frozen=True, eq=False)
class Conditional(Expr):
    condition: Expr
    then: Expr
    otherwise: Expr


@dataclass(frozen=True, eq=False)
class Call(Expr):
    function: Expr
    arguments: tuple[Expr, ...]


@dataclass(frozen=True, eq=False)
class Index(Expr):
    array: Expr
    subscript: Expr


@dataclass(frozen=True, eq=False)
class Member(Expr):
    owner: Expr
    op: str  # "." or "->"
    name: str


@dataclass(frozen=True, eq=False)
class TypeName(Expr):
    """A type where an operand can stand: inside `sizeof(...)`, or as a macro's argument."""

    type: CType


@dataclass(frozen=True, eq=False)
class Cast(Expr):
    """A cast, or a compound literal if the operand is Braces."""

    type: CType
    operand: Expr


@dataclass(frozen=True, eq=False)
class Braces(Expr):
    """An initialiser list."""

    items: tuple[Expr, ...]


@dataclass(frozen=True, eq=False)
class Designated(Expr):
    """`.a[2] = value` inside Braces: a string in the path is a member, an Expr a subscript."""

    path: tuple[str | Expr, ...]
    value: Expr


@dataclass(frozen=True, eq=False)
class Comment(Stmt):
    """The text between the markers. A comment inside a statement is moved in front of it."""

    text: str
    trailing: bool = False  # it follows the statement before it, on the same line


@dataclass(frozen=True, eq=False)
class Evaluate(Stmt):
    expression: Expr


@dataclass(frozen=True, eq=False)
class Declare(Stmt):
    """The variables share one base type."""

    variables: tuple[Variable, ...]


@dataclass(frozen=True, eq=False)
class Post(Stmt):
    keyword: str  # "raise" or "send"
    event: str
    arguments: tuple[Expr, ...]


@dataclass(frozen=True, eq=False)
class SetTimer(Stmt):
    """`start timer(amount)`, or `stop timer` if there is no amount."""

    timer: str
    amount: Expr | None = None
    in_frames: bool = False
    owner: str = ""  # the state that declares the timer; the model fills it in


@dataclass(frozen=True, eq=False)
class Return(Stmt):
    value: Expr | None


@dataclass(frozen=True, eq=False)
class Block(Stmt):
    body: tuple[Stmt, ...]


@dataclass(frozen=True, eq=False)
class If(Stmt):
    """Bodies, here and in loops, hold the statements without their braces."""

    condition: Expr
    then: tuple[Stmt, ...]
    otherwise: tuple[Stmt, ...] = ()


@dataclass(frozen=True, eq=False)
class While(Stmt):
    condition: Expr
    body: tuple[Stmt, ...]
    body_first: bool = False  # do ... while


@dataclass(frozen=True, eq=False)
class For(Stmt):
    start: Declare | Evaluate | None
    condition: Expr | None
    step: Expr | None
    body: tuple[Stmt, ...]


@dataclass(frozen=True, eq=False)
class SwitchCase(Node):
    """A run of labels, where None is `default`, and the statements up to the next label."""

    labels: tuple[Expr | None, ...]
    body: tuple[Stmt, ...]


@dataclass(frozen=True, eq=False)
class Switch(Stmt):
    subject: Expr
    cases: tuple[SwitchCase, ...]
    shares_locals: bool = False  # a case uses a local of an earlier one; the model fills it in


@dataclass(frozen=True, eq=False)
class MacroBlock(Stmt):
    """`EACH(i) { ... }`: a macro that stands for the head of a loop or an `if`."""

    head: Evaluate
    body: tuple[Stmt, ...]


@dataclass(frozen=True, eq=False)
class Jump(Stmt):
    keyword: str  # "break" or "continue", always inside the snippet's own loop or switch


def without_parentheses(node: Expr) -> Expr:
    while isinstance(node, Paren):
        node = node.inner
    return node
