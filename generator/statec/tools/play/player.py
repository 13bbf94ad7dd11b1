"""Rebuilds a spec when it is saved, and replays the run on the new build."""

from __future__ import annotations

import contextlib
import shutil
import tempfile
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from statec.diagnostics import Diagnostic, Source, SpecError, UsageError
from statec.model.machine import Clock, Machine
from statec.pipeline import analyse
from statec.plan.plan import Plan
from statec.report import render_diagnostic
from statec.syntax.problems import quoted
from statec.syntax.source import read_source
from statec.tools.family import family_of
from statec.tools.harness.build import BuildError, Program, build_program, preprocessed_headers
from statec.tools.harness.process import MachineError
from statec.tools.harness.toolchain import Toolchain
from statec.tools.play.kept_run import KeptRun
from statec.tools.play.recording import Recording
from statec.tools.play.run_log import step_text
from statec.tools.play.scenarios import recording_of, scenario_of
from statec.tools.play.steps import RefusedError, refitted, refusal_of
from statec.tools.play.struct_members import argument_members
from statec.tools.play.timeline import Timeline
from statec.tools.scenario import model as m
from statec.tools.scenario.store import append_scenario, stored_scenarios
from statec.tools.spec_code import all_code, input_members
from statec.tools.spec_paths import scenario_path

FAILURES = (SpecError, UsageError, BuildError, MachineError)
_MOST_MISFITS = 20  # that are listed


class Player:
    """The spec and the run on it. A request may raise RefusedError or one of FAILURES."""

    def __init__(self, spec: Path, toolchain: Toolchain, timeout: float, folder: Path) -> None:
        self.spec = spec
        self.problem = ""  # why the spec as saved is not the one that runs
        self.scenarios: tuple[m.Scenario, ...] = ()
        self.scenario_problem = ""
        self.loaded = ""  # the name of the scenario that was last loaded
        self.builds = 0
        self.folded: frozenset[str] = frozenset()  # states whose insides the picture hides
        self.current: Timeline | None = None
        self._toolchain = toolchain
        self._timeout = timeout
        self._folder = folder
        self._stamps: dict[Path, object] = {}
        # The run as the user last left it, so that undoing an edit brings back what the edit lost.
        self._last_run: KeptRun | None = KeptRun([m.Start()], Clock.SECONDS, 1)
        self._replaced: KeptRun | None = None  # by a restart or a load
        self._last_save: tuple[object, str] = (None, "")  # what was saved, and the name that it got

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
    def can_undo(self) -> bool:
        return self._replaced is not None

    @property
    def remarks(self) -> str:
        """The steps that an edit has left out, and the spec's warnings."""
        run = self._last_run
        misfits = {step_text(run.steps[i]): why for i, why in run.left_out.items()} if run else {}
        left_out = [f"The replay leaves out `{step}`: {why}" for step, why in misfits.items()]
        warnings = _diagnostics_text(self.machine.warnings if self.current else ())
        return "\n".join([*left_out[:_MOST_MISFITS], warnings]).strip()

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
            step, m.Send | m.RunPhase | m.RunFrames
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
        self.timeline.seek(min(moment, self.timeline.recording.end))
        if self._last_run:
            self._last_run.stand_at(self.timeline.live.moment)

    def restart(self) -> None:
        """Starts a new run, with the values that were set before start."""
        self._set_aside()
        self.seek(self.timeline.recording.start)
        self.act(m.Start())

    def undo(self) -> None:
        """Swaps the run with the one that it replaced, so that a second undo goes back."""
        if not (run := self._replaced):
            raise RefusedError("there is no earlier run to bring back")
        present = self._worth_keeping()
        self._replay(run, self._plan)
        self._replaced = present

    def load(self, name: str) -> None:
        scenario = next((each for each in self.scenarios if each.name == name), None)
        if not scenario:
            names = ", ".join(quoted(each.name) for each in self.scenarios) or "none"
            reason = f"{scenario_path(self.spec)} has no scenario {quoted(name)}; it has {names}"
            raise RefusedError(self.scenario_problem or reason)
        program = self._build(self._plan, scenario.all_steps)
        recording = recording_of(scenario, program, self._timeout)
        if recording.steps != self.timeline.recording.steps:
            self._set_aside()
        self._open(program, recording, recording.end)
        self._last_run, self.loaded = None, name

    def save(self, name: str) -> str:
        """Saves the run up to the present moment, and returns the name that it got."""
        timeline = self.timeline
        if self.problem:
            raise RefusedError("not saved, since the spec has mistakes")
        if timeline.live.halt:
            raise RefusedError("not saved, since the scenario would fail: go back a moment first")
        steps = list(timeline.recording.between(0, timeline.live.moment))
        wanted = (name, steps, self.builds)
        saved, given = self._last_save
        # A double click asks twice for the same.
        if wanted != saved or given not in (each.name for each in self.scenarios):
            scenario = scenario_of(name, steps, timeline.program, self._timeout, self._ignored())
            given = append_scenario(scenario_path(self.spec), scenario, self.machine)
            self._last_save = (wanted, given)
            self.refresh()
        return given

    def _ignored(self) -> tuple[str, ...]:
        """The calls that every stored scenario ignores."""
        lists = [each.ignored_calls or () for each in self.scenarios]
        calls = (call.name for call in self.machine.calls)
        return tuple(call for call in calls if lists and all(call in each for each in lists))

    def _reload(self) -> None:
        def read(path: str) -> Source:
            self._has_changed([Path(path)])  # it is watched even if it is missing or has mistakes
            return read_source(path)

        plan = analyse(read(str(self.spec)), read).checked_plan()
        folders = {Path(source.path).parent for source in plan.machine.sources}
        names = {name[1:-1] for each in plan.family for name in each.machine.includes}
        headers = (folder / name for folder in folders for name in names)
        self._has_changed(headers)  # they are watched from now on
        self._replay(self._present_run(), plan)

    def _present_run(self) -> KeptRun:
        if self._last_run:
            return replace(self._last_run)
        timeline = self.timeline
        return KeptRun(list(timeline.recording.steps), self.machine.clock, timeline.live.moment)

    def _worth_keeping(self) -> KeptRun | None:
        """The present run, or None if nothing has happened in it since start."""
        run = self._present_run()
        return run if m.Start() in run.steps[:-1] else None

    def _set_aside(self) -> None:
        self._replaced = self._worth_keeping() or self._replaced

    def _replay(self, run: KeptRun, plan: Plan) -> None:
        steps, left_out = refitted(run.steps, run.clock, plan.machine)
        try:
            program = self._build(plan, steps.values())
        except SpecError:  # some C that a step holds, such as a name from a header, is gone
            program = self._build(plan, [])
            for index in [i for i, step in steps.items() if not _is_compiled_in(step, program)]:
                left_out[index] = "some of the run's C no longer compiles"
                del steps[index]
        self._last_run = replace(run, left_out=left_out)
        self._open(program, Recording(steps.values()), self._last_run.replayed_moment)

    def _build(self, plan: Plan, steps: Iterable[m.Step]) -> Program:
        machine, request = (
            family_of(plan.machine),
            m.request_for(plan, [m.Scenario("", tuple(steps))]),
        )
        request = replace(
            request, paths=(*input_members(all_code(machine)).items(), *request.paths)
        )
        folder = Path(tempfile.mkdtemp(dir=self._folder))
        try:
            has_structs = machine.includes and machine.calls
            headers = preprocessed_headers(request, self._toolchain, folder) if has_structs else ""
            if found := [(each, None) for each in argument_members(machine, headers)]:
                detailed = replace(request, argument_members=(*found, *request.argument_members))
                with contextlib.suppress(SpecError):  # a misread header must not stop the play
                    return build_program([detailed], self._toolchain, folder)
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
