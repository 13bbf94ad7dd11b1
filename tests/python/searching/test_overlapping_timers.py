"""Timers that overlap, and the coarser frames with which a search still finishes."""

import pytest

from searching.bench import Bench, verdict
from statec.tools.search.engine import Bounds, End
from statec.tools.search.verdict import extent_words, goals_texts
from support import run_cli, write_files

THREE = """\
clock: ms
timers: [a, b, c]
events: [x, y, z]
data: [int laps]
states:
  S:
    transitions:
      - {on: x, if: not running(a), do: start a(120ms)}
      - {on: y, if: not running(b), do: start b(700ms)}
      - {on: z, if: not running(c), do: start c(1200ms)}
"""
# The full search spends its bound on offsets long before the timer has run out thirty times.
DEEP = THREE + "      - {timeout: c, if: ++laps == 30, to: Late}\n"
SPECS = {
    "three": THREE + "can_reach: S\n",
    "seconds": THREE.replace("clock: ms\n", ""),
    "limited": THREE + "ranges: {dt: 30..70}\n",
    "counter": THREE + "      - {timeout: c, do: laps += 1000}\n",
    "fault": DEEP + "  Late: {invariants: laps < 30}\n",
    "trap": DEEP + "  Late:\ncan_reach: S\n",
    # Only a frame that ends in the last 3 ms of `a` leads out.
    "narrow": DEEP + "  Late:\n    transitions:\n      - {on: x, do: start a(125ms)}\n"
    "      - {on: y, if: running(a) and remaining(a) <= 3ms, do: laps = 0, to: S}\ncan_reach: S\n",
}
BOUNDS = Bounds(states=3000)


@pytest.fixture(scope="module")
def bench(tmp_path_factory):
    return Bench(SPECS, tmp_path_factory.mktemp("timers"))


@pytest.mark.parametrize(
    ("key", "step"), [("three", "50ms"), ("seconds", "0.0625s"), ("limited", "50ms")]
)
def test_the_verdict_names_the_timers_and_the_search_that_finished(bench, key, step):
    report = bench.search(key, bounds=Bounds(states=4000))
    assert (report.result.end, report.is_finished) == (End.STATES, False)
    assert "timers: a, b, c overlap" in verdict(report)
    assert f"--resolution {step} runs it alone" in verdict(report)
    assert f"multiples of {step}, and none so far" in extent_words(report)


@pytest.mark.parametrize("bounds", [BOUNDS, Bounds(resolution=500)])
def test_a_goal_holds_only_for_the_frames_that_were_searched(bench, bounds):
    (text,) = goals_texts(bench.search("three", bounds=bounds))
    assert text.startswith("`can_reach` held with multiples of ")


def test_a_counter_is_blamed_if_coarser_frames_do_not_help(bench):
    report = bench.search("counter", bounds=BOUNDS)
    assert ("laps went from 0" in verdict(report), "overlap" in verdict(report)) == (True, False)
    assert extent_words(report) == " so far"


@pytest.mark.parametrize("key", ["fault", "trap"])
def test_a_coarser_search_finds_what_lies_too_deep_for_the_full_one(bench, key):
    report = bench.search(key, bounds=BOUNDS)
    assert report.problem.timing.resolution
    assert report.counterexample.observations[-1][0].now.fields["laps"] == 30


def test_a_trap_that_a_finer_frame_may_leave_is_not_claimed(bench):
    report = bench.search("narrow", bounds=BOUNDS)
    assert list(goals_texts(report)) == ["`can_reach` is undecided (S)"]
    assert "it met a point with no way to S" in verdict(report)
    chosen = bench.search("narrow", bounds=Bounds(resolution=500))
    assert chosen.result.trap is not None


def test_a_resolution_on_the_command_line_finishes_and_the_last_line_sums_up(tmp_path):
    specs = write_files(tmp_path, {"m.yaml": THREE, "n.yaml": SPECS["fault"]})
    options = ("--cflags", "-O0", "--must-finish", "--resolution")
    status, out, _ = run_cli("verify", *specs, *options, "100ms")
    assert status == 1
    assert "m.yaml: no fault found with frames in multiples of 100ms; " in out
    assert out.endswith("\n2 specs: 1 with a finding, 1 finished with no finding\n")
    for wrong in ("0", "soon", "0.5ms", ""):
        status, _, err = run_cli("verify", specs[0], *options, wrong)
        assert (status, "error: --resolution" in err) == (2, True)
