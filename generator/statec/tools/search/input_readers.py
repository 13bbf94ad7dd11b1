"""Which inputs a step can read. Only those are varied, so inputs of other states cost nothing."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from statec.model.machine import FRAME_TRIGGERS, ROOT, Machine, Trigger
from statec.syntax import c_ast as c
from statec.tools.spec_code import all_code, nodes_of

FRAME = "a frame"
ANY_STEP = "any step"


def find_readers(machine: Machine) -> dict[str, set[tuple[str, str]]]:
    """For FRAME, ANY_STEP and each event: the inputs, each with a state in which it is read."""
    nodes = list(nodes_of(all_code(machine)))
    readers: dict[str, set[tuple[str, str]]] = defaultdict(set)
    if any(isinstance(node, c.Name) and node.text == "self" for node in nodes):
        readers[ANY_STEP] = {(each.name, ROOT) for each in machine.inputs}
        return readers

    placed: set[c.Node] = set()

    def place(step: str, state: str, code: Iterable[c.Node | None]) -> None:
        for node in nodes_of(filter(None, code)):
            if isinstance(node, c.Name) and node.binding is c.Binding.INPUT:
                readers[step].add((node.text, state))
                placed.add(node)

    # A queued event can arrive in any step, and a change can move the machine before its frame.
    queued = {node.event for node in nodes if isinstance(node, c.Post)}
    queued.update(event for state in machine.states.values() for event in state.defer)
    for state in machine.states.values():
        frame_state = ROOT if machine.watched else state.name
        place(FRAME, frame_state, state.update)
        for t in state.transitions:
            code = (t.condition, t.guard, *t.actions)
            if t.trigger in FRAME_TRIGGERS:
                place(FRAME, frame_state, code)
            elif t.trigger is Trigger.ON and queued.isdisjoint(t.subjects):
                for event in t.subjects:
                    place(event, state.name, code)
    place(ANY_STEP, ROOT, [n for n in nodes if isinstance(n, c.Name) and n not in placed])
    return readers
