"""`generate --cpp`, and the CMake option CPP."""

import re
import shutil
from pathlib import Path

import pytest

from build_system.project import SUBDIRECTORY, consumer
from support import (
    ROOT,
    RUNTIME,
    SPECS,
    STRICT_CXX,
    build_program,
    require_tool,
    run,
    run_cli,
    write_files,
)
from support.embedded import AVR, compile_c

# Its names are those that the class uses, or that C++ or a platform has taken.
AWKWARD = {
    "motor.yaml": """\
include: parts.h
types: [State, Host]
inputs: int data
data: int turns
events: ["go(State state, Host *host, int input)"]
calls: [void stop(), "int turn(State by, const int list[2])", void on_go()]
crowd: true
phases: late(int machine)
phase: {late: turns += machine}
states:
  None:
    transitions:
      - on: go
        do: ["const int list[2] = {input, *host}", "turns = turn(state, list)", stop(), on_go()]
        to: NoState
  NoState:
    update: turns++
    transitions: {changed: data, to: new}
  new:
""",
    "parts.h": "typedef long State;\ntypedef int Host;\n",
    "lamp.yaml": "crowd: true\ndata: int n\nstates: {Dark: {update: n++}}\n",
    "main.cpp": """\
#include <cstdio>
#include <type_traits>
#define None 0L
#include "lamp.hpp"
#include "motor.hpp"

struct Padding { double before = 1; };
namespace game {
struct Motor : Padding, MotorMachine<Motor>, LampMachine<Motor> {
    int stops = 0;
    void host_stop() { stops++; }
    void host_on_go() { stops += 10; }
    int turn(::State by, const int *list) { return int(by) + list[0] + list[1] + int(before); }
};
}
MOTOR_DEFINE_CALLS(game::Motor)

using Base = MotorMachine<game::Motor>;
static_assert(sizeof(Base) == sizeof(Motor), "it adds nothing");
static_assert(std::is_trivially_copyable<game::Motor>::value, "a copy is a snapshot");
static_assert(!std::is_default_constructible<Base>::value, "calls need a host");

int main()
{
    game::Motor motors[2];
    Base &first = motors[0];
    Host host = 30;
    first.start();
    const bool began = first.state() == Base::State::None_;
    const game::Motor saved = motors[0];
    first.on_go(100, &host, 4);
    Base::update_all(motors, 2, 0.5f);
    first.run_late(1000);
    std::printf("%d %d %d ", began, first.data().turns, motors[0].stops);
    first.set_data(1);
    std::printf("%d %s ", first.is_in(Base::State::new_), Base::state_name(Base::State::NoState_));

    motors[1] = saved;
    MotorEvent event = {MOTOR_EVENT_GO, {{1, &host, 1}}};
    motors[1].dispatch(event);
    std::printf("%d %d ", motors[1].stops, motors[0].stops);

    LampMachine<> lamps[2];
    lamps[1].start();
    LampMachine<>::update_all(lamps, 2, 1);
    std::printf("%d %d", lamps[0].data().n, lamps[1].data().n);
}
""",
}


@pytest.mark.parametrize("compiler", ["g++", "clang++"])
def test_calls_reach_the_object_and_a_copy_is_a_snapshot(tmp_path, compiler):
    write_files(tmp_path, AWKWARD)
    assert run_cli("generate", tmp_path, "-o", tmp_path, "--cpp").status == 0
    sources = [tmp_path / name for name in ("main.cpp", "motor.c", "lamp.c")]
    program = build_program(tmp_path, sources, compiler=compiler, flags=STRICT_CXX)
    assert run(program).stdout == "1 1136 11 1 NoState 11 11 0 1"
    assert not re.search(r"vtable|operator new", run("nm", "-C", program).stdout)


def test_the_c_is_unchanged_and_every_sample_has_a_class(tmp_path):
    specs = (SPECS, Path(__file__).with_name("specs"))
    assert run_cli("generate", *specs, "-o", tmp_path, "--cpp").status == 0
    assert run_cli("generate", *specs, "-o", tmp_path, "--check", "--no-orphans").status == 0
    headers = sorted(tmp_path.glob("*.hpp"))
    assert len(headers) == len(list(tmp_path.glob("*.h")))
    [source] = write_files(tmp_path, {"all.cpp": "".join(f'#include "{h}"\n' for h in headers)})
    run(require_tool("clang++"), *STRICT_CXX, "-I", RUNTIME, "-I", SPECS, "-fsyntax-only", source)
    compile_c(AVR, "-I", SPECS, "-fsyntax-only", source, strict=STRICT_CXX)  # it has no C++ library


@pytest.mark.parametrize("compiler", ["g++", "clang++"])
def test_the_macro_of_a_child_is_refused_beside_its_parent(tmp_path, compiler):
    specs = {
        "tank.yaml": "machines: {gun: gun.yaml}\nstates: {Fighting: {run: gun}}\n",
        "gun.yaml": "calls: void bang()\nstates: {Firing: {enter: bang()}}\n",
    }
    tank, _ = write_files(tmp_path, specs)
    assert run_cli("generate", tank, "-o", tmp_path, "--cpp").status == 0
    parent = '#include "tank.hpp"\n'
    child = '#include "gun.hpp"\nstruct G : GunMachine<G> { void bang(); };\n'
    macro = "GUN_DEFINE_CALLS(G)\n"

    def errors(text):
        [source] = write_files(tmp_path, {"main.cpp": text})
        flags = (*STRICT_CXX, "-I", RUNTIME, "-fsyntax-only")
        return run(require_tool(compiler), *flags, source, check=False).stderr

    assert errors(parent + child) == errors(child + macro) == ""
    for text in (parent + child + macro, child + macro + parent):
        assert re.search(r"error: .*gun_as_a_child_needs_its_calls_defined_as_c", errors(text))


def test_a_header_of_the_same_name_is_never_replaced_or_included(tmp_path):
    spec, mine = write_files(tmp_path, {"m.yaml": "states: {A: }\n", "m.hpp": "class M;\n"})
    assert "m.hpp exists and is not" in run_cli("generate", spec, "-o", tmp_path, "--cpp").err
    assert (mine.read_text(), (tmp_path / "m.c").exists()) == ("class M;\n", False)

    spec.write_text("include: m.hpp\nstates: {A: }\n")
    status, _, err = run_cli("generate", spec, "-o", tmp_path / "out", "--cpp")
    assert (status, "m.yaml:1:1: error: the output 'm.hpp' is also" in err) == (1, True)


@pytest.mark.slow
def test_the_sample_builds_and_passes_in_a_cpp_project_with_several_configurations(tmp_path):
    library = "statec_add_library(towers SPECS turret.yaml CPP CHECKED_IN review MIN_COVERAGE 100)"
    program = "add_executable(game main.cpp)\ntarget_link_libraries(game PRIVATE towers)"
    build = consumer(tmp_path, SUBDIRECTORY, "enable_testing()", library, program, language="CXX")
    sample = ROOT / "samples/turret"
    shutil.copytree(sample, build.source, dirs_exist_ok=True, ignore=lambda *_: ["CMakeLists.txt"])
    build.generator = "Ninja Multi-Config"
    build.configure()
    build.run()
    assert run(build.folder / "Debug/game").stdout.splitlines()[1::2] == [
        "North: Cooling, 1 fired, 1 left",
        "North: Cooling, 0 fired, 2 left",
    ]
    assert (build.source / "review/turret.hpp").exists()
    run("ctest", "-C", "Debug", "--no-tests=error", "--output-on-failure", cwd=build.folder)
