"""Compares the states and histories of two machines."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from statec.model.machine import ROOT, Machine
from statec.tools.diagram.picture import Mark
from statec.tools.diff.changes import Change, Detail, Marks, differences, reordering
from statec.tools.diff.facts import Describer
from statec.tools.diff.renames import has_name, paths
from statec.tools.diff.transitions import described, transition_changes


class StateComparer:
    def __init__(self, old: Machine, new: Machine, renames: Mapping[str, str]) -> None:
        self._old = Describer(old, lambda name: renames.get(name, name))
        self._new = Describer(new)
        self._old_paths, self._new_paths = paths(old), paths(new)
        self.marks = Marks()

    def changes(self) -> Iterator[Change]:
        origins = {self._old.rename(name): name for name in self._old_paths}
        for name in self._new_paths:
            change = self._changed(origins[name], name) if name in origins else self._added(name)
            if change:
                yield change
        for name, origin in origins.items():
            if not has_name(self._new.machine, name):
                yield self._removed(origin)

    def _added(self, name: str) -> Change:
        self.marks.states[name] = Mark.ADDED
        parent = _parent(self._new.machine, name)
        place = [Detail("inside", "", parent)] if parent else []
        details = place + differences({}, self._new.state(name))
        return Change(Mark.ADDED, "state", name, details, self._transitions(None, name))

    def _removed(self, name: str) -> Change:
        self.marks.removed_states.add(self._old.rename(name))
        details = differences(self._old.state(name), {})
        return Change(Mark.REMOVED, "state", name, details, self._transitions(name, None))

    def _changed(self, origin: str, name: str) -> Change | None:
        old, new = self._old, self._new
        is_renamed = self._old_paths[origin][-1:] != self._new_paths[name][-1:]
        details = [Detail("renamed", origin, name)] if is_renamed else []
        parents = _parent(old.machine, origin), _parent(new.machine, name)
        if old.rename(parents[0]) != parents[1]:
            places = (f"in {parent}" if parent else "at the top level" for parent in parents)
            details.append(Detail("moved", *places))
        details += differences(old.state(origin), new.state(name))
        was, now = old.machine.states.get(origin), new.machine.states.get(name)
        if was and now:
            what = "order of regions" if now.has_regions else "order of states"
            details += reordering(what, list(map(old.rename, was.children)), now.children)
        if details:
            self.marks.states[name] = Mark.CHANGED
        inside = self._transitions(origin, name)
        if not details and not inside:
            return None
        return Change(Mark.CHANGED, "state" if name else "the machine", name, details, inside)

    def _transitions(self, origin: str | None, name: str | None) -> list[Change]:
        old, new = described(self._old, origin), described(self._new, name)
        return list(transition_changes(old, new, self.marks))


def _parent(machine: Machine, name: str) -> str:
    return next(machine.ancestors(name), ROOT)
