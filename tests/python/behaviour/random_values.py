"""Random numbers, conditions and durations, each as C and for the reference interpreter.

None has a side effect, so C may evaluate them in any order. No number is negative.
"""

from behaviour.chart import TICKS, TICKS_PER_SECOND, Code


def constant(number):
    return Code(str(number), lambda m: number)


def read(field):
    return Code(field.name, lambda m: m.read(field))


def both(a, b):
    return Code(f"({a.text}) && ({b.text})", lambda m: a.run(m) and b.run(m))


def as_int(condition):
    return Code(f"(int)({condition.text})", lambda m: int(condition.run(m)))


def mixed(a, b):
    """A small number that depends on both."""
    return Code(f"({a.text} + {b.text} + 1) % 6", lambda m: (a.run(m) + b.run(m) + 1) % 6)


def converted(number, c_type):
    return number if c_type == "int" else Code(f"({c_type})({number.text})", number.run)


def call(function, arguments):
    text = f"{function.name}({', '.join(argument.text for argument in arguments)})"
    return Code(text, lambda m: m.run_function(function, [a.run(m) for a in arguments]))


class RandomValues:
    def __init__(self, dice, chart):
        self.dice, self.chart = dice, chart
        self.states = chart.states()
        self.functions = []  # those that have a result and no side effect

    def some_field(self, scope):
        """The innermost ones are the likeliest."""
        fields = list(scope.fields.values())
        return self.dice.choice(fields + fields[-2:])

    def some_call(self, function, scope):
        return call(function, [self.plain_number(scope) for _ in function.parameters])

    def calls(self, result, scope):
        return [self.some_call(f, scope) for f in self.functions if f.result == result]

    # Numbers

    def plain_number(self, scope):
        fields = [read(self.some_field(scope))] * 2 if scope.fields else []
        return self.dice.choice([constant(self.dice.randrange(6)), *fields, *scope.arguments])

    def number(self, scope):
        own = [read(field) for field in scope.fields.values() if field.owner]
        left = [self.ticks_left(timer) for timer in scope.timers.values()]
        rare = [as_int(self.question(scope)), self.plain_number(scope), *self.calls("int", scope)]
        return self.dice.choice(rare + (own * 2 + left + list(scope.arguments)) * 2)

    def ticks_left(self, timer):
        text = f"(int)remaining({timer.name})"
        if self.chart.clock == "seconds" and not timer.in_frames:
            text = f"(int)(remaining({timer.name}) * {TICKS_PER_SECOND})"
        return Code(text, lambda m: m.remaining(timer))

    # Conditions

    def question(self, scope):
        """`in`, `covered` or `running`."""
        state = self.dice.choice(self.states)
        if scope.timers and self.dice.chance(0.5):
            timer = self.dice.choice(list(scope.timers.values()))
            return Code(f"running({timer.name})", lambda m: m.is_running(timer))
        if scope.may_read_stack and self.dice.chance(0.5, "covered"):
            return Code(f"covered(${state.name})", lambda m: m.is_covered(state))
        return Code(f"in(${state.name})", lambda m: state in m.active)

    def simple_condition(self, scope):
        bit, limit = 1 << self.dice.randrange(4), self.dice.randint(1, 4)
        field = self.some_field(scope)
        key = Code(f"(keys & {bit}) != 0", lambda m: m.fields["keys"] & bit != 0)
        low = Code(f"{field.name} < {limit}", lambda m: m.read(field) < limit)
        choices = [key, key, key, low, self.question(scope), *self.calls("bool", scope)]
        choices += [_is_odd(argument) for argument in scope.arguments] * 2
        timers = [timer for timer in scope.timers.values() if not timer.in_frames]
        if timers and self.dice.chance(0.5, "times"):
            timer = self.dice.choice(timers)
            text = f"remaining({timer.name}) < {self.time(limit)}"
            choices.append(Code(text, lambda m: m.remaining(timer) < limit))
        return self.dice.choice(choices)

    def condition(self, scope):
        a, b = self.simple_condition(scope), self.simple_condition(scope)
        negated = Code(f"not ({a.text})", lambda m: not a.run(m))
        either = Code(f"{a.text} || {b.text}", lambda m: a.run(m) or b.run(m))
        pairs = [either, both(a, b)] if a.text != b.text else []
        return self.dice.choice([a, a, a, negated, *pairs])

    # Durations

    def time(self, ticks):
        length, unit = TICKS[self.chart.clock]
        return f"{ticks * length}{unit}"

    def duration(self, scope, in_frames):
        ticks = self.dice.randint(1, 3 if in_frames else 7)
        if not in_frames and self.dice.chance(0.4, "times"):
            return self.sum_of_times(read(self.some_field(scope)), ticks)
        if self.dice.chance(0.7):
            return Code(f"{ticks} frames" if in_frames else self.time(ticks), lambda m: ticks)
        number = self.dice.choice([read(self.some_field(scope)), *self.calls("int", scope)])
        if in_frames:
            return Code(f"{number.text} frames", number.run)
        if self.chart.clock == "seconds":
            return Code(f"(float){number.text} / {TICKS_PER_SECOND}.0f", number.run)
        return number

    def sum_of_times(self, n, ticks):
        """An expression with times in it. It can be negative."""
        factor = f"(float){n.text}" if self.chart.clock == "seconds" else n.text
        one, some, eight = self.time(1), self.time(ticks), self.time(8)
        return self.dice.choice(
            [
                Code(f"{one} << ({n.text} % 3)", lambda m: 1 << n.run(m) % 3),
                Code(f"{eight} >> ({n.text} % 3)", lambda m: 8 >> n.run(m) % 3),
                Code(f"{some} - {factor} * {one}", lambda m: ticks - n.run(m)),
            ]
        )


def _is_odd(number):
    return Code(f"{number.text} % 2 == 1", lambda m: number.run(m) % 2 == 1)
