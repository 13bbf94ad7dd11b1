"""A spec allows a warning by name, with a comment or with an `allow` key."""

import json

import pytest

from reading.specs import diagnostics, marked
from support import require_tool, run_cli, write_files

FIELDS = "data:\n{}\n  - int b\nstates: {{A: }}\n"
SLOW = {"after": "1h"}


def places(spec):
    return [(warning.name, marked(warning.span)) for warning in diagnostics(spec)]


@pytest.mark.parametrize(
    "lines",
    [
        "  - int a # statec: allow unused",
        "  - 'int a'  #statec:allow dead-end,unused",
        "  - int a # hearts # statec: allow unused # for the host",
        "  # statec: allow unused, dead-end\n  - int a",
        "  # statec: allow unused\n  # statec: allow dead-end\n  - int a",
        "  - | # statec: allow unused\n    int a,\n    c",
        "  # statec: allow unused\n  - |\n    int a",
    ],
)
def test_a_comment_covers_one_line_or_value(lines):
    assert places(FIELDS.format(lines)) == [("unused", "b")]


@pytest.mark.parametrize(
    "lines",
    [
        "  - int a # statec: allow dead-end",
        "  - int a # statec: allows nothing here",
        "  - 'int a /* # statec: allow unused # */'",
        "  - |\n    int a /* # statec: allow unused # */",
    ],
)
def test_other_text_allows_nothing(lines):
    assert places(FIELDS.format(lines)) == [("unused", "a"), ("unused", "b")]


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(("holder", "left"), [(0, 0), (1, 1), (2, 3), (3, 3), (None, 4)])
def test_a_key_covers_all_inside_it(holder, left, indent):
    inner, transition = {"transitions": SLOW}, dict(SLOW)
    outer = {"transitions": [transition, SLOW], "states": {"Inner": inner}}
    machine = {"states": {"Outer": outer}, "transitions": SLOW}
    if holder is not None:
        (machine, outer, inner, transition)[holder]["allow"] = "float-drift"
    found = diagnostics(json.dumps(machine, indent=indent))
    assert [warning.name for warning in found] == ["float-drift"] * left


def test_a_key_covers_its_states_name_and_not_the_next():
    spec = "states:\n  A:\n  B:\n    allow: [unreachable]\n    doc: |\n      Spare.\n  C:\n"
    assert places(spec) == [("unreachable", "C")]


def test_an_allowed_warning_is_not_shown_beside_an_error():
    spec = "allow: float-drift\nstates: {A: {transitions: {after: 1h, to: B}}}"
    assert [d.severity for d in diagnostics(spec)] == ["error"]


@pytest.mark.parametrize(
    ("line", "text", "help"),
    [
        ("allow: [dead-end, unsued]", "unsued", "did you mean `unused`?"),
        ("# statec: allow unused, dead_end", "dead_end", "did you mean `dead-end`?"),
        ("# statec: allow unused dead-end", "unused dead-end", "put commas between"),
        ("# statec: allow all", "all", "a spec can allow: always-first"),
        ("# statec: allow", "# statec: allow", "add the name"),
    ],
)
def test_an_unknown_name_is_an_error(line, text, help):
    [error] = diagnostics(f"states: {{A: }}\n{line}")
    assert (error.severity, marked(error.span)) == ("error", text)
    assert error.help.startswith(help)


def test_allowing_is_no_change(tmp_path):
    old = "data: int a\nstates:\n  A:\n    transitions: {after: 1h}\n"
    new = old.replace("int a", "int a # statec: allow unused\nallow: dead-end")
    new = new.replace("1h", "1h, allow: float-drift") + "    allow: not-covered\n"
    paths = write_files(tmp_path, {"old/m.yaml": old, "new/m.yaml": new})
    assert "No change" in run_cli("diff", *paths).out
    assert [run_cli("lint", "--werror", path).status for path in paths] == [1, 0]


STUCK = """\
data: bool open
states:
  A:
    transitions: {{when: open, to: B}} {0}
  B: {0}
  Spare: # statec: allow unreachable
    states: {{Inner: }}
"""


@pytest.mark.parametrize(("command", "name"), [("verify", "not-reached"), ("test", "not-covered")])
def test_the_tools_keep_to_it(tmp_path, command, name):
    require_tool("cc")
    scenarios = "scenarios: [{name: Starts, steps: [{expect: {state: A}}]}]"
    for comment, count in (("", 2), (f"# statec: allow {name}", 0)):
        files = {"m.yaml": STUCK.format(comment), "m.test.yaml": scenarios}
        result = run_cli(command, write_files(tmp_path, files)[0])
        assert result.status == 0
        assert result.err.count("warning:") == result.err.count(f"[{name}]") == count
    assert command == "verify" or "1/4 states" in result.out
