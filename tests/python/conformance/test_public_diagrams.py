"""Public PlantUML diagrams, each imported, generated and compiled. See docs/import.md."""

import csv
import os
import re
from pathlib import Path

import pytest

from statec.pipeline import load_plan
from support import ROOT, RUNTIME, STRICT_C, require_tool, run, run_cli

SUITE = Path(os.environ.get("STATEC_PLANTUML_SUITE") or ROOT.parent / "shared" / "plantuml")
if not SUITE.is_dir():
    # They are other people's work and no part of this repository, so even a full run skips.
    pytest.skip(f"no diagrams in {SUITE}; set STATEC_PLANTUML_SUITE", allow_module_level=True)

ROWS = list(csv.DictReader((SUITE / "index.tsv").read_text("utf-8").splitlines(), delimiter="\t"))


@pytest.mark.parametrize("row", ROWS, ids=[row["file"] for row in ROWS])
def test_a_diagram_keeps_its_states_and_arrows(tmp_path, row):
    spec, diagram = tmp_path / "m.yaml", SUITE / row["file"]
    result = run_cli("import", diagram, "-o", spec)
    assert result.status == 0, result.err
    assert run_cli("generate", spec, "-o", tmp_path).status == 0
    run(require_tool("cc"), *STRICT_C, "-I", RUNTIME, "-fsyntax-only", "m.c", cwd=tmp_path)

    # The index counts neither `[*]` nor its arrows, but does an alias and a history's default.
    machine, text = load_plan(str(spec)).machine, diagram.read_text("utf-8")
    states = {s.name for s in machine.inner_states if not (s.final and s.name.endswith("Done"))}
    arrows = [t for t in machine.transitions if states.intersection(t.targets)]
    arrows += re.findall(r"\[H\] -", text)
    aliases = len(re.findall(r'"\$parent_alias"', text))
    assert (len(states) + aliases, len(arrows)) == (int(row["states"]), int(row["arrows"]))
