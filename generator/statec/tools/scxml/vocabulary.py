"""The elements and attributes that convert. All others are reported and cut from the tree."""

from __future__ import annotations

from difflib import get_close_matches
from typing import NamedTuple

from statec.diagnostics import refuse
from statec.syntax.problems import quoted
from statec.tools.importing.findings import Findings, GapError
from statec.tools.scxml.xml_tree import Element

_NAMESPACE = "http://www.w3.org/2005/07/scxml"
_INCLUDE = ("http://www.w3.org/2001/XInclude", "include")
_EDITOR_TAGS = ("editorinfo", "metadata", "layout", "geometry")
_ACTIONS = "raise send cancel assign log if script foreach"
_STATE_CONTENT = "state parallel history onentry onexit transition datamodel"


class _Rule(NamedTuple):
    attributes: str = ""
    children: str = ""


_RULES = {
    "scxml": _Rule(
        "initial name version datamodel binding",
        "state parallel final initial transition datamodel",
    ),
    "state": _Rule("id initial", f"{_STATE_CONTENT} final initial"),
    "parallel": _Rule("id", _STATE_CONTENT),
    "final": _Rule("id", "onentry onexit donedata"),
    "history": _Rule("id type", "transition"),
    "initial": _Rule("id", "transition"),
    "transition": _Rule("event cond target type", _ACTIONS),
    "onentry": _Rule("", _ACTIONS),
    "onexit": _Rule("", _ACTIONS),
    "datamodel": _Rule("", "data"),
    "data": _Rule("id expr src"),
    "raise": _Rule("event"),
    "send": _Rule(
        "event eventexpr target targetexpr type typeexpr targettype id idlocation delay delayexpr "
        "namelist",
        "param content",
    ),
    "cancel": _Rule("sendid sendidexpr"),
    "assign": _Rule("location expr"),
    "log": _Rule("label expr"),
    "if": _Rule("cond", f"{_ACTIONS} elseif else"),
    "elseif": _Rule("cond"),
    "else": _Rule(),
}
_TAKE_TEXT = ("data", "assign")
_ADVICE = {
    "invoke": "start the service in `enter` and stop it in `exit`, through `calls`",
    "script": "write it in C, or as a host function under `calls`",
    "foreach": "write a `for` loop in C",
}


def prune(root: Element, findings: Findings) -> None:
    if root.tag != "scxml":
        refuse(root.span, f"the file holds {quoted(f'<{root.tag}>')}, not an `<scxml>` chart")
    if root.namespace not in ("", _NAMESPACE):
        message = f"{quoted(root.namespace)} is not the namespace of SCXML 1.0; it is read as that"
        findings.warn("other-namespace", root.at("xmlns"), message)
    _prune(root, {"", _NAMESPACE, root.namespace}, findings)


def unconvertible(element: Element) -> GapError:
    message = f"{quoted(f'<{element.tag}>')} cannot be converted"
    return GapError(element.span, message, _ADVICE.get(element.tag))


def other_file(element: Element, attribute: str) -> GapError:
    message = f"{quoted(element.get(attribute))} is another file, which is not opened"
    return GapError(element.at(attribute), message, "copy its content into the chart")


def _prune(element: Element, namespaces: set[str], findings: Findings) -> None:
    rule = _RULES.get(element.tag)
    if rule is None:
        # Whoever meets this element reports it whole.
        element.children = element.find("param", "content") if element.tag == "donedata" else []
        return
    _check_attributes(element, rule.attributes.split(), findings)
    if element.text and element.tag not in _TAKE_TEXT:
        findings.warn(
            "left-out", element.span, f"the text in `<{element.tag}>` means nothing and is left out"
        )
    allowed, children = rule.children.split(), element.children
    element.children = []
    for child in children:
        is_foreign = child.namespace not in namespaces
        if not is_foreign and child.tag in allowed:
            element.children.append(child)
            _prune(child, namespaces, findings)
        elif not is_foreign:
            findings.gap(_misplaced(child, element, allowed), element, child.markup())
        elif (child.namespace, child.tag) == _INCLUDE:
            findings.gap(other_file(child, "href"), element, child.markup())
        elif ("raise" in allowed or element.tag in _TAKE_TEXT) and child.tag not in _EDITOR_TAGS:
            # Among actions, an element of another namespace is a custom action.
            findings.gap(unconvertible(child), element, child.markup())


def _check_attributes(element: Element, known: list[str], findings: Findings) -> None:
    for name in (name for name in element.attributes if name not in known):
        message = f"`<{element.tag}>` has no attribute {quoted(name)} in SCXML 1.0"
        help_ = _suggestion(name, known)
        if name == "src":
            findings.gap(other_file(element, name), element, element.markup(name))
        elif element.tag in ("scxml", "log") and not help_:
            findings.warn("left-out", element.at(name), f"{message}; it is left out")
        else:
            findings.gap(GapError(element.at(name), message, help_), element, element.markup(name))


def _misplaced(child: Element, parent: Element, allowed: list[str]) -> GapError:
    if child.tag in _ADVICE:
        return unconvertible(child)
    message = f"{quoted(f'<{child.tag}>')} does not belong in `<{parent.tag}>`"
    return GapError(child.span, message, _suggestion(child.tag, allowed))


def _suggestion(name: str, known: list[str]) -> str | None:
    close = get_close_matches(name[:40].lower(), known, n=1, cutoff=0.8)
    return f"did you mean `{close[0]}`?" if close else None
