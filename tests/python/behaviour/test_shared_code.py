"""Code that is written once for several events, moves or states still does what each would."""

import re

import pytest

from behaviour.playing import play
from support import generate

LEVELS = pytest.mark.parametrize("level", ["-O0", "-O2", "-Os"])
ONCE = {"once.h": "#define ONCE() do { static int seen; if (!seen++) self->data.n++; } while (0)\n"}


def ring(action, top=""):
    moves = (
        f'{a}: {{transitions: {{on: go, do: "{action}", to: {b}}}}}' for a, b in ("AB", "BC", "CA")
    )
    return f"events: [go, other]\ndata: int n\n{top}\nstates: {{{', '.join(moves)}}}\n"


def test_a_transition_on_several_events_is_written_once():
    spec = "events: [a, b]\ndata: int n\nstates: {A: {transitions: {on: [a, b], do: n += 7}}}"
    assert generate(spec)["m.c"].count("+= 7") == 1
    assert play(spec, "ON(a); ON(b); NUM(m.data.n)") == "14"


@LEVELS
def test_moves_that_differ_only_in_their_ends_share_a_function(level):
    assert generate(ring("n += 7"))["m.c"].count("+= 7") == 1
    log = play(ring("num(++n)"), "TIMES(3) ON(go); NUM(ON(other))", flags=[level])
    assert log == "-A 1 +B -B 2 +C -C 3 +A 0"


def test_each_use_of_a_macro_keeps_its_own_static():
    spec = ring("ONCE()", top="include: once.h\nextern: ONCE")
    assert play(spec, "TIMES(6) ON(go); NUM(m.data.n)", moves=False, files=ONCE) == "3"


def test_a_parents_macro_has_one_static_for_all_its_states():
    spec = """
include: once.h
extern: ONCE
events: [go, tick]
data: int n
transitions: {on: tick, do: n = -1}
states:
  P:
    transitions: {on: tick, do: ONCE()}
    states:
      A: {transitions: {on: go, to: B}}
      B: {transitions: {on: go, to: A}}
"""
    assert play(spec, "ON(tick); ON(go); ON(tick); NUM(m.data.n)", moves=False, files=ONCE) == "1"


@pytest.mark.parametrize("top", ["queue: 0", "queue: 2"])
def test_a_number_that_is_no_event_is_refused(top):
    refuse = "MEvent e; e.type = M_NUM_EVENTS; NUM(m_dispatch(&m, &e))"
    assert play(ring("n++", top), f"{refuse}; STATE") == "0 A"


def test_a_number_that_is_no_event_takes_no_place_in_the_queue():
    hook = "MEvent e; e.type = M_NUM_EVENTS; TIMES(3) NUM(m_dispatch(self, &e))"
    assert play(ring("hook()", "queue: 1"), "ON(go)", hook=hook) == "-A 0 0 0 +B"


def families(count):
    """Parents with so many children that each has its own part of Enter."""
    lines = ["events: [next, away]", "data: int n", "states:"]
    for p in range(count):
        away = f"transitions: {{on: away, to: S{(p + 1) % count}x3}}"
        lines += [f"  P{p}:", f"    {away}", "    states:"]
        for i in range(12):
            move = f"transitions: {{on: next, to: S{p}x{(i + 1) % 12}}}"
            lines.append(f"      S{p}x{i}: {{enter: n += {i}, {move}}}")
    return "\n".join(lines)


@LEVELS
def test_a_large_parent_has_its_own_part_of_enter(level):
    source = generate(families(2))["m.c"]
    assert re.findall(r"void m_(enter_inside_\w+)\(", source) == [
        "enter_inside_p0",
        "enter_inside_p1",
    ]
    assert source.count("self->state = ") == 1
    log = play(families(2), "ON(next); ON(away); ON(next); NUM(m.data.n)", flags=[level])
    assert log == "-S0x0 +S0x1 -S0x1 -P0 +P1 +S1x3 -S1x3 +S1x4 8"


def test_a_very_large_machine_keeps_a_function_for_each_event():
    assert "m_take_event(" in generate(families(20))["m.c"]
    assert "m_take_event(" not in generate(families(30))["m.c"]


def long_frame(kind, parents):
    """Parents of twelve states, each of which has a timer and a condition."""
    lines = ["inputs: int n", f"{kind}:"]
    for p in range(parents):
        lines += [f"  P{p}:", "    states:"]
        for i in range(12):
            moves = f"{{after: 1s, to: S{p}x{(i + 1) % 12}}}, {{when: n == {i + 1}, to: S{p}x0}}"
            lines.append(f"      S{p}x{i}: {{transitions: [{moves}]}}")
    return "\n".join(lines)


@pytest.mark.parametrize("kind", ["states", "regions"])
def test_a_long_frame_is_split_by_parent(kind):
    assert "m_frame_p0" not in generate(long_frame(kind, 1))["m.c"]
    source = generate(long_frame(kind, 4))["m.c"]
    assert re.findall(r"void m_frame_(\w+)\(", source) == ["p0", "p1", "p2", "p3"]
    assert max(body.count("\n") for body in re.findall(r"\n\{\n.*?\n\}", source, re.DOTALL)) < 300
    active = range(4 if kind == "regions" else 1)
    log = play(long_frame(kind, 4), "FRAME(1); m.input.n = 2; FRAME(0)")
    assert log.split() == [
        word
        for old, new in ((0, 1), (1, 0))
        for p in active
        for word in (f"-S{p}x{old}", f"+S{p}x{new}")
    ]


def test_states_that_enter_alike_share_a_case():
    spec = """
events: go
data: int n
states:
  A: {enter: n += 7, transitions: {on: go, to: B}}
  B: {enter: n *= 2, transitions: {on: go, to: C}}
  C: {enter: n += 7}
"""
    assert generate(spec)["m.c"].count("+= 7") == 1
    assert play(spec, "ON(go); ON(go); NUM(m.data.n)", moves=False) == "21"
