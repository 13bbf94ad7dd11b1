"""Avoids name capture: text that expansion moves must keep the meaning of its names.

A local, timer or state's field that would hide one is renamed. An event's parameter is part of
the C interface, so the hidden field is reached through `self` instead.
"""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count

from statec.diagnostics import SpecError
from statec.expand.declarations import declared_by
from statec.expand.keys import children_of, entries_of, items_of, scalars_in, value_of
from statec.expand.scopes import LookupScope
from statec.expand.snippets import Edits, Kind, Snippet, apply_edits, snippets_of
from statec.expand.text import Spliced, detached, lookup_at
from statec.expand.tokens import words
from statec.syntax import c_ast as c
from statec.syntax.c_parser import parse_expression, parse_prototype, parse_statements
from statec.syntax.durations import FRAMES_SUFFIX
from statec.syntax.problems import Problems
from statec.syntax.yaml_nodes import Node, Scalar

_MEMBERS = {"data": "self->data.", "inputs": "self->input."}
_GLOBAL_KEYS = ("constants", "inputs", "data", "calls", "timers")


@dataclass(eq=False)
class _Binding:
    """A name that a state, an action or an event declares."""

    name: str
    depth: int | None  # of the state; None for a local or a parameter
    places: list[tuple[Scalar, int]] = field(default_factory=list)  # its declaration, then uses
    is_parameter: bool = False

    def is_seen_from(self, lookup: LookupScope) -> bool:
        if self.places and lookup_at(*self.places[0]) is lookup:
            return True
        return self.depth is not None and self.depth <= len(lookup.place.path)

    def is_from_template_of(self, lookup: LookupScope) -> bool:
        scalar, offset = self.places[0]
        return lookup.is_from_template(scalar.span_at(offset))


def avoid_captures(top: Node, types: Container[str], problems: Problems) -> None:
    scalars = list(scalars_in(top))
    pieces = (p for scalar in scalars if isinstance(scalar, Spliced) for p in scalar.pieces)
    if not (moved := set().union(*map(words, {piece.text for piece in pieces if piece.lookup}))):
        return
    binder = _Binder(top, moved, types, problems)
    binder.state(top, 0, [])
    taken = {*binder.globals}
    taken.update(*(words(scalar.text) for scalar in scalars if binder.renamed))
    for binding in binder.renamed:
        name = next(name for n in count(2) if (name := f"{binding.name}_{n}") not in taken)
        taken.add(name)
        for scalar, offset in binding.places:
            binder.edits.setdefault(scalar, []).append((offset, offset + len(binding.name), name))
    if binder.edits:
        apply_edits(top, binder.edits)


class _Binder:
    """Finds the declaration of each name in `moved`, and the declarations that would hide it."""

    def __init__(
        self, top: Node, moved: set[str], types: Container[str], problems: Problems
    ) -> None:
        self._moved = moved
        self._types = types
        self._problems = problems
        self.edits: Edits = {}
        self.renamed: dict[_Binding, None] = {}
        heads = [entry.key for entry in entries_of(value_of(top, "functions")).values()]
        lists = {key: items_of(value_of(top, key)) for key in _GLOBAL_KEYS} | {"functions": heads}
        self.globals = {
            declared.name: key
            for key, items in lists.items()
            for item in items
            for declared in declared_by(item, key, types)
        }
        self._events = dict(self._parameters(top, "events", "internal"))
        self._phases = dict(self._parameters(top, "phases"))

    def _parameters(self, top: Node, *keys: str) -> Iterator[tuple[str, list[str]]]:
        for scalar in (scalar for key in keys for scalar in scalars_in(value_of(top, key))):
            try:
                prototype = parse_prototype(scalar, self._types)
            except SpecError:  # the model reports it
                continue
            yield prototype.name, [p.name for p in prototype.parameters if p.name != "dt"]

    def state(self, state: Node, depth: int, outer: list[_Binding]) -> None:
        scope = list(outer)
        for snippet in snippets_of(state):
            if snippet.kind in (Kind.DATA, Kind.TIMERS):
                if depth:
                    self._snippet(snippet, scope, depth)
            elif snippet.kind is not Kind.STATE:
                events = self._events if "any" in snippet.events else snippet.events
                names = [name for event in events for name in self._events.get(event, ())]
                names += self._phases.get(snippet.phase, ())
                hiding = [_Binding(name, None, is_parameter=True) for name in names]
                self._snippet(snippet, scope + hiding, None)
        for child in children_of(state):
            self.state(child.value, depth + 1, scope)

    def _snippet(self, snippet: Snippet, scope: list[_Binding], depth: int | None) -> None:
        for scalar in snippet.scalars:
            if self._moved.isdisjoint(words(scalar.text)):
                continue
            if snippet.kind is Kind.TIMERS:
                scope.append(_Binding(scalar.text, depth, [(scalar, 0)]))
                continue
            try:
                if snippet.kind is Kind.EXPRESSION:
                    plain = detached(FRAMES_SUFFIX.sub("", scalar.text))
                    nodes: Iterable[c.Node] = parse_expression(plain, self._types)[:1]
                else:
                    nodes = parse_statements(plain := detached(scalar.text), self._types)
            except SpecError:  # the model reports it
                continue
            for node in nodes:
                self._code(node, scalar, plain, scope, depth)

    def _code(
        self, node: c.Node, scalar: Scalar, plain: Scalar, scope: list[_Binding], depth: int | None
    ) -> None:
        offset = plain.lines.index(node.span)
        declared = (
            [_Binding(node.name, depth, [(scalar, offset)])] if isinstance(node, c.Variable) else []
        )
        if depth is None:  # a local is known in its own value, and a field is not
            scope += declared
        if isinstance(node, c.Name | c.SetTimer):
            self._use(node.text if isinstance(node, c.Name) else node.timer, scalar, offset, scope)
        inner = list(scope) if isinstance(node, c.For | c.Switch) else scope
        for value in vars(node).values():
            parts = [
                v for v in (value if type(value) is tuple else (value,)) if isinstance(v, c.Node)
            ]
            is_block = type(value) is tuple and not isinstance(node, c.Declare | c.SwitchCase)
            block = list(inner) if is_block else inner
            for part in parts:
                self._code(part, scalar, plain, block, depth)
        if depth is not None:
            scope += declared

    def _use(self, name: str, scalar: Scalar, offset: int, scope: list[_Binding]) -> None:
        found = [binding for binding in reversed(scope) if binding.name == name]
        meant = found[0] if found else None
        if lookup := lookup_at(scalar, offset):
            seen = [binding for binding in found if binding.is_seen_from(lookup)]
            # The template's own data is meant only if nothing else has the name.
            fallback = seen[0] if seen and name not in self.globals else None
            meant = next(
                (binding for binding in seen if not binding.is_from_template_of(lookup)), fallback
            )
        hiding = found[: found.index(meant)] if meant else found
        self.renamed |= {binding: None for binding in hiding if not binding.is_parameter}
        if meant:
            meant.places.append((scalar, offset))
        if not any(binding.is_parameter for binding in hiding):
            return
        if meant:
            self.renamed[meant] = None
        elif member := _MEMBERS.get(self.globals.get(name, "")):
            self.edits.setdefault(scalar, []).append((offset, offset + len(name), member + name))
        else:
            message = f"`{name}` is a parameter, which a `use` or a `do` step cannot read"
            help = "read the parameter in the transition itself, or copy it to a field"
            if name in self.globals:
                message = f"`{name}` would be hidden by a parameter of that name"
                help = "rename one of them"
            self._problems.error(scalar.span_at(offset, len(name)), message, help)
