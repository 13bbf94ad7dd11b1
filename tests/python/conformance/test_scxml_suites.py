"""The public SCXML cases, each imported, generated, compiled and run. See docs/import.md."""

import json
import os
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from importing.running import Case, Outcome, run_cases
from support import ROOT, RUNTIME, STRICT_C, require_tool, run, run_cli

SUITE = Path(os.environ.get("STATEC_SCXML_SUITE") or ROOT.parent / "shared" / "scxml")
if not SUITE.is_dir():
    # The cases are other people's work and no part of this repository, so even a full run skips.
    pytest.skip(f"no SCXML cases in {SUITE}; set STATEC_SCXML_SUITE", allow_module_level=True)

CHARTS = {
    f"{path.parent.name}/{path.stem}": path.with_suffix(".scxml")
    for path in sorted(SUITE.glob("*/*.json"))
}


def script(chart):
    return json.loads(chart.with_suffix(".json").read_text("utf-8"))


def case(chart):
    steps = [step.get("event") or (step["wait_ms"], 1) for step in script(chart)["steps"]]
    events = [word for step in steps if isinstance(step, str) for word in ("--event", step)]
    return Case(chart, steps, tuple(events))


def compound_ids(chart):
    return {
        element.get("id")
        for element in ElementTree.parse(chart).iter()
        if any(child.tag.endswith(("state", "parallel", "final")) for child in element)
    }


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory):
    cases = {name: case(chart) for name, chart in CHARTS.items()}
    return run_cases(tmp_path_factory.mktemp("conformance"), cases)


def test_the_folder_holds_cases():
    assert CHARTS


@pytest.mark.parametrize("name", CHARTS)
def test_case(name, outcomes):
    outcome, expected = outcomes[name], script(CHARTS[name])
    assert isinstance(outcome, Outcome), outcome
    compound = compound_ids(CHARTS[name])
    atomic = [sorted(active - compound) for active in outcome.active]
    steps = [expected["initial"], *(step["expect"] for step in expected["steps"])]
    assert atomic == [sorted(ids) for ids in steps]


def test_a_shipped_chart_imports_and_compiles(tmp_path):
    spec = tmp_path / "connector.yaml"
    assert run_cli("import", SUITE / "real/connectorstatemachine.scxml", "-o", spec) == (0, "", "")
    assert run_cli("generate", spec, "-o", tmp_path).status == 0
    run(require_tool("cc"), *STRICT_C, "-I", RUNTIME, "-c", "connector.c", cwd=tmp_path)


def test_a_chart_outside_the_subset_has_each_loss_listed(tmp_path):
    chart, spec = SUITE / "real/examiner.xml", tmp_path / "examiner.yaml"
    result = run_cli("import", chart, "-o", spec)
    assert (result.status, spec.exists()) == (1, False)
    errors = set(re.findall(r":(\d+):\d+: error: ", result.err))
    for number, line in enumerate(chart.read_text("utf-8").splitlines(), 1):
        if any(mark in line for mark in ("<send", "<assign", " src=", " cond=")):
            assert str(number) in errors, line

    assert run_cli("import", chart, "-o", spec, "--partial").status == 0
    assert set(re.findall(r"TODO \(chart line (\d+)\)", spec.read_text("utf-8"))) == errors
    assert run_cli("generate", spec, "-o", tmp_path).status == 0
    run(require_tool("cc"), *STRICT_C, "-I", RUNTIME, "-c", "examiner.c", cwd=tmp_path)
