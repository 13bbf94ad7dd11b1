"""The Check suites and the C++ sample, built by MinGW-w64 and run under Wine."""

import re
from pathlib import Path

import pytest

from support import GENERATED, ROOT, RUNTIME, SPECS, require_tool, run, run_cli

HERE, SUITES, SAMPLES = Path(__file__).parent, ROOT / "tests/c", ROOT / "samples"
DODGE_RULES = re.search(r"set\(rules (.*)\)", (SAMPLES / "dodge/CMakeLists.txt").read_text())[1]
# As in tests/c/CMakeLists.txt.
NEEDS = {
    **{
        game: [GENERATED / f"{game}.c", SAMPLES / game / "game.c", SAMPLES / "terminal/screen.c"]
        for game in ("tap_race", "boss_fight")
    },
    "dodge_rules": [
        *(GENERATED / f"{stem}.c" for stem in ("dodge", "enemy", "hunter", "sentry")),
        *(SAMPLES / "dodge" / name for name in DODGE_RULES.split()),
    ],
    "runtime_trace": [GENERATED / "boss_fight.c"],
}


@pytest.mark.parametrize("suite", sorted(SUITES.glob("test_*.c")), ids=lambda path: path.stem)
def test_a_suite_passes(wine, tmp_path, suite):
    stem, program = suite.stem.removeprefix("test_"), tmp_path / "suite.exe"
    own = NEEDS.get(stem, list(GENERATED.glob(f"{stem}.c")))
    folders = (HERE, SUITES, RUNTIME, GENERATED, SPECS, *(path.parent for path in own))
    folders += (SAMPLES / "sdl",)
    flags = ["-std=c99", "-O1", "-Wall", "-Werror", "-DSTATEC_TRACE", "-static", "-pthread"]
    sources = (suite, HERE / "check.c", *RUNTIME.glob("*.c"), *own)
    compiler = require_tool("x86_64-w64-mingw32-gcc")
    run(compiler, *flags, *(f"-I{each}" for each in folders), *sources, "-o", program, timeout=300)
    assert re.search(r"^[1-9]\d* passed$", wine(program, cwd=tmp_path).stdout, re.MULTILINE)


def test_the_cpp_sample_runs(wine, tmp_path):
    sample, program = SAMPLES / "turret", tmp_path / "turret.exe"
    assert run_cli("generate", sample, "-o", tmp_path, "--cpp", "--runtime").status == 0
    flags = ("-static", "-include", "windows.h", f"-I{sample}", f"-I{tmp_path}")
    sources = (sample / "main.cpp", *tmp_path.glob("*.c"))
    run(require_tool("x86_64-w64-mingw32-g++"), *flags, *sources, "-o", program, timeout=300)
    assert "North: Cooling, 1 fired, 1 left" in wine(program).stdout
