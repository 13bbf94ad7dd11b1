"""The result of a comparison, before it is laid out as text or Markdown."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from statec.tools.diagram.picture import Mark
from statec.tools.diff.facts import NOTHING, Facts


class Detail(NamedTuple):
    """A fact with its old and its new text. Either is empty where the spec says nothing."""

    name: str
    old: str
    new: str


@dataclass(frozen=True)
class Change:
    """One line of a report: `words`, followed by `code`, which is the user's own text."""

    mark: Mark
    words: str
    code: str = ""
    details: Sequence[Detail] = ()
    inside: Sequence[Change] = ()
    is_advice: bool = False  # the words are an instruction, and not the name of a thing
    help: str = ""  # what to do about it, with any code in backticks


@dataclass
class Marks:
    """Where the changes are. What is removed has its old name or number, the rest its new one."""

    states: dict[str, Mark] = field(default_factory=dict)
    transitions: dict[int, Mark] = field(default_factory=dict)
    removed_states: set[str] = field(default_factory=set)
    removed_transitions: set[int] = field(default_factory=set)


@dataclass(frozen=True)
class Comparison:
    declarations: Sequence[Change]
    states: Sequence[Change]
    host: Sequence[Change]
    renames: Mapping[str, str]
    marks: Marks
    children: Sequence[Change] = ()
    saves: Sequence[Change] = ()

    @property
    def sections(self) -> list[tuple[str, Sequence[Change]]]:
        """The sections that have changes. There are none if the machines are the same."""
        parts = (
            ("Declarations", self.declarations),
            ("States", self.states),
            ("Child machines", self.children),
            ("For the host", self.host),
            ("Saves", self.saves),
        )
        return [(title, changes) for title, changes in parts if changes]


def differences(old: Facts, new: Facts) -> list[Detail]:
    pairs = ((key, old.get(key, NOTHING), new.get(key, NOTHING)) for key in {**new, **old})
    return [Detail(key, was.text, now.text) for key, was, now in pairs if was.value != now.value]


def keyed_changes(
    noun: str, old: Facts, new: Facts, renames: Mapping[str, str] | None = None
) -> Iterator[Change]:
    """The changes to a list of things that have names, such as the events."""
    old, new = dict(old), dict(new)
    for was, now in (renames or {}).items():
        if was in old and was not in new and now in new and now not in old:
            del old[was], new[now]
            yield Change(Mark.CHANGED, noun, now, [Detail("renamed", was, now)])
    for name, was, now in differences(old, new):
        if not was:
            yield Change(Mark.ADDED, noun, now)
        elif not now:
            yield Change(Mark.REMOVED, noun, was)
        else:
            yield Change(Mark.CHANGED, noun, name, [Detail("", was, now)])


def reordering(name: str, old: Sequence[str], new: Sequence[str]) -> list[Detail]:
    """Compares the order of what both lists hold, and shows the stretch that differs."""
    shared = set(old) & set(new)
    was, now = ([item for item in items if item in shared] for items in (old, new))
    places = [place for place, item in enumerate(was) if item != now[place]]
    if not places:
        return []
    stretch = slice(places[0], places[-1] + 1)
    return [Detail(name, ", ".join(was[stretch]), ", ".join(now[stretch]))]
