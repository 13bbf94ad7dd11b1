"""Literal durations: `3s`, `1.5 min`, `10 frames`, or a bare number."""

from __future__ import annotations

import re
from fractions import Fraction
from typing import NamedTuple

from statec.diagnostics import refuse
from statec.syntax.problems import quoted
from statec.syntax.yaml_nodes import Scalar

SECONDS_PER_UNIT = {
    "us": Fraction(1, 1_000_000),
    "ms": Fraction(1, 1000),
    "s": Fraction(1),
    "min": Fraction(60),
    "h": Fraction(3600),
}
FRAMES = "frames"
# `frames` is the unit only after a whole operand: in `2 * frames` it is a name.
FRAMES_SUFFIX = re.compile(r"(?:(?<=\w)\s|(?<=[0-9)\]])(?<![A-Za-z_][0-9]))\s*frames?\s*$")

_NUMBER = r"(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:[eE][-+]?[0-9]{1,2})?"
_LITERAL = re.compile(rf"(-?)(?!0[xX])({_NUMBER})\s*([^\W\d_]*)")
_IN_C = re.compile(
    r"(?!0[0-9]+$)([0-9]{1,30}\.?[0-9]{0,30}|\.[0-9]{1,30})(us|ms|s|min|h)?"  # but no octal
)
_UNIT_AFTER_C = re.compile(r"[\w\]]\s+(us|ms|s|min|h)$")
_C_SUFFIXES = ("f", "u", "l", "ul", "lu", "ll", "ull")
_LONGEST_NUMBER = 30
_UNIT_SPELLINGS = {
    "us": ("\u00b5s", "\u03bcs", "usec", "microsecond", "microseconds"),
    "ms": ("msec", "millis", "millisecond", "milliseconds"),
    "s": ("sec", "secs", "second", "seconds"),
    "min": ("m", "mins", "minute", "minutes"),
    "h": ("hr", "hrs", "hour", "hours"),
}


class LiteralDuration(NamedTuple):
    number: Fraction
    unit: str  # a key of SECONDS_PER_UNIT, FRAMES, or "" for a bare number

    def in_units_of(self, unit: str) -> Fraction:
        """The time in another unit. Frames and bare numbers are left as they are."""
        if self.unit not in SECONDS_PER_UNIT:
            return self.number
        return self.number * SECONDS_PER_UNIT[self.unit] / SECONDS_PER_UNIT[unit]


def parse_duration(scalar: Scalar) -> LiteralDuration | None:
    """None if the text is not a number with a unit. Raises SpecError if it is a malformed one."""
    match = _LITERAL.fullmatch(scalar.text.strip())
    if not match:
        _refuse_unit_after_c(scalar)
        return None
    sign, number, unit = match.groups()
    unit = "" if unit.lower() in _C_SUFFIXES else FRAMES if unit == "frame" else unit
    if sign:
        refuse(scalar.span, "a duration cannot be negative")
    if len(number) > _LONGEST_NUMBER:
        refuse(scalar.span, "this duration has too many digits")
    if "," in number:
        help = f"for a fraction, write `{number.replace(',', '.')}{unit}`"
        refuse(scalar.span, f"a duration has no comma, and {quoted(scalar.text)} has one", help)
    if unit not in (*SECONDS_PER_UNIT, FRAMES, ""):
        refuse(scalar.span, f"unknown unit {quoted(unit)}", _unit_help(number, unit.lower()))
    return LiteralDuration(Fraction(number), unit)


def literal_in_c(text: str) -> LiteralDuration | None:
    """A time such as `200ms`, or a plain decimal number."""
    match = _IN_C.fullmatch(text)
    return LiteralDuration(Fraction(match[1]), match[2] or "") if match else None


def _refuse_unit_after_c(scalar: Scalar) -> None:
    if (match := _UNIT_AFTER_C.search(scalar.text)) and "//" not in scalar.text:
        span = scalar.span_at(match.start(1), len(match[1]))
        help = f"inside C, a unit goes right after its number: `n * 1{match[1]}`"
        refuse(span, f"`{match[1]}` can only follow a plain number", help)


def _unit_help(number: str, typed: str) -> str:
    for unit, spellings in _UNIT_SPELLINGS.items():
        if typed == unit or typed in spellings:
            return f"write `{number}{unit}`"
    return f"the units are: {', '.join(SECONDS_PER_UNIT)}, {FRAMES}"
