"""The functions that only look: which state is active, and what things are called."""

from __future__ import annotations

from collections.abc import Iterator

from statec.cgen import text as ctext
from statec.cgen.tree import Body, Case, Function, Switch, local, returning
from statec.emit.context import Context
from statec.emit.next_due import never, next_due_body
from statec.model.machine import ROOT, Clock

_UNITS = {Clock.SECONDS: "Seconds", Clock.MS: "Milliseconds", Clock.US: "Microseconds"}


def time_unit(cx: Context) -> str:
    return _UNITS[cx.machine.clock]


def query_functions(cx: Context) -> Iterator[Function]:
    names = cx.names
    state = names.free("state")
    look = [cx.const_self_parameter]

    def public(
        name: str, result: str, parameters: list[str], body: Body, doc: str = ""
    ) -> Function:
        return Function(names.function(name), result, parameters, body, doc, public=True)

    doc = "The innermost active state" + (" of the first region." if cx.tree.has_regions else ".")
    body = [returning(f"({names.state_type}){cx.active()}")]
    yield public("state", names.state_type, look, body, doc if cx.tree.nested else "")
    yield public("is_in", "bool", [*look, f"{names.state_type} {state}"], _is_in(cx, state))

    spelled = {names.state(s.name): s.name for s in cx.machine.inner_states}
    parameter = f"{names.state_type} {state}"
    yield public("state_name", "const char *", [parameter], _name_table(state, spelled))
    if cx.machine.events:
        type_ = names.free("type")
        spelled = {names.event(event.name): event.name for event in cx.machine.events}
        parameter = f"{names.event_kind_type} {type_}"
        yield public("event_name", "const char *", [parameter], _name_table(type_, spelled))
    if cx.needs.stack:
        body = [returning("self->stack_depth")]
        yield public("stack_depth", "unsigned", look, body, "How many states are covered.")
    if any(transition.duration for transition in cx.machine.transitions):
        doc = f"{time_unit(cx)} until the next timer is due, or {never(cx)}."
        yield public("next_due", cx.time_type, look, next_due_body(cx), doc)


def _is_in(cx: Context, state: str) -> Body:
    names = cx.names
    innermost = cx.call(names.function("state"))
    if cx.tree.has_regions:
        innermost = f"({names.state_type})self->active[{names.helper('region_of')}({state})]"
    if not cx.tree.nested:
        return [returning(f"{innermost} == {state}")]
    active = names.free("active")
    return [
        local(f"const {names.state_type} {active} = {innermost};"),
        returning(f"{active} >= {state} && {active} <= {names.helper('last_inside')}({state})"),
    ]


def _name_table(subject: str, spelled: dict[str, str]) -> Body:
    cases = [
        Case([constant], [returning(ctext.string(text))]) for constant, text in spelled.items()
    ]
    return [Switch(subject, [*cases, Case((), [returning('""')])])]


def tree_functions(cx: Context) -> Iterator[Function]:
    """Lookups that a compiler folds away wherever the state is a constant."""
    names, tree = cx.names, cx.tree
    state = names.free("state")
    parameters = [f"{names.state_type} {state}"]

    cases = [
        Case([names.state(s.name)], [returning(names.state(tree.last_inside[s.name]))])
        for s in cx.machine.inner_states
        if s.children
    ]
    body = [Switch(state, [*cases, Case((), [returning(state)])])]
    comment = "A state and all inside it are one range of numbers. This is its end."
    yield Function(names.helper("last_inside"), names.state_type, parameters, body, comment)

    members: dict[str, list[str]] = {}
    for name in (s.name for s in cx.machine.inner_states if tree.slot[s.name] > 0):
        members.setdefault(cx.region(name), []).append(names.state(name))
    cases = [Case(states, [returning(region)]) for region, states in members.items()]
    body = [Switch(state, [*cases, Case((), [returning(cx.region(ROOT))])])]
    comment = "The slot that holds a state while it is active."
    yield Function(names.helper("region_of"), "unsigned", parameters, body, comment)
