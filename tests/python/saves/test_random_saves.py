"""Seeded random machines, saved at every step, and loaded by themselves or by an edited spec.

STATEC_RANDOM_SAVES sets how many machines there are, and STATEC_RANDOM_SEED the first one's seed.
"""

import copy
import os
import random

import pytest

from behaviour.chart import Field, Node
from behaviour.chart_spec import spec_text
from behaviour.driver import run_scripts
from behaviour.random_chart import random_chart
from behaviour.random_script import random_script
from behaviour.reference import Reference
from behaviour.test_random_machines import expected_log, require_same, split_before
from statec.diagnostics import Source
from statec.pipeline import analyse
from statec.tools.saves.refusals import refusals

FIRST = int(os.environ.get("STATEC_RANDOM_SEED", "0"))
SEEDS = range(FIRST, FIRST + int(os.environ.get("STATEC_RANDOM_SAVES", "7")))
BATCHES = [SEEDS[start : start + 28] for start in range(0, len(SEEDS), 28)]
each_batch = pytest.mark.parametrize("seeds", BATCHES, ids=lambda seeds: f"{seeds[0]}-{seeds[-1]}")

# After a migration the machine settles, and these would give it something to do.
UNSETTLING = ("always", "changed", "defer", "repeated_names")


def saving_chart(seed, without=()):
    chart = random_chart(seed, without)
    chart.save = True
    return chart


def after_each(script, call):
    return [each for step in script for each in (step, (call, 0))]


@each_batch
def test_saving_and_loading_at_every_step_changes_nothing_that_follows(tmp_path, seeds):
    charts = [saving_chart(seed) for seed in seeds]
    scripts = [random_script(chart, 1) for chart in charts]
    logs = run_scripts(tmp_path, charts, [after_each(script, "R") for script in scripts])
    for chart, script, log in zip(charts, scripts, logs, strict=True):
        calls = split_before(log, ">")[1:]
        for step, load in zip(calls[::2], calls[1::2], strict=True):
            require_same(chart, ["> R 0", "STATEC_LOAD_EXACT", step[-1]], load)
        steps = [line for step in calls[::2] for line in step]
        require_same(chart, expected_log(chart, script), steps)


class Edit:
    """A change to a chart, and what the tables say of a save with these states."""

    keeps_behaviour = False  # so a loaded save must equal the edited machine's own

    def __init__(self, chart, dice):
        self.state = dice.choice(list(filter(self.applies, chart.states())) or [None])
        if self.state:
            self.change(chart, dice)

    def applies(self, state):
        return True

    def result(self, active, covered):
        return "MIGRATED"

    def active(self, names):
        return names


class Reorder(Edit):
    keeps_behaviour = True

    def change(self, chart, dice):
        for state in (state for state in chart.root.preorder() if not state.parallel):
            state.children[1:] = dice.sample(state.children[1:], len(state.children[1:]))

    def result(self, active, covered):
        return "EXACT"


class AddStateAndData(Edit):
    keeps_behaviour = True

    def applies(self, state):
        return not state.parent.parallel

    def change(self, chart, dice):
        self.state.parent.children.insert(1, new := Node("Added", self.state.parent))
        new.data = [Field("added", new)]


class RenameWithRules(Edit):
    keeps_behaviour = True

    def change(self, chart, dice):
        for state in (self.state, *dice.sample(chart.states(), 2)):
            state.alias = chart.migrate[state.name] = f"New{state.name}"


class RenameWithoutRule(Edit):
    def change(self, chart, dice):
        self.state.alias = "Renamed"

    def result(self, active, covered):
        is_lost = not self.state.children and self.state.name in (*active, *covered)
        return "LOST_STATE" if is_lost else "MIGRATED"


class AddParent(Edit):
    def applies(self, state):
        return not state.final

    def change(self, chart, dice):
        siblings, parent = self.state.parent.children, Node("Parent", self.state.parent)
        siblings[siblings.index(self.state)] = parent
        parent.children, self.state.parent = [self.state], parent

    def active(self, names):
        return names | {"Parent"} if self.state.name in names else names


class AddChildren(Edit):
    def applies(self, state):
        return not state.children and not state.final

    def change(self, chart, dice):
        self.state.children = [Node(name, self.state) for name in ("One", "Two")]
        self.state.parallel = not chart.has_stack() and dice.random() < 0.5

    def active(self, names):
        new = {"One", "Two"} if self.state.parallel else {"One"}
        return names | new if self.state.name in names else names


class ShrinkStack(Edit):
    def change(self, chart, dice):
        chart.stack = 1

    def result(self, active, covered):
        return "NO_ROOM" if covered[1:] else "EXACT"


EDITS = (Reorder, AddStateAndData, RenameWithRules, RenameWithoutRule, AddParent, AddChildren)
EDITS += (ShrinkStack,)


def plan_of(chart):
    return analyse(Source("m.yaml", spec_text(chart))).plan


def edited(seed):
    """A chart, an edit that leaves it a sound spec, and the edited chart."""
    dice, kind = random.Random(seed), EDITS[seed % len(EDITS)]
    while True:
        old = saving_chart(dice.randrange(10**9), UNSETTLING)
        old.name = f"M{seed}"
        edit = kind(new := copy.deepcopy(old), dice)
        if edit.state and (old.has_stack() or kind is not ShrinkStack) and plan_of(new):
            return old, edit, new


def quiet_moments(chart):
    """A script that ends before any fault, and the active and covered states after each step."""
    reference, script, moments = Reference(chart), [], []
    for step in random_script(chart, 2, length=30):
        reference.command(*step)
        if any(line.startswith("fault") for line in reference.log):
            break
        script.append(step)
        covered = [entry.leaf.name for entry in reference.stack]
        moments.append(({state.name for state in reference.active} - {""}, covered))
    return script, moments


def saves_in(log):
    return [line.split()[1] for line in log if line.startswith("saved")]


@each_batch
@pytest.mark.slow
def test_after_an_edit_the_result_is_the_one_that_the_tables_give(tmp_path, seeds):
    olds, edits, news = zip(*map(edited, seeds), strict=True)
    scripts, moments = zip(*map(quiet_moments, olds), strict=True)
    saving = [after_each(script, "Q") for script in scripts]
    saves = [saves_in(log) for log in run_scripts(tmp_path / "old", olds, saving)]
    loading = [
        [*own, *after_each([("I", f"{len(save) // 2} {save}") for save in theirs], "Q")]
        for own, theirs in zip(saving, saves, strict=True)
    ]
    logs = run_scripts(tmp_path / "new", news, loading)
    for old, edit, new, states, log in zip(olds, edits, news, moments, logs, strict=True):
        context = f"{type(edit).__name__} {edit.state.name}\n{spec_text(new)}"
        own, *loads = split_before(log, "> I")
        results = [edit.result(*each) for each in states]
        for (active, _), result, native, load in zip(
            states, results, saves_in(own), loads, strict=True
        ):
            assert f"STATEC_LOAD_{result}" in load, context
            bits = load[-1].split()[2]
            now = {state.name for state, bit in zip(new.states(), bits, strict=True) if bit == "1"}
            assert now == (edit.active(active) if result in ("EXACT", "MIGRATED") else set()), (
                context
            )
            assert not edit.keeps_behaviour or saves_in(load) == [native], context
        foreseen = list(refusals(plan_of(old), plan_of(new)))
        assert foreseen or not {"LOST_STATE", "NO_ROOM"} & {*results}, context
        assert not foreseen or type(edit) in (RenameWithoutRule, ShrinkStack), context
