"""Puts a trap into words: where the machine is caught, and what blocks each way out."""

from __future__ import annotations

from collections.abc import Iterator

from statec.diagnostics import Diagnostic
from statec.model.machine import ROOT, Effect, Transition, Trigger
from statec.syntax import c_ast as c
from statec.syntax.c_printer import expression_text
from statec.tools.harness.value_types import Kind
from statec.tools.harness.values import value_text
from statec.tools.one_line import move_text, transition_text
from statec.tools.search.blind_spots import named
from statec.tools.search.checker import SearchReport
from statec.tools.search.verdict import host_values_text, section, tried_lines
from statec.tools.spec_code import in_spec_order, nodes_of, variable_of

_MOST_BLOCKED = 12


def trap_failure(report: SearchReport) -> Diagnostic:
    assert report.result.trap is not None
    state, goal = report.problem.goals[report.result.trap]
    origin = f" from {state.name}" if state.name != ROOT else ""
    return Diagnostic(goal.span, f"there is a trap: {goal.state} cannot always be reached{origin}")


def trap_lines(report: SearchReport) -> Iterator[str]:
    """The report on a trap. The search's result then covers only the trap and what follows it."""
    subject, result = report.problem.subjects[0], report.result
    states = subject.machine.states
    inside = [subject.states[n] for n in sorted({0, *result.rested, *result.entered})]
    leaves = named(name for name in inside if not states[name].children)
    untaken = [
        t for name in inside for t in states[name].transitions if t.number not in result.taken
    ]
    # One that stays is seldom the way out, so those come last.
    untaken.sort(key=lambda t: t.effect is Effect.STAY)
    blocked = [f"{_text(t)}: {_cause(report, t)}" for t in untaken[:_MOST_BLOCKED]]
    if more := untaken[_MOST_BLOCKED:]:
        blocked.append(f"and {len(more)} more")
    yield ""
    yield from section("trap", [f"from here on, the machine is only ever in {leaves}"])
    yield from section("blocked", blocked or ["nothing: no transition leads out"])
    yield from tried_lines(report)


def _text(t: Transition) -> str:
    if t.guard and not t.is_else:
        return f"{move_text(t)} ({t.label} if {expression_text(t.guard)})"
    return transition_text(t)


def _cause(report: SearchReport, t: Transition) -> str:
    machine = report.problem.machines[0]
    states = list(machine.states.values())
    if any(states[number].is_resting for number in report.result.always):
        return "the machine has finished"
    code = machine.with_functions(filter(None, (t.condition, t.guard)))
    facts = (fact for node in in_spec_order(nodes_of(code)) for fact in _facts(report, t, node))
    causes = list(dict.fromkeys(facts))
    if t.trigger is Trigger.CHANGED:
        causes += (fact for name in t.subjects for fact in _values(report, t, name))
    elif t.trigger is Trigger.ON and not {e.name for e in machine.events} & set(t.subjects):
        causes.append(f"it needs the spec to send {' or '.join(t.subjects)}")
    elif t.trigger is Trigger.DONE:
        causes.append(f"it needs {' or '.join(t.subjects)} to finish")
    elif t.trigger is Trigger.TIMEOUT:
        causes.append(f"it needs {' or '.join(t.subjects)} to run out")
    if t.duration and not causes:
        return "its time has passed, or another transition always comes first"
    return "; ".join(causes) or ("never true" if code else "another transition always comes first")


def _facts(report: SearchReport, t: Transition, node: c.Node) -> Iterator[str]:
    if isinstance(node, c.InState) and not node.covered:
        number = report.problem.subjects[0].states.index(node.state)
        if number not in report.result.rested:
            yield f"{node.state} is not active"
        elif number in report.result.always:
            yield f"{node.state} is active"
    elif name := variable_of(node):
        yield from _values(report, t, name)


def _values(report: SearchReport, t: Transition, name: str) -> Iterator[str]:
    """What a variable and its parts hold in the trap, or what the host was made to give."""
    fields = report.problem.subjects[0].fields
    for number, (least, most) in report.result.spreads.items():
        if _is_part(fields[number].name, name):
            is_bool = fields[number].vtype.kind is Kind.BOOL
            low, high = (value_text(bool(end) if is_bool else end) for end in (least, most))
            yield f"{fields[number].name} " + (f"= {low}" if low == high else f"is {low}..{high}")
    wanted = (name, f"{name}()", *(f"{event}.{name}" for event in t.subjects))
    for key, text in host_values_text(report.problem).items():
        if any(_is_part(key, each) for each in wanted):
            yield f"{key} was tried at {text}"


def _is_part(path: str, name: str) -> bool:
    return path == name or path.startswith((f"{name}.", f"{name}[", f"{name}->"))
