"""One search from end to end. A counterexample counts only once a replay confirms it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from statec.diagnostics import UsageError
from statec.tools.harness.process import MachineError
from statec.tools.scenario import model as m
from statec.tools.scenario.checks import observed
from statec.tools.search.blind_spots import unfollowed_writes
from statec.tools.search.build import SearchBuild
from statec.tools.search.coarsening import coarse_search
from statec.tools.search.cover import Cover, cover_of
from statec.tools.search.differences import Difference, differences
from statec.tools.search.engine import Bounds, End, Progress, Result, search
from statec.tools.search.problem import Problem
from statec.tools.search.replay import Observation, replay
from statec.tools.search.steps import Steps, as_scenario, merged, read_steps, simpler_steps

_FIRST_SHARE = 0.75  # of the time, if a search with more values is to follow
_COARSE_SHARE = 0.5  # of the time, for coarser searches after the others have had theirs
_LONGEST_MINIMIZED = 40  # steps; each attempt is a whole replay
_NOT_REPEATED = (
    "the search met something that a replay does not show: does linked code keep state of its own, "
    "or does the machine read memory that was never set?"
)


@dataclass(frozen=True)
class Counterexample:
    steps: Steps
    observations: tuple[tuple[Observation, ...], ...]  # after each step, for each version
    differences: tuple[Difference, ...]  # after the last


@dataclass(frozen=True)
class SearchReport:
    problem: Problem
    bounds: Bounds
    result: Result
    counterexample: Counterexample | None
    cover: Cover | None = None
    widened: tuple[Problem, Result] | None = None  # a search with more values, which hit a bound
    coarse: tuple[Problem, Result] | None = None  # a search with coarser frames, which finished

    @property
    def reached(self) -> Result:
        """The result, with the states and transitions that any of the searches reached."""
        results = [self.result, *(each[1] for each in (self.widened, self.coarse) if each)]
        return replace(
            self.result,
            entered={number for each in results for number in each.entered},
            rested={number for each in results for number in each.rested},
            taken={number for each in results for number in each.taken},
        )

    @property
    def is_finished(self) -> bool:
        """Whether every configuration was searched. Writes that are not followed may hide some."""
        return self.result.end is End.FINISHED and not unfollowed_writes(self.problem)

    @property
    def is_finished_coarsely(self) -> bool:
        return bool(self.coarse) and not unfollowed_writes(self.problem)


def model_check(
    build: SearchBuild, which: Sequence[int], bounds: Bounds, progress: Progress = lambda _: None
) -> SearchReport:
    """Verifies one of the machines, or compares two. Raises MachineError or UsageError."""
    problem = Problem([build.version(each) for each in which], bounds.resolution)
    if bounds.resolution and not problem.timing.lets_time_pass:
        raise UsageError("no multiple of --resolution lies in the range of `dt`")
    # Every value of a byte can multiply the states, and so hide a finding that lies deep. So the
    # chosen values go first.
    wider, widened = problem.widened(), None
    first = replace(bounds, seconds=bounds.seconds * _FIRST_SHARE) if wider else bounds
    result = search(build.searcher, problem, first, progress)
    if wider and (not result.choices or result.trap is not None):
        rest = replace(bounds, seconds=bounds.seconds - min(result.counts.seconds, first.seconds))
        second = search(build.searcher, wider, rest, progress)
        if second.choices or second.end is End.FINISHED:
            problem, result = wider, second
        else:
            widened = wider, second
    coarse = None
    if result.overlaps and not result.choices and not bounds.resolution:
        share = replace(bounds, seconds=bounds.seconds * _COARSE_SHARE)
        longest = max(result.overlaps.values())
        coarse = coarse_search(build.searcher, problem, longest, share, progress)
        if coarse and coarse[1].choices:
            problem, result = coarse
    if not result.choices:
        toured = coarse if coarse and len(coarse[1].taken) > len(result.taken) else None
        tours = (toured[1] if toured else result).tours
        cover = cover_of(build, problem, tours, bounds.timeout) if bounds.wants_tours else None
        return SearchReport(problem, bounds, result, None, cover, widened, coarse)
    replayer = _Replayer(build, problem, bounds)
    if result.trap is not None:
        return SearchReport(problem, bounds, result, replayer.into_trap(result))
    if not (example := replayer.confirm(read_steps(result.choices, problem))):
        raise MachineError(_NOT_REPEATED)
    return SearchReport(
        problem, bounds, result, example if result.crash else replayer.minimized(example)
    )


@dataclass
class _Replayer:
    build: SearchBuild
    problem: Problem
    bounds: Bounds

    def confirm(self, steps: Steps) -> Counterexample | None:
        """Replays the steps up to the first failure or difference from start on."""
        problem, timeout = self.problem, self.bounds.timeout
        is_pair = len(problem.versions) > 1
        runs = [
            list(replay(self.build.replayer, v, steps, timeout, is_pair)) for v in problem.versions
        ]
        observations = tuple(zip(*runs, strict=False))
        for index in range(steps.index(m.Start()), len(observations)):
            found = tuple(differences(problem, *observations[index])) if is_pair else ()
            seen = observations[index][0]
            faults = set(seen.faults).difference(self.bounds.allowed)
            has_failed = seen.crash or faults or (seen.broken and not seen.faults)
            if found or (has_failed and not is_pair):
                return Counterexample(steps[: index + 1], observations[: index + 1], found)
        return None

    def into_trap(self, result: Result) -> Counterexample:
        """Replays the way into a trap. It is not simplified, since that might miss the trap."""
        steps, version = read_steps(result.choices, self.problem), self.problem.versions[0]
        run = list(replay(self.build.replayer, version, steps, self.bounds.timeout, False))
        active = set(map(version.subject.states.index, run[-1].now.active))
        if not (result.end and len(run) == len(steps) and result.always <= active <= result.rested):
            raise MachineError(_NOT_REPEATED)
        return Counterexample(steps, tuple((seen,) for seen in run), ())

    def minimized(self, example: Counterexample) -> Counterexample:
        """Simplifies each step, last first, for as long as the replay still fails at its end."""
        length = len(example.steps)
        if length > _LONGEST_MINIMIZED:
            return example
        index = length - 1
        while index >= 0:
            steps = example.steps
            for step in simpler_steps(steps[index], self.problem):
                simpler = self.confirm((*steps[:index], step, *steps[index + 1 :]))
                if simpler and len(simpler.steps) == length:
                    example = simpler
                    break
            else:
                index -= 1
        return self.confirm(merged(example.steps)) or example


def scenario_of(report: SearchReport, example: Counterexample, name: str) -> m.Scenario:
    """The counterexample as a scenario that fails on the newest version.

    After a comparison, it expects what the old version did. For a trap it passes, and expects to
    end in the trap, since no run can show that there is no way out.
    """
    version = report.problem.versions[-1]
    scenario = as_scenario(name, example.steps, version)
    steps = list(scenario.steps)
    checks = tuple(check for each in example.differences for check in each.checks)
    if report.result.trap is not None:
        now = example.observations[-1][0].now
        data = {name: value for name, value in now.fields.items() if name in report.problem.data}
        checks = observed(replace(now, fields=data)).checks
    if not any(isinstance(step, m.Send) for step in steps[-1:]):
        checks = tuple(check for check in checks if not isinstance(check, m.Taken))
    if steps and any(isinstance(check, m.Calls) for check in checks):
        # `calls` looks back as far as the last `expect`.
        before = len(as_scenario(name, example.steps[:-1], version).steps)
        active = (s for s in example.observations[-2][-1].now.active if s in report.problem.states)
        steps.insert(before, m.Expect((m.InStates(tuple(active)),)))
    steps += [m.Expect(checks)] if checks else []
    may_print = any(seen.output for observations in example.observations for seen in observations)
    return replace(scenario, steps=tuple(steps), may_print=may_print)
