"""Durations in the machine's clock, and the data fields that `timer:` names."""

from __future__ import annotations

import re
from dataclasses import replace

from statec.diagnostics import Label, Span, SpecError
from statec.model.machine import Clock, Duration, Trigger
from statec.model.names import Symbol, SymbolTable
from statec.model.outline import StateNode
from statec.model.resolver import Scope
from statec.model.snippets import SnippetReader
from statec.syntax import c_ast as c
from statec.syntax.c_printer import Printer
from statec.syntax.durations import FRAMES, FRAMES_SUFFIX, parse_duration
from statec.syntax.yaml_nodes import Mapping, Node, Scalar

_FRACTION = re.compile(r"[0-9]*\.0*[1-9][0-9]*[fF]?")


def shared_timer_advice(own: Span, other: Span, remark: str) -> tuple[str, list[Label]]:
    """The help for two timers of one name, and the labels that show the other."""
    shown = {span.start for span in own.with_uses()}
    # Two uses of a template share its text, so only a `use` tells them apart.
    places = [span for span in other.with_uses() if span.start not in shown]
    if own.start == other.start:
        help = "make the timer's name a parameter of the template, and give each use its own"
        return help, [(span, remark) for span in places[:1]]
    uses = [(span, "through this use") for span in places[1:][-1:]]
    return "rename one of them", [(other, remark), *uses]


class TimerReader:
    def __init__(self, names: SymbolTable, snippets: SnippetReader) -> None:
        self._clock = names.clock
        self._names = names
        self._problems = names.problems
        self._snippets = snippets
        self._last_users: dict[str, tuple[StateNode, Span]] = {}
        self.fields: list[c.Variable] = []

    def duration(
        self, scalar: Scalar, trigger: Trigger, scope: Scope, notes: list[str]
    ) -> Duration | None:
        try:
            literal = parse_duration(scalar)
        except SpecError as error:
            self._problems.add(*error.diagnostics)
            return None
        if literal:
            amount, in_frames = self._clock.amount(literal), literal.unit == FRAMES
            if amount == 0 and trigger is Trigger.EVERY:
                self._problems.error(
                    scalar.span, "a period cannot be zero", "write `every: 1 frame`"
                )
            self._clock.check_wait(scalar.span, scalar.text, amount, in_frames, self._problems)
            return Duration(amount, in_frames)
        if suffix := FRAMES_SUFFIX.search(scalar.text):
            scalar = replace(scalar, text=scalar.text[: suffix.start()])
        expression = self._snippets.expression(scalar, scope, notes)
        if isinstance(expression, c.Name) and (suffix or self._clock is not Clock.SECONDS):
            self._check_whole_constant(expression, FRAMES if suffix else self._clock.unit)
        return Duration(expression, suffix is not None) if expression else None

    def declare(self, state: StateNode, transition: Node) -> None:
        """Adds a transition's timer to the data fields. Call it for each state in preorder."""
        entries = transition.entries if isinstance(transition, Mapping) else {}
        name = entries["timer"].value if "timer" in entries else None
        if not isinstance(name, Scalar) or not name.text:
            return
        if not self._names.check_spelling(name.span, name.text, "a timer"):
            return
        self._names.check_free(name.span, name.text, "a timer")
        duration = entries.get("after") or entries.get("every")
        text = duration.value.text if duration and isinstance(duration.value, Scalar) else ""
        in_frames = bool(FRAMES_SUFFIX.search(text))
        self._declare_field(name, "float" if self._clock.is_float(in_frames) else "uint32_t")
        self._check_not_shared(name, state)

    def _declare_field(self, name: Scalar, base: str) -> None:
        declared = self._names.declaration(name.text, c.Binding.DATA)
        if not isinstance(declared, c.Variable):
            field = c.Variable(name.span, c.CType(name.span, base), name.text)
            if self._names.declare(name.text, Symbol(name.span, "a timer", c.Binding.DATA, field)):
                self.fields.append(field)
        elif (found := Printer().declaration(declared.type)) != base:
            message = f"this timer is a `{base}`, but `{name.text}` is a `{found}`"
            self._problems.error(name.span, message, None, (declared.span, "declared here"))

    def _check_not_shared(self, name: Scalar, state: StateNode) -> None:
        # In preorder, if any two users can be active together then two neighbours can.
        if name.text in self._last_users:
            other, span = self._last_users[name.text]
            common = state.common_ancestor(other)
            if common is other or common.has_regions:
                message = f"two timers named `{name.text}` can run at the same time"
                help, labels = shared_timer_advice(name.span, span, "the other one")
                self._problems.error(name.span, message, help, *labels)
        self._last_users[name.text] = (state, name.span)

    def _check_whole_constant(self, name: c.Name, unit: str) -> None:
        """`float WAIT = 1.5` is most likely in seconds."""
        constant = self._names.declaration(name.text, c.Binding.CONSTANT)
        value = constant.initial if isinstance(constant, c.Variable) else None
        if constant and isinstance(value, c.Literal) and _FRACTION.fullmatch(value.text):
            message = f"`{name.text}` is {value.text}, and this timer counts whole {unit}"
            help = f"the fraction is dropped; give it as a whole number of {unit}"
            other = (constant.span, "declared here")
            self._problems.warning("dropped-fraction", name.span, message, help, other)
