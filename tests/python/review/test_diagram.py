"""`statec diagram`, and its pictures as Graphviz draws them."""

import os
import re
import sys
from xml.etree import ElementTree

import pytest

from behaviour.chart_spec import spec_text
from behaviour.random_chart import random_chart
from review.machines import (
    AWKWARD_NAMES,
    AWKWARD_STRINGS,
    HERO,
    NESTED,
    SAMPLES,
    SECOND_IDLE,
    STACK,
    awkward_spec,
    edited,
    plan_of,
)
from statec.tools.diagram.drawing import draw
from statec.tools.diagram.mermaid import to_mermaid
from statec.tools.diagram.svg import to_svg
from support import GENERATOR, SPECS, require_tool, run, run_cli, write_files

TAP_RACE = SPECS / "tap_race.yaml"


def svg_groups(spec):
    require_tool("dot")
    svg = ElementTree.fromstring(to_svg(draw(plan_of(spec).machine)))
    groups = [element for element in svg.iter() if element.get("id")]
    assert len({group.get("id") for group in groups}) == len(groups)
    return {group.get("id"): group for group in groups}


def words(group):
    return " ".join("".join(group.itertext()).split())


def classes(group):
    return set(group.get("class").split())


def assert_all_is_drawn(spec):
    machine, groups = plan_of(spec).machine, svg_groups(spec)
    for name in [*machine.states, *machine.histories][1:]:
        assert name in words(groups[f"state-{name}"])
    for t in machine.transitions:
        group = groups[f"transition-{t.number}"]
        assert {"transition", f"transition-{t.number}"} <= classes(group)
        assert t.label in words(group)


@pytest.mark.parametrize("stem", SAMPLES)
def test_every_state_and_transition_of_a_sample_has_its_id(stem):
    assert_all_is_drawn(SAMPLES[stem])


@pytest.mark.parametrize("seed", range(int(os.environ.get("STATEC_DIAGRAM_SEEDS", "12"))))
def test_random_machines_are_drawn_whole(seed):
    assert_all_is_drawn(spec_text(random_chart(seed)))


def test_kinds_of_states_and_arrows_have_classes():
    groups = svg_groups(NESTED)
    assert "parallel" in classes(groups["state-Fight"])
    assert "region" in classes(groups["state-Mood"])
    assert "final" in classes(groups["state-Dead"])
    assert {"history", "deep"} <= classes(groups["state-Back"])
    assert {"history", "shallow"} <= classes(groups["state-Last"])
    assert "stay" in classes(groups["transition-1"])
    assert "transition-8" in classes(groups["transition-8-2"])
    assert words(groups["state-Stunned"]) == "Stunned defer hit"
    assert words(groups["any"]) == "any state on reset / hp = 9"

    groups = svg_groups(STACK)
    assert "push" in classes(groups["transition-0"])
    assert words(groups["transition-0"]) == "on pause (push, suspend)"
    assert "pop" in classes(groups["transition-1"])
    assert words(groups["transition-2"]) == "on quit (clear)"


def test_spec_text_stays_text_in_svg():
    groups = svg_groups(awkward_spec())
    for number, (name, text) in enumerate(zip(AWKWARD_NAMES, AWKWARD_STRINGS, strict=False)):
        assert words(groups[f"state-{name}"]) == f"{name} enter / f({text})"
        assert words(groups[f"transition-{number}"]) == f"on go / g({text})"
    assert not [element for element in groups["machine"].iter() if "script" in element.tag]


def test_long_actions_are_cut_short_and_comments_left_out():
    steps = "\n".join(f"      counter += {n}000000; // step" for n in range(1, 30))
    spec = f"data: [long counter]\nstates:\n  A:\n    enter: |\n{steps}\n"
    text = to_mermaid(draw(plan_of(spec).machine))
    assert "counter += 1000000" in text
    assert text.count("…") == 1
    assert "29000000" not in text
    assert "step" not in text


@pytest.mark.parametrize(
    ("name", "start"),
    [("a.mmd", "stateDiagram-v2"), ("a.md", "```mermaid"), ("a.GV", "digraph"), ("a.svg", "<svg")],
)
def test_the_ending_chooses_the_format(tmp_path, name, start):
    if name.endswith("svg"):
        require_tool("dot")
    assert run_cli("diagram", TAP_RACE, "-o", tmp_path / name) == (0, "", "")
    assert (tmp_path / name).read_text(encoding="utf-8").startswith(start)


def test_an_unknown_ending_needs_a_format(tmp_path):
    result = run_cli("diagram", TAP_RACE, "-o", tmp_path / "a.png")
    assert (result.status, "--format" in result.err) == (2, True)
    assert run_cli("diagram", TAP_RACE, "-o", tmp_path / "a.txt", "--format", "dot").status == 0
    assert [path.name for path in tmp_path.iterdir()] == ["a.txt"]


def test_without_graphviz_only_svg_fails(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    result = run_cli("diagram", TAP_RACE, "-o", tmp_path / "a.svg")
    assert (result.status, "install Graphviz" in result.err) == (2, True)
    assert not list(tmp_path.iterdir())
    assert run_cli("diagram", TAP_RACE, "--format", "dot").status == 0


def test_a_bad_spec_writes_nothing_and_a_spec_is_never_overwritten(tmp_path):
    bad, good = write_files(tmp_path, {"bad.yaml": "states: {A: {to: B}}", "good.yaml": STACK})
    assert run_cli("diagram", bad, "-o", tmp_path / "a.dot").status == 1
    assert not (tmp_path / "a.dot").exists()
    assert run_cli("diagram", good, "--format", "dot", "-o", good).status == 2
    assert good.read_text() == STACK


def test_standard_output_is_utf8_mermaid_in_any_locale(tmp_path):
    (spec,) = write_files(tmp_path, {"odd.yaml": awkward_spec()})
    environment = {**os.environ, "PYTHONPATH": str(GENERATOR), "PYTHONIOENCODING": "ascii"}
    out = run(sys.executable, "-m", "statec", "diagram", spec, env=environment).stdout
    assert out.startswith("stateDiagram-v2\n")
    assert "é ñ" in out


def test_a_closing_brace_never_gets_a_line_of_its_own(tmp_path):
    action = """[tries++, 'if (not write_at("ATD")) raise reply(-1);']"""
    spec = f"""data: [int tries]
events: [reply(int code)]
calls: [bool write_at(const char *text)]
states:
  A: {{enter: {action}}}
"""
    (path,) = write_files(tmp_path, {"modem.yaml": spec})
    assert "raise reply(-1); }" in run_cli("diagram", path, "--format", "dot").out


def ring_of(count):
    state = "  Room{0}: {{enter: visits += {0}, transitions: [{{when: x > {0}, to: Room{1}}}]}}\n"
    states = "".join(state.format(n, (n + 1) % count) for n in range(count))
    return f"inputs: int x\ndata: int visits\nstates:\n{states}"


def test_a_diagram_too_long_for_mermaid_is_written_with_a_warning(tmp_path):
    small, large = write_files(tmp_path, {"small.yaml": ring_of(300), "large.yaml": ring_of(500)})
    status, out, err = run_cli("diagram", large)
    assert (status, "Room499 --> Room0" in out) == (0, True)
    assert f"{len(out):,} characters" in err
    assert "--format svg" in err
    assert "[mermaid-size]" in run_cli("diagram", large, "-o", tmp_path / "large.md").err
    assert run_cli("diagram", large, "--format", "dot").err == run_cli("diagram", small).err == ""
    assert "too large for Mermaid" in run_cli("diff", small, large, "--format", "markdown").out


def test_branches_timers_data_and_phases_are_drawn():
    picture = draw(
        plan_of(edited(HERO, *SECOND_IDLE, "pop: true", "pop: true\n        carry: true")).machine
    )
    assert [" ".join(row.lines) for row in picture.nodes["Ground"].rows] == [
        "data int steps = 1",
        "timers dust",
        "enter / start dust(200ms)",
        "phase draw / play(SFX_STEP)",
        "timeout dust / raise stunned",
    ]
    assert picture.nodes["Air"].rows[0].lines == ("after 1s [else if jumps < 0] / jumps++",)
    labels = {edge.target: edge.lines for edge in picture.edges if edge.source == "Air"}
    assert labels["Ground"] == ("after 1s [else]", "(carry)")
    assert picture.nodes["Air.Idle"].title == "Air.Idle"


def test_a_step_that_uses_a_template_is_shown_as_written(tmp_path):
    spec = """\
calls: [void say(const char *text), void bow(), void wake()]
templates:
  Line(text): {enter: say(text), after: 3s}
states:
  Talk:
    sequence:
      - use: Line("Who, me?")
      - do: wake()
      - {use: 'Line("No.")', exit: bow()}
      - {after: 1s, to: Over}
  Over:
"""
    (tmp_path / "m.yaml").write_bytes(spec.encode())
    listed = run_cli("diagram", tmp_path / "m.yaml", "--format", "plantuml").out
    for text in ('Line("Who, me?")', "then / wake()", 'Line("No.")', "exit / bow()", "after 1s"):
        assert text in listed
    assert not re.search("say|after 3s|carry", listed)
    assert "say(" in run_cli("diagram", tmp_path / "m.yaml", "--focus", "Talk").out
