"""A small copy of the checkout, and a way to see what a CMake build did."""

import re
import shutil
import sys

from support import ROOT, RUNTIME, require_tool, run, write_files

GENERATORS = {"make": "Unix Makefiles", "ninja": "Ninja"}
GAMES = ("tap_race", "boss_fight")
RUNTIME_SOURCES = sorted(path.name for path in RUNTIME.glob("*.c"))
SUBDIRECTORY = f'add_subdirectory("{ROOT.as_posix()}" statec)'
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


def copy_checkout(folder):
    """Copies what it takes to build the two terminal games."""
    trees = ["generator/statec", "runtime", "scripts", "samples/terminal"]
    files = ["CMakeLists.txt", "samples/CMakeLists.txt", "play", "test", "requirements-dev.txt"]
    for game in GAMES:
        trees.append(f"samples/{game}")
        files += [f"specs/{game}.yaml", f"generated/{game}.c", f"generated/{game}.h"]
    for name in trees:
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in files:
        (folder / name).parent.mkdir(exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    (folder / "tests/c").mkdir(parents=True)
    (folder / "tests/c/CMakeLists.txt").touch()
    return folder


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_bytes(text.replace(old, new).encode())


def snapshot(folder):
    """Each file's bytes and time."""
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in files}


class Build:
    """A build folder beside a source folder."""

    def __init__(self, source, tool="ninja"):
        require_tool("cmake")
        require_tool(tool)
        self.source = source
        self.folder = source.parent / "build folder"
        self.generator = GENERATORS[tool]

    def configure(self, *options, python=sys.executable, **run_options):
        where = ("-S", self.source, "-B", self.folder, "-G", self.generator)
        return run("cmake", *where, f"-DSTATEC_PYTHON={python}", *options, **run_options)

    def run(self, *options, check=True):
        return run("cmake", "--build", self.folder, *options, check=check, timeout=300)

    def work(self):
        """Builds, and returns the stems that were generated and the files that were compiled."""
        output = self.run().stdout
        assert "Configuring done" not in output
        generated = re.findall(r"Generating (\w+)\.c", output)
        compiled = re.findall(r"Building C object .*/([^/]+\.c)\.o", output)
        return sorted(generated), sorted(compiled)


def consumer(tmp_path, *lines, language="C", tool="ninja"):
    top = ["cmake_minimum_required(VERSION 3.16)", f"project(consumer {language})"]
    source = tmp_path / "my game"
    write_files(source, {**FILES, "CMakeLists.txt": "\n".join([*top, *lines, ""])})
    return Build(source, tool)
