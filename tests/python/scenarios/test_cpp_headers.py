"""The tools that run a machine, on specs whose headers are C++."""

import re

import pytest

from play.tool import Tool
from support import SPECS, WARNINGS, require_tool, run_cli, write_files

pytestmark = pytest.mark.slow
WORLD = """\
#pragma once
#include <cstdint>
enum class Mood : std::uint8_t { Calm, Angry, Asleep };
struct Vec {
    float x = 0;
    bool seen = false;
    Vec operator*(double by) const { return {float(double(x) * by), seen}; }
};
class World {
public:
    int alarms = 0;
};
inline bool is_angry(Mood mood) { return mood == Mood::Angry; }
int twice(int n);
void note(int n, const char *text, Vec where);
"""
LINKED = """\
#include <string>
#include "world.h"
int twice(int n) { return std::stoi(std::to_string(n)) * 2; }
void note(int, const char *, Vec) {}
"""
SPEC = """\
include: world.h
types: [Mood, Vec, World]
extern: [is_angry, twice, note]
inputs: [Mood mood, Vec at]
data: [int n, World *world, const char *name]
events: ["hit(Mood by, int power)"]
calls: ["Mood ask(Vec where)"]
invariants: n < 6
states:
  Idle:
    transitions:
      - {when: is_angry(mood), do: n = twice(3), to: Cross}
      - {on: hit, if: is_angry(by) or is_angry(ask(at)), do: n = power % 2, to: Cross}
  Cross:
    enter: note(1, "cross", at)
"""
SCENARIOS = """\
scenarios:
  - name: An enum class is a number
    given: {at.x: 1.5, at.seen: true, name: bat, world: NULL}
    returns: {ask: Mood::Asleep}
    steps:
      - send: hit(Mood::Calm, 1)
      - expect: {state: Idle, calls: ["ask({.x = 1.5})"], data: {name: bat}}
      - send: hit(Mood::Angry, 3)
      - expect: {state: Cross, data: {n: 1}}
"""
FILES = {"world.h": WORLD, "world.cpp": LINKED, "m.yaml": SPEC, "m.test.yaml": SCENARIOS}
PLAIN = {
    "m.yaml": "include: a.h\nextern: ONE\ndata: int n = ONE\nstates: {A: }\n",
    "m.test.yaml": "scenarios: [{name: a, steps: [{expect: {data: {n: 1}}}]}]\n",
}


@pytest.fixture(autouse=True)
def in_folder(tmp_path, monkeypatch):
    require_tool("g++")
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("CXX", raising=False)


def test_scenarios_find_out_that_a_header_is_cpp(tmp_path, monkeypatch):
    monkeypatch.setenv("CC", require_tool("clang"))
    write_files(tmp_path, FILES)
    flags = " ".join(("-std=c++14", "-std=c99", *WARNINGS))
    status, out, err = run_cli("test", "m.yaml", "--link", "world.cpp", "--cflags", flags)
    assert (status, "1 passed" in out) == (0, True), err


def test_a_search_tries_each_member_of_an_enum_class_and_traces_calls(tmp_path):
    spec = SPEC.replace("world.h", "world.hpp")
    write_files(tmp_path, {"world.hpp": WORLD, **FILES, "m.yaml": spec})
    write_files(tmp_path, {"new/m.yaml": spec.replace("note(1,", "note(2,")})
    options = ("--link", "world.cpp", "--cflags", "-I. -O0")
    status, out, err = run_cli("verify", "m.yaml", *options)
    assert (status, "n < 6" in out + err) == (1, True), err
    out = run_cli("diff", "--run", "m.yaml", "new/m.yaml", *options).out
    assert re.search(r'note\(1, "cross", _\) .*note\(2, "cross", _\)', out), out


def test_cc_may_name_a_cpp_compiler(monkeypatch):
    monkeypatch.setenv("CC", "g++")
    status, _, err = run_cli("test", SPECS / "sentry.yaml", "--cflags", " ".join(WARNINGS))
    assert (status, err) == (0, "")


def test_cpp_can_be_asked_for(tmp_path):
    header = "#ifdef __cplusplus\n#define ONE 1\n#else\n#define ONE 2\n#endif\n"
    write_files(tmp_path, {**PLAIN, "a.h": header})
    assert [run_cli("test", "m.yaml", *option).status for option in ([], ["--cpp"])] == [1, 0]


def test_a_header_in_neither_language_gets_the_c_compilers_words(tmp_path):
    write_files(tmp_path, {**PLAIN, "a.h": "Unknown ONE;\n"})
    status, out, err = run_cli("test", "m.yaml")
    assert (status, "unknown type name" in out + err) == (1, True)


def test_a_field_that_cannot_be_copied_as_bytes_is_refused(tmp_path):
    spec = "include: a.hpp\ntypes: Owner\ndata: Owner n\nstates: {A: }\n"
    scenarios = "scenarios: [{name: a, steps: [stop]}]\n"
    header = "struct Owner { ~Owner(); };\n"
    write_files(tmp_path, {"m.yaml": spec, "m.test.yaml": scenarios, "a.hpp": header})
    status, out, err = run_cli("test", "m.yaml")
    assert (status, "must be trivially copyable" in out + err) == (1, True)


def test_play_builds_it_too(tmp_path):
    write_files(tmp_path, {"world.h": WORLD, "world.cpp": LINKED})
    with Tool(tmp_path, SPEC, "--link", str(tmp_path / "world.cpp")) as tool:
        tool.do("set", name="mood", value="1")
        assert tool.run(1)["active"] == ["Cross"]
