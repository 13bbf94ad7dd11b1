"""The reference interpreter's steps: choosing transitions, waiting events, and settling."""

from dataclasses import dataclass

from behaviour.reference_moves import Moves

MAX_STEPS = 1000
DEFAULT_CAPACITY = 8


@dataclass(eq=False)
class Event:
    trigger: str
    subject: object
    argument: int = 0
    due: bool = False  # for a kept event: there was a move since it was last offered


class Steps(Moves):
    """A subclass supplies `fault` and `fields`."""

    def __init__(self, chart):
        super().__init__(chart)
        self.watched = chart.watched()
        self.awaited = chart.subjects("done") | chart.subjects("timeout")  # the rest take no step
        self.halted = False  # a push or pop failed during this call
        self.event = None
        self.seen = {}

    def forget(self):
        super().forget()
        self.raised, self.kept, self.sent = [], [], []

    def awake(self):
        resting = any(state.final and state in self.active for state in self.root.children)
        return bool(self.active) and not resting

    def perform(self, actions):
        for action in actions:
            action.run(self)

    def holds(self, condition):
        return condition is None or condition.run(self)

    # Settling

    def settle(self):
        steps = 0
        while self.awake():
            self.notice_changes()
            if steps > MAX_STEPS:
                self.raised, self.sent = [], []
                for state in self.active:
                    self.visits[state].timeouts.clear()
                self.fault("LIVELOCK")
                return
            if self.halted or not self.step():
                return
            steps += 1
        self.raised, self.kept, self.sent = [], [], []

    def step(self):
        due = [place for place, event in enumerate(self.kept) if event.due]
        if selected := self.select(self.first_always):
            self.take(selected)
        elif timer := self.next_timeout():
            self.visits[timer.owner].timeouts.remove(timer)
            self.offer(Event("timeout", timer))
        elif self.raised:
            self.offer(self.raised.pop(0))
        elif due:
            self.offer(self.kept.pop(due[0]), due[0])
        elif self.sent:
            self.offer(self.sent.pop(0))
        else:
            return False
        return True

    def next_timeout(self):
        timers = (t for state in self.active_in_order() for t in state.timers if t in self.awaited)
        return next((t for t in timers if t in self.visits[t.owner].timeouts), None)

    # Choosing

    def select(self, ask):
        """Each leaf's answer, or that of its nearest ancestor with one."""
        selected = []
        for leaf in self.leaves():
            answer = next(filter(None, map(ask, [leaf, *leaf.ancestors()])), None)
            if answer and answer not in selected:
                selected.append(answer)
        return selected

    def choose(self, t):
        """The first branch whose guard holds, or None."""
        return next((branch for branch in t.branches() if self.holds(branch.guard)), None)

    def first_always(self, state):
        for t in self.unheld(state, "always"):
            if t.trigger == "always" and self.holds(t.value) and (branch := self.choose(t)):
                return branch
        return None

    def first_for_event(self, state):
        event = self.event
        for t in state.transitions:
            listens = t.trigger == event.trigger and event.subject in self.chart.heard(t)
            if listens and (branch := self.choose(t)):
                return branch
        return "defer" if event.trigger == "on" and event.subject in state.defer else None

    def unheld(self, state, trigger):
        """A state's transitions, one at a time, less those that the hold rule passes over."""
        holding = False
        for t in state.transitions:
            if t.trigger == trigger and t.points_inside() and not t.reenter:
                if not holding and self.holds(t.value) and self.holds(t.guard):
                    holding = all(self.is_held(t, place) for place in t.places())
                if holding:
                    continue
            yield t

    def is_held(self, t, place):
        return place in self.active or (t.effect == "push" and self.is_covered(place))

    def offer(self, event, place_among_kept=None):
        self.event = event
        answers = self.select(self.first_for_event)
        if answers == ["defer"]:
            event.due = False
            return self.wait(self.kept, event, place_among_kept)
        if answers:
            self.take([t for t in answers if t != "defer"])
        return bool(answers)

    def take(self, selected):
        effect = selected[0].effect
        full = effect == "push" and len(self.stack) == (self.chart.stack or DEFAULT_CAPACITY)
        if full or (effect == "pop" and not self.stack):
            self.fault("STACK_FULL" if full else "STACK_EMPTY")
            self.halted = True
            return
        transitions = self.without_conflicts(selected)
        self.take_together(transitions)
        for event in self.kept:
            event.due = event.due or any(t.effect for t in transitions)

    # Waiting events

    def wait(self, line, event, place=None):
        if self.is_full():
            self.fault("QUEUE_FULL")
            return False
        line.insert(len(line) if place is None else place, event)
        return True

    def is_full(self):
        return len(self.raised + self.kept + self.sent) >= (self.chart.queue or DEFAULT_CAPACITY)

    def signal(self, trigger, subject):
        """A full queue still takes one of each."""
        is_waiting = any((e.trigger, e.subject) == (trigger, subject) for e in self.raised)
        if not (self.is_full() and is_waiting):
            self.raised.append(Event(trigger, subject))

    def notice_changes(self):
        changed = [name for name in self.watched if self.fields[name] != self.seen[name]]
        for name in changed:
            self.seen[name] = self.fields[name]
            self.signal("changed", name)
        return bool(changed)

    def entered(self, state):
        for outer in state.ancestors() if state.final else []:
            if outer is not state.parent and not (outer.parallel and self.finished(outer)):
                break
            if outer.name in self.awaited:
                self.signal("done", outer.name)

    def finished(self, state):
        if state.parallel:
            return all(self.finished(region) for region in state.children)
        return any(child.final and child in self.active for child in state.children)
