"""The constants, enums and structs of a machine."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from statec.emit import ctext, stack
from statec.emit.context import Context
from statec.emit.layout import INDENT
from statec.emit.waiting import signal_constant, watched_fields
from statec.model.c_types import core_words
from statec.model.machine import ROOT, Trigger
from statec.syntax import c_ast as c

_Lines = list[str]


def noted(doc: str, line: str, depth: int = 1) -> _Lines:
    return [*(ctext.comment(doc, depth * len(INDENT)) if doc else []), line]


def _braces(opening: str, members: Iterable[str], name: str = "") -> _Lines:
    """Nothing if there are no members, since C has no empty struct or enum."""
    inner = [INDENT + line if line else "" for line in members]
    return [f"{opening} {{", *inner, f"}} {name}".rstrip() + ";"] if inner else []


def constants(cx: Context) -> _Lines:
    return [
        line
        for constant in cx.machine.constants
        if constant.initial
        for line in noted(constant.doc, _constant(cx, constant, constant.initial), 0)
    ]


def _constant(cx: Context, constant: c.Variable, initial: c.Expr) -> str:
    """A macro where it can be, so that it can size an array or label a case."""
    name, ctype = cx.names.constant(constant.name), _assignable(constant.type)
    value = cx.snippets.initial_value(ctype, initial)
    if ctype.dimensions or isinstance(initial, c.Braces):
        if ctype.pointer:
            ctype = replace(ctype, pointer=f"{ctype.pointer}const")
        const = "" if ctype.pointer else "const "
        return f"static {const}{cx.snippets.declaration(ctype, name)} = {value};"

    type_text = cx.snippets.declaration(ctype)
    has_its_type = (
        type_text == "float"
        or (type_text, value.isdigit()) == ("int", True)
        or (type_text == "bool" and value in ("true", "false"))
        or (type_text == "const char *" and value.startswith('"'))
        or (ctype.base in cx.machine.types and isinstance(initial, c.Name | c.Call | c.Cast))
    )
    if not has_its_type:
        value = f"({type_text}){cx.snippets.operand(initial)}"
    is_atom = isinstance(initial, c.Literal | c.Name) and not value.startswith("(")
    return f"#define {name} {value if is_atom else f'({value})'}"


def _assignable(ctype: c.CType) -> c.CType:
    """The type without a `const` on the variable itself."""
    if ctype.pointer:
        return replace(ctype, pointer=re.sub(r"const\s*$", "", ctype.pointer))
    return replace(ctype, base=" ".join(word for word in ctype.base.split() if word != "const"))


def _stored_parameter(cx: Context, parameter: c.Variable) -> str:
    return f"{cx.snippets.declaration(_assignable(parameter.type), parameter.name)};"


def public_types(cx: Context) -> Iterator[_Lines]:
    """Each type of the header, in the order that C needs."""
    names = cx.names
    states = [f"{names.no_state},"]
    for state in (s for s in cx.machine.states.values() if s.name != ROOT):
        states += noted(state.doc, f"{names.state(state.name)},")
    yield _braces("typedef enum", [*states, names.num_states], names.state_type)

    args: _Lines = []
    if cx.machine.events:
        events = [f"{names.event(event.name)}," for event in cx.machine.events]
        yield _braces("typedef enum", [*events, names.num_events], names.event_kind_type)
        variants = [
            line
            for event in cx.machine.events
            for line in _braces(
                "struct", (_stored_parameter(cx, p) for p in event.parameters), event.name
            )
        ]
        if variants:
            yield _braces("typedef union", variants, names.private_type("EventArgs"))
            args = [f"{names.private_type('EventArgs')} args;"]
        yield _braces("typedef struct", [f"{names.event_kind_type} type;", *args], names.event_type)

    if cx.needs.queue:
        members = [f"{cx.plan.signal_storage} type;", *args]
        waiting = _braces("typedef struct", members, names.private_type("Waiting"))
        yield ["/* Private: an event in the waiting room. */", *waiting]
    if cx.needs.suspends:
        covered = _braces("typedef struct", _covered_members(cx), names.private_type("Covered"))
        yield ["/* Private: an entry of the stack. */", *covered]
    doc = ctext.comment(cx.machine.doc) if cx.machine.doc else []
    if names.type in cx.machine.types:  # C99 allows a typedef only once
        yield [*doc, *_braces(f"struct {names.type}", _machine_members(cx))]
    else:
        yield [*doc, *_braces(f"typedef struct {names.type}", _machine_members(cx), names.type)]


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
    return _braces("struct", (line for member in members for line in member), name)


def _arrays(cx: Context, sizes: Iterable[tuple[str, int]]) -> _Lines:
    return [f"{cx.plan.timers.element_types[array]} {array}[{size}];" for array, size in sizes]


def _covered_members(cx: Context) -> _Lines:
    storage, saved = cx.plan.state_storage, stack.saved_cells(cx)
    suspended = f"{storage} suspended; /* the outermost suspended state, if any */"
    return [
        *_fields(cx, "data", (field for field in cx.machine.data if field.name in saved)),
        *_arrays(cx, stack.saved_arrays(cx).items()),
        f"{storage} state;",
        suspended if cx.tree.nested else "bool suspended;",
    ]


def _machine_members(cx: Context) -> _Lines:
    machine = cx.machine
    public = [
        *_fields(cx, "input", machine.inputs),
        *_fields(cx, "data", machine.data),
        *_braces("struct", (f"bool {flag};" for flag in machine.show_flags), "show"),
    ]
    return [*public, *([""] if public else []), "/* Private. */", *_private_members(cx)]


def _private_members(cx: Context) -> _Lines:
    """The wider members come first, to waste little on padding."""
    needs, storage = cx.needs, cx.plan.state_storage
    members = _fields(cx, "seen", (replace(field, doc="") for field, _ in watched_fields(cx)))
    if needs.queue:
        members.append(f"{cx.names.private_type('Waiting')} waiting[{needs.queue}];")
    if needs.suspends:
        members.append(f"{cx.names.private_type('Covered')} stack[{needs.stack}];")
    members += _arrays(cx, cx.plan.timers.sizes.items())
    regions = f"active[{cx.tree.width[ROOT]}]"
    members.append(f"{storage} {regions if cx.tree.has_regions else 'state'};")
    memories = (
        f"{storage} {cx.history_member(name)}{f'[{slots}]' if slots > 1 else ''};"
        for name, slots in cx.plan.remembered.items()
    )
    members += _braces("struct", memories, "history")
    if needs.stack:
        members += [] if needs.suspends else [f"{storage} stack[{needs.stack}];"]
        members += ["uint8_t stack_depth;", *(["bool stack_fault;"] if needs.settles else [])]
    return [*members, "StatecQueue queue;"] if needs.queue else members


def private_enums(cx: Context) -> Iterator[_Lines]:
    """Names for the numbers that only the source file uses."""

    def enum(note: str, items: Iterable[str]) -> Iterator[_Lines]:
        if lines := _braces("enum", (f"{item}," for item in items)):
            yield [*ctext.comment(note), *lines]

    if cx.tree.has_regions:
        slots = {cx.region(name): cx.tree.slot[name] for name in cx.machine.states}
        slots[cx.names.private_constant("num_regions")] = cx.tree.width[ROOT]
        note = "Where each region keeps its innermost state. A first region shares its parent's."
        yield from enum(note, (f"{name} = {slot}" for name, slot in slots.items()))

    timers = (timer for timers in cx.plan.timers.by_state.values() for timer in timers)
    cells = (f"{cx.cell_name(cell)} = {cell.index_}" for timer in timers for cell in timer.cells)
    yield from enum("States that are never active together share their timers' slots.", cells)

    signals = cx.plan.signals_of(Trigger.DONE, Trigger.CHANGED)
    inner = [signal_constant(cx, signal.trigger, signal.subject) for signal in signals]
    if inner and cx.machine.events:
        inner[0] += f" = {cx.names.num_events}"
    yield from enum("The events that only the machine itself raises.", inner)
