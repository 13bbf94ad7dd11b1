"""A chart's tree of states: their names, and how they stand to each other."""

from __future__ import annotations

from statec.diagnostics import Diagnostic, SpecError, refuse
from statec.plan.names import snake
from statec.syntax.keys import MAX_LEVELS, MAX_STATES
from statec.syntax.problems import quoted
from statec.tools.importing.findings import Findings, GapError
from statec.tools.importing.naming import Namespace
from statec.tools.scxml.xml_tree import Element

STATE_TAGS = ("state", "parallel", "final")
TARGET_TAGS = (*STATE_TAGS, "history")


class StateTree:
    def __init__(self, root: Element, timers: dict[Element, int], findings: Findings) -> None:
        self.root = root
        self.timers = timers  # transitions that wait some milliseconds, and not for their event
        self.states = self.all(*TARGET_TAGS)
        self._check_size()
        self.by_id = self._index()
        self.names = self._name_states(findings)

    def all(self, *tags: str) -> list[Element]:
        return self.root.all(*tags)

    def targets(self, element: Element, attribute: str) -> list[Element]:
        ids = dict.fromkeys(element.get(attribute).split())
        for unknown in (id_ for id_ in ids if id_ not in self.by_id):
            raise GapError(element.at(attribute), f"the chart has no state {quoted(unknown)}")
        return [self.by_id[id_] for id_ in ids]

    def _check_size(self) -> None:
        if not self.states:
            refuse(self.root.span, "the chart has no states")
        if len(self.states) > MAX_STATES:
            refuse(self.states[MAX_STATES].span, f"the chart has more than {MAX_STATES:,} states")
        for state in self.states:
            if len(list(state.ancestors())) > MAX_LEVELS:
                refuse(state.span, f"states nest more than {MAX_LEVELS} deep")

    def _index(self) -> dict[str, Element]:
        by_id: dict[str, Element] = {}
        for state in (state for state in self.states if state.get("id")):
            first = by_id.setdefault(state.get("id"), state)
            if first is not state:
                message = f"the state {quoted(state.get('id'))} is declared twice"
                other = (first.at("id"), "first declared here")
                raise SpecError([Diagnostic(state.at("id"), message, labels=(other,))])
        return by_id

    def _name_states(self, findings: Findings) -> dict[Element, str]:
        space = Namespace(snake)
        places = {id_: state.at("id") for id_, state in self.by_id.items()}
        names = {self.by_id[id_]: n for id_, n in space.adopt(places, "state", findings).items()}
        for state in (state for state in self.states if state not in names):
            names[state] = space.claim(state.tag.capitalize())
            findings.warn(
                "no-id", state.span, f"this state has no id, so it is named `{names[state]}`"
            )
        return names


def substates(state: Element) -> list[Element]:
    return state.find(*STATE_TAGS)


def is_inside(element: Element, outer: Element) -> bool:
    return outer in element.ancestors()


def is_within(element: Element, outer: Element) -> bool:
    return element is outer or is_inside(element, outer)


def can_finish(state: Element) -> bool:
    if state.tag == "parallel":
        regions = substates(state)
        return bool(regions) and all(map(can_finish, regions))
    return bool(state.find("final"))


def can_overlap(first: Element, second: Element) -> bool:
    """Can both states be active at once?"""
    around = {first, *first.ancestors()}
    common = next(state for state in (second, *second.ancestors()) if state in around)
    return common in (first, second) or common.tag == "parallel"
