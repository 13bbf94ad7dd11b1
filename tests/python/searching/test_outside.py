"""What a machine does outside its struct, and during a call, is followed and compared, or named."""

import pytest

from searching.bench import Bench, ending, steps_of, verdict
from statec.tools.search.counterexample import failure
from statec.tools.search.verdict import invariants_text

HEADER = """
typedef struct { int hp; } World;
typedef struct { unsigned char x, y; } Cell;
static World the_world, port_a, port_b;
static int count, lamps[4];
#define REGISTER (*(volatile int *)16)
static inline void pin(World *port, int level, const char *why) {}
static inline int ticks(void) { return 0; }
"""
SPEC = """
    include: outside.h
    types: [World, Cell]
    extern: [the_world, port_a, port_b, count, lamps, REGISTER, pin, ticks]
    events: [e]
    data: [int n, World *w = &the_world, World *none, Cell a, "Cell b = {1, 2}"]
    calls: [void f(), void at(const Cell *cell), void fill(int *out)]
    states:
      A: {transitions: [{on: e, if: '%s', to: B}, {on: e, do: '%s'}]}
      B: {invariants: 'false'}
"""
ACTIONS = {
    "global": ("count >= 3", "count++"),
    "pointer": ("w->hp >= 3", "w->hp++"),
    "element": ("lamps[1] >= 3", "lamps[n + 1] = 1; if (ticks()) REGISTER = 1; fill(&n)"),
    "null": ("none->hp", "n = 0"),
    "first": ("n < 0", 'n = 1; f(); count = 1; at(&a); pin(&port_a, n, "on")'),
    "same": ("n < 0", 'n = 2 - 1; f(); count = n; at(&a); pin(&port_a, 1, n ? "on" : "off")'),
    "late": ("n < 0", 'f(); n = 1; count = 1; at(&a); pin(&port_a, n, "on")'),
    "write": ("n < 0", 'n = 1; f(); count = 2; at(&a); pin(&port_a, n, "on")'),
    "pointee": ("n < 0", 'n = 1; f(); count = 1; at(&b); pin(&port_a, n, "on")'),
    "port": ("n < 0", 'n = 1; f(); count = 1; at(&a); pin(&port_b, n, "off")'),
}


@pytest.fixture(scope="module")
def bench(tmp_path_factory):
    folder = tmp_path_factory.mktemp("outside")
    (folder / "outside.h").write_text(HEADER)
    return Bench({key: SPEC % pair for key, pair in ACTIONS.items()}, folder)


@pytest.mark.parametrize("key", ["global", "pointer"])
def test_a_number_outside_the_machine_is_part_of_its_state(bench, key):
    steps = ["start", "send: e", "# that step 2 more times", "send: e"]
    assert steps_of(bench.search(key)) == steps


def test_a_write_that_is_not_followed_keeps_the_search_from_finishing(bench):
    report = bench.search("element")
    assert not report.is_finished
    assert "finished" not in verdict(report)
    assert "not followed: writes to lamps[n + 1], REGISTER" in verdict(report)
    assert "extern code keeps or changes (ticks)" in verdict(report)
    assert invariants_text(report) == "1 invariant was never checked (of B)"
    assert "changes from outside to lamps, REGISTER" in verdict(report)
    assert "what a call writes through a pointer (fill.out)" in verdict(report)


def test_what_is_not_compared_is_named(bench):
    text = verdict(bench.search("element", "element")).partition("not compared:")[2]
    assert "what is written to lamps[n + 1], REGISTER calls of ticks" in text
    assert "what pointers point at (w, none)" in text
    assert "the states and `show` flags during a call" in text


def test_a_crash_in_a_guard_points_at_the_guard(bench):
    report = bench.search("null")
    assert failure(report.problem, report.counterexample).span.line == 9


@pytest.mark.parametrize(
    ("key", "words"),
    [
        ("late", "n during call 1, f() 1 0"),
        ("write", "count 1 2"),
        ("pointee", "at(bytes 01 02)"),
        ("port", 'pin("&port_b", 1, "off")'),
    ],
)
def test_a_difference_outside_the_final_data_is_found(bench, key, words):
    assert words in ending(bench.search("first", key))[1]


def test_the_same_effects_are_no_difference(bench):
    report = bench.search("first", "same")
    assert report.is_finished
    assert "arguments of pin that are pointers" in verdict(report)
