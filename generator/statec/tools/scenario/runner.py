"""Runs one scenario against the compiled machine."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

from statec.diagnostics import Diagnostic, Span, SpecError, UsageError
from statec.tools.harness import log
from statec.tools.harness.build import Program
from statec.tools.harness.process import MachineError
from statec.tools.harness.session import DEFAULT_TIMEOUT, MAX_LOG, Session
from statec.tools.saves.files import read_save_file, write_save_file
from statec.tools.scenario import model as m
from statec.tools.scenario.checks import Seen, compare

_KEPT_MOVES = 12
_PRINT_HELP = "if that is intended, give the scenario or the file `may_print: true`"


@dataclass(frozen=True)
class Failure:
    diagnostic: Diagnostic
    expected: str | None = None
    actual: str | None = None


@dataclass
class RecentMove:
    """A transition, or a run of the same one."""

    took: log.Took  # the first
    times: int = 1


@dataclass(frozen=True)
class Outcome:
    scenario: m.Scenario
    failures: tuple[Failure, ...]  # all from the one step at which it stopped
    moves: tuple[RecentMove, ...]  # the latest
    earlier_moves: int
    frame: int
    output: str  # the end of what the user's code printed
    entered: frozenset[str]
    taken: frozenset[int]


def perform(session: Session, step: m.Action, dt: float | None = None) -> bool:
    """Does one step, with `dt` as the scenario's. A Send gives its result; others give true."""
    match step:
        case m.Set():
            session.set({each.field: each.value for each in step.assignments}, setters=step.setters)
        case m.Returns():
            for call, results in step.results.items():
                session.script(call, results)
        case m.Send():
            return session.send(step.event, step.arguments)
        case m.RunPhase():
            session.run_phase(step.phase, step.arguments)
        case m.Start():
            session.start()
        case m.Stop():
            session.stop()
        case m.Save():
            session.saves[step.path] = session.save()
        case m.Load():
            try:
                save = session.saves.get(step.path) or read_save_file(step.path)
            except UsageError as error:
                raise MachineError(str(error)) from error
            session.loaded = session.load(save)
        case m.RunFrames() | m.RunTime():
            for frames, length in m.frames_of(step, session.subject.machine.clock, dt):
                if not session.run(frames, length):
                    break
    return True


def run_scenario(
    program: Program,
    scenario: m.Scenario,
    timeout: float = DEFAULT_TIMEOUT,
    *,
    writes_saves: bool = False,
) -> Outcome:
    """Runs a scenario, on a program that was built from its `request_for`."""
    with Session(program, timeout) as session:
        return _Run(session, scenario, writes_saves).outcome()


class _Run:
    def __init__(self, session: Session, scenario: m.Scenario, writes_saves: bool) -> None:
        self._session = session
        self._writes_saves = writes_saves
        self._scenario = scenario
        self._seen = Seen()
        self._moves: deque[RecentMove] = deque(maxlen=_KEPT_MOVES)
        self._move_count = 0
        self._output = ""

    def outcome(self) -> Outcome:
        steps, session = self._scenario.steps_to_run, self._session
        failures: tuple[Failure, ...] = ()
        for step, following in zip(steps, [*steps[1:], None], strict=True):
            try:
                if step is steps[0]:
                    session.ignore(self._scenario.ignored_calls or ())
                failures = tuple(self._step(step, following))
            except (MachineError, UsageError) as error:
                self._read_log()
                failures = (self._failure(step.span, str(error)),)
            except SpecError as error:
                failures = tuple(map(Failure, error.diagnostics))
            if failures:
                break
        earlier = self._move_count - sum(move.times for move in self._moves)
        return Outcome(
            self._scenario,
            failures,
            tuple(self._moves),
            earlier,
            session.frame,
            self._output,
            frozenset(session.entered),
            frozenset(session.taken),
        )

    def _step(self, step: m.Step, following: m.Step | None) -> Iterator[Failure]:
        if isinstance(step, m.Expect):
            yield from self._expect(step)
            return
        result = perform(self._session, step, self._scenario.dt)
        if isinstance(step, m.Send):
            self._seen.taken = result
        for broke in self._read_log():
            other = (broke.invariant.span, "this does not hold")
            yield self._failure(step.span, "an invariant is broken", other=other)
        checks = following.checks if isinstance(following, m.Expect) else ()
        if self._seen.faults and not any(isinstance(check, m.Faults) for check in checks):
            fault = min(self._seen.faults)
            help = f"if that is intended, follow this step with `- expect: {{fault: {fault}}}`"
            yield self._failure(step.span, f"the machine raised the fault {fault}", help)
        if isinstance(step, m.Save) and self._writes_saves:
            write_save_file(step.path, self._session.saves[step.path])
        result_is_checked = any(isinstance(check, m.Loaded) for check in checks)
        refusal = self._session.loaded if self._session.loaded in log.LOAD_REFUSALS else ""
        if isinstance(step, m.Load) and refusal and not result_is_checked:
            help = f"`statec inspect` shows why; to allow it, add `- expect: {{load: {refusal}}}`"
            yield self._failure(step.span, f"the machine refuses this save: {refusal}", help)
        if self._output and not self._scenario.may_print:
            yield self._failure(step.span, "the machine's code printed something", _PRINT_HELP)

    def _expect(self, step: m.Expect) -> Iterator[Failure]:
        now = self._session.look()
        for check in step.checks:
            if wrong := compare(check, now, self._seen, self._session):
                diagnostic = self._failure(wrong.span, wrong.message).diagnostic
                yield Failure(diagnostic, wrong.expected, wrong.actual)
        self._seen = Seen(taken=self._seen.taken)

    def _read_log(self) -> list[log.Broke]:
        """Takes in what the session has logged, and returns the broken invariants."""
        seen, broken = self._seen, []
        self._output = self._session.take_output() or self._output
        seen.has_all_calls &= not self._session.dropped and len(seen.calls) < MAX_LOG
        for entry in self._session.take_log():
            if isinstance(entry, log.Took):
                self._move_count += 1
                if self._moves and self._moves[-1].took.transition is entry.transition:
                    self._moves[-1].times += 1
                else:
                    self._moves.append(RecentMove(entry))
            elif isinstance(entry, log.Called) and seen.has_all_calls:
                seen.calls.append(entry)
            elif isinstance(entry, log.Faulted):
                seen.faults.add(str(entry))
            elif isinstance(entry, log.Broke):
                broken.append(entry)
        return broken

    def _failure(
        self,
        span: Span | None,
        message: str,
        help: str | None = None,
        other: tuple[Span, str] | None = None,
    ) -> Failure:
        place = span or self._scenario.span or self._session.subject.machine.span
        return Failure(Diagnostic(place, message, help, (other,) if other else ()))
