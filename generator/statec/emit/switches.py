"""Spreads the code of nested states over `switch` statements on the innermost active state."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from statec.cgen.tree import (
    Body,
    Case,
    Condition,
    If,
    Statement,
    Switch,
    comparison,
    ends_in_jump,
    enum_switch,
    paragraphs,
)
from statec.emit.context import Context
from statec.model.machine import ROOT

OwnCode = Callable[[str], Body]


class StateCase(NamedTuple):
    leaves: Sequence[str]
    body: Body
    whole: str | None = None  # the state that is active exactly when one of the leaves is


class _StateTest(Condition):
    """A test that `select` wrote. It implies that the states around its own are active."""


def as_cases(cx: Context, cases: Sequence[StateCase]) -> list[Case]:
    return [Case([cx.names.state(leaf) for leaf in case.leaves], case.body) for case in cases]


def switch_on(cx: Context, subject: str, cases: Sequence[StateCase]) -> list[Statement]:
    match cases:
        case [StateCase(body=[Switch(as_typed=False) as inner])]:
            return [inner]  # its labels are among this case's, so it makes both tests
    switch = Switch if _is_member(subject) else enum_switch
    return [switch(subject, as_cases(cx, cases))] if cases else []


def _is_member(subject: str) -> bool:
    """The struct stores a state as a small integer, and a variable has the enum's type."""
    return not subject.isidentifier()


def select(
    cx: Context, subject: str, cases: Sequence[StateCase], among: Sequence[str]
) -> list[Statement]:
    """Like `switch_on`, but an `if` or no test will often do, as the subject is one of `among`."""
    match cases:
        case [only] if len(only.leaves) == len(among):
            return list(only.body)
        case [StateCase(body=[If(condition=_StateTest()) as inner])]:
            return [inner]
        case [StateCase(leaves=[leaf], body=body)] if _is_member(subject):
            return [If(_StateTest(*cx.holds(subject, leaf)), body)]
        case [StateCase(leaves=[leaf], body=body)]:
            return [If(comparison(subject, "==", cx.names.state(leaf)), body)]
        case [StateCase(body=[Switch(as_typed=False)])]:
            pass  # that `switch` makes both tests
        case [only] if set(among) - set(only.leaves) == {ROOT}:
            return [If(_StateTest(*cx.holds(subject, ROOT, negated=True)), only.body)]
        case [only] if only.whole:
            return [If(_StateTest(*cx.is_active(only.whole)), only.body)]
    return switch_on(cx, subject, cases)


def select_inside(cx: Context, outer: str, cases: Sequence[StateCase]) -> list[Statement]:
    """Chooses by what is active in `outer`, which is active or is the machine, perhaps stopped."""
    among = [*cx.tree.slot_leaves[outer], *([ROOT] if outer == ROOT else [])]
    return select(cx, cx.layout.active(outer), cases, among)


def outermost_first(
    cx: Context,
    name: str,
    own: OwnCode,
    before_region: OwnCode = lambda _: (),
    instead: OwnCode = lambda _: (),
) -> list[Statement]:
    """Runs the own code of every active state inside `name`: parents first, regions in order.

    Where `instead` gives code for a state, that stands for the state and all inside it.
    """

    def cases(outer: str) -> list[StateCase]:
        return [case for child in cx.machine.states[outer].children for case in cases_of(child)]

    def cases_of(inner: str) -> list[StateCase]:
        if whole := instead(inner):
            return [StateCase(cx.tree.slot_leaves[inner], whole, inner)]
        state, code = cx.machine.states[inner], own(inner)
        if not code and not state.has_regions:
            return cases(inner)
        if state.has_regions:
            first, *others = state.children
            later = [region(other) for other in others]
            if not code and not any(later):
                return cases_of(first)  # it shares this slot, so one switch is enough
            content = paragraphs(region(first), *later)
        else:
            content = inside(inner)
        return [StateCase(cx.tree.slot_leaves[inner], [*code, *content], inner)]

    def region(inner: str) -> list[Statement]:
        body = instead(inner) or [*own(inner), *inside(inner)]
        return [*before_region(inner), *body] if body else []

    def inside(outer: str) -> list[Statement]:
        state = cx.machine.states[outer]
        if state.has_regions:
            return paragraphs(*map(region, state.children))
        return select_inside(cx, outer, cases(outer))

    return inside(name)


def innermost_first(cx: Context, name: str, own: OwnCode, leaf: str = "") -> list[StateCase]:
    """Runs the code of the active states inside `name`, innermost first, until one jumps away.

    With `leaf`, a C expression for an innermost state, it runs only that and its ancestors.
    """
    leaves = cx.tree.leaves if leaf else cx.tree.slot_leaves

    def cases_of(inner: str) -> list[StateCase]:
        cases = innermost_first(cx, inner, own, leaf)
        # A case that always jumps away never needs its parent's code, so it can stand beside it.
        closed = [case for case in cases if ends_in_jump(case.body)]
        answered = {state for case in closed for state in case.leaves}
        rest = [state for state in leaves[inner] if state not in answered]
        if not rest or not (code := own(inner)):
            return cases
        still_open = [case for case in cases if not ends_in_jump(case.body)]
        body = [*select(cx, leaf or cx.layout.active(inner), still_open, rest), *code]
        return [*closed, StateCase(rest, body, None if closed or leaf else inner)]

    result: list[StateCase] = []
    for child in cx.machine.states[name].children:
        cases = cases_of(child)
        if cases and not leaf and cx.tree.slot[child] != cx.tree.slot[name]:
            body = select(cx, cx.layout.active(child), cases, leaves[child])
            cases = [StateCase(leaves[name], body, name)]
        result += cases
    return result
