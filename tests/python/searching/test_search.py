"""What the search tries, what it finds, and what it says when it finds nothing."""

from dataclasses import replace

import pytest

from searching.bench import SMALL, Bench, ending, steps_of, verdict
from statec.tools.search.counterexample import failure
from statec.tools.search.engine import End
from statec.tools.search.verdict import unreached

TIMEOUT = """
    clock: ms
    inputs: [bool a]
    states:
      A: {transitions: [{when: a, to: B}, {after: %s, to: B}]}
      B: {transitions: [{when: a, to: A}]}
"""
DOOR = """
    events: [%s]
    states:
      Shut: {transitions: [{on: [%s], to: Open}]}
      Open: {exit: %s}
    calls: [void creak()]
"""
SPECS = {
    "leak": """
        events: [play, pause, quit]
        states:
          Title: {transitions: [{on: play, to: Playing}]}
          Playing: {transitions: [{on: pause, push: Paused}]}
          Paused: {transitions: [{on: pause, pop: true}, {on: quit, to: Title}]}
    """,
    "queue": """
        queue: 2
        events: [go, job]
        states:
          Busy: {defer: job, transitions: [{on: go, to: Free}]}
          Free: {transitions: [{on: job, to: Busy}]}
    """,
    "livelock": """
        inputs: [int n]
        states:
          A: {transitions: [{always: n > 6, to: B}]}
          B: {transitions: [{always: n < 8, to: A}]}
    """,
    "arithmetic": """
        constants: [int BASE = 40, int LIMIT = -(BASE * 2 + 1)]
        inputs: [int x, uint8_t small, float f]
        invariants: [not (3 * x + 6 == LIMIT and small > 254 and f > 0.25 and f < 0.26)]
        states: {A: }
    """,
    "results": """
        events: [roll]
        calls: [int die()]
        ranges: {die: 1..6}
        data: [int sum]
        invariants: [sum != 65]
        states:
          A: {transitions: [{on: roll, do: 'sum = die() * 10; sum += die()'}]}
    """,
    "enum": """
        include: [moods.h]
        types: [Mood]
        extern: [MOOD_ANGRY, the_world]
        inputs: [Mood mood]
        invariants: [the_world == NULL and mood != MOOD_ANGRY]
        states: {A: }
    """,
    "struct": """
        include: [moods.h]
        types: [Vec]
        inputs: [Vec target]
        invariants: [target.x * 2 != 5 or target.y < 7]
        states: {A: }
    """,
    "frames": """
        states:
          A: {transitions: [{after: 50000 frames, to: B}]}
          B: {invariants: ['false']}
    """,
    "own clock": """
        clock: ms
        data: [uint32_t waited]
        states:
          A: {update: waited += dt, invariants: [waited != 120000]}
    """,
    "named timer": """
        clock: ms
        data: [bool warned]
        states:
          A:
            invariants: [not warned]
            transitions:
              - {when: left < 3000 and left > 2000, do: warned = true}
              - {after: 1min, timer: left, to: A}
    """,
    "crash": """
        inputs: [int n, const int *table]
        data: [int total, int seen]
        events: [tap]
        states:
          A: {transitions: [{on: tap, do: 'if (++total > 5000 && n == 7) seen = *table'}]}
    """,
    "hang": """
        events: [go(int n)]
        states:
          A: {transitions: [{on: go, do: 'while (n == 9) {}'}]}
    """,
    "polling": """
        calls: [bool ready()]
        states:
          A: {update: 'while (!ready()) {}'}
    """,
    "unreached": """
        inputs: [int n]
        ranges: {n: 0..5}
        states:
          A: {transitions: [{when: n > 5, to: B}]}
          B: {states: {C: , D: }}
    """,
    "counter": """
        data: [unsigned n]
        states: {A: {update: n++}}
    """,
    "short": TIMEOUT % "20ms",
    "long": TIMEOUT % "2min",
    "longer": TIMEOUT % "120001ms",
    "door": DOOR % ("push", "push", "creak()"),
    "kicked door": DOOR % ("push, kick", "push, kick", "creak()"),
    "oiled door": DOOR % ("push", "push", "''"),
    "grouped door": """
        events: [push]
        data: [int pushes]
        calls: [void creak()]
        states:
          Whole:
            states:
              Open: {enter: pushes++, exit: creak()}
              Shut: {transitions: [{on: push, to: Open}]}
            initial: Shut
    """,
}
MOODS = """
typedef enum { MOOD_CALM, MOOD_SAD, MOOD_ANGRY = 70 } Mood;
typedef struct { float x, y; } Vec;
static struct World *const the_world = 0;
"""


@pytest.fixture(scope="module")
def bench(tmp_path_factory):
    folder = tmp_path_factory.mktemp("search")
    (folder / "moods.h").write_text(MOODS)
    return Bench(SPECS, folder)


def fact(report):
    return failure(report.problem, report.counterexample)


def test_a_leaking_stack_is_found_at_its_push_and_its_story_is_folded(bench):
    report = bench.search("leak")
    round_trip = ["send: play", "send: pause", "send: quit"]
    assert steps_of(report) == [
        "start",
        *round_trip,
        "# those 3 steps 7 more times",
        *round_trip[:2],
    ]
    assert (fact(report).message, fact(report).span.line) == (
        "the stack overflows (stack_full)",
        5,
    )


@pytest.mark.parametrize(
    ("key", "message", "steps"),
    [
        ("queue", "queue_full", ["start", "send: job", "# that step 2 more times"]),
        ("livelock", "livelock", ["write: {n: 7}", "start"]),
        ("arithmetic", "invariant", ["write: {x: -29, small: 255, f: 0.251}", "start"]),
        ("results", "invariant", ["start", "returns: {die: [6, 5]}", "send: roll"]),
        ("enum", "invariant", ["write: {mood: 70}", "start"]),
        ("struct", "invariant", ["write: {target.x: 2.5, target.y: 7.0}", "start"]),
        ("frames", "invariant", ["start", "run: 50000 frames"]),
        ("own clock", "invariant", ["start", "run: 1 frame", "dt: 120000ms"]),
        ("named timer", "invariant", ["start", "run: 1 frame", "dt: 57999ms"]),
    ],
)
def test_the_shortest_story_is_found(bench, key, message, steps):
    report = bench.search(key)
    assert steps_of(report) == steps
    assert message in fact(report).message


def test_a_crash_deep_in_the_search_has_its_counterexample(bench):
    report = bench.search("crash")
    taps = ["send: tap", "# that step 4999 more times"]
    assert steps_of(report) == ["start", *taps, "write: {n: 7}", "send: tap"]
    assert "crashed" in fact(report).message
    assert "--given 'table=" in fact(report).help


def test_a_hang_has_its_counterexample(bench):
    report = bench.search("hang", bounds=replace(SMALL, timeout=0.5))
    assert steps_of(report) == ["start", "send: go(9)"]
    assert "hangs" in fact(report).message


def test_polling_the_host_is_no_hang_but_is_not_covered_whole(bench):
    assert "calls after the first 8 in a step" in verdict(bench.search("polling"))


def test_what_is_unreached_is_named_once(bench):
    assert [d.message for d in unreached(bench.search("unreached"))] == [
        "A -> B (when n > 5) was never taken with the values tried",
        "B was never entered with the values tried",
    ]


def test_time_and_inputs_do_not_multiply_states(bench):
    short, long = (bench.search(key).result.counts.states for key in ("short", "long"))
    assert short == long == 4  # before start, A at its first and last tick, and B


@pytest.mark.parametrize(
    ("bound", "end", "words"),
    [
        ({"states": 100}, End.STATES, "(--max-states 100), after 100 configurations"),
        ({"states": 10**6, "megabytes": 1}, End.MEMORY, "(--max-memory 1)"),
        ({"states": 10**7, "seconds": 0.001}, End.TIME, "(--max-seconds 0.001)"),
    ],
)
def test_a_search_that_is_cut_off_says_so(bench, bound, end, words):
    report = bench.search("counter", bounds=replace(SMALL, **bound))
    assert report.result.end is end
    assert f"stopped at its bound {words}" in verdict(report)
    assert "finished" not in verdict(report)


def test_the_counter_that_grows_is_named(bench):
    assert "n went from 0 to 19998," in verdict(bench.search("counter"))


def test_a_full_queue_names_its_event_and_can_be_allowed(bench):
    found = fact(bench.search("queue"))
    assert found.message.endswith("it holds 2 events, and Busy defers one more `job`")
    assert (found.span.line, found.help[-18:]) == (5, "--allow queue_full")
    report = bench.search("queue", bounds=replace(SMALL, allowed=("queue_full",)))
    assert report.is_finished
    assert "what follows queue_full" in verdict(report)
    assert bench.search("leak", bounds=replace(SMALL, allowed=("queue_full",))).counterexample


def test_one_tick_in_two_minutes_takes_one_step(bench):
    report = bench.search("long", "longer")
    assert steps_of(report) == ["start", "run: 1 frame", "dt: 120000ms"]
    assert ending(report) == ["old new", "state B A"]


def test_a_new_event_goes_to_the_version_that_has_it(bench):
    report = bench.search("door", "kicked door")
    assert steps_of(report) == ["start", "send: kick"]
    assert ending(report) == ["old new", "state Shut Open", "event not taken taken"]


def test_stopping_is_compared(bench):
    report = bench.search("door", "oiled door")
    assert steps_of(report) == ["start", "send: push", "stop"]
    assert ending(report) == ["old new", "calls creak() none"]


def test_grouping_and_reordering_states_is_no_difference(bench):
    text = verdict(bench.search("door", "grouped door"))
    assert "not compared: pushes, which" in text
    assert "Whole" not in text
