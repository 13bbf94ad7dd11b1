"""The records of a trace under `trace_numbers`."""

from __future__ import annotations

from collections.abc import Iterator

from statec.cgen.printer import braces
from statec.cgen.text import comment
from statec.cgen.tree import Function, Line, Statement
from statec.emit.context import Context, Helpers
from statec.model.machine import ROOT, Effect, History, Transition
from statec.plan.names import numbered
from statec.plan.trace_numbers import Traced


def helpers(cx: Context) -> Helpers:
    return {cx.names.helper("trace"): lambda: _trace_function(cx)}


def trace_enum(cx: Context) -> Iterator[list[str]]:
    if (numbers := cx.plan.trace_numbers) and numbers.traced:
        members = (f"{_enumerator(cx, each)}," for each in numbers.traced)
        yield [*comment("The numbers that `statec decode` reads."), *braces("enum", members)]


def departure(cx: Context, t: Transition) -> list[Statement]:
    """Records the start of a move. It must come before the exits change the innermost state."""
    if not cx.plan.trace_numbers or t.effect is Effect.STAY:
        return []
    return [_record(cx, t, t.source)]


def arrival(cx: Context, way: History | Effect) -> list[Statement]:
    """Records where a history or a pop has led, which is known only at run time."""
    if not cx.plan.trace_numbers:
        return []
    leaves = cx.tree.leaves[way.parent if isinstance(way, History) else ROOT]
    return [_record(cx, way, leaf) for leaf in {cx.tree.slot[x]: x for x in leaves}.values()]


def _record(cx: Context, traced: Traced, state: str) -> Line:
    region = [cx.layout.region(state)] if cx.tree.has_regions else []
    return cx.run(cx.helper("trace"), _enumerator(cx, traced), *region)


def _enumerator(cx: Context, traced: Traced) -> str:
    if isinstance(traced, Transition):
        place = traced.number - cx.machine.states[traced.source].transitions[0].number
        return cx.names.private_constant(numbered("leaving", place), traced.source)
    words = ("resumed", traced.name) if isinstance(traced, History) else ("popped",)
    return cx.names.private_constant(*words)


def _trace_function(cx: Context) -> Function:
    assert cx.plan.trace_numbers
    number, region = map(cx.names.free, ("number", "region"))
    state = f"self->active[{region}]" if cx.tree.has_regions else "self->state"
    version = f"0x{cx.plan.trace_numbers.version:04X}U"
    body = [Line(f"STATEC_TRACE_NUMBERS(self, {version}, {number}, {state});")]
    parameters = [f"unsigned {number}", *([f"unsigned {region}"] if cx.tree.has_regions else [])]
    doc = "The constant is a hash of the spec, which `statec decode` checks."
    return cx.function(body, *parameters, doc=doc, const=True)
