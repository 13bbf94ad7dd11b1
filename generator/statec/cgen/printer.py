"""Lays the tree of C statements out as text."""

from __future__ import annotations

from collections.abc import Iterable

from statec.cgen import text as ctext
from statec.cgen.text import INDENT
from statec.cgen.tidy import tidied
from statec.cgen.tree import (
    BREAK,
    Block,
    Body,
    Case,
    Chain,
    Function,
    If,
    Jump,
    Label,
    Line,
    Note,
    Statement,
    Switch,
    declares,
    ends_in_jump,
)
from statec.cgen.wrapping import wrapped
from statec.diagnostics import Span


def noted(doc: str, line: str, depth: int = 1) -> list[str]:
    return [*(ctext.comment(doc, depth * len(INDENT)) if doc else []), line]


def braces(opening: str, members: Iterable[str], name: str = "") -> list[str]:
    """Nothing if there are no members, since C has no empty struct or enum."""
    inner = [INDENT + line if line else "" for line in members]
    return [f"{opening} {{", *inner, f"}} {name}".rstrip() + ";"] if inner else []


def signature(function: Function) -> str:
    gap = "" if function.result.endswith("*") else " "
    storage = "" if function.public else "static "
    return f"{storage}{function.result}{gap}{function.name}({', '.join(function.parameters)})"


def source_text(
    top: Iterable[Iterable[str]], functions: Iterable[Function], own_path: str | None
) -> str:
    """`top` holds paragraphs of text. Given its own path, the file gets #line directives."""
    page = _Page(line_directives=own_path is not None)
    for paragraph in top:
        page.lines += [*paragraph, ""]
    for function in functions:
        page.lines += ctext.comment(function.doc) if function.doc else []
        page.lines += [*wrapped(signature(function)), "{"]
        page.lines += [f"{INDENT}(void){name};" for name in function.unused]
        page.body(tidied(function.body), 1)
        page.lines += ["}", ""]

    lines, number = [], 1
    for line in page.lines:
        lines.append(f"#line {number + 1} {ctext.string(own_path or '')}" if line is None else line)
        number += 1 + lines[-1].count("\n")
    return "\n".join(lines)


class _Page:
    def __init__(self, line_directives: bool) -> None:
        self.lines: list[str | None] = []  # None is a #line that leads back to this file
        self._line_directives = line_directives
        self._last_start = 0  # where the last statement's lines begin

    def body(self, body: Body, depth: int) -> None:
        # Braces that only give a scope are not needed directly inside other braces.
        while len(body) == 1 and isinstance(body[0], Block) and not body[0].header:
            body = body[0].body
        self._statements(body, depth)

    def _statements(self, body: Body, depth: int) -> None:
        for previous, statement in zip([None, *body], body, strict=False):
            if isinstance(statement, Note):
                self._note(statement, depth, follows_line=isinstance(previous, Line))
            else:
                self._statement(statement, depth)

    def _add(self, depth: int, text: str, origin: Span | None = None) -> None:
        line = INDENT * depth + text if text else ""
        self._last_start = len(self.lines)
        if origin and self._line_directives:
            if self.lines[-1] is None:
                self.lines.pop()
            self.lines += [ctext.line_directive(origin), line, None]
        elif len(line) <= ctext.LINE_LENGTH:
            self.lines.append(line)
        else:
            self.lines += wrapped(line)

    def _statement(self, statement: Statement, depth: int) -> None:
        match statement:
            case Line():
                self._add(depth, statement.text, statement.origin)
            case Jump():
                self._add(depth, statement.text)
            case Label():
                self._add(depth - 1, f"{statement.name}:")
            case Block():
                self._add(depth, f"{statement.header} {{".lstrip(), statement.origin)
                self.body(statement.body, depth + 1)
                self._add(depth, f"}}{statement.footer}")
            case If():
                self._chain([statement], statement.otherwise, depth)
            case Chain():
                self._chain(statement.links, statement.otherwise, depth)
            case Switch():
                self._switch(statement, depth)
            case _:
                raise TypeError(f"cannot print {statement!r}")

    def _note(self, note: Note, depth: int, *, follows_line: bool) -> None:
        lines = ctext.comment(note.text, len(INDENT) * depth)
        if note.trailing and len(lines) == 1 and follows_line and (last := self.lines[-1]):
            if len(joined := f"{last} {lines[0]}") <= ctext.LINE_LENGTH or note.pinned:
                self.lines[-1] = joined
            else:
                self.lines.insert(self._last_start, INDENT * depth + lines[0])
        else:
            self.lines += [INDENT * depth + line for line in lines]

    def _chain(self, first: Iterable[If], rest: Body, depth: int) -> None:
        links = list(first)
        while len(rest) == 1 and isinstance(rest[0], If):
            links.append(rest[0])
            rest = rest[0].otherwise
        for place, link in enumerate(links):
            self._add(depth, f"{'} else ' if place else ''}if ({link.condition}) {{", link.origin)
            self.body(link.then, depth + 1)
        if rest:
            self._add(depth, "} else {")
            self.body(rest, depth + 1)
        self._add(depth, "}")

    def _switch(self, switch: Switch, depth: int) -> None:
        self._add(depth, f"switch ({switch.subject}) {{", switch.origin)
        cases = list(switch.cases)
        if not switch.as_typed:
            if all(case.labels for case in cases):
                cases.append(Case((), ()))
            cases = [c if ends_in_jump(c.body) else Case(c.labels, [*c.body, BREAK]) for c in cases]
        for case in cases:
            self._case(case, depth)
        self._add(depth, "}")

    def _case(self, case: Case, depth: int) -> None:
        labels = [f"case {x}:" if x else "default:" for x in case.labels or [""]]
        for label in labels[:-1]:
            self._add(depth, label)
        first = case.body[0] if case.body else None
        is_result = len(case.body) == 1 and isinstance(first, Jump) and first.has_value
        joined = f"{labels[-1]} {first.text}" if is_result and isinstance(first, Jump) else ""
        if joined and len(INDENT * depth + joined) <= ctext.LINE_LENGTH:
            self._add(depth, joined)
        elif declares(case.body):
            self._statement(Block(case.body, labels[-1]), depth)
        elif isinstance(first, Block) and not first.header and list(case.body[1:]) == [BREAK]:
            self._statement(Block([*first.body, BREAK], labels[-1]), depth)
        else:
            self._add(depth, labels[-1])
            self._statements(case.body, depth + 1)
