"""cppcheck's reading of MISRA C:2012. docs/firmware.md gives the reason for each deviation."""

import re
import shutil

import pytest

from support import GENERATED, ROOT, SPECS, require_tool, run

ADVISORY = """
    1.2 2.3 2.4 2.5 2.6 2.7 4.2 5.9 8.7 8.9 8.11 8.13 10.5 11.4 11.5 12.1 12.3
    12.4 13.3 13.4 15.1 15.4 15.5 17.8 18.4 18.5 19.2 20.1 20.5 20.10
"""
# Each rule, and what the reported line must hold.
DEVIATIONS = {
    "5.7": r"(struct|union|enum) \{",
    "10.4": r"STATEC_DURATION\(self, \(int64_t\)",
    "15.7": r"^ *\}$",
    "16.3": r"continue;\n.*(case \w+|default):$",
    "16.6": r"switch \(self->active\[region\]\)",
    "21.6": r"#include <stdio.h>",
}


@pytest.mark.slow
def test_only_the_listed_deviations_are_required_rules(varied, tmp_path):
    shutil.copytree(varied, tmp_path, dirs_exist_ok=True)
    for stem in ("dragon", "hunter", "sentry"):
        for path in (*GENERATED.glob(f"{stem}.[ch]"), *SPECS.glob(f"{stem}*.h")):
            shutil.copy(path, tmp_path)
    options = ("--addon=misra", "--std=c99", "--platform=unix32", "--enable=style", "-q")
    options += ("-DSTATEC_TRACE", "--template={file}:{line}:{id}")
    report = run(require_tool("cppcheck"), *options, ".", cwd=tmp_path, timeout=600).stderr
    met, unlisted = set(), []
    for name, number, rule in re.findall(r"(?m)^(.+):(\d+):misra-c2012-(.+)$", report):
        lines = (tmp_path / name).read_text().splitlines()[: int(number)]
        if rule in DEVIATIONS and re.search(DEVIATIONS[rule], "\n".join(lines[-2:]), re.MULTILINE):
            met.add(rule)
        elif rule not in ADVISORY.split():
            unlisted.append(f"{rule} at {name}:{number}: {lines[-1].strip()}")
    assert unlisted == []
    assert "15.7" in met, report  # so the addon did run


def test_the_docs_list_the_same_deviations():
    page = (ROOT / "docs/firmware.md").read_text(encoding="utf-8")
    rows = re.findall(r"(?m)^\| (\d+\.\d+(?:, \d+\.\d+)*) \|", page)
    assert ", ".join(rows).split(", ") == list(DEVIATIONS)
