"""Pairs the items of two versions by the traits that they share."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from typing import TypeVar

_Key = TypeVar("_Key", int, str)

# A trait that so many items share tells none of them apart, and would make pairing quadratic.
_COMMON = 64


def pair_up(
    old: Mapping[_Key, set[Hashable]], new: Mapping[_Key, set[Hashable]], least: float
) -> dict[_Key, _Key]:
    """Old keys to new ones, the most alike first. A pair shares at least `least` of its traits."""
    holders: dict[Hashable, list[_Key]] = {}
    for key, traits in new.items():
        for trait in traits:
            holders.setdefault(trait, []).append(key)
    places = {key: place for place, key in enumerate(new)}
    candidates = []
    for place, (key, traits) in enumerate(old.items()):
        groups = (holders.get(trait, ()) for trait in traits)
        for other in {k for group in groups if len(group) <= _COMMON for k in group}:
            likeness = 2 * len(traits & new[other]) / (len(traits) + len(new[other]))
            if likeness >= least:
                candidates.append((-likeness, abs(place - places[other]), key, other))

    pairs: dict[_Key, _Key] = {}
    taken = set()
    for _, _, key, other in sorted(candidates):
        if key not in pairs and other not in taken:
            pairs[key] = other
            taken.add(other)
    return pairs
