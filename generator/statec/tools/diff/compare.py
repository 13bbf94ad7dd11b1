"""Two versions of a machine to their Comparison."""

from __future__ import annotations

from statec.plan.plan import Plan
from statec.tools.diff.changes import Comparison
from statec.tools.diff.declarations import declaration_changes
from statec.tools.diff.declared_renames import find_declared_renames
from statec.tools.diff.host import host_changes
from statec.tools.diff.renames import find_renames
from statec.tools.diff.states import StateComparer


def compare(old: Plan, new: Plan) -> Comparison:
    renames = find_renames(old.machine, new.machine)
    declared = find_declared_renames(old.machine, new.machine, renames)
    states = StateComparer(old.machine, new.machine, renames | dict(each.keys for each in declared))
    return Comparison(
        declarations=list(declaration_changes(old, new, declared)),
        states=list(states.changes()),
        host=list(host_changes(old, new, renames, declared)),
        renames=renames,
        marks=states.marks,
    )
