"""Prints the header's enums, structs and prototypes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from statec.cgen.printer import braces, noted, signature
from statec.cgen.text import INDENT, comment
from statec.cgen.tree import Body, Function
from statec.cgen.wrapping import wrapped
from statec.emit.context import Context
from statec.model.c_types import core_words
from statec.model.machine import ROOT
from statec.plan.interface import Prototype, Section
from statec.plan.structs import Member, Struct


def forward_declarations(cx: Context) -> list[str]:
    """A tag that first appears among a function's parameters would be known only there."""
    own = cx.names.type
    types = (p.type for call in cx.machine.calls for p in call.parameters if p.type.pointer)
    tagged = (words for words in map(core_words, types) if words[0] in ("struct", "union"))
    lines = list(dict.fromkeys(f"{kind} {tag};" for kind, tag in tagged if tag != own))
    if own in cx.machine.types and all(name.startswith("<") for name in cx.machine.includes):
        lines.append(f"typedef struct {own} {own};")  # no header of the user's can have done it
    return lines


def types(cx: Context) -> Iterator[list[str]]:
    names, machine = cx.names, cx.machine
    states = [f"{names.no_state},"]
    for state in machine.inner_states:
        depth = len(machine.lineage(state.name, below=ROOT))
        lines = noted(state.doc, f"{names.state(state.name)},", depth)
        states += [INDENT * (depth - 1) + line for line in lines]
    yield braces("typedef enum", [*states, names.num_states], names.state_type)
    yield [
        "/* Private: a state as the struct keeps it. */",
        f"typedef {cx.layout.state_type} {cx.layout.stored_type};",
    ]
    if events := [f"{names.event(event.name)}," for event in machine.events]:
        yield braces("typedef enum", [*events, names.num_events], names.event_kind_type)

    for struct in cx.layout.types:
        lines = braces(f"typedef {struct.keyword}", _members(cx, struct.members), struct.name)
        yield [*comment(struct.doc), *lines] if struct.doc else lines

    public = [*_members(cx, cx.layout.public), ""] if cx.layout.public else []
    members = [*public, "/* Private. */", *_members(cx, cx.layout.private)]
    doc = comment(machine.doc) if machine.doc else []
    if names.type in machine.types:  # C99 allows a typedef only once
        yield [*doc, *braces(f"struct {names.type}", members)]
    else:
        yield [*doc, *braces(f"typedef struct {names.type}", members, names.type)]


def prototypes(cx: Context, section: Section) -> list[str]:
    lines = comment(section.doc) if section.doc else []
    for prototype in section.prototypes:
        lines += comment(prototype.doc) if prototype.doc else []
        lines += wrapped(f"{signature(public_function(cx, prototype))};")
    return lines


def public_function(cx: Context, prototype: Prototype, body: Body = ()) -> Function:
    result, parameters = cx.code.declaration(prototype.result), cx.parameters(prototype.parameters)
    return Function(result, parameters, body, name=prototype.name, public=True)


def _members(cx: Context, members: Iterable[Member], depth: int = 1) -> Iterator[str]:
    for member in members:
        if isinstance(member.type, Struct):
            inner = _members(cx, member.type.members, depth + 1)
            yield from braces(member.type.keyword, inner, member.name)
        else:
            note = f" /* {member.note} */" if member.note else ""
            line = f"{cx.code.declaration(member.type, member.name)};{note}"
            yield from noted(member.doc, line, depth)
