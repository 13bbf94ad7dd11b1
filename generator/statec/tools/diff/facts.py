"""Describes states and transitions as named facts, which two versions can compare."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from fractions import Fraction
from typing import NamedTuple

from statec.model.machine import Actions, Effect, Initial, Machine, Transition, Trigger
from statec.syntax import c_ast as c
from statec.syntax.c_printer import Printer, expression_text
from statec.tools.diff.meaning import Rename, event_key, meaning, variable_key
from statec.tools.one_line import statement_texts


class Fact(NamedTuple):
    value: Hashable  # what is compared; it is empty if the spec says nothing
    text: str  # what is shown


Facts = dict[str, Fact]
NOTHING = Fact((), "")
FLAGS = ("reenter", "suspend", "clear", "carry")


def plain(text: str) -> Fact:
    return Fact(text, text) if text else NOTHING


def effect_text(t: Transition) -> str:
    return " ".join([t.effect.value, ", ".join(t.targets)]).rstrip()


def is_on_any(t: Transition) -> bool:
    listed = t.label.removeprefix("on ").split(", ")
    return t.trigger is Trigger.ON and "any" in listed and "any" not in t.subjects


class Describer:
    """Makes facts. Their values use the names that `rename` gives, and their texts the spec's."""

    def __init__(self, machine: Machine, rename: Rename = str) -> None:
        self.machine = machine
        self.rename = rename

    def state(self, name: str) -> Facts:
        """The facts of a state or a history, without its position and its transitions."""
        if history := self.machine.histories.get(name):
            kind = plain("deep history" if history.deep else "shallow history")
            return _stated({"kind": kind, **self._initial(history.default)})
        state = self.machine.states[name]
        conditions = [invariant.condition for invariant in state.invariants]
        invariants = frozenset(meaning(condition, self.rename) for condition in conditions)
        timers = (timer.name for timer in self.machine.timers_by_state.get(name, ()))
        declarations = (Printer().variables((field,)) for field in state.data)
        facts = {
            "kind": plain("regions" if state.has_regions else "final" if state.final else ""),
            **self._initial(state.initial),
            "show": _names(state.show, str),
            "data": Fact(meaning(state.data, self.rename), "; ".join(declarations)),
            "timers": plain(", ".join(timers)),
            "run": plain(", ".join(state.run)),
            "enter": self.actions(state.enter),
            "resume": self.actions(state.resume),
            "update": self.actions(state.update),
            **{f"phase {phase}": self.actions(code) for phase, code in state.phases.items()},
            "exit": self.actions(state.exit),
            "defer": _names(state.defer, self._event),
            "invariants": Fact(invariants, "; ".join(map(expression_text, conditions))),
            "can_reach": _names([goal.state for goal in state.goals], self.rename),
        }
        return _stated(facts)

    def transition(self, t: Transition) -> Facts:
        """The facts of a transition. A branch of an `else` has no trigger or `carry` of its own."""
        target = Fact((t.effect, _names(t.targets, self.rename).value), effect_text(t))
        flags = dict(
            zip(FLAGS, (t.reenter, t.suspend, t.clear, t.carry and not t.is_else), strict=True)
        )
        facts = {
            "trigger": plain("else") if t.is_else else self._trigger(t),
            "timer": _names([t.timer] if t.timer else [], self._variable),
            "guard": self._condition(t.guard),
            "action": self.actions(t.actions),
            "target": NOTHING if t.effect is Effect.STAY else target,
            **{key: plain("true") for key, is_set in flags.items() if is_set},
        }
        return _stated(facts)

    def actions(self, actions: Actions) -> Fact:
        return Fact(meaning(actions, self.rename), "; ".join(statement_texts(actions)))

    def _trigger(self, t: Transition) -> Fact:
        """`any` changes with the machine's events, so the text lists them."""
        events = f" ({', '.join(t.subjects)})" if is_on_any(t) else ""
        return Fact((t.trigger, self._cause(t)), t.label + events)

    def _cause(self, t: Transition) -> Hashable:
        if t.trigger is Trigger.TIMEOUT:
            # A timer's state follows from the declarations.
            return frozenset(key.rpartition(".")[2] for key in t.subjects)
        if not t.duration:
            renames = {Trigger.DONE: self.rename, Trigger.CHANGED: self._variable}
            subjects = _names(t.subjects, renames.get(t.trigger, self._event))
            return subjects.value or meaning(t.condition, self.rename)
        amount = t.duration.amount
        if isinstance(amount, Fraction) and not t.duration.in_frames:
            amount *= self.machine.clock.tick
        return (meaning(amount, self.rename), t.duration.in_frames)

    def _event(self, name: str) -> str:
        return self.rename(event_key(name))

    def _variable(self, name: str) -> str:
        return self.rename(variable_key(name))

    def _initial(self, initial: Initial | None) -> Facts:
        if not initial:
            return {}
        targets = _names(initial.targets, self.rename)
        return {"initial": targets, "initial action": self.actions(initial.actions)}

    def _condition(self, condition: c.Expr | None) -> Fact:
        if not condition:
            return NOTHING
        return Fact(meaning(condition, self.rename), expression_text(condition))


def _names(names: Iterable[str], rename: Rename) -> Fact:
    """A list whose order means nothing."""
    return Fact(frozenset(map(rename, names)), ", ".join(names))


def _stated(facts: Facts) -> Facts:
    return {key: fact for key, fact in facts.items() if fact.value}
