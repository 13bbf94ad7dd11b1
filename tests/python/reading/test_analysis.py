"""`analyse` returns what it could resolve, along with the diagnostics."""

import pytest

from statec.diagnostics import Source
from statec.pipeline import analyse


@pytest.mark.parametrize(
    ("spec", "severities", "states"),
    [
        ("states: {A: {}, B: {}}", ["warning"], ["A", "B"]),
        (
            "states: {A: {enter: x}, B: {transitions: {after: 1s, to: C}}}",
            ["error"] * 2,
            ["A", "B"],
        ),
        (
            "initial: C\nstates: {A: {states: {C: {}}}, B: {states: {C: {}}}}",
            ["error"],
            ["A", "A.C", "B", "B.C"],
        ),
        ("events: go\nqueue: 0\nstates: {A: {defer: go}}", ["error"], ["A"]),
        ("states: {A: [", ["error"], None),
    ],
)
def test_what_is_left_of_a_spec(spec, severities, states):
    diagnostics, machine, plan = analyse(Source("m.yaml", spec))
    assert [diagnostic.severity for diagnostic in diagnostics] == severities
    assert (machine and [state.name for state in machine.inner_states]) == states
    assert (plan is None) == ("error" in severities)


def test_references_hold_the_key_of_the_nearest_state():
    inner = "{initial: C, states: {C: {states: {E: {final: true}}}}, transitions: [%s]}"
    inner %= "{when: in(C), to: C}, {done: C}"
    machine = analyse(Source("m.yaml", f"states: {{A: {inner}, B: {inner}}}")).machine
    for name in "AB":
        state, key = machine.states[name], f"{name}.C"
        when, done = state.transitions
        assert state.initial.targets == when.targets == done.subjects == (key,)
        assert when.condition.state == key
