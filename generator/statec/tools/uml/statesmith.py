"""StateSmith's rules. They are converted where a spec can say the same, and else reported."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from statec.diagnostics import refuse
from statec.syntax.problems import quoted
from statec.tools.importing.chart import Transition
from statec.tools.importing.findings import Findings
from statec.tools.uml.diagram import Arrow, Diagram, Kind, Vertex
from statec.tools.uml.labels import Label, parse_label
from statec.tools.uml.vocabulary import Vocabulary

MAX_BEHAVIOURS = 100

_ORDER = re.compile(r"(\d{1,9}(?:\.\d{1,9})?)\.(?!\d)\s*")
_SIGNS = re.compile(
    r"(?im)\$CONFIG\b|\$parent_alias\b|\"\$HC?\"|^[ \t]*'.*\bStateSmith\b"
    r"|: *enter */.*(?:;|; *(?:\\n *)?\}) *$"
)
_VERTICES = {"$h": Kind.SHALLOW, "$initial_state": Kind.START, "$choice": Kind.CHOICE}
_VARIABLE_PATH = re.compile(r"\b(?:(?:sm|self|this)(?:->|\.))vars\.")


def is_written_for(text: str) -> bool:
    """Whether it seems to be for StateSmith: by settings, `$` names, a comment or `enter /`."""
    return bool(_SIGNS.search(text))


def parse_behaviour(text: str, trigger_map: Mapping[str, str]) -> Label:
    """Splits a StateSmith label. Event names ignore case, and a missing trigger means `do`."""
    order = _ORDER.match(text)
    label = parse_label(_VARIABLE_PATH.sub("", text[order.end() if order else 0 :]), _is_separator)
    names = (name.strip().lower() for name in label.trigger.strip("()").split(","))
    listed = ",".join(trigger_map.get(name, name) for name in names).lower().split(",")
    trigger = ", ".join(name.strip() for name in listed)
    return replace(label, trigger=trigger, order=float(order[1]) if order else label.order)


def split_triggers(label: Label) -> list[Label]:
    """Takes `enter`, `exit` and `do` out of a list of events, since they go to other keys."""
    names = label.trigger.split(", ")
    phases = [name for name in names if replace(label, trigger=name).phase]
    events = ", ".join(name for name in names if name not in phases)
    return [replace(label, trigger=t) for t in (*phases, events) if t or not phases]


def _is_separator(text: str, index: int) -> bool:
    return text[index] == "/"


def restore(diagram: Diagram, findings: Findings) -> None:
    """Resolves its special vertices, and the names that differ only in case."""
    merged: dict[Vertex, Vertex] = {}
    by_name: dict[str, Vertex] = {}
    for vertex in list(diagram.by_id.values()):
        title = vertex.title.lower()
        vertex.kind = _VERTICES.get(title, vertex.kind)
        first = by_name.setdefault(vertex.id.lower(), vertex)
        if vertex.children or not vertex.parent:
            continue
        if title == "$hc":
            _continue_history(vertex, findings)
        if title in ("$parent_alias", "$hc"):
            merged[vertex] = vertex.parent
        elif first is not vertex and first not in merged:
            merged[vertex] = first
    diagram.merge(merged)


def _continue_history(vertex: Vertex, findings: Findings) -> None:
    around = (child for outer in vertex.lineage() for child in outer.children)
    if history := next((each for each in around if each.kind in (Kind.SHALLOW, Kind.DEEP)), None):
        history.kind = Kind.DEEP
    message = "`$HC` makes the history above it deep, so it remembers states without a `$HC` too"
    findings.warn("statesmith", vertex.span, message)


def keep_transitions_local(diagram: Diagram, findings: Findings) -> None:
    """Retargets arrows to an enclosing state, which StateSmith does not exit on the way."""
    starts = {a.source.parent: a for a in diagram.arrows if a.source.kind is Kind.START}
    counts = Counter(arrow.source for arrow in diagram.arrows)
    for arrow in list(diagram.arrows):
        box = arrow.targets[0]
        if box.kind is not Kind.STATE or not box.states():
            continue
        if box not in starts:
            idle = box.add("Itself", arrow.span)
            starts[box] = Arrow(box.add("", box.span, Kind.START), [idle], "", box.span)
            diagram.arrows.append(starts[box])
            message = (
                f"StateSmith stays in {quoted(box.id)} with no child active, which a spec cannot"
            )
            findings.warn("statesmith", arrow.span, message, "it gets an empty child to stay in")
        if arrow.source.is_inside(box) and arrow.source.kind is not Kind.START:
            start = starts[box]
            # A start that an arrow enters becomes a state that is left at once.
            is_plain = not start.label and counts[start.source] < 2
            arrow.targets = start.targets if is_plain else [start.source]


class FrameRules:
    """Warns where the event `do` differs from a frame. Check outer states before inner ones."""

    def __init__(self, findings: Findings) -> None:
        self._findings = findings
        self._busy: set[Vertex] = set()

    def check(self, arrow: Arrow, is_frame: bool) -> None:
        source = arrow.source
        if re.search(r"\bconsume_event\b", arrow.label):
            self._warn(arrow, "`consume_event` is only a variable here: the event is always taken")
        if not is_frame:
            return
        outer = next((v for v in source.lineage() if v is not source and v in self._busy), None)
        self._busy.add(source)
        if outer:
            message = f"StateSmith runs this before the `do` behaviours of {quoted(outer.id)}"
            self._warn(
                arrow, message, "in a spec the outer state goes first, and its transition wins"
            )
        if any(target.is_inside(source) for target in arrow.targets):
            message = "StateSmith enters this target again on every `do` while the guard holds"
            self._warn(arrow, message, "a spec enters it once, and then holds it")

    def _warn(self, arrow: Arrow, message: str, help_: str | None = None) -> None:
        self._findings.warn("statesmith", arrow.span, message, help_)


def chained(transitions: list[Transition], vocabulary: Vocabulary) -> list[Transition]:
    """In StateSmith a behaviour that stays lets the state's next one hear the same event.

    So it raises an event of its own, on which those below it listen too.
    """
    by_event: dict[str, list[Transition]] = {}
    for transition in (each for each in transitions if each.trigger == "on"):
        for event in transition.subjects:
            by_event.setdefault(event, []).append(transition)
            if len(by_event[event]) > MAX_BEHAVIOURS:
                message = f"this state has more than {MAX_BEHAVIOURS} behaviours for one event"
                refuse(transition.branch.span, message)
    shared = {e: found for e, found in by_event.items() if any(map(_stays, found[:-1]))}
    result = []
    for transition in transitions:
        is_event = transition.trigger == "on"
        own = [subject for subject in transition.subjects if not (is_event and subject in shared)]
        result += [replace(transition, subjects=own)] if own else []
    for event, found in shared.items():
        heard = [event]
        for transition in found:
            result.append(replace(transition, subjects=heard))
            if _stays(transition) and transition is not found[-1]:
                rest = vocabulary.next_event(event, transition.branch.span)
                actions = [*transition.branch.actions, f"raise {rest};"]
                result[-1].branch = replace(transition.branch, actions=actions)
                heard = [*heard, rest] if transition.branch.guard else [rest]
    return result


def _stays(transition: Transition) -> bool:
    return not transition.branch.targets
