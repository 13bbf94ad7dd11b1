"""Which inputs a step can read. Only those are varied, so inputs of other states cost nothing."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator

from statec.model.machine import FRAME_TRIGGERS, ROOT, Effect, Machine, State, Transition, Trigger
from statec.syntax import c_ast as c
from statec.tools.family import by_path, owner_of
from statec.tools.spec_code import all_code, nodes_of

FRAME = "a frame"
ANY_STEP = "any step"
OTHER_STEP = "a start, a stop or a setter"

_Place = tuple[str, str]  # a kind of step, and a state that is active before it


def phase_step(phase: str) -> str:
    """The key for a phase's readers, which differs from that of an event with the same name."""
    return f"the phase {phase}"


def find_readers(machine: Machine) -> dict[str, set[tuple[str, str]]]:
    """For each kind of step, event and phase: the inputs, and the states that read them."""
    if any(isinstance(n, c.Name) and n.text == "self" for n in nodes_of(all_code(machine))):
        return defaultdict(set, {ANY_STEP: {(each.name, ROOT) for each in machine.inputs}})
    return _Readers(machine).by_step


class _Readers:
    """Places each piece of code in the steps that can run it. Any step can run the rest."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self.by_step: dict[str, set[tuple[str, str]]] = defaultdict(set)
        # A function's body is read wherever the function is called.
        self._placed: set[c.Node] = {each for f in machine.functions.values() for each in f.body}
        # A queued event can arrive in any step.
        self._queued = {n.event for n in nodes_of(all_code(machine)) if isinstance(n, c.Post)}
        self._queued.update(event for state in machine.states.values() for event in state.defer)
        own = [s for s in machine.states.values() if not owner_of(machine, s.name)]
        # A change or a timeout can move the machine before its frame.
        self._moves_early = any(
            t.trigger is Trigger.CHANGED for state in own for t in state.transitions
        ) or any(not owner_of(machine, key) for key in machine.timers)
        self._handlers: dict[str, list[Transition]] = defaultdict(list)  # of the children's events
        for t in filter(self._is_direct, machine.transitions):
            for event in t.subjects if owner_of(machine, t.source) else ():
                self._handlers[event].append(t)
                self._placed.update(_code_of(t))
        # Where a child can be started, stopped or run, and so run to completion.
        self._child_places: set[_Place] = {(FRAME, ROOT), (OTHER_STEP, ROOT)}

        # A parent can run its child's code in any step, and the child then notices what it watches.
        watched = (each.name for each in machine.inputs if each.name in machine.watchers)
        self.by_step[ANY_STEP].update((name, ROOT) for name in watched if owner_of(machine, name))
        for state in own:
            self._place_own(state)
        self._place_children(own)
        self._place([(ANY_STEP, ROOT)], [s for s in all_code(machine) if s not in self._placed])

    def _is_direct(self, t: Transition) -> bool:
        """Whether it runs only in the call that dispatches its event."""
        return t.trigger is Trigger.ON and self._queued.isdisjoint(t.subjects)

    def _place_own(self, state: State) -> None:
        frame = [(FRAME, ROOT if self._moves_early else state.name)]
        self._place(frame, state.update)
        for phase, actions in state.phases.items():
            self._place_action([self._phase_place(phase, state.name)], actions)
        if state.defer:
            self._child_places.add((ANY_STEP, state.name))
        for t in state.transitions:
            places = [(event, state.name) for event in t.subjects if t.trigger is Trigger.ON]
            if t.trigger in FRAME_TRIGGERS:
                self._place(frame, _code_of(t))
            elif t.trigger in (Trigger.ALWAYS, Trigger.CHANGED):
                self._child_places.add((ANY_STEP, state.name))
            elif self._is_direct(t):
                self._place_action(places, _code_of(t))
            if t.effect is not Effect.STAY or not self._is_direct(t):
                self._child_places.update(places)

    def _place_children(self, own: list[State]) -> None:
        """A child's frames and phases run only while a state that runs the child is active."""
        machine, rest = self._machine, list[c.Node]()
        for state in (s for s in machine.states.values() if owner_of(machine, s.name)):
            runners = [s.name for s in own if state.path[0] in s.run]
            frames = [(FRAME, ROOT if self._moves_early else name) for name in runners]
            self._place(frames, state.update)
            for phase, actions in state.phases.items():
                self._place([self._phase_place(phase, name) for name in runners], actions)
            rest += (*state.enter, *state.exit, *state.resume)
            for t in state.transitions:
                if t.trigger in FRAME_TRIGGERS:
                    self._place(frames, _code_of(t))
                elif not self._is_direct(t):
                    rest += _code_of(t)
        phases = {p.name for child in machine.children.values() for p in child.machine.phases}
        self._child_places.update(
            self._phase_place(p, s.name) for p in phases for s in own if s.run
        )
        self._place(self._child_places, rest)

    def _phase_place(self, phase: str, state: str) -> _Place:
        return phase_step(phase), ROOT if phase in self._machine.covered_phases else state

    def _place_action(self, places: list[_Place], code: Iterable[c.Node]) -> None:
        """Places the parent's code, and notes whether it can lead to any of a child's."""
        nodes = self._place(places, code)
        if any(isinstance(node, c.Post | c.SetTimer | c.ChildCall) for node in nodes):
            self._child_places.update(places)

    def _place(self, places: Iterable[_Place], code: Iterable[c.Node]) -> list[c.Node]:
        """Returns its nodes, with those of the functions and children's handlers that it calls."""
        snippets, nodes, followed = list(code), list[c.Node](), set[str]()
        self._placed.update(snippets)
        while snippets:
            nodes += nodes_of(self._machine.with_functions(snippets))
            events = set(_dispatched(nodes)) - followed
            snippets = [s for event in events for t in self._handlers[event] for s in _code_of(t)]
            followed |= events
        names = {n.text for n in nodes if isinstance(n, c.Name) and n.binding is c.Binding.INPUT}
        for step, state in places:
            self.by_step[step].update((name, state) for name in names)
        return nodes


def unsent_events(machine: Machine) -> list[str]:
    """The children's events that no code dispatches, raises or sends."""
    nodes = list(nodes_of(all_code(machine)))
    sent = {*_dispatched(nodes), *(node.event for node in nodes if isinstance(node, c.Post))}
    return [e.name for e in machine.internal if owner_of(machine, e.name) and e.name not in sent]


def _dispatched(nodes: Iterable[c.Node]) -> Iterator[str]:
    return (by_path(n.child, n.event) for n in nodes if isinstance(n, c.ChildCall) and n.event)


def _code_of(t: Transition) -> list[c.Node]:
    return [each for each in (t.condition, t.guard, *t.actions) if each]
