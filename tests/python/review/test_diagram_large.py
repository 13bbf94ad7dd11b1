"""Diagrams of large machines: showing less, and keeping labels with their arrows."""

import math
import re
from xml.etree import ElementTree

import pytest

from behaviour.chart_spec import spec_text
from behaviour.random_chart import random_chart
from review.machines import NESTED, STACK, plan_of
from review.test_diagram import classes, svg_groups, words
from statec.tools.diagram.drawing import draw
from statec.tools.diagram.mermaid import to_mermaid
from statec.tools.diagram.narrowing import focused, folded
from statec.tools.diagram.svg import to_svg
from support import require_tool, run_cli, write_files
from support.large_machine import large_spec


@pytest.fixture
def diagram(tmp_path):
    (spec,) = write_files(tmp_path, {"quest.yaml": large_spec()})
    return lambda *options: run_cli("diagram", spec, *options)


def states_in(mermaid):
    return set(re.findall(r'state "?([A-Z]\w+)', mermaid))


def points_along(path):
    ends = [complex(float(x), float(y)) for x, y in re.findall(r"(-?[\d.]+),(-?[\d.]+)", path)]
    for start in range(0, len(ends) - 3, 3):
        a, b, c, d = ends[start : start + 4]
        for t in (step / 50 for step in range(51)):
            yield (1 - t) ** 3 * a + 3 * t * (1 - t) * ((1 - t) * b + t * c) + t**3 * d


def label_gap(arrow):
    """From the text to the curve, in points. A character is about 6 wide."""
    points = [p for path in arrow.iterfind("{*}path") for p in points_along(path.get("d"))]
    lines = [(float(t.get("x")), float(t.get("y")), t.text) for t in arrow.iterfind("{*}text")]
    return min(
        math.hypot(max(x - p.real, 0, p.real - x - 6 * len(text)), p.imag - y + 4)
        for x, y, text in lines
        for p in points
    )


@pytest.mark.parametrize("seed", [None, 12, 15])
def test_each_label_is_beside_its_arrow(seed):
    spec = spec_text(random_chart(seed)) if seed else large_spec()
    groups = svg_groups(spec).values()
    arrows = [group for group in groups if {"edge", "transition"} <= classes(group)]
    assert len(arrows) > 20
    assert [words(arrow) for arrow in arrows if label_gap(arrow) > 30] == []


def test_depth_folds_states_and_hands_them_the_arrows_from_inside(diagram):
    top = diagram("--depth", "1").out
    assert states_in(top) == {"Town", "Forest", "Cave", "Castle", "Over"}
    assert "Town : 15 states inside" in top
    assert "Cave --> Town : when hp" in top
    assert "on mode" not in top
    assert "TownRest --> TownFight : when danger" in diagram("--depth", "2").out
    assert diagram("--depth", "3").out == diagram().out


def test_focus_keeps_a_state_and_its_neighbours(diagram):
    out = diagram("--focus", "CaveRest").out
    inside = {f"CaveRest{step}" for step in ("Begin", "Work", "Check", "End")}
    around = {"Cave", "CaveExplore", "CaveFight", "CaveFightWork"}
    assert states_in(out) == {"CaveRest", *inside, *around}
    assert "CaveRestEnd --> CaveFightWork : when danger" in out
    assert "CaveFightWork : enter" not in out
    assert diagram("--focus", "Cave.CaveRest").out == out
    shallow = states_in(diagram("--focus", "Cave", "--depth", "1").out)
    assert ("CaveRest" in shallow, shallow & inside) == (True, set())


def test_no_actions_keeps_triggers_and_guards(diagram):
    out = diagram("--no-actions").out
    assert "TownExplore --> TownFight : on mode [hp #62; 10]\n" in out
    assert "/" not in out


def test_no_actions_leaves_out_those_of_a_load(tmp_path):
    spec = tmp_path / "m.yaml"
    spec.write_text("save: true\ncalls: void hum()\nstates:\n  On: {resume: hum()}\n")
    assert "hum" in run_cli("diagram", spec).out
    assert "hum" not in run_cli("diagram", spec, "--no-actions").out


def test_a_bad_focus_or_depth_is_refused(diagram):
    status, out, err = diagram("--focus", "Forrest")
    assert (status, out, "did you mean `Forest`?" in err) == (2, "", True)
    assert diagram("--depth", "0").status == 2


def test_arrows_that_folding_makes_alike_are_one():
    require_tool("dot")
    leaf = "{transitions: [{on: quit, to: Over}]}"
    spec = f"events: [quit]\nstates:\n  Game:\n    states: {{A: {leaf}, B: {leaf}}}\n  Over:\n"
    svg = ElementTree.fromstring(to_svg(folded(draw(plan_of(spec).machine), ["Game"])))
    (arrow,) = (g for g in svg.iterfind(".//{*}g") if "transition" in classes(g))
    assert {"transition-0", "transition-1"} <= classes(arrow)


@pytest.mark.parametrize("spec", [NESTED, STACK], ids=["nested", "stack"])
def test_any_state_can_be_the_focus_or_be_folded(spec):
    require_tool("dot")
    machine = plan_of(spec).machine
    for state in machine.inner_states:
        for picture in focused(draw(machine), state.name), folded(draw(machine), [state.name]):
            assert f'id="state-{state.name}"' in to_svg(picture)
            assert state.name in to_mermaid(picture)
