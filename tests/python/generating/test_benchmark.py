"""The benchmark still builds, and its implementations do the same work. Nothing here is timed."""

import importlib
import subprocess

import pytest

from support import ROOT, require_tool, skip_or_fail


@pytest.fixture
def benchmark_module(monkeypatch):
    require_tool("gcc")
    monkeypatch.syspath_prepend(ROOT / "tests/benchmarks")
    return importlib.import_module


def require_boost():
    command = [require_tool("g++"), "-E", "-x", "c++", "-"]
    if subprocess.run(
        command, input=b"#include <boost/version.hpp>", capture_output=True
    ).returncode:
        skip_or_fail("Boost is not installed")


@pytest.mark.parametrize(
    "name",
    [
        "player_with_distinct_actions",
        "samek_with_distinct_actions",
        "ppp",
        "player",
        "samek",
        "two_hundred_states",
        "event_queue",
    ],
)
@pytest.mark.slow
def test_each_implementation_of_an_event_workload_agrees(benchmark_module, tmp_path, name):
    if name in ("player", "samek"):
        require_boost()
    events = benchmark_module("events")
    results = events.measure(getattr(events, name), tmp_path, with_tools=False)
    assert len(results) > 1
    assert len({result["checksum"] for result in results.values()}) == 1


@pytest.mark.parametrize("heavy", [False, True])
def test_each_way_of_running_the_crowd_agrees(benchmark_module, tmp_path, heavy):
    crowds, building = benchmark_module("crowds"), benchmark_module("building")
    program = crowds.build_crowd(tmp_path, "-O0", heavy=heavy)

    def checksums(frames):
        crowd = crowds.Crowd(count=1000, frames=frames, moves_per_million=100_000)
        return {building.figures(program, way, *crowd)["checksum"] for way in crowds.WAYS.values()}

    assert len(checksums(20)) == 1
    assert checksums(20) != checksums(21)


def test_a_seeded_fault_of_each_kind_is_a_valid_spec_with_one_change(benchmark_module):
    text = (ROOT / "specs/dodge.yaml").read_text("utf-8")
    planted = list(benchmark_module("mutations").mutants({"dodge": text}, ROOT / "specs", 1, 0))
    assert len({each.kind for each in planted}) == len(planted) >= 10
    assert all(each.plan.machine.source.text != text for each in planted)
