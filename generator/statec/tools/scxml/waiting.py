"""Tells whether a delayed send can be made again while it waits."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import NamedTuple

from statec.tools.scxml.sends import literal
from statec.tools.scxml.state_tree import TARGET_TAGS, can_overlap, is_inside, is_within
from statec.tools.scxml.xml_tree import Element

_MOST_COMPARISONS = 1_000_000


class _Move(NamedTuple):
    event: str
    exited: Element  # the outermost state that it exits
    entered: Element  # and the outermost that it enters


def never_overlap(root: Element, sends: Collection[Element]) -> bool:
    """Whether it is certain that no send is made again while it waits."""
    moves = list(_moves(root)) if sends else []
    if len(sends) * len(moves) > _MOST_COMPARISONS:
        return False
    senders: dict[str | None, list[Element]] = {}
    for each in root.all("raise", "send"):
        senders.setdefault(literal(each, "event"), []).append(each)
    awaited = {
        event
        for event, namesakes in senders.items()
        if all(each in sends for each in namesakes) and _is_awaited(event, namesakes, moves)
    }
    return all(
        literal(send, "event") in awaited or _is_cancelled_first(send) or _runs_once(send, moves)
        for send in sends
    )


def _moves(root: Element) -> Iterator[_Move]:
    """The chart's moves. Each counts as external, since that exits and enters the most."""
    by_id = {state.get("id"): state for state in root.all(*TARGET_TAGS)}
    for transition in root.all("transition"):
        source = transition.parent
        targets = [by_id[id_] for id_ in transition.get("target").split() if id_ in by_id]
        if not (source and targets) or source.tag in ("initial", "history"):
            continue
        around = (
            state
            for state in source.ancestors()
            if state.tag != "parallel" and all(is_inside(target, state) for target in targets)
        )
        domain = next(around, root)
        # A history can lead to any child of its parent.
        is_open = any(target.tag == "history" and target.parent is domain for target in targets)
        entered = domain if is_open else _child_towards(domain, targets[0])
        yield _Move(transition.get("event"), _child_towards(domain, source), entered)


def _child_towards(outer: Element, inner: Element) -> Element:
    return next((state for state in (inner, *inner.ancestors()) if state.parent is outer), outer)


def _block(action: Element) -> tuple[Element, Element]:
    """The `onentry`, `onexit` or transition that holds an action, and its state."""
    block = next(outer for outer in action.ancestors() if outer.tag != "if")
    return block, next(outer for outer in block.ancestors() if outer.tag != "initial")


def _is_awaited(event: str | None, senders: list[Element], moves: list[_Move]) -> bool:
    """Whether each sender runs on entry to a state that only this event can leave."""
    homes = [state for block, state in map(_block, senders) if block.tag == "onentry"]
    if len(homes) < len(senders):
        return False
    if any(can_overlap(home, other) for n, home in enumerate(homes) for other in homes[:n]):
        return False
    around = {state for home in homes for state in (home, *home.ancestors())}
    return all(move.event == event for move in moves if move.exited in around)


def _is_cancelled_first(send: Element) -> bool:
    """Whether it is cancelled just before it is sent, or on exit from the state that sends it."""
    block, state = _block(send)
    siblings = send.parent.children if send.parent else []
    before = siblings[: siblings.index(send)]
    if block.tag == "onentry":
        before += (action for exit_ in state.find("onexit") for action in exit_.children)
    ids = (literal(action, "sendid") for action in before if action.tag == "cancel")
    return bool(send.get("id")) and send.get("id") in ids


def _runs_once(send: Element, moves: list[_Move]) -> bool:
    block, state = _block(send)
    stays = block.tag == "transition" and not block.get("target")
    if stays or state.tag in ("history", "scxml"):
        return False
    return not any(is_within(state, move.entered) for move in moves)
