"""The output grows in step with the spec."""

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
