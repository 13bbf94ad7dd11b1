"""Random actions and functions, each as C and for the reference interpreter."""

from itertools import count

from behaviour.chart import EVENTS_WITH_ARGUMENT, Code, Function
from behaviour.random_values import as_int, call, constant, converted, mixed, read
from behaviour.reference import EarlyReturn
from behaviour.reference_steps import Event

# The host tops the budget up before each call, so loops that spend it end.
HAS_BUDGET = Code("spent < budget", lambda m: m.fields["spent"] < m.fields["budget"])
SPEND = Code("spent++", lambda m: m.fields.update(spent=m.fields["spent"] + 1))

# A guard that goes through this function shows in the log each time it is evaluated.
LOGGED = Function(
    "logged",
    "bool",
    ("id", "value"),
    [Code("note(id, value)", lambda m: m.note(m.arguments["id"], m.arguments["value"]))],
    Code("value != 0", lambda m: m.arguments["value"] != 0),
)


def on_budget(action):
    text = f"if ({HAS_BUDGET.text}) {{ {SPEND.text}; {action.text}; }}"
    return Code(text, lambda m: HAS_BUDGET.run(m) and m.perform([SPEND, action]))


def return_if(condition, value):
    def run(m):
        if condition.run(m):
            raise EarlyReturn(value and value.run(m))

    return Code(f"if ({condition.text}) return{f' {value.text}' if value else ''}", run)


class RandomActions:
    def __init__(self, dice, chart, values):
        self.dice, self.chart, self.values = dice, chart, values
        self.numbers = count(1)
        self.procedures = []  # the functions without a result

    def actions(self, scope):
        dice = self.dice
        actions = [self.note(scope)]
        if dice.chance(0.6 if len(scope.fields) > 1 else 0.25):
            actions.append(self.assignment(scope))
        if scope.timers and dice.chance(0.3):
            timer = dice.choice(list(scope.timers.values()))
            actions.append(self.start(timer, scope) if dice.chance(0.75) else self.stop(timer))
        if self.procedures and dice.chance(0.25):
            actions.append(self.values.some_call(dice.choice(self.procedures), scope))
        for way in ("call_back", "raise", "send") if scope.may_call_back else ("raise", "send"):
            if dice.chance(0.12, way):
                action = self.call_back() if way == "call_back" else self.post(way, scope)
                actions.append(on_budget(action) if dice.chance(0.95) else action)
        dice.shuffle(actions)
        return actions

    def note(self, scope):
        number, value = next(self.numbers), self.values.number(scope)
        return Code(f"note({number}, {value.text})", lambda m: m.note(number, value.run(m)))

    def assignment(self, scope):
        field = self.values.some_field(scope)
        value = converted(mixed(read(field), self.values.plain_number(scope)), field.type)
        return Code(f"{field.name} = {value.text}", lambda m: m.write(field, value.run(m)))

    def start(self, timer, scope):
        time = self.values.duration(scope, timer.in_frames)
        return Code(f"start {timer.name}({time.text})", lambda m: m.start_timer(timer, time.run(m)))

    def stop(self, timer):
        return Code(f"stop {timer.name}", lambda m: m.stop_timer(timer))

    def post(self, keyword, scope):
        name = self.dice.choice(self.chart.events + self.chart.internal * 2)
        argument = self.values.plain_number(scope)
        text = f"{keyword} {name}" + (f"({argument.text})" if name in EVENTS_WITH_ARGUMENT else "")

        def run(m):
            m.wait(m.raised if keyword == "raise" else m.sent, Event("on", name, argument.run(m)))

        return Code(text, run)

    def call_back(self):
        """The host sends an event, sets a field, or wrongly starts, stops, updates or draws."""
        phases = [phase.letter for phase in self.chart.phases]
        letter = self.dice.choice([*self.chart.events * 2, "A", "V", "S", "X", "U", *phases])
        value = self.dice.randrange(4)
        return Code(f"call_back('{letter}', {value})", lambda m: m.call(letter, value))

    def logged(self, guard):
        if LOGGED not in self.chart.functions:
            self.chart.functions.append(LOGGED)
        return call(LOGGED, [constant(next(self.numbers)), as_int(guard)])

    def add_function(self, scope):
        """It may call those added before it, and stands anywhere among them."""
        dice, values = self.dice, self.values
        result, parameters = dice.choice(["void", "int", "bool"]), ("p", "q")[: dice.randint(0, 2)]
        function = Function(f"f{next(self.numbers)}", result, parameters)
        scope = scope.with_parameters(parameters).but(may_call_back=False, may_read_stack=False)
        some_result = {
            "void": lambda: None,
            "int": lambda: mixed(values.number(scope), values.number(scope)),
            "bool": lambda: values.condition(scope),
        }[result]
        function.value = some_result()
        if result == "void":
            function.actions = self.actions(scope) + self.actions(scope)
        if dice.chance(0.4):
            early = return_if(values.condition(scope), some_result())
            function.actions.insert(dice.randint(0, len(function.actions)), early)
        (self.procedures if result == "void" else values.functions).append(function)
        self.chart.functions.insert(dice.randint(0, len(self.chart.functions)), function)
