"""What is particular to Microsoft's `cl`, and to `clang-cl`, which takes the same flags."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path, PureWindowsPath

from statec.tools.programs import as_text, run_program

# -FS lets compilers that run side by side share the debugging file of -Zi.
_USUAL = ("-nologo", "-FS", "-utf-8", "-EHsc", "-D_CRT_SECURE_NO_WARNINGS")
_VSWHERE = ("Microsoft Visual Studio", "Installer", "vswhere.exe")
_COMPONENT = "Microsoft.VisualStudio.Component.VC.Tools.x86.x64"


def takes_its_flags(compiler: Sequence[str]) -> bool:
    names = (PureWindowsPath(word).name.lower() for word in compiler)
    return any(re.fullmatch(r"(clang-)?cl(-\d+)?(\.exe)?|--driver-mode=cl", n) for n in names)


def compiling(
    flags: Iterable[str], source: Path, result: Path, *, is_cpp: bool, preprocess: bool
) -> list[str]:
    words = [_flag(flag) for flag in flags]
    if not any(word[1:].startswith("std:") for word in words):
        words.append("-std:c++17" if is_cpp else "-std:c11")
    stage = ["-P", "-EP", f"-Fi{result}"] if preprocess else ["-c", f"-Fo{result}"]
    return [*_USUAL, *words, *stage, f"-Tp{source}" if is_cpp else f"-Tc{source}"]


def linking(flags: Iterable[str], inputs: Sequence[str], result: Path) -> list[str]:
    files = [f"{w[2:]}.lib" if w[:2] == "-l" else w for w in inputs if w[:2] != "-L" and w != "-lm"]
    folders = [f"-libpath:{word[2:]}" for word in inputs if word[:2] == "-L"]
    for_linker = ["-link", *folders] if folders else []
    return ["-nologo", *map(_flag, flags), *files, f"-Fe{result}", *for_linker]


def _flag(flag: str) -> str:
    """Translates one of GCC's flags. -I, -D, -O2 and -w need no change."""
    return "-Od" if flag == "-O0" else re.sub(r"^-std=(?:c|gnu)", "-std:c", flag)


def enter_developer_environment() -> None:
    """Outside a developer prompt, `cl` is not on the path and finds no header or library."""
    programs = os.environ.get("PROGRAMFILES(X86)")
    if not programs or "INCLUDE" in os.environ or not Path(programs, *_VSWHERE).is_file():
        return
    query = ("-latest", "-products", "*", "-requires", _COMPONENT, "-property", "installationPath")
    home = as_text(run_program([Path(programs, *_VSWHERE), *query, "-utf8"]).out).strip()
    script = Path(home, "VC", "Auxiliary", "Build", "vcvars64.bat")
    if home and script.is_file():
        listing = run_program(["cmd", "/d", "/u", "/c", "call", script, ">nul", "&&", "set"]).out
        os.environ.update(re.findall(r"(?m)^([^=\n]+)=(.*)\r$", listing.decode("utf-16-le")))
