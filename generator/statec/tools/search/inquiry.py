"""One search from end to end. Nothing counts as a finding until a replay has shown it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from statec.tools.harness.process import MachineError
from statec.tools.scenario import model as m
from statec.tools.search.blind_spots import unfollowed_writes
from statec.tools.search.differences import Difference, differences
from statec.tools.search.engine import Bounds, End, Progress, Result, search
from statec.tools.search.lab import Lab
from statec.tools.search.problem import Problem
from statec.tools.search.replay import Sight, replay
from statec.tools.search.story import Story, as_scenario, merged, read_story, simpler_steps

_LONGEST_TIDIED = 40  # steps; each attempt is a whole replay
_NOT_REPEATED = (
    "the search met something that a replay does not show: does linked code keep state of its own, "
    "or does the machine read memory that was never set?"
)


@dataclass(frozen=True)
class Finding:
    story: Story
    sights: tuple[tuple[Sight, ...], ...]  # after each step, for each version
    differences: tuple[Difference, ...]  # after the last


@dataclass(frozen=True)
class Inquiry:
    problem: Problem
    bounds: Bounds
    result: Result
    finding: Finding | None

    @property
    def is_finished(self) -> bool:
        """With writes that it does not follow, a search can run out of states too early."""
        return self.result.end is End.FINISHED and not unfollowed_writes(self.problem)


def inquire(
    lab: Lab, which: Sequence[int], bounds: Bounds, progress: Progress = lambda _: None
) -> Inquiry:
    """Verifies one of the lab's machines, or compares two. Raises MachineError or UsageError."""
    problem = Problem([lab.version(each) for each in which])
    result = search(lab.searcher, problem, bounds, progress)
    if not result.story:
        return Inquiry(problem, bounds, result, None)
    referee = _Referee(lab, problem, bounds)
    if not (finding := referee.confirm(read_story(result.story, problem))):
        raise MachineError(_NOT_REPEATED)
    return Inquiry(problem, bounds, result, finding if result.death else referee.tidied(finding))


class _Referee:
    def __init__(self, lab: Lab, problem: Problem, bounds: Bounds) -> None:
        self._lab = lab
        self._problem = problem
        self._bounds = bounds

    def confirm(self, story: Story) -> Finding | None:
        """The story up to its first finding. What is only stored before start is none."""
        problem = self._problem
        player, timeout, is_pair = self._lab.player, self._bounds.timeout, len(problem.versions) > 1
        runs = [list(replay(player, v, story, timeout, is_pair)) for v in problem.versions]
        sights = tuple(zip(*runs, strict=False))
        for index in range(story.index(m.Start()), len(sights)):
            found = tuple(differences(problem, *sights[index])) if is_pair else ()
            if found or (not is_pair and self._counts(sights[index][0])):
                return Finding(story[: index + 1], sights[: index + 1], found)
        return None

    def _counts(self, sight: Sight) -> bool:
        if sight.faults and not sight.death:
            return not set(sight.faults) <= set(self._bounds.allowed)
        return sight.is_trouble

    def tidied(self, finding: Finding) -> Finding:
        if len(finding.story) > _LONGEST_TIDIED:
            return finding
        for index in reversed(range(len(finding.story))):
            while simpler := self._simpler(finding.story, index):
                finding = simpler
        return self.confirm(merged(finding.story)) or finding

    def _simpler(self, story: Story, index: int) -> Finding | None:
        for step in simpler_steps(story[index], self._problem):
            finding = self.confirm((*story[:index], step, *story[index + 1 :]))
            if finding and len(finding.story) == len(story):
                return finding
        return None


def scenario_of(inquiry: Inquiry, finding: Finding, name: str) -> m.Scenario:
    """For the newest version, on which it fails. After a comparison it expects what the old did."""
    version = inquiry.problem.versions[-1]
    scenario = as_scenario(name, finding.story, version)
    steps = list(scenario.steps)
    checks = tuple(check for each in finding.differences for check in each.checks)
    if not any(isinstance(step, m.Send) for step in steps[-1:]):
        checks = tuple(check for check in checks if not isinstance(check, m.Taken))
    if steps and any(isinstance(check, m.Calls) for check in checks):
        # `calls` looks back as far as the last `expect`.
        before = len(as_scenario(name, finding.story[:-1], version).steps)
        steps.insert(before, m.Expect((_still_true(inquiry.problem, finding.sights[-2][-1]),)))
    steps += [m.Expect(checks)] if checks else []
    may_print = any(sight.output for sights in finding.sights for sight in sights)
    return replace(scenario, steps=tuple(steps), may_print=may_print)


def _still_true(problem: Problem, sight: Sight) -> m.Check:
    return m.InStates(tuple(name for name in sight.now.active if name in problem.states))
