"""Build systems follow every file that a spec reads."""

import os
import shutil
import sys
from pathlib import Path

import pytest

from build_system.project import SUBDIRECTORY, consumer, edit
from docs.pages import blocks_of
from support import GENERATOR, ROOT, require_tool, run, run_cli, write_files

pytestmark = pytest.mark.slow
FILES = {
    "shared parts/base.yaml": "abstract: true\ninclude: hp.h\nextern: HP\n"
    "states: {A: {enter: (void)HP}}",
    "shared parts/hp.h": "#define HP 1\n",
    "shared parts/gun.yaml": "data: int shots = 3\nstates: {Loaded: {enter: shots++}}",
    "tank.yaml": "extends: shared parts/base.yaml\n"
    "machines: {gun: shared parts/gun.yaml}\nrun: gun",
    "ship.yaml": "machines: {gun: shared parts/gun.yaml}\nstates: {A: {run: gun}}",
    "lib.yaml": "templates: {T: {show: t}}",
    "rat.yaml": "extends: shared parts/base.yaml\n",
    "main.c": """#include "ship.h"
#include "tank.h"
#include <stdio.h>
int main(void) {
    Ship ship;
    Tank tank;
    ship_init(&ship);
    tank_init(&tank);
    printf("%d %d", ship.data.gun.data.shots, tank.data.gun.data.shots);
}
""",
}
LINES = (
    SUBDIRECTORY,
    "statec_add_library(land SPECS tank.yaml rat.yaml lamp.yaml lib.yaml CHECKED_IN c)",
    "statec_add_library(sea SPECS ship.yaml CHECKED_IN c)",
    'statec_add_library(nothing SPECS "shared parts/base.yaml")',
    "add_executable(game main.c)",
    "target_link_libraries(game land sea nothing)",
)


@pytest.mark.parametrize("tool", ["make", "ninja"])
def test_cmake_generates_exactly_the_readers_of_a_file(tmp_path, tool):
    build = consumer(tmp_path, *LINES, tool=tool)
    base, _, gun, *_ = write_files(build.source, FILES)
    edit(build.source / "CMakeLists.txt", "shared parts/base", "lib")  # a listed base reconfigures
    build.configure()
    assert build.work()[0] == ["gun", "gun", "lamp", "rat", "ship", "tank"]
    build.run()  # Make reads new depfiles one build later
    assert build.work() == ([], [])

    edit(base, "(void)HP", "(void)(HP + 1)")
    assert build.work() == (["rat", "tank"], ["rat.c", "tank.c"])
    edit(gun, "= 3", "= 4")
    assert build.work() == (["gun", "gun", "ship", "tank"], ["gun.c", "gun.c"])
    assert run(build.folder / "game").stdout == "4 4"

    edit(build.source / "rat.yaml", "\n", "\nmachines: {door: door.yaml}\nrun: door")
    stopped = build.run(check=False)
    assert "run the build once more" in " ".join((stopped.stdout + stopped.stderr).split())
    assert "door.c.o" in build.run().stdout


def test_cmake_makes_a_listed_child_once_also_as_cpp(tmp_path):
    specs = 'tank.yaml "shared parts/gun.yaml" ship.yaml'
    build = consumer(
        tmp_path,
        SUBDIRECTORY,
        f"statec_add_library(all_machines SPECS {specs} CPP CHECKED_IN c)",
        "add_executable(game both.cpp)",
        "target_link_libraries(game all_machines)",
        language="CXX",
    )
    write_files(build.source, {**FILES, "both.cpp": FILES["main.c"].replace('.h"', '.hpp"')})
    build.configure()
    assert build.work()[0] == ["gun", "ship", "tank"]
    assert run(build.folder / "game").stdout == "3 3"
    parents = (build.source / "tank.yaml", build.source / "ship.yaml")
    checked = run_cli("generate", *parents, "-o", build.source / "c", "--cpp", "--check")
    assert checked == (0, "", "")


def test_cmake_finds_children_and_passes_over_bases_without_python(tmp_path):
    build = consumer(tmp_path, *LINES)
    write_files(build.source, FILES)
    assert run_cli("generate", build.source, "-o", build.source / "c").status == 0
    build.configure(python=tmp_path / "none")
    build.run()
    assert run(build.folder / "game").stdout == "3 3"


def test_cmake_finds_the_folder_of_a_json_base_without_python(tmp_path):
    library = "statec_add_library(rats SPECS rat.yaml CHECKED_IN c)"
    build = consumer(tmp_path, SUBDIRECTORY, library)
    base = '{"include": "hp.h", "states": {"A": {}}}'
    files = {"lib/base.json": base, "lib/hp.h": "", "rat.yaml": "extends: lib\\base.json"}
    *_, rat = write_files(build.source, files)
    assert run_cli("generate", rat, "-o", build.source / "c").status == 0
    build.configure(python=tmp_path / "none")
    assert "rat.c" in build.work()[1]


@pytest.mark.parametrize("tool", ["make", "meson"])
def test_the_manuals_builds_follow_a_base(tmp_path, monkeypatch, tool):
    [text] = [b.text for b in blocks_of(ROOT / "docs/building.md") if b.language == tool]
    statec, base, *_ = write_files(
        tmp_path,
        {
            "bin/statec": f'#!/bin/sh\nexec "{sys.executable}" -m statec "$@"\n',
            "the base.yaml": "states: {Shut: }",
            "door.yaml": "extends: the base.yaml",
            "main.c": '#include "door.h"\n#include <stdio.h>\n'
            "int main(void) { puts(door_state_name((DoorState)1)); }\n",
            "Makefile" if tool == "make" else "meson.build": text,
        },
    )
    statec.chmod(0o755)
    folders = (statec.parent, Path(sys.executable).parent, os.environ["PATH"])
    monkeypatch.setenv("PATH", os.pathsep.join(map(str, folders)))
    monkeypatch.setenv("PYTHONPATH", str(GENERATOR))
    folder, command = tmp_path, require_tool("make")
    if tool == "meson":
        folder, command = tmp_path / "build", require_tool("ninja")
        run(require_tool("meson"), "setup", folder, cwd=tmp_path)

    def built():
        run(command, cwd=folder)
        return run(folder / "door").stdout

    assert built() == "Shut\n"
    edit(base, "Shut", "Open")
    assert built() == "Open\n"
    shutil.move(base, tmp_path / "door.yaml")
    edit(tmp_path / "door.yaml", "Open", "Ajar")
    assert built() == "Ajar\n"


def test_check_files_and_the_depfile_follow_every_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    base, *_ = write_files(Path(), FILES)
    assert run_cli("files", "tank.yaml").out.splitlines() == [
        "machine tank.yaml",
        f"base {base}",
        f"machine {base.with_name('gun.yaml')}",
    ]
    assert run_cli("generate", "rat.yaml", "-o", "c", "--depfile", "c/rat.d") == (0, "", "")
    rule = "c/rat.c: rat.yaml shared\\ parts/base.yaml\nrat.yaml:\nshared\\ parts/base.yaml:\n"
    assert Path("c/rat.d").read_text("utf-8") == rule
    assert run_cli("generate", "rat.yaml", "-o", "c", "--depfile", "main.c").status == 2
    assert run_cli("generate", "rat.yaml", "-o", "c", "--check").status == 0
    edit(base, "A:", "B:")
    assert run_cli("generate", "rat.yaml", "-o", "c", "--check").status == 1
