"""Reads the attributes of `<send>`, `<raise>` and `<cancel>`."""

from __future__ import annotations

import re
from contextlib import suppress
from fractions import Fraction

from statec.diagnostics import refuse
from statec.model.clock import MAX_TICKS
from statec.syntax.problems import quoted
from statec.tools.importing.findings import GapError
from statec.tools.scxml.ecmascript import string_value
from statec.tools.scxml.xml_tree import Element

MAX_DELAYS = 500
INTERNAL_TARGETS = ("#_internal", "_internal")

_OWN_TYPES = ("", "scxml", "http://www.w3.org/TR/scxml/#SCXMLEventProcessor")
_DELAY = re.compile(r"([0-9]{1,20}(?:\.[0-9]{0,20})?|\.[0-9]{1,20}) *(ms|s|m|h|d)")
_MILLISECONDS = {"ms": 1, "s": 1000, "m": 60_000, "h": 3_600_000, "d": 86_400_000}


def literal(element: Element, attribute: str) -> str | None:
    """An attribute, or its twin that ends in `expr`. None if it is only known at run time."""
    expression = element.get(f"{attribute}expr")
    return string_value(expression) if expression else element.get(attribute)


def required_literal(element: Element, attribute: str) -> str:
    value = literal(element, attribute)
    if value is None:
        twin = f"{attribute}expr"
        message = f"{quoted(element.get(twin))} cannot be converted: `{twin}` must be one string"
        raise GapError(element.at(twin), message)
    if not value:
        raise GapError(element.span, f"this `<{element.tag}>` has no `{attribute}`")
    return value


def is_to_self(send: Element) -> bool:
    # Drafts of the standard spelt `type` as `targettype`.
    is_own_type = literal(send, "type") in _OWN_TYPES and send.get("targettype") in _OWN_TYPES
    return is_own_type and literal(send, "target") in ("", *INTERNAL_TARGETS)


def delayed_sends(root: Element) -> dict[Element, int]:
    """The delayed sends that can be converted, each with its milliseconds."""
    delays = {}
    for send in root.all("send"):
        with suppress(GapError):  # reported when the send is written
            if delay := checked_delay(send):
                delays[send] = delay
    for excess in [*delays, *root.all("cancel")][MAX_DELAYS:]:
        refuse(excess.span, f"the chart has more than {MAX_DELAYS} delayed sends and cancels")
    return delays


def checked_delay(send: Element) -> int:
    """The delay in milliseconds of a send that converts. Any other raises GapError."""
    if not is_to_self(send):
        what = quoted(send.get("event") or send.get("eventexpr"))
        whom = send.get("target") or send.get("targetexpr") or send.get("type")
        whom = whom or send.get("typeexpr") or send.get("targettype")
        message = f"sending {what} to {quoted(whom)} cannot be converted"
        help_ = "a machine sends only to itself; reach others through a function under `calls`"
        raise GapError(send.span, message, help_)
    required_literal(send, "event")
    if send.get("idlocation"):
        raise GapError(send.at("idlocation"), "`idlocation` cannot be converted", "use `id`")
    delay = _delay(send) if literal(send, "delay") not in ("", "0") else 0
    if delay and literal(send, "target"):
        raise GapError(send.at("target"), "a send to the internal queue cannot have a delay")
    return delay


def duration(milliseconds: int) -> str:
    return f"{milliseconds}ms" if milliseconds % 1000 else f"{milliseconds // 1000}s"


def _delay(send: Element) -> int:
    text = required_literal(send, "delay")
    span = send.at("delayexpr" if send.get("delayexpr") else "delay")
    if not (match := _DELAY.fullmatch(text)):
        raise GapError(span, f"{quoted(text)} is not a delay", "write it as `2s` or `250ms`")
    delay = Fraction(match[1]) * _MILLISECONDS[match[2]]
    if delay.denominator != 1 or delay > MAX_TICKS:
        raise GapError(span, f"{quoted(text)} is not a whole number of milliseconds under 49 days")
    return int(delay)
