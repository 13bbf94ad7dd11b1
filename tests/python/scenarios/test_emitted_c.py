"""`statec test --emit-c`: the program must pass and fail exactly where `statec test` does."""

import re

import pytest

from support import require_tool, run, run_cli, write_files
from support.toolchain import STRICT_C

HEADER = "typedef struct { int x; float y; } Vec;\nenum { LOUD = 7 };\n"
GUN = """\
clock: ms
save: true
data: int shots
events: [trigger, jam]
transitions: [{on: jam, pop: true}, {when: shots > 9, push: Cooling}]
calls: void bang(int count)
states:
  Loaded: {transitions: [{on: trigger, do: bang(++shots), to: Cooling}]}
  Cooling: {transitions: [{after: 1s, to: Loaded}]}
"""
TANK = """\
clock: ms
include: world.h
types: Vec
extern: LOUD
machines: {gun: gun.yaml}
stack: 1
save: true
raw: pos
timers: fuse
inputs: int noise
data: [int hp = 3, float heat, Vec pos, 'char name[8]', const char *clip, uint64_t big]
events: [fire, pause, hit(int damage), 'go(int x, float y)', other, knock]
phases: draw(int layer)
calls:
  - bool scan()
  - void move(Vec to)
  - void say(const char *text, int volume)
  - void ignored(TankEventType event)
functions:
  bool is_alive(): hp >= 0
invariants: is_alive()
transitions:
  - {on: pause, push: Paused}
  - {on: other, do: ignored(event)}
  - {on: knock, do: gun.jam()}
states:
  Fighting:
    run: gun
    show: armed
    data: int tries = 2
    phase: {draw: 'say("drawn??!", layer)'}
    transitions:
      - {on: fire, if: scan(), do: [gun.trigger(), start fuse(500ms), heat += 0.1f]}
      - {on: hit, do: hp -= damage}
      - {on: go, do: 'move((Vec){x, y})'}
      - {changed: noise, if: noise >= LOUD, to: Fleeing}
  Fleeing: {transitions: [{after: 25ms, to: Fighting}]}
  Paused:
"""
FIRE = "{returns: {scan: [false, true]}}, {send: fire}, {send: fire}"
# The steps before an `expect`, what holds then, and what does not.
CHECKS = [
    ("{run: 1 frame}", "state: [Fighting, gun.Loaded]", "state: Paused"),
    ("{run: 1 frame}", "not_in: Paused", "not_in: [Paused, Fighting]"),
    ("stop", "state: []", "state: Fighting"),
    ("stop, start", "show: armed", "state: []"),
    ("{send: pause}", "show: []", "show: armed"),
    ("{send: pause}", "stack: Fighting", "stack: []"),
    ("{send: pause}", "covered: Fighting", "covered: Fleeing"),
    ("{send: pause}", "taken: true", "data: {Fighting.tries: 2}"),
    ("{send: fire}", "taken: false", "taken: true"),
    ("{send: pause}, {send: pause}", "fault: stack_full", "fault: queue_full"),
    ("{send: pause}, {send: pause}", "fault: stack_full", "state: Paused"),
    ("{send: hit(3)}", "data: {hp: 0}", "data: {hp: -1}"),
    ("{set: {hp: -1}}", "data: {hp: -3..-1}", "data: {hp: 0..5}"),
    ("{set: {big: 0xFFFFFFFFFFFFFFFF}}", "data: {big: 0xFFFFFFFFFFFFFFFF}", "data: {big: 1}"),
    ("{set: {heat: NAN}}", "data: {heat: NAN}", "data: {heat: 0}"),
    ("{set: {name: tiger}}", "data: {name: tiger, clip: NULL}", "data: {name: tig}"),
    ("{set: {clip: run}}", "data: {clip: run}", "data: {clip: running}"),
    ("{set: {pos: '{1, 2}'}}", "data: {pos.y: 2}", "data: {pos.x: LOUD}"),
    ("{set: {noise: LOUD}}", "state: Fleeing", "state: Fighting"),
    ("{write: {noise: LOUD}}", "state: Fighting", "state: Fleeing"),
    ("{set: {noise: 9}}, {run: 24ms}", "next_due: 1ms", "next_due: never"),
    ("{run: 1s}", "next_due: never", "next_due: 0ms"),
    (FIRE, "data: {heat: 0.1, gun.data.shots: 1}", "data: {heat: 0.1001}"),
    (FIRE, "calls: [scan, scan, gun.bang(1)]", "calls: [scan, scan, gun.bang(2)]"),
    (FIRE, "calls: [scan, scan, gun.bang(_)]", "calls: [scan, scan]"),
    (FIRE + ", {expect: {taken: true}}", "calls: []", "calls: scan"),
    (FIRE, "running: fuse", "running: []"),
    (FIRE + ", {run: 100ms}", "remaining: {fuse: 400ms}", "remaining: {fuse: 0ms..399ms}"),
    ("{send: 'go(1, 2)'}", "calls: 'move({.y = 2})'", "calls: 'move({.x = 2})'"),
    ("{phase: draw(4)}", """calls: 'say("drawn??!", 4)'""", """calls: 'say("drawn", 4)'"""),
    ("{send: knock}", "fault: gun.stack_empty", "fault: stack_empty"),
    ("{send: hit(1)}, {save: a.sav}, stop, {load: a.sav}", "data: {hp: 2}", "load: MIGRATED"),
    ("{load: a.sav}", "state: Fighting, load: EXACT", "data: {hp: 3}"),
    ("{load: blank.sav}", "load: CORRUPT, state: []", "state: []"),
    ("{send: other}", "calls: ignored(other)", "calls: ignored(fire)"),
]
SCENARIOS = {
    f"{verdict} {number}": f"{steps}, {{expect: {{{check}}}}}"
    for number, (steps, *checks) in enumerate(CHECKS)
    for verdict, check in zip(("right", "wrong"), checks, strict=True)
} | {"wrong invariant": "{send: hit(4)}", 'right "*/ ??) \\': "{run: 1 frame}"}
# These scenarios have `ignore_calls: scan`.
SCENARIOS |= {
    "right ignoring": FIRE + ", {expect: {calls: gun.bang(1)}}",
    "wrong ignoring": FIRE + ", {expect: {calls: []}}",
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    require_tool("cc")
    folder = tmp_path_factory.mktemp("emitted")
    lines = (f"  - {{name: '{name}', steps: [{steps}]}}\n" for name, steps in SCENARIOS.items())
    lines = (line.replace("ignoring',", "ignoring', ignore_calls: scan,") for line in lines)
    files = {"tank.yaml": TANK, "gun.yaml": GUN, "world.h": HEADER, "blank.sav": "nothing"}
    write_files(folder, files | {"tank.test.yaml": "scenarios:\n" + "".join(lines)})
    result = run_cli("test", folder / "tank.yaml", "--emit-c", folder / "out")
    assert result.status == 0, result.err
    return folder


@pytest.fixture(scope="module")
def result(folder):
    sources = sorted((folder / "out").glob("*.c"))
    flags = (*STRICT_C, "--coverage", "-I", folder)
    run("cc", *flags, "-c", *sources, cwd=folder)
    run("cc", "--coverage", *folder.glob("*.o"), "-o", "program", cwd=folder)
    return run(folder / "program", check=False)


def test_it_fails_where_statec_test_does(folder, result):
    wrong = [name for name in SCENARIOS if name.startswith("wrong")]
    assert re.findall(r"scenario: (.*)", result.stdout) == wrong
    assert result.returncode == 1
    usual = run_cli("test", folder / "tank.yaml").err
    place = r"tank\.test\.yaml:(\d+)[:\d]*: error"
    assert set(re.findall(place, result.stdout)) == set(re.findall(place, usual))


def test_a_failure_says_what_it_found(result):
    assert "expected data: {hp: -1}\n  scenario: wrong 11\n" in result.stdout
    assert "  active: Fighting gun.Cooling\n  actual: 0.100000\n" in result.stdout
    assert "an invariant is broken: tank.yaml:21\n" in result.stdout
    assert "the machine raised the fault stack_full\n" in result.stdout


def test_gcov_reports_on_the_machine(folder, result):
    report = run(require_tool("gcov"), "-n", "tank_scenarios.o", cwd=folder).stdout
    share = re.search(r"gun\.inc'\nLines executed:([\d.]+)%", report)
    assert 30 < float(share[1]) < 100


def test_it_needs_no_library_headers(folder):
    own = run("cc", "-print-file-name=include").stdout.strip()
    bare = ("-ffreestanding", "-nostdinc", "-isystem", own, "-I", folder)
    run("cc", *STRICT_C, *bare, "-fsyntax-only", *(folder / "out").glob("*.c"))


def test_it_writes_again_but_replaces_no_other_file(folder, tmp_path):
    command = ("test", folder / "tank.yaml", "--only", "right 0", "--emit-c", tmp_path)
    assert [run_cli(*command).status for _ in range(2)] == [0, 0]
    (tmp_path / "tank_scenarios.c").write_text("int mine;\n")
    assert run_cli(*command).status == 2
    assert (tmp_path / "tank_scenarios.c").read_text() == "int mine;\n"


def test_a_spec_without_scenarios_is_refused(folder, tmp_path):
    result = run_cli("test", folder / "gun.yaml", "--emit-c", tmp_path / "out")
    assert (result.status, list(tmp_path.iterdir())) == (2, [])
    assert "no scenarios" in result.err
