"""Turns the runs that reach every state and transition into scenarios."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from statec.tools.harness import log
from statec.tools.harness.process import MachineError
from statec.tools.harness.values import Value
from statec.tools.scenario import model as m
from statec.tools.scenario.checks import observed
from statec.tools.search.build import SearchBuild
from statec.tools.search.engine import Decision
from statec.tools.search.problem import Problem
from statec.tools.search.replay import Observation, replay
from statec.tools.search.steps import Steps, as_scenario, read_steps

_MOST_CALLS = 12  # in one `expect`
_MOST_NAMED = 4  # states in a scenario's name


@dataclass(frozen=True)
class Cover:
    """The scenarios for --cover, with the states and transitions that their replay reached."""

    scenarios: tuple[m.Scenario, ...]
    entered: frozenset[str]
    taken: frozenset[int]


def cover_of(
    build: SearchBuild, problem: Problem, tours: Sequence[Sequence[Decision]], timeout: float
) -> Cover:
    scenarios, entered, taken = [], set[str](), set[int]()
    version, states = problem.versions[0], problem.machines[0].states
    for steps in (read_steps(tour, problem) for tour in tours if tour):
        run = list(replay(build.replayer, version, steps, timeout, is_compared=False))
        if any(seen.crash or seen.faults or seen.broken for seen in run):
            raise MachineError("a run fails in its replay: does linked code keep state of its own?")
        entries = [entry for seen in run for entry in seen.entries]
        visited = dict.fromkeys(e.state for e in entries if isinstance(e, log.Entered))
        moves = {e.transition.number: e.transition for e in entries if isinstance(e, log.Took)}
        new = [name for name in visited if name not in entered and not states[name].children]
        sources = (t.source or "the machine" for n, t in moves.items() if n not in taken)
        name = f"It reaches {_some(new)}" if new else f"More of {_some([*dict.fromkeys(sources)])}"
        scenario = as_scenario(name, steps[: steps.index(m.Start()) + 1], version)
        checked = tuple(_with_checks(problem, steps, run))
        scenarios.append(replace(scenario, steps=checked, may_print=any(s.output for s in run)))
        entered.update(visited)
        taken.update(moves)
    return Cover(tuple(scenarios), frozenset(entered), frozenset(taken))


def _some(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else "")


def _with_checks(problem: Problem, steps: Steps, run: Sequence[Observation]) -> Iterator[m.Step]:
    """The steps after start. Each that takes a transition is followed by what has changed."""
    machine, start = problem.machines[0], steps.index(m.Start())
    data: dict[str, Value] = {}
    show: tuple[str, ...] = ()
    calls: list[log.Called] = []
    for index in range(start, len(steps)):
        seen = run[index]
        calls += seen.calls
        if index > start:
            yield steps[index]
            if not any(isinstance(entry, log.Took) for entry in seen.entries):
                continue
        fields = {k: v for k, v in seen.now.fields.items() if k in problem.data}
        now = replace(
            seen.now,
            active=tuple(name for name in seen.now.active if not machine.states[name].children),
            fields={k: v for k, v in fields.items() if v != data.get(k, 0)},
        )
        checks = observed(now, calls if 0 < len(calls) <= _MOST_CALLS else None).checks
        yield m.Expect(tuple(each for each in checks if each != m.Shows(show)))
        data, show, calls = fields, now.show, []
