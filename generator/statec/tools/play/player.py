"""Rebuilds a spec when it is saved, and replays the run on the new build."""

from __future__ import annotations

import contextlib
import shutil
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from statec.diagnostics import Diagnostic, SpecError, UsageError
from statec.model.machine import Clock, Machine
from statec.pipeline import load_plan
from statec.plan.plan import Plan
from statec.report import render_diagnostic
from statec.syntax.problems import quoted
from statec.tools.harness.build import BuildError, Program, build_program
from statec.tools.harness.process import MachineError
from statec.tools.harness.toolchain import Toolchain
from statec.tools.play.recording import Recording
from statec.tools.play.run_log import step_text
from statec.tools.play.scenarios import recording_of, scenario_of
from statec.tools.play.steps import RefusedError, refitted, refusal_of
from statec.tools.play.timeline import Timeline
from statec.tools.scenario import model as m
from statec.tools.scenario.paths import scenario_path
from statec.tools.scenario.store import append_scenario, stored_scenarios
from statec.tools.spec_code import input_members

FAILURES = (SpecError, UsageError, BuildError, MachineError)
_MOST_MISFITS = 20  # that are listed


class _LastRun(NamedTuple):
    past: Sequence[m.Action]
    future: Sequence[m.Action]
    clock: Clock


class Player:
    """Builds in `folder`. What the user asks for may raise RefusedError or one of FAILURES."""

    def __init__(self, spec: Path, toolchain: Toolchain, timeout: float, folder: Path) -> None:
        self.spec = spec
        self.problem = ""  # why the spec as saved is not the one that runs
        self.remarks = ""  # warnings, and steps that an edit has left out
        self.scenarios: tuple[m.Scenario, ...] = ()
        self.scenario_problem = ""
        self.builds = 0
        self.current: Timeline | None = None
        self._toolchain = toolchain
        self._timeout = timeout
        self._folder = folder
        self._stamps: dict[Path, object] = {}
        # The run as the user last left it, so that undoing an edit brings back what the edit lost.
        self._last_run: _LastRun | None = _LastRun([m.Start()], [], Clock.SECONDS)

    def close(self) -> None:
        if self.current:
            self.current.close()

    @property
    def timeline(self) -> Timeline:
        if not self.current:
            raise RefusedError("there is no machine until the spec's mistakes are put right")
        return self.current

    @property
    def machine(self) -> Machine:
        return self._plan.machine

    @property
    def _plan(self) -> Plan:
        return self.timeline.program.subjects[0].plan

    def refresh(self) -> None:
        """Takes in the files that have been saved since the last call."""
        known = (path for path in self._stamps if path != scenario_path(self.spec))
        is_reloaded = self._has_changed([self.spec, *map(Path, self._toolchain.link), *known])
        if is_reloaded:
            try:
                self._reload()
                self.problem = ""
            except FAILURES as error:
                self.problem = failure_text(error)
        if (self._has_changed([scenario_path(self.spec)]) or is_reloaded) and self.current:
            try:
                self.scenarios = stored_scenarios(self.spec, self.machine)
                self.scenario_problem = ""
            except FAILURES as error:
                self.scenarios, self.scenario_problem = (), failure_text(error)

    def act(self, step: m.Action) -> None:
        timeline = self.timeline
        if timeline.live.halt:
            raise RefusedError("the run has halted: go back on the timeline, or edit the spec")
        if timeline.live.moment <= timeline.recording.start and isinstance(
            step, m.Send | m.RunFrames
        ):
            self.act(m.Start())
            if timeline.live.halt:
                return
        if not _is_compiled_in(step, timeline.program):
            try:
                program = self._build(self._plan, [*timeline.recording.steps, step])
            except SpecError as error:
                raise refusal_of(step, error) from error
            self._open(program, timeline.recording, timeline.live.moment)
        self._last_run = None
        self.timeline.extend(step)

    def seek(self, moment: int) -> None:
        self._last_run = None
        self.timeline.seek(min(moment, self.timeline.recording.end))

    def restart(self) -> None:
        """Keeps what was set before start."""
        self.seek(self.timeline.recording.start)
        self.act(m.Start())

    def load(self, name: str) -> None:
        scenario = next((each for each in self.scenarios if each.name == name), None)
        if not scenario:
            names = ", ".join(quoted(each.name) for each in self.scenarios) or "none"
            reason = f"{scenario_path(self.spec)} has no scenario {quoted(name)}; it has {names}"
            raise RefusedError(self.scenario_problem or reason)
        program = self._build(self._plan, scenario.all_steps)
        recording = recording_of(scenario, program, self._timeout)
        self._open(program, recording, recording.end)
        self._last_run = None

    def save(self, name: str) -> str:
        """Saves the run up to the present moment, and returns the name that it got."""
        timeline = self.timeline
        if self.problem:
            raise RefusedError("not saved, since the spec has mistakes")
        if timeline.live.halt:
            raise RefusedError("not saved, since the scenario would fail: go back a moment first")
        steps = list(timeline.recording.between(0, timeline.live.moment))
        scenario = scenario_of(name, steps, timeline.program, self._timeout)
        name = append_scenario(scenario_path(self.spec), scenario, self.machine)
        self.refresh()
        return name

    def _reload(self) -> None:
        plan = load_plan(str(self.spec))
        headers = (self.spec.parent / name[1:-1] for name in plan.machine.includes)
        self._has_changed(headers)  # they are watched from now on
        if not self._last_run:
            recording, now = self.timeline.recording, self.timeline.live.moment
            parts = recording.between(0, now), recording.between(now, recording.end)
            self._last_run = _LastRun(list(parts[0]), list(parts[1]), self.machine.clock)
        halves, clock = self._last_run[:2], self._last_run.clock
        misfits: dict[str, str] = {}
        past, future = (refitted(half, clock, plan.machine, misfits) for half in halves)
        try:
            program = self._build(plan, past + future)
        except SpecError:  # some C that a step holds, such as a name from a header, is gone
            program = self._build(plan, [])
            lost = (step for step in past + future if not _is_compiled_in(step, program))
            misfits |= {step_text(step): "some of the run's C no longer compiles" for step in lost}
            past, future = ([s for s in h if _is_compiled_in(s, program)] for h in (past, future))
        self._open(program, Recording(past + future), Recording(past).end)
        left_out = [f"The replay leaves out `{step}`: {why}" for step, why in misfits.items()]
        warnings = _diagnostics_text(plan.machine.warnings)
        self.remarks = "\n".join([*left_out[:_MOST_MISFITS], warnings]).strip()

    def _build(self, plan: Plan, steps: Iterable[m.Step]) -> Program:
        request = m.request_for(plan, [m.Scenario("", tuple(steps))])
        request = replace(request, paths=(*input_members(plan.machine).items(), *request.paths))
        folder = Path(tempfile.mkdtemp(dir=self._folder))
        try:
            return build_program([request], self._toolchain, folder)
        except FAILURES:
            shutil.rmtree(folder, ignore_errors=True)
            raise

    def _open(self, program: Program, recording: Recording, moment: int) -> None:
        old, self.current = self.current, Timeline(program, self._timeout, recording)
        self.builds += 1
        if old:
            old.close()
            shutil.rmtree(old.program.path.parent, ignore_errors=True)
        self.current.seek(moment)

    def _has_changed(self, paths: Iterable[Path]) -> bool:
        stamps = {path: _stamp(path) for path in paths}
        has_changed = not stamps.items() <= self._stamps.items()
        self._stamps |= stamps
        return has_changed


def _is_compiled_in(step: m.Action, program: Program) -> bool:
    subject = program.subjects[0]
    request = m.request_for(subject.plan, [m.Scenario("", (step,))])
    has_paths = all(path in subject.field_numbers for path, _ in request.paths)
    return has_paths and all(each in subject.expressions for each in request.expressions)


def _stamp(path: Path) -> object:
    with contextlib.suppress(OSError):
        status = path.stat()
        return status.st_mtime_ns, status.st_size, status.st_ino
    return None


def _diagnostics_text(diagnostics: Iterable[Diagnostic]) -> str:
    return "\n".join(render_diagnostic(each) for each in diagnostics)


def failure_text(error: Exception) -> str:
    return _diagnostics_text(error.diagnostics) if isinstance(error, SpecError) else str(error)
