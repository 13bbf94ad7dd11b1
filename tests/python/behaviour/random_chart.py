"""Seeded random machines over the whole language, and scripts that drive them."""

import random
import re
from itertools import count

from behaviour.chart import (
    EVENTS,
    EVENTS_WITH_ARGUMENT,
    FLAGS,
    WATCHABLE,
    Chart,
    Node,
    Transition,
)
from behaviour.random_code import HAS_BUDGET, SPEND, RandomCode, both
from behaviour.reference import Reference

_NEED_QUEUE = {"raise", "send", "call_back", "defer", "changed", "done"}
_NEED_EVENTS = {"raise", "send", "call_back", "defer"}
_TRIGGERS = ("on", "on", "on", "when", "after", "every", "always", "changed", "done")
_OTHERS = {"nesting", "history", "final", "initial", "show", "update", "suspend", "clear"}
_FEATURES = sorted({*_NEED_QUEUE, *_TRIGGERS, *_OTHERS})


def random_chart(seed):
    return _Builder(seed).chart


class _Builder:
    """Each machine uses its own subset of the features, since unused ones must leave no code."""

    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.features = self.pick_features()
        self.density = self.rng.choice([0.15, 0.6, 0.9, 0.9])  # of states that have an action
        self.numbers = count(1)
        root = Node("")
        self.grow(root, self.rng.randint(2, 16))
        clock = self.rng.choice(["seconds", "seconds", "ms", "us"])
        events = EVENTS[: self.rng.randint(2, 4)] if "on" in self.features else ()
        self.chart = Chart(f"M{seed}", root, clock, events, crowd=self.chance(0.1))
        self.pick_capacities()
        self.code = RandomCode(self.rng, self.chart, self.features)
        for state in root.preorder():
            self.furnish(state)
        self.pair_push_with_pop()

    def chance(self, probability, feature=None):
        return (feature is None or feature in self.features) and self.rng.random() < probability

    def pick_features(self):
        share = self.rng.choice([0.3, 0.6, 0.9])
        features = {name for name in _FEATURES if self.chance(share)}
        features |= {name for name in ("on", "nesting") if self.chance(0.7)}
        features |= self.rng.choice([set(), {"stack"}, {"stack"}, {"regions"}, {"regions"}])
        if "on" not in features:
            features = (features - _NEED_EVENTS) | {"when"}
        return features - _NEED_QUEUE if self.chance(0.15) else features

    def pick_capacities(self):
        self.chart.stack = self.rng.choice([None, 1, 2, 3])
        needs_queue = self.features & _NEED_QUEUE
        self.chart.queue = self.rng.choice([None, 2, 3, 20] if needs_queue else [None, 0])

    def grow(self, state, size):
        """Gives a state about `size` descendants."""
        state.parallel = size > 1 and self.chance(0.4 if state.parent else 0.25, "regions")
        width = min(size, self.rng.randint(2, 3 if state.parallel else 4))
        for place in range(width):
            child = Node(f"S{next(self.numbers)}", state)
            state.children.append(child)
            share = round((size - width) / width * self.rng.uniform(0.5, 2))
            if state.parallel and self.chance(0.85):
                self.grow(child, max(share, 2 if len(child.ancestors()) < 4 else 0))
            elif share and self.chance(0.7, "nesting"):
                self.grow(child, share)
            elif place and not state.parallel:
                child.final = self.chance(0.4 if state.parent else 0.1, "final")
        for kind in ("shallow", "deep"):
            if state.children and self.chance(0.4 if state.parent else 0.1, "history"):
                state.histories.append(Node(f"H{next(self.numbers)}", state, history=kind))

    def some_actions(self, **options):
        return self.code.actions(**options) if self.chance(self.density) else []

    def furnish(self, state):
        rests = state.final and state.parent is self.chart.root
        state.enter = self.some_actions(may_call_back=not rests)
        state.exit = self.some_actions(may_call_back=not rests)
        if state.parent and self.chance(0.4, "show"):
            state.show = self.rng.sample(FLAGS, self.rng.randint(1, 2))
        if state.final:
            return
        state.update = self.some_actions() if self.chance(0.5, "update") else []
        if state.parent and self.chance(0.3, "defer"):
            state.defer = self.rng.sample(self.chart.events, self.rng.randint(1, 2))
        for node in [state, *state.histories] if state.children else []:
            if self.chance(0.4, "initial"):
                node.initial = self.targets_inside(state, own_history=node is state)
                node.initial_actions = self.code.actions() if self.chance(0.5) else []
        amount = self.rng.randint(0, 2) if state.children else self.rng.randint(1, 4)
        state.transitions = [self.transition(state) for _ in range(amount)]

    def targets_inside(self, state, *, own_history=True):
        """A descendant, a history, or several of them in different regions."""
        if own_history and state.histories and self.chance(0.4):
            return [self.rng.choice(state.histories)]
        amount = self.rng.randint(1, len(state.children)) if state.parallel else 1
        targets = []
        for child in self.rng.sample(state.children, amount):
            deeper = child.children and self.chance(0.65)
            targets += self.targets_inside(child) if deeper else [child]
        return targets

    def transition(self, state):
        t = self.triggered(state)
        has_argument = t.subjects in [(name,) for name in EVENTS_WITH_ARGUMENT]
        t.guard = self.code.condition(has_argument) if self.chance(0.3) else None
        if t.guard and t.value and _keys_tested(t.guard) & _keys_tested(t.value):
            t.guard = None  # it could contradict the condition, which gcc -O2 rightly warns of
        if self.chance(0.8):
            self.aim(t)
        if self.chance(self.density) or (not t.effect and t.trigger != "on"):
            t.actions = self.code.actions(has_argument)
        if t.trigger in ("always", "changed", "done") and self.chance(0.93):
            t.guard = both(HAS_BUDGET, t.guard) if t.guard else HAS_BUDGET
            t.actions.append(SPEND)
        return t

    def triggered(self, state):
        finishing = [s.name for s in self.chart.states() if _can_finish(s)]
        names = {"on": self.chart.events, "changed": WATCHABLE, "done": finishing}
        usable = [name for name in _TRIGGERS if name in self.features and names.get(name, True)]
        t = Transition(state, self.rng.choice(usable))
        if t.trigger == "done" and state.name in finishing:
            t.subjects = (state.name,)
        elif t.trigger in names:
            amount = 2 if t.trigger == "on" and self.chance(0.15) else 1
            t.subjects = tuple(self.rng.sample(names[t.trigger], amount))
        elif t.trigger in ("when", "always"):
            t.value = self.code.condition()
        else:
            t.in_frames = self.chance(0.25)
            t.value = self.code.duration(t.in_frames)
            if t.trigger == "after" and self.chance(0.2):
                t.timer = f"left{next(self.numbers)}"
        return t

    def aim(self, t):
        t.effect = self.rng.choice(["to", "push", "pop"]) if self.chance(0.8, "stack") else "to"
        if t.effect == "pop":
            return
        around = [state for state in [t.source, *t.source.ancestors()] if state.children]
        t.targets = self.targets_inside(around[0] if self.chance(0.6) else self.rng.choice(around))
        if t.effect == "push":
            t.targets = t.targets[:1]
        t.reenter = all(target.inside(t.source) for target in t.targets) and self.chance(0.25)
        t.suspend = t.effect == "push" and self.chance(0.6, "suspend")
        t.clear = t.effect == "to" and "stack" in self.features and self.chance(0.35, "clear")

    def pair_push_with_pop(self):
        """Without a push, `pop` and `clear` mean nothing."""
        for t in [] if self.chart.has_stack() else self.chart.transitions():
            t.clear = False
            if t.effect == "pop":
                t.effect, t.targets = "to", self.targets_inside(self.chart.root)


def _keys_tested(code):
    return set(re.findall(r"keys & \d+", code.text))


def _can_finish(state):
    if state.parallel:
        return bool(state.children) and all(map(_can_finish, state.children))
    return any(child.final for child in state.children)


def random_script(chart, seed, length=50):
    """Calls for the driver. It ends soon after a livelock, whose log is long."""
    rng = random.Random(seed)
    reference = Reference(chart)
    script = []
    while len(script) < length:
        script.append(_random_call(rng, reference) if script else ("S", 0))
        reference.log.clear()
        reference.command(*script[-1])
        if "fault LIVELOCK" in reference.log:
            length = min(length, len(script) + 1)
    return [*script, ("X", 0)]


def _random_call(rng, reference):
    chart = reference.chart
    if not reference.awake() and rng.random() < 0.5:
        return "S", 0
    if chart.clock == "seconds" and reference.awake() and rng.random() < 0.02:
        return "U", -1
    events = "".join(chart.events)
    call = rng.choice("U" * 22 + "K" * 10 + "LLVVSX" + events * 5 + events.upper() * 2)
    values = {"U": [0, 1, 1, 1, 2, 3, 9], "K": range(16)}.get(call, range(4))
    return call, rng.choice(values)
