"""What `statec diagram` writes imports back to the same states and arrows."""

from collections import Counter

import pytest

from behaviour.chart_spec import spec_text
from behaviour.random_chart import random_chart
from importing.charts import import_text
from review.machines import NESTED, SAMPLES, STACK, awkward_spec, plan_of
from statec.tools.diagram.drawing import draw
from support import run_cli

REPEATED = """\
inputs: [int level, 'int gaps[2]']
events: [jump, land]
timers: cooldown
regions:
  Legs:
    initial: Air.Idle
    states:
      Ground:
        transitions:
          - {on: jump, to: Air}
          - {when: 'level / 2 > gaps[0]', if: 'gaps[1]', do: raise land, to: Ground.Idle}
        states: {Idle: , pop: }
      Air:
        transitions: [{timeout: cooldown, to: Ground}, {done: Air, to: Ground.pop}]
        states:
          Idle:
            transitions:
              - {changed: level, to: Idle}
              - {every: level frames, to: Idle}
              - {always: level > 3, to: Over}
          Over: {final: true}
  Eyes:
"""
SPECS = {
    # A diagram does not say why a name is long.
    **{stem: text.replace("long_name: true", "long_name: false") for stem, text in SAMPLES.items()},
    "nested": NESTED,
    "stack": STACK,
    "awkward": awkward_spec(),
    "repeated": REPEATED,
    **{f"random {seed}": spec_text(random_chart(seed)) for seed in range(10)},
}


def outline(spec):
    picture = draw(plan_of(spec).machine)
    states = {(node.name, node.parent, node.shape) for node in picture.nodes.values()}
    return states, Counter((edge.source, edge.target, edge.arrow) for edge in picture.edges)


def round_trip(folder, spec, ending):
    source, drawing = folder / "m.yaml", folder / f"m.{ending}"
    source.write_text(spec, "utf-8")
    assert run_cli("diagram", source, "-o", drawing).status == 0
    result, imported = import_text(folder, drawing.read_bytes(), name=drawing.name)
    assert result.status == 0, result.err
    return imported


@pytest.mark.parametrize("ending", ["mmd", "puml"])
@pytest.mark.parametrize("name", SPECS)
def test_the_states_and_arrows_come_back(tmp_path, name, ending):
    assert outline(round_trip(tmp_path, SPECS[name], ending)) == outline(SPECS[name])


def test_an_else_that_is_drawn_before_its_if_comes_back(tmp_path):
    lines = ['state "A" as A', 'state "B" as B', "[*] --> A", "A --> B : on go [else if n]"]
    text = "\n".join(["stateDiagram-v2", *lines, "A --> A : on go [m]"])
    _, spec = import_text(tmp_path, text, name="m.mmd")
    assert " ".join(spec.split()).endswith("if: m to: A else: if: n to: B B:")


@pytest.mark.parametrize("ending", ["md", "puml"])
@pytest.mark.parametrize("spec", [NESTED, STACK], ids=["nested", "stack"])
def test_short_labels_come_back_too(tmp_path, spec, ending):
    imported = round_trip(tmp_path, spec, ending)
    first = (tmp_path / f"m.{ending}").read_text("utf-8")
    round_trip(tmp_path, imported, ending)
    second = (tmp_path / f"m.{ending}").read_text("utf-8")
    assert sorted(second.split("\n")) == sorted(first.split("\n"))
