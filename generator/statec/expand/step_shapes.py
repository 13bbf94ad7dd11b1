"""What a sequence consists of, apart from its actions and durations.

A save knows an unnamed step by its place and this shape, so the shape is part of the stored format.
"""

from __future__ import annotations

import zlib
from collections.abc import Iterable

from statec.expand.keys import CHILD_KEYS, items_of
from statec.expand.tokens import tokens
from statec.syntax.yaml_nodes import Mapping, Node, Scalar

_WITH_VALUE = (
    *("name", "show", "defer", "run", "transitions"),
    *("when", "on", "changed", "always", "done", "timeout"),
    *("if", "to", "push", "pop", "else"),
)
_WITHOUT_VALUE = ("after", "every", *CHILD_KEYS)


def shape_of(steps: Iterable[Node]) -> str:
    return f"{zlib.crc32(_described(steps).encode('utf-8', 'replace')):08x}"


def _described(nodes: Iterable[Node]) -> str:
    return ",".join(map(_description, nodes))


def _description(node: Node) -> str:
    if isinstance(node, Scalar):
        return " ".join(token[0] for token in tokens(node.text))
    entries = node.entries if isinstance(node, Mapping) else {}
    parts = [
        f"{key}[{_described(items_of(entries[key].value))}]"
        for key in _WITH_VALUE
        if key in entries
    ]
    return "{" + " ".join([*parts, *(key for key in _WITHOUT_VALUE if key in entries)]) + "}"
