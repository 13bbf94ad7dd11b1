"""Reads STEM.test.yaml, and checks it against its machine."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from statec.diagnostics import Source, Span, SpecError, refuse
from statec.model.machine import Machine, Signature
from statec.syntax.durations import FRAMES, parse_duration
from statec.syntax.problems import Problems, quoted
from statec.syntax.tree_reader import Fields
from statec.syntax.yaml_nodes import Entry, Node, Scalar
from statec.syntax.yaml_tree import read_tree
from statec.tools.family import owner_of
from statec.tools.harness.value_types import result_vtype
from statec.tools.harness.values import Value
from statec.tools.scenario import model as m
from statec.tools.scenario.check_reader import read_checks
from statec.tools.scenario.literals import Text, read_value, split_call
from statec.tools.scenario.name_reader import NameReader
from statec.tools.scenario.times import read_time

FILE_KEYS = ("dt", "may_print", "ignore_calls", "scenarios")
SCENARIO_KEYS = ("name", "dt", "may_print", "ignore_calls", "given", "returns", "steps")
STEP_KEYS = ("set", "write", "send", "run", "phase", "returns", "save", "load", "expect")
_BARE_STEPS: dict[str, type[m.Start | m.Stop]] = {"start": m.Start, "stop": m.Stop}
_SYNONYMS = {
    **dict.fromkeys(("wait", "frames", "update", "tick", "advance"), "run"),
    **dict.fromkeys(("assert", "check", "then"), "expect"),
    **dict.fromkeys(("event", "on", "dispatch"), "send"),
    **dict.fromkeys(("input", "inputs"), "set"),
    "tests": "scenarios",
    "data": "given",
}


def read_scenarios(source: Source, machine: Machine) -> tuple[m.Scenario, ...]:
    """Raises SpecError with every mistake. The file's defaults are filled into each scenario."""
    problems = Problems()
    scenarios = _Reader(machine, problems).file(read_tree(source, problems))
    problems.raise_errors()
    return scenarios


class _Reader(NameReader):
    _dt: float | None = None  # of the scenario being read
    _has_sent = _has_loaded = False

    def file(self, root: Node) -> tuple[m.Scenario, ...]:
        fields = self.tree.fields(root, "a scenario file", FILE_KEYS, _SYNONYMS)
        if fields.is_complete and "scenarios" not in fields:
            self.problems.error(root.span, "this file has no `scenarios`")
        found: dict[str, m.Scenario] = {}
        for node in self.tree.items(fields.value("scenarios")):
            with self.recovering():
                scenario = self._scenario(node, fields)
                first = found.setdefault(scenario.name, scenario)
                if first is not scenario and first.span and scenario.span:
                    message = f"two scenarios are named {quoted(scenario.name)}"
                    self.problems.error(scenario.span, message, None, (first.span, "the first"))
        return tuple(found.values())

    def _scenario(self, node: Node, defaults: Fields) -> m.Scenario:
        fields = self.tree.fields(node, "a scenario", SCENARIO_KEYS, _SYNONYMS)
        for key in ("name", "steps"):
            if not self.tree.items(fields.value(key)):
                if fields.is_complete:
                    refuse(node.span, f"this scenario has no `{key}`")
                raise SpecError([])
        name = self.scalar(fields.value("name"), "`name`")
        self._dt = self._frame_length(fields.value("dt") or defaults.value("dt"))
        self._has_sent = self._has_loaded = False
        ignored = self._ignored_calls(
            fields.value("ignore_calls") or defaults.value("ignore_calls")
        )
        steps = []
        for item in self.tree.items(fields.value("steps")):
            with self.recovering():
                steps.append(self._step(item))
                _refuse_ignored(steps[-1], ignored or ())
        may_print = fields.value("may_print") or defaults.value("may_print")
        return m.Scenario(
            name=" ".join(name.text.split()),
            steps=tuple(steps),
            given=tuple(self._assignments(fields.get("given"))),
            returns=self._results(fields.value("returns")),
            dt=self._dt,
            may_print=self.tree.boolean(may_print, "`may_print`"),
            ignored_calls=ignored,
            span=name.span,
        )

    def _ignored_calls(self, node: Node | None) -> tuple[str, ...] | None:
        if node:
            with self.recovering():
                return self.names(node, "call", [call.name for call in self.machine.calls])
        return None

    def _step(self, node: Node) -> m.Step:
        if isinstance(node, Scalar) and ":" not in node.text:
            if node.text not in _BARE_STEPS:
                help = f"a step is `start`, `stop`, or has one of the keys {', '.join(STEP_KEYS)}"
                refuse(node.span, f"{quoted(node.text)} is not a step", help)
            return _BARE_STEPS[node.text](span=node.span)
        fields = self.tree.fields(node, "a step", (*STEP_KEYS, "dt"), _SYNONYMS)
        entries = [entry for key, entry in fields.items() if key != "dt"]
        if not fields.is_complete:
            raise SpecError([])
        if len(entries) > 1:
            help = f"put `- ` before `{entries[1].key.text}`, to make it the next step"
            refuse(entries[1].key.span, "a step does one thing", help)
        if "dt" in fields and "run" not in fields:
            refuse(fields["dt"].key.span, "only a `run` step has a `dt`")
        if not entries:
            refuse(node.span, "this step is empty")

        entry, dt = entries[0], fields.value("dt")
        key, span = entry.key.text, entry.key.span
        if key == "run":
            return self._run(self.scalar(entry.value, "`run`"), self._frame_length(dt), span)
        if key == "returns":
            return m.Returns(self._results(entry.value), span=span)
        if key == "send":
            self._has_sent = True
            scalar = self.scalar(entry.value, "`send`")
            name = split_call(scalar)[0]
            if child := owner_of(self.machine, name.text):
                help = f"send what makes the parent call it, or test `{child}` beside its own spec"
                refuse(name.span, f"only the parent sends events to `{child}`", help)
            if any(event.name == name.text for event in self.machine.internal):
                help = "send the public event that leads to it, or move it to `events`"
                refuse(name.span, f"`{name.text}` is internal, so only the spec can send it", help)
            return m.Send(*self._invocation(scalar, "event", self.machine.events), span=span)
        if key in ("save", "load"):
            if not self.machine.saving:
                refuse(span, f"`{key}` needs a machine with saves", "give its spec `save: true`")
            self._has_loaded |= key == "load"
            file = self.scalar(entry.value, f"the file of `{key}`").text
            if "\0" in file:
                refuse(entry.value.span, "a file's name cannot hold a NUL")
            return m.Save(file, span=span) if key == "save" else m.Load(file, span=span)
        if key == "phase":
            scalar = self.scalar(entry.value, "`phase`")
            return m.RunPhase(*self._invocation(scalar, "phase", self.machine.phases), span=span)
        if key == "expect":
            checks = read_checks(self, entry.value)
            if not self._has_sent and any(isinstance(check, m.Taken) for check in checks):
                refuse(span, "`taken` tells of the last `send`, and there has been none")
            if not self._has_loaded and any(isinstance(check, m.Loaded) for check in checks):
                refuse(span, "`load` tells of the last `load` step, and there has been none")
            return m.Expect(checks, span=span)
        return m.Set(tuple(self._assignments(entry)), key == "set", span=span)

    def _invocation(
        self, scalar: Scalar, noun: str, signatures: Collection[Signature]
    ) -> tuple[str, tuple[Value, ...]]:
        name, arguments = self.call(scalar, noun, signatures, may_omit=False)
        return name, tuple(read_value(*each, self.machine) for each in arguments or ())

    def _run(self, scalar: Scalar, dt: float | None, span: Span) -> m.Step:
        if any(scalar.text.partition("(")[0] == phase.name for phase in self.machine.phases):
            refuse(scalar.span, "`run` is for frames and time", f"write `phase: {scalar.text}`")
        literal = parse_duration(scalar)
        if literal is None or not literal.unit:
            number = scalar.text if literal else "3"
            help = f"write `{number} frames`, `{number}s` or `{number}ms`"
            refuse(scalar.span, "`run` needs a number with a unit", help)
        if literal.unit == FRAMES:
            if literal.number.denominator != 1 or literal.number > m.MAX_FRAMES:
                refuse(scalar.span, f"frames must be a whole number up to {m.MAX_FRAMES:,}")
            return m.RunFrames(int(literal.number), dt, span=span)
        time = read_time(scalar, self.machine.clock)
        frame = m.frame_length(self.machine.clock, dt, self._dt)
        if not frame > 0:
            refuse(scalar.span, "time passes only if `dt` is above zero", "count frames instead")
        if time / frame > m.MAX_FRAMES:
            message = f"this would take more than {m.MAX_FRAMES:,} frames"
            refuse(scalar.span, message, "give the step a longer `dt`")
        return m.RunTime(time, dt, span=span)

    def _frame_length(self, node: Node | None) -> float | None:
        with self.recovering():
            if node:
                return read_time(self.scalar(node, "`dt`"), self.machine.clock, is_dt=True)
        return None

    def _assignments(self, entry: Entry | None) -> Iterator[m.Assign]:
        found = self.field_values(entry.value, f"`{entry.key.text}`") if entry else ()
        for field, typed in found:
            with self.recovering():
                if field.group == "state":
                    message = f"`{field.name}` is a state's own data, which a host cannot set"
                    refuse(typed.span, message, "send the events that lead to this value")
                if field.group == "show":
                    refuse(typed.span, f"`{field.name}` is set by the child's states")
                value = read_value(typed, field.vtype, self.machine, bare_text=True)
                yield m.Assign(field.name, value, span=typed.span)

    def _results(self, node: Node | None) -> dict[str, tuple[Value, ...]]:
        vtypes = {call.name: result_vtype(call) for call in self.machine.calls}
        results = {}
        for name, entry in self.tree.mapping(node, "`returns`").items():
            with self.recovering():
                vtype = vtypes[self.known(Text.of(entry.key), "call", vtypes)]
                if vtype is None:
                    refuse(entry.key.span, f"`{name}` returns nothing")
                results[name] = tuple(
                    read_value(Text.of(item), vtype, self.machine, bare_text=True)
                    for item in self.listed(entry.value, "result")
                )
        return results


def _refuse_ignored(step: m.Step, ignored: Collection[str]) -> None:
    checks = step.checks if isinstance(step, m.Expect) else ()
    for call in (call for check in checks if isinstance(check, m.Calls) for call in check.calls):
        if call.span and call.name in ignored:
            help = "remove it here, or give this scenario an `ignore_calls` without it"
            refuse(call.span, f"`{call.name}` is under `ignore_calls`, so it is never seen", help)
