"""A chart in a spec's terms, whatever its format was. Names are C names, and code is C."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from statec.diagnostics import Span


class Declaration(NamedTuple):
    text: str  # empty if only the comments are left of it
    span: Span | None = None
    words: str = ""  # what the chart called it, if that was something else
    comments: Sequence[str] = ()


@dataclass
class Branch:
    """The part of a transition after its trigger. An `initial` is one too."""

    span: Span
    targets: Sequence[str] = ()
    actions: Sequence[str] = ()  # lines of C
    guard: str = ""
    options: Sequence[str] = ()  # of push, pop, reenter, suspend and clear


@dataclass
class Transition:
    trigger: str  # the spec's key
    subjects: Sequence[str]  # the events, or else one condition, duration or name
    branch: Branch
    otherwise: Sequence[Branch] = ()
    doc: str = ""
    comments: Sequence[str] = ()


@dataclass
class State:
    name: str
    span: Span
    words: str = ""
    doc: str = ""
    comments: Sequence[str] = ()
    kind: Literal["state", "parallel", "final", "shallow", "deep"] = "state"
    show: list[str] = field(default_factory=list)
    defer: list[str] = field(default_factory=list)
    enter: list[str] = field(default_factory=list)
    update: list[str] = field(default_factory=list)
    exit: list[str] = field(default_factory=list)
    transitions: list[Transition] = field(default_factory=list)
    initial: Branch | None = None
    children: list[State] = field(default_factory=list)


@dataclass
class Chart:
    root: State  # its name is the chart's own, in any spelling, or empty
    settings: dict[str, str] = field(default_factory=dict)
    includes: list[str] = field(default_factory=list)
    types: list[str] = field(default_factory=list)
    externs: list[str] = field(default_factory=list)
    constants: list[Declaration] = field(default_factory=list)
    inputs: list[Declaration] = field(default_factory=list)
    data: list[Declaration] = field(default_factory=list)
    timers: list[str] = field(default_factory=list)
    events: list[Declaration] = field(default_factory=list)
    internal: list[Declaration] = field(default_factory=list)
    calls: list[Declaration] = field(default_factory=list)
    functions: dict[str, list[str]] = field(default_factory=dict)  # bodies by prototype
