"""Warnings about names that another platform has taken."""

import re

import pytest

from statec.syntax.platform_names import MACRO_OWNERS
from support import generate, require_tool, run, run_cli, write_files
from support.embedded import compile_c

SPEC = """\
constants: int HIGH = 1
data: float near
events: [CHANGE(int small), RISING]
states:
  ERROR:
    show: linux
    transitions:
      - {on: CHANGE, do: int far = small; near = far * HIGH}
      - {on: RISING}
"""


def test_each_name_that_the_c_spells_bare_draws_a_warning(tmp_path):
    [spec] = write_files(tmp_path, {"m.yaml": SPEC})
    found = re.findall(r":(\d+):\d+: warning: `(\w+)` is a macro", run_cli("lint", spec).err)
    assert found == [("2", "near"), ("3", "CHANGE"), ("3", "small"), ("6", "linux"), ("8", "far")]
    spec.write_text(f"allow: platform-macro\n{SPEC}")
    assert run_cli("lint", "--werror", spec) == (0, "", "")


def test_timers_functions_phases_and_a_states_data_are_covered(tmp_path):
    text = """\
timers: near
phases: draw(int far)
internal: CHANGE(int x)
functions: {"int f(int small)": small}
states:
  A: {data: int linux, enter: linux = f(1)}
"""
    [spec] = write_files(tmp_path, {"m.yaml": text})
    found = re.findall(r"`(\w+)` is a macro", run_cli("lint", spec).err)
    assert found == ["near", "far", "CHANGE", "small", "linux"]


def test_a_private_member_that_is_named_after_a_state_steps_aside(tmp_path):
    spec = "states:\n  Near: {data: int n, enter: n++, transitions: {after: 1s, to: Far}}\n"
    write_files(tmp_path, generate(spec + "  Far: {data: char c, enter: c++}\n"))
    compile_c(("cc", "-Dnear=", "-Dfar="), "-fsyntax-only", tmp_path / "m.c")


@pytest.mark.parametrize(("stem", "warns"), [("time", True), ("Signal", True), ("timer", False)])
def test_a_stem_that_hides_a_header_draws_a_warning(tmp_path, stem, warns):
    [spec] = write_files(tmp_path, {f"{stem}.yaml": "states: {A: }\n"})
    assert (f"hides the system's <{stem.lower()}.h>" in run_cli("lint", spec).err) == warns


@pytest.mark.parametrize(
    ("header", "compiler", "elsewhere"),
    [
        ("<windows.h>", ("x86_64-w64-mingw32-gcc",), {"small"}),  # Microsoft's own <rpcndr.h>
        ("<avr/io.h>", ("avr-gcc", "-mmcu=atmega328p"), set()),
    ],
)
def test_the_listed_macros_are_real(header, compiler, elsewhere):
    command = (require_tool(compiler[0]), *compiler[1:], "-E", "-dM", "-x", "c", "-")
    defined = re.findall(r"#define (\w+)\s", run(*command, input=f"#include {header}\n").stdout)
    listed = {name for name, owner in MACRO_OWNERS.items() if owner == header}
    assert listed
    assert listed - set(defined) == elsewhere
