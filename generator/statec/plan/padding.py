"""Orders private members so that a struct has the least padding."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from statec.model.c_types import core_words
from statec.plan.structs import Member, Struct
from statec.syntax.c_ast import CType

_WIDEST = 8  # also for pointers, and types from the user's headers
_ALIGNMENTS = {
    1: re.compile(r"bool|_Bool|((un)?signed )?char|u?int8_t"),
    2: re.compile(r"((un)?signed )?short( int)?|u?int16_t|StatecQueue"),
    4: re.compile(r"((un)?signed )?int|(un)?signed|float|u?int32_t|Statec(Tick)?Timer"),
}


def packed(members: Iterable[Member], typedefs: Mapping[str, Struct]) -> tuple[Member, ...]:
    """Sorts the members narrowest first, at every level.

    The narrow ones fill any gap after the public members, and get offsets that fit a short load.
    """

    def alignment(type_: CType | Struct) -> int:
        if isinstance(type_, Struct):
            return max(alignment(member.type) for member in type_.members)
        if type_.pointer:
            return _WIDEST
        if (name := " ".join(core_words(type_))) in typedefs:
            return alignment(typedefs[name])
        return next((n for n, types in _ALIGNMENTS.items() if types.fullmatch(name)), _WIDEST)

    inner = (
        replace(m, type=packed_struct(m.type, typedefs)) if isinstance(m.type, Struct) else m
        for m in members
    )
    return tuple(sorted(inner, key=lambda member: alignment(member.type)))


def packed_struct(struct: Struct, typedefs: Mapping[str, Struct]) -> Struct:
    if struct.keyword == "struct":
        return replace(struct, members=packed(struct.members, typedefs))
    return replace(struct, members=tuple(packed([m], typedefs)[0] for m in struct.members))
