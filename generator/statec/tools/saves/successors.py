"""Finds a saved state's successor, by the same rules as runtime/statec_load_states.c."""

from __future__ import annotations

from collections import defaultdict
from typing import NamedTuple

from statec.model.machine import ROOT, Machine, State
from statec.plan.saves import state_key, word_key


class Found(NamedTuple):
    """A saved state, and what has become of it. The default stands for the machine."""

    keys: tuple[int, ...] = ()  # of its path
    words: tuple[int, ...] = ()  # the same without the shapes of sequences
    state: str | None = ROOT  # None if it is lost
    takes_all: bool = False  # `migrate` has sent it to a leaf, and so all inside it too
    is_by_tail: bool = False  # nothing but the end of its path led to it


class Successors:
    def __init__(self, machine: Machine) -> None:
        assert machine.saving
        self._machine = machine
        self._keys: dict[str, tuple[int, ...]] = {ROOT: ()}
        self._by_key: dict[int, list[State]] = defaultdict(list)
        for state in machine.inner_states:
            key = state_key(state).value
            self._keys[state.name] = (*self._keys[state.parent or ROOT], key)
            self._by_key[key].append(state)
        self._by_path = {keys: name for name, keys in self._keys.items()}
        self._rules = {
            tuple(word_key(word).value for word in path): state
            for path, state in machine.saving.successors.items()
        }

    def inside(self, outer: Found, key: int, word: int) -> Found:
        keys, words = (*outer.keys, key), (*outer.words, word)
        if state := self._by_path.get(keys):
            return Found(keys, words, state)
        ruled = (self._rules.get(words[start:]) for start in range(len(words)))
        if state := next(filter(None, ruled), outer.state if outer.takes_all else None):
            return Found(keys, words, state, not self._machine.states[state].children)
        child = self._by_path.get((*self._keys[outer.state], key)) if outer.state else None
        return Found(keys, words, child or self._by_tail(keys), is_by_tail=not child)

    def _by_tail(self, keys: tuple[int, ...]) -> str | None:
        for length in range(len(keys), 0, -1):
            matches = [
                state.name
                for state in self._by_key.get(keys[-1], ())
                if self._keys[state.name][-length:] == keys[-length:]
                and (length > 1 or not state.shape)
            ]
            if matches:
                return None if matches[1:] else matches[0]
        return None
