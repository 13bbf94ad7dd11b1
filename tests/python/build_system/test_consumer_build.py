"""statec_add_library in someone else's project."""

import json
import os
import sys
from pathlib import Path

import pytest

from build_system.project import RUNTIME_SOURCES, SUBDIRECTORY, consumer, copy_checkout, edit
from support import ROOT, require_tool, run, write_files

pytestmark = pytest.mark.slow
FETCH = f"""include(FetchContent)
FetchContent_Declare(statec SOURCE_DIR "{ROOT.as_posix()}")
FetchContent_MakeAvailable(statec)"""
DOOR = "statec_add_library(doors SPECS door.yaml)"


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
    assert build.work() == (["door", "lamp"], ["door.c", "lamp.c", *RUNTIME_SOURCES])
    assert build.work() == ([], [])
    commands = json.loads((build.folder / "compile_commands.json").read_text())
    assert not any(" -W" in entry["command"] or " -std" in entry["command"] for entry in commands)
    assert "CHECK_LIBRARY" not in (build.folder / "CMakeCache.txt").read_text()

    edit(build.source / "lamp.yaml", "Dark", "Lit")
    build.run()
    assert run(build.folder / "game").stdout == "Shut Lit"
    assert "LAMP_STATE_LIT" in (build.source / "review/c/lamp.h").read_text()

    run("cmake", "--install", build.folder, "--prefix", tmp_path / "prefix")
    assert not (tmp_path / "prefix").exists()


def test_brackets_in_a_folders_name_hide_no_file(tmp_path):
    lines = ("add_subdirectory(statec)", "enable_testing()", DOOR)
    build = consumer(tmp_path / "[old] games", *lines)
    copy_checkout(build.source / "statec")
    write_files(build.source, {"door.test.yaml": ""})
    build.configure()
    assert build.work()[1] == ["door.c", *RUNTIME_SOURCES]
    assert "doors.door.scenarios" in run("ctest", "-N", cwd=build.folder).stdout


def test_a_consumer_can_ask_to_install_statec(tmp_path):
    build = consumer(tmp_path, SUBDIRECTORY)
    build.configure("-DSTATEC_INSTALL=ON")
    run("cmake", "--install", build.folder, "--prefix", tmp_path / "prefix")
    assert (tmp_path / "prefix/share/statec/cmake/statecConfig.cmake").exists()


def test_cross_compiling_uses_the_python_and_for_scenarios_the_compiler_of_this_computer(tmp_path):
    build = consumer(tmp_path, SUBDIRECTORY, "enable_testing()", DOOR)
    scenarios = "scenarios:\n  - {name: Starts, steps: [expect: {state: Shut}]}\n"
    write_files(build.source, {"door.test.yaml": scenarios})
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
    run(
        "ctest", "--no-tests=error", cwd=build.folder, env={**os.environ, "CC": "arm-none-eabi-gcc"}
    )


def test_missing_python_packages_get_the_command_that_installs_them(tmp_path):
    build = consumer(tmp_path, SUBDIRECTORY, DOOR)
    error = error_of(build, python=tmp_path / "no python")
    assert f'-m venv "{build.folder.as_posix()}/venv"' in error
    assert "-m pip install Jinja2 PyYAML" in error


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("doors door.yaml", "usage: statec_add_library"),
        ("doors SPECS door.test.yaml", "holds scenarios, not a spec"),
        ("doors SPECS gate.yaml", "there is no spec at"),
        ("doors SPECS door.yaml ./door.yaml", "would both write door.c"),
    ],
)
def test_a_wrong_call_is_explained(tmp_path, arguments, message):
    assert message in error_of(consumer(tmp_path, SUBDIRECTORY, f"statec_add_library({arguments})"))
