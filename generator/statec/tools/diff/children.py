"""Adds the changes inside child machines to their parent's comparison."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace

from statec.plan.plan import Plan
from statec.tools.diagram.picture import Mark
from statec.tools.diff.changes import Change, Comparison
from statec.tools.family import by_path

_CHILD = "child machine"


def with_children(
    own: Comparison, old: Plan, new: Plan, compare: Callable[[Plan, Plan], Comparison]
) -> Comparison:
    """Adds the children's changes. Children from one spec are reported together."""
    pairs: dict[tuple[Plan, Plan], list[str]] = defaultdict(list)
    for name in (name for name in new.children if name in old.children):
        pairs[old.children[name], new.children[name]].append(name)
    children, host = list[Change](), list(own.host)
    for pair, names in pairs.items():
        inner, heading = compare(*pair), Change(Mark.CHANGED, _CHILD, ", ".join(names))
        for changes, section in (
            ([*inner.declarations, *inner.states, *inner.children], children),
            (inner.host, host),
        ):
            if changes:
                section.append(replace(heading, inside=[_in(names[0], each) for each in changes]))
        for state in new.machine.inner_states:
            if inner.sections and not state.run.keys().isdisjoint(names):
                own.marks.states.setdefault(state.name, Mark.CHANGED)
    return replace(own, children=children, host=host)


def _in(child: str, change: Change) -> Change:
    """Puts the child's path before the names of states and children in a change."""
    if change.words in ("state", _CHILD):
        names = (by_path(child, name) for name in change.code.split(", "))
        change = replace(change, code=", ".join(names))
    return replace(change, inside=[_in(child, each) for each in change.inside])
