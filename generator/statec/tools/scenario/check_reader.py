"""Reads the value of an `expect` step."""

from __future__ import annotations

from collections.abc import Iterator

from statec.diagnostics import refuse
from statec.syntax.yaml_nodes import Entry, Node, Scalar
from statec.tools.harness.log import FAULTS
from statec.tools.scenario import model as m
from statec.tools.scenario.literals import Text, read_argument_pattern, read_pattern, read_time
from statec.tools.scenario.terms import Terms

_KEYS = ("state", "not_in", "show", "data", "calls", "fault", "taken", "stack", "next_due")
_SYNONYMS = {"in": "state", "not": "not_in", "flags": "show", "input": "data", "inputs": "data"}


def read_checks(terms: Terms, node: Node) -> tuple[m.Check, ...]:
    if isinstance(node, Scalar) and node.text and node.text in terms.machine.states:
        refuse(node.span, "`expect` must be a mapping", f"write `expect: {{state: {node.text}}}`")
    fields = terms.tree.fields(node, "`expect`", _KEYS, _SYNONYMS)
    checks: list[m.Check] = []
    for key, entry in fields.items():
        with terms.recovering():
            checks += _checks(terms, key, entry)
    if not checks and not terms.problems.errors:  # a mistake may be why there are none
        refuse(node.span, "this `expect` checks nothing", f"it may have: {', '.join(_KEYS)}")
    return tuple(checks)


def _checks(terms: Terms, key: str, entry: Entry) -> Iterator[m.Check]:
    machine, node = terms.machine, entry.value
    span = node.span if isinstance(node, Scalar) else entry.key.span
    states = [state.name for state in machine.inner_states]
    match key:
        case "state":
            yield m.InStates(terms.names(node, "state", states), span=span)
        case "not_in":
            yield m.NotInStates(terms.names(node, "state", states), span=span)
        case "stack":
            yield m.Covers(terms.names(node, "state", states), span=span)
        case "show":
            yield m.Shows(terms.names(node, "flag", machine.show_flags), span=span)
        case "fault":
            yield m.Faults(terms.names(node, "fault", FAULTS), span=span)
        case "taken":
            yield m.Taken(terms.tree.boolean(node, "`taken`"), span=span)
        case "calls":
            yield m.Calls(tuple(_call(terms, s) for s in terms.listed(node, "call")), span=span)
        case "next_due":
            scalar = terms.scalar(node, "`next_due`")
            time = None if scalar.text == "never" else read_time(scalar, machine.clock)
            yield m.NextDue(time, span=span)
        case "data":
            for path, vtype, typed in terms.field_values(node, "`data`"):
                with terms.recovering():
                    pattern = read_pattern(typed, vtype, machine, bare_text=True)
                    yield m.Holds(path, pattern, span=typed.span)


def _call(terms: Terms, scalar: Scalar) -> m.CallPattern:
    name, arguments = terms.call(scalar, "call", terms.machine.calls, may_omit=True)
    patterns = tuple(read_argument_pattern(*each, terms.machine) for each in arguments or ())
    return m.CallPattern(name, None if arguments is None else patterns, span=Text.of(scalar).span)
