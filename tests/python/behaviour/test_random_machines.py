"""Seeded random machines, compiled and compared with the reference interpreter.

STATEC_RANDOM_MACHINES sets how many there are, and STATEC_RANDOM_SEED the first one's seed.
"""

import os

import pytest

from behaviour.chart_names import state_name
from behaviour.chart_spec import spec_text
from behaviour.driver import run_scripts
from behaviour.random_chart import random_chart
from behaviour.random_script import random_script
from behaviour.reference import Reference
from support import STRICT_C, STRICT_CXX
from support.marks import slow_after

FIRST = int(os.environ.get("STATEC_RANDOM_SEED", "0"))
SEEDS = range(FIRST, FIRST + int(os.environ.get("STATEC_RANDOM_MACHINES", "50")))
BATCHES = [SEEDS[start : start + 25] for start in range(0, len(SEEDS), 25)]
SAMPLE = range(SEEDS.stop, SEEDS.stop + min(max(len(SEEDS) // 20, 6), 150))


def expected_log(chart, script):
    reference = Reference(chart)
    for call, value in script:
        reference.command(call, value)
    return reference.log


def difference(expected, actual):
    """The lines that lead up to the first one that differs, or None."""
    pairs = zip([*expected, "the end"], [*actual, "the end"], strict=False)
    for line, (wanted, got) in enumerate(pairs):
        if wanted != got:
            context = expected[max(line - 25, 0) : line]
            return "\n".join([*context, f"expected: {wanted}", f"     got: {got}"])
    return None


def require_same(chart, expected, actual):
    if report := difference(expected, actual):
        names = " ".join(state_name(chart, state) for state in chart.states())
        pytest.fail(f"{spec_text(chart)}\nThe bits after `in`: {names}\n{report}", pytrace=False)


def compare(folder, seeds, **toolchain):
    charts = [random_chart(seed) for seed in seeds]
    scripts = [random_script(chart, seed) for chart, seed in zip(charts, seeds, strict=True)]
    logs = run_scripts(folder, charts, scripts, **toolchain)
    for chart, script, log in zip(charts, scripts, logs, strict=True):
        require_same(chart, expected_log(chart, script), log)


@pytest.mark.parametrize(
    "seeds", slow_after(1, BATCHES), ids=lambda seeds: f"{seeds[0]}-{seeds[-1]}"
)
def test_compiled_machines_do_what_the_reference_does(tmp_path, seeds):
    compare(tmp_path, seeds)


@pytest.mark.parametrize(
    ("compiler", "flags"),
    [("clang", STRICT_C), ("c++", STRICT_CXX), ("cc", (*STRICT_C, "-O2", "-DSTATEC_TRACE"))],
    ids=["clang", "c++11", "optimised-and-traced"],
)
@pytest.mark.slow
def test_other_builds_agree_with_the_reference(tmp_path, compiler, flags):
    compare(tmp_path, SAMPLE, compiler=compiler, flags=flags)


@pytest.mark.parametrize("seeds", BATCHES[::4], ids=lambda seeds: f"{seeds[0]}-{seeds[-1]}")
@pytest.mark.slow
def test_the_shapes_of_large_machines_agree_with_the_reference(tmp_path, monkeypatch, seeds):
    monkeypatch.setattr("statec.plan.frames._LONG_FUNCTION", 0)
    monkeypatch.setattr("statec.plan.entries._CASES_FOR_A_FUNCTION", 2)
    monkeypatch.setattr("statec.plan.reactions._FEW_LEAVES", 1)
    monkeypatch.setattr("statec.plan.shared_moves._FEWEST_USERS", 1)
    compare(tmp_path, seeds)


def test_a_copy_taken_at_any_call_replays_the_same(tmp_path):
    charts = [random_chart(seed) for seed in SAMPLE]
    scripts = [random_script(chart, 0, length=30) for chart in charts]
    logs = run_scripts(tmp_path, charts, [with_replays(script) for script in scripts])
    for chart, log in zip(charts, logs, strict=True):
        original, *replays = split_before(log, "> G")
        stretches = split_before(original, "> P")[1:]
        assert len(replays) == len(stretches) > 0
        for start, replay in enumerate(replays):
            rest = [line for stretch in stretches[start:] for line in stretch[2:]]
            require_same(chart, [stretches[start][1], *rest], replay[1:])


def with_replays(script):
    """Copies the machine before every call, then runs the rest again from each copy."""
    copying = [call for slot, step in enumerate(script) for call in [("P", slot), step]]
    return copying + [call for slot in range(len(script)) for call in [("G", slot), *script[slot:]]]


def split_before(lines, prefix):
    parts = [[]]
    for line in lines:
        if line.startswith(prefix):
            parts.append([])
        parts[-1].append(line)
    return parts
