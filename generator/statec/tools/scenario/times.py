"""Reads and writes times, which are in the unit of the machine's clock."""

from __future__ import annotations

import math
import re
from decimal import Decimal
from fractions import Fraction

from statec.diagnostics import refuse
from statec.model.clock import MAX_TICKS, Clock
from statec.syntax.durations import FRAMES, SECONDS_PER_UNIT, parse_duration
from statec.syntax.problems import quoted
from statec.syntax.yaml_nodes import Scalar
from statec.tools.harness.values import Float32, value_text
from statec.tools.scenario.literals import read_number


def read_time(scalar: Scalar, clock: Clock, *, is_dt: bool = False) -> float:
    """Reads a time. A `dt` in seconds may be negative or NaN, so that its fault can be tested."""
    time: float | Fraction | None = read_number(scalar.text.strip())
    if time is None:
        literal = parse_duration(scalar)
        if literal is None or literal.unit == FRAMES:
            refuse(scalar.span, f"{quoted(scalar.text)} is not a time", "write one like `250ms`")
        time = clock.amount(literal)
    if not (is_dt and clock is Clock.SECONDS) and not 0 <= time < math.inf:
        refuse(scalar.span, "a time must be zero or more, and finite")
    if clock is Clock.SECONDS:
        return Float32(float(time))
    if time != int(time) or (is_dt and time > MAX_TICKS):
        refuse(scalar.span, f"`clock: {clock.value}` cannot hold {quoted(scalar.text)}")
    return int(time)


def time_text(time: float | None, clock: Clock) -> str:
    if time is None:
        return "never"
    if clock is not Clock.SECONDS:
        unit = re.sub(r"^[\d.]+", "", clock.value)
        amount = int(time) * clock.tick / SECONDS_PER_UNIT[unit]
        return f"{Decimal(amount.numerator) / amount.denominator:f}{unit}"
    text = value_text(Float32(time))
    if not (time == 0 or 1e-15 < time < 1e20):
        return text  # a duration has no sign or exponent, but a bare number may
    return f"{abs(Decimal(text)).normalize():f}s"
