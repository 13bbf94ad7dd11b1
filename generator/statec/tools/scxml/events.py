"""A chart's events. A spec lists them all, so wildcards and prefixes become lists."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from statec.diagnostics import Span, refuse
from statec.plan.names import snake
from statec.syntax.problems import quoted
from statec.tools.importing.findings import Findings
from statec.tools.importing.naming import MAX_NAME, Namespace
from statec.tools.scxml.sends import is_to_self, literal
from statec.tools.scxml.state_tree import StateTree, can_finish
from statec.tools.scxml.xml_tree import Element

MAX_MATCHES = 100_000


class Matches(NamedTuple):
    events: list[str]
    finished_states: list[str]


class Events:
    def __init__(self, tree: StateTree, extra: Sequence[str], findings: Findings) -> None:
        self._findings = findings
        self._budget = MAX_MATCHES
        done = {
            f"done.state.{state.get('id') or tree.names[state]}": tree.names[state]
            for state in tree.states
            if can_finish(state)
        }
        used = (word for element in tree.all("transition") for word in descriptors(element))
        self._by_descriptor = {descriptor: Matches([], []) for descriptor in used}
        for event, state in done.items():
            for matches in self._lists_for(event[:MAX_NAME]):
                matches.finished_states.append(state)
        self.places: dict[str, Span] = {}
        for event, span in (*self._mentions(tree), *((e, tree.root.span) for e in extra)):
            self.places.setdefault(event, span)
        self.names = Namespace(snake).adopt(self.places, "event", findings)
        for event, name in self.names.items():
            for matches in self._lists_for(event):
                matches.events.append(name)

    def matches(self, transition: Element) -> Matches:
        found = [self._by_descriptor[descriptor] for descriptor in descriptors(transition)]
        self._budget -= sum(len(m.events) + 10 * len(m.finished_states) for m in found)
        if self._budget < 0:
            message = f"the chart's transitions match more than {MAX_MATCHES:,} events in all"
            refuse(transition.at("event"), message, "use fewer wildcards")
        return Matches(
            list(dict.fromkeys(event for m in found for event in m.events)),
            list(dict.fromkeys(state for m in found for state in m.finished_states)),
        )

    def _lists_for(self, event: str) -> list[Matches]:
        return [found for start in prefixes(event) if (found := self._by_descriptor.get(start))]

    def _mentions(self, tree: StateTree) -> Iterator[tuple[str, Span]]:
        for element in tree.all("transition", "raise", "send"):
            if element in tree.timers:
                continue
            span = element.at("event")
            if element.tag != "transition":
                if (event := literal(element, "event")) and is_to_self(element):
                    yield event, span
                continue
            for descriptor in filter(None, descriptors(element)):
                is_done = bool(self._by_descriptor[descriptor].finished_states)
                if not is_done:
                    self._warn_if_awaited_in_vain(descriptor, span, tree)
                if not is_done or descriptor == "done":
                    yield descriptor, span

    def _warn_if_awaited_in_vain(self, event: str, span: Span, tree: StateTree) -> None:
        state = event.removesuffix(".done")  # as drafts of the standard spelt it
        is_draft = state != event and state in tree.by_id
        if is_draft or re.match(r"done\.|error(\.|$)", event):
            message = f"the machine never raises {quoted(event)} by itself"
            help_ = f"SCXML 1.0 calls it {quoted(f'done.state.{state}')}" if is_draft else None
            self._findings.warn("never-raised", span, message, help_)


def prefixes(event: str) -> set[str]:
    """The descriptors that match an event, which are its beginnings in whole words."""
    return {"", event, *(event[: dot.start()] for dot in re.finditer(r"\.", event[:MAX_NAME]))}


def descriptors(transition: Element) -> list[str]:
    """`a`, `a.` and `a.*` are one descriptor, and `*` is the empty one."""
    return [re.sub(r"^\*$|\.\*?$", "", word) for word in transition.get("event").split()]
