"""Lengthens the state names in moved text, so that each still names the same state."""

from __future__ import annotations

import re
from collections.abc import Iterator

from statec.diagnostics import Span
from statec.expand.keys import children_of
from statec.expand.scopes import LookupScope, StatePath
from statec.expand.snippets import Edits, Kind, all_states, apply_edits, snippets_of
from statec.expand.text import Spliced, lookup_at
from statec.expand.tokens import TOKEN
from statec.syntax.yaml_nodes import Node

_PATH = r"[A-Za-z_]\w*(?:\.[A-Za-z_]\w*)*"
_WHOLE = re.compile(_PATH)
_ANY = re.compile(rf"\.?{_PATH}")
_SPACED_DOT = re.compile(r"(?<!\s)\s*\.\s*")
_TESTED = re.compile(rf"(?:in|covered)\s*\(\s*({_PATH})\s*\)")


def spell_references(top: Node) -> None:
    states = States(top)
    edits: Edits = {}
    for origin, state in all_states(top):
        for snippet in snippets_of(state):
            for scalar in (each for each in snippet.scalars if isinstance(each, Spliced)):
                for start, end in _references(scalar.text, snippet.kind):
                    tail, lookup = (
                        tuple(scalar.text[start:end].split(".")),
                        lookup_at(scalar, start),
                    )
                    meant = lookup and states.meant(lookup, tail)
                    if meant and states.find(origin, tail) != meant:
                        edits.setdefault(scalar, []).append(
                            (start, end, states.spell(origin, meant))
                        )
    if edits:
        apply_edits(top, edits)


def paths_in(text: str) -> Iterator[StatePath]:
    """Each name or dotted path outside strings and comments, whatever it may mean."""
    code = TOKEN.sub(lambda t: " " if t.lastgroup in ("string", "comment") else t[0], text)
    return (tuple(path.split(".")) for path in _ANY.findall(_SPACED_DOT.sub(".", code)))


def _references(text: str, kind: Kind) -> Iterator[tuple[int, int]]:
    if kind is Kind.STATE:
        if _WHOLE.fullmatch(text):
            yield 0, len(text)
    elif _TESTED.search(text):
        tests = (_TESTED.match(text, token.start()) for token in TOKEN.finditer(text))
        yield from (test.span(1) for test in tests if test)


class States:
    def __init__(self, top: Node) -> None:
        self._spans: dict[StatePath, Span] = {}
        self._by_word: dict[str, list[StatePath]] = {}
        for path, state in all_states(top):
            for child in children_of(state):
                inner = (*path, child.key.text)
                self._spans[inner] = child.key.span
                self._by_word.setdefault(child.key.text, []).append(inner)

    def meant(self, lookup: LookupScope, tail: StatePath) -> StatePath | None:
        """A state of the template itself is meant only if no other has the name."""
        origin = lookup.place.path
        return self.find(origin, tail, lookup) or self.find(origin, tail)

    def find(
        self, origin: StatePath, tail: StatePath, lookup: LookupScope | None = None
    ) -> StatePath | None:
        """Resolves a name as `Outline.find` does: the nearest state, or else the only one."""
        found = self.candidates(origin, tail, lookup)
        return found[0] if len(found) == 1 else None

    def candidates(
        self, origin: StatePath, tail: StatePath, lookup: LookupScope | None = None
    ) -> list[StatePath]:
        """The nearest match, or else every match. A path from the top starts with an empty word."""
        if not tail[0]:
            return [tail[1:]] if tail[1:] in self._spans else []

        def is_seen(path: StatePath) -> bool:
            first = path[: len(path) - len(tail) + 1]
            return path in self._spans and not (
                lookup and lookup.is_from_template(self._spans[first])
            )

        for depth in range(len(origin), -1, -1):
            if is_seen(path := (*origin[:depth], *tail)):
                return [path]
        named = self._by_word.get(tail[-1], ())
        return [path for path in named if path[-len(tail) :] == tail and is_seen(path)]

    def spell(self, origin: StatePath, state: StatePath) -> str:
        tails = (state[i:] for i in reversed(range(len(state))))
        found = next((tail for tail in tails if self.find(origin, tail) == state), ("", *state))
        return ".".join(found)
