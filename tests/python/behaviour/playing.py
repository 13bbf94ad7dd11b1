"""Runs a few lines of C against a small machine, and returns the words that they log.

The machine is called M and the instance `m`. A spec may call `say(text)`, `num(value)` and
`hook()`, and each state logs `+Name` and `-Name` before its own `enter` and `exit` actions.
"""

import json
import tempfile
from pathlib import Path
from string import Template
from textwrap import dedent

import pytest
import yaml

from statec.diagnostics import SpecError
from support import STRICT_C, build_program, generate, run, write_files

_CALLS = ["void say(const char *text)", "void num(double value)", "void hook()"]

_MAIN = Template("""\
#include "m.c"

/* The tests put several statements on a line. */
#pragma GCC diagnostic ignored "-Wmisleading-indentation"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define START m_start(&m)
#define STOP m_stop(&m)
#define FRAME(dt) m_update(&m, dt)
#define ON(event) m_on_##event(&m)
#define TIMES(count) for (int turn = 0; turn < (count); turn++)
#define SAY(text) (muted ? 0 : printf("%s ", text))
#define NUM(value) (muted ? 0 : printf("%g ", (double)(value)))
#define STATE SAY(m_state_name(m_state(&m)))
#define QUIETLY(statements) do { muted = true; statements; muted = false; } while (0)

static M m;
static bool muted;

void m_host_say(M *self, const char *text) { (void)self; SAY(text); }
void m_host_num(M *self, double value) { (void)self; NUM(value); }
void m_host_hook(M *self) { (void)self; $hook; }

static void on_fault(StatecFault fault, const void *machine) {
    const char *name = statec_fault_name(fault) + strlen("STATEC_FAULT_");
    printf("%s ", machine == &m ? name : "WRONG_MACHINE");
}

$host

int main(void) {
    statec_set_fault_handler(on_fault);
    memset(&m, 0x5A, sizeof m);
    m_init(&m);
    $start;
    $calls;
    return 0;
}
""")


def play(
    spec, calls, *, started=True, moves=True, as_typed=False, hook="", host="", files=None, flags=()
):
    """`hook` is the body of the call `hook()`, and `host` is C for outside any function.

    With `started`, the machine has been started and nothing of that is logged.
    Without `moves`, entries and exits are not logged.
    With `as_typed`, statec reads the YAML as it stands, and no moves are logged.
    """
    text = f"{dedent(spec)}\ncalls: {json.dumps(_CALLS)}\n" if as_typed else _logging(spec, moves)
    main = _MAIN.substitute(
        calls=calls, hook=hook, host=host, start="QUIETLY(START)" if started else ""
    )
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_files(folder, {**generate(text), **(files or {}), "main.c": main})
        program = build_program(folder, [folder / "main.c"], flags=(*STRICT_C, *flags))
        return run(program, timeout=10).stdout.strip()


def refusal(spec):
    """The message and help of a spec's one error, which is on the line that ends in `# here`."""
    with pytest.raises(SpecError) as caught:
        generate(dedent(spec))
    (error,) = [each for each in caught.value.diagnostics if each.severity == "error"]
    assert spec.split("\n")[error.span.line - 1].endswith("# here"), error
    assert error.help, error
    return f"{error.message}\n{error.help}"


def _logging(spec, moves):
    machine = yaml.load(dedent(spec), yaml.BaseLoader)
    machine["calls"] = _CALLS + _as_list(machine.get("calls"))
    _log_moves(machine, moves)
    return json.dumps(machine, indent=1)


def _log_moves(parent, wanted):
    children = parent.get("states") or parent.get("regions") or {}
    for name in children:
        state = children[name] = children[name] or {}
        if wanted and "history" not in state:
            state["enter"] = [f'say("+{name}")', *_as_list(state.get("enter"))]
            state["exit"] = [f'say("-{name}")', *_as_list(state.get("exit"))]
        _log_moves(state, wanted)


def _as_list(value):
    return value if isinstance(value, list) else [value] if value else []
