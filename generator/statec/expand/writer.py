"""A YAML tree back to text."""

from __future__ import annotations

import sys
from dataclasses import replace
from io import StringIO

import yaml

from statec.expand.keys import CHILD_KEYS, entries_of
from statec.syntax.keys import MACHINE_KEYS, TRIGGER_KEYS
from statec.syntax.tree_reader import is_empty
from statec.syntax.yaml_nodes import Entry, Mapping, Node, Scalar, Sequence

_TAG = "tag:yaml.org,2002:"
_STATE_ORDER = (
    *("long_name", "shape", "history", "final", "carry", "allow", "data", "timers"),
    *("transient", "raw", "show", "defer", "run", "invariants", "can_reach"),
    *("enter", "resume", "update", "phase", "exit", "transitions", "initial", *CHILD_KEYS),
)
_DECLARATION_ORDER = tuple(key for key in MACHINE_KEYS if key == "data" or key not in _STATE_ORDER)
_TRANSITION_ORDER = (
    *(*TRIGGER_KEYS, "timer", "carry", "if", "do", "to", "push", "pop"),
    *("reenter", "suspend", "clear", "else", "allow"),
)


class _Dumper(yaml.BaseDumper):
    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        """Indents a list under its key."""
        super().increase_indent(flow, False)


def in_usual_order(state: Node, declarations: tuple[str, ...] = _DECLARATION_ORDER) -> Node:
    """A copy of a machine or a state. Merging leaves its keys in the order in which they came."""
    state = _sorted(state, ("machine", "doc", *declarations, *_STATE_ORDER))
    for key, entry in entries_of(state).items():
        if key == "transitions":
            entry.value = _sorted_branches(entry.value)
        elif key in CHILD_KEYS and isinstance(entry.value, Mapping):
            children = entry.value.entries.items()
            inner = {name: Entry(e.key, in_usual_order(e.value, ())) for name, e in children}
            entry.value = Mapping(entry.value.span, inner)
    return state


def _sorted_branches(node: Node) -> Node:
    if isinstance(node, Sequence):
        return Sequence(node.span, list(map(_sorted_branches, node.items)))
    node = _sorted(node, ("doc", *_TRANSITION_ORDER))
    if otherwise := entries_of(node).get("else"):
        otherwise.value = _sorted_branches(otherwise.value)
    return node


def _sorted(node: Node, order: tuple[str, ...]) -> Node:
    if not isinstance(node, Mapping):
        return node
    keys = dict.fromkeys(key for key in (*order, *node.entries) if key in node.entries)
    return Mapping(node.span, {key: replace(node.entries[key]) for key in keys})


def yaml_text(top: Node) -> str:
    text = StringIO()
    yaml.serialize(_node(top), text, _Dumper, allow_unicode=True, width=sys.maxsize)
    return text.getvalue()


def _node(node: Node) -> yaml.Node:
    if isinstance(node, Mapping):
        pairs = [(_node(entry.key), _node(entry.value)) for entry in node.entries.values()]
        return yaml.MappingNode(f"{_TAG}map", pairs, flow_style=False)
    if isinstance(node, Sequence):
        return yaml.SequenceNode(f"{_TAG}seq", list(map(_node, node.items)), flow_style=False)
    text = "" if isinstance(node, Scalar) and is_empty(node) else node.text
    style = "|" if "\n" in text else "'" if text in ("~", "null") else None
    return yaml.ScalarNode(f"{_TAG}str", text, style=style)
