"""The ways that people save and type a spec all give the same machine."""

import json
from fractions import Fraction

import pytest
import yaml

from reading.specs import diagnostics, marked, read
from statec.diagnostics import SpecError, UsageError
from statec.emit.files import emit_files
from statec.emit.options import Options
from statec.pipeline import analyse
from statec.syntax.c_ast import Binding, Name
from statec.syntax.source import decode_source, read_source

SPEC = """\
doc: Café 門 🚪
data:
  - int count = 010
calls:
  - void say(const char *text)
states:
  On:
    enter:
      - say("é")
    transitions:
      - after: 3s
        do: count++
        to: Null
  Null:
    transitions:
      - when: count > 1
        to: No
  No:
"""
TREE = yaml.load(SPEC, yaml.BaseLoader)
VARIANTS = {
    "utf-8 mark": SPEC.encode("utf-8-sig"),
    "utf-16 little-endian": ("\ufeff" + SPEC).encode("utf-16-le"),
    "utf-16 big-endian": ("\ufeff" + SPEC).encode("utf-16-be"),
    "utf-16 without a mark": SPEC.encode("utf-16-le"),
    "utf-32 little-endian": ("\ufeff" + SPEC).encode("utf-32-le"),
    "utf-32 big-endian": ("\ufeff" + SPEC).encode("utf-32-be"),
    "cr": SPEC.replace("\n", "\r"),
    "crlf": SPEC.replace("\n", "\r\n"),
    "no final newline": SPEC.rstrip(),
    "trailing spaces": SPEC.replace("\n", "  \n"),
    "trailing tabs": SPEC.replace("\n", "\t\n"),
    "tabs between words": SPEC.replace("int count", "int\tcount").replace("to: ", "to:\t"),
    "document markers": f"---\n{SPEC}...\n",
    "comments": "# top\n" + SPEC.replace("\n", " # it's: a [note\n\t# more\n"),
    "wide indent": SPEC.replace("  ", "    ").replace("- ", "-   "),
    "json": json.dumps(TREE),
    "tight json": json.dumps(TREE, separators=(",", ":"), ensure_ascii=False),
    "json with tabs and null": json.dumps(TREE, indent="\t").replace('"No": ""', '"No": null'),
    "empty braces": SPEC.replace("  No:", "  No: {}"),
    "one item for a list": SPEC.replace(":\n  - ", ": ").replace("enter:\n      -", "enter:"),
    "semicolons": SPEC.replace("010", "010;").replace("text)", "text);").replace("++", "++;"),
}


def generated(data):
    data = data if isinstance(data, bytes) else data.encode()
    return emit_files(analyse(decode_source("m.yaml", data)).checked_plan(), Options())


@pytest.mark.parametrize("name", VARIANTS)
def test_variant_gives_the_same_c(name):
    assert generated(VARIANTS[name]) == generated(SPEC)


def test_scalars_stay_as_typed():
    machine = read(SPEC)
    assert list(machine.states)[1:] == ["On", "Null", "No"]
    assert machine.data[0].initial.text == "010"
    assert machine.doc == "Café 門 🚪"


@pytest.mark.parametrize(
    ("data", "line"),
    [
        ("states:\n  A: {doc: é}".encode("latin-1"), 2),
        (b"\xef\xbb\xbf\n\n\xff", 3),
        ("a\nb".encode("utf-16")[:-1], 2),
    ],
)
def test_another_encoding_is_named_as_the_cause(data, line):
    with pytest.raises(SpecError, match="encoding") as error:
        decode_source("m.yaml", data)
    assert error.value.diagnostics[0].span.line == line


def test_unreadable_file_is_bad_usage(tmp_path):
    for path in (tmp_path, tmp_path / "missing.yaml"):
        with pytest.raises(UsageError, match="cannot read"):
            read_source(str(path))


@pytest.mark.parametrize(
    ("path", "stem", "name"),
    [
        ("my specs/boss-fight.yml", "boss-fight", "BossFight"),
        ("a.b/door.v2.yaml", "door.v2", "DoorV2"),
    ],
)
def test_the_name_comes_from_the_file(path, stem, name):
    machine = read(SPEC, path)
    assert (machine.stem, machine.name) == (stem, name)


def test_a_file_name_that_makes_no_c_name_asks_for_one():
    assert "machine:" in diagnostics(SPEC, "2048.yaml")[0].help


@pytest.mark.parametrize(
    "value",
    [
        "x = typo",
        "x =\n        1 +\n\n        typo",
        "'x = ''a'' + typo'",
        r'"x =\t\x31 + \u0032\n + typo"',
        '"x = 1 + \\\n        typo"',
        r'"/* \ud83d\udeaa */ x = typo"',
        "| # typo\n      x = 1;\n\n        x = typo;",
        ">-\n      x = 1;\n      x = typo",
    ],
)
def test_the_caret_finds_a_name_in_every_scalar_style(value):
    text = f"data: int x\nstates:\n  A:\n    enter: {value}\n"
    (error,) = diagnostics(text)
    assert marked(error.span) == "typo"
    assert error.span.line == text.count("\n")


@pytest.mark.parametrize(
    ("clock", "typed", "amount", "in_frames"),
    [
        ("seconds", "1.5s", Fraction(3, 2), False),
        ("seconds", "0.25f", Fraction(1, 4), False),
        ("ms", "3 s", 3000, False),
        ("ms", "2min", 120_000, False),
        ("ms", "40", 40, False),
        ("us", "1h", 3_600_000_000, False),
        ("us", "1 frame", 1, True),
    ],
)
def test_literal_durations_are_in_the_clock_unit(clock, typed, amount, in_frames):
    machine = read(f"clock: {clock}\nstates:\n  A:\n    transitions: {{after: {typed}}}")
    duration = machine.transitions[0].duration
    assert (duration.amount, duration.in_frames) == (amount, in_frames)


@pytest.mark.parametrize(
    ("typed", "field"),
    [("frames", "float"), ("2 * frames", "float"), ("frames frames", "uint32_t")],
)
def test_frames_is_a_unit_only_after_an_operand(typed, field):
    machine = read(
        f"data: int frames\nstates: {{A: {{transitions: {{after: {typed}, timer: t}}}}}}"
    )
    assert machine.data[-1].type.base == field
    assert machine.transitions[0].duration.in_frames == (field == "uint32_t")


def test_each_name_is_bound():
    machine = read("""
        extern: ext
        constants: int MAX = 1
        inputs: int *pointer
        data: int field
        events: go(int amount)
        calls: void tell(int field, int)
        states:
          A:
            transitions:
              on: go
              do: [int local = MAX, '*pointer = ext', 'tell(field + local, amount + true)']
    """)
    nodes = [node for snippet in machine.snippets() for node in snippet.walk()]
    assert {node.text: node.binding for node in nodes if isinstance(node, Name)} == {
        "MAX": Binding.CONSTANT,
        "pointer": Binding.INPUT,
        "ext": Binding.EXTERN,
        "tell": Binding.CALL,
        "field": Binding.DATA,
        "local": Binding.LOCAL,
        "amount": Binding.PARAMETER,
        "true": Binding.BUILTIN,
    }
    assert [parameter.name for parameter in machine.calls[0].parameters] == ["field", "arg2"]
