"""Compares the transitions of one state."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import NamedTuple

from statec.model.machine import Effect, Transition
from statec.tools.diagram.picture import Mark
from statec.tools.diff.changes import Change, Detail, Marks, differences
from statec.tools.diff.facts import FLAGS, NOTHING, Describer, Facts, effect_text, is_on_any
from statec.tools.diff.pairing import pair_up

_IN_HEADLINE = ("trigger", "target")


class Described(NamedTuple):
    transition: Transition
    facts: Facts
    branches: Sequence[Described] = ()  # of its `else`


def described(describer: Describer, name: str | None) -> list[Described]:
    state = None if name is None else describer.machine.states.get(name)
    heads = []
    for t in state.transitions if state else ():
        if not t.is_else:
            branches = describer.machine.branches[t][1:]
            inside = [Described(branch, describer.transition(branch)) for branch in branches]
            heads.append(Described(t, describer.transition(t), inside))
    return heads


def transition_changes(
    old: Sequence[Described], new: Sequence[Described], marks: Marks
) -> Iterator[Change]:
    """The changes to the transitions of a state, or to the branches of an `else`."""
    pairs = _paired(old, new)
    origins = {place: origin for origin, place in pairs.items()}
    for place, (t, facts, branches) in enumerate(old):
        if place not in pairs:
            marks.removed_transitions.add(t.number)
            inside = list(transition_changes(branches, (), marks))
            yield Change(Mark.REMOVED, _noun(t), _headline(t), _rest(facts, {}), inside)
    for place, (t, facts, branches) in enumerate(new):
        origin = old[origins[place]] if place in origins else None
        inside = list(transition_changes(origin.branches if origin else (), branches, marks))
        if not origin:
            marks.transitions[t.number] = Mark.ADDED
            priority = [Detail("priority", "", f"{place + 1} of {len(new)}")] if origins else []
            yield Change(Mark.ADDED, _noun(t), _headline(t), _rest({}, facts) + priority, inside)
        elif (details := differences(origin.facts, facts)) or inside:
            if details:
                marks.transitions[t.number] = Mark.CHANGED
            yield Change(Mark.CHANGED, _noun(t), _headline(t), list(map(_spelt, details)), inside)
    yield from _priority_change(new, pairs, marks)


def _noun(t: Transition) -> str:
    return "branch" if t.is_else else "transition"


def _headline(t: Transition, guard: str = "") -> str:
    """A transition on one line. Its events are in brackets, since `on a, b, pop` would mislead."""
    cause = "else" if t.is_else else t.label
    if len(t.subjects) > 1 and not t.is_else and not is_on_any(t):
        cause = f"{t.trigger.value} [{', '.join(t.subjects)}]"
    cause += f" if {guard}" if guard else ""
    return cause if t.effect is Effect.STAY else f"{cause}, {effect_text(t)}"


def _spelt(detail: Detail) -> Detail:
    """A flag that the spec leaves out is false."""
    name, old, new = detail
    return Detail(name, old or "false", new or "false") if name in FLAGS else detail


def _rest(old: Facts, new: Facts) -> list[Detail]:
    return [detail for detail in differences(old, new) if detail.name not in _IN_HEADLINE]


def _priority_change(
    new: Sequence[Described], pairs: Mapping[int, int], marks: Marks
) -> Iterator[Change]:
    """The change of order among the transitions that both versions have."""
    as_it_was = [pairs[origin] for origin in sorted(pairs)]
    moved = {was for was, now in zip(as_it_was, sorted(as_it_was), strict=True) if was != now}
    details = []
    for origin, place in sorted(pairs.items(), key=lambda pair: pair[1]):
        if place in moved:
            t, facts, _ = new[place]
            marks.transitions[t.number] = Mark.CHANGED
            name = _headline(t, facts.get("guard", NOTHING).text)
            details.append(Change(Mark.CHANGED, f"{origin + 1} -> {place + 1}:", name))
    if details:
        yield Change(Mark.CHANGED, "order of priority", inside=details)


def _paired(old: Sequence[Described], new: Sequence[Described]) -> dict[int, int]:
    """Old places to new ones: first those that are the same, then those that are most alike."""
    waiting: dict[Hashable, list[int]] = {}
    for place in reversed(range(len(new))):
        waiting.setdefault(frozenset(_traits(new[place])), []).append(place)
    pairs = {}
    for place, item in enumerate(old):
        if same := waiting.get(frozenset(_traits(item))):
            pairs[place] = same.pop()
    taken = set(pairs.values())
    old_rest = {place: _traits(item) for place, item in enumerate(old) if place not in pairs}
    new_rest = {place: _traits(item) for place, item in enumerate(new) if place not in taken}
    return pairs | pair_up(old_rest, new_rest, 0)


def _traits(item: Described) -> set[Hashable]:
    """The traits for pairing. The trigger counts twice, since it best identifies a transition."""
    traits: set[Hashable] = {(key, fact.value) for key, fact in item.facts.items()}
    return traits | {item.facts["trigger"].value}
