"""The enums and structs of the header."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from statec.cgen import text as ctext
from statec.cgen.printer import braces, noted
from statec.cgen.text import INDENT
from statec.emit.context import Context
from statec.model.c_types import core_words
from statec.model.machine import ROOT
from statec.syntax import c_ast as c

_Lines = list[str]


def public_types(cx: Context) -> Iterator[_Lines]:
    """Each type of the header, in the order that C needs."""
    names = cx.names
    states = [f"{names.no_state},"]
    for state in cx.machine.inner_states:
        depth = len(cx.machine.lineage(state.name, below=ROOT))
        lines = noted(state.doc, f"{names.state(state.name)},", depth)
        states += [INDENT * (depth - 1) + line for line in lines]
    yield braces("typedef enum", [*states, names.num_states], names.state_type)

    args: _Lines = []
    if cx.machine.events:
        events = [f"{names.event(event.name)}," for event in cx.machine.events]
        yield braces("typedef enum", [*events, names.num_events], names.event_kind_type)
        variants = [
            line
            for event in cx.machine.events
            for line in braces(
                "struct", (f"{p};" for p in cx.parameters(event.parameters)), event.name
            )
        ]
        if variants:
            yield braces("typedef union", variants, names.private_type("EventArgs"))
            args = [f"{names.private_type('EventArgs')} args;"]
        yield braces("typedef struct", [f"{names.event_kind_type} type;", *args], names.event_type)

    if cx.needs.queue:
        members = [f"{cx.plan.signal_storage} type;", *args]
        waiting = braces("typedef struct", members, names.private_type("Waiting"))
        yield ["/* Private: an event in the queue. */", *waiting]
    if cx.needs.suspends:
        covered = braces("typedef struct", _covered_members(cx), names.private_type("Covered"))
        yield ["/* Private: an entry of the stack. */", *covered]
    doc = ctext.comment(cx.machine.doc) if cx.machine.doc else []
    if names.type in cx.machine.types:  # C99 allows a typedef only once
        yield [*doc, *braces(f"struct {names.type}", _machine_members(cx))]
    else:
        yield [*doc, *braces(f"typedef struct {names.type}", _machine_members(cx), names.type)]


def forward_declarations(cx: Context) -> _Lines:
    """A tag that first appears among a function's parameters would be known only there."""
    own = cx.names.type
    types = (p.type for call in cx.machine.calls for p in call.parameters if p.type.pointer)
    tagged = (words for words in map(core_words, types) if words[0] in ("struct", "union"))
    lines = list(dict.fromkeys(f"{kind} {tag};" for kind, tag in tagged if tag != own))
    if own in cx.machine.types and all(name.startswith("<") for name in cx.machine.includes):
        lines.append(f"typedef struct {own} {own};")  # no header of the user's can have done it
    return lines


def _fields(cx: Context, name: str, fields: Iterable[c.Variable]) -> _Lines:
    members = (noted(f.doc, f"{cx.snippets.declaration(f.type, f.name)};", 2) for f in fields)
    return braces("struct", (line for member in members for line in member), name)


def _arrays(cx: Context, sizes: Iterable[tuple[str, int]]) -> _Lines:
    return [f"{cx.plan.timers.element_types[array]} {array}[{size}];" for array, size in sizes]


def _covered_members(cx: Context) -> _Lines:
    storage, saved = cx.plan.state_storage, cx.plan.suspension
    suspended = f"{storage} suspended; /* the outermost suspended state, if any */"
    return [
        *_fields(cx, "data", (field for field in cx.machine.data if field.name in saved.fields)),
        *_arrays(cx, saved.sizes.items()),
        f"{storage} state;",
        suspended if cx.tree.nested else "bool suspended;",
    ]


def _machine_members(cx: Context) -> _Lines:
    machine = cx.machine
    public = [
        *_fields(cx, "input", machine.inputs),
        *_fields(cx, "data", machine.data),
        *braces("struct", (f"bool {flag};" for flag in machine.show_flags), "show"),
    ]
    return [*public, *([""] if public else []), "/* Private. */", *_private_members(cx)]


def _private_members(cx: Context) -> _Lines:
    """The wider members come first, to waste little on padding."""
    needs, storage = cx.needs, cx.plan.state_storage
    members = _fields(cx, "seen", (replace(field, doc="") for field in cx.machine.watched))
    if needs.queue:
        places = f"{needs.queue} + {cx.plan.spare_places}" if cx.plan.spare_places else needs.queue
        members.append(f"{cx.names.private_type('Waiting')} waiting[{places}];")
    if needs.suspends:
        members.append(f"{cx.names.private_type('Covered')} stack[{needs.stack}];")
    members += _arrays(cx, cx.plan.timers.sizes.items())
    regions = f"active[{cx.tree.width[ROOT]}]"
    members.append(f"{storage} {regions if cx.tree.has_regions else 'state'};")
    memories = (
        f"{storage} {cx.history_member(name)}{f'[{slots}]' if slots > 1 else ''};"
        for name, slots in cx.plan.exits.remembered.items()
    )
    members += braces("struct", memories, "history")
    if needs.stack:
        members += [] if needs.suspends else [f"{storage} stack[{needs.stack}];"]
        members += ["uint8_t stack_depth;", *(["bool stack_fault;"] if needs.settles else [])]
    if needs.guards:
        members.append("bool in_step; /* only to report a fault, so NDEBUG leaves it false */")
    return [*members, "StatecQueue queue;"] if needs.queue else members
