"""The types of fields and their parts, parameters and results, as the harness sees them."""

from __future__ import annotations

import itertools
import math
import operator
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import Literal

from statec.model.c_types import core_words, is_void, without_const
from statec.model.machine import ROOT, Machine, Signature, State, qualified
from statec.syntax import c_ast as c
from statec.syntax.c_words import STANDARD_TYPES, TYPE_KEYWORDS, pascal
from statec.tools.family import owner_of
from statec.tools.spec_code import root_of
from statec.tools.state_paths import states_named

MAX_ELEMENTS = 64  # a larger array is one opaque field, whose elements can be asked for by name
PATH = re.compile(r"([A-Za-z_]\w*)((?:\[(?:0|[1-9]\d{0,8})\]|(?:\.|->)[A-Za-z_]\w*)*)", re.ASCII)

_OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul}

# "state" is a state's own data, "show" a child's flag, and "extern" a variable outside the machine.
Group = Literal["input", "data", "state", "show", "extern"]


class Kind(Enum):
    BOOL = "true or false"
    INTEGER = "a whole number"
    REAL = "a number"
    NUMBER = "a number or an enum"  # of a type from the user's headers
    TEXT = "text"  # const char *
    CHARS = "text in an array"
    POINTER = "a pointer"
    OPAQUE = "a struct or an array"
    UNKNOWN = "a value"  # only the compiler can tell; a built Subject has none

    @property
    def is_number(self) -> bool:
        return self in (Kind.BOOL, Kind.INTEGER, Kind.REAL, Kind.NUMBER)

    @property
    def is_text(self) -> bool:
        return self in (Kind.TEXT, Kind.CHARS)


@dataclass(frozen=True)
class ValueType:
    kind: Kind
    type: c.CType | None  # None for a member of the user's struct
    # Its range, if a search has found that a type from a header is narrow.
    ends: tuple[int, int] | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Field:
    """An input or data field, or a part of one: `hp`, `items[2]`, `pos.x`, `world->alarm`.

    A state's own data follows the name of its state: `Probe.tries`. A child's is `gun.data.shots`.
    """

    name: str
    group: Group
    vtype: ValueType
    has_setter: bool = False
    writable: bool = True
    owner: str = ROOT  # the state whose data it is

    @property
    def own_name(self) -> str:
        return self.name.removeprefix(qualified(self.owner, ""))


@dataclass(frozen=True)
class ArgumentMember:
    """A number inside a struct that a host call is given."""

    call: str
    position: int
    path: str  # such as `.vel.y`


def vtype_of(ctype: c.CType) -> ValueType:
    return ValueType(_kind(ctype), ctype if ctype.dimensions else without_const(ctype))


def parameter_vtypes(signature: Signature) -> list[ValueType]:
    return [vtype_of(_decayed(parameter.type)) for parameter in signature.parameters]


def result_vtype(call: Signature) -> ValueType | None:
    return vtype_of(call.result) if call.result and not is_void(call.result) else None


def event_type_owner(family: Machine, vtype: ValueType) -> Machine | None:
    """The machine, or the descendant, whose NameEventType this is."""
    ctype = vtype.type
    if not ctype or ctype.pointer or ctype.dimensions:
        return None
    machines = (family, *(child.machine for child in family.children.values()))
    return next((m for m in machines if core_words(ctype) == [f"{pascal(m.name)}EventType"]), None)


def integer_range(ctype: c.CType, *, everywhere: bool) -> tuple[int, int]:
    """The type's range: on every 32-bit and 64-bit system if `everywhere`, or else on some."""
    words = core_words(ctype)
    if words == ["char"]:
        return (0, 127) if everywhere else (-128, 255)
    if sized := re.fullmatch(r"u?int(_least|_fast)?(\d+)_t", words[0]):
        bits = int(sized[2]) if everywhere or not sized[1] else 64
    elif words.count("long") == 2 or words[0].endswith("intmax_t"):
        bits = 64
    else:
        varying = 32 if everywhere else 64
        widths = {"char": 8, "short": 16, "long": varying, "int": 32, "signed": 32, "unsigned": 32}
        bits = next((width for word, width in widths.items() if word in words), varying)
    if "unsigned" in words or words[0].startswith(("uint", "size_t")):
        return 0, 2**bits - 1
    return -(2 ** (bits - 1)), 2 ** (bits - 1) - 1


def exact_range(vtype: ValueType) -> tuple[int, int] | None:
    """The whole numbers that it can hold unchanged on some system, if the spec tells."""
    if vtype.kind is Kind.BOOL:
        return 0, 1
    if vtype.type and vtype.kind is Kind.REAL:
        largest = 2**24 if "float" in core_words(vtype.type) else 2**53
        return -largest, largest
    if vtype.type and vtype.kind is Kind.INTEGER:
        return integer_range(vtype.type, everywhere=False)
    return None


def _decayed(ctype: c.CType) -> c.CType:
    if len(ctype.dimensions) > 1:
        return replace(ctype, base="void", pointer="*", dimensions=())
    return replace(ctype, pointer=f"{ctype.pointer}*", dimensions=()) if ctype.dimensions else ctype


def _kind(ctype: c.CType) -> Kind:
    core = core_words(ctype)
    if ctype.dimensions:
        is_text = core == ["char"] and not ctype.pointer and len(ctype.dimensions) == 1
        return Kind.CHARS if is_text else Kind.OPAQUE
    if ctype.pointer:
        is_text = core == ["char"] and ctype.pointer.count("*") == 1 and "const" in ctype.base
        return Kind.TEXT if is_text else Kind.POINTER
    if core[0] in ("bool", "_Bool"):
        return Kind.BOOL
    if core[-1] in ("float", "double"):
        return Kind.REAL
    if core[0] in TYPE_KEYWORDS or core[0] in STANDARD_TYPES:
        return Kind.INTEGER
    return {"enum": Kind.NUMBER, "struct": Kind.OPAQUE, "union": Kind.OPAQUE}.get(
        core[0], Kind.UNKNOWN
    )


def declared_fields(machine: Machine) -> Iterator[Field]:
    """The inputs, the data, then the states' data, with each small array as its elements."""
    own = ((state.name, variable) for state in machine.inner_states for variable in state.data)
    for owner, variable in (*((ROOT, each) for each in machine.fields), *own):
        dimensions = variable.type.dimensions
        if _kind(replace(variable.type, dimensions=dimensions[-1:])) is Kind.CHARS:
            dimensions = dimensions[:-1]
        sizes = [_size(machine, dimension) or 0 for dimension in dimensions]
        sizes = sizes if 0 < math.prod(sizes) <= MAX_ELEMENTS else []
        for indexes in itertools.product(*map(range, sizes)):
            yield _part(machine, owner, variable, "".join(f"[{i}]" for i in indexes))


def field_at(machine: Machine, path: str, *, externs: bool = False) -> Field:
    """Raises KeyError if the path starts with no field, and ValueError if it is unsound."""
    match = PATH.fullmatch(path)
    if not match:
        raise ValueError("a field is written `name`, `name[2]`, `name.member` or `name->member`")
    if found := _state_data(machine, path):
        return found
    name = root_of(path, machine)
    rest = path[len(name) :]
    if externs and name in machine.externs:
        return Field(path, "extern", ValueType(Kind.UNKNOWN, None))
    return _part(machine, ROOT, {v.name: v for v in machine.fields}[name], rest)


def _state_data(machine: Machine, path: str) -> Field | None:
    """The field, if the path starts with a state and one of that state's fields."""
    for dot in re.finditer(r"\.(\w+)", path):
        found: list[tuple[State, c.Variable]] = [
            (state, variable)
            for state in states_named(machine, path[: dot.start()])
            for variable in state.data
            if variable.name == dot[1]
        ]
        if len(found) > 1:
            choices = " or ".join(f"`{qualified(s.name, v.name)}`" for s, v in found)
            raise ValueError(f"`{path[: dot.end()]}` can mean {choices}")
        if found:
            return _part(machine, found[0][0].name, found[0][1], path[dot.end() :])
    return None


def _part(machine: Machine, owner: str, variable: c.Variable, rest: str) -> Field:
    name, ctype = qualified(owner, variable.name), variable.type
    path = name + rest
    while ctype.dimensions and (index := re.match(r"\[(\d+)\]", rest)):
        size = _size(machine, ctype.dimensions[0])
        if size is not None and int(index[1]) >= size:
            raise ValueError(f"index {index[1]} is past the end of `{name}`, which has {size}")
        ctype, rest = replace(ctype, dimensions=ctype.dimensions[1:]), rest[index.end() :]
    vtype = ValueType(Kind.UNKNOWN, None) if rest else vtype_of(ctype)
    if owner != ROOT:
        return Field(path, "state", vtype, writable=False, owner=owner)
    group: Group = "input" if variable in machine.inputs else "data"
    if child := owner_of(machine, name):
        is_flag = name.startswith(f"{child}.show.")
        return Field(path, "show" if is_flag else group, vtype, writable=not is_flag)
    return Field(path, group, vtype, path == name and variable in machine.watched)


def _size(machine: Machine, node: c.Expr | None) -> int | None:
    """An array's length, if the spec alone tells it."""
    if isinstance(node, c.Literal) and re.fullmatch(r"[1-9]\d{0,8}[uU]?", node.text):
        return int(node.text.rstrip("uU"))
    if isinstance(node, c.Name):
        constant = next((k for k in machine.constants if k.name == node.text), None)
        return _size(machine, constant.initial) if constant else None
    if isinstance(node, c.Binary) and node.op in _OPERATORS:
        left, right = _size(machine, node.left), _size(machine, node.right)
        return None if left is None or right is None else int(_OPERATORS[node.op](left, right))
    return None
