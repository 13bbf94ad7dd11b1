"""Merges each state with the templates that it uses, and with itself in the files it extends."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Iterable
from typing import NamedTuple

from statec.diagnostics import Position, Span, refuse
from statec.expand.actions import joined_actions
from statec.expand.declarations import (
    PROTOTYPE_KEYS,
    VARIABLE_KEYS,
    Declared,
    declared_by,
    merged_by_name,
    ordered_by_use,
)
from statec.expand.keys import CHILD_KEYS, TARGET_KEYS, value_of
from statec.expand.origins import Origin
from statec.expand.scopes import StateRef
from statec.expand.sequences import SequenceWriter, Step
from statec.expand.templates import Instantiator
from statec.expand.text import added_entry, added_text
from statec.syntax.keys import (
    MACHINE_KEYS,
    MAX_LEVELS,
    MAX_STATES,
    STATE_KEYS,
    STEP_KEYS,
    SYNONYMS,
    TRIGGER_KEYS,
)
from statec.syntax.tree_reader import Fields, TreeReader
from statec.syntax.yaml_nodes import Entry, Mapping, Node, Scalar, Sequence

_IN_ORDER = ("enter", "update", "resume")
_ALL = ("show", "defer", "invariants", "can_reach", "allow", "include")
_BY_NAME = (
    *VARIABLE_KEYS,
    *PROTOTYPE_KEYS,
    *("timers", "run", "types", "extern", "covered_phases", "transient", "raw"),
)
_BY_KEY = ("ranges", "machines", "migrate")
_CONSUMED = ("use", "replace", "extends", "templates", "abstract")


class Layer(NamedTuple):
    """One of the mappings that make up a state. Later layers are merged over earlier ones."""

    file: int
    fields: Fields


Written = list[tuple[int, Entry]]  # one key's entries, each with the number of its file


class Merger:
    def __init__(self, templates: Instantiator, tree: TreeReader, types: Container[str]) -> None:
        self._templates = templates
        self._tree = tree
        self._problems = tree.problems
        self._types = types
        self._sequences = SequenceWriter(tree, types)
        self._states = 0
        self._has_bases = False
        self.origins: dict[StateRef, Origin] = defaultdict(Origin)

    def machine(self, tops: list[Node]) -> Mapping:
        root, layers = StateRef(), list[Layer]()
        self._has_bases = len(tops) > 1
        self._sequences.with_shapes = any(value_of(top, "save") for top in tops)
        for file, top in enumerate(tops):
            self._add_layers(layers, file, top, root, "a spec")
            if top is not tops[-1]:
                layers[-1].fields.pop("machine", None)
        merged = self._merged(layers, root, tops[-1])
        self._sequences.resolve_next(merged)
        return merged

    def _add_layers(
        self, layers: list[Layer], file: int, node: Node, place: StateRef, what: str
    ) -> None:
        """Adds the templates that `node` uses, and then itself."""
        if what == "a step":
            fields = self._tree.fields(node, what, STEP_KEYS, SYNONYMS)
        else:
            fields = self._tree.mapping(node, what)
        self._note_origin(node, fields, place, what)
        inherited = len(layers)
        for use in self._tree.scalars(fields.value("use"), "`use`"):
            if body := self._templates.body(use, place):
                self._add_layers(layers, file, body, place, what)
        if what != "a step" and node.span.source.via:
            self._refuse_step_keys(fields)
        discarded = fields.value("replace")
        if isinstance(discarded, Scalar) and discarded.text.lower() in ("true", "yes"):
            # Over an inherited state, its own templates are what it is replaced with.
            del layers[: inherited or len(layers)]
        else:
            for key in self._replaced(discarded, place):
                for layer in layers:
                    layer.fields.pop(key, None)
        for group in (TRIGGER_KEYS, TARGET_KEYS) if what == "a step" else ():
            for key in group if not fields.keys().isdisjoint(group) else ():
                for layer in layers:
                    layer.fields.pop(key, None)
        layers.append(Layer(file, fields))

    def _note_origin(self, node: Node, fields: Fields, place: StateRef, what: str) -> None:
        origin, names = self.origins[place], self._templates.names_behind(node.span)
        is_first = not origin.typed and not origin.templates
        origin.is_from_holder |= is_first and (bool(names) or what == "a step")
        origin.templates |= dict.fromkeys(names)
        if not names:
            keys = [key for key in fields if place.parent or key in STATE_KEYS]
            origin.add({key: fields[key].value for key in keys}, node.span.source.path)

    def _refuse_step_keys(self, fields: Fields) -> None:
        for key in (k for k in fields if k in STEP_KEYS and k not in STATE_KEYS):
            help = "use this template in a `sequence`, or move the key under `transitions`"
            self._problems.error(fields[key].key.span, f"only a step can have `{key}`", help)

    def _replaced(self, node: Node | None, place: StateRef) -> Iterable[str]:
        keys = STEP_KEYS if place.parent else MACHINE_KEYS
        known = [key for key in keys if key not in _CONSUMED]
        for name in self._tree.scalars(node, "`replace`"):
            if name.text in known:
                yield name.text
                if name.text == "states":
                    yield "sequence"
            elif name.text.lower() not in ("false", "no"):
                help = "write `true`, or keys such as `[transitions, enter]`"
                self._problems.unknown(name.span, "key", name.text, known, help)

    def _merged(self, layers: list[Layer], place: StateRef, own: Node) -> Mapping:
        written: dict[str, Written] = {}
        for file, fields in layers:
            if "sequence" in fields:
                self._make_room_for_sequence(fields, written)
            for key, entry in fields.items():
                if key not in _CONSUMED:
                    written.setdefault(key, []).append((file, entry))
        sequence = written.pop("sequence", None)
        amendments = written.pop("states", []) if sequence else []
        entries = {
            key: Entry(each[-1][1].key, self._value(key, each, place))
            for key, each in written.items()
        }
        state = Mapping(own.span, entries, is_complete=all(f.is_complete for _, f in layers))
        if sequence:
            steps = self._steps(*sequence[-1], amendments, place)
            self._sequences.write(state, sequence[-1][1].key, steps, place)
        elif (repeat := entries.pop("repeat", None)) and "repeat" in layers[-1].fields:
            self._problems.error(repeat.key.span, "`repeat` needs a `sequence`")
        return state

    def _make_room_for_sequence(self, fields: Fields, written: dict[str, Written]) -> None:
        if "sequence" in written:
            written.pop("states", None)  # these amended the steps that are now replaced
        for key in CHILD_KEYS:
            inherited = [entry for _, entry in written.pop(key, ())]
            if other := fields.pop(key, None) or next(iter(inherited), None):
                message = f"a state cannot have both `sequence` and `{key}`"
                help = f"remove one; `replace: {key}` discards those that are inherited"
                label = (other.key.span, f"its `{key}`")
                self._problems.error(fields["sequence"].key.span, message, help, label)

    def _value(self, key: str, written: Written, place: StateRef) -> Node:
        values = [entry.value for _, entry in written]
        if key in CHILD_KEYS:
            return self._children(key, written, place)
        is_ordered = key in ("constants", "data") and self._has_bases and not place.parent
        if len(values) == 1 and not is_ordered:
            return values[0]
        span, lists = values[-1].span, [self._tree.items(value) for value in values]
        if key in ("phase", "functions", *_BY_KEY):
            return self._mapping(key, written)
        if key in (*_IN_ORDER, "exit"):
            return Sequence(span, joined_actions(lists[:: -1 if key == "exit" else 1], self._types))
        if key in (*_ALL, "transitions"):
            lists = lists[::-1] if key == "transitions" else lists
            return Sequence(span, [item for items in lists for item in items])
        if key not in _BY_NAME:
            return values[-1]
        declared = [
            (file, each)
            for (file, _), items in zip(written, lists, strict=True)
            for item in items
            for each in declared_by(item, key, self._types)
        ]
        if key in ("data", "timers"):
            self._refuse_second_uses(declared)
        merged = merged_by_name(declared, key, self._problems)
        if key == "run":
            merged = list({each.name or id(each): each for each in merged}.values())
        if is_ordered:
            merged = ordered_by_use(merged, self._problems)
        return Sequence(span, [each.node for each in merged])

    def _refuse_second_uses(self, declared: list[tuple[int, Declared]]) -> None:
        """Reports a template that declares a name and is used twice, where renaming cannot help."""
        uses: dict[tuple[int, str, Position], Span] = {}
        for file, each in declared:
            span = each.node.span
            if each.name and (names := self._templates.names_behind(span)):
                use = span.source.via[0][0]
                if (first := uses.setdefault((file, each.name, span.start), use)) is not use:
                    message = (
                        f"this state uses `{names[0]}` twice, which declares `{each.name}` twice"
                    )
                    help = "use it once, or make the name a parameter"
                    self._problems.error(use, message, help, (first, "the other use"))

    def _mapping(self, key: str, written: Written) -> Mapping:
        span, by_name = written[-1][1].value.span, self._by_name(key, written)
        entries = {name: each[-1][1] for name, each in by_name.items()}
        if key == "phase":
            for name, each in by_name.items():
                lists = [self._tree.items(entry.value) for _, entry in each]
                actions = Sequence(entries[name].value.span, joined_actions(lists, self._types))
                entries[name] = Entry(entries[name].key, actions)
        elif key == "functions":
            every = sorted((p for each in by_name.values() for p in each), key=lambda p: p[0])
            heads: dict[Node, Entry] = {entry.key: entry for _, entry in every}
            declared = [(file, declared_by(e.key, key, self._types)[0]) for file, e in every]
            kept = (heads[each.node] for each in merged_by_name(declared, key, self._problems))
            entries = {entry.key.text: entry for entry in kept}
        return Mapping(span, entries)

    def _by_name(self, key: str, written: Written) -> dict[str, Written]:
        by_name: dict[str, Written] = {}
        for file, outer in written:
            for name, entry in self._tree.mapping(outer.value, f"`{key}`").items():
                by_name.setdefault(name, []).append((file, entry))
        return by_name

    def _children(self, key: str, written: Written, parent: StateRef) -> Mapping:
        children = {}
        for name, each in self._by_name(key, written).items():
            own = each[-1][1]
            place, layers = self._place(parent, own.key), list[Layer]()
            for file, entry in each:
                self._add_layers(layers, file, entry.value, place, "a state")
            state = self._merged(layers, place, own.value)
            if parent.parent and any(entry.key.span.source.via for _, entry in each):
                state.entries["long_name"] = added_entry("long_name", "true", own.key)
            children[name] = Entry(own.key, state)
        values = [entry.value for _, entry in written]
        is_complete = all(value.is_complete for value in values if isinstance(value, Mapping))
        return Mapping(values[-1].span, children, is_complete=is_complete)

    def _steps(self, file: int, sequence: Entry, amended: Written, parent: StateRef) -> list[Step]:
        amendments, steps, names = self._by_name("states", amended), [], []
        for number, node in enumerate(self._tree.items(sequence.value), 1):
            first = next(iter(node.entries.values()), None) if isinstance(node, Mapping) else None
            key: Scalar = added_text(f"Step{number}", first.key if first else sequence.key)
            place, layers = self._place(parent, key), list[Layer]()
            self._add_layers(layers, file, node, place, "a step")
            given = [fields["name"].value for _, fields in layers if "name" in fields]
            if given and (name := self._tree.scalar(given[-1], "`name`")):
                key, place.name = name, name.text
                names.append(name.text)
                for later_file, entry in amendments.pop(name.text, ()):
                    self._add_layers(layers, later_file, entry.value, place, "a step")
            steps.append(Step(key, self._merged(layers, place, node), place))
        # A step that only acts runs in the transitions of its neighbours.
        passed = [name for s in steps if s.only_acts for name in self.origins[s.place].templates]
        for place in (parent, *(step.place for step in steps)):
            self.origins[place].templates |= dict.fromkeys(passed)
        for stray, each in amendments.items():
            help = "`states` over a `sequence` can only change the steps that have a `name`"
            self._problems.unknown(each[-1][1].key.span, "step", stray, names, help)
        return steps

    def _place(self, parent: StateRef, name: Scalar) -> StateRef:
        self._states += 1
        if self._states > MAX_STATES:
            refuse(name.span, f"the machine has more than {MAX_STATES:,} states")
        if len(parent.path) >= MAX_LEVELS:
            refuse(name.span, f"states nest more than {MAX_LEVELS} deep")
        return StateRef(parent, name.text)
