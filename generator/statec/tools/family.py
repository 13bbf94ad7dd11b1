"""A machine and its descendants as one model, in which a child's parts are named by path.

The child `gun` is a state around `gun.Cooling`. It has the fields `gun.data.shots`,
`gun.input.range` and `gun.show.ready`, the call `gun.bang` and the timer `gun.cooldown`. The
parent's own parts come first, with their usual names and numbers. No C is generated from this.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from typing import Any

from statec.diagnostics import Allowances, refuse
from statec.model import machine as m
from statec.model.machine import ROOT, Child, Machine, qualified
from statec.model.reachability import unused_ends
from statec.model.shadowing import cut_off, overridden
from statec.syntax import c_ast as c
from statec.tools.rewriting import changed
from statec.tools.spec_code import all_code, nodes_of, written_by

MAX_DESCENDANTS = 256

_PARTS = {c.Binding.INPUT: "input", c.Binding.DATA: "data"}
_NAMED_BY_PATH = (c.Binding.CONSTANT, c.Binding.CALL, c.Binding.FUNCTION)


class Family(Machine):
    """A parent with all of its descendants, which `children` holds by path.

    The host controls neither a child's events nor an input that its parent writes. So those events
    are under `internal`, and those inputs under `data`.
    """


def by_path(child: str, name: str) -> str:
    """The family's name for a child's part, or for the child itself if that is ROOT."""
    return qualified(child, name) if name != ROOT else child


def members(machine: Machine) -> dict[str, Machine]:
    """The machine under ROOT, then each descendant under its path. May raise SpecError."""

    def walk(path: str, member: Machine) -> Iterator[tuple[str, Machine]]:
        yield path, member
        for name, child in member.children.items():
            yield from walk(by_path(path, name), child.machine)

    found = dict(islice(walk(ROOT, machine), MAX_DESCENDANTS + 2))
    if len(found) > MAX_DESCENDANTS + 1:
        refuse(
            machine.span, f"the tools run at most {MAX_DESCENDANTS} child machines in one parent"
        )
    return found


def owner_of(family: Machine, name: str) -> str:
    """The path of the child that has a state, a field, a call or a timer; ROOT for the parent."""
    paths = (path for path in reversed(list(family.children)) if f"{name}.".startswith(f"{path}."))
    return next(paths, ROOT)


def states_exempt_from_coverage(parent: Machine) -> set[str]:
    """The family's states that no run need enter: each child itself, an unused `Done`, and an
    inherited state whose ways in are overridden."""
    own = members(parent).items()
    spare = {by_path(path, name) for path, one in own for name in unused_ends(one) | cut_off(one)}
    return spare.union(family_of(parent).children)


def transitions_exempt_from_coverage(parent: Machine) -> set[int]:
    """The numbers of the family's transitions that are overridden, or cut off with their state."""
    family = family_of(parent)
    spare = states_exempt_from_coverage(parent).difference(family.children)
    replaced = overridden(family)
    return {t.number for t in family.transitions if t in replaced or t.source in spare}


@lru_cache(maxsize=8)
def family_of(machine: Machine) -> Machine:
    """The machine with its descendants' parts. A machine without children is returned as it is."""
    if not machine.children or isinstance(machine, Family):
        return machine
    own = members(machine)
    children = {
        by_path(path, name): child
        for path, member in own.items()
        for name, child in member.children.items()
    }
    renamed: dict[str, Machine] = {}
    for path, member in own.items():
        first = sum(len(each.transitions) for each in renamed.values())
        renamed[path] = changed(replace(member, tree=None), _Renaming(path, children, first))

    def joined(key: str, start: int = 0) -> tuple[Any, ...]:
        return tuple(item for each in list(renamed.values())[start:] for item in getattr(each, key))

    def merged(key: str) -> dict[str, Any]:
        return {k: v for each in renamed.values() for k, v in getattr(each, key).items()}

    written = {name for each in renamed.values() for name in _written_in_children(each)}
    driven = [v for v in joined("inputs", 1) if not written.isdisjoint(_enclosing(v.name))]
    parts: dict[str, Any] = {
        "children": {path: children[path] for path in own if path != ROOT},
        "inputs": tuple(v for v in joined("inputs") if v not in driven),
        "data": (*joined("data"), *driven),
        "internal": joined("internal") + joined("events", 1),
        "includes": tuple(dict.fromkeys(joined("includes"))),
        "allowances": Allowances(a for each in own.values() for a in each.allowances),
    }
    parts |= {key: joined(key) for key in ("constants", "calls", "extern_prefixes")}
    # A parent's range for a part of its child replaces the child's own.
    outermost = {r.subject: r for r in reversed(joined("ranges"))}
    parts["ranges"] = tuple(r for r in joined("ranges") if outermost[r.subject] is r)
    parts |= {key: merged(key) for key in ("states", "histories", "timers", "functions")}
    parts |= {key: merged(key) for key in ("types", "externs")}
    return Family(**{key: getattr(renamed[ROOT], key) for key in Machine.__match_args__} | parts)


def _written_in_children(machine: Machine) -> Iterator[str]:
    """The fields of children that the machine's code assigns, or takes the address of."""
    own = {field.name for field in machine.fields}
    for node in nodes_of(all_code(machine)):
        place: c.Node | None = written_by(node)
        if isinstance(node, c.Unary) and node.op == "&":
            place = node.operand
        while isinstance(place, c.Member | c.Index | c.Paren):
            place = next(place.children())
        if isinstance(place, c.Name) and place.text not in own:
            yield place.text


def _enclosing(name: str) -> tuple[str, str]:
    """A field and its struct: a write to `gun.input` also writes `gun.input.range`."""
    return name, name.rpartition(".")[0]


class _Renaming:
    """Gives each part of one member its name in the family."""

    def __init__(self, path: str, children: Mapping[str, Child], first_transition: int) -> None:
        self._path = path
        self._children = children
        self._first_transition = first_transition

    def __call__(self, part: object) -> object:
        return self._code(part) if isinstance(part, c.Node) else self._model(part)

    def _name(self, name: str) -> str:
        return by_path(self._path, name)

    def _names(self, names: Iterable[str]) -> tuple[str, ...]:
        return tuple(map(self._name, names))

    def _field(self, part: str, name: str) -> str:
        return name if self._path == ROOT else f"{self._path}.{part}.{name}"

    def _code(self, node: c.Node) -> c.Node:
        match node:
            case c.Name(binding=c.Binding.DATA) if self._name(node.text) in self._children:
                return replace(node, text=self._name(node.text))
            case c.Name() if node.binding in _PARTS:
                return replace(node, text=self._field(_PARTS[node.binding], node.text))
            case c.Name() if node.binding in _NAMED_BY_PATH:
                return replace(node, text=self._name(node.text))
            case c.Name(binding=c.Binding.STATE_DATA) | c.TimerQuery() | c.SetTimer():
                return replace(node, owner=self._name(node.owner))
            case c.Member(owner=c.Member(owner=c.Name(text="self"), name=part)):
                return replace(node, name=self._field(part, node.name))
            case c.Member(owner=c.Name(binding=c.Binding.DATA, text=text)):
                return self._member(node, text)
            case c.InState():
                return replace(node, child="", state=self._name(by_path(node.child, node.state)))
            case c.ChildCall():
                return replace(node, child=self._name(node.child))
            case c.Post():
                return replace(node, event=self._name(node.event))
        return node

    def _member(self, node: c.Member, owner: str) -> c.Node:
        """Turns an access to a child's field, such as `gun.data.shots`, into one name."""
        child, _, part = owner.rpartition(".")
        if part == "data" and child in self._children and f"{child}.{node.name}" in self._children:
            return c.Name(node.span, f"{child}.{node.name}", c.Binding.DATA)
        if owner in self._children or (child in self._children and part in ("data", "show")):
            return c.Name(node.span, f"{owner}.{node.name}", c.Binding.DATA)
        if child in self._children and part == "input":
            return c.Name(node.span, f"{owner}.{node.name}", c.Binding.INPUT)
        return node

    def _model(self, part: object) -> object:
        top = tuple(filter(None, self._path.split(".")))
        match part:
            case m.Transition():
                return replace(
                    part,
                    number=self._first_transition + part.number,
                    source=self._name(part.source),
                    targets=self._names(part.targets),
                    subjects=self._names(part.subjects),
                    timer=part.timer and self._field("data", part.timer),
                )
            case m.Initial():
                return replace(part, targets=self._names(part.targets))
            case m.Goal():
                return replace(part, state=self._name(part.state))
            case m.NamedTimer():
                return replace(part, owner=self._name(part.owner))
            case m.Signature():
                return replace(part, name=self._name(part.name))
            case m.History():
                name, parent = self._names([part.name, part.parent])
                return replace(part, path=(*top, *part.path), name=name, parent=parent)
            case m.State():
                outer = ".".join(top[:-1]) if top else None
                return replace(
                    part,
                    path=(*top, *part.path),
                    name=self._name(part.name),
                    parent=outer if part.parent is None else self._name(part.parent),
                    children=self._names(part.children),
                    defer=self._names(part.defer),
                    run={self._name(name): span for name, span in part.run.items()},
                )
            case Machine():
                return self._machine(part)
        return part

    def _machine(self, machine: Machine) -> Machine:
        def fields(part: str, variables: Iterable[c.Variable]) -> tuple[c.Variable, ...]:
            own = (v for v in variables if v.name not in machine.children)
            return tuple(replace(v, name=self._field(part, v.name)) for v in own)

        shown = machine.show_flags.items() if self._path != ROOT else ()
        flags = (c.Variable(span, c.CType(span, "bool"), flag) for flag, span in shown)
        inputs = {each.name: self._field("input", each.name) for each in machine.inputs}
        watchable = {
            self._name(each.name): self._field(part, each.name)
            for part, variables in (("input", machine.inputs), ("data", machine.data))
            for each in variables
        }

        def watching(t: m.Transition) -> m.Transition:
            """Renames what a `changed` watches, whose new name says whether it is an input."""
            if t.trigger is not m.Trigger.CHANGED:
                return t
            return replace(t, subjects=tuple(watchable.get(name, name) for name in t.subjects))

        return replace(
            machine,
            inputs=fields("input", machine.inputs),
            data=fields("data", machine.data) + fields("show", flags),
            constants=tuple(replace(k, name=self._name(k.name)) for k in machine.constants),
            ranges=tuple(
                replace(r, subject=inputs.get(r.subject) or self._name(r.subject))
                for r in machine.ranges
            ),
            states={
                s.name: replace(s, transitions=tuple(map(watching, s.transitions)))
                for s in machine.states.values()
            },
            histories={each.name: each for each in machine.histories.values()},
            timers={each.key: each for each in machine.timers.values()},
            functions={each.signature.name: each for each in machine.functions.values()},
        )
