"""The real Mermaid parses and draws what statec writes, and shows the spec's text as it is."""

import os

import pytest

from behaviour.chart_spec import spec_text
from behaviour.random_chart import random_chart
from review.machines import (
    AWKWARD_NAMES,
    AWKWARD_STRINGS,
    NESTED,
    SAMPLES,
    STACK,
    awkward_spec,
    edited,
    plan_of,
)
from review.real_mermaid import render_all
from statec.tools.diagram.drawing import draw
from statec.tools.diagram.mermaid import MAX_CHARACTERS, to_mermaid
from statec.tools.diff.compare import compare
from statec.tools.diff.marking import marked_picture

pytestmark = pytest.mark.slow
SEEDS = range(int(os.environ.get("STATEC_DIAGRAM_SEEDS", "3")))
SPECS = {
    **SAMPLES,
    **{f"random {seed}": spec_text(random_chart(seed)) for seed in SEEDS},
    "nested": NESTED,
    "stack": STACK,
    "awkward": awkward_spec(),
}


def marked_diagram():
    changes = ("  Dead: {final: true}\n", "", "  - {when: hp <= 0, to: Dead}\n", "")
    old, new = plan_of(NESTED), plan_of(edited(NESTED, *changes, "hp > 5", "hp > 6"))
    return to_mermaid(marked_picture(draw(old.machine), draw(new.machine), compare(old, new)))


@pytest.fixture(scope="module")
def drawn(tmp_path_factory):
    diagrams = {name: to_mermaid(draw(plan_of(spec).machine)) for name, spec in SPECS.items()}
    diagrams |= {"marked": marked_diagram(), "broken": "stateDiagram-v2\n    state A {\n"}
    padded = {"full": MAX_CHARACTERS, "too long": MAX_CHARACTERS + 1}
    diagrams |= {name: "stateDiagram-v2\nA --> B".ljust(size) for name, size in padded.items()}
    return render_all(diagrams, tmp_path_factory.mktemp("mermaid"))


def test_a_broken_diagram_is_noticed(drawn):
    assert "Parse error" in drawn["broken"]["error"]


def test_the_size_limit_is_mermaids_own(drawn):
    assert "B" in drawn["full"]["labels"]
    assert "Maximum text size" in " ".join(drawn["too long"]["labels"])


@pytest.mark.parametrize("name", SPECS)
def test_every_state_and_trigger_is_shown_in_its_place(drawn, name):
    result, machine = drawn[name], plan_of(SPECS[name]).machine
    assert "error" not in result, result["error"]
    shown = " ".join(result["labels"])
    for state in machine.states.values():
        assert state.name in shown
        if {state.name, state.parent or state.name} <= result["parents"].keys():
            assert result["parents"][state.name] == state.parent
    for t in machine.transitions:
        assert t.label in shown


def test_arrows_join_the_right_states(drawn):
    arrows = drawn["nested"]["arrows"]
    for arrow in ("Fight Stunned", "Stunned Back", "Stunned Angry", "Stunned Down", "Last Down"):
        assert arrow.split() in arrows
    assert ["Dead", "root_end"] in arrows
    assert ["Mood_start", "Calm"] in arrows
    assert {"Fight (regions)", "(H*) Back", "(H) Last", "defer hit"} <= {*drawn["nested"]["labels"]}
    assert {"on pause (push, suspend)", "pop"} <= {*drawn["stack"]["labels"]}


def test_spec_text_stays_text(drawn):
    result = drawn["awkward"]
    assert len(result["parents"]) == len(result["arrows"]) == len(AWKWARD_NAMES) + 1
    assert set(AWKWARD_NAMES) <= set(result["labels"])
    for text in AWKWARD_STRINGS:
        assert f"enter / f({text})" in result["labels"]
        assert f"on go / g({text})" in result["labels"]


def test_changes_are_marked(drawn):
    labels = set(drawn["marked"]["labels"])
    assert {"Dead", "REMOVED when hp <= 0", "CHANGED on hit [hp > 6]"} <= labels
