"""Declares the named timers, and the data that belongs to one state."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from statec.model.c_types import check_variable
from statec.model.declarations import checked_field, parsed_items
from statec.model.machine import NamedTimer
from statec.model.names import Symbol
from statec.model.outline import Outline, StateNode
from statec.syntax import c_ast as c
from statec.syntax.c_parser import parse_variables


def declare_timers(outline: Outline, state: StateNode) -> None:
    for name in outline.tree.scalars(state.fields.value("timers"), "an item of `timers`"):
        if outline.names.check_spelling(name.span, name.text, "a timer"):
            outline.names.check_free(name.span, name.text, "a timer")
            _declare(outline, state, name.text, Symbol(name.span, "a timer", c.Binding.TIMER))


def named_timers(outline: Outline) -> Iterator[NamedTimer]:
    """Call it once all the C has been read, since a `start` tells a timer's unit."""
    names = outline.names
    for state in outline.nodes:
        for name, symbol in (state.symbols if state.parent else names.symbols).items():
            if symbol.binding is c.Binding.TIMER:
                in_frames, _ = names.timer_starts.get((state.name, name), (False, None))
                yield NamedTimer(
                    symbol.span, state.name, name, in_frames, names.clock.is_float(in_frames)
                )


def declare_data(outline: Outline, state: StateNode) -> Iterator[c.Variable]:
    """An initial value can read all that `enter` could, except the fields after it."""
    names, noun = outline.names, "a state's data"
    if state.parent is None:
        return
    for group in parsed_items(state.fields, "data", parse_variables, outline.tree, names):
        for parsed in group:
            field = checked_field(parsed, names, outline.scope(state))
            check_variable(field, names, noun)
            if _declare(
                outline, state, field.name, Symbol(field.span, noun, c.Binding.STATE_DATA, field)
            ):
                yield field


def _declare(outline: Outline, state: StateNode, name: str, symbol: Symbol) -> bool:
    """A state's name hides an outer one, as in C, unless a header may have made that a macro."""
    names = outline.names
    outer = names.symbols.get(name)
    if state.parent is None or (outer and outer.binding is c.Binding.EXTERN):
        return names.declare(name, symbol)
    if first := state.symbols.get(name):
        names.report_twice(name, symbol.span, first.span, first.noun)
        return False
    state.symbols[name] = replace(symbol, owner=state.name)
    names.of_states.setdefault(name, state.symbols[name])
    return True
