"""Records which text each state was merged from, so that `diff` can tell where an edit was made."""

from __future__ import annotations

from dataclasses import dataclass, field

from statec.expand.keys import CHILD_KEYS
from statec.syntax.yaml_nodes import Mapping, Node, Sequence


@dataclass
class Origin:
    """The text and the templates that one state was merged from."""

    typed: dict[str, list[str]] = field(default_factory=dict)  # outside templates, by file
    templates: dict[str, None] = field(default_factory=dict)  # the names of those it came through
    is_from_holder: bool = False  # its parent's `use` or `sequence` made it

    def add(self, fields: dict[str, Node], path: str) -> None:
        own = (
            f"{key}: {one_line(value)}" for key, value in fields.items() if key not in CHILD_KEYS
        )
        self.typed.setdefault(path, []).append(", ".join(own))


def one_line(node: Node) -> str:
    if isinstance(node, Sequence):
        return f"[{', '.join(map(one_line, node.items))}]"
    if isinstance(node, Mapping):
        pairs = (f"{k}: {one_line(e.value)}".strip() for k, e in node.entries.items() if k != "doc")
        return f"{{{', '.join(pairs)}}}"
    return " ".join(node.text.split())
