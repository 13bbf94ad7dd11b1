"""`verify --cover` writes scenarios that pass, and that reach what the search reached."""

import shutil

import pytest

from searching.bench import Bench
from statec.cli import main
from statec.tools.scenario import model as m
from statec.tools.search.engine import Bounds
from support import SPECS, require_tool

ENDINGS = """\
events: pick(int n)
states:
  Fork:
    transitions:
      - {on: pick, if: n == 1, to: One}
      - {on: pick, if: n == 2, to: Two}
      - {on: pick, if: n == 3 and n == 4, to: Never}
      - {on: pick, if: n == 5}
  One:
  Two:
  Never:
"""
OVERFLOWING = """\
events: [go, deep]
stack: 1
states:
  A: {transitions: [{on: go, push: B}]}
  B: {transitions: [{on: deep, push: A}]}
"""
ENDLESS = (
    "events: go\ndata: int n\nstates:\n  A: {update: n++, transitions: [{on: go, to: B}]}\n  B:"
)


@pytest.fixture(scope="module")
def bench(tmp_path_factory):
    specs = {"endings": ENDINGS, "overflowing": OVERFLOWING, "endless": ENDLESS}
    return Bench(specs, tmp_path_factory.mktemp("cover"))


def test_the_scenarios_pass_reach_everything_and_notice_a_change(tmp_path, monkeypatch, capsys):
    require_tool("cc")
    monkeypatch.chdir(tmp_path)
    spec, tests = tmp_path / "dodge.yaml", tmp_path / "dodge.test.yaml"
    shutil.copy(SPECS / spec.name, spec)
    own = "# Ours.\nscenarios:\n  - name: It starts\n    steps:\n      - expect: {state: Title}\n"
    tests.write_text(own)
    command = ["verify", spec.name, "--cflags", "-O0", "--cover", tests.name]
    assert main(command) == 0
    written = tests.read_text()
    assert written.startswith(own)
    assert written.count("- name:") <= 5
    assert main(["test", spec.name, "--min-coverage", "100"]) == 0

    capsys.readouterr()
    assert main(command) == 0
    assert "added 0 scenarios" in capsys.readouterr().err
    assert tests.read_text() == written

    spec.write_text(spec.read_text().replace("to: GameOver", "to: Title"))
    assert main(["test", spec.name]) == 1


def test_it_does_not_replace_another_file(tmp_path, capsys):
    notes = tmp_path / "notes.txt"
    notes.write_text("mine")
    assert main(["verify", str(SPECS / "dodge.yaml"), "--cover", str(notes)]) == 2
    assert notes.read_text() == "mine"


def test_each_dead_end_gets_a_scenario(bench):
    cover = bench.search("endings", bounds=Bounds(wants_tours=True)).cover
    assert (cover.entered, cover.taken) == ({"Fork", "One", "Two"}, {0, 1, 3})
    sent = [
        [s.arguments[0] for s in each.steps if isinstance(s, m.Send)] for each in cover.scenarios
    ]
    assert sorted(n for run in sent for n in run) == [1, 2, 5]


def test_no_scenario_ends_in_an_allowed_fault(bench):
    bounds = Bounds(wants_tours=True, allowed=("stack_full",))
    assert bench.search("overflowing", bounds=bounds).cover.taken == {0}


def test_a_search_that_stops_at_a_bound_is_covered_too(bench):
    cover = bench.search("endless", bounds=Bounds(states=100, wants_tours=True)).cover
    assert cover.entered == {"A", "B"}
