"""The tree of states, read before their contents so that any state can name any other."""

from __future__ import annotations

from collections import ChainMap, Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import partial

from statec.diagnostics import Span
from statec.expand.keys import CHILD_KEYS
from statec.model.machine import ROOT, StatePath, qualified
from statec.model.names import Symbol, SymbolTable, list_help
from statec.model.resolver import Scope
from statec.syntax.keys import HISTORY_KEYS, MAX_LEVELS, MAX_STATES, NEXT_STEP, STATE_KEYS, SYNONYMS
from statec.syntax.problems import nearest
from statec.syntax.tree_reader import Fields, TreeReader
from statec.syntax.yaml_nodes import Entry, Node, Scalar, Steps
from statec.syntax.yaml_tree import KeyWatcher

# Help for words that people write where a state's name belongs.
_NOT_STATES = {
    "pop": "to go back, write `pop: true` in place of `to`, or `else: {pop: true}`",
    "true": "name the target; to stay in the state, leave out `to`, or write `else: {do: ...}`",
}
_NOT_STATES |= dict.fromkeys(("false", "stay"), _NOT_STATES["true"])
_MOST_LISTED = 6


def state_limits() -> KeyWatcher:
    """Counts states while the YAML is read, to refuse a huge spec early."""
    seen: set[tuple[str, ...]] = set()
    child_keys = frozenset(CHILD_KEYS)

    def check(path: list[str]) -> str | None:
        if len(path) % 2 or not child_keys.issuperset(path[::2]):
            return None
        if len(path) > 2 * MAX_LEVELS:
            return f"states nest more than {MAX_LEVELS} deep"
        seen.add(tuple(path))
        if len(seen) > MAX_STATES:
            return f"the machine has more than {MAX_STATES:,} states"
        return None

    return check


def state_names(paths: Collection[StatePath]) -> Iterator[str]:
    """For each path, its shortest tail that no other has, or else all of it, joined with dots."""
    counts = Counter(path[i:] for path in paths for i in range(len(path)))
    for path in paths:
        tails = (path[i:] for i in reversed(range(len(path))))
        yield ".".join(next((tail for tail in tails if counts[tail] == 1), path))


@dataclass(eq=False)
class StateNode:
    """A state or a history, with its keys still unread."""

    span: Span
    path: StatePath
    parent: StateNode | None
    fields: Fields
    name: str = ROOT  # set once every path is known
    is_final: bool = False
    children: list[StateNode] = field(default_factory=list)  # without histories
    symbols: dict[str, Symbol] = field(default_factory=dict)  # its own data and timers

    @property
    def is_history(self) -> bool:
        return "history" in self.fields

    @property
    def has_regions(self) -> bool:
        return "regions" in self.fields and bool(self.children)

    @property
    def is_step(self) -> bool:
        return self.parent is not None and isinstance(self.parent.fields.value("states"), Steps)

    @property
    def title(self) -> str:
        return f"`{self.name}`" if self.parent else "the machine"

    def lineage(self) -> Iterator[StateNode]:
        """This state and its ancestors, innermost first."""
        state: StateNode | None = self
        while state:
            yield state
            state = state.parent

    def is_inside(self, outer: StateNode) -> bool:
        return self is not outer and outer in self.lineage()

    def common_ancestor(self, other: StateNode) -> StateNode:
        around = set(other.lineage())
        return next(state for state in self.lineage() if state in around)

    def can_finish(self) -> bool:
        if self.has_regions:
            return all(region.can_finish() for region in self.children)
        return not self.fields.is_complete or any(child.is_final for child in self.children)


class Outline:
    def __init__(self, span: Span, fields: Fields, tree: TreeReader, names: SymbolTable) -> None:
        self.tree = tree
        self.names = names
        self._problems = tree.problems
        self.root = StateNode(span, (), None, fields)
        self.nodes = [self.root]  # in preorder
        self._by_word: dict[str, list[StateNode]] = {}  # by the last word of the path
        self._is_whole = True  # False if a mistake hid some states
        self._read_children(self.root)
        paths = [node.path for node in self.nodes]
        self._by_path = dict(zip(paths, self.nodes, strict=True))
        for node, name in zip(self.nodes, state_names(paths), strict=True):
            node.name = name
            if node.parent and tree.boolean(node.fields.value("long_name"), "`long_name`"):
                node.name = qualified(node.parent.name, node.path[-1])

    def find(self, origin: StateNode, span: Span, text: str) -> StateNode | None:
        """What a name or a path written in `origin` means: the nearest, or else the only one."""
        tail = tuple(text.split("."))
        if text.startswith(".") and (found := self._by_path.get(tail[1:])):  # from the top
            return found
        for outer in origin.lineage():
            if found := self._by_path.get((*outer.path, *tail)):
                return found
        matches = [s for s in self._by_word.get(tail[-1], ()) if s.path[-len(tail) :] == tail]
        if len(matches) > 1:
            shown = matches[:_MOST_LISTED]
            choices = " or ".join(f"`{state.name}`" for state in shown)
            help = f"write {choices}{', or another path' if len(matches) > len(shown) else ''}"
            labels = ((state.span, f"`{state.name}`") for state in shown)
            self._problems.error(span, f"`{text}` can mean {len(matches)} states", help, *labels)
        elif not matches and text == NEXT_STEP and "state" not in self._problems.excused_nouns:
            self._refuse_next(origin, span)
        elif not matches and text not in self.names.excused and self._is_whole:
            known = [node.name for node in self.nodes] if "." in text else self._by_word
            self._problems.unknown(
                span, "state", text, known, _NOT_STATES.get(text) or list_help(text)
            )
        return matches[0] if len(matches) == 1 else None

    def _refuse_next(self, origin: StateNode, span: Span) -> None:
        """Each `next` that means a step has been written out by now."""
        if any(state.is_step for state in origin.lineage()):
            message = "`next` can only be the single target of a `to` or an `else` in its step"
            help = "give the step that you mean a `name`, and write that here"
        else:
            message = (
                f"`next` means the next step of a `sequence`, and {origin.title} is not a step"
            )
            near = nearest(NEXT_STEP, self._by_word)
            help = f"did you mean `{near}`?" if near else "write the name of a state"
        self._problems.error(span, message, help)

    def find_state(self, origin: StateNode, span: Span, text: str) -> StateNode | None:
        """Like `find`, for a place where a history is a mistake."""
        state = self.find(origin, span, text)
        if state and state.is_history:
            self._problems.error(span, f"`{text}` is a history, which is never active")
            return None
        return state

    def scope(self, origin: StateNode, has_dt: bool = False) -> Scope:
        symbols = ChainMap(*(state.symbols for state in origin.lineage() if state.symbols))
        return Scope(has_dt, find_state=partial(self._tested_state, origin), symbols=symbols)

    def _tested_state(self, origin: StateNode, span: Span, text: str) -> str:
        state = self.find_state(origin, span, text)
        return state.name if state else text

    def targets(
        self, origin: StateNode, node: Node | None, key: str, within: StateNode | None = None
    ) -> tuple[str, ...]:
        """States or histories that can be entered together."""
        if node is not None and not self.tree.items(node):
            self._problems.error(node.span, f"`{key}` names no state")
        found: list[tuple[StateNode, Scalar]] = []
        for scalar in self.tree.scalars(node, f"`{key}`"):
            state = self.find(origin, scalar.span, scalar.text)
            if state and within and not state.is_inside(within):
                message = f"`{state.name}` is not inside {within.title}"
                self._problems.error(scalar.span, message, None, (state.span, "declared here"))
            elif state:
                found.append((state, scalar))
        if len(found) > 1:
            self._check_apart(found)
        return tuple(state.name for state, _ in found)

    def _check_apart(self, targets: list[tuple[StateNode, Scalar]]) -> None:
        # For each state on the way to a target: the child that leads on, and that target.
        ways: dict[StateNode, tuple[StateNode | None, Scalar]] = {}
        for target, scalar in targets:
            child = None
            for state in list(target.lineage())[target.is_history :]:
                if state in ways:
                    other_child, other = ways[state]
                    if not (state.has_regions and child and other_child):
                        message = f"`{other.text}` and `{scalar.text}` are not in different regions"
                        help = "name at most one target in each region"
                        self._problems.error(scalar.span, message, help)
                    break
                ways[state] = (child, scalar)
                child = state

    def _read_children(self, parent: StateNode) -> None:
        fields = parent.fields
        if "states" in fields and "regions" in fields:
            message = f"{parent.title} has both `states` and `regions`"
            self._problems.error(fields["regions"].key.span, message, "put the states in a region")
        for key in (key for key in CHILD_KEYS if key in fields):
            children = self.tree.mapping(fields[key].value, f"`{key}`")
            fields.is_complete &= children.is_complete
            self._is_whole &= children.is_complete or bool(children)
            for entry in children.values():
                self._read_children(self._add(entry, parent))

    def _add(self, entry: Entry, parent: StateNode) -> StateNode:
        span, name = entry.key.span, entry.key.text
        self.names.check_spelling(span, name, "a state")
        fields = self.tree.fields(entry.value, "a state", STATE_KEYS, SYNONYMS)
        state = StateNode(span, (*parent.path, name), parent, fields)
        if state.is_history:
            for key in [key for key in fields if key not in HISTORY_KEYS]:
                help = "a history is not a state; it may have `initial` and `doc`"
                self._problems.error(fields.pop(key).key.span, f"a history has no `{key}`", help)
        else:
            state.is_final = self.tree.boolean(fields.value("final"), "`final`")
            parent.children.append(state)
        self._by_word.setdefault(name, []).append(state)
        self.nodes.append(state)
        return state
