"""Each spec in golden/ gives exactly the diagnostics in the .txt file beside it.

After a change to a message, run with STATEC_UPDATE_GOLDEN=1 and review the diff.
"""

import os
import re
from pathlib import Path

import pytest

from reading.specs import diagnostics
from statec.report import render_diagnostic

GOLDEN = Path(__file__).parent / "golden"


@pytest.mark.parametrize("spec", sorted(GOLDEN.glob("*.yaml")), ids=lambda path: path.stem)
def test_diagnostics_read_as_recorded(spec):
    found = diagnostics(spec.read_text("utf-8"), spec.name)
    text = "\n\n".join(map(render_diagnostic, found)) + "\n"
    if os.environ.get("STATEC_UPDATE_GOLDEN"):
        spec.with_suffix(".txt").write_bytes(text.encode())
    assert found
    assert text == spec.with_suffix(".txt").read_text("utf-8")


def test_each_corrected_line_cures_its_trap():
    lines = (GOLDEN / "misread_c.yaml").read_text("utf-8").split("\n")
    corrected = set()
    for diagnostic in diagnostics("\n".join(lines)):
        if match := re.match(r"(?:write|add a comma:) `(.*?)`", diagnostic.help):
            row = diagnostic.span.line - 1
            lines[row] = re.match(" *", lines[row]).group() + match.group(1)
            corrected.add(diagnostic.span.line)
    assert len(corrected) > 20
    assert not corrected & {d.span.line for d in diagnostics("\n".join(lines))}
