"""How the `switch` in Enter is split. A C compiler folds only a short one into its callers."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from statec.model.machine import ROOT, Machine, State, Trigger
from statec.plan.needs import Needs
from statec.plan.timers import TimerPlan
from statec.syntax import c_ast as c

# Beyond this, the time that gcc takes over one function with every move in it grows too fast.
MOST_STATES_TO_FOLD = 320
_CASES_FOR_A_FUNCTION = 10


@dataclass(frozen=True, eq=False)
class Entries:
    # The cases of each `switch`, by the parent whose function holds it. ROOT stands for Enter.
    cases: Mapping[str, Sequence[str]]
    length: int  # how many cases of Enter's own `switch` have code
    has_activate: bool  # a state that resumes skips its entry code, so Enter's store stands apart
    pops_resume: bool  # a pop must tell a suspended state from one that exited


def plan_entries(machine: Machine, timers: TimerPlan, needs: Needs) -> Entries:
    splits = len(machine.states) <= MOST_STATES_TO_FOLD
    cases: dict[str, list[str]] = {}
    listed: dict[str, list[str]] = {}  # what each state adds to the `switch` around it
    length: dict[str, int] = {}
    for name, state in reversed(list(machine.states.items())):
        has_timers = name in timers.by_state or name in machine.timers_by_state
        has_code = bool(state.enter or state.data or state.run or has_timers)
        listed[name] = [name, *(inner for child in state.children for inner in listed[child])]
        length[name] = has_code + sum(length[child] for child in state.children)
        if name != ROOT and splits and length[name] >= _CASES_FOR_A_FUNCTION:
            cases[name], listed[name], length[name] = listed[name], [name], 1
    raises_done = any(t.trigger is Trigger.DONE for t in machine.transitions)
    has_switch = raises_done or any(length[child] for child in machine.root.children)
    cases = {ROOT: listed[ROOT][1:], **dict(reversed(cases.items()))}
    return Entries(cases, length[ROOT], needs.resumes and has_switch, needs.suspends and has_switch)


def set_at_entry(state: State) -> set[str]:
    """A state's named timers that its `enter` starts or stops before anything can read them."""
    names: set[str] = set()
    if any(_may_read_timer(field.initial) for field in state.data if field.initial):
        return names
    for action in state.enter:
        if isinstance(action, c.SetTimer) and not (
            action.amount and _may_read_timer(action.amount)
        ):
            names |= {action.timer} if action.owner == state.name else set()
        elif not isinstance(action, c.Comment):
            break
    return names


def _may_read_timer(value: c.Expr) -> bool:
    return any(
        isinstance(node, c.TimerQuery | c.Call | c.ChildCall)
        or (isinstance(node, c.Name) and node.binding is c.Binding.EXTERN)
        for node in value.walk()
    )
