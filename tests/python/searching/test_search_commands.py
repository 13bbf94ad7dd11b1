"""`statec verify` and `statec diff --run`, as a user runs them."""

import io
import re
import subprocess

import pytest

from searching.bench import Bench
from statec.tools.search.engine import Bounds, Counts, End
from statec.tools.search.progress import progress_line
from statec.tools.search.verdict import unreached
from support import ROOT, SPECS, require_tool, run_cli, sample_specs, write_files

QUICK = ("--cflags", "-O0")
SAMPLES = sample_specs()
PAGE = (ROOT / "docs" / "verify.md").read_text(encoding="utf-8")
BELL = """\
clock: ms
data: [int rings = 1]
events: [press]
calls: [void ring(int times)]
states:
  Quiet: {enter: ring(0), transitions: [{on: press, to: Loud}]}
  Loud: {transitions: [{after: 1s, do: ring(rings), to: Quiet}]}
"""


@pytest.fixture(autouse=True)
def in_folder(tmp_path, monkeypatch):
    require_tool("cc")
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    return Bench(SAMPLES, tmp_path_factory.mktemp("samples"), SPECS / "m.yaml")


@pytest.mark.parametrize("stem", SAMPLES)
def test_every_sample_verifies_and_is_reached_whole(samples, stem):
    report = samples.search(stem, bounds=Bounds(states=20_000 if stem == "hero" else 200_000))
    assert report.counterexample is None
    assert report.result.end is (End.STATES if stem in ("tap_race", "hero") else End.FINISHED)
    assert report.is_finished_coarsely == (stem == "hero")
    assert [warning.message for warning in unreached(report)] == []


def test_the_page_shows_what_happens_and_the_saved_story_fails_until_the_fix(tmp_path):
    spec, covering, lock, _, skills = re.findall(
        r"^```yaml\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL
    )
    broken, fixed, trap, coarse = re.findall(r"(?ms)^\$ statec verify .*?\n(.*?)^```", PAGE)
    write_files(tmp_path, {"turret.yaml": spec, "lock.yaml": lock, "skills.yaml": skills})
    assert run_cli("verify", "skills.yaml", "--max-states", 20000, *QUICK) == (0, coarse, "")
    status, out, err = run_cli("verify", "lock.yaml", *QUICK)
    assert (status, err + out) == (1, trap)

    status, out, err = run_cli("verify", "turret.yaml", "--save", "turret.test.yaml", *QUICK)
    diagnostic, _, saved = err.rpartition("statec: ")
    assert (status, diagnostic + out) == (1, broken)
    assert saved.endswith("to turret.test.yaml\n")
    assert "an invariant is broken" in run_cli("test", "turret.yaml").err

    write_files(tmp_path, {"turret.yaml": spec.replace("ammo > 0", "ammo >= shots")})
    assert run_cli("verify", "turret.yaml", "--must-finish", *QUICK) == (0, fixed, "")
    assert run_cli("test", "turret.yaml").status == 0

    (tmp_path / "turret.test.yaml").unlink()
    assert run_cli("verify", "turret.yaml", "--cover", "turret.test.yaml", *QUICK).status == 0
    assert (tmp_path / "turret.test.yaml").read_text(encoding="utf-8") == covering


def test_a_saved_difference_passes_on_the_old_version_only(tmp_path):
    write_files(tmp_path, {"old.yaml": BELL, "bell.yaml": BELL.replace("ring(rings)", "ring(1)")})
    options = ("--given", "rings=1 + 2", "--save", "bell.test.yaml", "--format", "markdown")
    status, out, _ = run_cli("diff", "--run", "old.yaml", "bell.yaml", *options, *QUICK)
    assert status == 1
    assert out.endswith("  calls   ring(3), ring(0)   ring(1), ring(0)\n```\n")
    assert "call 1 was ring(1), not ring(3)" in run_cli("test", "bell.yaml").err
    write_files(tmp_path, {"bell.yaml": BELL})
    assert run_cli("test", "bell.yaml").status == 0


def test_a_side_from_git_has_the_headers_of_its_revision(tmp_path):
    require_tool("git")
    spec = "include: c.h\nextern: LIMIT\ninputs: int x\n"
    spec += "states: {A: {transitions: [{when: x > LIMIT, to: B}]}, B: }\n"
    files = {"specs/m.yaml": spec, "specs/c.h": '#include "limit.h"\n#include "local.h"\n'}
    write_files(tmp_path, {**files, "inc/limit.h": "#define LIMIT 5\n"})
    for command in ("init -q", "add .", "-c user.name=a -c user.email=a@b commit -qm a"):
        subprocess.run(["git", *command.split()], check=True)
    write_files(tmp_path, {"inc/limit.h": "#define LIMIT 50\n", "specs/local.h": ""})
    run = ("diff", "--run", "--cflags", "-O0 -Iinc", "HEAD:specs/m.yaml")
    status, out, _ = run_cli(*run, "specs/m.yaml")
    assert (status, "write: {x: 6}" in out) == (1, True)
    status, out, _ = run_cli(*run, ":specs/m.yaml")
    assert (status, "x: 0, 1, 4..6" in out, "older versions of local.h" in out) == (0, True, True)


def test_renamed_fields_are_matched_and_still_compared(tmp_path):
    old = "inputs: int x\ndata: int n\nstates: {A: {transitions: {changed: x, do: n = x > 3}}}\n"
    new = old.replace(" x", " level").replace(" n", " high")
    write_files(tmp_path, {"a/m.yaml": old, "m.yaml": new, "b/m.yaml": new.replace(">", ">=")})
    status, out, _ = run_cli("diff", "--run", "a/m.yaml", "m.yaml", *QUICK)
    assert (status, "renamed: x -> level" in out, "n -> high" in out) == (0, True, True)
    assert "set: {level: 3}" in run_cli("diff", "--run", "a/m.yaml", "b/m.yaml", *QUICK).out


@pytest.mark.parametrize(("options", "status"), [((), 0), (("--must-finish",), 1)])
def test_a_bound_fails_only_on_request(options, status):
    spec = SPECS / "tap_race.yaml"
    result = run_cli("diff", "--run", spec, spec, "--max-states", 500, *options, *QUICK)
    assert (result.status, result.err) == (status, "")
    assert result.out.startswith("No difference found so far.")


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("verify bell.yaml --max-states 0", "--max-states must be above 0"),
        ("verify bell.yaml --max-seconds nan", "--max-seconds must be above 0"),
        ("verify bell.yaml --given rings", "FIELD=VALUE"),
        ("verify bell.yaml --given ringz=1", "no input or data field `ringz`"),
        ("verify bell.yaml --given rings=oops", "does not accept `oops`"),
        ("verify bell.yaml us.yaml --save x.yaml", "--save takes one spec"),
        ("diff bell.yaml bell.yaml --must-finish", "need --run"),
        ("diff --run bell.yaml us.yaml", "their clocks are ms and us"),
    ],
)
def test_bad_usage_is_refused(tmp_path, arguments, complaint):
    write_files(tmp_path, {"bell.yaml": BELL, "us.yaml": BELL.replace("clock: ms", "clock: us")})
    status, out, err = run_cli(*arguments.split(), *QUICK)
    assert (status, out) == (2, "")
    assert complaint in err


@pytest.mark.parametrize("is_terminal", [True, False])
def test_progress_is_shown_only_on_a_terminal(monkeypatch, is_terminal):
    stream = io.StringIO()
    monkeypatch.setattr(stream, "isatty", lambda: is_terminal)
    monkeypatch.setattr("sys.stderr", stream)
    with progress_line() as show:
        show(Counts(steps=5000, states=1200))
    line = "searching: 1,200 configurations, 5,000 steps"
    assert stream.getvalue() == (f"\r{line}\r{' ' * len(line)}\r" if is_terminal else "")


def test_a_timer_overflow_is_found_and_can_be_allowed_and_expected(tmp_path):
    spec = "clock: ms\ndata: uint32_t wait\nevents: go(uint32_t n)\nstates:\n"
    spec += "  A: {transitions: {on: go, do: wait = n, to: B}}\n"
    spec += "  B: {transitions: {after: wait * 1000, to: A}}\n"
    steps = "[send: go(10000000), expect: {fault: timer_overflow}]"
    write_files(
        tmp_path, {"m.yaml": spec, "m.test.yaml": f"scenarios: [{{name: a, steps: {steps}}}]"}
    )
    status, _, err = run_cli("verify", "m.yaml", *QUICK)
    assert (status, "a duration does not fit in 32 bits (timer_overflow)" in err) == (1, True)
    assert run_cli("verify", "m.yaml", "--allow", "timer_overflow", *QUICK).status == 0
    assert run_cli("test", "m.yaml").status == 0
