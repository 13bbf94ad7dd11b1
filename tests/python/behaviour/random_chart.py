"""Seeded random machines over the whole language."""

from itertools import count

from behaviour.chart import EVENTS, FLAGS, INTERNAL_EVENTS, PHASES, Chart, Field, Node, Timer
from behaviour.random_actions import RandomActions
from behaviour.random_features import NEED_QUEUE, Dice
from behaviour.random_scope import Scope
from behaviour.random_states import grow, repeat_names, targets_inside
from behaviour.random_transitions import RandomTransitions
from behaviour.random_values import RandomValues, converted


def random_chart(seed, without=()):
    """`without` names features of `random_features` that the chart must not have."""
    dice = Dice(seed)
    dice.pick_features(without)
    return _Builder(dice, f"M{seed}").chart


class _Builder:
    def __init__(self, dice, name):
        self.dice = dice
        self.density = dice.choice([0.15, 0.6, 0.9, 0.9])  # of states that have an action
        self.numbers = count(1)
        self.chart = chart = self.bare_chart(name)
        self.values = RandomValues(dice, chart)
        self.code = RandomActions(dice, chart, self.values)
        self.moves = RandomTransitions(dice, chart, self.code, self.density)

        self.declare_timers(chart.root, Scope())
        scope = Scope().inside(chart.root)
        for _ in range(dice.randint(1, 5) if "functions" in dice.features else 0):
            self.code.add_function(scope)
        self.furnish(chart.root, scope)
        self.moves.pair_push_with_pop()
        if any(branch.suspend for branch in chart.branches()):
            chart.covered_phases = dice.some(chart.phases, "covered_phases")
        if "repeated_names" in dice.features:
            repeat_names(dice, chart)

    def bare_chart(self, name):
        dice, root = self.dice, Node("")
        grow(dice, root, dice.randint(2, 16), self.numbers)
        tick_clocks = ["10ms", "250us", "1s"] if "ticks" in dice.features else ["ms", "us"]
        needs_queue = dice.features & NEED_QUEUE
        return Chart(
            name,
            root,
            clock="seconds" if dice.chance(0.45) else dice.choice(tick_clocks),
            events=EVENTS[: dice.randint(2, 4)] if "on" in dice.features else (),
            internal=dice.some(INTERNAL_EVENTS, "internal"),
            phases=dice.some(PHASES, "phases"),
            crowd=dice.chance(0.15),
            queue=dice.choice([None, 2, 3, 20] if needs_queue else [None, 0]),
            stack=dice.choice([None, 1, 2, 3]),
            long_paths=dice.chance(0.5, "paths"),
        )

    def new_name(self, prefix, outer, own):
        """A fresh name, one that other states use too, or one that hides an outer name."""
        taken = {each.name for each in own}
        shared = [prefix] if prefix not in outer else []
        hiding = list(outer) if "hiding" in self.dice.features else []
        free = [name for name in shared + hiding if name not in taken]
        return self.dice.choice([f"{prefix}{next(self.numbers)}", *free])

    def declare_timers(self, state, outer):
        while len(state.timers) < 3 and self.dice.chance(0.3 if state.parent else 0.5, "timers"):
            name = self.new_name("t", outer.timers, state.timers)
            state.timers.append(Timer(name, state, in_frames=self.dice.chance(0.25)))

    def declare_data(self, state, outer):
        while len(state.data) < 3 and self.dice.chance(0.55, "data"):
            name = self.new_name("x", outer.fields, state.data)
            state.data.append(Field(name, state, self.dice.choice(["int", "int", "short"])))
        scope = outer.hiding(state)
        for field in state.data:
            if self.dice.chance(0.6):
                field.initial = converted(self.values.number(scope), field.type)
            scope = scope.with_fields([field])

    def some_actions(self, scope):
        return self.code.actions(scope) if self.dice.chance(self.density) else []

    def furnish(self, state, scope):
        """Fills in a state whose names are declared, and all inside it."""
        dice, chart = self.dice, self.chart
        # What an event from the host returns is open while the machine is at rest.
        resting = [child for child in chart.root.children if child.final]
        own = scope.but(may_call_back=state not in resting)
        state.enter = self.some_actions(own)
        # So is the moment in a move at which the stack changes.
        state.exit = self.some_actions(own.but(may_read_stack=False))
        for phase in chart.phases:
            seen = scope.with_parameters(filter(None, [phase.parameter]))
            if actions := self.some_actions(seen.but(may_call_back=not resting)):
                state.phase[phase.name] = actions
        if state.parent and dice.chance(0.4, "show"):
            state.show = dice.sample(FLAGS, dice.randint(1, 2))
        if not state.final:
            self.add_behaviour(state, scope)
        for timer in state.timers:
            others = [t.actions for t in state.transitions if t.actions]
            actions = dice.choice(others) if others and dice.chance(0.25) else state.enter
            actions.append(self.code.start(timer, scope))
        for child in state.children:
            self.declare_timers(child, scope)
            self.declare_data(child, scope)
            self.furnish(child, scope.inside(child))

    def add_behaviour(self, state, scope):
        dice, chart = self.dice, self.chart
        state.update = self.some_actions(scope) if dice.chance(0.5, "update") else []
        if state.parent and dice.chance(0.3, "defer"):
            state.defer = dice.sample(chart.events + chart.internal, dice.randint(1, 2))
        for node in [state, *state.histories] if state.children else []:
            if dice.chance(0.4, "initial"):
                node.initial = targets_inside(dice, state, own_history=node is state)
                node.initial_actions = self.code.actions(scope) if dice.chance(0.5) else []
        amount = dice.randint(0, 2) if state.children else dice.randint(1, 4)
        state.transitions = [self.moves.transition(state, scope) for _ in range(amount)]
