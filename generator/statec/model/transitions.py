"""Reads one transition: its trigger, guard, action and effect."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import Any

from statec.diagnostics import Span
from statec.model.c_types import may_be_scalar
from statec.model.children import watched_field
from statec.model.machine import FRAME_TRIGGERS, Effect, Transition, Trigger, qualified
from statec.model.outline import Outline, StateNode
from statec.model.resolver import Resolver, Scope, Withheld
from statec.model.snippets import SnippetReader
from statec.model.timers import TimerReader
from statec.syntax import c_ast as c
from statec.syntax.c_printer import Printer
from statec.syntax.c_words import is_identifier
from statec.syntax.keys import BRANCH_KEYS, SYNONYMS, TRANSITION_KEYS
from statec.syntax.tree_reader import Fields
from statec.syntax.yaml_nodes import Broken, Entry, Node, Scalar, Sequence

_TRIGGERS = {trigger.value: trigger for trigger in Trigger}
_TIMED = (Trigger.AFTER, Trigger.EVERY)
_MOVES = (Effect.TO, Effect.PUSH, Effect.POP)
# Each option, the effects that it goes with, and how to say that.
_OPTIONS = {
    "reenter": (_MOVES, "`to`, `push` or `pop`"),
    "suspend": ((Effect.PUSH,), "`push`"),
    "clear": ((Effect.TO,), "`to`"),
}


class TransitionReader:
    def __init__(self, outline: Outline, snippets: SnippetReader, timers: TimerReader) -> None:
        self._tree = outline.tree
        self._problems = outline.tree.problems
        self._names = outline.names
        self._outline = outline
        self._snippets = snippets
        self._timers = timers
        self._numbers = count()
        self.watched_in_children: dict[str, c.Variable] = {}
        self.flawed_sources: set[str] = set()

    def read(self, node: Node, source: StateNode) -> list[Transition]:
        """The transition, and the branches of its `else`. Nothing, if its trigger is unsound."""
        errors = len(self._problems.errors)
        fields = self._tree.fields(node, "a transition", TRANSITION_KEYS, SYNONYMS)
        notes: list[str] = []
        head = self._trigger(node, fields, source, notes)
        scope = self._scope(source, head)
        # Without a trigger the rest is still read, for its own mistakes.
        carry = self._carry(fields, head)
        group = [self._branch(fields, source, scope, notes)]
        for span, branch in self._else(fields):
            own = self._branch(branch, source, scope, [])
            group.append({**own, "span": span, "duration": None, "is_else": True})
        has_broken = any(isinstance(entry.value, Broken) for entry in fields.values())
        if has_broken or not fields.is_complete or len(self._problems.errors) > errors:
            self.flawed_sources.add(source.name)
        if head is None:
            return []
        group[0]["timer"] = self._timer(fields, head.trigger)
        return [replace(head, carry=carry, number=next(self._numbers), **own) for own in group]

    def _branch(
        self, fields: Fields, source: StateNode, scope: Scope, notes: list[str]
    ) -> dict[str, Any]:
        """The fields of a Transition that each branch has for itself."""
        notes.insert(0, self._tree.text(fields.value("doc"), "`doc`"))
        guard = self._snippets.condition(fields.value("if"), "`if`", scope, notes)
        actions = self._snippets.actions(fields.value("do"), "do", scope)
        effect, targets = self._effect(fields, source)
        reenter, suspend, clear = (self._option(fields, key, effect) for key in _OPTIONS)
        return dict(  # noqa: C408 - these become keyword arguments
            guard=guard,
            actions=actions,
            effect=effect,
            targets=targets,
            reenter=reenter,
            suspend=suspend,
            clear=clear,
            doc="\n".join(filter(None, notes)),
        )

    def _else(self, fields: Fields) -> Iterator[tuple[Span, Fields]]:
        """Each branch's keys. A state's name stands for `to: NAME`."""
        if "else" not in fields:
            return
        key, value = fields["else"].key, fields["else"].value
        if "if" not in fields and len(fields) > 1 and fields.is_complete:
            help = "add an `if`; `else` runs when that is false"
            if "when" in fields or "always" in fields:
                trigger = "when" if "when" in fields else "always"
                help = f"write `{trigger}: true` and move the condition to `if`"
            self._problems.error(key.span, "`else` needs an `if`", help)
        if not (items := self._tree.items(value)):
            self._problems.error(key.span, "`else` has no value", "name a state, or remove it")
        for item in items:
            if isinstance(item, Scalar) and not all(map(is_identifier, item.text.split("."))):
                help = "for actions, write `else:` and then `do:` inside it"
                self._problems.error(item.span, "`else` takes a state's name or a branch", help)
                continue
            if isinstance(item, Scalar):
                branch = Fields({"to": Entry(key, item)})
            else:
                branch = self._tree.fields(item, "a branch of `else`", BRANCH_KEYS, SYNONYMS)
            if item is not items[-1] and "if" not in branch and branch.is_complete:
                help = "give it an `if`; for a target in each region, write `else: {to: [A, B]}`"
                self._problems.error(
                    item.span, "this branch has no `if`, so those after it never run", help
                )
            yield key.span if len(items) == 1 else item.span, branch

    def _carry(self, fields: Fields, head: Transition | None) -> bool:
        is_set = self._tree.boolean(fields.value("carry"), "`carry`")
        if is_set and head and head.trigger is not Trigger.AFTER:
            help = "remove it" + (
                "; `every` keeps its rate without it" if head.trigger is Trigger.EVERY else ""
            )
            self._problems.error(fields["carry"].key.span, "`carry` needs `after`", help)
        return is_set

    def _trigger(
        self, node: Node, fields: Fields, source: StateNode, notes: list[str]
    ) -> Transition | None:
        """A transition with only its trigger set."""
        key = self._only_trigger(node, fields)
        if key is None:
            return None
        trigger, value = _TRIGGERS[key], fields[key].value
        spelled = (item.text for item in self._tree.items(value) if isinstance(item, Scalar))
        label = " ".join(f"{key} {', '.join(spelled)}".split())
        span = fields[key].key.span
        if trigger is Trigger.ON:
            on = self._events(value, source)
            return Transition(span, 0, source.name, trigger, label, subjects=on) if on else None
        head = Transition(span, 0, source.name, trigger, label)
        if trigger in (Trigger.WHEN, Trigger.ALWAYS):
            condition = self._snippets.condition(
                value, f"`{key}`", self._scope(source, head), notes
            )
            return replace(head, condition=condition)
        if trigger not in _TIMED:
            return replace(head, subjects=self._subjects(trigger, value, source))
        if scalar := self._tree.scalar(value, f"`{key}`"):
            duration = self._timers.duration(scalar, trigger, self._outline.scope(source), notes)
            return replace(head, duration=duration)
        return head

    def _subjects(self, trigger: Trigger, node: Node, source: StateNode) -> tuple[str, ...]:
        """What a `done`, a `timeout` or a `changed` names."""
        resolve = {
            Trigger.DONE: self._finishing_state,
            Trigger.TIMEOUT: self._named_timer,
            Trigger.CHANGED: self._watched_field,
        }[trigger]
        items = node.items if isinstance(node, Sequence) else [node]
        if not items:
            self._problems.error(node.span, f"`{trigger.value}` has no value")
        names = (self._tree.scalar(item, f"`{trigger.value}`") for item in items)
        return tuple(dict.fromkeys(resolve(source, name) for name in names if name))

    def _only_trigger(self, node: Node, fields: Fields) -> str | None:
        keys = [key for key in fields if key in _TRIGGERS]
        if len(keys) > 1:
            first, second = fields[keys[0]].key, fields[keys[1]].key
            help = "a second condition goes in `if`; a second transition starts with `-`"
            message = f"a transition has one trigger, and this has `{keys[0]}` and `{keys[1]}`"
            self._problems.error(second.span, message, help, (first.span, "the first trigger"))
        elif not keys and fields.is_complete:
            help = f"add one of: {', '.join(_TRIGGERS)}"
            if "if" in fields:
                help = "`if` only guards a trigger; to test it every frame, write `when`"
            elif "else" in fields:
                help = "`else` is a key of the transition above; replace its `-` with a space"
            self._problems.error(node.span, "this transition has no trigger", help)
        return keys[0] if len(keys) == 1 else None

    def _events(self, node: Node, source: StateNode) -> tuple[str, ...]:
        """The events that an `on` names, or nothing if any of them is unknown."""
        if not self._tree.items(node):
            self._problems.error(node.span, "`on` names no event")
        lists = [self._events_named(name, source) for name in self._tree.scalars(node, "`on`")]
        return tuple(dict.fromkeys(name for each in lists for name in each)) if all(lists) else ()

    def _events_named(self, name: Scalar, source: StateNode) -> list[str]:
        names = self._names
        if name.text != "any" or "any" in names.events:
            return [name.text] if names.event(name.span, name.text) else []
        deferred = self._tree.items(source.fields.value("defer"))
        others = names.internal | {item.text for item in deferred if isinstance(item, Scalar)}
        if not (events := [event for event in names.events if event not in others]):
            help = "it stands for the `events` that this state does not defer"
            self._problems.error(name.span, "`any` matches no event", help)
        return events

    def _named_timer(self, source: StateNode, name: Scalar) -> str:
        if not is_identifier(name.text):
            help = f"to wait from the state's entry, write `after: {name.text}`"
            self._problems.error(name.span, "`timeout` takes the name of a timer", help)
            return name.text
        timer = Resolver(self._names, self._outline.scope(source)).timer(name.span, name.text)
        return qualified(timer.owner, name.text) if timer else name.text

    def _watched_field(self, source: StateNode, scalar: Scalar) -> str:
        name = scalar.text
        if own := self._outline.scope(source).symbols.get(name):
            message = f"`changed` cannot watch `{name}`, which belongs to `{own.owner}`"
            help = "move it to the machine's `data`"
            self._problems.error(scalar.span, message, help, (own.span, "declared here"))
            return name
        field = self._names.declaration(name, *c.FIELD_BINDINGS)
        if name.partition(".")[0] in self._names.children:
            if (field := watched_field(scalar, self._names)) is None:
                return name
            self.watched_in_children.setdefault(name, field)
        if isinstance(field, c.Variable):
            if not may_be_scalar(field.type):
                message = f"`changed` needs a scalar, and `{name}` is not one"
                self._problems.error(scalar.span, message, None, (field.span, "declared here"))
        elif name.partition(".")[0] not in self._names.excused:
            help = "`changed` watches a field from `inputs` or `data`"
            known = self._names.named(*c.FIELD_BINDINGS)
            self._problems.unknown(scalar.span, "field", name, known, help)
        return name

    def _finishing_state(self, source: StateNode, scalar: Scalar) -> str:
        if child := self._names.children.get(scalar.text):
            if not any(state.is_resting for state in child.machine.inner_states):
                help = "give it a state with `final: true` at its top level"
                self._problems.error(scalar.span, f"`{child.name}` can never finish", help)
            return child.name
        state = self._outline.find(source, scalar.span, scalar.text)
        if state and not state.can_finish():
            help = "it needs a child with `final: true`, or regions that all have one"
            if state.is_final and state.parent and state.parent.parent:
                help = f"a final state finishes its parent: `done: {state.parent.name}`"
            other = (state.span, "declared here")
            self._problems.error(scalar.span, f"{state.title} can never finish", help, other)
        return state.name if state else scalar.text

    def _scope(self, source: StateNode, head: Transition | None) -> Scope:
        scope = self._outline.scope(source, head is None or head.trigger in FRAME_TRIGGERS)
        if head is None or head.trigger is not Trigger.ON:
            return replace(scope, has_bad_trigger=head is None)
        events = [self._names.events[name] for name in head.subjects]
        parameters = {p.name: p for event in reversed(events) for p in event.parameters}
        withheld = {}
        spell = Printer().declaration
        for event in events if len(events) > 1 else ():
            own = {spell(p.type, p.name) for p in event.parameters}
            for name, parameter in list(parameters.items()):
                if (wanted := spell(parameter.type, name)) not in own:
                    reason = f"the event `{event.name}` has no parameter `{wanted}`"
                    withheld[name] = Withheld(parameter.span, reason)
                    del parameters[name]
        has_event = self._names.internal.isdisjoint(head.subjects)
        return replace(scope, parameters=parameters, withheld=withheld, has_event=has_event)

    def _effect(self, fields: Fields, source: StateNode) -> tuple[Effect, tuple[str, ...]]:
        pops = self._tree.boolean(fields.value("pop"), "`pop`")
        keys = [key for key in fields if key in ("to", "push") or (key == "pop" and pops)]
        if len(keys) > 1:
            message = f"a transition cannot have both `{keys[0]}` and `{keys[1]}`"
            other = (fields[keys[0]].key.span, "the first one")
            self._problems.error(fields[keys[1]].key.span, message, None, other)
        if len(self._tree.items(fields.value("push"))) > 1:
            self._problems.error(fields["push"].value.span, "`push` takes one state")
            return Effect.PUSH, ()
        to, push = (self._outline.targets(source, fields.value(k), k) for k in ("to", "push"))
        return Effect(keys[0]) if keys else Effect.STAY, to + push

    def _option(self, fields: Fields, key: str, effect: Effect) -> bool:
        is_set = self._tree.boolean(fields.value(key), f"`{key}`")
        effects, needed = _OPTIONS[key]
        if is_set and effect not in effects and fields.is_complete:
            self._problems.error(fields[key].key.span, f"`{key}` needs {needed}")
        return is_set

    def _timer(self, fields: Fields, trigger: Trigger) -> str | None:
        name = self._tree.scalar(fields.value("timer"), "`timer`")
        if name and trigger not in _TIMED:
            self._problems.error(fields["timer"].key.span, "`timer` needs `after` or `every`")
        return name.text if name else None
