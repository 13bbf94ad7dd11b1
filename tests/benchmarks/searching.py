"""How fast `statec verify` and `statec diff --run` search, in the CPU time of the search alone."""

import json
import os
import shutil
import subprocess
import sys

from building import HERE

from statec.diagnostics import Source
from statec.pipeline import analyse
from statec.tools.harness.toolchain import find_toolchain
from statec.tools.search.build import SearchBuild
from statec.tools.search.checker import model_check
from statec.tools.search.engine import Bounds

RELEASE = "b4cf547"  # 0.1.0
_ROUNDS = 3


def measure(folder):
    """Steps a second. The tap race has no last state, so each search runs to the default bound."""
    path = HERE.parents[1] / "specs/tap_race.yaml"
    text = path.read_text("utf-8")
    texts = (text, text, f"{text}can_reach: Ready\n")
    plans = [analyse(Source(str(path), each)).checked_plan() for each in texts]
    build = SearchBuild(plans, find_toolchain(), folder)

    def best(which):
        rounds = (model_check(build, which, Bounds()).result.counts for _ in range(_ROUNDS))
        return max(counts.steps / counts.seconds for counts in rounds)

    return {
        "`verify`": best([0]),
        "`diff --run`, both versions": best([0, 1]),
        "`verify` with a `can_reach`": best([2]),
    }


def measure_release(folder):
    """The same, by the release's own benchmark. Empty if git does not have that commit."""
    archive = folder / "release.tar"
    export = ["git", "-C", HERE.parents[1], "archive", "-o", archive, RELEASE]
    if not shutil.which("git") or subprocess.run(export, capture_output=True).returncode:
        return {}
    shutil.unpack_archive(archive, folder)
    code = (
        "import json, pathlib, searching; print(json.dumps(searching.measure(pathlib.Path.cwd())))"
    )
    path = os.pathsep.join(str(folder / each) for each in ("generator", "tests/benchmarks"))
    (folder / "build").mkdir()
    options = {"cwd": folder / "build", "env": os.environ | {"PYTHONPATH": path}}
    return json.loads(subprocess.check_output([sys.executable, "-c", code], **options))
