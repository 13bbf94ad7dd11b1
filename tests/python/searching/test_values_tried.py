"""Which numbers, enumerators, texts and frame lengths a search tries."""

import pytest

from searching.bench import Bench, steps_of, verdict
from statec.tools.search.engine import Bounds
from statec.tools.search.verdict import invariants_text
from support import run_cli

HEADER = """
typedef enum { LOW, MID = (1 << 2), HIGH, TOP, LEVEL_COUNT } Level;
typedef struct { _Bool grounded; struct { float y; } vel; Level level; } Body;
"""
PASS_ON = """
    events: [e(int n)]
    data: [%s v]
    calls: [void t(int n)]
    states: {A: {transitions: [{on: e, do: ['v = %s', t(v), v = 0]}]}}
"""
FRAMES = """
    clock: ms
    ranges: {%s}
    data: [uint8_t n]
    states:
      A: {transitions: [{every: 100ms, if: n < 5, do: n++}, {after: 1s, to: B}]}
      B: {invariants: n == 5}
"""
SPECS = {
    "plain": PASS_ON % ("int", "n"),
    "squared": PASS_ON % ("int", "n * n"),
    "narrow": PASS_ON % ("int8_t", "n"),
    "any frame": FRAMES % "",
    "short frames": FRAMES % "dt: 10..50",
    "copied timer": """
        clock: ms
        events: [a]
        data: [uint32_t seen]
        invariants: not (seen > 300 and seen < 400)
        states: {A: {transitions: [{after: 1s, timer: t, to: A}, {on: a, do: seen = 1000 - t}]}}
    """,
    "headers": """
        include: levels.h
        types: [Level, Body]
        extern: [LOW]
        inputs: [Level level, Body body]
        invariants: level != LOW or body.grounded or body.vel.y > 0 or body.level == LOW or true
        states: {A: }
    """,
    "ranges": """
        events: [a(uint8_t x), c(int x)]
        ranges: {a.x: 0..0xFF, c.x: [52, 0x80, -7]}
        states: {A: {transitions: [{on: a, to: A}, {on: c, if: x == 5, to: A}]}}
    """,
    "wide ranges": """
        events: a(int x, int y, int z, int w)
        ranges: {a.x: 0..255, a.y: 0..255, a.z: 0..255, a.w: 0..255}
        states: {A: {transitions: [{on: a, to: A}]}}
    """,
    "text": """
        include: <string.h>
        extern: strcmp
        events: [line(const char *s)]
        states:
          A: {transitions: [{on: line, if: 'strcmp(s, "OK\\n") == 0', to: B}]}
          B: {invariants: 'false'}
    """,
    "passing": """
        invariants: 'true'
        states:
          A: {invariants: 'false', transitions: [{always: true, to: B}]}
          B:
    """,
}


@pytest.fixture(scope="module")
def bench(tmp_path_factory):
    folder = tmp_path_factory.mktemp("values")
    (folder / "levels.h").write_text(HEADER)
    return Bench(SPECS, folder)


@pytest.mark.parametrize(("key", "step"), [("squared", "send: e(-1)"), ("narrow", "send: e(128)")])
def test_a_number_that_meets_no_constant_gets_more_than_0_and_1(bench, key, step):
    assert steps_of(bench.search("plain", key)) == ["start", step]


def test_types_from_headers_get_their_own_values(bench):
    text = verdict(bench.search("headers"))
    assert "tried: level: LOW, MID, HIGH, TOP body.grounded: false, true" in text
    assert "body.vel.y: -0.1, 0.0, 0.1, 1.0 body.level: LOW, MID, HIGH, TOP frames" in text
    assert "NaN" in text
    assert "structs (the rest of body)" in text


def test_a_range_is_tried_whole_unless_the_combinations_are_too_many(bench):
    text = verdict(bench.search("ranges"))
    assert "a.x: 0..255 " in text
    assert "c.x: -7, 52, 128 " in text
    assert "a.x: 0, 1, 255 " in verdict(bench.search("wide ranges"))


def test_text_is_tried_with_the_literals_that_it_meets(bench):
    assert steps_of(bench.search("text")) == ["start", """send: 'line("OK\\n")'"""]


def test_frame_lengths_can_be_limited(bench):
    assert "dt: 1000ms" in steps_of(bench.search("any frame"))
    report = bench.search("short frames")
    assert report.is_finished
    assert "runs, 10ms, and frames that end at or near each deadline, up to 50ms" in verdict(report)


def test_a_timer_that_is_copied_gets_ordinary_frames(bench):
    assert "run: 30 frames" in steps_of(bench.search("copied timer", bounds=Bounds()))


def test_an_invariant_of_a_state_that_is_only_passed_through_did_not_hold(bench):
    text = invariants_text(bench.search("passing"))
    assert text == "1 invariant held; 1 invariant was never checked (of A)"


@pytest.mark.parametrize(
    ("ranges", "complaint"),
    [
        ("x: [1, two]", "`two` is not a number"),
        ("dt: -1..5", "must start at 0"),
        ("dt: [1, 2]", "a range, such as"),
    ],
)
def test_a_bad_range_is_refused(tmp_path, ranges, complaint):
    (tmp_path / "m.yaml").write_text(f"inputs: int x\nranges: {{{ranges}}}\nstates: {{A: }}\n")
    result = run_cli("lint", tmp_path / "m.yaml")
    assert result.status == 1
    assert complaint in result.err
