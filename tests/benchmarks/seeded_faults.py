"""How many seeded faults `statec verify` and `statec diff --run` find in the samples' specs."""

import random
from typing import NamedTuple

from building import HERE
from mutations import Mutant, mutants

from statec.diagnostics import Source
from statec.pipeline import analyse
from statec.tools.harness.toolchain import find_toolchain
from statec.tools.harness.value_types import Kind
from statec.tools.scenario import model as m
from statec.tools.search.build import SearchBuild, without_invariants
from statec.tools.search.checker import model_check
from statec.tools.search.differences import differences
from statec.tools.search.engine import Bounds
from statec.tools.search.problem import Problem
from statec.tools.search.replay import replay
from statec.tools.search.verdict import unreached

SPECS = HERE.parents[1] / "specs"
# Each spec is also given this one `can_reach`, which holds for it.
GOALS = {
    "archer": "Dead",
    "boss_fight": "Won",
    "button": "Idle",
    "dodge": "Closed",
    "dragon": "Dead",
    "enemy": "Idle",
    "fighter": "Idle",
    "goblin": "Dead",
    "hunter": "Stand",
    "modem": "Online",
    "ogre": "Dead",
    "sentry": "Watch",
    "tap_race": "Ready",
}
EACH_KIND = 12
SEED = 1
BOUNDS = Bounds(states=200_000, seconds=2)
_RANDOM_RUNS = 8
_RANDOM_STEPS = 150


class Outcome(NamedTuple):
    mutant: Mutant
    verify: str  # "error", "trap", "warning" or ""
    diff: str  # "found", "same" or "missed"
    is_finished: bool  # the comparison


def measure(folder):
    texts = {
        stem: f"{(SPECS / f'{stem}.yaml').read_text('utf-8')}can_reach: {goal}\n"
        for stem, goal in GOALS.items()
    }
    planted = list(mutants(texts, SPECS, EACH_KIND, SEED))
    for stem, text in texts.items():
        original = analyse(Source(str(SPECS / f"{stem}.yaml"), text)).checked_plan()
        yield from _outcomes(
            original, [each for each in planted if each.stem == stem], folder / stem
        )


def _outcomes(original, planted, folder):
    plans, toolchain = [original, *(each.plan for each in planted)], find_toolchain(["-O0"])
    checked = compared = SearchBuild(plans, toolchain, folder / "verify")
    if any(state.invariants for state in original.machine.states.values()):
        compared = SearchBuild(list(map(without_invariants, plans)), toolchain, folder / "diff")
    sound = model_check(checked, [0], BOUNDS)
    assert not sound.counterexample, f"{original.machine.stem} has a finding with no fault planted"
    for number, mutant in enumerate(planted, 1):
        report = model_check(checked, [number], BOUNDS)
        if report.counterexample:
            verify = "error" if report.result.trap is None else "trap"
        else:
            verify = "warning" if len([*unreached(report)]) > len([*unreached(sound)]) else ""
        report = model_check(compared, [0, number], BOUNDS)
        if report.counterexample:
            diff = "found"
        else:
            diff = "missed" if _differs_at_random(compared, report.problem) else "same"
        yield Outcome(mutant, verify, diff, report.is_finished)


def _differs_at_random(build, problem: Problem):
    """A second opinion, whose values and frame lengths owe nothing to the search's."""
    for seed in range(_RANDOM_RUNS):
        rng = random.Random(seed)
        steps = (m.Start(), *(_random_step(rng, problem) for _ in range(_RANDOM_STEPS)))
        runs = [list(replay(build.replayer, v, steps, 10, True)) for v in problem.versions]
        if any(any(differences(problem, *pair)) for pair in zip(*runs, strict=False)):
            return True
    return False


def _random_step(rng, problem):
    subject = problem.subjects[0]
    ranges = {each.subject: each for each in subject.machine.ranges}

    def value(name, vtype):
        if not vtype.kind.is_number:
            return None
        if vtype.kind is Kind.BOOL:
            return rng.random() < 0.5
        if limits := ranges.get(name):
            low, high = int(limits.low), int(limits.high)
            return int(rng.choice(limits.values)) if limits.values else rng.randint(low, high)
        return rng.randrange(rng.choice([4, 20, 120]))

    frames = m.RunFrames(
        rng.choice([1, 1, 5, 30]),
        problem.timing.nearest_frame(problem.timing.tick * rng.randint(1, 120)),
    )
    steps = [frames] * 3
    for event in subject.machine.events:
        pairs = zip(event.parameters, subject.parameters[event.name], strict=True)
        steps.append(
            m.Send(event.name, tuple(value(f"{event.name}.{p.name}", t) for p, t in pairs))
        )
    for field in subject.fields:
        if field.group == "input" and field.vtype.kind.is_number:
            steps.append(m.Set((m.Assign(field.name, value(field.name, field.vtype)),)))
    steps += (m.Returns({k: (value(k, t),)}) for k, t in subject.results.items() if t)
    return rng.choice(steps)
