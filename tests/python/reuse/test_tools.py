"""What diff, diagram, test, play and the schema make of reuse."""

import json
from pathlib import Path

import jsonschema
import pytest
import yaml

from build_system.project import edit
from support import require_tool, run, run_cli, write_files

FILES = {
    "lib/base.yaml": """abstract: true
include: limit.h
extern: LIMIT
events: ok
calls: void put(int value)
templates:
  Send(value):
    enter: put(value)
    on: ok
    transitions:
      - {after: 1s, if: LIMIT, to: Failed}
states:
  Failed: {final: true, enter: put(0)}
""",
    "lib/limit.h": "#define LIMIT 1\n",
    "specs/m.yaml": """extends: ../lib/base.yaml
initial: Going
states:
  Going:
    sequence:
      - use: Send(1)
      - use: Send(2)
      - {name: Last, use: Send(3), to: Going}
""",
}


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    base, _, spec = write_files(Path(), FILES)
    return base, spec


@pytest.fixture
def committed(files):
    git = (require_tool("git"), "-c", "user.name=test", "-c", "user.email=test@example.invalid")
    for words in (["init"], ["add", "."], ["commit", "-m", "First"]):
        run(*git, *words)
    return files


def test_diff_reports_an_edit_to_a_template_once(committed, monkeypatch):
    base, spec = committed
    assert run_cli("diff", f"HEAD:{spec}", spec).status == 0
    edit(base, "put(value)", "put(value + 1)")
    edit(base, "1s", "2s")
    report = [
        "States",
        "  ~ template Send",
        "      enter: put(value) -> put(value + 1)",
        "      transitions 1 after: 1s -> 2s",
        "      ~ reaches Going.Step1, Going.Step2, Going.Last",
    ]
    assert run_cli("diff", f"HEAD:{spec}", spec).out.splitlines() == report
    monkeypatch.chdir("specs")
    assert run_cli("diff", "HEAD:m.yaml", "m.yaml").out.splitlines() == report
    edit(Path("m.yaml"), "Send(2)", "Send(7)")
    assert "enter: put(2) -> put(7 + 1)" in run_cli("diff", "HEAD:m.yaml", "m.yaml").out


def test_diff_names_the_base_that_was_edited(committed):
    base, spec = committed
    edit(base, "put(0)", "put(9)")
    assert run_cli("diff", f"HEAD:{spec}", spec).out.splitlines() == [
        "States",
        "  ~ base ../lib/base.yaml",
        "      ~ state Failed",
        "          enter: put(0) -> put(9)",
    ]


def test_diff_runs_a_revision_with_the_headers_beside_its_base(committed):
    base, spec = committed
    edit(base.with_name("limit.h"), "1", "0")
    status, out, _ = run_cli("diff", "--run", f"HEAD:{spec}", spec)
    assert status == 1
    assert "put(0)" in out


def test_a_diagram_lists_the_steps_in_one_box(files):
    _, spec = files
    text = run_cli("diagram", spec, "--format", "dot").out
    assert 'id="state-Going.' not in text
    assert all(words in text for words in ("Step2", "Send(2)", "(from any step)", "(from Last)"))
    assert text.count("after 1s") == 1
    assert 'id="state-Going.' in run_cli("diagram", spec, "--format", "dot", "--focus", "Going").out


def test_coverage_points_at_the_template_and_names_each_use(files):
    _, spec = files
    steps = "[{send: ok}, {send: ok}, {send: ok}, {run: 2s}, {expect: {state: Failed}}]"
    write_files(spec.parent, {"m.test.yaml": f"scenarios: [{{name: It fails, steps: {steps}}}]"})
    assert run_cli("test", "lib", "specs").status == 0  # which passes over the base
    _, out, err = run_cli("test", spec, "--min-coverage", "100")
    assert "reached 5/5 states, 4/6 transitions" in out
    assert (out + err).count("base.yaml:11:10: warning: no scenario takes") == 2
    assert "- use: Send(2)" in out + err
    assert "`Send` is used here" in out + err


def test_expand_keeps_the_usual_order_of_keys(files):
    _, spec = files
    edit(spec, "initial: Going", "initial: Going\ndoc: It sends.")
    expanded = yaml.load(run_cli("expand", spec).out, yaml.BaseLoader)
    assert " ".join(expanded) == "machine doc include extern events calls initial states"
    assert " ".join(expanded["states"]["Going"]["states"]["Last"]) == "long_name enter transitions"


LISTS = """timers: [a, b]
inputs: [bool x, bool y]
ranges: {x: [false], y: True}
enter: [start a(1s), start b(2s)]
transitions:
  - {timeout: [a, b], to: A}
  - {changed: [x, y], to: B}
  - {done: [A, B], to: A}
states:
  A: {sequence: {after: 1s, transitions: {when: x, to: next}}}
  B: {sequence: {after: 1s}}
"""


def test_diff_and_diagram_show_lists_of_subjects(tmp_path):
    edited = LISTS.replace("[a, b], to", "a, to").replace("[false]", "[true]")
    edited = edited.replace("[x, y]", "[y, x]").replace("[A, B], to: A", "[A, B], to: B")
    edited = edited.replace("to: next", "to: Done")
    old, new = write_files(tmp_path, {"old/m.yaml": LISTS, "m.yaml": edited})
    report = run_cli("diff", old, new).out
    assert all(words in report for words in ("x: [true]", "timeout a, b", "done [A, B], to B"))
    assert "changed" not in report
    assert "when x" not in report
    assert "done A, B" in run_cli("diagram", old).out


def test_the_schema_knows_every_key():
    schema = json.loads(run_cli("schema").out)
    amending = "{extends: a.yaml, states: {A: {replace: [enter], states: {B: {after: 1s}}}}}"
    for text in (FILES["lib/base.yaml"], FILES["specs/m.yaml"], amending, LISTS):
        jsonschema.validate(yaml.safe_load(text.replace(" on:", ' "on":')), schema)
    for text in (
        "sequence: [{aftr: 1s}]",
        "states: {A: {after: 1s}}",
        "{sequence: [], states: {}}",
    ):
        with pytest.raises(jsonschema.ValidationError):
            jsonschema.validate(yaml.safe_load(text), schema)


def test_what_a_machine_overrides_is_not_missed(tmp_path):
    base = """abstract: true
events: [go, back]
states:
  Idle: {transitions: {on: go, to: Fighting}}
  Fighting: {transitions: {on: back, to: Idle}}
"""
    spec = """extends: base.yaml
states:
  Idle: {transitions: {on: go, to: Hiding}}
  Hiding: {transitions: {on: back, to: Idle}}
"""
    scenarios = "scenarios: [{name: It hides, steps: [{send: go}, {expect: {state: Hiding}}]}]"
    files = {"m.yaml": spec, "base.yaml": base, "m.test.yaml": scenarios}
    path, *_ = write_files(tmp_path, files)
    _, out, err = run_cli("test", path, "--min-coverage", "100")
    assert "reached 2/2 states, 1/2 transitions" in out
    assert "base.yaml" not in out + err
    status, out, err = run_cli("verify", path)
    assert status == 0
    assert "never" not in out + err
