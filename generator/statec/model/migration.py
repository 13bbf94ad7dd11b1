"""Reads `migrate`: what the names in older saves are called now."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator

from statec.model.machine import ROOT, Machine, Named, StatePath
from statec.model.outline import Outline
from statec.syntax.c_words import IDENTIFIER, pascal
from statec.syntax.problems import quoted
from statec.syntax.yaml_nodes import Scalar

_PATH = re.compile(rf"{IDENTIFIER.pattern}(\.{IDENTIFIER.pattern})*")


class MigrationReader:
    """A rule applies to everything that has the new name, such as both a field and an event."""

    def __init__(self, machine: Machine, outline: Outline) -> None:
        self._machine = machine
        self._outline = outline
        self._problems = outline.tree.problems
        self._names = dict.fromkeys(self._named_things())
        self.former_names: dict[Named, tuple[str, ...]] = {}
        self.former_places: dict[Named, tuple[Named, ...]] = {}
        self._successors: dict[StatePath, str] = {}
        self._rules: dict[str, Scalar] = {}
        entries = outline.tree.mapping(outline.root.fields.value("migrate"), "`migrate`").values()
        for entry in entries:
            new = outline.tree.scalar(entry.value, f"the successor of {quoted(entry.key.text)}")
            if not _PATH.fullmatch(entry.key.text):
                help = "give each rule one old name, as in `Stunned: Idle`"
                self._problems.error(
                    entry.key.span, f"{quoted(entry.key.text)} is not a name or a path", help
                )
            elif new:
                self._rules[entry.key.text] = new
        for entry in (entry for entry in entries if entry.key.text in self._rules):
            self._read_rule(entry.key)

    @property
    def successors(self) -> dict[StatePath, str]:
        """The longest paths come first, since they are the most specific."""
        return dict(sorted(self._successors.items(), key=lambda rule: -len(rule[0])))

    def _named_things(self) -> Iterator[Named]:
        machine = self._machine
        yield Named("machine", ROOT, pascal(machine.name))
        yield from (Named("field", ROOT, field.name) for field in machine.fields)
        yield from (Named("field", s.name, f.name) for s in machine.inner_states for f in s.data)
        yield from (Named("timer", timer.owner, timer.name) for timer in machine.timers.values())
        for event in machine.all_events:
            yield Named("event", ROOT, event.name)
            yield from (Named("parameter", event.name, each.name) for each in event.parameters)

    def _read_rule(self, old: Scalar) -> None:
        new, visited = self._rules[old.text], {old.text}
        # The rules of several releases may form a chain.
        while not self._exists(new.text) and new.text in self._rules and new.text not in visited:
            visited.add(new.text)
            new = self._rules[new.text]
        # A base's rule may be about its own name, or about states that this spec replaces.
        is_inherited = old.span.source.path != self._machine.source.path
        if not self._exists(new.text):
            if not is_inherited and new.text not in self._outline.names.excused:
                known = [*self._machine.states, *(thing.name for thing in self._names)]
                help = "name a state, field, timer or event of this spec"
                self._problems.unknown(new.span, "name", new.text, known, help)
            return

        is_used = False
        for thing in self._things(new.text):
            word = old.text.rpartition(".")[2]
            word = pascal(word) if thing.kind == "machine" else word
            if thing._replace(name=word) not in self._names:  # a name that is still there wins
                self.former_names[thing] = (*self.former_names.get(thing, ()), word)
                is_used = True
            if place := self._former_place(old.text, thing):
                self.former_places[thing] = (*self.former_places.get(thing, ()), place)
                is_used = True
        root = self._outline.root
        if self._states(new.text) and (state := self._outline.find_state(root, new.span, new.text)):
            path = tuple(old.text.split("."))
            self._successors[path] = state.name
            is_used |= not any(s.path == path and not s.shape for s in self._machine.inner_states)
        if not is_used and not is_inherited:
            message = f"`{old.text}` is still in the spec, so it needs no rule under `migrate`"
            self._problems.warning("unused", old.span, message, "remove the rule")

    def _former_place(self, old: str, thing: Named) -> Named | None:
        """Where a field or timer was, if the rule may move it from a state or from the machine."""
        owner, word = [ROOT, *old.split(".")][-2:]
        owners = self._states(owner) if owner != ROOT else [ROOT]
        is_still_there = any(Named(thing.kind, each, word) in self._names for each in owners)
        if thing.kind not in ("field", "timer") or thing.owner in owners or is_still_there:
            return None
        return Named(thing.kind, owner, word)

    def _exists(self, text: str) -> bool:
        return bool(self._things(text) or self._states(text))

    def _states(self, text: str) -> Collection[str]:
        tail = tuple(text.split("."))
        return [node.name for node in self._outline.nodes if node.path[-len(tail) :] == tail]

    def _things(self, text: str) -> list[Named]:
        owner, _, word = text.rpartition(".")
        owners = {owner, *self._states(owner)} if owner else None
        return [
            thing
            for thing in self._names
            if (thing.name == word or (thing.kind == "machine" and word == self._machine.name))
            and (owners is None or thing.owner in owners)
        ]
