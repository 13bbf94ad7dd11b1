"""Turns a stored scenario into a run, and a run into a stored scenario."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import replace

from statec.tools.harness import log
from statec.tools.harness.build import Program
from statec.tools.harness.process import MachineError
from statec.tools.harness.session import MAX_LOG, Session
from statec.tools.play.live import first_logged_frame
from statec.tools.play.recording import Recording, frames_in
from statec.tools.play.steps import RefusedError
from statec.tools.scenario import model as m
from statec.tools.scenario.checks import observed
from statec.tools.scenario.runner import perform, run_scenario

_MAX_EXPECTED_CALLS = 12
_NEVER = 2**63  # a frame


class _Recorder(Session):
    """A session that records how many frames each `run` takes, since a fault can end one early."""

    def __init__(self, program: Program, timeout: float) -> None:
        super().__init__(program, timeout)
        self.recording = Recording()

    def run(self, frames: int, dt: float) -> bool:
        moment, frame = self.recording.end, self.frame
        self.recording.append(m.RunFrames(frames, dt), merge=False)
        is_whole = super().run(frames, dt)
        self.recording.cut(moment + self.frame - frame)
        return is_whole


def recording_of(scenario: m.Scenario, program: Program, timeout: float) -> Recording:
    """The scenario's steps without its expectations, up to a crash if there is one."""
    with closing(_Recorder(program, timeout)) as session:
        with suppress(MachineError):  # the first step raises it again
            session.keep_quiet(_NEVER)
        for step in scenario.all_steps:
            if isinstance(step, m.Expect) or step in (m.Set((), setters=False), m.Returns({})):
                continue
            if not isinstance(step, m.RunFrames | m.RunTime):
                session.recording.append(step, merge=False)
            try:
                perform(session, step, scenario.dt)
            except MachineError:
                break
        return session.recording


def scenario_of(
    name: str,
    steps: Sequence[m.Action],
    program: Program,
    timeout: float,
    ignored_calls: tuple[str, ...] = (),
) -> m.Scenario:
    """A scenario that expects what the steps do. It has been run, and has passed."""
    if m.Start() not in steps:
        raise RefusedError("there is nothing to save before the machine starts")
    start = steps.index(m.Start())
    with Session(program, timeout) as session:
        session.keep_quiet(first_logged_frame(frames_in(steps)))
        session.ignore(ignored_calls)
        for step in steps[:start]:
            perform(session, step)
        checked = [*steps[:start], *_with_expectations(session, steps[start:])]
        may_print = bool(session.take_output())
    scenario = replace(m.scenario_from(name, checked), may_print=may_print)
    scenario = replace(scenario, ignored_calls=ignored_calls or None)
    if failures := run_scenario(program, scenario, timeout).failures:
        reason = failures[0].diagnostic.message
        raise RefusedError(f"not saved, since the run does not repeat itself: {reason}")
    return scenario


def _with_expectations(session: Session, steps: Sequence[m.Action]) -> Iterator[m.Step]:
    """Expects the states after each step that moves or faults, and everything after the last."""
    usual_dt = m.default_dt(session.subject.machine.clock)
    calls: list[log.Called] | None = []
    for count, step in enumerate(steps, 1):
        perform(session, step)
        yield (
            replace(step, dt=None)
            if isinstance(step, m.RunFrames) and step.dt == usual_dt
            else step
        )
        # The scenario will run with nothing skipped, and can list calls only if its log has room.
        is_whole = not session.dropped and len(session.log) + session.skipped <= MAX_LOG
        entries = session.take_log()
        if calls is not None:
            calls += (each for each in entries if isinstance(each, log.Called))
            calls = calls if is_whole and len(calls) <= _MAX_EXPECTED_CALLS else None
        faults = sorted({str(each) for each in entries if isinstance(each, log.Faulted)})
        is_last = count == len(steps)
        if is_last or faults or any(isinstance(each, log.Entered) for each in entries):
            checks = observed(session.look(), calls if session.subject.results else None).checks
            checks = tuple(c for c in checks if is_last or isinstance(c, m.InStates | m.Calls))
            yield m.Expect((*checks, m.Faults(tuple(faults))) if faults else checks)
            calls = []
