"""A YAML tree back to text."""

from __future__ import annotations

import sys
from io import StringIO

import yaml

from statec.syntax.tree_reader import is_empty
from statec.syntax.yaml_nodes import Mapping, Node, Scalar, Sequence

_TAG = "tag:yaml.org,2002:"


class _Dumper(yaml.BaseDumper):
    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        """Indents a list under its key."""
        super().increase_indent(flow, False)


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
