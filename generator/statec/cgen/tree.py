"""The small tree of C statements that the emitters build. Expressions in it are text."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import NamedTuple, Union

from statec.diagnostics import Span

Statement = Union["Line", "Jump", "Skip", "Label", "Note", "Block", "If", "Chain", "Switch"]
Body = Sequence[Statement]


class Condition(NamedTuple):
    """The text of a test. An empty one is always true."""

    text: str = ""
    is_loose: bool = False  # it needs parentheses beside &&
    reads: frozenset[str] = frozenset()  # the variables that it compares

    def __bool__(self) -> bool:
        return bool(self.text)

    def __str__(self) -> str:
        return self.text


class Line(NamedTuple):
    """A simple statement. `origin` is the place in the spec that it came from, if any."""

    text: str
    origin: Span | None = None
    declares: bool = False


class Jump(NamedTuple):
    text: str
    has_value: bool = False


class Skip(NamedTuple):
    """A jump to a Label, or to the function's end for "". `resolve_skips` picks the statement."""

    label: str = ""


class Label(NamedTuple):
    name: str


class Note(NamedTuple):
    text: str
    trailing: bool = False
    pinned: bool = False  # it trails even on a line that is then too long


class Block(NamedTuple):
    """Braces, with a loop's header before them or a `do` loop's condition after them."""

    body: Body
    header: str = ""
    footer: str = ""
    origin: Span | None = None


class If(NamedTuple):
    condition: Condition | str  # a string needs no parentheses beside &&
    then: Body
    otherwise: Body = ()
    origin: Span | None = None
    as_typed: bool = False


class Chain(NamedTuple):
    """`if`, then `else if` for each further link. It is flat, however long it grows."""

    links: Sequence[If]
    otherwise: Body = ()


class Case(NamedTuple):
    """No label means `default`."""

    labels: Sequence[str]
    body: Body


class Switch(NamedTuple):
    """Gets its breaks and a default when it is printed, unless it is the user's own."""

    subject: str
    cases: Sequence[Case]
    origin: Span | None = None
    as_typed: bool = False


class Function(NamedTuple):
    result: str
    parameters: Sequence[str]
    body: Body
    doc: str = ""
    name: str = ""
    public: bool = False
    calls: Collection[str] = ()  # static functions
    unused: Sequence[str] = ()  # the names of parameters


BLANK = Line("")
BREAK = Jump("break;")
RETURN = Jump("return;")


def local(text: str) -> Line:
    return Line(text, declares=True)


def discarded(call: str) -> Line:
    """A call whose result is not needed. MISRA requires the cast."""
    return Line(f"(void){call};")


def enum_switch(value: str, cases: Sequence[Case]) -> Switch:
    """Without the cast, -Wswitch-enum would want every enumerator listed."""
    return Switch(f"(int){value}", cases)


def returning(value: str) -> Jump:
    return Jump(f"return {value};", has_value=True)


def as_condition(test: Condition | str) -> Condition:
    return Condition(test) if isinstance(test, str) else test


def comparison(variable: str, operator: str, value: str) -> Condition:
    return Condition(f"{variable} {operator} {value}", reads=frozenset([variable]))


def all_of(*tests: Condition | str) -> Condition:
    terms = [as_condition(test) for test in tests if test]
    if len(terms) == 1:
        return terms[0]
    text = " && ".join(f"({term})" if term.is_loose else term.text for term in terms)
    return Condition(text, reads=frozenset().union(*(term.reads for term in terms)))


def any_of(*terms: Condition) -> Condition:
    reads = frozenset().union(*(term.reads for term in terms))
    return Condition(" || ".join(map(str, terms)), len(terms) > 1 or terms[0].is_loose, reads)


def counting(variable: str, end: str | int) -> str:
    """The header of a loop from zero up to, but not including, `end`."""
    return f"for (unsigned {variable} = 0; {variable} < {end}; {variable}++)"


def counting_down(variable: str, left: str, end: str, body: Body) -> Block:
    """A loop from `end` - 1 down to zero. `left` names its counter, which is one higher."""
    first = local(f"const unsigned {variable} = {left} - 1U;")
    return Block([first, *body], f"for (unsigned {left} = {end}; {left} > 0U; {left}--)")


def ends_in_jump(body: Body) -> bool:
    last = body[-1] if body else None
    if isinstance(last, If):
        return ends_in_jump(last.then) and ends_in_jump(last.otherwise)
    if isinstance(last, Chain):
        return ends_in_jump(last.otherwise) and all(ends_in_jump(x.then) for x in last.links)
    if isinstance(last, Block):
        return not last.header and ends_in_jump(last.body)
    return isinstance(last, Jump | Skip)


def declares(body: Body) -> bool:
    return any(isinstance(statement, Line) and statement.declares for statement in body)


def scoped(body: Body) -> list[Statement]:
    """The body, in braces if it declares anything."""
    return [Block(body)] if declares(body) else list(body)


def guarded(condition: Condition | str, body: Body, origin: Span | None = None) -> list[Statement]:
    """The body, under its condition if there is one."""
    return [If(condition, body, origin=origin)] if condition else list(body)


def paragraphs(*parts: Body) -> list[Statement]:
    """The parts that are not empty, with a blank line between them."""
    return [statement for part in parts if part for statement in (BLANK, *part)][1:]
