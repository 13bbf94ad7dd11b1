"""Translates a chart's executable content into lines of C."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass

from statec.cgen.text import c_string, without_trigraphs
from statec.tools.importing.findings import Findings, GapError
from statec.tools.importing.spec_text import c_comment, one_line
from statec.tools.scxml.data import Data
from statec.tools.scxml.delays import Delays
from statec.tools.scxml.ecmascript import may_have_effect
from statec.tools.scxml.events import Events
from statec.tools.scxml.expressions import Expressions
from statec.tools.scxml.payloads import Payloads, given_values
from statec.tools.scxml.sends import INTERNAL_TARGETS, checked_delay, literal, required_literal
from statec.tools.scxml.values import Value, choice
from statec.tools.scxml.vocabulary import unconvertible
from statec.tools.scxml.xml_tree import Element

_LONGEST_LOG = 4000  # bytes; C99 promises no longer string
_HAS_CONSTANT_ARGUMENTS = re.compile(r"\w+(\((?:true|false|[-\d., ])*\))?")
_FORMATS = {"bool": "%s", "int": "%d", "double": "%.15g"}


@dataclass
class Actions:
    expressions: Expressions
    data: Data
    events: Events
    payloads: Payloads
    delays: Delays
    findings: Findings
    prints_logs: bool

    def blocks(self, blocks: Iterable[Element]) -> list[str]:
        """The content of some `<onentry>` or `<onexit>` elements, or of a transition."""
        return [line for block in blocks for line in self._todos(block) + self._all(block.children)]

    def leave_out_payload(self, element: Element, kept: Iterable[str] = ()) -> list[str]:
        """Comments that quote the data of an event which no transition reads."""
        parts = [part for part in element.find("param", "content") if part.get("name") not in kept]
        for part in (part for part in parts if may_have_effect(part.get("expr"))):
            self.findings.gap(unconvertible(part), element, part.markup())
        texts = [part.markup() for part in parts if not may_have_effect(part.get("expr"))]
        if set(element.get("namelist").split()).difference(kept):
            texts.append(element.markup("namelist"))
        if texts:
            help_ = "to pass it on, give the event parameters in the spec"
            self.findings.warn(
                "left-out", element.span, "the data that this event carries is left out", help_
            )
        return [c_comment(f"left out: {one_line(text)}") for text in texts]

    def _todos(self, element: Element) -> list[str]:
        return [c_comment(todo) for todo in self.findings.take_todos(element)]

    def _all(self, elements: Iterable[Element]) -> list[str]:
        return [line for element in elements for line in self._one(element)]

    def _one(self, element: Element) -> list[str]:
        lines = []
        try:
            lines = self._translate(element)
        except GapError as error:
            self.findings.gap(error, element, element.markup())
        return [*self._todos(element), *lines]

    def _translate(self, element: Element) -> list[str]:
        match element.tag:
            case "assign" if self.expressions.is_cpp:
                code = f"{element.get('location')} = {element.get('expr') or element.text}"
                return self.expressions.cpp_statements(code, element)
            case "assign":
                return [self.data.assignment(element)]
            case "raise":
                return [f"raise {self._event(element)};"]
            case "send":
                return self._send(element)
            case "cancel":
                return self.delays.cancel(element)
            case "if":
                return self._if(element)
            case "log":
                return self._log(element)
            case "script" if not element.attributes and self.expressions.is_cpp:
                return self.expressions.cpp_statements(element.text, element)
            case "script" if not element.attributes and (element.children or not element.text):
                return self._all(element.children)
            case "call":
                return [self.expressions.call(element.text, element)]
        raise unconvertible(element)

    def _send(self, send: Element) -> list[str]:
        delay = checked_delay(send)
        event = self._event(send)
        kept = self.payloads.parameters(self.events.names[required_literal(send, "event")])
        left_out = self.leave_out_payload(send, kept)
        if delay and not _HAS_CONSTANT_ARGUMENTS.fullmatch(event):
            raise GapError(send.span, "the data of a delayed send converts only if it is constant")
        if delay:
            return [*left_out, *self.delays.start(send, event)]
        keyword = "raise" if literal(send, "target") in INTERNAL_TARGETS else "send"
        return [*left_out, f"{keyword} {event};"]

    def _event(self, element: Element) -> str:
        """The event of a raise or a send, with its arguments. One that is not given is zero."""
        name, given = self.events.names[required_literal(element, "event")], given_values(element)
        arguments = [
            self.expressions.value(*given[key], parameter.type).text if key in given else "0"
            for key, parameter in self.payloads.parameters(name).items()
        ]
        return f"{name}({', '.join(arguments)})" if arguments else name

    def _if(self, element: Element) -> list[str]:
        lines = [f"if ({self.expressions.condition(element, element)}) {{"]
        has_else = False
        for child in element.children:
            if child.tag not in ("elseif", "else"):
                lines += [f"    {line}" for line in self._one(child)]
            elif has_else:
                raise GapError(child.span, f"`<{child.tag}>` cannot follow `<else>`")
            elif has_else := child.tag == "else":
                lines.append("} else {")
            else:
                lines.append(f"}} else if ({self.expressions.condition(child, element)}) {{")
        return [*lines, "}"]

    def _log(self, log: Element) -> list[str]:
        label, expression = log.attributes.get("label", ""), log.get("expr")
        if not (label or expression):
            return []
        label = f"{label.rstrip(': ')}: " if label and expression else label
        try:
            pieces = self.expressions.pieces(expression, log) if expression else []
            call = _print([label, *pieces, "\n"], log)
        except GapError as error:
            if may_have_effect(expression):
                raise
            self.findings.warn(
                "left-out", log.at("expr"), f"this log is only a comment, since {error}"
            )
            call = ""
        if not self.prints_logs and may_have_effect(expression):
            raise GapError(log.at("expr"), "this log calls the host, so it cannot be a comment")
        is_kept = call and self.prints_logs
        return [call if is_kept else c_comment(one_line(f"log {label}{expression}"))]


def _print(pieces: list[str | Value], log: Element) -> str:
    form = "".join(p.replace("%", "%%") if isinstance(p, str) else _FORMATS[p.type] for p in pieces)
    if len(form.encode()) > _LONGEST_LOG or "\0" in form:
        raise GapError(log.span, "a C string cannot hold its text")
    words = (Value('"true"', "bool"), Value('"false"', "bool"))
    values = (p for p in pieces if isinstance(p, Value))
    arguments = [(choice(v, *words) if v.type == "bool" else v).text for v in values]
    string = without_trigraphs(c_string(form))
    return f"fprintf({', '.join(['stderr', string, *arguments])});"
