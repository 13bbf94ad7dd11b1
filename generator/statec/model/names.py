"""The names that a spec declares, and the rules for choosing them."""

from __future__ import annotations

from dataclasses import dataclass

from statec.diagnostics import Span
from statec.model.machine import ROOT, Child, Clock, Signature
from statec.syntax import c_ast as c
from statec.syntax import c_words as words
from statec.syntax.problems import Problems, quoted

OWN_NAMES = ("self", "dt")


def list_help(text: str) -> str | None:
    """The help for `a, b` without brackets, where one name is expected."""
    return f"a list goes in brackets: {quoted(f'[{text}]')}" if "," in text else None


@dataclass(frozen=True)
class Symbol:
    span: Span
    noun: str  # with its article
    binding: c.Binding
    declaration: c.Variable | Signature | None = None
    owner: str = ROOT  # the state that declares it


class SymbolTable:
    def __init__(self, problems: Problems, clock: Clock) -> None:
        self.problems = problems
        self.clock = clock
        self.symbols: dict[str, Symbol] = {}
        self.types: dict[str, Span] = {}
        self.own_types: set[str] = set()  # the enums of the generated header
        self.events: dict[str, Signature] = {}
        self.children: dict[str, Child] = {}
        self.internal: set[str] = set()  # some of those events
        self.extern_prefixes: list[str] = []
        self.prefixed_externs: dict[str, Span] = {}  # with their first use
        self.of_states: dict[str, Symbol] = {}  # the first of each name that any state declares
        # By state and name: whether a timer counts frames, and the `start` that says so.
        self.timer_starts: dict[tuple[str, str], tuple[bool, Span]] = {}
        # Words of declarations that did not parse. Using one is not a second mistake.
        self.excused: set[str] = set()

    def has_extern_prefix(self, name: str) -> bool:
        return name.startswith(tuple(self.extern_prefixes))

    def excuse(self, text: str) -> None:
        self.excused.update(words.IDENTIFIER.findall(text))

    def check_spelling(self, span: Span, name: str, noun: str) -> bool:
        if not words.is_identifier(name):
            help = list_help(name) or "use ASCII letters, digits and `_`, with no digit first"
            self.problems.error(span, f"{quoted(name)} cannot be the name of {noun}", help)
            self.excuse(name)
        return words.is_identifier(name)

    def check_free(self, span: Span, name: str, noun: str) -> None:
        """Reports a reserved word. Call it for a name that the C spells with no prefix."""
        if name in words.KEYWORDS:
            reason = f"a {'C' if name in words.C_KEYWORDS else 'C++'} keyword"
        elif name in words.STANDARD_NAMES:
            reason = "a name from C's standard headers"
        elif name in OWN_NAMES:
            reason = "a name that the generated code uses"
        else:
            return
        message = f"`{name}` is {reason}, so it cannot be the name of {noun}"
        self.problems.error(span, message, "rename it")

    def declare(self, name: str, symbol: Symbol) -> bool:
        first = self.symbols.setdefault(name, symbol)
        if first is not symbol:
            self.report_twice(name, symbol.span, first.span, first.noun)
        return first is symbol

    def report_twice(self, name: str, span: Span, first: Span, noun: str) -> None:
        other = (first, f"also as {noun}")
        self.problems.error(span, f"`{name}` is declared twice", "rename one of them", other)

    def event(self, span: Span, name: str) -> Signature | None:
        if name not in self.events and name not in self.excused:
            help = list_help(name) or "declare it under `events`"
            if "(" in name:
                help = "write only its name; `if` and `do` can read its parameters"
            self.problems.unknown(span, "event", name, self.events, help)
        return self.events.get(name)

    def declaration(self, name: str, *bindings: c.Binding) -> c.Variable | Signature | None:
        symbol = self.symbols.get(name)
        return symbol.declaration if symbol and symbol.binding in bindings else None

    def named(self, *bindings: c.Binding) -> list[str]:
        return [name for name, symbol in self.symbols.items() if symbol.binding in bindings]
