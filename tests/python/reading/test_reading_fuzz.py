"""Any input gives diagnostics or a machine. STATEC_FUZZ_ROUNDS sets a longer run."""

import os
import random
import re
from pathlib import Path

import pytest

from reading.specs import read
from reading.test_no_false_alarms import SOUND
from statec.diagnostics import Source, SpecError
from statec.pipeline import analyse
from statec.report import render_diagnostic
from statec.syntax import c_ast as c
from statec.syntax.c_printer import expression_text
from statec.syntax.keys import MACHINE_KEYS, STATE_KEYS, TRANSITION_KEYS
from statec.syntax.source import decode_source

ROUNDS = int(os.environ.get("STATEC_FUZZ_ROUNDS", "600"))
GOLDEN = sorted((Path(__file__).parent / "golden").glob("*.yaml"))
SEEDS = [*SOUND.values(), *(path.read_text("utf-8") for path in GOLDEN)]
YAML_PIECES = [
    *"!&*#:,-?|>'\"\\[]{}%@ \t\n\0\x85\u2028\ufeffé門",
    *(": ", "- ", "\n  ", "---\n", "<<: ", "{}", "[]", "null", '"\\UFFFFFFFF"', '"\\ud800"', "''"),
    *("A", "B", "H", "P", "true", "deep", *MACHINE_KEYS, *STATE_KEYS, *TRANSITION_KEYS),
]
C_PIECES = """x y f go T A ( ) ( ) [ ] { } ; ; , . -> ? : = + - * & ! ++ && not sizeof in raise send
    if else for while do switch case default break int const static struct void unsigned self dt
    1 0x 1.5f "s" 'c' /*c*/ //c \\ ... offsetof frames""".split()  # noqa: SIM905
C_PLACES = (
    "states: {A: {enter: %s}}",
    "states: {A: {transitions: {when: %s}}}",
    "states: {A: {transitions: {every: %s, timer: t}}}",
    "inputs: %s\nstates: {A: {}}",
    "calls: %s\nstates: {A: {}}",
)
C_HEAD = "data: [int x, int *y]\nextern: f\ntypes: T\nevents: go\n"
OPERATORS = ("* / %", "+ -", "<< >>", "< <= > >=", "== !=", "&", "^", "|", "&&", "||")
RANKS = {op: rank for rank, ops in enumerate(OPERATORS) for op in ops.split()}


def check_survives(text):
    """Returns whether the text is a valid spec."""
    found, machine, plan = analyse(Source("m.yaml", text))
    for diagnostic in found:
        assert 1 <= diagnostic.span.line <= text.count("\n") + 1, text
        assert re.match(r"m\.yaml:\d+:\d+: (error|warning): \S", render_diagnostic(diagnostic))
    is_valid = all(diagnostic.severity == "warning" for diagnostic in found)
    assert is_valid == (plan is not None and plan.machine is machine), text
    return is_valid


def mutated(rng, text):
    pieces = re.findall(r"\w+|\s+|.", text)
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(pieces))
        pieces[at : at + rng.choice((0, 1, 1, 4))] = [rng.choice(rng.choice((YAML_PIECES, pieces)))]
    return "".join(pieces)


def test_mutated_specs():
    rng = random.Random(1)
    outcomes = {check_survives(mutated(rng, rng.choice(SEEDS))) for _ in range(ROUNDS)}
    assert outcomes == {True, False}


def test_random_bytes():
    rng = random.Random(2)
    for _ in range(ROUNDS):
        mark = rng.choice((b"", b"\xff\xfe", b"\xef\xbb\xbf", b"\xff\xfe\0\0"))
        try:
            text = decode_source("m.yaml", mark + rng.randbytes(rng.randrange(12))).text
        except SpecError as error:
            assert "encoding" in render_diagnostic(error.diagnostics[0])
        else:
            assert not check_survives(text)


@pytest.mark.slow
def test_random_c_tokens():
    rng = random.Random(3)
    outcomes = set()
    for _ in range(ROUNDS * 2):
        code = " ".join(rng.choices(C_PIECES, k=rng.randint(1, 7))).replace("'", "''")
        outcomes.add(check_survives(C_HEAD + rng.choice(C_PLACES) % f"'{code}'"))
    assert outcomes == {True, False}


def test_random_expressions_group_as_in_c_and_print_as_typed():
    rng = random.Random(4)
    for _ in range(ROUNDS // 6):
        operands = rng.choices(("x", "-x", "*y", "f(x, 1)", "(int)x", "y[1]", "sizeof(T)"), k=8)
        code = "x" + "".join(f" {rng.choice(list(RANKS))} {operand}" for operand in operands)
        tree = read(C_HEAD + C_PLACES[1] % f"'{code}'").transitions[0].condition
        assert expression_text(tree) == code
        for node in (node for node in tree.walk() if isinstance(node, c.Binary)):
            assert not isinstance(node.left, c.Binary) or RANKS[node.left.op] <= RANKS[node.op]
            assert not isinstance(node.right, c.Binary) or RANKS[node.right.op] < RANKS[node.op]
