"""Names that meet in C are errors at the spec's lines, never from the C compiler."""

import pytest

from statec.diagnostics import SpecError
from support import generate

STATES = "states:\n  A:\n"


@pytest.mark.parametrize(
    ("spec", "c_name", "lines"),
    [
        ("states:\n  GameOver:\n  game_over:\n", "M_STATE_GAME_OVER", (3, 2)),
        ("events:\n  - keyUp\n  - key_up\n" + STATES, "m_on_key_up", (3, 2)),
        ("calls:\n  - void doIt()\n  - void do_it()\n" + STATES, "m_host_do_it", (3, 2)),
        ("constants: int STATE_A = 1\n" + STATES, "M_STATE_A", (3, 1)),
        ("machine: M\nconstants: int num_states = 1\n" + STATES, "M_NUM_STATES", (2, 1)),
        ("machine: M\ntypes: MState\n" + STATES, "MState", (2, 1)),
        ("machine: M\nevents: e(int m_start)\n" + STATES, "m_start", (2, 1)),
        ("constants: int N = 1\ndata: int M_N\n" + STATES, "M_N", (2, 1)),
    ],
)
def test_a_clash_shows_both_places(spec, c_name, lines):
    with pytest.raises(SpecError) as caught:
        generate(spec)
    [error] = [d for d in caught.value.diagnostics if d.severity == "error"]
    assert f"`{c_name}`" in error.message
    assert (error.span.line, error.labels[0][0].line) == lines


@pytest.mark.parametrize(
    ("spec", "stem", "line", "words"),
    [
        ("\ndata: int default\n" + STATES, "m", 2, "default"),
        ("\nevents: e(int self)\n" + STATES, "m", 2, "self"),
        ("machine: Size\nconstants: int max = 1\n" + STATES, "m", 2, "SIZE_MAX"),
        ("\nmachine: Statec\n" + STATES, "m", 2, "cannot start its C names"),
        ("\ndata: int statec_zero\n" + STATES, "m", 2, "runtime"),
        ("machine: M\n" + STATES, "statec", 1, "runtime's header"),
        ("machine: M\n" + STATES, 'a"b', 1, "#include"),
        ("machine: M\ninclude: m.h\n" + STATES, "m", 1, "also a header"),
        ("events: e\nqueue: 0\nstates:\n  A: {defer: e}\n", "m", 2, "`defer`"),
        ("events: e\nqueue: 0\nstates:\n  A: {enter: raise e}\n", "m", 2, "`raise`"),
    ],
)
def test_what_c_could_not_take_is_an_error(spec, stem, line, words):
    with pytest.raises(SpecError) as caught:
        generate(spec, stem)
    errors = [d for d in caught.value.diagnostics if d.severity == "error"]
    assert [(e.span.line, words in e.message) for e in errors] == [(line, True)]
