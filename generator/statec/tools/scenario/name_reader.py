"""Reads what steps and expectations share: the machine's names, and values for them."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from statec.diagnostics import Diagnostic, Span, SpecError, refuse
from statec.model.machine import Machine, Signature
from statec.syntax.problems import Problems, counted
from statec.syntax.tree_reader import TreeReader
from statec.syntax.yaml_nodes import Mapping, Node, Scalar, Sequence
from statec.tools.family import family_of
from statec.tools.harness.value_types import Field, Kind, ValueType, field_at, parameter_vtypes
from statec.tools.scenario.literals import Text, split_call
from statec.tools.spec_code import data_by_name, root_of
from statec.tools.state_paths import states_named

_GROUPS = ("input", "data", "show")  # of a child's fields
_LISTED = 12  # names in a help line


class NameReader:
    def __init__(self, machine: Machine, problems: Problems) -> None:
        self.machine = family_of(machine)
        self.problems = problems
        self.tree = TreeReader(problems)

    @contextmanager
    def recovering(self) -> Iterator[None]:
        """Notes a mistake and goes on after the block, so that one run reports them all."""
        try:
            yield
        except SpecError as error:
            self.problems.add(*error.diagnostics)

    def scalar(self, node: Node | None, what: str) -> Scalar:
        if scalar := self.tree.scalar(node, what):
            return scalar
        raise SpecError([])

    def known(self, name: Text, noun: str, known: Collection[str]) -> str:
        if name.text in known:
            return name.text
        listed = ", ".join(list(known)[:_LISTED]) + (", ..." if len(known) > _LISTED else "")
        self.problems.unknown(name.span, noun, name.text, known, f"there are: {listed or 'none'}")
        raise SpecError([])

    def names(self, node: Node, noun: str, known: Collection[str]) -> tuple[str, ...]:
        """One name or a list. None at all must be written `[]`."""
        return tuple(self.known(Text.of(item), noun, known) for item in self.listed(node, noun))

    def states(self, node: Node) -> tuple[str, ...]:
        """Reads states. Each may be a path, or any tail of one that fits no other state."""

        def state(name: Text) -> str:
            found = [state.name for state in states_named(self.machine, name.text)]
            return self._only(name, found, "state", [s.name for s in self.machine.inner_states])

        return tuple(state(Text.of(item)) for item in self.listed(node, "state"))

    def timer(self, name: Text) -> str:
        """The key of a named timer. Its state may be left out if no other timer has the name."""
        timers, (path, _, own) = self.machine.timers, name.text.rpartition(".")
        if name.text in timers:
            return name.text
        owners = {state.name for state in states_named(self.machine, path)}
        found = [k for k, t in timers.items() if t.name == own and (not path or t.owner in owners)]
        return self._only(name, found, "timer", timers)

    def _only(self, name: Text, found: list[str], noun: str, known: Collection[str]) -> str:
        if len(found) > 1:
            help = "write " + " or ".join(f"`{each}`" for each in found[:_LISTED])
            refuse(name.span, f"`{name.text}` can mean {len(found)} {noun}s", help)
        return found[0] if found else self.known(name, noun, known)

    def listed(self, node: Node, noun: str) -> list[Scalar]:
        items = node.items if isinstance(node, Sequence) else [node]
        return [self.scalar(item, f"the {noun}") for item in items]

    def call(
        self, scalar: Scalar, noun: str, signatures: Collection[Signature], *, may_omit: bool
    ) -> tuple[str, list[tuple[Text, ValueType]] | None]:
        """Reads a call. With `may_omit`, a bare name gives None for its arguments."""
        name, arguments = split_call(scalar)
        by_name = {signature.name: signature for signature in signatures}
        signature = by_name[self.known(name, noun, by_name)]
        if arguments is None and may_omit:
            return name.text, None
        vtypes, arguments = parameter_vtypes(signature), arguments or []
        if len(arguments) != len(vtypes):
            message = (
                f"`{name.text}` takes {counted(len(vtypes), 'argument')}, not {len(arguments)}"
            )
            other = (signature.span, "declared here")
            raise SpecError([Diagnostic(scalar.span, message, labels=(other,))])
        return name.text, list(zip(arguments, vtypes, strict=True))

    def field_values(self, node: Node, what: str) -> Iterator[tuple[Field, Text]]:
        """`{a: [1, 2], pos: {x: 3}}` gives a[0], a[1] and pos.x. `pos` may be a state or child."""
        for name, entry in self.tree.mapping(node, what).items():
            with self.recovering():
                yield from self._leaves(name, entry.key.span, entry.value)

    def _leaves(self, path: str, span: Span, node: Node) -> Iterator[tuple[Field, Text]]:
        root, (child, _, group) = root_of(path, self.machine), path.rpartition(".")
        is_field = any(root == field.name for field in self.machine.fields)
        is_group = child in self.machine.children and group in _GROUPS
        has_fields = is_group or states_named(self.machine, path)
        if isinstance(node, Mapping) and node.entries and has_fields and not is_field:
            for name, entry in node.entries.items():
                yield from self._leaves(f"{path}.{name}", entry.key.span, entry.value)
            return
        field = self._field(path, span)
        vtype = field.vtype
        if isinstance(node, Sequence | Mapping):
            is_pointer = vtype.kind is Kind.POINTER
            if vtype.kind not in (Kind.OPAQUE, Kind.UNKNOWN, Kind.CHARS) and not is_pointer:
                refuse(node.span, f"`{path}` holds {vtype.kind.value}, and has no parts")
            if isinstance(node, Sequence):
                parts = [(f"[{i}]", item.span, item) for i, item in enumerate(node.items)]
            else:
                dot = "->" if is_pointer else "."
                parts = [(dot + name, e.key.span, e.value) for name, e in node.entries.items()]
            if not parts:
                refuse(node.span, f"`{path}` has no value")
            for step, place, part in parts:
                yield from self._leaves(path + step, place, part)
        elif isinstance(node, Scalar) and node.style and vtype.kind.is_text:
            yield field, Text(node.text, node.span)  # its spaces count, and it may be empty
        else:
            yield field, Text.of(self.scalar(node, f"`{path}`"))

    def _field(self, path: str, span: Span) -> Field:
        try:
            return field_at(self.machine, path)
        except ValueError as error:
            refuse(span, str(error))
        except KeyError as error:
            fields = [*(each.name for each in self.machine.inputs), *data_by_name(self.machine)]
            name = path if states_named(self.machine, error.args[0]) else error.args[0]
            child, _, own = name.rpartition(".")
            children = (each for each in self.machine.children if child in (each, ""))
            paths = (f"{each}.{group}.{own}" for each in children for group in _GROUPS)
            if meant := next((each for each in paths if each in fields), None):
                refuse(span, f"`{own}` is a field of a child machine", f"write `{meant}`")
            if owned := [each for each in fields if each.endswith(f".{name}")]:
                refuse(span, f"`{name}` is a state's own data", f"write `{owned[0]}`")
            self.known(Text(name, span), "field", fields)
            raise
