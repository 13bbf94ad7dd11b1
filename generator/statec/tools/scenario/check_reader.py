"""Reads the value of an `expect` step."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from statec.diagnostics import refuse
from statec.model.machine import ROOT, qualified
from statec.syntax.durations import FRAMES, parse_duration
from statec.syntax.yaml_nodes import Entry, Node, Scalar
from statec.tools.harness.log import FAULTS, LOAD_RESULTS
from statec.tools.scenario import model as m
from statec.tools.scenario.literals import Text, read_argument_pattern, read_pattern
from statec.tools.scenario.name_reader import NameReader
from statec.tools.scenario.times import read_time
from statec.tools.state_paths import states_named

CHECK_KEYS = (
    "state",
    "not_in",
    "show",
    "data",
    "calls",
    "fault",
    "taken",
    "stack",
    "covered",
    "running",
    "remaining",
    "next_due",
    "load",
)
_SYNONYMS = {
    "in": "state",
    "not": "not_in",
    "flags": "show",
    "input": "data",
    "inputs": "data",
    "timers": "running",
}


def read_checks(reader: NameReader, node: Node) -> tuple[m.Check, ...]:
    if isinstance(node, Scalar) and states_named(reader.machine, node.text):
        refuse(node.span, "`expect` must be a mapping", f"write `expect: {{state: {node.text}}}`")
    fields = reader.tree.fields(node, "`expect`", CHECK_KEYS, _SYNONYMS)
    checks: list[m.Check] = []
    for key, entry in fields.items():
        with reader.recovering():
            checks += _checks(reader, key, entry)
    if not checks and not reader.problems.errors:  # a mistake may be why there are none
        refuse(node.span, "this `expect` checks nothing", f"it may have: {', '.join(CHECK_KEYS)}")
    return tuple(checks)


def _checks(reader: NameReader, key: str, entry: Entry) -> Iterator[m.Check]:
    machine, node = reader.machine, entry.value
    span = node.span if isinstance(node, Scalar) else entry.key.span
    match key:
        case "state":
            yield m.InStates(reader.states(node), span=span)
        case "not_in":
            yield m.NotInStates(reader.states(node), span=span)
        case "stack":
            yield m.Stack(reader.states(node), span=span)
        case "covered":
            yield m.Covered(reader.states(node), span=span)
        case "running":
            timers = (reader.timer(Text.of(item)) for item in reader.listed(node, "timer"))
            yield m.Running(tuple(timers), span=span)
        case "remaining":
            for each in reader.tree.mapping(node, "`remaining`").values():
                with reader.recovering():
                    yield _remaining(reader, each)
        case "show":
            yield m.Shows(reader.names(node, "flag", machine.show_flags), span=span)
        case "fault":
            faults = [qualified(k, each) for k in (ROOT, *machine.children) for each in FAULTS]
            yield m.Faults(reader.names(node, "fault", faults), span=span)
        case "load":
            if result := reader.tree.choice(node, "result", LOAD_RESULTS):
                yield m.Loaded(result, span=span)
        case "taken":
            yield m.Taken(reader.tree.boolean(node, "`taken`"), span=span)
        case "calls":
            yield m.Calls(tuple(_call(reader, s) for s in reader.listed(node, "call")), span=span)
        case "next_due":
            scalar = reader.scalar(node, "`next_due`")
            time = None if scalar.text == "never" else read_time(scalar, machine.clock)
            yield m.NextDue(time, span=span)
        case "data":
            for field, typed in reader.field_values(node, "`data`"):
                with reader.recovering():
                    pattern = read_pattern(typed, field.vtype, machine, bare_text=True)
                    yield m.Holds(field.name, pattern, span=typed.span)


def _remaining(reader: NameReader, entry: Entry) -> m.Remaining:
    timer = reader.machine.timers[reader.timer(Text.of(entry.key))]
    scalar = reader.scalar(entry.value, "the time")

    def amount(text: str) -> float:
        end = replace(scalar, text=text.strip())
        if not timer.in_frames:
            return read_time(end, reader.machine.clock)
        literal = parse_duration(end)
        if not literal or (literal.unit or FRAMES) != FRAMES or literal.number.denominator != 1:
            refuse(scalar.span, f"`{timer.key}` counts whole frames", "write one like `3 frames`")
        return int(literal.number)

    first, dots, last = scalar.text.partition("..")
    left = m.Between(amount(first), amount(last)) if dots else amount(first)
    if isinstance(left, m.Between) and left.low > left.high:
        refuse(scalar.span, "this range is empty", f"write `{last.strip()}..{first.strip()}`")
    return m.Remaining(timer.key, left, timer.in_frames, span=scalar.span)


def _call(reader: NameReader, scalar: Scalar) -> m.CallPattern:
    name, arguments = reader.call(scalar, "call", reader.machine.calls, may_omit=True)
    patterns = tuple(read_argument_pattern(*each, reader.machine) for each in arguments or ())
    return m.CallPattern(name, None if arguments is None else patterns, span=Text.of(scalar).span)
