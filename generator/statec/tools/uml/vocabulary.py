"""Turns a label's parts into C. Prose becomes an event, a `bool` input or a call."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from statec.diagnostics import Span
from statec.plan.names import snake
from statec.syntax import c_ast as c
from statec.syntax.c_parser import parse_expression, parse_prototype
from statec.syntax.c_printer import Printer
from statec.syntax.c_words import is_identifier
from statec.syntax.problems import quoted
from statec.tools.importing.c_code import CCode, check_types, parse_c
from statec.tools.importing.chart import Declaration
from statec.tools.importing.findings import Findings, NoCFormError
from statec.tools.importing.host import RESERVED, Function, Variable, declarator
from statec.tools.importing.naming import MAX_NAME, Namespace
from statec.tools.spec_code import COMPARISONS
from statec.tools.spelling import ascii_letters
from statec.tools.uml.labels import Test
from statec.tools.uml.markup import words

Scope = Mapping[str, str]  # the types of an event's parameters

_LONGEST_NAME = 48
_SIGNS = {
    "<=": "at most",
    "≤": "at most",
    ">=": "at least",
    "≥": "at least",
    "!=": "is not",
    "≠": "is not",
    "==": "is",
    "=": "is",
    "<": "below",
    ">": "above",
    "&&": "and",
    "&": "and",
    "||": "or",
    "+": "plus",
    "%": "percent",
}
_UML_TYPES = {"integer": "int", "boolean": "bool", "real": "double", "string": "const char *"}
_SIGN = re.compile(rf"->|=>|<<(?=\w+>>)|>>(?!\s*\d)|{'|'.join(map(re.escape, _SIGNS))}|!(?=\w)")


@dataclass
class _Event:
    span: Span
    words: str
    parameters: dict[str, str] = field(default_factory=dict)


class Vocabulary:
    """Names a diagram's events, inputs and calls. With `expects_c`, prose gets a warning."""

    def __init__(self, code: CCode, findings: Findings, expects_c: bool) -> None:
        self.code = code
        self.internal: list[Declaration] = []
        self._findings = findings
        self._expects_c = expects_c
        self._event_names = Namespace(snake)
        self._by_meaning: dict[str, str] = {}
        self._events: dict[str, _Event] = {}
        self._prose: dict[tuple[type, str], str] = {}
        self._tries: dict[str, int] = {}

    def events(self, trigger: str, span: Span) -> tuple[list[str], Scope]:
        """One event, which may have parameters, or a list of names."""
        trigger = trigger.removesuffix(";") or trigger
        names = re.split(r" ?[,|] ?| or ", re.sub(r"^\((.*)\)$", r"\1", words(trigger)).strip())
        if all(map(is_identifier, names)):
            return list(dict.fromkeys(self.event(name, span) for name in names)), {}
        if not (signature := _signature(words(trigger))):
            return [self.event(trigger, span)], {}
        name = self.event(signature[0], span)
        parameters = self._events[name].parameters
        if name not in RESERVED:
            parameters |= {key: parameters.get(key, type_) for key, type_ in signature[1].items()}
        return [name], parameters

    def event(self, text: str, span: Span) -> str:
        """The event's name. Spellings that differ only in case or punctuation are one event."""
        text = words(text)
        meaning = _meaning(text)
        if meaning not in self._by_meaning:
            name = self._event_names.claim(_name(text, "event"))
            self._events[name] = _Event(span, text if text != name else "")
            self._by_meaning[meaning] = name
        return self._by_meaning[meaning]

    def next_event(self, event: str, span: Span) -> str:
        """Declares an internal event that passes `event` on to a state's next behaviour."""
        name = self._event_names.claim(f"{event}_next")
        self.internal.append(Declaration(name, span, f"lets the next behaviour handle {event}"))
        return name

    def declared_events(self) -> list[Declaration]:
        declarations = []
        for name, event in self._events.items():
            parameters = ", ".join(declarator(t, key) for key, t in event.parameters.items())
            text = f"{name}({parameters})" if parameters else name
            declarations.append(Declaration(text, event.span, event.words))
        return declarations

    def guard(self, parts: Iterable[Test | str], span: Span, scope: Scope) -> str:
        tests = [p if isinstance(p, str) else Test(self._test(p.text, span, scope)) for p in parts]
        return "".join(
            part if isinstance(part, str) else _operand(part.text) if tests[1:] else part.text
            for part in tests
        )

    def _test(self, text: str, span: Span, scope: Scope) -> str:
        try:
            if not (self._expects_c or _is_test(parse_c(parse_expression, text)[0])):
                raise NoCFormError("it tests nothing")
            return self.code.expression(text, span, "bool", scope)
        except NoCFormError as error:
            return self._from_prose(Variable, text, span, error)

    def actions(self, text: str, span: Span, scope: Scope) -> list[str]:
        if not text:
            return []
        try:
            # `long press` would do as a declaration.
            if not (self._expects_c or re.search(r"[(=;]|\+\+|--", text)):
                raise NoCFormError("it does nothing")
            return self.code.statements(text, span, scope)
        except NoCFormError as error:
            listed = [part.strip() for part in re.split(r"[,;\n]", text) if part.strip()]
            is_list = all(
                re.fullmatch(r"\w+\(\)" if "\n" in text else r"\w+(\(\))?", p) for p in listed
            )
            names = [part.removesuffix("()") for part in listed] if is_list else [text]
            return [f"{self._from_prose(Function, name, span, error)}();" for name in names]

    def _from_prose(
        self, kind: type[Variable | Function], text: str, span: Span, reason: NoCFormError
    ) -> str:
        text = words(text)
        noun, type_ = ("condition", "bool") if kind is Variable else ("action", "void")
        key, host = (kind, _meaning(text)), self.code.host
        wanted = name = _name(text, noun)
        while key not in self._prose:
            known = host.names.get(name)
            is_free = not known or (not known.words and known.type == type_)
            with suppress(NoCFormError):
                if is_free and name not in host.library:
                    host.add([kind(name, span, type_, words=text if text != name else "")])
                    self._prose[key] = name
                    break
            self._tries[wanted] = self._tries.get(wanted, 1) + 1
            name = f"{wanted}_{self._tries[wanted]}"
        if self._expects_c and self._prose[key] != text:
            what = "input" if kind is Variable else "call"
            message = f"{quoted(text)} becomes the {what} `{self._prose[key]}`, since {reason}"
            self._findings.warn("not-c", span, message)
        return self._prose[key]


def _words_of(text: str) -> list[str]:
    spelled = _SIGN.sub(lambda sign: f" {_SIGNS.get(sign[0], 'not' * (sign[0] == '!'))} ", text)
    return re.findall(r"[^\W_]+", re.sub(r"(?<=\w)['\u2019](?=\w)", "", spelled))


def _meaning(text: str) -> str:
    return "_".join(map(snake, _words_of(text))) or text


def _name(text: str, noun: str) -> str:
    if is_identifier(text) and snake(text) and len(text) <= MAX_NAME:
        name = text
    else:
        name = "_".join(
            re.findall(r"[a-z0-9]+", "_".join(map(snake, _words_of(ascii_letters(text)))))
        )
        if len(name) > _LONGEST_NAME:
            name = name[: _LONGEST_NAME + 1].rpartition("_")[0] or name[:_LONGEST_NAME]
    is_usable = re.match(r"(?i)(?!statec)_*[a-z]", name)
    return name if is_usable else f"{noun}_{name}".rstrip("_")


def _signature(text: str) -> tuple[str, dict[str, str]] | None:
    """The name and parameters in `hit(int n)`, `hit(n: int)` or `hit(n)`. `hit (n)` is prose."""
    if not (match := re.fullmatch(r"([A-Za-z]\w*)\(([^()]*)\)", text, re.ASCII)):
        return None
    given = [_in_c_order(part.strip()) for part in match[2].split(",") if part.strip()]
    typed = ", ".join(f"int {part}" if is_identifier(part) else part for part in given)
    try:
        parameters = parse_c(parse_prototype, f"event({typed})").parameters
        check_types(parameters)
    except NoCFormError:
        return None
    is_plain = all(re.fullmatch("[a-z]\\w*", p.name) and not p.type.dimensions for p in parameters)
    if not is_plain or any(p.name in RESERVED for p in parameters):
        return None
    return match[1], {p.name: Printer().declaration(p.type) for p in parameters}


def _in_c_order(parameter: str) -> str:
    name, colon, type_ = map(str.strip, parameter.partition(":"))
    return f"{_UML_TYPES.get(type_.lower(), type_)} {name}" if colon else parameter


def _is_test(node: c.Expr) -> bool:
    """Whether it reads as a condition. `set-up` and `read/write` parse as C, but are prose."""
    match node:
        case c.Paren(inner=inner) | c.Unary(op="!", operand=inner):
            return _is_test(inner)
        case c.Binary(op="&&" | "||"):
            return _is_test(node.left) and _is_test(node.right)
        case c.Binary():
            return node.op in (*COMPARISONS, "&")
    return isinstance(node, c.Name | c.Call | c.InState)


def _operand(text: str) -> str:
    return text if re.fullmatch(r"!?\w+(\(\))?", text) else f"({text})"
