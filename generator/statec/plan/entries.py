"""How the `switch` in Enter is split. A C compiler folds only a short one into its callers."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from statec.model.machine import ROOT, Machine
from statec.plan.timers import TimerPlan

# Beyond this, the time that gcc takes over one function with every move in it grows too fast.
MOST_STATES_TO_FOLD = 320
_CASES_FOR_A_FUNCTION = 10


@dataclass(frozen=True, eq=False)
class Entries:
    # The cases of each `switch`, by the parent whose function holds it. ROOT stands for Enter.
    cases: Mapping[str, Sequence[str]]
    length: int  # how many cases of Enter's own `switch` have code


def plan_entries(machine: Machine, timers: TimerPlan) -> Entries:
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
    return Entries({ROOT: listed[ROOT][1:], **dict(reversed(cases.items()))}, length[ROOT])
