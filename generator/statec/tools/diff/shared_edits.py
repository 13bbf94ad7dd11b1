"""Reports an edit to a template or a base once, with the states that it reaches."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from itertools import zip_longest
from pathlib import Path

from statec.expand.keys import entries_of, items_of
from statec.expand.origins import Origin, one_line
from statec.expand.templates import Template
from statec.model.machine import Machine, StatePath
from statec.syntax.yaml_nodes import Mapping, Node
from statec.tools.diagram.picture import Mark
from statec.tools.diff.changes import Change, Detail


def with_shared_edits(changes: Iterable[Change], old: Machine, new: Machine) -> list[Change]:
    """Groups changes under the template or base that caused them.

    A state that was also edited itself keeps its own entry, which shows all that changed.
    """
    if not old.origins or not new.origins:
        return list(changes)
    edits = {
        name: details
        for name, template in new.templates.items()
        if name in old.templates and (details := _edits(old.templates[name], template))
    }
    reached: dict[str, list[str]] = {}
    by_base: dict[str, list[Change]] = {}
    rest = []
    for change in changes:
        machine = old if change.mark is Mark.REMOVED else new
        state = machine.states.get(change.code) or machine.histories.get(change.code)
        if state is None:
            rest.append(change)
            continue
        files = _edited_files(state.path, old, new)
        used = (name for side in (old, new) for name in _origin(side, state.path).templates)
        templates = [name for name in dict.fromkeys(used) if name in edits]
        for name in templates:
            reached.setdefault(name, []).append(change.code or "the machine")
        if len(files) == 1 and "" not in files:
            by_base.setdefault(files.pop(), []).append(change)
        elif files or not templates:
            rest.append(change)
    return [
        *(
            Change(Mark.CHANGED, "template", name, edits[name], [_reaches(states)])
            for name, states in reached.items()
        ),
        *(Change(Mark.CHANGED, "base", path, inside=inside) for path, inside in by_base.items()),
        *rest,
    ]


def _reaches(states: list[str]) -> Change:
    return Change(Mark.CHANGED, "reaches", ", ".join(states))


def _origin(machine: Machine, path: StatePath) -> Origin:
    return machine.origins.get(path, Origin())


def _edited_files(path: StatePath, old: Machine, new: Machine) -> set[str]:
    """The files whose text for a state differs. The spec itself is named ""."""
    was, now = (_typed(machine, path) for machine in (old, new))
    files = {name for name in was | now if was.get(name) != now.get(name)}
    if any(_origin(machine, path).is_from_holder for machine in (old, new)):
        files |= _edited_files(path[:-1], old, new)
    return files


def _typed(machine: Machine, path: StatePath) -> dict[str, list[str]]:
    own = machine.source.path
    return {
        "" if file == own else Path(os.path.relpath(file, Path(own).parent)).as_posix(): texts
        for file, texts in _origin(machine, path).typed.items()
    }


def _edits(old: Template, new: Template) -> list[Detail]:
    was, now = (
        ", ".join(f"{name} = {v.text}" if v else name for name, v in side.parameters.items())
        for side in (old, new)
    )
    parameters = [Detail("parameters", was, now)] if was != now else []
    return [*parameters, *_differences("", old.body, new.body)]


def _differences(name: str, old: Node | None, new: Node | None) -> Iterator[Detail]:
    if isinstance(old, Mapping) and isinstance(new, Mapping):
        was, now = ({k: e.value for k, e in entries_of(side).items()} for side in (old, new))
        for key in (key for key in was | now if key != "doc"):
            yield from _differences(f"{name} {key}".strip(), was.get(key), now.get(key))
        return
    before, after = items_of(old), items_of(new)
    first, second = ([one_line(item) for item in side] for side in (before, after))
    for tag, a, b, c, d in SequenceMatcher(None, first, second, autojunk=False).get_opcodes():
        for number, pair in enumerate(zip_longest(before[a:b], after[c:d]), c + 1):
            if tag == "equal":
                break
            if all(isinstance(item, Mapping) for item in pair):
                yield from _differences(f"{name} {number}", *pair)
            else:
                yield Detail(name, *(one_line(item) if item else "" for item in pair))
