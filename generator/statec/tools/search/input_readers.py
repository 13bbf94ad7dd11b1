"""Which inputs a step can read. Only those are varied, so inputs of other states cost nothing."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from statec.model.machine import FRAME_TRIGGERS, ROOT, Machine, Trigger
from statec.syntax import c_ast as c
from statec.tools.family import owner_of
from statec.tools.spec_code import all_code, nodes_of

FRAME = "a frame"
ANY_STEP = "any step"


def phase_step(phase: str) -> str:
    """The key for a phase's readers, which differs from that of an event with the same name."""
    return f"the phase {phase}"


def find_readers(machine: Machine) -> dict[str, set[tuple[str, str]]]:
    """For FRAME, ANY_STEP, and each event and phase: the inputs, and the states that read them."""
    nodes = list(nodes_of(all_code(machine)))
    readers: dict[str, set[tuple[str, str]]] = defaultdict(set)
    if any(isinstance(node, c.Name) and node.text == "self" for node in nodes):
        readers[ANY_STEP] = {(each.name, ROOT) for each in machine.inputs}
        return readers

    # A function's body is read wherever the function is called.
    placed: set[c.Node] = {each for f in machine.functions.values() for each in f.body}

    def place(step: str, state: str, code: Iterable[c.Node | None]) -> None:
        snippets = list(filter(None, code))
        placed.update(snippets)
        for node in nodes_of(machine.with_functions(snippets)):
            if isinstance(node, c.Name) and node.binding is c.Binding.INPUT:
                readers[step].add((node.text, state))

    # A queued event can arrive in any step, and a change or a timeout can move the machine
    # before its frame.
    queued = {node.event for node in nodes if isinstance(node, c.Post)}
    queued.update(event for state in machine.states.values() for event in state.defer)
    # A parent can run its child's code in any step, and the child then notices what it watches.
    watched = (each.name for each in machine.inputs if each.name in machine.watchers)
    readers[ANY_STEP].update((name, ROOT) for name in watched if owner_of(machine, name))
    for state in (s for s in machine.states.values() if not owner_of(machine, s.name)):
        frame_state = ROOT if machine.watched or machine.timers else state.name
        place(FRAME, frame_state, state.update)
        for phase, actions in state.phases.items():
            place(
                phase_step(phase), ROOT if phase in machine.covered_phases else state.name, actions
            )
        for t in state.transitions:
            code = (t.condition, t.guard, *t.actions)
            if t.trigger in FRAME_TRIGGERS:
                place(FRAME, frame_state, code)
            elif t.trigger is Trigger.ON and queued.isdisjoint(t.subjects):
                for event in t.subjects:
                    place(event, state.name, code)
    place(ANY_STEP, ROOT, [snippet for snippet in all_code(machine) if snippet not in placed])
    return readers
