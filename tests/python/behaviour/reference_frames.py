"""The reference interpreter's frames and timers."""

from behaviour.reference_steps import Steps


class Frames(Steps):
    def __init__(self, chart):
        super().__init__(chart)
        self.dt = 0
        self.carried = 0  # by how much the `after` that is moving was late
        self.arrived = set()  # the states entered or resumed since this was last emptied
        self.uncounted = set()  # the states whose `after` and `every` count zero in this frame

    def update(self, dt):
        if dt < 0:
            self.fault("BAD_DT")
            return
        if not self.awake():
            return
        self.dt, self.arrived = dt, set()
        ran_out = self.count_named_timers()
        if self.notice_changes() or ran_out:
            self.settle()
        self.uncounted, self.arrived = self.arrived if ran_out else set(), set()
        if self.awake():
            self.run_case(self.root)
            self.settle()

    def next_due(self):
        visits = [self.visits[state] for state in self.active]
        live = [item for v in visits for item in (*v.countdowns.items(), *v.running.items())]
        if not live or not self.awake():
            return -1
        return min(0 if timer.in_frames else max(left, 0) for timer, left in live)

    # Named timers

    def start_timer(self, timer, duration):
        self.stop_timer(timer)
        self.visits[timer.owner].running[timer] = max(duration, 0)

    def stop_timer(self, timer):
        self.visits[timer.owner].running.pop(timer, None)
        self.visits[timer.owner].timeouts.discard(timer)

    def is_running(self, timer):
        return timer in self.visits[timer.owner].running

    def remaining(self, timer):
        return self.visits[timer.owner].running.get(timer, 0)

    def count_named_timers(self):
        """Whether any ran out."""
        ran_out = False
        for visit in (self.visits[state] for state in self.active):
            for timer in list(visit.running):
                visit.running[timer] -= 1 if timer.in_frames else self.dt
                if visit.running[timer] <= 0:
                    del visit.running[timer]
                    visit.timeouts.add(timer)
                    ran_out = True
        return ran_out

    # A state's turn

    def run_case(self, state):
        lateness = self.count_down(state)
        self.perform(state.update)
        for t in self.unheld(state, "when"):
            branch = self.try_in_frame(t, lateness.get(t, 0))
            if branch and branch.effect:
                return
        for child in state.children:
            if child in self.active and child not in self.arrived:
                self.run_case(child)

    def count_down(self, state):
        """By how much each `after` and `every` that falls due now is late."""
        visit = self.visits[state]
        for t in [] if state in self.uncounted else visit.countdowns:
            if not t.in_frames:
                visit.countdowns[t] -= self.dt
            elif visit.countdowns[t] > 0 or t in visit.overdue:  # zero frames is not a frame late
                visit.countdowns[t] -= 1
        due = {t: -left for t, left in visit.countdowns.items() if left <= 0}
        lateness = {t: late for t, late in due.items() if t not in visit.overdue}
        visit.overdue.update(due)
        return lateness

    def try_in_frame(self, t, late):
        """The branch that fires, or None."""
        countdowns = self.visits[t.source].countdowns
        due = self.holds(t.value) if t.trigger == "when" else countdowns.get(t, 1) <= 0
        branch = self.choose(t) if due else None
        if branch and t.trigger == "after":
            del countdowns[t]
        if branch and not branch.effect:
            self.take([branch])
        if due and t.trigger == "every":
            period, behind = t.value.run(self), -countdowns[t]
            countdowns[t] = period - behind % period if period > 0 else 0
            self.visits[t.source].overdue.discard(t)
        if branch and branch.effect:
            self.carried = late if t.carry and not t.in_frames else 0
            self.take([branch])
            self.carried = 0
        return branch

    def entered(self, state):
        self.arrived.add(state)
        for t in state.transitions:
            if t.trigger in ("after", "every"):
                carried = self.carried if t.trigger == "after" and not t.in_frames else 0
                self.visits[state].countdowns[t] = max(t.value.run(self) - carried, 0)
        super().entered(state)

    def resumed(self, state):
        self.arrived.add(state)
