"""Takes values out of a YAML tree, and reports those of the wrong shape."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator

from statec.syntax.c_statements import NO_BIT_FIELDS, bit_field_help
from statec.syntax.problems import Problems, quoted
from statec.syntax.yaml_nodes import Broken, Entry, Mapping, Node, Scalar, Sequence
from statec.syntax.yaml_traps import missing_space

_NULLS = ("~", "null")
_BIT_FIELD = re.compile(
    r"(?:(?:unsigned|signed|int|bool|_Bool|u?int\d+_t) +(?:\w+ +)?)(\w+) *: *\d"
)
BOOLEANS = {"true": True, "yes": True, "false": False, "no": False}


def is_empty(node: Node) -> bool:
    """True for a key with no value, which JSON and YAML writers spell `null`."""
    return isinstance(node, Scalar) and (not node.text or (not node.style and node.text in _NULLS))


def _bit_field(node: Mapping) -> str | None:
    """YAML reads `unsigned armed : 1` as a mapping."""
    key = next((entry.key for entry in node.entries.values()), None)
    match = _BIT_FIELD.match(key.lines.source.text, key.start) if key else None
    return match[1] if match else None


class Fields(dict[str, Entry]):
    """A mapping's entries, by key."""

    is_complete = True  # False if a mistake may have hidden some

    def value(self, key: str) -> Node | None:
        return self[key].value if key in self else None


class TreeReader:
    """`what` names a value in messages. A value that is absent or wrong gives an empty result."""

    def __init__(self, problems: Problems) -> None:
        self.problems = problems

    def mapping(self, node: Node | None, what: str) -> Fields:
        if isinstance(node, Mapping):
            fields = Fields(node.entries)
            fields.is_complete = node.is_complete
            return fields
        fields = Fields()
        if node is not None and not is_empty(node):
            self._not_a_mapping(node, what)
            fields.is_complete = False
        return fields

    def fields(
        self,
        node: Node | None,
        what: str,
        known: Collection[str],
        synonyms: dict[str, str] | None = None,
    ) -> Fields:
        """A mapping that may only have the known keys. `synonyms` are likely guesses at them."""
        fields = self.mapping(node, what)
        for name in [name for name in fields if name not in known]:
            entry, meant = fields.pop(name), (synonyms or {}).get(name)
            if meant in known:
                self.problems.unknown(entry.key.span, "key", name, (), f"did you mean `{meant}`?")
            else:
                help = f"{what} may have: {', '.join(known)}"
                meant = self.problems.unknown(entry.key.span, "key", name, known, help)
            fields.is_complete = False
            # What it declares is still read, or each use of that would be an error too.
            if meant and not isinstance(entry.value, Scalar) and meant not in fields:
                fields[meant] = entry
        return fields

    def items(self, node: Node | None) -> list[Node]:
        """A list, or one item in place of a list."""
        if node is None or is_empty(node):
            return []
        return node.items if isinstance(node, Sequence) else [node]

    def scalar(self, node: Node | None, what: str, help: str | None = None) -> Scalar | None:
        if not isinstance(node, Scalar):
            if isinstance(node, Mapping):
                if name := _bit_field(node):
                    self.problems.error(node.span, NO_BIT_FIELDS, bit_field_help(name))
                    return None
                help = help or "YAML reads `: ` and `{` as a mapping; put such text in quotes"
            if node is not None:
                self._wrong_shape(node, what, "text", help)
            return None
        if not node.text.strip():
            self.problems.error(node.span, f"{what} has no value")
            return None
        return node

    def scalars(self, node: Node | None, what: str, help: str | None = None) -> Iterator[Scalar]:
        for item in self.items(node):
            if not is_empty(item) and (scalar := self.scalar(item, what, help)):
                yield scalar

    def text(self, node: Node | None, what: str) -> str:
        """Free text, which may be empty."""
        if isinstance(node, Scalar):
            return node.text.strip()
        self.scalar(node, what)
        return ""

    def boolean(self, node: Node | None, what: str) -> bool:
        scalar = self.scalar(node, what)
        if scalar and scalar.text.lower() not in BOOLEANS:
            message = f"{what} must be `true` or `false`, not {quoted(scalar.text)}"
            self.problems.error(scalar.span, message)
        return scalar is not None and BOOLEANS.get(scalar.text.lower(), True)

    def integer(self, node: Node | None, what: str, low: int, high: int) -> int | None:
        scalar = self.scalar(node, what)
        if scalar is None:
            return None
        if re.fullmatch(r"-?[0-9]{1,20}", scalar.text) and low <= int(scalar.text) <= high:
            return int(scalar.text)
        self.problems.error(scalar.span, f"{what} must be a whole number from {low} to {high}")
        return None

    def choice(self, node: Node | None, noun: str, choices: Collection[str]) -> str | None:
        scalar = self.scalar(node, f"the {noun}")
        if scalar is None:
            return None
        if scalar.text in choices:
            return scalar.text
        help = f"the choices are: {', '.join(choices)}"
        self.problems.unknown(scalar.span, noun, scalar.text, choices, help)
        return None

    def _not_a_mapping(self, node: Node, what: str) -> None:
        if isinstance(node, Scalar) and (tight := missing_space(node.lines, node.start)):
            self.problems.add(tight)
        elif isinstance(node, Sequence):
            self._wrong_shape(node, what, "a mapping", "write `name:` lines, with no `-` in front")
        else:
            self._wrong_shape(node, what, "a mapping", "write `key: value` lines")

    def _wrong_shape(self, node: Node, what: str, expected: str, help: str | None) -> None:
        if isinstance(node, Broken):
            return
        found = "text" if isinstance(node, Scalar) else "a mapping"
        found = "a list" if isinstance(node, Sequence) else found
        self.problems.error(node.span, f"{what} must be {expected}, not {found}", help)
