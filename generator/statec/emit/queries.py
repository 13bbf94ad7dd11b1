"""The functions that tell which state is active, and the names of states and events."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from statec.cgen.text import string
from statec.cgen.tree import Body, Case, Function, enum_switch, local, returning
from statec.emit.context import Context, Helpers
from statec.model.machine import ROOT


def helpers(cx: Context) -> Helpers:
    """Lookups that a compiler folds away wherever the state is a constant."""
    return {
        cx.names.helper("last_inside"): lambda: _last_inside(cx),
        cx.names.helper("region_of"): lambda: _region_of(cx),
    }


def state(cx: Context) -> Body:
    return [returning(f"({cx.names.state_type}){cx.layout.active()}")]


def is_in(cx: Context) -> Body:
    names, innermost = cx.names, cx.current_state()
    state, active = names.free("state"), names.free("active")
    if cx.tree.has_regions:
        innermost = f"({names.state_type})self->active[{cx.helper('region_of')}({state})]"
    if not cx.tree.nested:
        return [returning(f"{innermost} == {state}")]
    return [
        local(f"const {names.state_type} {active} = {innermost};"),
        returning(f"{active} >= {state} && {active} <= {cx.helper('last_inside')}({state})"),
    ]


def state_name(cx: Context) -> Body:
    rows = (([cx.names.state(s.name)], stored_name(s.name)) for s in cx.machine.inner_states)
    return lookup(cx.names.free("state"), rows, stored_name(""))


def event_name(cx: Context) -> Body:
    rows = (([cx.names.event(event.name)], stored_name(event.name)) for event in cx.machine.events)
    return lookup(cx.names.free("type"), rows, stored_name(""))


def stored_name(text: str) -> str:
    """A string that AVR can keep in flash."""
    return f"STATEC_NAME({string(text)})"


def stack_depth(cx: Context) -> Body:
    return [returning("self->stack_depth")]


def lookup(subject: str, rows: Iterable[tuple[Sequence[str], str]], otherwise: str) -> Body:
    """A `switch` that returns a value for each group of labels."""
    cases = [Case(labels, [returning(value)]) for labels, value in (*rows, ((), otherwise))]
    return [enum_switch(subject, cases)]


def _last_inside(cx: Context) -> Function:
    names, state = cx.names, cx.names.free("state")
    parents = (s.name for s in cx.machine.inner_states if s.children)
    rows = (([names.state(name)], names.state(cx.tree.last_inside[name])) for name in parents)
    doc = "The last state inside the given one. A state's descendants are numbered right after it."
    body = lookup(state, rows, state)
    return Function(names.state_type, [f"{names.state_type} {state}"], body, doc)


def _region_of(cx: Context) -> Function:
    names, state = cx.names, cx.names.free("state")
    members: dict[str, list[str]] = {}
    for name in (s.name for s in cx.machine.inner_states if cx.tree.slot[s.name] > 0):
        members.setdefault(cx.layout.region(name), []).append(names.state(name))
    body = lookup(state, zip(members.values(), members, strict=True), cx.layout.region(ROOT))
    doc = "The slot that holds a state while it is active."
    return Function("unsigned", [f"{names.state_type} {state}"], body, doc)
