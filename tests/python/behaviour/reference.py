"""The reference interpreter: frames, events and settling. It logs what `driver` makes the C log."""

from dataclasses import dataclass

from behaviour.chart import EVENTS, EVENTS_WITH_ARGUMENT
from behaviour.reference_moves import Moves

MAX_STEPS = 1000
DEFAULT_CAPACITY = 8


@dataclass(eq=False)
class Event:
    trigger: str
    subject: str
    argument: int = 0
    due: bool = False  # for a kept event: there was a move since it was last offered


class Reference(Moves):
    def __init__(self, chart):
        super().__init__(chart)
        self.fields = {"keys": 0, "level": 0, "budget": 0, "count": 0, "spent": 0}
        self.watched = chart.watched()
        self.awaited = chart.subjects("done")
        self.log = []
        self.busy = False
        self.halted = False  # a push or pop failed during this call
        self.event = None
        self.dt = 0
        self.seen = {}
        self.waiting_for_frame = set()

    def forget(self):
        super().forget()
        self.raised, self.kept, self.sent = [], [], []

    def awake(self):
        resting = any(state.final and state in self.active for state in self.root.children)
        return bool(self.active) and not resting

    def fault(self, name):
        self.log.append(f"fault {name}")

    def perform(self, actions):
        for action in actions:
            action.run(self)

    def holds(self, condition):
        return condition is None or condition.run(self)

    # What the host sees and does

    def active_bits(self):
        return "".join("01"[state in self.active] for state in self.order[1:])

    def note(self, number, value):
        self.log.append(f"note {number} {int(value)} in {self.active_bits()}")

    def command(self, call, value):
        """One line of a script, and the status that follows it."""
        self.log.append(f"> {call} {value}")
        self.fields["budget"] = self.fields["spent"] + 3
        self.busy, self.halted = False, False
        self.call(call, value)
        self.log.append(self.status())

    def call(self, call, value):
        """A call from the host, which may be inside an action. `driver` lists the letters."""
        if call in "KL":
            self.fields["keys" if call == "K" else "level"] = value
        elif call == "V":
            self.set_level(value)
        elif call.lower() in EVENTS:
            argument = value if call.lower() in EVENTS_WITH_ARGUMENT else 0
            self.log.append(f"returned {int(self.on(Event('on', call.lower(), argument)))}")
        elif self.busy:
            self.fault("REENTERED")
        else:
            self.busy = True
            {"S": self.start, "X": self.stop, "U": lambda: self.update(value)}[call]()

    def status(self):
        leaf = self.leaves()[0].name if self.active else "-"
        shown = {flag for state in self.active for flag in state.show}
        words = [leaf, "in", self.active_bits(), "count", self.fields["count"]]
        words += [flag for flag in self.chart.flags() if flag in shown]
        words += ["due", self.next_due()] if self.chart.has_timers() else []
        words += ["depth", len(self.stack)] if self.chart.has_stack() else []
        return " ".join(map(str, words))

    def next_due(self):
        live = {t: n for t, n in self.timers.items() if t.source in self.active and n is not None}
        if not live or not self.awake():
            return -1
        return min(0 if t.in_frames else max(left, 0) for t, left in live.items())

    def start(self):
        self.stop()
        self.seen = {name: self.fields[name] for name in self.watched}
        self.enter_machine()
        self.settle()

    def stop(self):
        self.unwind(set(self.active))
        self.forget()

    def set_level(self, value):
        self.fields["level"] = value
        if not self.busy and self.awake() and self.notice_changes():
            self.busy = True
            self.settle()

    def on(self, event):
        if self.busy:
            return self.wait(self.sent, event)
        if not self.awake():
            return False
        self.busy = True
        handled = self.offer(event)
        self.settle()
        return handled

    def update(self, dt):
        if dt < 0:
            self.fault("BAD_DT")
            return
        if self.awake() and self.notice_changes():
            self.settle()
        if self.awake():
            self.dt = dt
            self.waiting_for_frame = set(self.active)
            self.run_case(self.root)
            self.settle()

    # Frames

    def run_case(self, state):
        for t in state.transitions:
            if self.timers.get(t) is not None:
                self.timers[t] -= 1 if t.in_frames else self.dt
        self.perform(state.update)
        for t in self.unheld(state, "when"):
            if self.try_in_frame(t) and t.effect:
                return
        for child in state.children:
            if child in self.active and child in self.waiting_for_frame:
                self.run_case(child)

    def try_in_frame(self, t):
        if t.trigger == "when":
            due = self.holds(t.value)
        else:
            due = self.timers.get(t) is not None and self.timers[t] <= 0
        fires = due and self.holds(t.guard)
        if fires and t.trigger == "after":
            self.timers[t] = None
        if fires and not t.effect:
            self.take([t])
        if due and t.trigger == "every":
            period, late = self.duration(t), -self.timers[t]
            self.timers[t] = period - late % period if period > 0 else 0
        if fires and t.effect:
            self.take([t])
        return fires

    def duration(self, t):
        """Nothing can fall due sooner than the next frame."""
        return max(t.value.run(self), 1 if t.in_frames else 0)

    def unheld(self, state, trigger):
        """A state's transitions, one at a time, less those that the hold rule passes over."""
        holding = False
        for t in state.transitions:
            places = [target.parent if target.history else target for target in t.targets]
            points_inside = places and all(place.inside(state) for place in places)
            if t.trigger == trigger and points_inside and not t.reenter:
                if not holding and self.holds(t.value) and self.holds(t.guard):
                    holding = all(self.is_held(t, place) for place in places)
                if holding:
                    continue
            yield t

    def is_held(self, t, place):
        covered = any(c.leaf is place or c.leaf.inside(place) for c in self.stack)
        return place in self.active or (t.effect == "push" and covered)

    # Steps

    def settle(self):
        steps = 0
        while self.awake():
            self.notice_changes()
            if steps > MAX_STEPS:
                self.raised, self.sent = [], []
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
        elif self.raised:
            self.offer(self.raised.pop(0))
        elif due:
            self.offer(self.kept.pop(due[0]), due[0])
        elif self.sent:
            self.offer(self.sent.pop(0))
        else:
            return False
        return True

    def select(self, ask):
        """Each leaf's answer, or that of its nearest ancestor with one."""
        selected = []
        for leaf in self.leaves():
            answer = next(filter(None, map(ask, [leaf, *leaf.ancestors()])), None)
            if answer and answer not in selected:
                selected.append(answer)
        return selected

    def first_always(self, state):
        for t in self.unheld(state, "always"):
            if t.trigger == "always" and self.holds(t.value) and self.holds(t.guard):
                return t
        return None

    def first_for_event(self, state):
        event = self.event
        for t in state.transitions:
            if t.trigger == event.trigger and event.subject in t.subjects and self.holds(t.guard):
                return t
        return "defer" if event.trigger == "on" and event.subject in state.defer else None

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
        self.waiting_for_frame.discard(state)
        for t in state.transitions:
            if t.trigger in ("after", "every"):
                self.timers[t] = self.duration(t)
        for outer in state.ancestors() if state.final else []:
            if outer is not state.parent and not (outer.parallel and self.finished(outer)):
                break
            if outer.name in self.awaited:
                self.signal("done", outer.name)

    def finished(self, state):
        if state.parallel:
            return all(self.finished(region) for region in state.children)
        return any(child.final and child in self.active for child in state.children)
