"""What the page is told, as values for JSON. Numbers from the machine travel as C text."""

from __future__ import annotations

import sys
from collections.abc import Iterator

from statec.diagnostics import UsageError
from statec.model.machine import ROOT, Clock, Machine, Signature
from statec.tools.diagram.drawing import draw
from statec.tools.diagram.narrowing import folded
from statec.tools.diagram.picture import Arrow, Picture
from statec.tools.diagram.svg import to_svg
from statec.tools.harness.log import Snapshot
from statec.tools.harness.subject import Subject
from statec.tools.harness.value_types import Field, Kind, ValueType
from statec.tools.harness.values import value_text
from statec.tools.play.player import Player
from statec.tools.play.timeline import Timeline
from statec.tools.scenario.model import default_dt
from statec.tools.spec_code import root_of

Json = dict[str, object]


def page_view(player: Player, known_build: str, build: str) -> Json:
    """The page's state. It describes the machine only if the page does not know this build."""
    view: Json = {
        "spec": player.spec.name,
        "build": build,
        "problem": player.problem,
        "remarks": f"{player.remarks}\n{player.scenario_problem}".strip(),
        "scenarios": [scenario.name for scenario in player.scenarios],
        "loaded": player.loaded,
        "run": player.current and {**_run(player.current), "canUndo": player.can_undo},
    }
    if player.current and known_build != build:
        view["machine"] = _machine(player.current.program.subjects[0], player.folded)
    return view


def _run(timeline: Timeline) -> Json:
    live, machine = timeline.live, timeline.program.subjects[0].machine
    now, per_second = live.snapshot, float(1 / machine.clock.tick)
    return {
        "moment": live.moment,
        "start": timeline.recording.start,
        "end": timeline.recording.end,
        "marks": timeline.marks,
        "frame": live.frame,
        "seconds": min(live.time / per_second, sys.float_info.max),  # JSON has no infinity
        "active": now.active,
        "stack": now.stack,
        "show": now.show,
        "fields": {name: value_text(value) for name, value in now.fields.items()},
        "results": {call: list(map(value_text, each)) for call, each in live.results.items()},
        "timers": list(_timers(machine, now)),
        "taken": sorted(live.log.last_taken),
        "trouble": [vars(row) for row in [*live.faults[:1], live.halt] if row],
        "halted": bool(live.halt),
        "log": [vars(row) for row in live.log.rows],
        "quietUntil": live.quiet_until,
        "callsCutAt": live.log.calls_cut_at,
    }


def _timers(machine: Machine, now: Snapshot) -> Iterator[Json]:
    def row(name: str, label: str, left: float, in_frames: bool) -> Json:
        seconds = max(left * float(machine.clock.tick), 0)
        text = f"{value_text(left)} fr" if in_frames else f"{seconds:.3f} s"
        return {"state": name, "label": label, "left": text}

    for key, left in now.named_timers.items():
        yield row(key, "", left, machine.timers[key].in_frames)
    for t, left in now.timers.items():
        yield row(t.source, t.label, left, bool(t.duration and t.duration.in_frames))


def _machine(subject: Subject, folds: frozenset[str]) -> Json:
    machine = subject.machine
    parents = [(state.name, state.parent) for state in machine.inner_states]
    folds &= {parent for _, parent in parents if parent}
    picture = folded(draw(machine), folds)
    try:
        svg, why_no_svg = to_svg(picture), ""
    except UsageError as error:
        svg, why_no_svg = "", str(error)
    return {
        "name": machine.name,
        "doc": machine.doc,
        "unit": "s" if machine.clock is Clock.SECONDS else machine.clock.unit,
        "perSecond": float(1 / machine.clock.tick),
        "dt": default_dt(machine.clock),
        "svg": svg,
        "whyNoSvg": why_no_svg,
        "outline": _outline(picture),
        "parents": parents,
        "folded": sorted(folds),
        "flags": list(machine.show_flags),
        "sequences": {s.name: s.children for s in machine.inner_states if s.is_sequence},
        "stateData": [field.name for field in subject.fields if field.group == "state"],
        "fields": [
            {**_control(machine, f.name, f.name, f.vtype), "group": f.group, "writable": f.writable}
            for f in _shown_fields(subject)
        ],
        "events": [_step(machine, e, subject.parameters[e.name]) for e in machine.events],
        "phases": [_step(machine, p, subject.phases[p.name]) for p in machine.phases],
        "results": [
            _control(machine, k, k, vtype) for k, vtype in subject.results.items() if vtype
        ],
    }


def _shown_fields(subject: Subject) -> list[Field]:
    """The fields to show, each struct followed by those of its members that are numbers."""
    places = {variable.name: place for place, variable in enumerate(subject.machine.fields)}
    fields = (f for f in subject.fields if f.group != "state")
    shown = (f for f in fields if f.vtype.type or f.vtype.kind is not Kind.OPAQUE)
    return sorted(shown, key=lambda field: places[root_of(field.name, subject.machine)])


def _step(machine: Machine, step: Signature, vtypes: tuple[ValueType, ...]) -> Json:
    """The control for an event or a phase."""
    pairs = zip(step.parameters, vtypes, strict=True)
    controls = [_control(machine, p.name, f"{step.name}.{p.name}", s) for p, s in pairs]
    return {"name": step.name, "doc": step.doc, "parameters": controls}


def _control(machine: Machine, name: str, range_name: str, vtype: ValueType) -> Json:
    limits = next((r for r in machine.ranges if r.subject == range_name), None)
    has_slider = limits and vtype.kind in (Kind.INTEGER, Kind.REAL)
    return {
        "name": name,
        "kind": vtype.kind.name.lower(),
        "hint": vtype.kind.value,
        "range": [float(limits.low), float(limits.high)] if limits and has_slider else None,
    }


def _outline(picture: Picture) -> list[Json]:
    """Every state, each after its parent, with its rows and the arrows that leave it."""
    rows = {
        name: [
            {"text": " ".join(row.lines), "numbers": [] if row.number is None else [row.number]}
            for row in node.rows
        ]
        for name, node in picture.nodes.items()
    }
    for edge in picture.edges:
        if edge.number is not None:
            target = "pop" if edge.arrow is Arrow.POP else edge.target
            text, numbers = " ".join(edge.lines), [edge.number, *edge.merged]
            rows[edge.source].append({"text": text, "numbers": numbers, "target": target})
    return [
        {
            "name": name,
            "parent": node.parent,
            "title": "any state" if name == ROOT else node.title,
            "shape": node.shape.value,
            "rows": rows[name],
        }
        for name, node in picture.nodes.items()
    ]
