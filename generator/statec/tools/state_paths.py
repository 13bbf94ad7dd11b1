"""What a state's name or path means outside a spec: in a scenario, or on the command line."""

from __future__ import annotations

from statec.model.machine import Machine, State


def states_named(machine: Machine, text: str) -> list[State]:
    """The state with this name or this whole path, or else all whose paths end so."""
    if text and text in machine.states:
        return [machine.states[text]]
    tail = tuple(text.split("."))
    found = [state for state in machine.inner_states if state.path[-len(tail) :] == tail]
    return [state for state in found if state.path == tail] or found
