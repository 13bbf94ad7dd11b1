"""How fast `statec verify` and `statec diff --run` search, in the CPU time of the search alone."""

from building import HERE

from statec.pipeline import load_plan
from statec.tools.harness.toolchain import find_toolchain
from statec.tools.search.build import SearchBuild
from statec.tools.search.checker import model_check
from statec.tools.search.engine import Bounds

_ROUNDS = 3


def measure(folder):
    """Steps a second. The tap race has no last state, so each search runs to the default bound."""
    plan = load_plan(str(HERE.parents[1] / "specs/tap_race.yaml"))
    build = SearchBuild([plan, plan], find_toolchain(), folder)

    def best(which):
        rounds = (model_check(build, which, Bounds()).result.counts for _ in range(_ROUNDS))
        return max(counts.steps / counts.seconds for counts in rounds)

    return {"`verify`": best([0]), "`diff --run`, both versions": best([0, 1])}
