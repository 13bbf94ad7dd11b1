"""Spreads the code of nested states over `switch` statements on the innermost active state."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from statec.cgen.tree import (
    Body,
    Case,
    If,
    Statement,
    Switch,
    comparison,
    ends_in_jump,
    paragraphs,
)
from statec.emit.context import Context

OwnCode = Callable[[str], Body]


class Arm(NamedTuple):
    leaves: Sequence[str]
    body: Body
    whole: str | None = None  # the state that is active exactly when one of the leaves is


def switch_on(cx: Context, subject: str, arms: Sequence[Arm]) -> list[Statement]:
    if len(arms) == 1 and _is_switch_on_state(arms[0].body):
        return list(arms[0].body)  # its labels are inside this arm's, so it makes both tests
    return [Switch(subject, as_cases(cx, arms))] if arms else []


def as_cases(cx: Context, arms: Sequence[Arm]) -> list[Case]:
    return [Case([cx.names.state(leaf) for leaf in arm.leaves], arm.body) for arm in arms]


def _is_switch_on_state(body: Body) -> bool:
    return len(body) == 1 and isinstance(body[0], Switch) and not body[0].as_typed


def select(cx: Context, subject: str, arms: Sequence[Arm], among: Sequence[str]) -> list[Statement]:
    """Like switch_on, but plainer where it can be, since the subject is one of `among`."""
    if len(arms) == 1 and len(arms[0].leaves) == len(among):
        return list(arms[0].body)
    if len(arms) == 1 and len(arms[0].leaves) == 1:
        return [If(comparison(subject, "==", cx.names.state(arms[0].leaves[0])), arms[0].body)]
    if len(arms) == 1 and arms[0].whole:
        return [If(cx.is_active(arms[0].whole), arms[0].body)]
    return switch_on(cx, subject, arms)


def outermost_first(
    cx: Context, name: str, own: OwnCode, before_region: OwnCode = lambda _: ()
) -> list[Statement]:
    """Runs the own code of every active state inside `name`: parents first, regions in order."""

    def arms(outer: str) -> list[Arm]:
        return [arm for child in cx.machine.states[outer].children for arm in arms_of(child)]

    def arms_of(inner: str) -> list[Arm]:
        state, code = cx.machine.states[inner], own(inner)
        if not code and not state.has_regions:
            return arms(inner)
        if state.has_regions:
            first, *others = state.children
            later = [region(other) for other in others]
            if not code and not any(later):
                return arms_of(first)  # it shares this slot, so one switch is enough
            content = paragraphs(region(first), *later)
        else:
            content = inside(inner)
        return [Arm(cx.tree.slot_leaves[inner], [*code, *content], inner)]

    def region(inner: str) -> list[Statement]:
        body = [*own(inner), *inside(inner)]
        return [*before_region(inner), *body] if body else []

    def inside(outer: str) -> list[Statement]:
        state = cx.machine.states[outer]
        if state.has_regions:
            return paragraphs(*map(region, state.children))
        if outer == name:
            return switch_on(cx, cx.active(outer), arms(outer))
        return select(cx, cx.active(outer), arms(outer), cx.tree.slot_leaves[outer])

    return inside(name)


def innermost_first(cx: Context, name: str, own: OwnCode, leaf: str = "") -> list[Arm]:
    """Asks the states inside `name`, from the innermost out, until one's own code jumps away.

    With `leaf`, an expression for one innermost state, it asks only the states around that one.
    """
    leaves = cx.tree.leaves if leaf else cx.tree.slot_leaves

    def arms_of(inner: str) -> list[Arm]:
        arms = innermost_first(cx, inner, own, leaf)
        code = own(inner)
        if not code:
            return arms
        # An arm that always jumps away never needs its parent's code, so it can stand beside it.
        closed = [arm for arm in arms if ends_in_jump(arm.body)]
        still_open = [arm for arm in arms if not ends_in_jump(arm.body)]
        answered = {x for arm in closed for x in arm.leaves}
        rest = [x for x in leaves[inner] if x not in answered]
        body = [*select(cx, leaf or cx.active(inner), still_open, rest), *code]
        whole = None if closed or leaf else inner
        return [*closed, Arm(rest, body, whole)] if rest else closed

    result: list[Arm] = []
    for child in cx.machine.states[name].children:
        arms = arms_of(child)
        if arms and not leaf and cx.tree.slot[child] != cx.tree.slot[name]:
            arms = [Arm(leaves[name], select(cx, cx.active(child), arms, leaves[child]), name)]
        result += arms
    return result
