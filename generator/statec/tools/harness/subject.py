"""A machine as the harness numbers it, with what only the compiler can tell about its types."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property

from statec.diagnostics import Diagnostic, Span, SpecError
from statec.model.machine import Invariant, Machine, NamedTimer, State
from statec.plan.plan import Plan
from statec.plan.timers import Timer
from statec.syntax.problems import quoted
from statec.tools.family import family_of
from statec.tools.harness.conversions import FamilyPrinter, expression_code, place_code
from statec.tools.harness.members import Member, members_of
from statec.tools.harness.value_types import (
    ArgumentMember,
    Field,
    Kind,
    ValueType,
    declared_fields,
    field_at,
    parameter_vtypes,
    result_vtype,
    vtype_of,
)
from statec.tools.harness.values import Expression
from statec.tools.spec_code import root_of

# Compiles C statements that may use `self`, and returns the compiler's complaint, if any.
Trial = Callable[[str], str | None]


@dataclass(frozen=True)
class Headers:
    """Files to include in place of those on the disk. All paths start at one imagined folder."""

    files: Mapping[str, bytes]
    folders: tuple[str, ...]  # to search, in order


@dataclass(frozen=True)
class Request:
    """A machine to compile, and what to make reachable beyond its declared fields."""

    plan: Plan
    paths: tuple[tuple[str, Span | None], ...] = ()  # such as `pos.x`, and where each was typed
    expressions: tuple[Expression, ...] = ()
    argument_members: tuple[tuple[ArgumentMember, Span | None], ...] = ()
    pointees: frozenset[tuple[str, int]] = frozenset()  # arguments to read through, by position
    traced: tuple[str, ...] = ()  # extern functions, as the plan's HARNESS_TRACE numbers them
    headers: Headers | None = None


@dataclass(frozen=True, eq=False)
class Subject:
    """A compiled machine's parts. The index of each item is its number in the C interface."""

    plan: Plan
    fields: tuple[Field, ...]
    parameters: Mapping[str, tuple[ValueType, ...]]  # by event
    phases: Mapping[str, tuple[ValueType, ...]]  # their parameters
    arguments: Mapping[str, tuple[ValueType, ...]]  # by host call
    results: Mapping[str, ValueType | None]  # by host call
    expressions: Mapping[Expression, ValueType]
    argument_members: tuple[ArgumentMember, ...] = ()
    pointees: frozenset[tuple[str, int]] = frozenset()
    traced: tuple[str, ...] = ()  # numbered on from the host calls

    @cached_property
    def machine(self) -> Machine:
        """The machine with its descendants' parts. `plan.machine` is the parent alone."""
        return family_of(self.plan.machine)

    @cached_property
    def members(self) -> list[Member]:
        return members_of(self.plan)

    @cached_property
    def states(self) -> tuple[str, ...]:
        """The names of the states. ROOT is number 0."""
        return tuple(self.machine.states)

    @cached_property
    def timers(self) -> tuple[Timer, ...]:
        timers, first = list[Timer](), 0
        for _, plan in self.members:
            timers += (
                replace(timer, transition=self.machine.transitions[first + t.number])
                for t, timer in plan.timers.by_transition.items()
            )
            first += len(plan.machine.transitions)
        return tuple(timers)

    @cached_property
    def named_timers(self) -> tuple[NamedTimer, ...]:
        """The named timers, whose numbers follow those of `timers`."""
        return tuple(self.machine.timers.values())

    @cached_property
    def invariants(self) -> tuple[tuple[State, Invariant], ...]:
        return tuple((s, each) for s in self.machine.states.values() for each in s.invariants)

    @cached_property
    def field_numbers(self) -> Mapping[str, int]:
        return {field.name: number for number, field in enumerate(self.fields)}

    def members_of(self, call: str) -> list[ArgumentMember]:
        """The struct members that a call reports after its own arguments."""
        return [member for member in self.argument_members if member.call == call]


def examine(request: Request, trial: Trial) -> Subject:
    """Raises SpecError for a path or an expression that is not sound C."""
    machine, trial = family_of(request.plan.machine), cache(trial)
    printer = FamilyPrinter(request.plan)

    def settled(vtype: ValueType) -> ValueType:
        if vtype.kind is not Kind.UNKNOWN:
            return vtype
        if vtype.type is None:
            return replace(vtype, kind=Kind.NUMBER)
        declaration = printer.declaration(vtype.type, "x")
        is_opaque = trial(f"static {declaration}; HARNESS_REQUIRE_NUMBER(x);")
        return replace(vtype, kind=Kind.OPAQUE if is_opaque else Kind.NUMBER)

    fields = {field.name: field for field in declared_fields(machine)}
    first_spans = dict(reversed(request.paths))
    paths = {path: first_spans[path] for path, _ in request.paths if path not in fields}
    fields |= {path: field_at(machine, path, externs=True) for path in paths}
    expressions = {each: settled(each.vtype) for each in request.expressions}
    claims = [(path, span, _reach(request.plan, fields[path])) for path, span in paths.items()]
    claims += [
        (each.text, each.span, expression_code(request.plan, each.text, vtype))
        for each, vtype in expressions.items()
    ]
    calls = {call.name: call for call in machine.calls}
    for member, span in request.argument_members:
        parameter = calls[member.call].parameters[member.position]
        whole = printer.declaration(vtype_of(parameter.type).type or parameter.type, "x")
        claims.append(
            (member.path, span, f"static {whole}; HARNESS_REQUIRE_NUMBER(x{member.path});")
        )
    _require(machine, claims, trial)
    return Subject(
        plan=request.plan,
        fields=tuple(
            replace(f, vtype=settled(f.vtype)) if f.vtype.type else _member(request.plan, f, trial)
            for f in fields.values()
        ),
        parameters={e.name: tuple(map(settled, parameter_vtypes(e))) for e in machine.events},
        phases={p.name: tuple(map(settled, parameter_vtypes(p))) for p in machine.phases},
        arguments={k.name: tuple(map(settled, parameter_vtypes(k))) for k in machine.calls},
        results={k.name: (vtype := result_vtype(k)) and settled(vtype) for k in machine.calls},
        expressions=expressions,
        pointees=request.pointees,
        traced=request.traced,
        argument_members=tuple(dict(request.argument_members)),
    )


def _reach(plan: Plan, field: Field) -> str:
    """C that compiles only if the field exists. A macro is refused: it may be a register."""
    root = root_of(field.name)
    no_macro = f"\n#ifdef {root}\n#error\n#endif\n" if field.group == "extern" else ""
    return f"{no_macro}(void)({place_code(plan, field)});"


def _member(plan: Plan, field: Field, trial: Trial) -> Field:
    place = place_code(plan, field)
    for writable, store in ((True, f"{place} = {place};"), (False, "")):
        if trial(f"HARNESS_REQUIRE_NUMBER({place}); {store}") is None:
            is_other = trial(f"HARNESS_REQUIRE_BOOL({place});")
            kind = Kind.NUMBER if is_other else Kind.BOOL
            return replace(field, vtype=ValueType(kind, None), writable=writable and field.writable)
    return replace(field, vtype=ValueType(Kind.OPAQUE, None), writable=False)


def _require(
    machine: Machine, claims: Iterable[tuple[str, Span | None, str]], trial: Trial
) -> None:
    """Raises SpecError for each claim whose C does not compile. It first tries all at once."""
    blocks = [(text, span, f"{{ {code} }}\n") for text, span, code in claims]
    if not blocks or trial("".join(code for _, _, code in blocks)) is None:
        return
    if trial("") is not None:
        return  # the header itself does not compile, which the build will report
    errors = []
    for text, span, code in blocks:
        if complaint := trial(code):
            first = next((line for line in complaint.splitlines() if "error" in line), complaint)
            message = f"the C compiler does not accept {quoted(text)} here"
            errors.append(Diagnostic(span or machine.span, message, first.split("error: ")[-1]))
    if errors:
        raise SpecError(errors)
