"""A C struct or union, as data."""

from __future__ import annotations

from dataclasses import dataclass

from statec.syntax import c_ast as c


@dataclass(frozen=True, eq=False)
class Member:
    name: str
    type: c.CType | Struct
    doc: str = ""  # stands above it
    note: str = ""  # follows it
    state: str = ""  # the state that it is named after


@dataclass(frozen=True, eq=False)
class Struct:
    """One without members is left out, since C has no empty struct."""

    members: tuple[Member, ...]
    name: str = ""  # of its typedef
    doc: str = ""
    keyword: str = "struct"
