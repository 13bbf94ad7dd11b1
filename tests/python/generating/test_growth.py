"""The output grows in step with the spec."""

import re

import pytest

from support import generate


def ring_of_parents(count):
    """Each parent has children, regions or a history, and a move to the next parent."""
    lines = ["events: [next, flip]", "data: int n", "states:"]
    for i in range(count):
        lines += [
            f"  P{i}:",
            "    exit: n++",
            f"    transitions: [{{on: next, to: H{(i + 1) % count}}}]",
            f"    {'regions' if i % 2 else 'states'}:",
            f"      H{i}: {{history: deep}}",
        ]
        for name in (f"L{i}", f"R{i}"):
            lines += [
                f"      {name}:",
                "        states:",
                f"          {name}a: {{exit: n--, transitions: [{{on: flip, to: {name}b}}]}}",
                f"          {name}b: {{transitions: [{{after: 1s, to: {name}a}}]}}",
            ]
    return "\n".join(lines)


def regions_side_by_side(count):
    lines = ["events: flip", "data: int n", "transitions: {when: n, to: R0b}", "regions:"]
    for name in (f"R{i}" for i in range(count)):
        lines += [
            f"  {name}:",
            "    states:",
            f"      {name}a: {{exit: n--, transitions: [{{on: flip, to: {name}b}}]}}",
            f"      {name}b: {{transitions: [{{on: flip, to: {name}a}}]}}",
        ]
    return "\n".join(lines)


@pytest.mark.parametrize("spec_of", [ring_of_parents, regions_side_by_side])
def test_each_further_part_adds_as_many_lines_as_the_last(spec_of):
    small, middle, large = (generate(spec_of(n))["m.c"].count("\n") for n in (12, 24, 36))
    assert 0 < large - middle <= (middle - small) * 1.02


def forced_inline(states, own, common):
    """The functions that the C compiler must copy, in a ring with so many events of each kind."""
    lines = [f"events: {[f'e{i}' for i in range(own + common)]}", "data: int n"]
    lines += ["transitions:"] if common else []
    lines += [f"  - {{on: e{own + i}, do: n = {i}}}" for i in range(common)]
    lines.append("states:")
    for s in range(states):
        moves = (f"{{on: e{i}, do: n++, to: S{(s + i + 1) % states}}}" for i in range(own))
        lines.append(f"  S{s}: {{exit: n += {s}, transitions: [{', '.join(moves)}]}}")
    source = generate("\n".join(lines))["m.c"]
    return set(re.findall(r"static STATEC_(?:INLINE|SHARED) \w+ m_(\w+)", source))


def test_only_a_small_machine_makes_the_compiler_copy_its_transitions():
    assert forced_inline(4, 2, 2) == {
        "enter",
        "unwind",
        "take_move_out_n",
        "offer_event",
        "take_event",
    }
    assert forced_inline(30, 20, 0) == set()
    assert "offer_event" not in forced_inline(100, 1, 20)
