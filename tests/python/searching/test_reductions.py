"""The search leaves things out to keep its states few. On random machines, that must lose nothing.

STATEC_RANDOM_SEARCHES sets how many machines there are.
"""

import os

import pytest

from behaviour.chart_spec import spec_text
from behaviour.random_chart import random_chart
from searching.bench import Bench
from statec.model.machine import ROOT
from statec.tools.harness import adapter
from statec.tools.search import problem
from statec.tools.search.engine import Bounds
from statec.tools.search.input_readers import ANY_STEP, find_readers
from support.marks import slow_after

SEEDS = range(int(os.environ.get("STATEC_RANDOM_SEARCHES", "6")))
BOUNDS = Bounds(states=400)
UNTOUCHED = "\n# untouched\n"


@pytest.fixture(scope="module")
def bench(tmp_path_factory):
    forgetting = adapter.forgetting_code

    def unless_untouched(plan):
        return [] if UNTOUCHED in plan.machine.source.text else forgetting(plan)

    texts = {seed: spec_text(random_chart(seed)) for seed in SEEDS}
    specs = {(seed, note): text + note for seed, text in texts.items() for note in ("", UNTOUCHED)}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(adapter, "forgetting_code", unless_untouched)
        return Bench(specs, tmp_path_factory.mktemp("random"), invariants=False)


@pytest.mark.parametrize("seed", slow_after(2, SEEDS))
def test_a_machine_does_not_miss_what_it_forgets(bench, seed):
    assert bench.search((seed, ""), (seed, UNTOUCHED), bounds=BOUNDS).counterexample is None


def everywhere(machine):
    readers = find_readers(machine)
    readers[ANY_STEP] = {(each.name, ROOT) for each in machine.inputs}
    return readers


@pytest.mark.parametrize("seed", slow_after(2, SEEDS))
def test_varying_every_input_reaches_no_more(bench, seed, monkeypatch):
    def reach():
        result = bench.search((seed, ""), (seed, ""), bounds=BOUNDS).result
        return result.end, result.counts.states, result.counts.depth

    sparing = reach()
    monkeypatch.setattr(problem, "find_readers", everywhere)
    assert reach() == sparing
