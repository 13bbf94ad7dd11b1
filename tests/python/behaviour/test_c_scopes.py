"""Names in an action are scoped as in C, and the rarer forms of C99 run as C runs them."""

import pytest

from behaviour.playing import play
from reading.specs import read
from statec.tools.one_line import statement_texts

HEADER = """
#define EACH(i) for (int i = 0; i < 4; i++)
#define COUNT(i, end) for (i = 0; i < (end); i++)
#define TWICE for (int twice = 0; twice < 2; twice++)
#define TAG "tag:"
#define TEXT(x) #x
typedef struct Link { struct Link *next; } Link;
typedef struct { char cells[8]; } Row;
#define LINK_TO(link) {&link}
"""


def logged(action, calls="m_on_go(&m, 0)", state=""):
    spec = f"""
    include: [h.h]
    types: [Link, Row]
    extern: [EACH, COUNT, TWICE, TAG, TEXT, LINK_TO]
    constants: int THIRD = 2
    data: int n = 1
    events: go(int k)
    states:
      A:
        {state}
        transitions:
          on: go
          to: B
          do: |
            {action}
      B: {{transitions: {{always: true, to: A}}}}
    """
    return play(spec, f"{calls}; NUM(m.data.n)", moves=False, files={"h.h": HEADER})


@pytest.mark.parametrize("start", [";", "", "/* note */", "num(n);"])
def test_a_local_of_one_case_is_known_in_the_next(start):
    action = f"switch (k) {{ case 0: {start} int n; break; case 1: n = 7; num(n); }} num(n);"
    assert logged(action, "m_on_go(&m, 1)") == "7 1 1"


@pytest.mark.parametrize(
    ("action", "log"),
    [
        ("switch (k) { case 1: ; int t; break; default: if (!k) { t = 5; num(t); } }", "5 1"),
        ("switch (k) { case 1: { int n = 2; num(n); } break; case 0: n = 7; }", "7"),
        ("switch (k) { case 0: n = 7; break; case 1: ; int n = 2; num(n); }", "7"),
        ("switch (k) { case 1: int t = 1; num(t); break; case 0: int t = 2; num(t); }", "2 1"),
        ("switch (4) { case 1: ; int32_t n; break; case sizeof n: num(4); }", "4 1"),
        ("for (int n = 0; n < 2; n++) num(n); n = 5;", "0 1 5"),
        ("do { int n = 9; num(n); } while (n++ < 2);", "9 9 3"),
        ("if (k) { int n = 2; num(n); } else n = 3;", "3"),
        ("int a = n, n = 5, b = n; num(a); num(b);", "1 5 1"),
        ("char n[n + 2]; num(sizeof n);", "3 1"),
        ("uint16_t size = sizeof size; num(size);", "2 1"),
        ("uint16_t n = sizeof n; num(n);", "2 1"),
        ("Link a = {&a}, b = LINK_TO(b); void *p = &p; num(a.next != b.next && p);", "1 1"),
        ("num(offsetof(Row, cells[THIRD]))", "2 1"),
        ("num(sizeof (int32_t[]){1, 2}); num(sizeof (int16_t[]){n, 2}[0]);", "8 2 1"),
        ("EACH(i) { if (i == 1) continue; if (i == 3) break; n += i; } num(n)", "3 3"),
        ("EACH(i) { EACH(j) { n += i * j; } } EACH(i) { n++; }", "41"),
        ("COUNT(n, THIRD) { num(n); }", "0 1 2"),
        ("if (!k) TWICE { n *= 3; } else n = 0;", "9"),
        ('say(TAG "a"); say(TAG TAG "b" TEXT(1) "c"); say(TEXT(2) "d")', "tag:a tag:tag:b1c 2d 1"),
    ],
)
def test_an_action_runs_as_it_would_in_c(action, log):
    assert logged(action) == log


def test_a_local_of_an_exit_does_not_hide_the_events_parameter():
    assert logged("num(k)", "m_on_go(&m, 4)", state="exit: int k = 9; num(k)") == "9 4 1"


def test_a_macros_block_is_shown_on_one_line():
    machine = read("extern: EACH\ndata: int n\nstates:\n A:\n  enter: EACH(i){n+=i;}")
    assert statement_texts(machine.states["A"].enter) == ["EACH(i) { n += i; }"]
