"""The statec command under a Windows Python, with a GCC that is itself a Windows program."""

import os
import pty
import stat
import subprocess

import pytest

from support import GENERATED, ROOT, SPECS, require_tool, run, write_files

BROKEN = """\
include: [<stdio.h>, <stdlib.h>]
extern: [puts, abort]
data: int *nowhere
events: [crash, give_up]
states:
  A:
    transitions:
      - {on: crash, do: [puts("last words"), "*nowhere = 1"]}
      - {on: give_up, do: abort()}
"""
BROKEN_SCENARIOS = "scenarios: [{name: a, steps: [send: crash]}, {name: b, steps: [send: give_up]}]"
COUNTER = """\
inputs: int step
data: int n
invariants: n != 7
states:
  A: {update: if (step == 7) n = step;}
"""


def test_it_generates_the_same_bytes(statec, tmp_path):
    statec("generate", f"Z:{SPECS}", "-o", r"tür\out")
    made = {path.name: path.read_bytes() for path in (tmp_path / "tür/out").iterdir()}
    assert made == {path.name: path.read_bytes() for path in GENERATED.iterdir()}


def test_a_read_only_file_is_replaced_and_no_draft_is_left(statec, tmp_path):
    [spec] = write_files(tmp_path, {"m.yaml": "states: {A: }\r\n"})
    statec("generate", "m.yaml", "-o", ".")
    (tmp_path / "m.h").chmod(stat.S_IREAD)
    spec.write_text("states: {B: }\n")
    statec("generate", "m.yaml", "-o", ".")
    assert "M_STATE_B" in (tmp_path / "m.h").read_text()
    assert not (tmp_path / "m.h").stat().st_mode & stat.S_IWRITE
    assert sorted(path.name for path in tmp_path.iterdir()) == ["m.c", "m.h", "m.yaml"]


def test_a_new_project_passes_and_is_drawn(statec):
    statec("new", "my door")
    assert "2 passed" in statec("test", "my door", "--min-coverage", "100").stdout
    assert statec("diagram", r"my door\my_door.yaml").stdout.startswith("stateDiagram-v2")


def test_a_spec_with_a_cpp_header_passes(statec):
    assert "2 passed" in statec("test", f"Z:{ROOT}/samples/turret").stdout


def test_a_crash_is_named_and_what_was_printed_is_kept(statec, tmp_path):
    write_files(tmp_path, {"m.yaml": BROKEN, "m.test.yaml": BROKEN_SCENARIOS})
    result = statec("test", "m.yaml", check=False)
    for text in ("crashed with an access violation", "last words", "crashed with SIGABRT"):
        assert text in result.stderr


def test_the_searches_find_their_runs(statec, tmp_path):
    write_files(tmp_path, {"m.yaml": COUNTER, "new/m.yaml": COUNTER.replace("= step", "= 1")})
    result = statec("verify", "m.yaml", check=False)
    assert (result.returncode, "step: 7" in result.stdout + result.stderr) == (1, True)
    assert "step: 7" in statec("diff", "--run", "m.yaml", r"new\m.yaml", check=False).stdout


def test_play_serves_its_page(wine, windows, tmp_path):
    write_files(tmp_path, {"m.yaml": COUNTER})
    script = """
import re, subprocess, sys, urllib.request
command = [sys.executable, "-m", "statec", "play", "m.yaml", "--no-browser"]
with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as play:
    try:
        address = next(m[0] for line in play.stdout if (m := re.search(r"http://\\S+", line)))
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        print(ascii(opener.open(address).read()))
    finally:
        play.kill()
"""
    folder, variables = windows
    write_files(tmp_path, {"visit.py": script})
    assert "<html" in wine(folder / "python.exe", "visit.py", env=variables, cwd=tmp_path).stdout


def test_a_console_is_told_to_take_colour(wine, windows, tmp_path):
    script = """
import ctypes, msvcrt, pathlib
from statec.report import print_diagnostics
mode, kernel, modes = ctypes.c_ulong(), ctypes.windll.kernel32, []
for step in (lambda: None, lambda: print_diagnostics([])):
    step()
    assert kernel.GetConsoleMode(ctypes.c_void_p(msvcrt.get_osfhandle(2)), ctypes.byref(mode))
    modes.append(mode.value & 4)
pathlib.Path("modes").write_text(str(modes))
"""
    folder, variables = windows
    write_files(tmp_path, {"colour.py": script})
    env = wine.environment | variables | {"TERM": "xterm", "NO_COLOR": ""}
    ours, theirs = pty.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    command = ["wine", folder / "python.exe", "colour.py"]
    subprocess.run(command, env=env, cwd=tmp_path, timeout=300, start_new_session=True, **streams)
    os.close(ours)
    os.close(theirs)
    assert (tmp_path / "modes").read_text() == "[0, 4]"


@pytest.mark.parametrize("chosen", ["", "cl"])
def test_visual_studio_is_found_outside_a_developer_prompt(wine, windows, tmp_path, chosen):
    """A stand-in for vswhere names a folder, whose script puts a stand-in for cl on the path."""
    studio = tmp_path / "Program Files (x86)/Microsoft Visual Studio"
    script = '@set "PATH=%~dp0;%PATH%"\r\n@set "INCLUDE=a=b"\r\n'
    files = {
        "VC/Auxiliary/Build/vcvars64.bat": script,
        "VC/Auxiliary/Build/cl.exe": "",
        "Installer/vswhere.c": f'#include <stdio.h>\nint main(void) {{ puts("Z:{studio}"); }}\n',
    }
    source = write_files(studio, files)[-1]
    run(require_tool("x86_64-w64-mingw32-gcc"), source, "-o", source.with_suffix(".exe"))
    code = (
        f"import os; os.environ['ProgramFiles(x86)'] = 'Z:{studio.parent}'; "
        "from statec.tools.harness.toolchain import find_toolchain; "
        "print(*find_toolchain().compiler, os.environ['INCLUDE'])"
    )
    folder, variables = windows
    env = variables | {"WINEPATH": "", "CC": chosen}
    assert wine(folder / "python.exe", "-c", code, env=env).stdout == "cl a=b\n"
