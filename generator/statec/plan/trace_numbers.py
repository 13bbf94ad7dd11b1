"""The numbers of a trace under `trace_numbers`, which the C writes and `statec decode` reads."""

from __future__ import annotations

import zlib
from collections.abc import Iterator
from dataclasses import dataclass

from statec.diagnostics import refuse
from statec.model.machine import Effect, History, Machine, Transition
from statec.syntax import yaml_nodes as yaml

_MOST_NUMBERS = 0x7FFF  # an enumerator must fit an `int` of 16 bits

# What a record is about: a move that starts, or where a history or a pop has led.
Traced = Transition | History | Effect


@dataclass(frozen=True, eq=False)
class TraceNumbers:
    version: int  # 16 bits
    traced: tuple[Traced, ...]  # by number


def plan_trace_numbers(machine: Machine) -> TraceNumbers:
    moves = [t for t in machine.transitions if t.effect is not Effect.STAY]
    pops = [Effect.POP] if any(t.effect is Effect.POP for t in moves) else []
    traced: tuple[Traced, ...] = (*moves, *machine.histories.values(), *pops)
    if len(traced) > _MOST_NUMBERS:
        refuse(machine.span, f"`trace_numbers` can tell at most {_MOST_NUMBERS:,} moves apart")
    # The numbering counts too, in case another release of statec orders the same spec otherwise.
    numbering = [*machine.states, *(f"{t.source} {t.targets} {t.label}" for t in moves)]
    text = "\n".join([machine.name, *numbering, *_words(machine.tree)])
    return TraceNumbers(zlib.crc32(text.encode("utf-8", "replace")) & 0xFFFF, traced)


def _words(node: yaml.Node | None) -> Iterator[str]:
    """All that the spec says, without its layout, its comments and its `doc` texts."""
    if isinstance(node, yaml.Mapping):
        for key, entry in node.entries.items():
            if key != "doc":
                yield from (f"{key}:", *_words(entry.value))
    elif isinstance(node, yaml.Sequence):
        for item in node.items:
            yield from _words(item)
    elif node and node.text:
        yield node.text.strip()
