"""The words on arrows and in boxes, as short lines: `trigger [guard] / action`."""

from __future__ import annotations

import textwrap

from statec.model.machine import Actions, Effect, Transition
from statec.syntax.c_printer import expression_text
from statec.tools.one_line import statement_texts
from statec.tools.spelling import printable

_ROW_WIDTH = 40
_ARROW_WIDTH = 28  # a wide label pushes the states apart
_LONGEST_WORD = 80
_MAX_CAUSE_LINES = 8
_MAX_ACTION_LINES = 4


def row_lines(cause: str, actions: Actions = ()) -> tuple[str, ...]:
    return _lines([cause], actions, _ROW_WIDTH)


def action_lines(actions: Actions) -> tuple[str, ...]:
    return _lines([], actions, _ARROW_WIDTH)


def transition_lines(t: Transition, is_step: bool = False) -> tuple[str, ...]:
    """A step of a sequence carries without saying so, so its arrows do not say so either."""
    guard = expression_text(t.guard) if t.guard else ""
    if t.is_else:
        guard = f"else if {guard}" if guard else "else"
    cause = [t.label, *([f"[{guard}]"] if guard else [])]
    width = _ROW_WIDTH if t.effect is Effect.STAY else _ARROW_WIDTH
    flags = {"suspend": t.suspend, "clear": t.clear, "reenter": t.reenter}
    flags["carry"] = t.carry and t.effect is not Effect.STAY and not is_step
    notes = ["push"] if t.effect is Effect.PUSH else []
    notes += (word for word, is_set in flags.items() if is_set)
    return (*_lines(cause, t.actions, width), *([f"({', '.join(notes)})"] if notes else []))


def _lines(cause: list[str], actions: Actions, width: int) -> tuple[str, ...]:
    lines = _shortened(_filled([], cause, width), _MAX_CAUSE_LINES)
    if statements := statement_texts(actions):
        first, *rest = [f"{text};" for text in statements[:-1]] + statements[-1:]
        limit = len(lines) + _MAX_ACTION_LINES
        lines = _shortened(_filled(lines, [f"/ {first}", *rest], width), limit)
    return tuple(lines)


def _filled(start: list[str], phrases: list[str], width: int) -> list[str]:
    """Breaks lines between phrases, and inside one only if it is too long by itself."""
    lines = list(start)
    for phrase in map(printable, phrases):
        if lines and len(lines[-1]) + len(phrase) < width:
            lines[-1] += f" {phrase}"
        else:
            lines += _wrapped(phrase, width)
    return lines


def _wrapped(phrase: str, width: int) -> list[str]:
    """A closing brace stays with what it closes, even if that makes the line too long."""
    lines: list[str] = []
    for line in textwrap.wrap(phrase, width, break_on_hyphens=False, break_long_words=False):
        if lines and not line.strip("}; "):
            lines[-1] += f" {line}"
        else:
            lines.append(line)
    return lines


def _shortened(lines: list[str], limit: int) -> list[str]:
    kept = [line if len(line) <= _LONGEST_WORD else f"{line[:_LONGEST_WORD]}…" for line in lines]
    return kept if len(kept) <= limit else [*kept[: limit - 1], f"{kept[limit - 1]} …"]
