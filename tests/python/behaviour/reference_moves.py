"""The reference interpreter's moves: which states they exit and enter, and in what order.

It follows appendix D of W3C SCXML 1.0, with the stack added. It is meant to be plain, not fast,
and shares nothing with the generator.
"""

from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field
from typing import NamedTuple


@dataclass
class Visit:
    """What a state holds from one entry on."""

    data: dict = field(default_factory=dict)  # by Field
    running: dict = field(default_factory=dict)  # what is left, by Timer
    timeouts: set = field(default_factory=set)  # the Timers that ran out and were not heard yet
    countdowns: dict = field(default_factory=dict)  # what is left, by `after` or `every`
    overdue: set = field(default_factory=set)  # those of them that have fallen due

    def snapshot(self):
        return Visit(**{name: copy(value) for name, value in vars(self).items()})


class Covered(NamedTuple):
    """An entry of the stack. `suspended` is outermost first, and empty after a plain push."""

    leaf: object
    suspended: list
    visits: dict  # of the leaf and all states around it, as the push left them


@dataclass
class EntrySet:
    states: set = field(default_factory=set)
    default_actions: dict = field(default_factory=dict)  # by the state whose children they choose


class Moves:
    """The active states. A subclass supplies `perform`, `entered` and `resumed`."""

    def __init__(self, chart):
        self.chart = chart
        self.root = chart.root
        self.order = chart.root.preorder()
        self.forget()

    def forget(self):
        self.active = set()
        self.remembered = {}
        self.stack = []
        self.visits = {}  # each state's latest, which outlasts its exit

    def active_in_order(self):
        return [state for state in self.order if state in self.active]

    def leaves(self):
        return [state for state in self.active_in_order() if not state.children]

    def domain(self, t):
        """The state inside which a move exits everything."""
        targets = t.targets
        if t.effect == "pop":
            targets = self.stack[-1].suspended[:1] or [self.stack[-1].leaf]
        stays_inside = all(target.inside(t.source) for target in targets)
        if stays_inside and not t.reenter and not t.source.parallel:
            return t.source
        for outer in t.source.ancestors():
            if not outer.parallel and all(target.inside(outer) for target in targets):
                return outer
        return self.root

    def exit_set(self, t):
        return self.active_inside(self.domain(t)) if t.effect else set()

    def active_inside(self, outer):
        return {state for state in self.active if state.inside(outer)}

    def without_conflicts(self, selected):
        kept = []
        for t in selected:
            rivals = [other for other in kept if self.exit_set(t) & self.exit_set(other)]
            if all(t.source.inside(rival.source) for rival in rivals):
                kept = [other for other in kept if other not in rivals] + [t]
        return kept

    def take_together(self, transitions):
        moves = [(t, self.domain(t)) for t in transitions if t.effect]
        leaving = set().union(*(self.active_inside(domain) for _, domain in moves))
        first = transitions[0]  # a machine with a stack has no regions, so this is the only one
        popped = self.stack.pop() if first.effect == "pop" else None
        if first.effect == "push":
            self.cover(leaving if first.suspend else set())
        if first.clear:
            self.unwind(leaving)
        elif not first.suspend:
            self.exit_states(leaving, set(self.active))
        for t in transitions:
            self.perform(t.actions)
        if first.suspend:
            self.keep_visits(self.stack[-1])
        if popped:
            self.uncover(popped, moves[0][1])
        else:
            self.enter_targets([(t.targets, domain) for t, domain in moves])

    # Exits

    def exit_states(self, leaving, were_active):
        for state in reversed(self.order):
            if state in leaving:
                for history in state.histories:
                    self.remember(history, were_active)
                self.perform(state.exit)
                self.visits[state].running.clear()
                self.active.remove(state)

    def remember(self, history, were_active):
        if history.history == "deep":
            candidates = [state for state in history.parent.preorder() if not state.children]
        else:
            candidates = history.parent.children
        self.remembered[history] = [state for state in candidates if state in were_active]

    # The stack

    def cover(self, suspending):
        suspended = [state for state in self.order if state in suspending]
        self.stack.append(Covered(self.leaves()[0], suspended, {}))
        self.active -= suspending

    def keep_visits(self, covered):
        for state in covered.leaf.lineage():
            covered.visits[state] = self.visits[state].snapshot()

    def is_covered(self, state):
        return any(state in covered.leaf.lineage() for covered in self.stack)

    @contextmanager
    def seen_from(self, covered):
        """Suspended states have their own copies, and share only what is active around them."""
        live = self.visits
        shared = {state: live[state] for state in self.active if state not in covered.suspended}
        self.visits = covered.visits | shared
        yield
        self.visits = live

    def uncover(self, covered, domain):
        for state in covered.leaf.lineage():
            if state in covered.suspended:
                self.active.add(state)
                self.visits[state] = covered.visits[state]
                self.resumed(state)
            elif state.inside(domain):
                self.enter_state(state)

    def unwind(self, leaving):
        """Empties the stack, top first, while it exits the states in `leaving`."""
        were_active = set(self.active)
        while self.stack:
            covered = self.stack.pop()
            if covered.suspended:
                above = {s for s in leaving & self.active if not covered.suspended[0].inside(s)}
                self.exit_states(above, were_active)
                with self.seen_from(covered):
                    still_active = self.active
                    self.active = set(covered.leaf.lineage())
                    self.exit_states(set(covered.suspended), set(self.active))
                    self.active = still_active
        self.exit_states(leaving & self.active, were_active)

    # Entries

    def enter_machine(self):
        entry = EntrySet()
        self.add_with_descendants(self.root, entry)
        self.enter_states(entry)

    def enter_targets(self, moves):
        entry = EntrySet()
        for targets, domain in moves:
            self.add_targets(targets, domain, entry)
            self.add_other_regions(domain, entry)
        self.enter_states(entry)

    def enter_states(self, entry):
        for state in self.order:
            if state in entry.states:
                self.enter_state(state)
            self.perform(entry.default_actions.get(state, []))

    def enter_state(self, state):
        self.active.add(state)
        visit = self.visits[state] = Visit()
        for each in state.data:
            visit.data[each] = each.initial.run(self) if each.initial else 0
        self.perform(state.enter)
        self.entered(state)

    def add_targets(self, targets, outer, entry):
        for target in targets:
            self.add_with_descendants(target, entry)
        for target in targets:
            for ancestor in target.ancestors():
                if ancestor.inside(outer):
                    entry.states.add(ancestor)
                    self.add_other_regions(ancestor, entry)

    def add_other_regions(self, state, entry):
        for region in state.children if state.parallel else []:
            if not any(s is region or s.inside(region) for s in entry.states):
                self.add_with_descendants(region, entry)

    def add_with_descendants(self, node, entry):
        if node.history:
            outer = node.parent
            targets, actions = self.history_targets(node)
        else:
            entry.states.add(node)
            outer = node
            targets, actions = node.initial or first_child(node), node.initial_actions
        entry.default_actions.setdefault(outer, []).extend(actions)
        self.add_targets(targets, outer, entry)
        self.add_other_regions(outer, entry)

    def history_targets(self, history):
        parent = history.parent
        if history in self.remembered:
            return self.remembered[history], []
        if history.initial:
            return history.initial, history.initial_actions
        if parent.initial and not set(parent.initial) & set(parent.histories):
            return parent.initial, parent.initial_actions
        return first_child(parent), []


def first_child(state):
    return [] if state.parallel else state.children[:1]
