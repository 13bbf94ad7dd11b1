"""Compiles many machines into one program, since the compiler takes longer than the searches."""

from textwrap import dedent

from statec.diagnostics import Source
from statec.pipeline import analyse
from statec.tools.harness.toolchain import find_toolchain
from statec.tools.search.build import SearchBuild, without_invariants
from statec.tools.search.checker import model_check
from statec.tools.search.counterexample import ending_lines, steps_lines
from statec.tools.search.engine import Bounds
from statec.tools.search.verdict import verdict_lines
from support import require_tool

SMALL = Bounds(states=20_000)


class Bench:
    """`specs` has each text by a key. A spec's headers are looked for beside `path`."""

    def __init__(self, specs, folder, path=None, invariants=True):
        require_tool("cc")
        sources = (Source(str(path or folder / "m.yaml"), dedent(text)) for text in specs.values())
        plans = [analyse(source).checked_plan() for source in sources]
        plans = plans if invariants else list(map(without_invariants, plans))
        self._keys = list(specs)
        self.build = SearchBuild(plans, find_toolchain(["-O0"]), folder)

    def search(self, *keys, bounds=SMALL):
        return model_check(self.build, [self._keys.index(key) for key in keys], bounds)


def steps_of(report):
    """The lines of a finding's steps_of, without the notes on states."""
    assert report.counterexample, "nothing was found"
    lines = steps_lines(report.problem, report.counterexample)
    return [line.partition("  # ")[0].strip().removeprefix("- ") for line in lines]


def verdict(report):
    assert report.counterexample is None
    return " ".join(" ".join(verdict_lines(report)).split())


def ending(report):
    return [" ".join(line.split()) for line in ending_lines(report.problem, report.counterexample)]
