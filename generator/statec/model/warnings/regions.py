"""Warns of a transition between regions that resets timers or data on its way."""

from __future__ import annotations

from collections.abc import Iterator

from statec.diagnostics import Label
from statec.model.machine import ROOT, Machine, State, Transition
from statec.syntax.problems import Problems


def warn_region_restarts(machine: Machine, problems: Problems) -> None:
    if not any(state.has_regions for state in machine.states.values()):
        return
    for t in (t for t in machine.transitions if not t.reenter):
        if (crossing := _crossing(machine, t)) is None:
            continue
        parallel, region = crossing
        if lost := next(_reset(machine, parallel), None):
            span, what = lost
            scope = f"all of `{parallel.name}`" if parallel.name != ROOT else "every region"
            message = f"this transition to another region restarts {scope}, which resets {what}"
            help = (
                f"`raise` an internal event here, and give `{region}` its own transition on that; "
                "if you mean to restart, add `reenter: true`"
            )
            problems.warning("region-restart", t.span, message, help, (span, "declared here"))


def _crossing(machine: Machine, t: Transition) -> tuple[State, str] | None:
    """The state whose regions the transition goes between, and the region that it goes to."""
    for target in t.targets:
        common = machine.states.get(machine.common_ancestor(target, t.source))
        if common and common.has_regions and common.name not in (t.source, target):
            region = machine.lineage(target, below=common.name)[-1]
            if region in common.children:  # and not a history
                return common, region
    return None


def _reset(machine: Machine, parallel: State) -> Iterator[Label]:
    """What the state and its regions declare. The machine itself is never exited."""
    for name in (name for name in (parallel.name, *parallel.children) if name != ROOT):
        for timer in machine.timers_by_state.get(name, ()):
            yield timer.span, f"the timer `{timer.name}`"
        for field in machine.states[name].data:
            yield field.span, f"the data field `{field.name}`"
