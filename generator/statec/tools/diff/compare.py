"""Two versions of a machine to their Comparison."""

from __future__ import annotations

from dataclasses import replace
from functools import cache

from statec.plan.plan import Plan
from statec.tools.diagram.picture import Mark
from statec.tools.diff.changes import Change, Comparison
from statec.tools.diff.children import with_children
from statec.tools.diff.declarations import declaration_changes
from statec.tools.diff.declared_renames import find_declared_renames
from statec.tools.diff.host import host_changes
from statec.tools.diff.renames import displaced, find_renames
from statec.tools.diff.saves import ALL_LOAD, diverted_saves, refused_saves
from statec.tools.diff.shared_edits import with_shared_edits
from statec.tools.diff.states import StateComparer
from statec.tools.diff.struct_layout import layout_changes


def compare(old: Plan, new: Plan) -> Comparison:
    @cache  # a descendant can be reached by very many paths
    def family(old: Plan, new: Plan) -> Comparison:
        return with_children(_compare_own(old, new), old, new, family)

    comparison, saves = family(old, new), refused_saves(old, new)
    if old.saves and comparison.sections and not saves:
        saves = [Change(Mark.CHANGED, ALL_LOAD, is_advice=True)]
    return replace(comparison, saves=[*saves, *diverted_saves(old, new)])


def _compare_own(old: Plan, new: Plan) -> Comparison:
    renames = find_renames(old.machine, new.machine)
    state_keys = renames | displaced(old.machine, renames)
    declared = find_declared_renames(old.machine, new.machine, state_keys)
    new_names = state_keys | dict(each.keys for each in declared)
    states = StateComparer(old.machine, new.machine, new_names)
    layout = layout_changes(old, new, lambda name: new_names.get(name, name))
    return Comparison(
        declarations=list(declaration_changes(old, new, state_keys, declared)),
        states=with_shared_edits(states.changes(), old.machine, new.machine),
        host=[*host_changes(old, new, renames, declared), *layout],
        renames=state_keys,
        marks=states.marks,
    )
