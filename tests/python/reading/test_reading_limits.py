"""Input past a limit is refused, and input just inside it gets through every stage."""

import json

import pytest
import yaml

from reading.specs import diagnostics, marked, messages, read
from statec.diagnostics import SpecError
from statec.syntax import yaml_tree
from statec.syntax.source import MAX_BYTES, decode_source
from support.generating import generate

DEEP_C = {
    "sum": lambda n: "x = " + " + ".join(["x"] * n),
    "negations": lambda n: "x = " + "!" * n + "x",
    "assignments": lambda n: "x = " * n + "1",
    "choices": lambda n: "x = " + "x ? 1 : " * n + "0",
    "else-ifs": lambda n: "if (x) x++; else " * n + "x--;",
    "ifs": lambda n: "if (x) " * n + "x--;",
    "members": lambda n: "x = f" + "->next" * n,
    "parentheses": lambda n: "x = " + "(" * (n * 2 // 3) + "x" + ")" * (n * 2 // 3),
    "calls": lambda n: "f(" * (n * 2 // 3) + ")" * (n * 2 // 3),
    "blocks": lambda n: "while (x) { " * (n * 2 // 3) + "x--;" + "}" * (n * 2 // 3),
}


def nested(levels, innermost=""):
    opening = "".join(f"states: {{S{level}: {{" for level in range(levels))
    return f"{{data: int x, extern: f, {opening}{innermost}{'}}' * levels}}}"


@pytest.mark.parametrize("shape", DEEP_C)
def test_deep_c_is_generated_or_refused(shape):
    assert generate(nested(32, f"update: '{DEEP_C[shape](145)}'"))
    for size in (160, 3000):
        (message,) = messages(nested(1, f"enter: '{DEEP_C[shape](size)}'"))
        assert "deep" in message


@pytest.mark.parametrize("link", [" + x", "->next", ' "a" f'])
def test_a_long_chain_is_refused_before_the_rest_is_read(link):
    action = 'x = "a"' + link * 3000 + " @"
    assert messages(nested(1, f"enter: '{action}'")) == [
        "this C nests or chains more than 150 deep"
    ]


def test_a_long_action_keeps_its_positions():
    spec = "data: int x\nstates:\n A:\n  enter: |\n" + "   x++; // note\n" * 1000 + "   x = y;\n"
    (error,) = diagnostics(spec)
    assert (error.span.line, error.span.column) == (1005, 8)


def test_states_nest_32_deep():
    assert messages(nested(33)) == ["states nest more than 32 deep"]


def test_yaml_nests_100_deep():
    assert messages("doc: " + "[" * 50_000) == ["the YAML nests more than 100 deep"]


def test_too_many_states_are_refused_before_the_rest_is_read():
    spec = "states:\n" + "".join(f" S{n}:\n" for n in range(10_005)) + "\tnot yaml"
    assert messages(spec) == ["the machine has more than 10,000 states"]


def wide(count, style):
    states = {f"S{n}": {"enter": ["x++"]} for n in range(count)}
    if style == "json":
        return json.dumps({"doc": "tür", "states": states}, indent="\t", ensure_ascii=False)
    body = "\n  enter:\n  - x++" if style == "block" else " {enter: [x++]}"
    return "doc: tür\nstates:\n" + "".join(f" {name}:{body}\n" for name in states)


@pytest.mark.skipif(not yaml.__with_libyaml__, reason="PyYAML was built without libyaml")
@pytest.mark.parametrize("style", ["block", "flow", "json"])
def test_too_many_states_are_refused_without_building_the_tree(monkeypatch, style):
    monkeypatch.delattr(yaml_tree, "Loader")
    (error,) = diagnostics(wide(10_001, style))
    assert error.message == "the machine has more than 10,000 states"
    assert "S1000" in marked(error.span)


def test_too_many_states_are_refused_without_libyaml(monkeypatch):
    monkeypatch.setattr(yaml, "__with_libyaml__", False)
    spec = "states:\n" + "".join(f" S{n}:\n" for n in range(10_001))
    assert messages(spec) == ["the machine has more than 10,000 states"]


def test_the_most_states_are_read():
    spec = "states:\n states:\n  doc: a state\n" + "".join(f" S{n}:\n" for n in range(9_999))
    assert len(read(spec).states) == 10_001  # with the machine itself


def test_a_huge_file_is_refused():
    with pytest.raises(SpecError, match="larger than 5 MB"):
        decode_source("m.yaml", b" " * (MAX_BYTES + 1))


def test_errors_stop_at_200():
    found = messages("states:\n" + "".join(f" S{n}: {{enter: x}}\n" for n in range(300)))
    assert (len(found), found[-1]) == (201, "stopped after 200 errors")
