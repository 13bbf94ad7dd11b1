"""Random transitions: a trigger, and one branch or several."""

import re
from itertools import count

from behaviour.chart import EVENTS_WITH_ARGUMENT, WATCHABLE, Code, Transition
from behaviour.random_actions import HAS_BUDGET, SPEND
from behaviour.random_features import TRIGGERS
from behaviour.random_scope import COUNT
from behaviour.random_states import targets_inside
from behaviour.random_values import both

_ARGUMENT = Code("n", lambda m: m.event.argument)
_EVENT = Code("(int)event", lambda m: m.chart.events.index(m.event.subject))
_IN_FRAME = ("when", "after", "every")


class RandomTransitions:
    def __init__(self, dice, chart, code, density):
        self.dice, self.chart, self.code, self.density = dice, chart, code, density
        self.values = code.values
        self.numbers = count(1)

    def transition(self, state, scope):
        dice = self.dice
        t = self.triggered(state, scope)
        scope = scope.but(arguments=self.arguments(t))
        if dice.chance(0.3, "else"):
            t.otherwise = [Transition(state) for _ in range(dice.choice([1, 1, 2, 3]))]
        for branch in t.branches():
            if branch is not t.branches()[-1] or dice.chance(0.5 if t.trigger == "after" else 0.3):
                branch.guard = self.guard(t, scope)
            if dice.chance(0.8):
                self.aim(branch)
            if t.otherwise and t.trigger in ("when", "always") and branch.points_inside():
                branch.reenter = True  # a condition that holds a state can have no else
            may_be_empty = branch.effect or (branch.trigger == "on" and not t.otherwise)
            if dice.chance(self.density) or not may_be_empty:
                branch.actions = self.code.actions(scope)
        if t.trigger == "after" and any(branch.effect for branch in t.branches()):
            t.carry = dice.chance(0.7, "carry")
        if t.trigger in ("always", "changed", "done") and dice.chance(0.93):
            _put_on_budget(t)
        return t

    def triggered(self, state, scope):
        dice = self.dice
        names = {
            "on": self.chart.events + self.chart.internal,
            "changed": WATCHABLE if scope.fields["count"] is COUNT else ("level",),
            "done": [s.name for s in self.chart.states() if _can_finish(s)],
            "timeout": list(scope.timers.values()),
        }
        usable = [name for name in TRIGGERS if name in dice.features and names.get(name, True)]
        usable += [name for name in usable if name == "timeout"]
        usable += [name for name in usable if name == "after" and "carry" in dice.features]
        t = Transition(state, dice.choice(usable))
        undeferred = set(self.chart.events) - set(state.defer)
        if t.trigger == "done" and state.name in names["done"]:
            t.subjects = (state.name,)
        elif t.trigger == "on" and undeferred and dice.chance(0.2, "any"):
            t.subjects = ("any", *(name for name in self.chart.internal if dice.chance(0.25)))
        elif t.trigger in names:
            amount = 2 if t.trigger == "on" and dice.chance(0.15) else 1
            t.subjects = tuple(dice.sample(names[t.trigger], amount))
        elif t.trigger in ("when", "always"):
            t.value = self.values.condition(scope)
        else:
            t.in_frames = dice.chance(0.25)
            t.value = self.values.duration(scope, t.in_frames)
            if t.trigger == "after" and dice.chance(0.2):
                t.timer = f"left{next(self.numbers)}"
        return t

    def arguments(self, t):
        if t.trigger != "on":
            return ()
        heard = set(self.chart.heard(t))
        has_event = "event" in self.dice.features and heard <= set(self.chart.events)
        return (_ARGUMENT,) * (heard <= set(EVENTS_WITH_ARGUMENT)) + (_EVENT,) * has_event

    def guard(self, t, scope):
        guard = self.values.condition(scope)
        while t.value and _keys_tested(guard) & _keys_tested(t.value):
            guard = self.values.condition(scope)  # gcc -O2 rightly warns of a contradiction
        # Elsewhere the manual does not say how often a guard is evaluated.
        asked_once = t.trigger in _IN_FRAME or (
            t.trigger != "always" and "regions" not in self.dice.features
        )
        if t.otherwise and asked_once and self.dice.chance(0.5, "functions"):
            return self.code.logged(guard)
        return guard

    def aim(self, t):
        dice = self.dice
        t.effect = dice.choice(["to", "push", "pop"]) if dice.chance(0.9, "stack") else "to"
        if t.effect == "pop":
            return
        around = [state for state in [t.source, *t.source.ancestors()] if state.children]
        t.targets = targets_inside(dice, around[0] if dice.chance(0.6) else dice.choice(around))
        if t.effect == "push":
            t.targets = t.targets[:1]
        t.reenter = all(target.inside(t.source) for target in t.targets) and dice.chance(0.25)
        t.suspend = t.effect == "push" and dice.chance(0.75, "suspend")
        t.clear = t.effect == "to" and "stack" in dice.features and dice.chance(0.5, "clear")

    def pair_push_with_pop(self):
        """Without a push, `pop` and `clear` mean nothing."""
        for t in [] if self.chart.has_stack() else self.chart.transitions():
            for branch in t.branches():
                branch.clear = False
                if branch.effect == "pop":
                    branch.effect, branch.targets = "to", targets_inside(self.dice, self.chart.root)
                    branch.reenter = bool(t.otherwise) and branch.points_inside()


def _put_on_budget(t):
    """Keeps a transition that can cause itself from firing for ever."""
    for branch in t.branches():
        branch.actions.append(SPEND)
        if t.trigger != "always" or not t.otherwise:
            branch.guard = both(HAS_BUDGET, branch.guard) if branch.guard else HAS_BUDGET
    if t.trigger == "always" and t.otherwise:
        t.value = both(HAS_BUDGET, t.value)


def _keys_tested(code):
    return set(re.findall(r"keys & \d+", code.text))


def _can_finish(state):
    if state.parallel:
        return bool(state.children) and all(map(_can_finish, state.children))
    return any(child.final for child in state.children)
