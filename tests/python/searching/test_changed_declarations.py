"""`diff --run` on versions that differ only in a default or in a type."""

import pytest

from searching.bench import Bench, ending, steps_of, verdict
from support import require_tool, run_cli, write_files

AT_START = "inputs: ['%s']\ncalls: [void t(int n)]\nstates: {A: {enter: 't(%s)'}}"
LATER = """
    inputs: [int x = %d]
    events: [go]
    calls: [void t(int n)]
    states: {A: {transitions: [{on: go, to: B}]}, B: {update: t(x)}}
"""
WATCHED = "inputs: [int x = %d]\nstates: {A: {transitions: [{changed: x, to: B}]}, B: }"
AFTER_A_WRITE = """
    inputs: [int x = %d]
    events: [go]
    calls: [void t(int n)]
    states:
      A: {transitions: [{when: x == 1, to: B}]}
      B: {transitions: [{on: go, do: t(x)}]}
"""
TEXT = """
    include: <string.h>
    extern: strcmp
    inputs: ['const char *s = "%s"']
    states: {A: {transitions: [{when: 'strcmp(s, "go") == 0', to: B}]}, B: }
"""
GUARD = "inputs: [%s x]\nstates: {A: {transitions: [{when: %s, to: B}]}, B: }"
EVENT = (
    "events: [e(%s n)]\ncalls: [void t(double n)]\nstates: {A: {transitions: {on: e, do: t(n)}}}"
)
RESULT = "calls: [%s f()]\nstates: {A: {transitions: [{when: f() < 0, to: B}]}, B: }"
DATA = "events: [e(%s n)]\ndata: [%s v]\nstates: {A: {transitions: [{on: e, do: v = n}]}}"

# The old spec, the new one, and the steps that tell them apart.
DIFFERENT = {
    "default": (AT_START % ("int x = 10", "x"), AT_START % ("int x = 20", "x"), ["start"]),
    "new default": (AT_START % ("int x", "x"), AT_START % ("int x = 1", "x"), ["start"]),
    "element": (
        AT_START % ("int a[2] = {1, 2}", "a[1]"),
        AT_START % ("int a[2] = {1, 3}", "a[1]"),
        ["start"],
    ),
    "read later": (LATER % 10, LATER % 20, ["start", "send: go", "run: 1 frame"]),
    "watched": (WATCHED % 10, WATCHED % 20, ["start", "set: {x: 20}"]),
    "text": (TEXT % "go", TEXT % "stay", ["start", "run: 1 frame"]),
    "sign": (
        GUARD % ("int", "x < 0"),
        GUARD % ("unsigned", "x < 0"),
        ["start", "write: {x: -1}", "run: 1 frame"],
    ),
    "result": (RESULT % "int", RESULT % "unsigned", ["start", "returns: {f: -1}", "run: 1 frame"]),
    "width": (EVENT % "int", EVENT % "int16_t", ["start", "send: e(32768)"]),
    "bool": (EVENT % "uint8_t", EVENT % "bool", ["start", "send: e(2)"]),
    "fraction": (EVENT % "double", EVENT % "int", ["start", "send: e(0.1)"]),
    "precision": (EVENT % "double", EVENT % "float", ["start", "send: e(0.1)"]),
    "data": (DATA % ("double", "double"), DATA % ("double", "float"), ["start", "send: e(0.1)"]),
    "same bits": (
        DATA % ("int8_t", "int64_t"),
        DATA % ("int8_t", "uint64_t"),
        ["start", "send: e(-1)"],
    ),
}
SAME = {
    "written first": (AFTER_A_WRITE % 10, AFTER_A_WRITE % 20, "each version's own default"),
    "spelling": (GUARD % ("int", "x < 0"), GUARD % ("signed int", "x < 0"), "x: -1..1 "),
    "range": (EVENT % "int", EVENT % "uint8_t" + "\nranges: {e.n: 0..9}", "e.n: 0..9 "),
}


@pytest.fixture(scope="module")
def bench(tmp_path_factory):
    cases = (DIFFERENT | SAME).items()
    specs = {(key, side): case[side] for key, case in cases for side in (0, 1)}
    return Bench(specs, tmp_path_factory.mktemp("declarations"))


@pytest.mark.parametrize("key", DIFFERENT)
def test_a_difference_has_a_counterexample(bench, key):
    assert steps_of(bench.search((key, 0), (key, 1))) == DIFFERENT[key][2]
    assert bench.search((key, 1), (key, 0)).counterexample


def test_each_version_reads_its_own_default(bench):
    assert ending(bench.search(("default", 0), ("default", 1)))[-1] == "calls t(10) t(20)"


@pytest.mark.parametrize("key", SAME)
def test_what_no_host_sees_is_no_difference(bench, key):
    assert SAME[key][2] in verdict(bench.search((key, 0), (key, 1)))


@pytest.mark.parametrize("key", ["sign", "result", "fraction"])
def test_a_value_that_only_the_old_type_holds_can_be_saved(tmp_path, key):
    require_tool("cc")
    old, new = write_files(tmp_path, {"old.yaml": DIFFERENT[key][0], "m.yaml": DIFFERENT[key][1]})
    saving = ("--save", tmp_path / "m.test.yaml", "--cflags", "-O0")
    assert "added" in run_cli("diff", "--run", old, new, *saving).err
    assert "1 failed" in "".join(run_cli("test", new)[1:])
