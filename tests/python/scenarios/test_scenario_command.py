"""`statec test`, from files to what a person reads."""

import re
from xml.etree import ElementTree

import pytest

from statec.tools.harness.log import FAULTS
from support import ROOT, run_cli, write_files

DOOR = """\
clock: ms
stack: 1
inputs: [int load]
data: [int opened]
events: [open, lock(int code), unlock, jam]
calls: [void chime(int times), bool allowed()]
states:
  Closed:
    show: red
    transitions:
      - {on: open, if: allowed(), to: Open}
      - {on: lock, push: Locked}
      - {on: unlock, pop: true}
  Open:
    enter: chime(++opened)
    invariants: load < 10
    transitions:
      - {after: 1s, to: Closed}
  Locked:
"""
OPEN = ("returns: {allowed: true}", "send: open")

# By name: the steps, of which the last fails, and what the failure says.
FAILURES = {
    "state": (["expect: {state: Open}"], "is not in Open", "actual: Closed"),
    "stopped": (["expect: {state: []}"], "the machine is running"),
    "not_in": (["expect: {not_in: [Open, Closed]}"], "the machine is in Closed"),
    "show": (["expect: {show: []}"], "expected: none", "actual: red"),
    "data": ([*OPEN, "expect: {data: {opened: 2}}"], "`opened` is 1, not 2", "Closed -> Open"),
    "range": (["expect: {data: {opened: 1..3}}"], "`opened` is 0, not 1..3"),
    "argument": ([*OPEN, "expect: {calls: [allowed, chime(2)]}"], "call 2 was chime(1)"),
    "extra call": ([*OPEN, "expect: {calls: allowed}"], "chime(1) was not expected"),
    "missing call": (["expect: {calls: chime}"], "chime was not made"),
    "taken": (["send: jam", "expect: {taken: true}"], "was not taken"),
    "stack": (["send: lock(1)", "expect: {stack: []}"], "actual: Closed"),
    "due": ([*OPEN, "run: 25ms", "expect: {next_due: never}"], "actual: 975ms"),
    "surprise": (["send: unlock"], "raised the fault stack_empty"),
    "no fault": (["send: jam", "expect: {fault: stack_empty}"], "actual: none"),
    "invariant": ([*OPEN, "set: {load: 10}", "run: 1h"], "load < 10", "(after 1 frame)"),
}


def scenarios(**cases):
    return "scenarios:\n" + "".join(
        f"  - name: {name}\n    steps:\n" + "".join(f"      - {step}\n" for step in steps)
        for name, steps in cases.items()
    )


def check(folder, spec, tests, *options, **files):
    write_files(folder, {"m.yaml": spec, "m.test.yaml": tests, **files})
    return run_cli("test", folder / "m.yaml", *options)


@pytest.fixture(scope="module")
def failed_cases(tmp_path_factory):
    folder = tmp_path_factory.mktemp("failures")
    text = scenarios(**{name: steps for name, (steps, *_) in FAILURES.items()})
    result = check(folder, DOOR, text, "--junit", folder / "out.xml")
    assert result.status == 1
    assert f"0 passed, {len(FAILURES)} failed" in result.out
    report = ElementTree.parse(folder / "out.xml").getroot()
    assert report.get("failures") == report.get("tests") == str(len(FAILURES))
    return {case.get("name"): case for case in report.iter("testcase")}, result.err


@pytest.mark.parametrize("name", FAILURES)
def test_a_failure_is_explained_at_its_line(failed_cases, name):
    cases, printed = failed_cases
    steps, *phrases = FAILURES[name]
    text = cases[name].find("failure").text
    lines = scenarios(**{each: steps for each, (steps, *_) in FAILURES.items()}).splitlines()
    assert f"m.test.yaml:{lines.index(f'  - name: {name}') + 2 + len(steps)}:" in text
    assert all(phrase in text for phrase in phrases), text
    assert text in printed


def test_coverage_names_what_was_missed_and_can_fail_the_run(tmp_path):
    text = scenarios(
        a=[*OPEN, "run: 1s", "stop", "expect: {state: []}", "start", "expect: {state: Closed}"],
        b=["send: unlock", "expect: {fault: stack_empty, state: Closed}"],
    )
    result = check(tmp_path, DOOR, text, "--min-coverage", "50")
    assert result.status == 0
    assert "2 passed; reached 2/3 states, 2/4 transitions" in result.out
    assert "m.yaml:19:3: warning: no scenario enters Locked" in result.err
    assert "m.yaml:12:10: warning: no scenario takes Closed -> push Locked" in result.err
    assert run_cli("test", tmp_path, "--min-coverage", "51").status == 1


def test_a_spec_without_scenarios_counts_against_coverage(tmp_path):
    write_files(tmp_path, {"other.yaml": DOOR, "settings.yaml": "volume: 3\n"})
    check(tmp_path, "states: {A: }\n", scenarios(a=["run: 1s"]))
    result = run_cli("test", tmp_path, "--min-coverage", "1")
    assert result.status == 1
    assert "other.yaml: no scenarios" in result.out
    assert "settings" not in result.out + result.err


def test_code_that_misbehaves_fails_only_its_own_scenario(tmp_path):
    spec = """\
include: [<stdio.h>, <stdlib.h>]
extern: [printf, abort, exit]
events: [crash, hang, quit, talk, flood]
calls: [void tick()]
states:
  A:
    transitions:
      - {on: crash, to: B}
      - {on: hang, do: "for (;;) tick();"}
      - {on: quit, do: exit(0)}
      - {on: talk, do: 'printf("done 0 i0")'}
      - {on: flood, do: 'for (;;) printf("more");'}
  B: {enter: abort()}
"""
    text = scenarios(**{e: [f"send: {e}"] for e in ("crash", "hang", "quit", "talk", "flood")})
    text += "  - {name: fine, may_print: true, steps: [send: talk, expect: {taken: true}]}\n"
    result = check(tmp_path, spec, text, "--timeout", "1")
    assert "1 passed, 5 failed" in result.out
    assert result.err.count("the machine hangs") == 2
    for phrase in ("SIGABRT", "A -> B (on crash)", "exit status 0", "printed: done 0 i0\n"):
        assert phrase in result.err
    assert len(result.err) < 10_000


WORLD_H = """\
typedef enum { CALM, ANGRY = -3 } Mood;
typedef struct { float x, y; } Vec;
typedef struct { int alarm; const int id; } World;
typedef float Metres;
typedef void (*Callback)(void);
extern World the_world;
int twice(int n);
"""
WORLD_C = '#include "world.h"\nWorld the_world = {1, 7};\nint twice(int n) { return FACTOR * n; }\n'
TYPES = """\
include: [world.h]
types: [Mood, Vec, World, Metres, Callback]
extern: [twice]
constants: [int N = 3, const char *HELLO = "hello"]
inputs: [World *world, Mood mood, Vec pos, Metres far, Callback done, const char *clip]
data: ["int a[N]", "int grid[2][2]", "char name[4]", uint64_t big, double fine, "int many[500]"]
events: ["move(Vec by, const char *why, Mood how)"]
calls: ["Vec aim(Vec from, const char *why, const int list[], World *where)", Mood feel()]
states:
  A:
    transitions:
      - on: move
        do: |
          many[499] = twice((int)aim(by, why, a, world).y);
          a[0] = how + feel();
"""


def test_values_of_every_type(tmp_path):
    values = (
        "mood: ANGRY, pos: {x: 0.1}, far: 2.5, clip: a b, a: [1, 2, N], grid: [[1, 2], [3, 4]], "
        "name: abcd, big: 18446744073709551615, fine: 0.1"
    )
    text = scenarios(
        fields=[f"set: {{{values}}}", f"expect: {{data: {{{values}, world: NULL}}}}"],
        pointers=[
            "set: {world: '&the_world', world->alarm: 4, clip: HELLO, pos: '{1, 2}'}",
            "expect: {data: {world: {alarm: 4, id: 7}, clip: hello, pos.y: 2}}",
            "returns: {aim: '{0, 21}', feel: ANGRY}",
            'send: move((Vec){1, 2}, "a, \\"b\\"", ANGRY)',
            "expect: {data: {'many[499]': 42, a: [-6]}}",
            'send: move({0}, "x", CALM)',
            """expect: {calls: ['aim(_, "x", _, &the_world)', feel]}""",
        ],
        behind_null=["expect: {data: {world->alarm: 0}}"],
        constant=["set: {world->id: 1}"],
        number_for_struct=["set: {pos: 1}"],
    )
    files = {"world.h": WORLD_H, "world.c": WORLD_C}
    flags = ("--cflags", "-DFACTOR=2", "--link", tmp_path / "world.c")
    result = check(tmp_path, TYPES, text, *flags, **files)
    assert "2 passed, 3 failed" in result.out, result.err
    for phrase in ("is NULL, not 0", "`world->id` cannot be set", "`pos` needs a struct"):
        assert phrase in result.err


def test_c_that_does_not_build_is_explained(tmp_path):
    text = scenarios(a=["set: {mood: ANGERY, pos.z: 1}"])
    result = check(tmp_path, TYPES, text, **{"world.h": WORLD_H})
    assert result.status == 1
    assert "m.test.yaml:4:21: error: the C compiler does not accept `ANGERY`" in result.err
    assert "does not accept `pos.z`" in result.err
    result = check(tmp_path, TYPES, scenarios(a=["run: 1s"]))
    assert result.status == 1
    assert "twice" in result.err
    assert "--link" in result.err


@pytest.mark.parametrize(
    ("step", "phrase"),
    [
        ("expect: {state: Opne}", "did you mean `Open`?"),
        ("expect: {stat: Open}", "did you mean `state`?"),
        ("expect: Open", "write `expect: {state: Open}`"),
        ("expect:", "checks nothing"),
        ("expect: {calls: [chime(1, 2)]}", "YAML splits the value"),
        ("expect: {state: }", "has no value"),
        ("expect: {taken: true}", "there has been none"),
        ("expect: {fault: oops}", "queue_full"),
        ("wait: 1s", "did you mean `run`?"),
        ("open", "is not a step"),
        ("{send: open, run: 1s}", "a step does one thing"),
        ("{send: open, dt: 1s}", "only a `run` step"),
        ("send: lock", "takes 1 argument, not 0"),
        ("send: lock(1; 2)", "is not a C value"),
        ("run: 3", "write `3 frames`"),
        ("run: 1.5ms", "cannot hold"),
        ("run: 9999h", "more than 10,000,000 frames"),
        ("{run: 1s, dt: 0}", "above zero"),
        ("set: {lod: 1}", "did you mean `load`?"),
        ("set: {load: 1.5}", "expected a whole number"),
        ("set: {load: '1,5'}", "expected a whole number"),
        ("set: {load: 3000000000}", "does not fit"),
        ("set: {load: [1]}", "has no parts"),
        ("returns: {allowed: yes}", "expected true or false"),
        ("returns: {chime: 1}", "returns nothing"),
    ],
)
def test_a_mistake_in_a_scenario(tmp_path, step, phrase):
    result = check(tmp_path, DOOR, scenarios(a=[step]))
    assert result.status == 1
    assert result.err.count("error:") == result.err.count("m.test.yaml:4:") == 1, result.err
    assert phrase in result.err


def test_bad_usage(tmp_path, monkeypatch):
    write_files(tmp_path, {"m.yaml": DOOR, "lost/x.test.yaml": ""})
    for path in ("m.yaml", "absent.yaml", "lost"):
        assert run_cli("test", tmp_path / path).status == 2
    text = scenarios(a=["run: 1s"])
    for options in (["--only", "b"], ["--link", "absent.c"], ["--min-coverage", "101"]):
        assert check(tmp_path, DOOR, text, *options).status == 2
    monkeypatch.setenv("CC", str(tmp_path / "absent"))
    assert check(tmp_path, DOOR, text).status == 2


def test_the_example_in_the_manual_passes(tmp_path):
    page = (ROOT / "docs" / "scenarios.md").read_text("utf-8")
    spec, tests = re.findall(r"```yaml\n(.*?)```", page, re.DOTALL)[:2]
    result = check(tmp_path, spec, tests, "--min-coverage", "100")
    assert (result.status, result.err) == (0, "")


SHOT = """\
typedef struct { float x, y; } Vec;
typedef struct { char tag; Vec at; unsigned hot : 1; int ids[2]; } Shot;
"""
GUN = """\
include: shot.h
types: [Vec, Shot]
constants: [int SEVEN = 7]
data: [Vec aim]
events: [go(Vec v)]
calls: ['void fire(int n, Shot shot)']
states:
  A: {transitions: [{on: go, do: 'fire(3, (Shot){1, v, 1, {6, 7}})'}]}
"""


def expecting(folder, **arguments):
    cases = {
        name: ["send: go((Vec){0.1, 2})", f"expect: {{calls: 'fire(3, {argument})'}}"]
        for name, argument in arguments.items()
    }
    return check(folder, GUN, scenarios(**cases), **{"shot.h": SHOT})


def test_a_struct_argument_is_expected_by_its_members(tmp_path):
    result = expecting(
        tmp_path,
        flat="{.at.x = 0.1, .hot = true, .ids[1] = SEVEN}",
        nested="(Shot){.at = {.x = _, .y = 1..3},}",
        wrong="{.at.y = 5}",
        whole="(Shot)((Shot){0})",
    )
    assert "2 passed, 2 failed" in result.out
    assert re.search(r"call 1 was fire\(3, {.*\.at\.y = 2\.0}\), not .*{\.at\.y = 5}", result.err)
    assert re.search(r":17:34: error: .* compared whole\n.*\n.*\n.*name its members", result.err)


@pytest.mark.parametrize(
    ("argument", "message"),
    [
        ("(Shot){1, 2}", "a struct argument is compared by the members that you name"),
        ("{}", "a struct argument is compared by the members that you name"),
        ("{.at.z = 1}", "the C compiler does not accept `.at.z`"),
        ("{.a = " * 20 + "1" + "}" * 20, "braces are nested"),
    ],
)
def test_a_mistake_in_a_struct_argument_is_reported_there(tmp_path, argument, message):
    result = expecting(tmp_path, only=argument)
    assert "could not run" in result.out
    assert f":5:34: error: {message}" in result.err


def test_scenarios_that_only_leaves_out_are_called_skipped(tmp_path):
    result = check(tmp_path, DOOR, scenarios(a=OPEN, b=OPEN), "--only", "zzz")
    assert result.status == 2
    assert "m.yaml: 2 scenarios skipped" in result.out


def test_the_junit_report_has_only_what_the_jenkins_schema_allows(tmp_path):
    counts = {"name", "tests", "failures", "errors"}
    expected = {
        "testsuites": counts,
        "testsuite": {*counts, "file"},
        "testcase": {"name", "classname"},
        "failure": {"message"},
    }
    text = scenarios(good=["send: jam"], bad=["expect: {state: Open}"])
    check(tmp_path, DOOR, text, "--junit", tmp_path / "out.xml", "--min-coverage", 100)
    elements = list(ElementTree.parse(tmp_path / "out.xml").iter())
    assert {each.tag for each in elements} == set(expected)
    assert all(set(each.attrib) == expected[each.tag] for each in elements)


def test_a_doc_that_names_a_function_does_not_make_it_exist(tmp_path):
    files = {
        "gate.yaml": "doc: It has no timer, so no gate_next_due().\nstates: {Shut: }\n",
        "gate.test.yaml": "scenarios: [{name: Shut, steps: [expect: {state: Shut}]}]\n",
    }
    assert run_cli("test", write_files(tmp_path, files)[0]).status == 0


def test_the_tools_know_every_fault_of_the_runtime():
    header = (ROOT / "runtime" / "statec.h").read_text(encoding="utf-8")
    members = re.search(r"enum \{([^}]*)\} StatecFault;", header)[1]
    assert tuple(name.lower() for name in re.findall(r"STATEC_FAULT_(\w+)", members)) == FAULTS


WORLD = """\
events: die
calls: [bool step(), void respawn()]
states: {A: {transitions: [{when: step(), to: A}, {on: die, do: respawn()}]}}
"""


def test_ignored_calls_are_left_out_however_many_there_are(tmp_path):
    text = """\
ignore_calls: step
scenarios:
  - {name: a, steps: [run: 60000 frames, send: die, expect: {calls: respawn}]}
  - {name: b, ignore_calls: [], steps: [run: 1 frame, expect: {calls: step}]}
"""
    assert "2 passed" in check(tmp_path, WORLD, text).out
    wrong = text.replace("calls: respawn", "calls: step").replace("[]", "stpe")
    err = check(tmp_path, WORLD, wrong).err
    assert "m.test.yaml:3:69: error: `step` is under `ignore_calls`" in err
    assert "unknown call `stpe`" in err
