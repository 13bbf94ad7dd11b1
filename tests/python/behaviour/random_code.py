"""Random conditions, durations and actions, each as C and for the reference interpreter."""

from itertools import count

from behaviour.chart import EVENTS_WITH_ARGUMENT, TICKS_PER_SECOND, Code
from behaviour.reference import Event

# The host tops the budget up before each call, so loops that spend it end.
HAS_BUDGET = Code("spent < budget", lambda m: m.fields["spent"] < m.fields["budget"])
SPEND = Code("spent++", lambda m: m.fields.update(spent=m.fields["spent"] + 1))
COUNT_UP = Code(
    "count = (count + 1) % 6", lambda m: m.fields.update(count=(m.fields["count"] + 1) % 6)
)
ARGUMENT = Code("n", lambda m: m.event.argument)


def both(a, b):
    return Code(f"({a.text}) && ({b.text})", lambda m: a.run(m) and b.run(m))


def on_budget(action):
    text = f"if ({HAS_BUDGET.text}) {{ {SPEND.text}; {action.text}; }}"
    return Code(text, lambda m: HAS_BUDGET.run(m) and m.perform([SPEND, action]))


class RandomCode:
    def __init__(self, rng, chart, features):
        self.rng, self.chart, self.features = rng, chart, features
        self.states = chart.states()
        self.numbers = count(1)

    def is_in(self):
        state = self.rng.choice(self.states)
        return Code(f"in({state.name})", lambda m: state in m.active)

    def simple_condition(self, has_argument):
        bit, limit = 1 << self.rng.randrange(4), self.rng.randint(1, 4)
        key = Code(f"(keys & {bit}) != 0", lambda m: m.fields["keys"] & bit != 0)
        low = Code(f"count < {limit}", lambda m: m.fields["count"] < limit)
        odd = Code("n % 2 == 1", lambda m: m.event.argument % 2 == 1)
        return self.rng.choice([key, key, key, low, self.is_in()] + [odd, odd] * has_argument)

    def condition(self, has_argument=False):
        a, b = self.simple_condition(has_argument), self.simple_condition(has_argument)
        negated = Code(f"not ({a.text})", lambda m: not a.run(m))
        either = Code(f"{a.text} || {b.text}", lambda m: a.run(m) or b.run(m))
        pairs = [either, both(a, b)] if a.text != b.text else []
        return self.rng.choice([a, a, a, negated, *pairs])

    def duration(self, in_frames):
        clock, ticks = self.chart.clock, self.rng.randint(1, 3 if in_frames else 7)
        if in_frames:
            literal, expression = f"{ticks} frames", "count frames"
        elif clock == "seconds":
            literal = f"{ticks / TICKS_PER_SECOND}s"
            expression = f"(float)count / {TICKS_PER_SECOND}.0f"
        else:
            literal, expression = f"{ticks}{clock}", "count"
        if self.rng.random() < 0.3:
            return Code(expression, lambda m: m.fields["count"])
        return Code(literal, lambda m: ticks)

    def note(self, has_argument=False):
        number = next(self.numbers)
        value = ARGUMENT if has_argument else self.is_in()
        return Code(f"note({number}, {value.text})", lambda m: m.note(number, value.run(m)))

    def actions(self, has_argument=False, *, may_call_back=True):
        actions = [self.note(has_argument)]
        if self.rng.random() < 0.25:
            actions.append(COUNT_UP)
        ways = {"raise", "send", "call_back"} if may_call_back else {"raise", "send"}
        for way in sorted(ways & self.features):
            if self.rng.random() < 0.12:
                action = self.call_back() if way == "call_back" else self.post(way)
                actions.append(on_budget(action) if self.rng.random() < 0.95 else action)
        self.rng.shuffle(actions)
        return actions

    def post(self, keyword):
        name, argument = self.rng.choice(self.chart.events), self.rng.randrange(10)
        text = f"{keyword} {name}" + (f"({argument})" if name in EVENTS_WITH_ARGUMENT else "")

        def run(m):
            m.wait(m.raised if keyword == "raise" else m.sent, Event("on", name, argument))

        return Code(text, run)

    def call_back(self):
        """The host sends an event, sets a field, or wrongly starts, stops or updates."""
        call = self.rng.choice([*self.chart.events * 2, "A", "V", "S", "X", "U"])
        value = self.rng.randrange(4)
        return Code(f"call_back('{call}', {value})", lambda m: m.call(call, value))
