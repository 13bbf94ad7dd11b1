"""The reference interpreter, as a host and a chart's code see it. It logs what `driver` logs.

Beneath it lie `reference_frames`, `reference_steps` and `reference_moves`, in that order.
"""

from behaviour.chart import EVENTS, EVENTS_WITH_ARGUMENT
from behaviour.chart_names import state_name
from behaviour.reference_frames import Frames
from behaviour.reference_steps import Event


class EarlyReturn(Exception):  # noqa: N818 (it is no error)
    """A `return` among a function's actions. Its one argument is the result."""


class Reference(Frames):
    def __init__(self, chart):
        super().__init__(chart)
        self.fields = {"keys": 0, "level": 0, "budget": 0, "count": 0, "spent": 0}
        self.arguments = {}  # of the function or the phase that is running
        self.log = []
        self.busy = False

    # What a chart's code does

    def read(self, field):
        return self.visits[field.owner].data[field] if field.owner else self.fields[field.name]

    def write(self, field, value):
        if field.owner:
            self.visits[field.owner].data[field] = value
        else:
            self.fields[field.name] = value

    def run_function(self, function, values):
        outer = self.arguments
        self.arguments = dict(zip(function.parameters, values, strict=True))
        try:
            self.perform(function.actions)
            return function.value and function.value.run(self)
        except EarlyReturn as early:
            return early.args[0]
        finally:
            self.arguments = outer

    # What the host sees

    def fault(self, name):
        self.log.append(f"fault {name}")

    def bits(self, test):
        return "".join("01"[test(state)] for state in self.order[1:])

    def active_bits(self):
        return self.bits(self.active.__contains__)

    def note(self, number, value):
        self.log.append(f"note {number} {int(value)} in {self.active_bits()}")

    def status(self):
        leaf = state_name(self.chart, self.leaves()[0]) if self.active else "-"
        shown = {flag for state in self.active for flag in state.show}
        words = [leaf, "in", self.active_bits(), "count", self.fields["count"]]
        words += [flag for flag in self.chart.flags() if flag in shown]
        words += ["due", self.next_due()] if self.chart.has_timers() else []
        if self.chart.has_stack():
            places = [self.order.index(covered.leaf) for covered in self.stack]
            words += ["depth", len(places), "stack", *places, 0]
            words += ["covered", self.bits(self.is_covered)]
        return " ".join(map(str, words))

    # What the host does

    def command(self, call, value):
        """One line of a script, and the status that follows it."""
        self.log.append(f"> {call} {value}")
        self.fields["budget"] = self.fields["spent"] + 3
        self.busy, self.halted = False, False
        self.call(call, value)
        self.log.append(self.status())

    def call(self, call, value):
        """A call from the host, which may be inside an action. `driver` lists the letters."""
        phases = {phase.letter: phase for phase in self.chart.phases}
        if call in "KL":
            self.fields["keys" if call == "K" else "level"] = value
        elif call == "V":
            self.set_level(value)
        elif call.lower() in EVENTS:
            argument = value if call.lower() in EVENTS_WITH_ARGUMENT else 0
            self.log.append(f"returned {int(self.on(Event('on', call.lower(), argument)))}")
        elif self.busy:
            self.fault("REENTERED")
        elif call in phases:
            self.busy = True
            self.run_phase(phases[call], value)
        else:
            self.busy = True
            {"S": self.start, "X": self.stop, "U": lambda: self.update(value)}[call]()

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

    def run_phase(self, phase, value):
        def run(states):
            for state in states:
                self.perform(state.phase.get(phase.name, []))

        self.arguments = {phase.parameter: value}
        waiting = self.active_in_order()
        for covered in self.stack if phase in self.chart.covered_phases else []:
            if covered.suspended:
                around = [state for state in waiting if covered.suspended[0].inside(state)]
                waiting = [state for state in waiting if state not in around]
                run(around)
                with self.seen_from(covered):
                    run(covered.suspended)
        run(waiting)
        self.settle()
