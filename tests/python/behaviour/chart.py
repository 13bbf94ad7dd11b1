"""A machine as plain data, which the reference interpreter runs and `spec_text` writes out.

Every chart has the same fields, events and calls. Time is counted in whole ticks; a tick of the
seconds clock is a quarter of a second, which a float holds exactly.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import yaml

EVENTS = ("a", "b", "c", "d")
EVENTS_WITH_ARGUMENT = ("c", "d")
WATCHABLE = ("level", "count")
FLAGS = ("red", "green", "blue")
TICKS_PER_SECOND = 4


class Code(NamedTuple):
    """A piece of C, and the same thing as a function of the reference interpreter."""

    text: str
    run: Callable


@dataclass(eq=False)
class Transition:
    source: Node
    trigger: str
    subjects: tuple = ()  # the names after `on`, `changed` or `done`
    value: Code | None = None  # a condition or a duration
    in_frames: bool = False
    timer: str | None = None
    guard: Code | None = None
    actions: list = field(default_factory=list)
    effect: str | None = None  # "to", "push" or "pop"
    targets: list = field(default_factory=list)
    reenter: bool = False
    suspend: bool = False
    clear: bool = False


@dataclass(eq=False, repr=False)
class Node:
    """A state, a history, or the machine itself."""

    name: str
    parent: Node | None = None
    children: list = field(default_factory=list)
    histories: list = field(default_factory=list)
    parallel: bool = False
    final: bool = False
    history: str | None = None  # "shallow" or "deep"
    initial: list = field(default_factory=list)
    initial_actions: list = field(default_factory=list)
    show: list = field(default_factory=list)
    enter: list = field(default_factory=list)
    update: list = field(default_factory=list)
    exit: list = field(default_factory=list)
    defer: list = field(default_factory=list)
    transitions: list = field(default_factory=list)

    def ancestors(self):
        return [self.parent, *self.parent.ancestors()] if self.parent else []

    def inside(self, outer):
        parent = self.parent
        while parent is not None and parent is not outer:
            parent = parent.parent
        return parent is not None

    def preorder(self):
        return [self, *(state for child in self.children for state in child.preorder())]


@dataclass(eq=False)
class Chart:
    name: str
    root: Node
    clock: str
    events: tuple
    crowd: bool = False
    queue: int | None = None
    stack: int | None = None

    def states(self):
        return self.root.preorder()[1:]

    def transitions(self):
        return [t for state in self.root.preorder() for t in state.transitions]

    def subjects(self, trigger):
        return {name for t in self.transitions() if t.trigger == trigger for name in t.subjects}

    def watched(self):
        return [name for name in WATCHABLE if name in self.subjects("changed")]

    def flags(self):
        return [flag for flag in FLAGS if any(flag in state.show for state in self.states())]

    def has_timers(self):
        return any(t.trigger in ("after", "every") for t in self.transitions())

    def has_stack(self):
        return any(t.effect == "push" for t in self.transitions())


def spec_text(chart):
    spec = {
        "machine": chart.name,
        "clock": chart.clock,
        "inputs": ["int keys", "int level", "int budget"],
        "data": ["int count", "int spent"],
        "events": [f"{e}(int n)" if e in EVENTS_WITH_ARGUMENT else e for e in chart.events],
        "calls": ["void note(int id, int value)", "void call_back(char call, int value)"],
        "crowd": chart.crowd,
        "queue": chart.queue,
        "stack": chart.stack if chart.has_stack() else None,
        **_node(chart.root),
    }
    return yaml.dump(_present(spec), Dumper=_DUMPER, sort_keys=False, width=1000)


_DUMPER = getattr(yaml, "CSafeDumper", yaml.SafeDumper)


def _present(mapping):
    return {k: v for k, v in mapping.items() if v is not None and v is not False and v != []}


def _texts(codes):
    return [code.text for code in codes]


def _names(nodes):
    names = [node.name for node in nodes]
    return names[0] if len(names) == 1 else names


def _node(node):
    initial = _names(node.initial)
    if node.initial_actions:
        initial = {"to": initial, "do": _texts(node.initial_actions)}
    # A history stands before the first child or after the last, as its depth happens to be.
    before = [h for h in node.histories if h.history == "deep"]
    after = [h for h in node.histories if h.history != "deep"]
    inner = {child.name: _node(child) for child in before + node.children + after}
    keys = {
        "history": node.history,
        "final": node.final,
        "initial": initial,
        "show": list(node.show),
        "enter": _texts(node.enter),
        "update": _texts(node.update),
        "exit": _texts(node.exit),
        "defer": list(node.defer),
        "transitions": [_transition(t) for t in node.transitions],
        "regions" if node.parallel else "states": inner or None,
    }
    return _present(keys)


def _transition(t):
    subjects = t.subjects[0] if len(t.subjects) == 1 else list(t.subjects)
    keys = {
        t.trigger: t.value.text if t.value else subjects,
        "timer": t.timer,
        "if": t.guard and t.guard.text,
        "do": _texts(t.actions),
        t.effect: t.effect == "pop" or _names(t.targets),
        "reenter": t.reenter,
        "suspend": t.suspend,
        "clear": t.clear,
    }
    return _present(keys)
