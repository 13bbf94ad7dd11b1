"""How the tools drive `clang-cl`, and read the statuses of Windows."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from statec.tools.harness import msvc
from statec.tools.harness.process import exit_text
from support import require_tool, run, run_cli, write_files

FILES = {
    "m.yaml": "include: kinds.h\ntypes: Kind\nextern: [BOSS, LIMIT, power]\ninputs: Kind kind\n"
    "data: int n\ninvariants: n < LIMIT\nstates:\n  A: {update: if (kind == BOSS) n = power();}\n",
    "kinds.h": "#include <cstddef>\nenum Kind { BAT = 40, BOSS = 77 };\nint power();\n",
    "power.cpp": "int power() { return 9; }\n",
}


@pytest.mark.skipif(sys.platform != "linux", reason="it aims clang-cl at Linux")
def test_clang_cl_preprocesses_compiles_and_links(tmp_path, monkeypatch):
    clang = require_tool("clang")
    target = run(clang, "-dumpmachine").stdout.strip()
    write_files(tmp_path, FILES)
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/clang-cl").symlink_to(clang)  # the name sets its mode
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CC", f"{tmp_path}/bin/clang-cl --target={target}")
    options = ("--link", "power.cpp", "--cflags", "-DLIMIT=5 -std=c++14 -O0 -EHs-c-")
    status, out, err = run_cli("verify", "m.yaml", *options)
    assert (status, "n < LIMIT" in out + err) == (1, True), err
    assert sorted(path.name for path in tmp_path.iterdir()) == sorted([*FILES, "bin"])


def test_libraries_are_named_as_microsofts_linker_names_them():
    words = msvc.linking(["-O0"], ["a.obj", "-lm", "-luser32", "-Llibs"], Path("a.exe"))
    assert subprocess.list2cmdline(words) == (
        "-nologo -Od a.obj user32.lib -Fea.exe -link -libpath:libs"
    )


@pytest.mark.parametrize(
    ("command", "is_msvc"),
    [("cl", True), (r"C:\VC\CL.EXE", True), ("sccache clang-cl", True), ("/opt/cl/cc", False)],
)
def test_a_compiler_is_known_by_its_name(command, is_msvc):
    assert msvc.takes_its_flags(command.split()) == is_msvc


@pytest.mark.parametrize(
    ("status", "text"),
    [
        (0xC0000005, "crashed with an access violation"),
        (0xC0000096, "crashed with status 0xC0000096"),
        (0xFFFFFFFF, "ended the program"),
        (3, "ended the program, with exit status 3"),
    ],
)
def test_a_windows_crash_is_told_from_an_exit(status, text):
    assert text in exit_text(status)


def test_the_adapter_of_a_varied_machine_is_also_cpp(tmp_path):
    require_tool("g++")
    spec = shutil.copy(Path(__file__).with_name("specs") / "stacked.yaml", tmp_path)
    write_files(tmp_path, {"stacked.test.yaml": "scenarios: [{name: a, steps: [run: 3s]}]\n"})
    status, out, err = run_cli("test", spec, "--cpp")
    assert (status, "1 passed" in out) == (0, True), err
