"""statec_add_library in someone else's project."""

import json
import os
import shutil
import sys
from pathlib import Path

import pytest

from build_system.project import Build, edit
from support import GENERATOR, ROOT, RUNTIME, require_tool, run, write_files

SUBDIRECTORY = f'add_subdirectory("{ROOT.as_posix()}" statec)'
FETCH = f"""include(FetchContent)
FetchContent_Declare(statec SOURCE_DIR "{ROOT.as_posix()}")
FetchContent_MakeAvailable(statec)"""
DOOR = "statec_add_library(doors SPECS door.yaml)"
FILES = {
    "door.yaml": "include: [door_limits.h]\nstates:\n  Shut:\n",
    "door_limits.h": "",
    "lamp.yaml": "states:\n  Dark:\n",
    "main.cpp": """#include "door.h"
#include "lamp.h"
#include <cstdio>
int main() {
    std::printf("%s %s", door_state_name(DoorState(1)), lamp_state_name(LampState(1)));
}
""",
}


def consumer(tmp_path, *lines, language="C", tool="ninja"):
    top = ["cmake_minimum_required(VERSION 3.16)", f"project(consumer {language})"]
    source = tmp_path / "my game"
    write_files(source, {**FILES, "CMakeLists.txt": "\n".join([*top, *lines, ""])})
    return Build(source, tool)


def error_of(build, **options):
    result = build.configure(check=False, **options)
    assert result.returncode != 0
    return " ".join(result.stderr.split())


@pytest.mark.parametrize(
    ("way", "tool"), [(SUBDIRECTORY, "make"), (FETCH, "ninja")], ids=["subdirectory", "fetch"]
)
def test_a_cpp_project_gets_two_libraries_and_nothing_else(tmp_path, way, tool):
    lamp = "statec_add_library(lamps SPECS lamp.yaml CHECKED_IN review/c)"
    game = "add_executable(game main.cpp)\ntarget_link_libraries(game doors lamps)"
    build = consumer(tmp_path, way, DOOR, lamp, game, language="CXX", tool=tool)
    build.configure("-DCMAKE_EXPORT_COMPILE_COMMANDS=ON")
    assert build.work() == (["door", "lamp"], ["door.c", "lamp.c", "statec.c"])
    assert build.work() == ([], [])
    commands = json.loads((build.folder / "compile_commands.json").read_text())
    assert not any(" -W" in entry["command"] or " -std" in entry["command"] for entry in commands)
    assert "CHECK_LIBRARY" not in (build.folder / "CMakeCache.txt").read_text()

    edit(build.source / "lamp.yaml", "Dark", "Lit")
    build.run()
    assert run(build.folder / "game").stdout == "Shut Lit"
    assert "LAMP_STATE_LIT" in (build.source / "review/c/lamp.h").read_text()


def test_cross_compiling_finds_the_python_of_this_computer(tmp_path):
    build = consumer(tmp_path, SUBDIRECTORY, DOOR)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    build.configure(
        "-DCMAKE_SYSTEM_NAME=Generic",
        f"-DCMAKE_MAKE_PROGRAM={require_tool('ninja')}",
        f"-DCMAKE_C_COMPILER={require_tool('arm-none-eabi-gcc')}",
        f"-DCMAKE_AR={require_tool('arm-none-eabi-ar')}",
        "-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY",
        f"-DCMAKE_FIND_ROOT_PATH={tmp_path}",
        "-DCMAKE_FIND_ROOT_PATH_MODE_PROGRAM=ONLY",
        python="",
        env={**os.environ, "PATH": path},
    )
    build.run()
    assert "T door_update" in run("arm-none-eabi-nm", build.folder / "libdoors.a").stdout


def test_the_module_finds_a_runtime_inside_the_package(tmp_path):
    package = tmp_path / "site-packages/statec"
    shutil.copytree(GENERATOR / "statec", package)
    shutil.copytree(RUNTIME, package / "runtime", dirs_exist_ok=True)
    build = consumer(tmp_path, f'include("{package.as_posix()}/cmake/Statec.cmake")', DOOR)
    build.configure()
    assert build.work() == (["door"], ["door.c", "statec.c"])


def test_missing_python_packages_get_the_command_that_installs_them(tmp_path):
    build = consumer(tmp_path, SUBDIRECTORY, DOOR)
    error = error_of(build, python=tmp_path / "no python")
    assert f'-m venv "{build.folder.as_posix()}/venv"' in error
    assert "-m pip install Jinja2 PyYAML" in error


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("doors door.yaml", "usage: statec_add_library"),
        ("doors SPECS gate.yaml", "there is no spec at"),
        ("doors SPECS door.yaml ./door.yaml", "would both write door.c"),
    ],
)
def test_a_wrong_call_is_explained(tmp_path, arguments, message):
    assert message in error_of(consumer(tmp_path, SUBDIRECTORY, f"statec_add_library({arguments})"))
