"""Compiles machines once, for both the search and the replay of what it finds."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from statec.diagnostics import Span, SpecError, UsageError
from statec.model.c_types import core_words
from statec.model.machine import Machine
from statec.plan.plan import Plan
from statec.tools.family import family_of
from statec.tools.harness.build import (
    LINE_DRIVER,
    BuildError,
    Program,
    build_program,
    preprocessed_headers,
    with_driver,
)
from statec.tools.harness.session import Session
from statec.tools.harness.subject import Headers, Request, Subject
from statec.tools.harness.toolchain import Toolchain
from statec.tools.harness.value_types import Kind, ValueType, field_at
from statec.tools.harness.values import Expression, Value
from statec.tools.rewriting import each_changed
from statec.tools.scenario.model import Assign
from statec.tools.search.arithmetic import Number
from statec.tools.search.headers import (
    Externs,
    HeaderEnum,
    byte_typedefs,
    macro_probes,
    read_externs,
    used_enums,
)
from statec.tools.search.inlining import inlined_code
from statec.tools.search.outside import outside_writes, own_pointees
from statec.tools.search.tracing import Tracer
from statec.tools.spec_code import header_names, input_members, root_of

_SOURCES = sorted((Path(__file__).parent / "c").glob("*.c"))
_NUMBER = ValueType(Kind.NUMBER, None)


@dataclass(frozen=True, eq=False)
class Version:
    which: int  # its index among the machines of the build
    subject: Subject
    given: tuple[Assign, ...]
    header_values: Mapping[str, Number]  # the numbers that its headers define
    enums: tuple[HeaderEnum, ...]
    defaults: Mapping[str, Value]  # the compiled values of the inputs that have a default
    outside_fields: tuple[str, ...]  # the fields outside the machine that are part of a state
    externs: Externs


class SearchBuild:
    """The compiled versions. Raises BuildError or UsageError.

    `given` maps fields to the C values that they get before start. `headers` has an item for each
    plan.
    """

    def __init__(
        self,
        plans: Sequence[Plan],
        toolchain: Toolchain,
        folder: Path,
        given: Mapping[str, str] | None = None,
        headers: Sequence[Headers | None] = (),
    ) -> None:
        self._plans, self._toolchain, self._folder = plans, toolchain, folder
        self._headers = headers or [None] * len(plans)
        self._machines = machines = [family_of(plan.machine) for plan in plans]
        self._given = _assignments(machines, given or {})
        self._header_texts: dict[int, str] = {}
        self._enums = [self._find_enums(which) for which in range(len(plans))]
        self._from_headers = [self._header_names(which) for which in range(len(plans))]
        self._writes = _fixed_writes(machines)
        self._pointees = _pointees(machines)
        self._members = {
            k: v for machine in machines for k, v in input_members(inlined_code(machine)).items()
        }
        tracer = Tracer(machines if len(plans) > 1 else [])
        try:
            self.searcher = self._build(tracer)
        except BuildError:
            if not tracer.names:
                raise
            self.searcher = self._build(Tracer([]))  # a macro's argument may be no value

    @cached_property
    def replayer(self) -> Program:
        return with_driver(self.searcher, self._toolchain, [LINE_DRIVER], "player", "-O0")

    def version(self, which: int) -> Version:
        subject = _with_typedefs(self.searcher.subjects[which], self._header_texts.get(which, ""))
        values, defaults, fields = {}, {}, list(subject.fields)
        preset = {each.name for each in subject.machine.inputs if each.initial}
        inputs = (f for f in fields if f.group == "input" and f.writable)
        vague = [f for f in inputs if f.vtype.kind is Kind.NUMBER and f.name not in self._writes]
        if self._from_headers[which] or vague or preset:
            with Session(self.replayer, which=which) as session:
                now = session.look().fields
                defaults = {k: v for k, v in now.items() if root_of(k, subject.machine) in preset}
                values = {name.text: session.evaluate(name) for name in self._from_headers[which]}
                for f in vague:  # storing 0.5 shows whether a header's type is real or bool
                    session.set({f.name: 0.5}, setters=False)
                    value = session.look().fields[f.name]
                    if isinstance(value, float) or value == 1:
                        kind = Kind.REAL if isinstance(value, float) else Kind.BOOL
                        fields[fields.index(f)] = replace(f, vtype=replace(f.vtype, kind=kind))
                    elif ends := _narrow_ends(session, f.name):
                        fields[fields.index(f)] = replace(f, vtype=replace(f.vtype, ends=ends))
        kept = (f for f in fields if f.name in self._writes and f.writable)
        return Version(
            which,
            replace(subject, plan=self._plans[which], fields=tuple(fields)),
            self._given[which],
            {k: v for k, v in values.items() if isinstance(v, int | float)},
            self._enums[which],
            defaults,
            tuple(field.name for field in kept),
            self._read_externs(which),
        )

    def _find_enums(self, which: int) -> tuple[HeaderEnum, ...]:
        machine = self._machines[which]
        if not machine.includes:
            return ()
        request = Request(self._plans[which], headers=self._headers[which])
        text = preprocessed_headers(request, self._toolchain, self._folder / f"enums{which}")
        self._header_texts[which] = text
        return tuple(used_enums(machine, text))

    def _read_externs(self, which: int) -> Externs:
        machine = self._machines[which]
        if not machine.externs:
            return Externs()
        request = Request(self._plans[which], headers=self._headers[which])
        folder, probes = self._folder / f"externs{which}", macro_probes(machine)
        return read_externs(machine, preprocessed_headers(request, self._toolchain, folder, probes))

    def _header_names(self, which: int) -> list[Expression]:
        machine = self._machines[which]
        spans = {text: name.span for text, name in header_names(machine).items()}
        spans |= {name: machine.span for enum in self._enums[which] for name in enum.members}
        return [Expression(text, _NUMBER, span) for text, span in spans.items()]

    def _build(self, tracer: Tracer) -> Program:
        """Drops the members and names from headers that the compiler refuses, and tries again."""
        while True:
            requests = [self._request(which, tracer) for which in range(len(self._plans))]
            try:
                return build_program(requests, self._toolchain, self._folder, _SOURCES, ["-O2"])
            except SpecError as error:
                refused = {diagnostic.span for diagnostic in error.diagnostics}
                names = (each.span for names in self._from_headers for each in names)
                if refused.isdisjoint({*self._members.values(), *self._writes.values(), *names}):
                    first = error.diagnostics[0]
                    raise UsageError(f"--given: {first.message}: {first.help}") from error
            self._members = {path: at for path, at in self._members.items() if at not in refused}
            self._writes = {path: at for path, at in self._writes.items() if at not in refused}
            self._from_headers = [
                [e for e in es if e.span not in refused] for es in self._from_headers
            ]

    def _request(self, which: int, tracer: Tracer) -> Request:
        plan, machine, given = self._plans[which], self._machines[which], self._given[which]
        values = [each.value for each in given if isinstance(each.value, Expression)]
        inputs = {each.name for each in machine.inputs}
        roots = {*machine.externs, *(each.name for each in machine.fields)}
        paths: list[tuple[str, Span | None]] = [(each.field, None) for each in given]
        paths += [
            (path, at) for path, at in self._members.items() if root_of(path, machine) in inputs
        ]
        paths += [
            (path, at) for path, at in self._writes.items() if root_of(path, machine) in roots
        ]
        return Request(
            tracer.traced(plan),
            tuple(paths),
            (*values, *self._from_headers[which]),
            pointees=self._pointees,
            traced=tracer.names,
            headers=self._headers[which],
        )


def _narrow_ends(session: Session, field: str) -> tuple[int, int] | None:
    """The range of a field of eight bits or fewer, such as a bit-field. Otherwise None.

    It stores each power of two in turn, until one does not come back.
    """
    for bit in (1 << n for n in range(9)):
        session.set({field: bit}, setters=False)
        if (kept := session.look().fields[field]) != bit:
            return (0, bit - 1) if kept == 0 else (-bit, bit - 1) if bit < 256 else None
    return None


def _with_typedefs(subject: Subject, headers: str) -> Subject:
    """Gives a range to each parameter and result whose type is a typedef for a byte."""
    known = byte_typedefs(headers)

    def told(vtype: ValueType) -> ValueType:
        is_named = vtype.kind is Kind.NUMBER and vtype.type
        ends = known.get(core_words(vtype.type)[-1]) if is_named and vtype.type else None
        return replace(vtype, ends=ends)

    return replace(
        subject,
        parameters={name: tuple(map(told, own)) for name, own in subject.parameters.items()},
        phases={name: tuple(map(told, own)) for name, own in subject.phases.items()},
        results={name: vtype and told(vtype) for name, vtype in subject.results.items()},
    )


def _fixed_writes(machines: Sequence[Machine]) -> dict[str, Span]:
    writes = [pair for machine in machines for pair in outside_writes(machine).items()]
    moving = {path for path, (_, is_fixed) in writes if not is_fixed}
    return {path: place.span for path, (place, _) in writes if path not in moving}


def _pointees(machines: Sequence[Machine]) -> frozenset[tuple[str, int]]:
    """The pointer arguments that are safe to read through: they always point into the machine."""
    sites = [pair for machine in machines for pair in own_pointees(machine).items()]
    unfit = {
        (call.name, position)
        for machine in machines
        for call in machine.calls
        for position, p in enumerate(call.parameters)
        if p.type.pointer != "*" or core_words(p.type) in (["void"], ["char"])
    }
    unfit.update(key for key, is_own in sites if not is_own)
    return frozenset(key for key, _ in sites if key not in unfit)


def without_invariants(plan: Plan) -> Plan:
    """The plan for a comparison. A host cannot see invariants, and a broken one ends a replay."""

    def stripped(machine: Machine) -> Machine:
        states = {name: replace(state, invariants=()) for name, state in machine.states.items()}
        return replace(machine, states=states)

    return each_changed(plan, stripped)


def _assignments(machines: Sequence[Machine], given: Mapping[str, str]) -> list[tuple[Assign, ...]]:
    found: list[list[Assign]] = [[] for _ in machines]
    for path, text in given.items():
        for machine, assignments in zip(machines, found, strict=True):
            try:
                field = field_at(machine, path)
            except KeyError:
                continue  # another version may have it
            except ValueError as error:
                raise UsageError(f"--given {path}: {error}") from error
            if field.group == "state":
                raise UsageError(f"--given {path}: a host cannot set a state's own data")
            if field.group == "show":
                raise UsageError(f"--given {path}: a child's states set its flags")
            assignments.append(Assign(path, Expression(text, field.vtype)))
        if not any(each.field == path for assignments in found for each in assignments):
            raise UsageError(f"--given: there is no input or data field `{path}`")
    return list(map(tuple, found))
