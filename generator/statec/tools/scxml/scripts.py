"""Splits each ECMAScript `<script>` into an `<assign>` or a `<call>` for each statement."""

from __future__ import annotations

import re
from dataclasses import replace

from statec.tools.scxml.ecmascript import statements
from statec.tools.scxml.xml_tree import Element

_NAME = r"(?:[^\W\d]|\$)[\w$]*"
_ASSIGNMENT = re.compile(rf"({_NAME})\s*([-+*/%&|^]?)=(?!=)(.+)", re.DOTALL)
_STEP = re.compile(rf"(\+\+|--)\s*({_NAME})|({_NAME})\s*(\+\+|--)")
_CALL = re.compile(
    rf"(?!(?:if|for|while|switch|function|with)\b){_NAME}[\w$.]*\s*\(.*\)", re.DOTALL
)


def split_scripts(root: Element) -> None:
    """Splits the scripts. One with any other kind of statement stays whole, and becomes a gap."""
    for script in root.all("script"):
        parts = [_statement(script, text) for text in statements(script.text)]
        script.children = [part for part in parts if part] if all(parts) else []
        script.text = script.text if parts else ""


def _statement(script: Element, text: str) -> Element | None:
    if step := _STEP.fullmatch(text):
        text = f"{step[2] or step[3]} {(step[1] or step[4])[0]}= 1"
    part = replace(script, parent=script, children=[], text=text)
    if match := _ASSIGNMENT.fullmatch(text):
        name, op, value = match.groups()
        value = f"{name} {op} ({value})" if op else value
        return replace(part, tag="assign", attributes={"location": name, "expr": value})
    return replace(part, tag="call") if _CALL.fullmatch(text) else None
