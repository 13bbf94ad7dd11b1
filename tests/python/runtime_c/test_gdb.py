"""Under the real gdb, with statec's script, states print as their names."""

import pytest

from support import STRICT_C, build_program, generate, require_tool, run, run_cli, write_files

STACKED = """\
events: go
data: uint8_t level = 2
states:
  Game:
    states:
      Last: {history: shallow}
      Walk: {transitions: {on: go, push: Menu, suspend: SUSPEND}}
  Menu: {transitions: [{on: go, if: level > 9, to: Last}, {on: go, pop: true}]}
"""
REGIONS = """\
events: go
regions:
  Left: {states: {A: {transitions: {on: go, to: B}}, B: {}}}
  Right: {states: {C: {}}}
"""
MAIN = """
#include "m.h"
static M m;
int main(void)
{
    m_init(&m);
    m_start(&m);
    m_on_go(&m);
    m_stop(&m);
    return 0;
}
"""
MANY = "".join(f"  S{i}: {{}}\n" for i in range(300))


@pytest.mark.parametrize(
    ("compiler", "spec", "expected"),
    [
        (
            "gcc",
            STACKED.replace("SUSPEND", "false"),
            {
                "m.state": "= M_STATE_MENU",
                "m": "state = M_STATE_MENU, history = {game = M_STATE_WALK}",
                "m.stack": "{M_STATE_WALK, M_NO_STATE",
                "m.data": "level = 2 '",
                "m.state + 0": "= 3",
            },
        ),
        (
            "gcc",
            STACKED.replace("SUSPEND", "true") + MANY,
            {"m.stack[0]": "{state = M_STATE_WALK, suspended = M_STATE_GAME}"},
        ),
        ("clang", REGIONS, {"*self": "active = {M_STATE_B, M_STATE_C}"}),
        ("g++", REGIONS, {"self->active[1]": "= M_STATE_C", "m": "{M_STATE_B, M_STATE_C}"}),
    ],
    ids=["stack and history", "two bytes", "regions", "c++"],
)
def test_states_print_as_names(tmp_path, compiler, spec, expected):
    gdb = require_tool("gdb")
    files = write_files(tmp_path, {**generate(spec), "main.c": MAIN})
    flags = ["-g", *([] if compiler == "g++" else STRICT_C)]
    program = build_program(tmp_path, files[1:], compiler=compiler, flags=flags)
    commands = ["break m_stop", "ignore 1 1", "run", *(f"print {each}" for each in expected)]
    script = run_cli("gdbscript").out.strip()
    words = [word for command in commands for word in ("-ex", command)]
    result = run(gdb, "-nx", "-batch", "-iex", "set auto-load off", "-x", script, *words, program)
    printed = [line for line in result.stdout.splitlines() if line.startswith("$")]
    assert len(printed) == len(expected), result.stdout + result.stderr
    for line, wanted in zip(printed, expected.values(), strict=True):
        assert wanted in line
