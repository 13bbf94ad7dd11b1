"""The unit of `dt` and of timers, and the literal times that it can hold."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar

from statec.diagnostics import Span, SpecError
from statec.syntax.durations import FRAMES, SECONDS_PER_UNIT, LiteralDuration, parse_duration
from statec.syntax.problems import Problems, quoted
from statec.syntax.tree_reader import TreeReader
from statec.syntax.yaml_nodes import Node, Scalar

MAX_TICKS = 2**32 - 2  # one more means "never"
MAX_FLOAT_SECONDS = 2**31
LONG_FLOAT_SECONDS = 600


@dataclass(frozen=True)
class Clock:
    """`seconds` counts in a `float`. Any other counts whole ticks."""

    value: str  # as the spec spells it
    tick: Fraction  # the unit's length, in seconds

    SECONDS: ClassVar[Clock]
    MS: ClassVar[Clock]
    US: ClassVar[Clock]

    @property
    def c_type(self) -> str:
        """Of `dt`, and of the timers that count time."""
        return "float" if self is Clock.SECONDS else "uint32_t"

    @property
    def never(self) -> str:
        return "STATEC_NEVER" if self is Clock.SECONDS else "STATEC_NEVER_TICKS"

    @property
    def unit(self) -> str:
        """For a message: `ms`, or `ticks of 10ms`."""
        return f"ticks of {self.value}" if self.value[0].isdigit() else self.value

    def is_float(self, in_frames: bool) -> bool:
        """Whether a timer is a `float`. One that counts frames never is."""
        return self is Clock.SECONDS and not in_frames

    def amount(self, literal: LiteralDuration) -> Fraction:
        """A time in this clock's unit. Frames and bare numbers are left as they are."""
        is_time = literal.unit in SECONDS_PER_UNIT
        return literal.in_units_of("s") / self.tick if is_time else literal.number

    def check(
        self, span: Span, text: str, amount: Fraction, in_frames: bool, problems: Problems
    ) -> None:
        """Reports a literal that a timer cannot hold."""
        unit = FRAMES if in_frames else self.unit
        is_float = self.is_float(in_frames)
        limit = MAX_FLOAT_SECONDS if is_float else MAX_TICKS
        if amount > limit:
            help = f"the longest is {limit:,} {unit}"
            problems.error(span, f"{quoted(text)} is too long for a timer", help)
        elif not is_float and amount.denominator != 1:
            finer = "`clock: us`" if self is Clock.MS else "`clock: ms`"
            help_ = (
                None if in_frames or self.tick < Clock.MS.tick else f"round it, or write {finer}"
            )
            problems.error(span, f"{quoted(text)} is not a whole number of {unit}", help_)

    def check_wait(
        self, span: Span, text: str, amount: Fraction, in_frames: bool, problems: Problems
    ) -> None:
        """Like `check`, for a timer's whole duration. It also warns if a `float` would drift."""
        self.check(span, text, amount, in_frames, problems)
        if self.is_float(in_frames) and LONG_FLOAT_SECONDS < amount <= MAX_FLOAT_SECONDS:
            message = f"a `float` timer drifts over a wait as long as {quoted(text)}"
            problems.warning("float-drift", span, message, "`clock: ms` counts exactly")


Clock.SECONDS = Clock("seconds", Fraction(1))
Clock.MS = Clock("ms", SECONDS_PER_UNIT["ms"])
Clock.US = Clock("us", SECONDS_PER_UNIT["us"])
NAMED_CLOCKS = {clock.value: clock for clock in (Clock.SECONDS, Clock.MS, Clock.US)}


def read_clock(node: Node | None, tree: TreeReader) -> Clock:
    if not isinstance(node, Scalar) or not node.text[:1].isdigit():
        return NAMED_CLOCKS[tree.choice(node, "clock", NAMED_CLOCKS) or "seconds"]
    try:
        literal = parse_duration(node)
    except SpecError as error:
        tree.problems.add(*error.diagnostics)
        return Clock.US
    if literal is None or literal.unit not in SECONDS_PER_UNIT or not literal.number:
        help = "write `seconds`, `ms`, `us`, or the length of a tick, such as `10ms`"
        tree.problems.error(node.span, f"{quoted(node.text)} is not a clock", help)
        return Clock.US
    tick = literal.in_units_of("s")
    named = (clock for clock in (Clock.MS, Clock.US) if clock.tick == tick)
    return next(named, Clock("".join(node.text.split()), tick))
