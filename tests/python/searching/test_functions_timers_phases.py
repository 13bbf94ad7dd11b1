"""Mistakes that hide behind functions, named timers, phases and a state's data."""

import pytest

from searching.bench import Bench, ending, steps_of, verdict
from statec.tools.scenario.writer import file_text
from statec.tools.search.checker import scenario_of

GUARDED = """
    inputs: [int x]
    functions: %s
    states:
      A: {transitions: [{when: "%s", to: B}]}
      B: {invariants: "false"}
"""
SCRATCH = """
    clock: ms
    events: [go(int n), hold, back]
    ranges: {go.n: 1..20}
    timers: [idle]
    states:
      A:
        transitions: [{on: go, to: B}]
      B:
        data: int kept
        timers: [unheard]
        transitions:
          - {on: go, do: kept = n}
          - {on: hold, push: C, suspend: %s}
      C:
        transitions: [{on: back, pop: true}]
"""
LOGGER = """
    machine: M
    extern: [puts]
    include: <stdio.h>
    events: [%s]
    phases: [draw(int x)]
    calls: [void ignored(MEventType what), void paint(int x)]
    functions: {"int doubled(int n)": "%s"}
    transitions: [{on: any, do: ignored(event)}]
    states: {A: {phase: {draw: paint(doubled(x))}, exit: 'if (0) puts("bye")'}}
"""
SPECS = {
    "parameter": GUARDED % ('{"bool hits(int v, int at)": v * 3 == at}', "hits(x, 2100)"),
    "result": GUARDED % ('{"int twice(int v)": 2 * v}', "twice(twice(x)) == 1000"),
    "statements": GUARDED
    % ('{"int most(int v)": "if (v < 0) return 0; return v;"}', "most(x) == 77"),
    "state data": """
        events: [put(int n)]
        functions: {"bool is_bad(int v)": v == 413}
        states:
          A: {data: int held, invariants: not is_bad(held), transitions: [{on: put, do: held = n}]}
    """,
    "time": """
        clock: 10ms
        events: [wait(int ticks)]
        states:
          A: {transitions: [{on: wait, if: ticks == 2s, to: B}]}
          B: {invariants: "false"}
    """,
    "timeout": """
        clock: ms
        states:
          A: {timers: [t], enter: start t(1h), transitions: [{timeout: t, to: B}]}
          B: {invariants: "false"}
    """,
    "remaining": """
        clock: ms
        states:
          A: {timers: [t], enter: start t(1h), invariants: remaining(t) != 250ms}
    """,
    "input after timeout": """
        clock: ms
        inputs: [bool key]
        data: [int frames]
        invariants: not (in(C) and frames == 1)
        states:
          A: {timers: [t], enter: start t(1s), transitions: [{timeout: t, to: B}]}
          B: {update: "frames = frames ? 2 : 1", transitions: [{when: key, to: C}]}
          C:
    """,
    "carry": """
        clock: ms
        states:
          A: {transitions: [{after: 1s, carry: true, to: B}]}
          B: {invariants: left > 0, transitions: [{after: 300ms, timer: left, to: C}]}
          C:
    """,
    "phase": """
        phases: [late(int n)]
        inputs: [bool key]
        data: [bool broken]
        invariants: not broken
        states: {A: {phase: {late: "broken = key and n == 31"}}}
    """,
    "pointers": """
        phases: [draw(int *canvas), fill(int *total), late(int n)]
        ranges: {late.n: 3..5}
        events: [go]
        internal: [boom]
        calls: [void paint(int *canvas)]
        functions: {"void both(int *on)": "paint(on); paint(on)"}
        states:
          A:
            phase: {draw: both(canvas), fill: "total[0] = 1", late: if (n > 5) raise boom}
            transitions: [{on: boom, to: B}, {on: go, do: paint(NULL)}]
          B: {invariants: "false"}
    """,
    "plain push": SCRATCH % "false",
    "suspending push": SCRATCH % "true",
    "unheard": """
        clock: ms
        timers: [t]
        events: [go]
        states: {A: {transitions: [{on: go, do: start t(1)}]}}
    """,
    "logger": LOGGER % ("a, b", "n * 2"),
    "reordered": LOGGER % ("b, a", "n + n"),
    "capped": LOGGER % ("a, b", "n == 640 ? 0 : n * 2"),
}


@pytest.fixture(scope="module")
def bench(tmp_path_factory):
    return Bench(SPECS, tmp_path_factory.mktemp("bench"))


@pytest.mark.parametrize(
    ("key", "step"),
    [
        ("parameter", "write: {x: 700}"),
        ("result", "write: {x: 250}"),
        ("statements", "write: {x: 77}"),
        ("state data", "send: put(413)"),
        ("time", "send: wait(200)"),
        ("timeout", "dt: 3600000ms"),
        ("remaining", "dt: 3599750ms"),
        ("input after timeout", "write: {key: true}"),
        ("carry", "dt: 1300ms"),
        ("phase", "phase: late(31)"),
    ],
)
def test_a_planted_mistake_is_found(bench, key, step):
    assert step in steps_of(bench.search(key))


def test_the_ending_shows_a_states_data_and_named_timers(bench):
    assert ending(bench.search("state data")) == ["data: A.held = 413"]
    assert ending(bench.search("remaining")) == ["timers: A.t = 250ms"]


def test_internal_events_and_phases_that_use_a_pointer_are_left_out(bench):
    text = verdict(bench.search("pointers"))
    assert "events: go phases: draw, late late.n: 3..5" in text
    assert "phases that need a real pointer (fill)" in text


@pytest.mark.parametrize(
    ("key", "states"),
    [
        ("plain push", 1 + 1 + 21 + 1),  # before start, A, B with each value, and one C
        ("suspending push", 1 + 1 + 21 + 21),
        ("unheard", 1 + 2),
    ],
)
def test_dead_bytes_make_no_states(bench, key, states):
    report = bench.search(key)
    assert report.is_finished
    assert report.result.counts.states == states


def test_events_in_calls_are_compared_by_name(bench):
    assert "finished" in verdict(bench.search("logger", "reordered"))


def test_a_difference_in_a_phase_is_saved_as_a_scenario(bench):
    report = bench.search("logger", "capped")
    text = file_text([scenario_of(report, report.counterexample, "it")], report.problem.clock)
    assert "phase: draw(640)" in text
    assert "calls: paint(1280)" in text
