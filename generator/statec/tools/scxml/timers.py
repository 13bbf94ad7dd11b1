"""Turns delayed sends into transitions on a timer, by changing the chart's tree.

A timer ends with its state and a send does not. So by default this is done only where the chart
cancels each send on exit, and no two can wait at once.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import combinations

from statec.tools.importing.findings import Findings
from statec.tools.scxml.events import descriptors, prefixes
from statec.tools.scxml.sends import delayed_sends, literal
from statec.tools.scxml.state_tree import can_overlap, substates
from statec.tools.scxml.waiting import never_overlap
from statec.tools.scxml.xml_tree import Element


def make_timers(root: Element, is_asked: bool, findings: Findings) -> dict[Element, int]:
    """The transitions that a timer now triggers, each with its milliseconds."""
    delays = delayed_sends(root)
    cancels = _grouped(root.all("cancel"), "sendid")
    states = _possible_timers(delays, cancels)
    if not states:
        return {}
    if not is_asked and not (len(states) == len(delays) and _are_exact(states, cancels)):
        message = "the delayed sends of this chart wait in a list, which is long to read"
        help_ = "with `--timers`, one that is made on entry is an `after` and ends with its state"
        if not never_overlap(root, delays):
            findings.warn("delay-list", next(iter(states)).span, message, help_)
        return {}
    listeners = _sole_listeners(root, states) if is_asked else {}
    timers = {}
    for send, state in states.items():
        for action in (send, *cancels.pop(send.get("id"), ())):
            assert action.parent
            action.parent.children.remove(action)
        timers[listeners.get(send) or _add_sender(send, state)] = delays[send]
    return timers


def _possible_timers(
    sends: Collection[Element], cancels: dict[str, list[Element]]
) -> dict[Element, Element]:
    """Sends made on entry that no cancel can end before their states do, each with its state."""
    owners = {send: _owner(send, "onentry") for send in sends}
    states = {send: state for send, state in owners.items() if state and state.tag != "final"}
    for id_, namesakes in _grouped(sends, "id").items():
        homes = [states[send] for send in namesakes if send in states]
        are_on_exit = all(_owner(cancel, "onexit") in homes for cancel in cancels.get(id_, ()))
        if id_ in cancels and not (are_on_exit and len(homes) == len(namesakes) and _apart(homes)):
            states = {send: state for send, state in states.items() if send not in namesakes}
    return states


def _are_exact(states: dict[Element, Element], cancels: dict[str, list[Element]]) -> bool:
    return _apart(states.values()) and all(
        any(_owner(cancel, "onexit") is state for cancel in cancels.get(send.get("id"), ()))
        for send, state in states.items()
    )


def _sole_listeners(root: Element, states: dict[Element, Element]) -> dict[Element, Element]:
    """An event that only leads from timers to a transition of each one's state needs no name."""
    heard = defaultdict(list)
    for transition in root.all("transition"):
        for descriptor in descriptors(transition):
            heard[descriptor].append(transition)
    found: dict[Element, Element] = {}
    for event, senders in _grouped(root.all("raise", "send"), "event").items():
        homes = [states[s] for s in senders if s in states and not _has_payload(s)]
        if len(homes) != len(senders) or not _apart(homes) or any(map(substates, homes)):
            continue
        plain = {t.parent: t for t in heard[event] if t.get("event") == event and not t.get("cond")}
        if set(plain) == set(homes) and sum(len(heard[p]) for p in prefixes(event)) == len(homes):
            found |= {send: plain[states[send]] for send in senders}
    return found


def _add_sender(send: Element, state: Element) -> Element:
    """Gives the state a transition that makes the send with no delay."""
    attributes = {"event": literal(send, "event") or ""}
    transition = replace(
        send, tag="transition", attributes=attributes, parent=state, children=[send]
    )
    send.parent = transition
    send.attributes = {k: v for k, v in send.attributes.items() if not k.startswith("delay")}
    state.children.append(transition)
    return transition


def _grouped(elements: Iterable[Element], attribute: str) -> dict[str, list[Element]]:
    groups: dict[str, list[Element]] = {}
    for element in elements:
        if value := literal(element, attribute):
            groups.setdefault(value, []).append(element)
    return groups


def _has_payload(send: Element) -> bool:
    return bool(send.children or send.get("namelist"))


def _apart(states: Iterable[Element]) -> bool:
    return not any(can_overlap(*pair) for pair in combinations(states, 2))


def _owner(action: Element, block: str) -> Element | None:
    """The state in whose `onentry` or `onexit` the action runs without a condition."""
    return action.parent.parent if action.parent and action.parent.tag == block else None
