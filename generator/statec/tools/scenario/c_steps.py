"""Writes a scenario as a C function, in the terms of c/statec_scenarios.h."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from statec.cgen.text import c_string, string, without_trigraphs
from statec.diagnostics import UsageError, refuse
from statec.model.machine import ROOT, qualified
from statec.plan.names import Names
from statec.tools.family import owner_of
from statec.tools.harness.log import FAULTS, LOAD_RESULTS
from statec.tools.harness.subject import Subject
from statec.tools.harness.value_types import ArgumentMember, Kind, ValueType, event_type_owner
from statec.tools.harness.values import EventType, Expression, Value
from statec.tools.saves.files import read_save_file
from statec.tools.scenario import model as m
from statec.tools.scenario.writer import step_lines

_WHOLE = "a struct or an array cannot be compared whole"


class ScenarioWriter:
    def __init__(self, subject: Subject) -> None:
        self._subject = subject
        self._machine = subject.machine
        self._count = 0  # of the arrays and the tests of calls, which are named by number
        self._saves: dict[Path, str] = {}  # C for what a file holds

    def functions(self, scenario: m.Scenario, name: str) -> Iterator[str]:
        """The lines of its function, after those that test its calls. Raises SpecError."""
        steps, calls_by_number = scenario.steps_to_run, list(self._subject.results)
        ignored = map(calls_by_number.index, scenario.ignored_calls or ())
        body = [f"statec_test_ignore({number});" for number in ignored]
        for index, step in enumerate(steps):
            if index == 0 or isinstance(steps[index - 1], m.Expect):
                coming = next((s.checks for s in steps[index:] if isinstance(s, m.Expect)), ())
                test = "NULL"
                if calls := next((c for c in coming if isinstance(c, m.Calls)), None):
                    test = self._name("calls")
                    yield from self._call_test(test, calls)
                body.append(f"statec_test_watch({test});")
            following = steps[index + 1] if index + 1 < len(steps) else None
            checks = following.checks if isinstance(following, m.Expect) else ()
            if isinstance(step, m.Save | m.Load):
                yield from self._save_storage(step)
            if isinstance(step, m.Expect):
                body += (line for check in step.checks for line in self._check(check))
            elif lines := list(self._action(step, scenario.dt, checks)):
                may_fault = _bool(any(isinstance(check, m.Faults) for check in checks))
                body += [*lines, f"statec_test_done({_line(step)}, {may_fault});"]
        yield from (f"static void {name}(void)", "{", *(f"    {line}" for line in body), "}", "")

    def _name(self, word: str) -> str:
        self._count += 1
        return f"statec_{word}_{self._count}"

    def _save_storage(self, step: m.Save | m.Load) -> Iterator[str]:
        """Declares a save's storage. A new save is kept in memory, and a stored one compiled in."""
        if isinstance(step, m.Save):
            name = self._saves[step.path] = self._name("save")
            size = self._subject.plan.names.constant("save_size")
            yield from (
                f"static unsigned char {name}_bytes[{size}];",
                f"static HarnessValue {name};",
            )
        elif step.path not in self._saves:
            try:
                save = read_save_file(step.path)
            except UsageError as error:
                refuse(step.span or self._machine.span, str(error))
            name = self._name("save")
            self._saves[step.path] = f"harness_memory(HARNESS_BYTES, {name}, {len(save)})"
            yield f"static const unsigned char {name}[] = {{{', '.join(map(str, save)) or 0}}};"

    def _action(self, step: m.Action, dt: float | None, checks: Sequence[m.Check]) -> Iterator[str]:
        """The C for one step. `checks` are those of an `expect` right after it."""
        subject = self._subject
        match step:
            case m.Start() | m.Stop():
                yield f"statec_test_{'start' if isinstance(step, m.Start) else 'stop'}();"
            case m.RunFrames() | m.RunTime():
                for frames, length in m.frames_of(step, self._machine.clock, dt):
                    yield f"statec_test_run({frames}, {float(length)!r});"
            case m.Set():
                stores = []
                for each in step.assignments:
                    field = subject.fields[number := subject.field_numbers[each.field]]
                    if not field.writable:
                        message = f"`{each.field}` cannot be set: it is const, or is not a number"
                        refuse(each.span or self._machine.span, message)
                    stores.append((step.setters and field.has_setter, number, each.value))
                for has_setter, number, value in sorted(stores, key=lambda store: store[0]):
                    yield f"statec_test_store({number}, {self._value(value)}, {_bool(has_setter)});"
            case m.Returns():
                for call, results in step.results.items():
                    number, name = list(subject.results).index(call), self._name("results")
                    yield self._array(name, results)
                    yield f"statec_test_returns({number}, {name}, {len(results)});"
            case m.Send() | m.RunPhase():
                if isinstance(step, m.Send):
                    call = f"statec_test_send({list(subject.parameters).index(step.event)}"
                else:
                    call = f"statec_test_phase({list(subject.phases).index(step.phase)}"
                if step.arguments:
                    yield f"{{ {self._array('statec_arguments', step.arguments)}"
                    yield f"  {call}, statec_arguments); }}"
                else:
                    yield f"{call}, NULL);"
            case m.Save():
                name = self._saves[step.path]
                yield f"{name} = statec_test_save({_line(step)}, {name}_bytes);"
            case m.Load():
                may_refuse = _bool(any(isinstance(check, m.Loaded) for check in checks))
                yield f"statec_test_load({_line(step)}, {self._saves[step.path]}, {may_refuse});"

    def _array(self, name: str, values: Sequence[Value]) -> str:
        return f"const HarnessValue {name}[] = {{{', '.join(map(self._value, values or [None]))}}};"

    def _value(self, value: Value) -> str:
        match value:
            case Expression():
                return f"statec_adapt_expression({list(self._subject.expressions).index(value)})"
            case int():
                kind = "HARNESS_SIGNED" if value < 2**63 else "HARNESS_UNSIGNED"
                digits = f"{int(value)}U" if value >= 0 else f"0ULL - {-value}U"
                return f"harness_integer({kind}, {digits})"
            case float() if math.isfinite(value):
                return f"harness_real(HARNESS_DOUBLE, {float(value)!r})"
            case float():
                sign = (value > 0) - (value < 0)
                return f"harness_real(HARNESS_DOUBLE, statec_test_over_zero({sign}))"
            case str():
                text = without_trigraphs(c_string(value))
                return f"harness_memory(HARNESS_TEXT, {text}, UINT32_MAX)"
        return "harness_none()"

    def _ends(self, pattern: m.Pattern) -> str:
        assert not isinstance(pattern, m.Wildcard | m.Members)
        ends = (pattern.low, pattern.high) if isinstance(pattern, m.Between) else (pattern, pattern)
        return ", ".join(map(self._value, ends))

    def _check(self, check: m.Check) -> Iterator[str]:
        subject = self._subject
        text = step_lines(m.Expect((check,)), self._machine.clock)[1].strip()
        head = f"{_line(check)}, {string(text)}"
        match check:
            case m.Holds():
                field = subject.fields[number := subject.field_numbers[check.field]]
                if field.owner != ROOT:
                    yield f"statec_test_expect({head}, {self._in(field.owner)});"
                if check.pattern is m.Wildcard.ANY:
                    return
                if field.vtype.kind is Kind.OPAQUE:
                    refuse(check.span or self._machine.span, _WHOLE)
                compared = f"statec_test_field({number}), {self._ends(check.pattern)}"
            case m.Remaining():
                number = self._timers()[check.timer]
                compared = f"statec_test_remaining({number}), {self._ends(check.left)}"
            case m.NextDue():
                compared = f"statec_test_next_due(), {self._ends(check.time)}"
            case _:
                yield f"statec_test_expect({head}, {' && '.join(self._tests(check)) or 'true'});"
                return
        yield f"statec_test_expect_value({head}, {compared});"

    def _tests(self, check: m.Check) -> Iterator[str]:
        """As `compare` in checks.py."""
        machine, states = self._machine, self._subject.states
        match check:
            case m.InStates() if check.states:
                yield from map(self._in, check.states)
            case m.InStates() | m.NotInStates():
                yield from (f"!{self._in(name)}" for name in check.states or machine.root.children)
            case m.Shows():
                for number, flag in enumerate(machine.show_flags):
                    yield f"{'' if flag in check.flags else '!'}statec_test_flag({number})"
            case m.Running():
                for key, number in self._timers().items():
                    if owner_of(machine, key) in self._owners(check.timers):
                        yield f"{'' if key in check.timers else '!'}statec_test_running({number})"
            case m.Covered() if check.states:
                for name in check.states:
                    inside = (n for n in states if n == name or machine.is_inside(n, name))
                    yield f"{self._covered(inside, 0)} != 0"
            case m.Stack() | m.Covered():
                for owner in self._owners(check.states):
                    own = [name for name in states if owner_of(machine, name) == owner]
                    wanted = (states.index(name) for name in check.states if name in own)
                    for place, number in enumerate([*wanted, 0]):
                        yield f"{self._covered(own, place)} == {number}"
            case m.Faults():
                for number, (path, _) in enumerate(self._subject.members):
                    raised = (n for n, f in enumerate(FAULTS) if qualified(path, f) in check.faults)
                    yield f"statec_test_faults({number}) == {sum(1 << n for n in raised)}"
            case m.Loaded():
                yield f"statec_test_loaded() == {LOAD_RESULTS.index(check.result)}"
            case m.Taken():
                yield f"{'' if check.taken else '!'}statec_test_taken()"
            case m.Calls():
                yield f"statec_test_called({len(check.calls)})"
            case _:
                refuse(check.span or machine.span, "--emit-c cannot write this check as C")

    def _in(self, state: str) -> str:
        return f"statec_test_in({self._subject.states.index(state)})"

    def _timers(self) -> dict[str, int]:
        named = enumerate(self._subject.named_timers, len(self._subject.timers))
        return {timer.key: number for number, timer in named}

    def _owners(self, names: Iterable[str]) -> list[str]:
        """The machines that a list speaks for: the parent, and each child that it names."""
        return sorted({ROOT, *(owner_of(self._machine, name) for name in names)})

    def _covered(self, among: Iterable[str], place: int) -> str:
        numbers = [self._subject.states.index(name) for name in among]
        return f"statec_test_covered_at({min(numbers)}, {max(numbers)}, {place})"

    def _call_test(self, name: str, check: m.Calls) -> Iterator[str]:
        parameters = "unsigned statec_n, unsigned statec_call, const HarnessValue *statec_values"
        yield from (f"static bool {name}({parameters})", "{", "    switch (statec_n) {")
        for place, call in enumerate(check.calls):
            number = list(self._subject.results).index(call.name)
            tests = " && ".join([f"statec_call == {number}", *self._argument_tests(call)])
            yield f"    case {place}: return {tests};"
        yield from ("    default: return false;", "    }", "}", "")

    def _argument_tests(self, call: m.CallPattern) -> Iterator[str]:
        vtypes, members = self._subject.arguments[call.name], self._subject.members_of(call.name)
        for position, pattern in enumerate(call.arguments or ()):
            if isinstance(pattern, m.Members):
                for path, each in pattern.patterns.items():
                    index = len(vtypes) + members.index(ArgumentMember(call.name, position, path))
                    if each is not m.Wildcard.ANY:
                        yield f"statec_test_matches(statec_values[{index}], {self._ends(each)})"
            elif pattern is not m.Wildcard.ANY:
                if vtypes[position].kind is Kind.OPAQUE:
                    refuse(call.span or self._machine.span, _WHOLE)
                ends = self._event_name(pattern, vtypes[position]) or self._ends(pattern)
                yield f"statec_test_matches(statec_values[{position}], {ends})"

    def _event_name(self, pattern: m.Pattern, vtype: ValueType) -> str | None:
        """C for an expected event's name, since the adapter passes events by name."""
        owner = event_type_owner(self._machine, vtype)
        if not owner or not isinstance(pattern, int | Expression):
            return None
        if isinstance(pattern, EventType):
            return self._ends(pattern.name)
        number = f"({owner.name}EventType){self._value(pattern)}.as.integer"
        name = f"{Names(owner.name).function('event_name')}({number})"
        return f"harness_memory(HARNESS_TEXT, {name}, UINT32_MAX), harness_none()"


def _line(item: m.Located) -> int:
    return item.span.line if item.span else 0


def _bool(value: bool) -> str:
    return str(value).lower()
