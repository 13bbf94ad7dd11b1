"""Names from headers keep their meaning wherever statec joins or converts them."""

import pytest

from behaviour.playing import play
from support import generate

HEADER = """\
typedef float real;
typedef unsigned char byte;
typedef const char *label;
typedef struct { int x, y; } Vec;
#define READY(a, b) (a) || (b)
typedef int Pair[2];
typedef char Word[4];
#define ZERO {0, 7}
#define TABLE ((const int[]){4, 5})
#define SUM 1 / 2 + 1
#define LARGE 300
#define NOTHING 0
static const Vec origin __attribute__((unused)) = {1, 2};
static inline Vec make_vec(int x) { Vec v = {x, 0}; return v; }
"""
TOP = """
include: user.h
types: [real, byte, label, Vec, Pair, Word]
extern: [READY, SUM, LARGE, NOTHING, ZERO, TABLE, make_vec, origin]
inputs: [bool a, bool b, bool armed]
"""


def with_header(spec, calls, **options):
    return play(TOP + spec, calls, files={"user.h": HEADER}, moves=False, **options)


@pytest.mark.parametrize(
    ("constant", "use", "result"),
    [
        ("real K = TILE", "K / 2", "2.5"),
        ("real K = LARGE", "K / 8", "37.5"),
        ("real K = (int)5.5", "K / 2", "2.5"),
        ("byte K = LARGE", "K", "44"),
        ("label K = NOTHING", "sizeof K == sizeof(char *)", "1"),
        ("Vec K = make_vec(3)", "K.x", "3"),
        ("Pair K = TABLE", "K[1]", "5"),
        ("Vec K = origin", "(&K)->y", "2"),
        ('Word K = "abc"', "*K", "97"),
        ("real J = LARGE\n- real K = J", "K / 8", "37.5"),
        ("int K = SUM", "K * 4", "4"),
        ("float K = SUM", "K", "1"),
        ("int K = 4294967297", "K", "1"),
    ],
)
def test_a_constant_has_its_declared_type(constant, use, result):
    spec = f"constants:\n- int TILE = 5\n- {constant}\nstates:\n  A:\n    update: num({use})"
    assert with_header(spec, "FRAME(1)") == result


@pytest.mark.parametrize("constant", ["byte K = TILE", "int K = 2147483647"])
def test_a_constant_can_stand_in_a_preprocessor_condition(constant):
    spec = f"constants: [int TILE = 5, {constant}]\nstates: {{A: }}"
    assert with_header(spec, "\n#if M_K > 4\nNUM(1);\n#endif\n") == "1"


@pytest.mark.parametrize(
    "states",
    [
        "states: {A: {transitions: [{when: 'READY(a, b)', if: armed, to: B}]}, B: {}}",
        "states: {A: {transitions: [{when: armed, if: 'READY(b, a)', to: B}]}, B: {}}",
        "states: {A: {transitions: [{when: '(READY(a, b))', if: armed, to: B}]}, B: {}}",
        "states: {A: {transitions: [{after: 9s, if: 'READY(b, a)', to: B}]}, B: {}}",
        "states: {A: {transitions: [{every: 9s, if: 'READY(b, a)', to: B}]}, B: {}}",
        "transitions: [{when: 'READY(a, b)', do: say(\"again\"), to: A}]\nstates: {A: {}}",
    ],
)
def test_a_macro_is_one_term_of_a_joined_condition(states):
    assert with_header(states, "m.input.a = true; FRAME(1); STATE") == "A"


def test_a_macro_as_a_duration_is_converted_whole():
    spec = "states: {A: {transitions: [{after: SUM, to: A}]}}"
    assert with_header(spec, "NUM(m_next_due(&m))") == "1"


def test_a_thousand_conditions_on_the_machine_generate():
    lines = [f"  - {{when: k == {n}, to: S{n}}}" for n in range(1000)]
    states = [f"  S{n}:" for n in range(1000)]
    spec = "\n".join(["inputs: [int k]", "transitions:", *lines, "states:", *states])
    assert generate(spec)["m.c"].count("} else if (") == 999


@pytest.mark.parametrize(
    ("constant", "action", "result"),
    [
        ("Vec K = ZERO", "Vec q = K; num(q.y)", "7"),
        ("Vec K = ZERO", "Vec q[2] = {K, K}; num(q[1].y)", "7"),
        ("Vec K = make_vec(3)", "Vec q; q = K; num(q.x)", "3"),
        ("byte K = LARGE", "int q = K; num(q)", "44"),
        ("real K = LARGE", "real q = K; num(q + K / 8)", "337.5"),
    ],
)
def test_a_constant_that_is_only_stored_as_its_own_type_is_not_cast(constant, action, result):
    spec = f"constants: {constant}\nstates:\n  A:\n    update: {action}"
    assert with_header(spec, "FRAME(1)") == result
