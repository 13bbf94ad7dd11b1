"""Makes steps from typed text, and carries them over to an edited spec."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from statec.diagnostics import SpecError
from statec.model.machine import Clock, Machine, Signature
from statec.syntax.problems import counted, quoted
from statec.tools.family import family_of
from statec.tools.harness.value_types import ValueType, field_at, parameter_vtypes, result_vtype
from statec.tools.harness.values import Expression, Float32, Value, value_text
from statec.tools.scenario import model as m
from statec.tools.scenario.literals import Text, read_value

_LONGEST_FRAME = 3600  # seconds
# C from the page is compiled and run, so it may name things but not call or assign them.
_HARMLESS = re.compile(r"(?!.*(?:\+\+|--))[\w .,{}&|+*/-]*", re.ASCII)
# Parts that may hold other characters safely. A trigraph could hide a closing quote.
_INERT = re.compile(
    r"""(['"])(?:(?!\1|\?\?)[^\\\r\n]|\\[\w'"\\])*\1  # a character or a string
      | ^\ *\([\w\ ]+\)(?=\ *\{)  # the type before a list in braces
      | (?<=[{,])\ *(?:\.\w+|\[\d+\])+\ *=  # a member's name in one
    """,
    re.ASCII | re.VERBOSE,
)


class RefusedError(Exception):
    """A request cannot be carried out. The text is for the user."""


class StepMaker:
    """Makes steps for one machine. Each method raises RefusedError for what does not fit it."""

    def __init__(self, machine: Machine, *, trusted: bool = False) -> None:
        self._machine = family_of(machine)
        self._trusted = trusted

    def assign(self, name: str, text: str) -> m.Assign:
        try:
            vtype = field_at(self._machine, name).vtype
        except (KeyError, ValueError) as error:
            raise RefusedError(f"there is no field {quoted(name)}") from error
        return m.Assign(name, self._value(text, vtype, name))

    def send(self, name: str, texts: Sequence[str]) -> m.Send:
        return m.Send(name, self._arguments("event", self._machine.events, name, texts))

    def phase(self, name: str, texts: Sequence[str]) -> m.RunPhase:
        return m.RunPhase(name, self._arguments("phase", self._machine.phases, name, texts))

    def _arguments(
        self, noun: str, signatures: Iterable[Signature], name: str, texts: Sequence[str]
    ) -> tuple[Value, ...]:
        signature = next((each for each in signatures if each.name == name), None)
        if not signature:
            raise RefusedError(f"there is no {noun} {quoted(name)}")
        vtypes = parameter_vtypes(signature)
        if len(vtypes) != len(texts):
            raise RefusedError(f"`{name}` takes {counted(len(vtypes), 'argument')}")
        pairs = zip(texts, vtypes, strict=True)
        return tuple(self._value(text, vtype, name) for text, vtype in pairs)

    def results(self, name: str, texts: Sequence[str]) -> tuple[Value, ...]:
        vtype = next((result_vtype(k) for k in self._machine.calls if k.name == name), None)
        if not vtype:
            raise RefusedError(f"there is no host call {quoted(name)} with a result")
        return tuple(self._value(text, vtype, name) for text in texts)

    def run(self, frames: int, dt: float) -> m.RunFrames:
        clock = self._machine.clock
        if not 0 < dt <= _LONGEST_FRAME / clock.tick:
            raise RefusedError("a frame must be longer than zero and at most an hour")
        if clock is not Clock.SECONDS and dt != int(dt):
            raise RefusedError(f"a frame must be a whole number of {clock.unit}")
        return m.RunFrames(frames, Float32(dt) if clock is Clock.SECONDS else int(dt))

    def refit(self, step: m.Action, old_clock: Clock) -> m.Action:
        match step:
            case m.Set():
                fitted = (self.assign(a.field, value_text(a.value)) for a in step.assignments)
                return replace(step, assignments=tuple(fitted))
            case m.Send():
                return self.send(step.event, [value_text(each) for each in step.arguments])
            case m.RunPhase():
                return self.phase(step.phase, [value_text(each) for each in step.arguments])
            case m.Returns():
                texts = {call: list(map(value_text, each)) for call, each in step.results.items()}
                return m.Returns({call: self.results(call, texts[call]) for call in texts})
            case m.RunFrames() if (clock := self._machine.clock) != old_clock:
                dt = (step.dt or 0) * float(old_clock.tick / clock.tick)
                is_whole = clock is not Clock.SECONDS and dt > 0
                return self.run(step.frames, max(round(dt), 1) if is_whole else dt)
        return step

    def _value(self, text: str, vtype: ValueType, owner: str) -> Value:
        try:
            typed = Text(text.strip(), self._machine.span)
            value = read_value(typed, vtype, self._machine, bare_text=True)
        except SpecError as error:
            raise RefusedError(f"{owner}: {error}") from error
        if isinstance(value, Expression) and not (self._trusted or _is_harmless(text)):
            forms = "a literal, a name, arithmetic without parentheses, or a list in braces"
            raise RefusedError(f"{owner}: write {forms}")
        return value


def _is_harmless(text: str) -> bool:
    return bool(_HARMLESS.fullmatch(_INERT.sub(" ", text)))


def refusal_of(step: m.Action, error: SpecError) -> RefusedError:
    """The compiler's complaint about typed C, labelled with the control that it was typed in."""
    names: Iterable[str] = [step.event] if isinstance(step, m.Send) else []
    if isinstance(step, m.Set):
        names = (each.field for each in step.assignments)
    elif isinstance(step, m.RunPhase):
        names = [step.phase]
    elif isinstance(step, m.Returns):
        names = step.results
    first = error.diagnostics[0]
    return RefusedError(": ".join(filter(None, [", ".join(names), first.message, first.help])))


def refitted(
    steps: Iterable[m.Action], old_clock: Clock, machine: Machine
) -> tuple[dict[int, m.Action], dict[int, str]]:
    """By index, the steps that the machine can still take, and why it cannot take the others."""
    maker, kept, misfits = StepMaker(machine, trusted=True), {}, {}
    for index, step in enumerate(steps):
        try:
            kept[index] = maker.refit(step, old_clock)
        except RefusedError as error:
            misfits[index] = str(error)
    return kept, misfits
