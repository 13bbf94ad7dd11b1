"""What a chart reads as `_event.data.NAME`, which becomes a parameter of the event."""

from __future__ import annotations

import re

from statec.tools.importing.findings import NoCFormError
from statec.tools.importing.naming import Namespace, identifier
from statec.tools.scxml.events import Events
from statec.tools.scxml.values import Type, Value, wider
from statec.tools.scxml.xml_tree import Element

_PARAMETER = re.compile(r"_event\.data\.([\w$]+)")


class Payloads:
    """The events' parameters. A name has one type in all, so one transition can hear several."""

    def __init__(self, events: Events, namespace: Namespace) -> None:
        self._events = events
        self._namespace = namespace
        self._parameters: dict[str, Value] = {}  # by the chart's names
        self._by_event: dict[str, dict[str, None]] = {}
        self._heard: dict[Element, list[str]] = {}

    def read(self, expression: str, element: Element, wanted: Type) -> Value | None:
        """The parameter that the expression reads, or None if it is no member of `_event.data`."""
        if not (match := _PARAMETER.fullmatch(expression)):
            return None
        key, events = match[1], self._events_at(element)
        if key not in self._parameters:
            name = identifier(key, "value")
            # A parameter would hide the field that it is often assigned to.
            name = self._namespace.claim(name if self._namespace.is_free(name) else f"event_{name}")
            self._parameters[key] = Value(name, wanted)
        self.widen(key, wanted)
        for event in events:
            self._by_event.setdefault(event, {})[key] = None
        return self._parameters[key]

    def widen(self, key: str, type_: Type) -> None:
        if parameter := self._parameters.get(key):
            self._parameters[key] = parameter._replace(type=wider(parameter.type, type_))

    def parameters(self, event: str) -> dict[str, Value]:
        return {key: self._parameters[key] for key in self._by_event.get(event, ())}

    def signature(self, event: str) -> str:
        parameters = ", ".join(f"{p.type} {p.text}" for p in self.parameters(event).values())
        return f"{event}({parameters})" if parameters else event

    def _events_at(self, element: Element) -> list[str]:
        around = (each for each in (element, *element.ancestors()) if each.tag == "transition")
        transition = next(around, None)
        if transition and transition not in self._heard:
            events, finished = self._events.matches(transition)
            self._heard[transition] = [] if finished else events
        if not (transition and self._heard[transition]):
            raise NoCFormError("a spec reads an event's data only in a transition on that event")
        return self._heard[transition]


def given_values(send: Element) -> dict[str, tuple[str, Element]]:
    """The expression for each name in a send's data, and the element that holds it."""
    given = {name: (name, send) for name in send.get("namelist").split()}
    return given | {
        param.get("name"): (param.get("expr") or param.get("location"), param)
        for param in send.find("param")
    }
