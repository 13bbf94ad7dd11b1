"""Forged saves under ASan and UBSan. STATEC_FUZZ_ROUNDS sets how many, for each machine."""

import os

import pytest

from saves.programs import C_FOLDER, STORED
from statec.pipeline import load_plan
from support import RUNTIME, require_tool, run, write_files

ROUNDS = int(os.environ.get("STATEC_FUZZ_ROUNDS", "10000"))
# A forged number may overflow in the spec's own arithmetic, which is not the loader's doing.
SANITIZE = ("-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-fno-pie")
OWN_ARITHMETIC = "-fno-sanitize=signed-integer-overflow"


def could_exist(plan):
    """C that tests the active and the covered states, by the model, not the loader's table."""
    names = plan.names

    def is_in(state):
        if not state:
            return f"({names.function('state')}(m) != 0)"
        return f"{names.function('is_in')}(m, {names.state(state)})"

    tests = [
        f"{' + '.join(map(is_in, s.children))} == {is_in(s.name)} * "
        f"{len(s.children) if s.has_regions else 1}"
        for s in plan.machine.states.values()
        if s.children
    ]
    for level in range(plan.needs.stack):
        leaves = (f"m->stack[{level}].state == {names.state(s)}" for s in plan.tree.leaves[""])
        tests.append(f"(m->stack_depth <= {level} || {' || '.join(leaves)})")
    tests += [f"m->stack_depth <= {plan.needs.stack}"] if plan.needs.stack else []
    if plan.needs.queue:
        tests.append("m->queue.count <= STATEC_LENGTH(m->waiting) && !m->queue.busy")
        tests.append("m->queue.raised + m->queue.kept <= m->queue.count")
    return f"static bool could_exist(const Machine *m) {{ return {' && '.join(tests)}; }}"


def subject_header(plan):
    names, dt = plan.names, "(float)(ms) / 1000" if plan.machine.clock.tick == 1 else "(uint32_t)ms"
    return f"""#include "{plan.machine.stem}.h"
typedef {names.type} Machine;
typedef {names.event_type} Event;
typedef {names.event_kind_type} EventType;
#define CALL(name) {names.function()}_##name
#define UPDATE(m, ms) CALL(update)(m, {dt})
#define NUM_EVENTS {names.num_events}
#define SAVE_SIZE {names.constant("save_size")}
{could_exist(plan)}
"""


@pytest.fixture(scope="module")
def sanitized(stored_c, tmp_path_factory):
    folder, compiler = tmp_path_factory.mktemp("sanitized"), require_tool("gcc")
    runtime = sorted(stored_c.glob("statec*.c"))
    machines = sorted({*stored_c.glob("*.c")} - {*runtime})
    run(compiler, *SANITIZE, "-c", *runtime, cwd=folder, timeout=300)
    run(compiler, *SANITIZE, OWN_ARITHMETIC, "-c", *machines, cwd=folder, timeout=300)
    return sorted(folder.glob("*.o"))


@pytest.mark.parametrize("stem", ["quest", "plant"])
def test_no_bytes_break_load_or_leave_a_machine_that_could_not_exist(
    stored_c, sanitized, tmp_path, stem
):
    write_files(tmp_path, {"subject.h": subject_header(load_plan(str(STORED / f"{stem}.yaml")))})
    sources, program = (C_FOLDER / "fuzz.c", *sanitized), tmp_path / "fuzz"
    run("gcc", *SANITIZE, "-no-pie", "-I", stored_c, "-I", tmp_path, *sources, "-o", program)
    seed = os.environ.get("STATEC_RANDOM_SEED", "1")
    report = run(program, seed, ROUNDS, timeout=60 + ROUNDS / 100).stdout
    counts = dict(line.removeprefix("STATEC_LOAD_").split() for line in report.splitlines())
    never = {result for result, count in counts.items() if count == "0"}
    assert never <= ({"NO_ROOM"} if stem == "plant" else set()), report


def test_the_fuzzer_passes_clang_tidy(stored_c, tmp_path):
    """./test cannot check it, since its header is written here."""
    write_files(tmp_path, {"subject.h": subject_header(load_plan(str(STORED / "quest.yaml")))})
    flags = ("-std=c99", "-I", RUNTIME, "-I", stored_c, "-I", tmp_path)
    run(require_tool("clang-tidy"), "--quiet", C_FOLDER / "fuzz.c", "--", *flags)
