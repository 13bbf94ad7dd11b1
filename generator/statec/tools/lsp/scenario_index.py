"""Finds the names that a file of scenarios takes from its machine."""

from __future__ import annotations

import re
from dataclasses import replace

from statec.diagnostics import Source
from statec.expand.keys import entries_of, items_of
from statec.expand.text import part_of
from statec.syntax.yaml_nodes import Mapping, Node, Scalar
from statec.tools.harness.log import FAULTS
from statec.tools.lsp.spec_index import key_entries
from statec.tools.lsp.symbols import Index, Kind, Symbol, Table, Word, of_kinds, table
from statec.tools.lsp.trees import scalars_of, tolerant_tree, word_of
from statec.tools.lsp.values import Context, Role, ValueReader
from statec.tools.scenario.check_reader import CHECK_KEYS
from statec.tools.scenario.reader import FILE_KEYS, SCENARIO_KEYS, STEP_KEYS

_FILE, _SCENARIO, _CHECKS = (table(Kind.KEY, k) for k in (FILE_KEYS, SCENARIO_KEYS, CHECK_KEYS))
_STEP = table(Kind.KEY, (*STEP_KEYS, "dt")) | table(Kind.WORD, ("start", "stop"))
_FAULTS = table(Kind.WORD, FAULTS)
_TEXT_TYPE = re.compile(r"[^(=]*\bchar\b[^(=]*[*\[]")
_HEAD = re.compile(r"\s*(\w+(?:\.\w+)*)")


def index_scenarios(source: Source, machine: Index) -> Index:
    """The index of a file of scenarios: the machine's symbols, with this file's mentions."""
    top, is_whole = tolerant_tree(source)
    damaged = set() if is_whole else {source.path}
    index = replace(machine, mentions=[], tokens={}, damaged=damaged, scenarios=[])
    _Walker(index).mapping(top, _FILE)
    return index


class _Walker:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._reader = ValueReader(index)
        self._top = Context(index.root)
        self._calls = _by_path(index, Kind.CALL)
        # A value is C that sees no fields. In place of an event's type, it names the event.
        constants = _by_path(index, Kind.CONSTANT, Kind.EXTERN, Kind.TYPE)
        self._in_values = Context(Symbol(Kind.STATE, "", members=constants))

    def mapping(self, node: Node, known: Table) -> None:
        index = self._index
        for entry in key_entries(index, node, known):
            value = entry.value
            match entry.key.text:
                case "scenarios" | "steps" as key:
                    for item in items_of(value):
                        self.mapping(item, _STEP if key == "steps" else _SCENARIO)
                case "expect":
                    self.mapping(value, _CHECKS)
                case "name":
                    for name in scalars_of(value):
                        index.scenarios.append((word_of(name), node))
                case "state" | "not_in" | "stack" | "covered":
                    self._reader.read(Role.FINISHER, list(scalars_of(value)), self._top)
                case "running":
                    self._reader.read(Role.ANY_NAME, list(scalars_of(value)), self._top)
                case "given" | "set" | "write" | "data" | "remaining":
                    self._fields(value, [])
                case "returns":
                    for scalar in scalars_of(value):  # its first key has no colon yet
                        self._call(scalar, self._calls)
                    for each in entries_of(value).values():
                        self._values(each.value, self._call(each.key, self._calls))
                case "send" | "phase" | "calls" | "ignore_calls" | "show" | "fault" as key:
                    named = {
                        "send": of_kinds(index.events, Kind.EVENT),
                        "phase": index.phases,
                        "calls": self._calls,
                        "ignore_calls": self._calls,
                        "show": index.flags,
                        "fault": _FAULTS | _by_path(index),
                    }
                    for scalar in scalars_of(value):
                        self._call(scalar, named[key])

    def _call(self, scalar: Scalar, visible: Table) -> Symbol | None:
        if not (head := _HEAD.match(scalar.text)):
            return None
        symbol = self._reader.chain(_words(scalar, head), visible)
        self._values(part_of(scalar, head.end(), len(scalar.text)), symbol)
        return symbol

    def _fields(self, node: Node, before: list[Word]) -> None:
        """Reads fields and their values. `Probe: {tries: 2}` means `Probe.tries: 2`."""
        if isinstance(node, Scalar) and not before:  # its first key has no colon yet
            self._reader.read(Role.ANY_NAME, [node], self._top)
        for entry in entries_of(node).values():
            if head := _HEAD.match(entry.key.text):
                words = [*before, *_words(entry.key, head)]
                if isinstance(entry.value, Mapping) and entry.value.entries:
                    self._fields(entry.value, words)
                else:
                    self._values(entry.value, self._reader.name(Role.ANY_NAME, words, self._top))

    def _values(self, node: Node, holder: Symbol | None) -> None:
        detail = holder.detail if holder else ""
        is_arguments = isinstance(node, Scalar) and node.text.lstrip().startswith("(")
        if _TEXT_TYPE.match(detail) and not is_arguments:
            return  # it needs no quotes
        context = self._in_values
        if "EventType" in detail:
            context = Context(
                Symbol(Kind.STATE, "", members=self._index.events, owner=context.state)
            )
        self._reader.read(Role.CODE, list(scalars_of(node)), context)


def _by_path(index: Index, *kinds: Kind) -> dict[str, Symbol]:
    """The names of these kinds, and each child as the holder of its own: `gun.bang`."""
    found = of_kinds(index.root.members, *kinds)
    for name, child in index.child_machines.items():
        members = _by_path(child.machine, *kinds) if child.machine else {}
        found[name] = replace(child, machine=None, members=members)
    return found


def _words(scalar: Scalar, head: re.Match[str]) -> list[Word]:
    found = re.compile(r"\w+").finditer(scalar.text, *head.span(1))
    return [Word(each[0], scalar.span_at(each.start(), len(each[0]))) for each in found]
