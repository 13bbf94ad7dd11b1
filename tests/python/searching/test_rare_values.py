"""Values behind bit tests and other arithmetic: every byte, and derived values for wider types."""

import pytest

from searching.bench import Bench, steps_of, verdict
from statec.tools.search.engine import Bounds
from statec.tools.search.verdict import goals_texts, unreached

HEADER = """
#include <stdint.h>
typedef uint8_t Byte;
typedef struct { unsigned mode : 3; int8_t trim; } Status;
#define SCRAMBLED(b) (((b) * 37 + 11) & 0xFF)
"""
# Each is the one guard on an event of its own: its parameters, any actions before it, the guard.
GUARDS = [
    ("uint32_t a", "a >> 20 == 0xABC"),
    ("uint16_t b", "(b & 0xFF00) == 0x4200 and (b & 7) == 5"),
    ("uint32_t c", "(c >> 8 & 0xF) == 9 and not (c & 1) and c >> 28 == 6"),
    ("int d", "d % 7 == 3 and d > 1000"),
    ("int e", "e / 100 % 10 == 7"),
    ("uint16_t f, uint16_t g", "f + g == 100000"),
    ("int h, int i", "h - i == 77 and i == 4000"),
    ("int j, int k", "j * k == 391 and j > 1 and k > 1"),
    ("int l", "l * l + l == 650"),
    ("uint32_t m", "(m ^ 0x5A5A5A5A) == 0x12345678"),
    ("uint16_t n, uint16_t o", "((uint32_t)n << 16 | o) == 0xDEADBEEF"),
    ("int p", "(uint8_t)(p >> 8) == 200"),
    ("int q", "(1 << (q & 15)) == 512"),
    ("int r", "r % 10 == -4"),
    ("uint32_t s", "(s & 0x30000) == 0x20000 and s > 0x7000000"),
]
HEAD = "include: bytes.h\ntypes: [Byte, Status]\nextern: SCRAMBLED\n"


def one_guard(parameters, guard, more=""):
    return (
        f"{more}events: rx({parameters})\nstates:\n"
        f"  A: {{transitions: [{{on: rx, if: '{guard}', to: B}}]}}\n  B:\n"
    )


SPECS = {
    "guards": "events:\n"
    + "".join(f"  - e{n}({each})\n" for n, (each, _) in enumerate(GUARDS))
    + "states:\n  A:\n    transitions:\n"
    + "".join(f"      - {{on: e{n}, if: '{guard}'}}\n" for n, (_, guard) in enumerate(GUARDS)),
    "flows": """\
        events: [rx(uint32_t frame), half(uint16_t part)]
        data: [uint8_t kind, uint32_t word, uint8_t count]
        calls: uint32_t status()
        functions:
          bool is_ready(uint32_t bits): (bits >> 12 & 3) == 2
        states:
          A:
            transitions:
              - {on: rx, do: kind = frame >> 24, to: B}
              - {on: half, if: count < 2, do: ['word = word << 16 | part', count++]}
              - {when: word == 0xCAFEF00D}
              - {when: is_ready(status())}
          B: {transitions: [{when: kind == 0x7E}]}
        """,
    "nibble": one_guard("uint8_t b", "b >> 4 == 3"),
    "two bytes": one_guard("uint8_t a, int8_t b", "a * 3 + b == 701"),
    "macro": one_guard("Byte b", "SCRAMBLED(b) == 7", HEAD),
    "way out": one_guard(
        "uint8_t b", "abs(b - 100) == 30", "include: <stdlib.h>\nextern: abs\ncan_reach: B\n"
    ),
    "other macro": one_guard("Byte b", "SCRAMBLED(b) == 7 or SCRAMBLED(b) == 9", HEAD),
    "members": HEAD
    + "inputs: Status status\n"
    + "states: {A: {transitions: [{when: SCRAMBLED(status.trim) == status.mode + 90}]}}",
    "low mask": one_guard("uint32_t x", "(x & 0x0F00) == 0x300"),
    "wide mask": one_guard("uint32_t x", "(x & 0x1F00) == 0x300"),
    "deep": """\
        events: rx(uint8_t b)
        data: ['uint8_t last[3]', uint8_t count]
        invariants: count < 6
        states:
          A:
            transitions:
              - on: rx
                do: ['last[2] = last[1]', 'last[1] = last[0]', 'last[0] = b', count++]
        """,
}
SPECS["crowded"] = SPECS["deep"].replace(", count++", "")


@pytest.fixture(scope="module")
def bench(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rare")
    (folder / "bytes.h").write_text(HEADER)
    return Bench(SPECS, folder)


def missed(report):
    assert report.counterexample is None
    return [each.span.source.text.splitlines()[each.span.line - 1] for each in unreached(report)]


@pytest.mark.parametrize("key", ["guards", "flows"])
def test_values_are_derived_for_wide_types(bench, key):
    report = bench.search(key)
    assert missed(report) == []
    assert "for all values" not in verdict(report)
    assert "not tried: other numbers" in verdict(report)


@pytest.mark.parametrize(
    ("key", "values"),
    [
        ("nibble", "rx.b: 0..255"),
        ("two bytes", "rx.a: 0..255 rx.b: -128..127"),
        ("way out", "rx.b: 0..255"),
    ],
)
def test_every_value_of_a_byte_is_tried(bench, key, values):
    report = bench.search(key)
    assert missed(report) == []
    assert ", for all values tried:" in verdict(report)
    assert values in verdict(report)
    assert "other numbers" not in verdict(report)


def test_a_typedef_is_a_byte_too_but_an_extern_result_is_not_all_values(bench):
    report = bench.search("macro")
    assert missed(report) == []
    assert "these values reach no others tried: events: rx rx.b: 0..255" in verdict(report)


def test_narrow_members_of_a_struct_get_every_value(bench):
    report = bench.search("members")
    assert missed(report) == []
    assert "status.trim: -128..127 status.mode: 0..7" in verdict(report)


def test_a_byte_that_only_the_second_search_tries_opens_a_trap(bench):
    assert list(goals_texts(bench.search("way out"))) == ["`can_reach` held (B)"]


def test_a_comparison_tries_every_byte(bench):
    byte = next(b for b in range(256) if (b * 37 + 11) % 256 == 9)
    assert steps_of(bench.search("macro", "other macro")) == ["start", f"send: rx({byte})"]


def test_a_comparison_tells_two_masks_apart(bench):
    assert steps_of(bench.search("low mask", "wide mask")) == ["start", f"send: rx({0x1300})"]


def test_the_many_states_of_every_byte_hide_no_deep_finding(bench):
    assert len(steps_of(bench.search("deep", bounds=Bounds(states=1000)))) > 1


def test_it_keeps_the_list_if_every_byte_is_too_much(bench):
    text = verdict(bench.search("crowded", bounds=Bounds(states=1000)))
    assert "these values reach no others with more values of rx.b, a second search" in text
    assert "rx.b: 0, 1 " in text
