"""The C that turns a place's value into a HarnessValue, and back."""

from __future__ import annotations

import re

from statec.emit.expressions import ExpressionPrinter
from statec.model.machine import ROOT
from statec.plan.plan import Plan
from statec.syntax import c_ast as c
from statec.tools.family import family_of
from statec.tools.harness.members import locate
from statec.tools.harness.value_types import Field, Kind, ValueType

_PATH = re.compile(r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|(?:\.|->)?\w[\w.]*""")


class FamilyPrinter(ExpressionPrinter):
    """Prints types whose array sizes may name a child's constant."""

    def name(self, node: c.Name) -> str:
        if node.binding is c.Binding.CONSTANT:
            return _constant_code(self._plan, node.text)
        return super().name(node)


def _constant_code(plan: Plan, name: str) -> str:
    member, own = locate(plan, name)
    return member.plan.names.constant(own)


def place_code(plan: Plan, field: Field) -> str:
    if field.group == "extern":
        return field.name
    if field.group == "state":
        member, state = locate(plan, field.owner)
        return member.plan.layout.local(state, field.own_name, member.pointer())
    member, name = locate(plan, field.name)
    return f"{member.pointer()}->{name}" if member.path else f"self->{field.group}.{name}"


def active_code(plan: Plan, state: str) -> str:
    member, own = locate(plan, state)
    if own == ROOT:
        return f"{member.call('state')} != {member.plan.names.no_state}"
    return member.call("is_in", member.plan.names.state(own))


def read_code(vtype: ValueType, place: str) -> str:
    """A C expression that reads the place as a HarnessValue."""
    match vtype.kind:
        case Kind.TEXT:
            return f"harness_memory(HARNESS_TEXT, (const void *)({place}), UINT32_MAX)"
        case Kind.CHARS:
            return f"harness_memory(HARNESS_TEXT, (const void *)({place}), sizeof({place}))"
        case Kind.POINTER:
            return f"harness_memory(HARNESS_POINTER, (const void *)({place}), 0)"
        case Kind.OPAQUE:
            return f"harness_memory(HARNESS_BYTES, (const void *)&{place}, sizeof({place}))"
    return f"HARNESS_NUMBER({place})"


def store_code(vtype: ValueType, place: str, value: str) -> str:
    """A C statement that stores a HarnessValue in the place."""
    if vtype.kind in (Kind.TEXT, Kind.POINTER):
        return f"HARNESS_STORE_POINTER({place}, {value});"
    if vtype.kind in (Kind.CHARS, Kind.OPAQUE):
        return f"harness_store_bytes((void *)&{place}, sizeof({place}), {value});"
    return f"HARNESS_STORE_NUMBER({place}, {value});"


def local_code(plan: Plan, vtype: ValueType, name: str, value: str) -> str:
    """Declares a local variable that holds a HarnessValue's content."""
    assert vtype.type
    return f"{FamilyPrinter(plan).declaration(vtype.type, name)}; {store_code(vtype, name, value)}"


def expression_code(plan: Plan, text: str, vtype: ValueType) -> str:
    """Statements that return the value of C which may name the spec's constants."""
    constants = {k.name: _constant_code(plan, k.name) for k in family_of(plan.machine).constants}

    def in_c(path: re.Match[str]) -> str:
        name = next((k for k in constants if f"{path[0]}.".startswith(f"{k}.")), None)
        return constants[name] + path[0][len(name) :] if name else path[0]

    text = _PATH.sub(in_c, text)
    if vtype.type is None:
        return f"return HARNESS_NUMBER(({text}));"
    if vtype.kind is Kind.CHARS:
        return f"return {read_code(ValueType(Kind.TEXT, None), text)};"
    declare = FamilyPrinter(plan).declaration
    return (
        f"static {declare(vtype.type, 'statec_kept')}; "
        f"{declare(vtype.type, 'statec_new')} = {text}; "
        "memcpy((void *)&statec_kept, (const void *)&statec_new, sizeof statec_kept); "
        f"return {read_code(vtype, 'statec_kept')};"
    )
