"""A Chart to the text of a spec that is known to generate."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from pathlib import PurePath

from statec.diagnostics import Span, SpecError
from statec.pipeline import analyse
from statec.plan.names import Names, snake
from statec.syntax.c_words import KEYWORDS, STANDARD_NAMES
from statec.syntax.problems import quoted
from statec.syntax.source import decode_source
from statec.tools.importing import spec_text as text
from statec.tools.importing.chart import Branch, Chart, Declaration, State, Transition
from statec.tools.importing.findings import Findings
from statec.tools.importing.naming import identifier
from statec.tools.importing.spec_text import SpecLine


def write_spec(chart: Chart, path: str, findings: Findings) -> str:
    """Raises SpecError, at the chart's lines, if the generator would refuse the spec."""
    root = chart.root
    settings = [SpecLine(f"{key}: {value}") for key, value in chart.settings.items()]
    paragraphs = [
        text.comments([*root.comments, *findings.take_other_todos()]),
        [*_machine_name(root, PurePath(path).stem, findings), *text.doc(root.doc), *settings],
        [
            *text.names("include", chart.includes),
            *text.names("types", chart.types),
            *text.names("extern", chart.externs),
        ],
        _declarations("constants", chart.constants),
        _declarations("inputs", chart.inputs),
        _declarations("data", chart.data),
        text.names("timers", chart.timers),
        _declarations("events", chart.events),
        _declarations("internal", chart.internal),
        _declarations("calls", chart.calls),
        text.section(
            "functions", [line for f in chart.functions.items() for line in text.code(*f)]
        ),
        *_behaviour(root, gap=[SpecLine("")]),
    ]
    lines = [line for part in paragraphs if part for line in (SpecLine("", root.span), *part)][1:]
    spec = "".join(f"{line.text}\n" for line in lines)
    _check(spec, path, lines, root.span)
    return spec


def _machine_name(root: State, stem: str, findings: Findings) -> list[SpecLine]:
    """The chart's name. Without one the spec's file names the machine, if it can."""
    name = identifier(root.name or stem, "Chart")
    is_reserved = Names(name).type in KEYWORDS | STANDARD_NAMES | {"FILE"}
    if is_reserved or not re.match(r"(?!statec(_|$))[a-z]", snake(name)):
        name = f"Chart_{name.strip('_')}"
    elif not root.name and stem.isascii() and re.search("[A-Za-z]", stem):
        return []
    if root.name and name != root.name:
        message = f"the machine {quoted(root.name)} is renamed `{name}`: C cannot take that name"
        findings.warn("renamed", root.span, message)
    return [SpecLine(f"machine: {text.scalar(name)}", root.span)]


def _declarations(key: str, declarations: Sequence[Declaration]) -> list[SpecLine]:
    lines = []
    for each in declarations:
        lines += text.comments(each.comments)
        if each.text:
            lines.append(SpecLine(f"- {text.scalar(each.text)}{text.aside(each.words)}", each.span))
    return text.section(key, lines)


def _state(state: State) -> list[SpecLine]:
    body = text.doc(state.doc)
    if state.kind in ("shallow", "deep"):
        body.append(SpecLine(f"history: {state.kind}"))
    elif state.kind == "final":
        body.append(SpecLine("final: true"))
    body += (line for part in _behaviour(state, gap=[]) for line in part)
    head = SpecLine(f"{text.scalar(state.name)}:{text.aside(state.words)}", state.span)
    return [*text.comments(state.comments), head, *text.indented(body)]


def _behaviour(state: State, gap: list[SpecLine]) -> list[list[SpecLine]]:
    """The keys that states and the machine have in common. `gap` goes between the children."""
    children = [line for child in state.children for line in (*gap, *_state(child))][len(gap) :]
    return [
        [*text.names("show", state.show), *text.names("defer", state.defer)],
        text.code("enter", state.enter),
        text.code("update", state.update),
        text.code("exit", state.exit),
        text.section("transitions", [line for t in state.transitions for line in _transition(t)]),
        [
            *_initial(state.initial),
            *text.section("regions" if state.kind == "parallel" else "states", children),
        ],
    ]


def _initial(initial: Branch | None) -> list[SpecLine]:
    if initial is None:
        return []
    if initial.actions:
        body = [*text.names("to", initial.targets), *text.code("do", initial.actions)]
        return [SpecLine("initial:", initial.span), *text.indented(body)]
    return [SpecLine(line.text, initial.span) for line in text.names("initial", initial.targets)]


def _transition(transition: Transition) -> list[SpecLine]:
    if transition.trigger in ("when", "always"):
        lines = text.condition(transition.trigger, transition.subjects[0])
    else:
        lines = text.names(transition.trigger, transition.subjects)
    lines += _branch(transition.branch)
    match transition.otherwise:
        case [Branch(targets=[target], actions=[], guard="", options=[])]:
            lines += text.names("else", [target])
        case [branch]:
            lines += text.section("else", _branch(branch))
        case branches:
            items = [line for each in branches for line in text.item(_branch(each), each.span)]
            lines += text.section("else", items)
    lines += text.doc(transition.doc)
    return [*text.comments(transition.comments), *text.item(lines, transition.branch.span)]


def _branch(branch: Branch) -> list[SpecLine]:
    return [
        *(text.condition("if", branch.guard) if branch.guard else []),
        *text.code("do", branch.actions),
        *text.names("push" if "push" in branch.options else "to", branch.targets),
        *(SpecLine(f"{option}: true") for option in branch.options if option != "push"),
    ]


def _check(spec: str, path: str, lines: list[SpecLine], start: Span) -> None:
    origins = list(accumulate(lines, lambda above, line: line.origin or above, initial=start))

    def in_chart(span: Span) -> Span:
        return origins[min(span.line, len(lines))]

    try:
        analyse(decode_source(path, spec.encode())).checked_plan()
    except SpecError as error:
        raise SpecError(
            replace(d, span=in_chart(d.span), labels=tuple((in_chart(s), t) for s, t in d.labels))
            for d in error.diagnostics
            if d.severity == "error"
        ) from None
