"""`verify` and `diff --run` on machines that have children."""

import pytest

from searching.bench import Bench, ending, steps_of, verdict
from statec.tools.search.counterexample import failure
from statec.tools.search.verdict import unreached
from support import run_cli, write_files

GUN = """\
inputs: [int range, bool wet]
data: [int shots]
events: [trigger, load(int rounds)]
calls: [bool jams()]
states:
  Loaded:
    show: ready
    transitions: [{on: trigger, if: range > 10, to: Cooling}]
  Cooling:
    transitions: [{after: 90s, to: Loaded}]
"""
CHILDREN = {
    "gun.yaml": GUN,
    "slow/gun.yaml": GUN.replace("90s", "91s"),
    "renamed/gun.yaml": GUN.replace("Cooling", "Resting"),
    "faulty.yaml": GUN.replace("to: Loaded", "if: wet and jams(), do: shots = -1, to: Loaded")
    + "invariants: shots >= 0\n",
    "hoarder.yaml": "events: [ping]\nqueue: 2\nstates: {A: {defer: ping}}",
    "watcher.yaml": "inputs: [int level]\ndata: [int seen]\ninvariants: seen < 2\n"
    "states: {A: {transitions: {changed: level, do: seen++}}}",
    "gate.yaml": "inputs: [bool open]\n"
    "states: {A: {transitions: {when: open, to: B}}, B: {final: true}}",
    "keeper.yaml": "inputs: [int level]\nranges: {level: 0..50}\nstates:\n"
    "  Busy: {data: [int kept = level], transitions: {always: true, to: Idle}}\n  Idle:",
    "scout.yaml": "inputs: [bool aimed, bool near, bool armed]\nevents: [fire, jump]\nstates:\n"
    "  A: {transitions: [{on: fire, if: aimed, to: B}, {when: near, to: B}, {on: jump, to: C}]}\n"
    "  B: {transitions: {always: armed, to: A}}\n  C:",
    "counter.yaml": "events: [add(int n)]\ndata: [bool hit]\ninvariants: not hit\n"
    "states: {A: {transitions: {on: add, if: n == 77, do: hit = true}}}",
}
TANK = """
machines: {gun: FILE}
events: [fire]
states:
  Fighting:
    run: gun
    enter: gun.input.range = 12
    transitions: [{on: fire, do: gun.trigger()}]
"""
SPECS = {name: TANK.replace("FILE", name) for name in list(CHILDREN)[:4]} | {
    "dry": TANK.replace("FILE", "faulty.yaml") + "ranges: {gun.input.wet: [false]}",
    "oiled": TANK.replace("FILE", "faulty.yaml") + "ranges: {gun.jams: false}",
    "narrow": "machines: {kid: keeper.yaml}\nranges: {kid.input.level: 2..3}\nrun: kid\n"
    "states: {A: }",
    "hoarder": "machines: {kid: hoarder.yaml}\nevents: [go]\nqueue: 5\n"
    "states: {A: {run: kid, transitions: {on: go, do: kid.ping()}}}",
    "watcher": "machines: {kid: watcher.yaml}\nstates: {A: {run: kid}}",
    "resetter": "machines: {kid: gate.yaml}\ndata: [int runs]\ninvariants: runs < 2\n"
    "states: {A: {run: kid, exit: kid.init(), transitions: {done: kid, do: runs++, to: A}}}",
    "menu": "machines: {kid: scout.yaml}\nevents: [fire, pause, key]\ndata: [bool lit]\n"
    "phases: draw\nstates:\n  Game: {run: kid, phase: {draw: lit = true}, transitions: "
    "[{on: fire, do: kid.fire()}, {on: pause, push: Menu, suspend: true}]}\n"
    "  Menu: {transitions: [{on: key, do: lit = false}, {on: pause, pop: true}]}",
    "keeper": "machines: {kid: keeper.yaml}\nstates: {A: {run: kid}}",
    "counter": "machines: {kid: counter.yaml}\nevents: [go(int x)]\n"
    "states: {A: {run: kid, transitions: {on: go, do: kid.add(x)}}}",
}


@pytest.fixture(scope="module")
def bench(tmp_path_factory):
    folder = tmp_path_factory.mktemp("children")
    write_files(folder, CHILDREN)
    return Bench(SPECS, folder)


def test_a_childs_timer_call_and_free_input_lead_to_its_broken_invariant(bench):
    report = bench.search("faulty.yaml")
    steps = " ".join(steps_of(report))
    assert "gun.input.wet: true" in steps
    assert "gun.jams: true" in steps
    assert "90s" in steps
    assert "range" not in steps  # the parent writes it
    assert failure(report.problem, report.counterexample).span.source.path.endswith("faulty.yaml")
    assert ending(report) == ["data: gun.data.shots = -1, gun.input.range = 12"]


@pytest.mark.parametrize(
    ("spec", "tried"),
    [
        ("dry", "gun.input.wet: false"),
        ("oiled", "gun.jams(): false"),
        ("narrow", "kid.input.level: 2, 3"),
    ],
)
def test_a_parent_gives_ranges_for_its_child(bench, spec, tried):
    assert tried in verdict(bench.search(spec))


def test_the_data_of_a_state_that_a_child_has_left_is_forgotten(bench):
    report = bench.search("keeper")
    assert "kid.input.level: 0..50" in verdict(report)
    assert report.is_finished
    assert report.result.counts.states < 12


def test_a_fault_names_the_child_and_its_own_queue(bench):
    report = bench.search("hoarder")
    message = failure(report.problem, report.counterexample).message
    assert message.startswith("in `kid`, the event queue overflows (queue_full): it holds 2 events")


def test_a_number_that_a_child_compares_is_tried_for_the_parents_event(bench):
    assert steps_of(bench.search("counter")) == ["start", "send: go(77)"]


def test_an_input_that_a_child_only_watches_is_varied(bench):
    assert ending(bench.search("watcher")) == ["data: kid.data.seen = 2"]


def test_an_input_is_written_again_after_its_child_is_reset(bench):
    assert steps_of(bench.search("resetter")).count("write: {kid.input.open: true}") == 2


def test_two_versions_of_a_child_differ_by_path(bench):
    assert ending(bench.search("gun.yaml", "slow/gun.yaml"))[1:] == [
        "state Fighting, gun.Loaded Fighting, gun.Cooling",
        "gun.show.ready true false",
    ]


def test_a_renamed_state_of_a_child_is_no_difference(bench):
    assert "gun.Cooling -> gun.Resting" in verdict(bench.search("gun.yaml", "renamed/gun.yaml"))


def test_a_child_is_verified_only_as_its_parent_uses_it(tmp_path):
    careful = SPECS["counter"].replace("do:", "if: x < 5, do:")
    spec, *_ = write_files(tmp_path, {"m.yaml": careful, **CHILDREN})
    result = run_cli("verify", spec, "--given", "kid.data.hit=false")
    assert result.status == 0, result.err
    assert "1 invariant held" in result.out
    assert "kid.A's internal transition (on add) was never taken" in result.err


def test_a_childs_inputs_are_varied_only_in_steps_that_can_run_it(bench):
    problem = bench.search("menu").problem
    read = {
        action.name: {
            (problem.inputs[number].name, problem.subjects[0].states[state])
            for number, _, state in problem.readers(action)
        }
        for action in problem.actions
    }
    assert read["key"] == read["draw"] == set()
    assert read["fire"] == {("kid.input.aimed", "Game"), ("kid.input.armed", "Game")}
    assert read["pause"] == {("kid.input.armed", "Game"), ("kid.input.armed", "Menu")}
    assert read["a frame"] == {("kid.input.near", "Game"), ("kid.input.armed", "")}


def test_a_childs_event_that_no_parent_sends_is_listed_and_not_warned_of(bench):
    report = bench.search("menu")
    assert report.is_finished
    assert list(unreached(report)) == []
    assert "events that no parent sends (kid.jump)" in verdict(report)
