"""A saving machine's macros, and the tables that describe it to the runtime."""

from __future__ import annotations

import struct
from collections.abc import Iterable, Iterator
from fractions import Fraction

from statec.cgen.text import INDENT, LINE_LENGTH, comment
from statec.cgen.wrapping import wrapped
from statec.emit.context import Context
from statec.emit.saves.fields import saves
from statec.model.machine import ROOT, State, Trigger
from statec.plan.save_size import SaveSize
from statec.plan.saves import Key, SavedEvent, state_key, word_key


def schema_name(cx: Context) -> str:
    return cx.names.helper("schema")


def tables(cx: Context) -> Iterator[list[str]]:
    if not cx.plan.saves:
        return
    if macros := saves(cx).key_macros:
        text = "A save holds each field and timer under a hash of its name."
        if any(not t.timer for t in cx.plan.timers.by_transition):
            text += (
                " An `after` or `every` without one goes by its place in its state, as in 1_OF_2."
            )
        doc = comment(text)
        yield [*doc, *(f"#define {macro} {_hex(key)}" for key, macro in macros.items())]
    plan, states = saves(cx), cx.machine.states.values()
    has_steps = any(state.shape for state in states)
    former_events = ((event, key) for event in plan.events for key in event.keys[1:])
    arrays = {
        "states": ("StatecStateInfo", [_state_row(cx, state) for state in states]),
        "events": (
            "StatecEventInfo",
            [
                *(_event_row(cx, event, event.keys[0]) for event in plan.events),
                *(_event_row(cx, event, key) for event, key in former_events),
            ],
        ),
        "step_words": (
            "uint32_t",
            [_word_row(word_key(s.path[-1]) if s.shape else None) for s in states if has_steps],
        ),
        "former_keys": ("uint32_t", _zero_terminated(map(_word_row, plan.machine_keys[1:]))),
        "successors": ("uint32_t", _zero_terminated(_rule_rows(cx))),
    }
    names = {part: cx.names.helper("schema", part) for part, (_, rows) in arrays.items() if rows}
    for part, name in names.items():
        c_type, rows = arrays[part]
        doc = comment("Key, parent, default entry, slot, flags.") if part == "states" else []
        yield [*doc, *_initializer(f"static const {c_type} {name}[]", rows)]

    clock, needs = cx.machine.clock, cx.needs
    members = [
        _word_row(plan.machine_keys[0]),
        f"0x{plan.fingerprint:08X}U, /* the fingerprint of the states, fields and timers */",
        f"{_binary64(clock.tick)}, /* the clock's unit, {clock.value}, as a double */",
        f"{_binary64(1 / clock.tick)}, /* units in a second */",
        *(f"{names[part]}," if part in names else f"NULL, /* {part} */" for part in arrays),
        f"{cx.names.num_states},",
        f"{cx.tree.width[ROOT]}, /* slots */",
        f"STATEC_LENGTH({names['events']})," if "events" in names else "0, /* events */",
        f"sizeof({cx.layout.state_type}),",
        f"{needs.stack}, /* stack */",
        f"{needs.queue}, /* queue */",
    ]
    yield _initializer(f"static const StatecSchema {schema_name(cx)}", members)


def _initializer(heading: str, rows: Iterable[str]) -> list[str]:
    return [f"{heading} = {{", *(line for row in rows for line in wrapped(INDENT + row)), "};"]


def _hex(key: Key) -> str:
    return f"0x{key.value:08X}U"


def _binary64(number: Fraction) -> str:
    return "{" + ", ".join(f"0x{byte:02X}" for byte in struct.pack("<d", number)) + "}"


def _flags(**flags: object) -> str:
    return " | ".join(f"STATEC_{name}" for name, applies in flags.items() if applies) or "0"


def _zero_terminated(rows: Iterable[str]) -> list[str]:
    rows = list(rows)
    return [*rows, "0,"] if rows else []


def _word_row(key: Key | None) -> str:
    return f"{_hex(key)}, /* {key.name} */" if key else "0,"


def _state_row(cx: Context, state: State) -> str:
    if state.parent is None:
        return "{0, 0, 0, 0, 0}, /* the machine */"
    flags = _flags(
        REGIONS=state.has_regions,
        SUSPENDABLE=state.name in cx.plan.suspension.coverable,
        FINAL=state.final,
        STEP=state.shape,
    )
    parent, initial = (
        cx.names.state(name) if name != ROOT else "0"
        for name in (state.parent, _initial(cx, state))
    )
    slot = cx.layout.region(state.name) if cx.tree.has_regions else "0"
    return f"{{{_hex(state_key(state))}, {parent}, {initial}, {slot}, {flags}}}, /* {state.name} */"


def _initial(cx: Context, state: State) -> str:
    """A state that default entry is sure to reach, or ROOT for a leaf."""
    if state.has_regions or not state.initial:
        return next(iter(state.children), ROOT)
    target = state.initial.targets[0]
    while history := cx.machine.histories.get(target):
        target = next(iter(history.default.targets), history.parent)
    return target


def _event_row(cx: Context, event: SavedEvent, key: Key) -> str:
    signal = event.signal
    flags = _flags(
        PUBLIC=signal.trigger is Trigger.ON
        and any(e.name == signal.subject for e in cx.machine.events),
        SIGNAL=signal.trigger is not Trigger.ON,
        UNSAVED=event.parameters is None,
    )
    note = f" /* once {key.name} */" if key != event.keys[0] else ""
    return f"{{{_hex(key)}, {cx.names.signal(signal.trigger, signal.subject)}, {flags}}},{note}"


def _rule_rows(cx: Context) -> Iterator[str]:
    for path, state in saves(cx).successors.items():
        words = ", ".join(_hex(word_key(word)) for word in reversed(path))
        yield f"{len(path)}, {cx.names.state(state)}, {words}, /* from {'.'.join(path)} */"


def size_macro(cx: Context) -> list[str]:
    if not cx.plan.saves:
        return []
    size = SaveSize(cx.plan, cx.plan.saves, cx.code.operand).total()
    terms = [
        " * ".join([*([str(count)] if count > 1 or not factors else []), *factors])
        for factors, count in sorted(size.items())
    ]
    lines = [f"#define {cx.names.constant('save_size')} {'(' if terms[1:] else ''}{terms[0]}"]
    for term in terms[1:]:
        if len(f"{lines[-1]} + {term} + \\") <= LINE_LENGTH:
            lines[-1] += f" + {term}"
        else:
            lines[-1:] = [f"{lines[-1]} + \\", INDENT + term]
    lines[-1] += ")" if terms[1:] else ""
    return [*comment("The most bytes that a save takes."), *lines]
