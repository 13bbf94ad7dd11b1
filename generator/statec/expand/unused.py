"""Leaves out what a machine does not use of its libraries and abstract bases."""

from __future__ import annotations

import re
from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass, field

from statec.diagnostics import Span
from statec.expand.declarations import PROTOTYPE_KEYS, VARIABLE_KEYS, Declared, declared_by
from statec.expand.keys import CHILD_KEYS, entries_of, items_of, scalars_in, value_of
from statec.expand.references import States, paths_in
from statec.expand.scopes import StatePath
from statec.expand.snippets import all_states
from statec.expand.tokens import words
from statec.syntax.yaml_nodes import Mapping, Node, Scalar, Sequence

_LISTS = (*VARIABLE_KEYS, *(key for key in PROTOTYPE_KEYS if key != "functions"), "timers")
# These say something about a name, without using it.
_ANNOTATIONS = ("ranges", "covered_phases", "transient", "raw")
_NO_CODE = ("doc", "allow", "machine", "include", "types", "extern", "show")
_WHOLE_SELF = re.compile(r"\bself\b(?!\s*->\s*\w+\s*\.)")
_CALLED = "a call"  # stands among the used names, as no C name can


@dataclass(eq=False)
class _Part:
    """A declaration or a state."""

    names: set[str | StatePath]  # any of these makes it used
    uses: set[str | StatePath]
    needs: list[_Part] = field(default_factory=list)
    is_kept: bool = False


def drop_unused(top: Mapping, is_optional: Callable[[Span], bool], types: Container[str]) -> None:
    states = States(top)
    graph = _Graph(states, is_optional)
    lists = {
        key: [each for item in items_of(entry.value) for each in declared_by(item, key, types)]
        for key, entry in top.entries.items()
        if key in _LISTS
    }
    for key, declared in lists.items():
        for each in declared:
            graph.declare(each, key, [each.node])
    functions = entries_of(value_of(top, "functions"))
    for entry in functions.values():
        graph.declare(
            declared_by(entry.key, "functions", types)[0], "functions", [entry.key, entry.value]
        )
    children = entries_of(value_of(top, "machines"))
    for name, entry in children.items():
        graph.declare(Declared(entry.key, name), "machines", [])
    graph.roots.append(graph.state(top, (), (*_LISTS, *_ANNOTATIONS, "functions", "machines")))
    graph.mark()

    gone = set()
    for key, declared in lists.items():
        kept = [each.node for each in declared if graph.parts[each.node].is_kept]
        gone |= {each.name for each in declared if not graph.parts[each.node].is_kept}
        top.entries[key].value = Sequence(top.entries[key].value.span, kept)
        if not kept:
            del top.entries[key]
    for head in [head for head, entry in functions.items() if not graph.parts[entry.key].is_kept]:
        del functions[head]
    for name in [name for name, entry in children.items() if not graph.parts[entry.key].is_kept]:
        gone.add(name)
        del children[name]
        if not children:
            del top.entries["machines"]
    fields = _fields(top, types)
    _drop_states(top, graph.parts)
    _drop_annotations(top, (gone | fields) - _fields(top, types), gone, states)


def drop_transitions(top: Node, triggers: Iterable[Span]) -> None:
    """Removes the transitions whose trigger's key is one of these."""
    # By identity, since all uses of a template have equal spans.
    dropped = set(map(id, triggers))
    for _, state in all_states(top):
        if isinstance(transitions := value_of(state, "transitions"), Sequence):
            transitions.items = [
                item
                for item in transitions.items
                if dropped.isdisjoint(id(entry.key.span) for entry in entries_of(item).values())
            ]


def _fields(top: Node, types: Container[str]) -> set[str]:
    """The machine's, and every state's."""
    lists = (value_of(state, key) for _, state in all_states(top) for key in ("inputs", "data"))
    items = (item for each in lists for item in items_of(each))
    return {each.name for item in items for each in declared_by(item, "data", types)}


def _drop_annotations(top: Mapping, names: set[str], owners: set[str], before: States) -> None:
    """Removes the annotations of `names`, and of the members of `owners` and of dropped states."""
    after = States(top)

    def is_gone(subject: str) -> bool:
        *owner, word = subject.strip().split(".")
        if not owner:
            return word in names
        tail = tuple(owner)
        was_state = bool(before.candidates((), tail))
        return owner[0] in owners or (was_state and not after.candidates((), tail))

    for key in _ANNOTATIONS:
        if isinstance(value := value_of(top, key), Mapping):
            value.entries = {k: e for k, e in value.entries.items() if not is_gone(k)}
        elif value:
            items = [i for i in items_of(value) if not (isinstance(i, Scalar) and is_gone(i.text))]
            top.entries[key].value = Sequence(value.span, items)


def _drop_states(state: Node, parts: dict[Node, _Part]) -> None:
    for key in CHILD_KEYS:
        children = entries_of(value_of(state, key))
        for name, child in list(children.items()):
            if parts[child.value].is_kept:
                _drop_states(child.value, parts)
            else:
                del children[name]


def _words(nodes: Iterable[Node]) -> set[str]:
    texts = [scalar.text for node in nodes for scalar in scalars_in(node)]
    found = set().union(*map(words, texts))
    return found if any(map(_WHOLE_SELF.search, texts)) else found - {"self"}


class _Graph:
    """Which parts use which. It matches words without resolving them, so it may keep too much."""

    def __init__(self, states: States, is_optional: Callable[[Span], bool]) -> None:
        self._states = states
        self._is_optional = is_optional
        self.parts: dict[Node, _Part] = {}
        self.roots: list[_Part] = []

    def declare(self, declared: Declared, key: str, code: list[Node]) -> None:
        part = self.parts[declared.node] = _Part({declared.name}, self._uses(code, ()))
        if key == "events":
            part.names.add("any")
        elif key == "calls":
            part.uses.add(_CALLED)
        elif key == "machines":
            part.names.add("self")
        elif declared.variable and key != "constants":
            part.names.add("self")
            # A host call is handed `self`, and may use the fields that hold the host's objects.
            ctype = declared.variable.type
            if ctype.pointer or not re.search(
                r"\b(bool|char|short|u?int\w*|long|float|double|unsigned|size_t)\b", ctype.base
            ):
                part.names.add(_CALLED)
        if not declared.name or not self._is_optional(declared.node.span):
            self.roots.append(part)

    def _uses(self, code: list[Node], origin: StatePath) -> set[str | StatePath]:
        tails = {tail for node in code for s in scalars_in(node) for tail in paths_in(s.text)}
        return {*_words(code), *(p for t in tails for p in self._states.candidates(origin, t))}

    def state(self, state: Node, path: StatePath, skipped: Container[str] = ()) -> _Part:
        entries = entries_of(state)
        code = (
            e.value
            for k, e in entries.items()
            if k not in (*CHILD_KEYS, *_NO_CODE) and k not in skipped
        )
        part = self.parts[state] = _Part({path}, self._uses([*_without_docs(code)], path))
        part.uses.update(entries_of(value_of(state, "phase")))
        for key in CHILD_KEYS:
            children = entries_of(value_of(state, key))
            # `initial` takes the place of the first child, unless a history falls back on that.
            has_start = isinstance(value_of(state, "initial"), Scalar) and not any(
                value_of(child.value, "history") for child in children.values()
            )
            for name, child in children.items():
                inner, keys = self.state(child.value, (*path, name)), entries_of(child.value)
                inner.needs.append(part)
                is_start = not has_start and "history" not in keys
                has_start |= is_start
                if not self._is_optional(child.key.span):
                    self.roots.append(inner)
                # A `done` is valid only while its state has a final child.
                elif key == "regions" or is_start or (path and "final" in keys):
                    part.needs.append(inner)
        return part

    def mark(self) -> None:
        by_name: dict[str | StatePath, list[_Part]] = {}
        for part in self.parts.values():
            for name in part.names:
                by_name.setdefault(name, []).append(part)
        pending = list(self.roots)
        while pending:
            if not (part := pending.pop()).is_kept:
                part.is_kept = True
                pending += [*part.needs, *(p for name in part.uses for p in by_name.pop(name, ()))]


def _without_docs(nodes: Iterable[Node]) -> Iterable[Node]:
    for node in nodes:
        if isinstance(node, Mapping):
            yield from _without_docs(e.value for k, e in node.entries.items() if k != "doc")
        elif isinstance(node, Sequence):
            yield from _without_docs(node.items)
        else:
            yield node
