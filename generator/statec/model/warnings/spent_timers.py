"""The warning about a write that cannot start an `after` again, since it fires once an entry."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from statec.model.machine import Actions, Effect, Machine, Transition, Trigger
from statec.model.reachability import held_states, leaves_source, points_inside
from statec.model.warnings.code import field_name, written
from statec.syntax import c_ast as c
from statec.syntax.problems import Problems

_Tests = tuple[c.Expr | None, ...]  # the conditions under which some code runs


def warn_spent_timers(machine: Machine, problems: Problems) -> None:
    users: dict[str, list[Transition]] = {}
    for t in machine.transitions:
        if t.timer:
            users.setdefault(t.timer, []).append(t)
    if not any(_can_be_spent(machine, t) for each in users.values() for t in each):
        return
    for code in _all_code(machine):
        tests = (code.owner.condition, code.owner.guard) if code.owner else ()
        for write, name, conditions in _raising_writes(code.actions, tests):
            running = [
                t
                for t in users.get(name, ())
                if machine.can_be_active_together(t.source, code.state)
            ]
            if running and all(_is_late(machine, t, code, conditions) for t in running):
                message = f"writing `{name}` does not restart an `after` that has fired"
                help = "to make it repeat, write `every` for `after`"
                if code.owner not in running:  # in its own action, the timer has always run out
                    help += f"; to change only a running timer, test `{name} > 0` first"
                other = (running[0].span, "fires once for each entry")
                problems.warning("spent-timer", write.span, message, help, other)


def _can_be_spent(machine: Machine, t: Transition) -> bool:
    return t.trigger is Trigger.AFTER and not leaves_source(machine, t)


class _Code(NamedTuple):
    state: str
    actions: Actions
    owner: Transition | None = None
    is_entry: bool = False


def _all_code(machine: Machine) -> Iterator[_Code]:
    """The actions that can run after the first frame."""
    entered_later = {
        n for t in machine.transitions for to in t.targets for n in machine.lineage(to)
    }
    for state in machine.states.values():
        yield _Code(state.name, state.update)
        yield from (_Code(state.name, t.actions, t) for t in state.transitions)
        if state.name in entered_later:
            yield _Code(state.name, state.enter, is_entry=True)


def _raising_writes(code: Iterable[c.Node], tests: _Tests) -> Iterator[tuple[c.Expr, str, _Tests]]:
    """Writes that can add time to a field. One that takes time away only hurries a timer."""
    for node in code:
        target = written(node)
        if target and (name := field_name(target)):
            match node:
                case c.Binary(op="=", right=c.Literal(text="0" | "0.0" | "0.0f" | "0u" | "0U")):
                    pass
                case c.Binary(op="=" | "+=") | c.Unary(op="++"):
                    yield target, name, tests
        inner = (*tests, node.condition) if isinstance(node, c.If | c.Conditional) else tests
        yield from _raising_writes(node.children(), inner)


def _is_late(machine: Machine, after: Transition, code: _Code, tests: _Tests) -> bool:
    """Whether the code can run after the `after` has fired, with no test for that."""
    if not _can_be_spent(machine, after):
        return False
    amount = after.duration.amount if after.duration else None
    if isinstance(amount, c.Expr) and any(field_name(n) == after.timer for n in amount.walk()):
        return False  # the write sets the duration for the next entry
    state, owner = code.state, code.owner
    if owner is after:
        return True
    if owner and _ends(machine, owner, after.source):
        return False
    if code.is_entry and state in machine.lineage(after.source):
        return False  # the timer starts after this
    # After a move to a child, the states that came before it are no longer active.
    is_inner = points_inside(machine, after) and machine.is_inside(state, after.source)
    if is_inner and not any(
        machine.can_be_active_together(state, s) for s in held_states(machine, after)
    ):
        return False
    signs = {field_name(written(node)) for action in after.actions for node in action.walk()}
    signs = (signs | {after.timer}) - {None}
    tested = (node for test in tests if test for node in test.walk())
    return not any(isinstance(node, c.InState) or field_name(node) in signs for node in tested)


def _ends(machine: Machine, t: Transition, state: str) -> bool:
    """Whether a transition is sure to exit the state, so that its timer starts afresh."""
    if t.effect is Effect.STAY or t.suspend:
        return False
    if t.source == state:
        return leaves_source(machine, t)
    if machine.is_inside(state, t.source):
        return True
    is_inner = machine.is_inside(t.source, state)
    return is_inner and not all(machine.is_inside(target, state) for target in t.targets)
