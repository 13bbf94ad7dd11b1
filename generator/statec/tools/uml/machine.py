"""A Diagram to a Chart."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import replace
from enum import Enum, auto
from typing import Literal

from statec.diagnostics import Span
from statec.syntax.c_words import is_identifier
from statec.tools.importing.c_code import CCode
from statec.tools.importing.chart import Branch, Chart, State, Transition
from statec.tools.importing.findings import Findings
from statec.tools.importing.host import Host
from statec.tools.uml import drawn, statesmith
from statec.tools.uml.diagram import HISTORIES, TRANSIENT, Arrow, Diagram, Kind, Text, Vertex
from statec.tools.uml.labels import Label, Test, parse_label, parse_row, split_rows
from statec.tools.uml.markup import words
from statec.tools.uml.naming import StateNames
from statec.tools.uml.pseudostates import resolve_pseudostates
from statec.tools.uml.statesmith_settings import Settings
from statec.tools.uml.triggers import FRAME, Trigger, read_drawn_trigger, read_trigger
from statec.tools.uml.vocabulary import Vocabulary

_KINDS: dict[Kind, Literal["parallel", "final", "shallow", "deep"]] = {
    Kind.PARALLEL: "parallel",
    Kind.FINAL: "final",
    Kind.SHALLOW: "shallow",
    Kind.DEEP: "deep",
}
_ANSWERS = {"yes": "", "true": "", "no": "!", "false": "!"}


class Dialect(Enum):
    UML = auto()
    STATESMITH = auto()
    STATEC = auto()


def to_chart(diagram: Diagram, dialect: Dialect, findings: Findings) -> Chart:
    if dialect is Dialect.STATEC:
        drawn.restore(diagram)
    elif dialect is Dialect.STATESMITH:
        statesmith.restore(diagram, findings)
        statesmith.keep_transitions_local(diagram, findings)
    resolve_pseudostates(diagram, findings)
    return _Converter(diagram, dialect, findings).chart()


class _Converter:
    def __init__(self, diagram: Diagram, dialect: Dialect, findings: Findings) -> None:
        self._diagram = diagram
        self._dialect = dialect
        self._findings = findings
        self._leaving = diagram.leaving()
        self._entries = Counter(target for arrow in diagram.arrows for target in arrow.targets)
        self._names = StateNames(diagram.root, findings, dialect is Dialect.STATEC)
        references = self._names.references
        self._finishing = {name for vertex, name in references.items() if vertex.can_finish()}
        code = CCode(Host(), {references[v] for v in references if v.kind not in HISTORIES})
        self._vocabulary = Vocabulary(code, findings, expects_c=dialect is not Dialect.UML)
        blocks = diagram.settings if dialect is Dialect.STATESMITH else []
        self._settings = Settings(blocks, code, findings)
        self._frames = statesmith.FrameRules(findings)

    def chart(self) -> Chart:
        if self._dialect is Dialect.STATEC:
            self._declare_raised_events()
        chart = Chart(self._state(self._diagram.root))
        self._settings.declare(chart)
        chart.events = self._vocabulary.declared_events()
        chart.internal = self._vocabulary.internal
        self._vocabulary.code.host.declare(chart, self._findings)
        return chart

    def _declare_raised_events(self) -> None:
        rows = (row for vertex in self._leaving for row in vertex.rows)
        for text, span in (*rows, *(Text(a.label, a.span) for a in self._diagram.arrows)):
            for name in re.findall(r"\b(?:raise|send)\s(\w+)\b(?!\()", text):
                self._vocabulary.code.events.add(self._vocabulary.event(name, span))

    def _state(self, vertex: Vertex) -> State:
        state = State(self._names.declared.get(vertex, vertex.title), vertex.span)
        state.words = self._names.other_words(vertex)
        state.kind = _KINDS.get(vertex.kind, "state")
        notes = list(vertex.notes)
        if vertex.kind in HISTORIES:
            notes += (row.text for row in vertex.rows)
            state.initial = self._initial(self._leaving[vertex], notes)
        else:
            behaviours = self._rows(vertex, state, notes)
            behaviours += ((self._label(arrow), arrow) for arrow in self._leaving[vertex])
            self._add_behaviours(vertex, state, behaviours)
            starts = (child for child in vertex.children if child.kind is Kind.START)
            state.initial = self._initial([a for s in starts for a in self._leaving[s]], notes)
        in_order = sorted(
            vertex.children, key=lambda child: child.kind is Kind.FINAL and not child.id
        )
        children = {v: self._state(v) for v in in_order if v in self._names.declared}
        self._fold_choices(children)
        state.children = list(children.values())
        first = [self._names.references[v] for v in children if v.kind not in HISTORIES][:1]
        if state.initial and state.initial.targets == first and not state.initial.actions:
            state.initial = None
        state.doc = _sentences(notes)
        return state

    def _label(self, arrow: Arrow) -> Label:
        if self._dialect is Dialect.STATESMITH:
            return statesmith.parse_behaviour(arrow.label, self._settings.trigger_map)
        is_drawn = self._dialect is Dialect.STATEC
        return drawn.parse_drawn(arrow.label) if is_drawn else parse_label(arrow.label)

    def _initial(self, arrows: list[Arrow], notes: list[str]) -> Branch | None:
        """The branch for a start arrow. Its trigger means nothing, so that becomes a note."""
        if not arrows:
            return None
        arrow, label = arrows[0], self._label(arrows[0])
        notes += [f"At the start: {label.trigger}"] if label.trigger else []
        notes += arrow.notes
        actions = self._vocabulary.actions(label.action or "", arrow.span, {})
        return Branch(arrow.span, [self._names.references[t] for t in arrow.targets], actions)

    def _rows(self, vertex: Vertex, state: State, notes: list[str]) -> list[tuple[Label, Arrow]]:
        """The behaviours in a state's box, each as an arrow that leads nowhere."""
        behaviours = []
        for text, span in vertex.rows:
            for row in [text] if self._dialect is Dialect.STATEC else split_rows(text):
                arrow = Arrow(vertex, [], row, span)
                label = parse_row(row) if self._dialect is Dialect.UML else self._label(arrow)
                listed = re.fullmatch(r"(show|defer) ([\w, ]+)", words(row), re.ASCII)
                if listed and self._dialect is Dialect.STATEC and listed[1] == "show":
                    state.show += listed[2].split(", ")
                elif listed and self._dialect is Dialect.STATEC:
                    state.defer += self._vocabulary.events(listed[2], span)[0]
                elif label and label.action == "defer" and not label.guard and label.trigger:
                    state.defer += self._vocabulary.events(label.trigger, span)[0]
                elif label and self._is_behaviour(label):
                    behaviours.append((label, arrow))
                else:
                    notes.append(row)
        return behaviours

    def _is_behaviour(self, label: Label) -> bool:
        if self._dialect is Dialect.STATEC:
            return bool(
                drawn.TRIGGER.match(label.trigger) or label.phase or label.trigger == "update"
            )
        return label.action is not None or (is_identifier(label.trigger) and not label.phase)

    def _add_behaviours(
        self, vertex: Vertex, state: State, behaviours: list[tuple[Label, Arrow]]
    ) -> None:
        is_statesmith = self._dialect is Dialect.STATESMITH
        if vertex.kind in TRANSIENT:
            # Its one arrow without a label is taken if no other is.
            bare = [arrow for label, arrow in behaviours if not (label.trigger or label.guard)]
            behaviours = [(replace(b, is_else=bare == [a] or b.is_else), a) for b, a in behaviours]
        if is_statesmith:
            behaviours = [(each, a) for b, a in behaviours for each in statesmith.split_triggers(b)]
        if self._dialect is Dialect.STATEC:
            behaviours = drawn.with_else_last(behaviours)
        else:
            behaviours.sort(key=lambda pair: (pair[0].is_else, pair[0].order))
        is_late = False  # in StateSmith, a `do` keeps its place among the transitions
        for label, arrow in behaviours:
            phase = "update" if label.trigger == "update" and not is_statesmith else label.phase
            if phase and not arrow.targets and not (phase == "update" and is_late):
                getattr(state, phase).extend(self._phase_actions(label, arrow.span, phase))
                is_frame = phase == "update"
            else:
                transition = self._transition(label, arrow, state.transitions)
                is_frame = transition.trigger == "when"
                is_late |= is_frame and is_statesmith
                _append(state.transitions, transition, label.is_else)
            if is_statesmith:
                self._frames.check(arrow, is_frame)
        if is_statesmith:
            state.transitions = statesmith.chained(state.transitions, self._vocabulary)

    def _phase_actions(self, label: Label, span: Span, phase: str) -> list[str]:
        scope = FRAME if phase == "update" else {}
        guard = self._vocabulary.guard(label.guard, span, scope)
        actions = self._vocabulary.actions(label.action or "", span, scope)
        return [f"if ({guard}) {{", *(f"    {a}" for a in actions), "}"] if guard else actions

    def _transition(self, label: Label, arrow: Arrow, earlier: list[Transition]) -> Transition:
        if arrow.source.kind is Kind.CHOICE and arrow.targets:
            label = self._as_answer(label, arrow.source)
        trigger = self._trigger(label, arrow, earlier)
        guard = self._vocabulary.guard(label.guard, arrow.span, trigger.scope)
        subjects = trigger.subjects
        if not subjects:
            subjects, guard = [guard or "true"], ""
        is_pop = any(target.kind is Kind.POP for target in arrow.targets)
        branch = Branch(
            arrow.span,
            [] if is_pop else [self._names.references[target] for target in arrow.targets],
            self._vocabulary.actions(label.action or "", arrow.span, trigger.scope),
            guard,
            ["pop"] * is_pop + list(label.options),
        )
        return Transition(trigger.key, subjects, branch, doc=_sentences(arrow.notes))

    def _as_answer(self, label: Label, choice: Vertex) -> Label:
        """On an arrow from a choice, words without brackets are a guard too."""
        if label.trigger and not label.guard:
            test = Test(re.sub(r"(?i)^(?:else )?(?:if|when)\b\s*", "", label.trigger))
            label = replace(label, trigger="", guard=(test,))
        match label.guard:
            case [Test(text)] if text.lower() in _ANSWERS and self._dialect is Dialect.UML:
                question = Test(words(choice.title) or choice.id)
                return replace(label, guard=(*filter(None, [_ANSWERS[text.lower()]]), question))
        return label

    def _trigger(self, label: Label, arrow: Arrow, earlier: list[Transition]) -> Trigger:
        """The arrow's trigger. It has no subjects if the label's guard is its condition."""
        source, references = arrow.source, self._names.references
        if arrow.condition:
            tests = (f"in({references[state]})" for state in arrow.condition)
            return Trigger("always", [" && ".join(tests)], {})
        if self._dialect is Dialect.STATESMITH and label.trigger in ("", "do"):
            return (
                Trigger("always", [], {})
                if source.kind in TRANSIENT
                else Trigger("when", [], FRAME)
            )
        if label.trigger and self._dialect is Dialect.STATEC:
            return read_drawn_trigger(label.trigger, arrow.span, self._vocabulary, self._finishing)
        if label.trigger:
            return read_trigger(label.trigger, arrow.span, self._vocabulary)
        if source.kind in TRANSIENT and (label.guard or label.is_else):
            return Trigger("always", [], {})
        if label.is_else and earlier and (earlier[-1].branch.guard or earlier[-1].trigger == "on"):
            return Trigger(earlier[-1].trigger, list(earlier[-1].subjects), {})
        if label.guard or label.is_else or not arrow.targets:
            return Trigger("when", [], FRAME)
        if source.can_finish() and source.parent:
            return Trigger("done", [references[source]], {})
        # Taken at once, such arrows would race through the diagram, and all but the first be dead.
        name = self._names.declared.get(arrow.targets[0], "previous")
        return Trigger("on", [self._vocabulary.event(f"to {name}", arrow.span)], {})

    def _fold_choices(self, states: dict[Vertex, State]) -> None:
        """Turns a choice into the `if` and `else` of its arrow, where that behaves the same."""
        by_name = {self._names.references[v]: v for v in states if v.kind is Kind.CHOICE}
        for source, state in list(states.items()) if by_name else ():
            is_plain = source.kind is Kind.STATE and not (state.children or state.exit)
            for place, way_in in enumerate(state.transitions if is_plain else ()):
                vertex = by_name.get(next(iter(way_in.branch.targets), ""))
                is_sole = vertex and self._entries[vertex] == 1
                if vertex and is_sole and (folded := _folded(way_in, states[vertex])):
                    state.transitions[place] = folded
                    del states[vertex]


def _append(transitions: list[Transition], new: Transition, is_else: bool) -> None:
    """An `else` joins the guarded transition before it, if that has the same trigger."""
    last = transitions[-1] if transitions and is_else else None
    if (
        last
        and (last.trigger, last.subjects) == (new.trigger, new.subjects)
        and all(branch.guard and branch.targets for branch in (last.branch, *last.otherwise))
        and new.branch.targets
    ):
        last.otherwise = [*last.otherwise, new.branch]
        last.doc = _sentences([last.doc, new.doc])
    else:
        transitions.append(new)


def _folded(way_in: Transition, choice: State) -> Transition | None:
    ways = choice.transitions
    is_whole = len(ways) > 1 and ways[-1].subjects == ["true"]
    is_plain = not (choice.enter or choice.exit or choice.children or way_in.otherwise)
    is_quiet = not (way_in.branch.guard or way_in.branch.actions) and way_in.trigger == "on"
    if not (is_whole and is_plain and is_quiet and all(way.trigger == "always" for way in ways)):
        return None
    first, *rest = (replace(way.branch, guard=way.subjects[0]) for way in ways[:-1])
    doc = _sentences([way_in.doc, choice.doc, *(way.doc for way in ways)])
    return replace(way_in, branch=first, otherwise=[*rest, ways[-1].branch], doc=doc)


def _sentences(notes: list[str]) -> str:
    texts = [text for text in map(words, notes) if text]
    return " ".join(
        text if text is texts[-1] or not text[-1].isalnum() else f"{text}." for text in texts
    )
