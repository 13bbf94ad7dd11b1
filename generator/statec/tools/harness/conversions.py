"""The C that turns a place's value into a HarnessValue, and back."""

from __future__ import annotations

import re

from statec.emit.expressions import ExpressionPrinter
from statec.model.machine import ROOT
from statec.plan.plan import Plan
from statec.tools.harness.value_types import Field, Kind, ValueType

_WORD = re.compile(r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|(?:\.|->)?\w+""")


def place_code(plan: Plan, field: Field) -> str:
    if field.group == "state":
        return plan.layout.local(field.owner, field.own_name)
    return field.name if field.group == "extern" else f"self->{field.group}.{field.name}"


def active_code(plan: Plan, state: str) -> str:
    if state == ROOT:
        return f"{plan.names.function('state')}(self) != {plan.names.no_state}"
    return f"{plan.names.function('is_in')}(self, {plan.names.state(state)})"


def read_code(vtype: ValueType, place: str) -> str:
    """An expression."""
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
    """A statement."""
    if vtype.kind in (Kind.TEXT, Kind.POINTER):
        return f"HARNESS_STORE_POINTER({place}, {value});"
    if vtype.kind in (Kind.CHARS, Kind.OPAQUE):
        return f"harness_store_bytes((void *)&{place}, sizeof({place}), {value});"
    return f"HARNESS_STORE_NUMBER({place}, {value});"


def local_code(plan: Plan, vtype: ValueType, name: str, value: str) -> str:
    """Declares a local variable that holds a HarnessValue's content."""
    assert vtype.type
    return (
        f"{ExpressionPrinter(plan).declaration(vtype.type, name)}; {store_code(vtype, name, value)}"
    )


def expression_code(plan: Plan, text: str, vtype: ValueType) -> str:
    """Statements that return the value of C which may name the spec's constants."""
    constants = {k.name: plan.names.constant(k.name) for k in plan.machine.constants}
    text = _WORD.sub(lambda word: constants.get(word[0], word[0]), text)
    if vtype.type is None:
        return f"return HARNESS_NUMBER(({text}));"
    if vtype.kind is Kind.CHARS:
        return f"return {read_code(ValueType(Kind.TEXT, None), text)};"
    declare = ExpressionPrinter(plan).declaration
    return (
        f"static {declare(vtype.type, 'statec_kept')}; "
        f"{declare(vtype.type, 'statec_new')} = {text}; "
        "memcpy((void *)&statec_kept, (const void *)&statec_new, sizeof statec_kept); "
        f"return {read_code(vtype, 'statec_kept')};"
    )
