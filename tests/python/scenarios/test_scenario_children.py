"""Scenarios of a parent, which name its children's parts by path."""

import pytest

from support import STRICT_C, require_tool, run_cli, write_files

FILES = {
    "parts/ammo.h": "typedef struct { int x, y; } Aim;\n",
    "parts/gun.yaml": """\
include: ammo.h
types: [Aim]
constants: [int SLOTS = 2]
inputs: [int range]
data: [int shots, Aim aim, "int rounds[SLOTS]"]
events: [trigger, jam, clear]
calls: [void bang(int shot), int wear(), void ignored(GunEventType what)]
timers: [heat]
stack: 1
invariants: shots < 9
states:
  Loaded:
    show: ready
    transitions:
      - {on: trigger, if: range > 0, do: [shots += 1 + wear(), bang(shots)], to: Cooling}
      - {on: jam, push: Jammed}
  Cooling:
    data: [int puffs = 3]
    enter: start heat(5s)
    transitions: [{after: 2s, to: Loaded}, {on: any, do: ignored(event)}]
  Jammed:
    transitions: [{on: clear, pop: true}, {on: jam, push: Jammed}]
""",
    "parts/turret.yaml": """\
machines: {gun: gun.yaml}
events: [fire]
states:
  Up: {run: gun, transitions: [{on: fire, do: gun.trigger()}]}
""",
    "tank.yaml": """\
machines: {left: parts/gun.yaml, right: parts/gun.yaml, top: parts/turret.yaml}
events: [fire, jam, lob, pause]
states:
  Fighting:
    run: [left, right, top]
    enter: right.input.range = 12
    transitions:
      - {on: fire, do: [left.trigger(), right.trigger()]}
      - {on: lob, do: top.fire()}
      - {on: jam, do: left.jam()}
      - {on: pause, push: Menu, suspend: true}
  Menu:
    transitions: [{on: pause, pop: true}]
""",
}
PASSING = """\
scenarios:
  - name: two children from one spec stay apart
    returns: {right.wear: 2, left.wear: 7}
    steps:
      - send: fire
      - expect:
          state: [Fighting, left.Loaded, right.Cooling]
          calls: [right.wear(), right.bang(3)]
          data:
            left: {data: {shots: 0}, show: {ready: true}}
            right.data.shots: 3
            right.Cooling.puffs: 3
          running: right.heat
          next_due: 2s
      - send: fire
      - expect: {calls: right.ignored(trigger)}
      - run: 1s
      - expect: {remaining: {right.heat: 3.9s..4.1s}, running: []}
      - send: pause
      - expect: {state: [Menu, right.Cooling], stack: Fighting, remaining: {right.heat: 0s}}
  - name: a child's child
    given: {top.gun.input.range: 1, top.gun.data.aim.x: 4, "top.gun.data.rounds[1]": top.gun.SLOTS}
    steps:
      - send: lob
      - expect:
          state: [top.Up, top.gun.Cooling, left.Loaded]
          calls: [top.gun.wear(), top.gun.bang(1)]
          data: {top.gun.data: {aim: {x: 4}, rounds: [0, 2]}}
  - name: a stack and a fault, in a child at its parent's address
    steps:
      - send: jam
      - expect: {stack: left.Loaded, covered: left.Loaded}
      - expect: {stack: []}
      - send: jam
      - expect: {fault: left.stack_full}
"""


@pytest.fixture
def run_tank(tmp_path):
    require_tool("cc")

    def run(scenarios, *options, flags=STRICT_C):
        write_files(tmp_path, {**FILES, "tank.test.yaml": scenarios})
        return run_cli("test", tmp_path / "tank.yaml", f"--cflags={' '.join(flags)}", *options)

    return run


def test_a_childs_parts_are_reached_and_covered_by_path(run_tank):
    result = run_tank(PASSING)
    assert result.status == 0, result.err
    assert "3 passed; reached 9/12 states, 9/24 transitions" in result.out
    assert "no scenario enters left.Cooling" in result.err
    assert "no scenario enters right.Cooling" not in result.err


def test_a_family_builds_as_cpp(run_tank):
    require_tool("c++")
    result = run_tank(PASSING, "--cpp", flags=["-Wall", "-Werror"])
    assert result.status == 0, result.err


def test_a_childs_broken_invariant_fails_at_its_line(run_tank):
    result = run_tank("scenarios: [{name: worn, returns: {right.wear: 8}, steps: [send: fire]}]")
    assert result.status == 1
    assert "an invariant is broken" in result.err
    assert "gun.yaml:10" in result.err
    assert "right.Loaded -> right.Cooling (on trigger)" in result.err


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("set: {left.shots: 1}", "write `left.data.shots`"),
        ("set: {left.data.shot: 1}", "did you mean `left.data.shots`"),
        ("set: {left.show.ready: true}", "is set by the child's states"),
        ("send: left.trigger", "only the parent sends events to `left`"),
        ("expect: {state: Cooling}", "write `left.Cooling` or `right.Cooling`"),
    ],
)
def test_a_wrong_path_says_what_to_write(run_tank, step, message):
    result = run_tank(f"scenarios: [{{name: a, steps: [{step}]}}]")
    assert result.status == 1
    assert message in result.err


def test_children_that_double_at_each_level_are_refused(tmp_path):
    level = "machines: {{a: m{0}.yaml, b: m{0}.yaml}}\nstates: {{A: {{run: [a, b]}}}}"
    files = {f"m{n}.yaml": level.format(n + 1) for n in range(15)}
    write_files(tmp_path, {**files, "m15.yaml": "states: {A: }", "m0.test.yaml": "scenarios: []"})
    result = run_cli("test", tmp_path / "m0.yaml")
    assert result.status == 1
    assert "at most 256 child machines" in result.err
