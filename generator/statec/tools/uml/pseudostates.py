"""Rewrites a diagram until a spec can hold each vertex: as a state, a history or an `initial`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection
from itertools import groupby

from statec.diagnostics import refuse
from statec.syntax.problems import quoted
from statec.tools.importing.findings import Findings
from statec.tools.uml.diagram import (
    HISTORIES,
    TRANSIENT,
    Arrow,
    Diagram,
    Kind,
    Vertex,
    are_in_regions,
)
from statec.tools.uml.labels import parse_label, parse_row

MAX_FORKS = 100


def resolve_pseudostates(diagram: Diagram, findings: Findings) -> None:
    for box in diagram.root.walk():
        if box.children and box.kind is not Kind.PARALLEL:
            box.kind = Kind.STATE  # whatever its stereotype says
    _drop_empty_histories(diagram)
    _drop_circular_starts(diagram, findings)
    if not diagram.root.states():
        refuse(diagram.root.span, "the diagram has no states")
    bars = [vertex for vertex in diagram.root.walk() if vertex.kind in (Kind.FORK, Kind.JOIN)]
    for excess in bars[MAX_FORKS:]:
        refuse(excess.span, f"the diagram has more than {MAX_FORKS} forks and joins")
    leaving = diagram.leaving()
    for bar in bars:  # both are drawn alike, so only the arrows tell
        bar.kind = Kind.FORK if len(leaving[bar]) > 1 else Kind.JOIN
    for fork in (bar for bar in bars if bar.kind is Kind.FORK):
        _fork(diagram, fork, findings)
    for join in (bar for bar in bars if bar.kind is Kind.JOIN):
        _join(diagram, join)
    _join_parallel_arrows(diagram)
    _mark_final_states(diagram)
    _resolve_defaults(diagram, findings)


def _drop_empty_histories(diagram: Diagram) -> None:
    histories = (vertex for vertex in diagram.root.walk() if vertex.kind in HISTORIES)
    diagram.merge({h: h.parent for h in histories if h.parent and not h.parent.states()})


def _drop_circular_starts(diagram: Diagram, findings: Findings) -> None:
    kept = []
    for arrow in diagram.arrows:
        if arrow.source.kind is Kind.START and arrow.source.is_inside(arrow.targets[0]):
            message = "a state cannot start at itself, so this arrow is left out"
            findings.warn("left-out", arrow.span, message)
        else:
            kept.append(arrow)
    diagram.arrows = kept


def _fork(diagram: Diagram, fork: Vertex, findings: Findings) -> None:
    """One whose branches are not drawn in regions becomes a state with a region for each."""
    leaving = diagram.leaving()
    arrows = leaving[fork]
    targets = [arrow.targets[0] for arrow in arrows]
    if are_in_regions(targets):
        arrows[0].targets = targets
        actions = (parse_label(a.label).action or a.label for a in arrows if a.label)
        arrows[0].label = "; ".join(action.rstrip(";") for action in actions)
        arrows[0].label = arrows[0].label and f"/ {arrows[0].label}"
        diagram.arrows = [arrow for arrow in diagram.arrows if arrow not in arrows[1:]]
        return
    box = fork.parent or diagram.root
    following: dict[Vertex | None, list[Vertex | None]] = {}
    for arrow in diagram.arrows:
        following.setdefault(_child_of(box, arrow.source), []).extend(
            _child_of(box, target) for target in arrow.targets
        )
    starts = [child for child in box.children if child.kind is Kind.START]
    before = {fork, *_reached([None, *starts], following, fork)}
    branches = [_reached([_child_of(box, target)], following, fork) for target in targets]
    counts = Counter(vertex for branch in branches for vertex in branch)
    owned = [[v for v in branch if counts[v] == 1 and v not in before] for branch in branches]
    if not all(_child_of(box, target) in own for target, own in zip(targets, owned, strict=True)):
        message = f"the branches of {quoted(fork.id)} share states, so only one of them is taken"
        findings.warn("not-parallel", fork.span, message, "draw each branch in a region")
        fork.kind = Kind.STATE
        return
    fork.kind = Kind.PARALLEL
    for number, (arrow, own) in enumerate(zip(arrows, owned, strict=True), 1):
        region = fork.add(f"Region{number}", arrow.span)
        arrow.source = region.add("Start", arrow.span, Kind.START)
        for vertex in own:
            vertex.move_to(region)


def _child_of(box: Vertex, vertex: Vertex) -> Vertex | None:
    return next((outer for outer in vertex.lineage() if outer.parent is box), None)


def _reached(
    starts: Collection[Vertex | None],
    following: dict[Vertex | None, list[Vertex | None]],
    fork: Vertex,
) -> list[Vertex]:
    """The states that arrows lead to, without passing the fork."""
    waiting, seen = list(starts), {*starts, fork, None}
    for vertex in waiting:  # the list grows meanwhile
        for target in following.get(vertex, ()):
            if target and target not in seen and target.kind not in (Kind.FINAL, *HISTORIES):
                seen.add(target)
                waiting.append(target)
    return [vertex for vertex in waiting if vertex]


def _join(diagram: Diagram, join: Vertex) -> None:
    """Each region waits in a state of its own, and the join is entered when all of them do."""
    arrows = [arrow for arrow in diagram.arrows if arrow.targets == [join]]
    lines = [list(arrow.source.lineage()) for arrow in arrows]
    common = (
        (state for state in lines[0] if all(state in line for line in lines)) if lines else iter(())
    )
    box = next(common, None)
    if not box or box.kind is not Kind.PARALLEL or any(line[0] is box for line in lines):
        return
    regions = [line[line.index(box) - 1] for line in lines]
    if any(region.id for region in regions):
        return
    waits = {region: region.add("Joined", join.span) for region in dict.fromkeys(regions)}
    for arrow, region in zip(arrows, regions, strict=True):
        arrow.targets = [waits[region]]
        if not (arrow.label or arrow.source.can_finish() or arrow.source.kind in TRANSIENT):
            arrow.label = f"{arrow.source.id} done"
    if join.is_inside(box):
        join.move_to(box.parent or join.parent)
    diagram.arrows.append(Arrow(box, [join], "", join.span, condition=list(waits.values())))


def _join_parallel_arrows(diagram: Diagram) -> None:
    """Arrows with one label that lead into different regions are one transition."""
    arrows = []
    for _, group in groupby(diagram.arrows, lambda arrow: (arrow.source, arrow.label)):
        first, *rest = group
        targets = [target for arrow in (first, *rest) for target in arrow.targets]
        if rest and are_in_regions(targets):
            first.targets, rest = targets, []
        arrows += [first, *rest]
    diagram.arrows = arrows


def _mark_final_states(diagram: Diagram) -> None:
    """A state that does nothing but lead to its box's end is that end."""
    spent = set()
    for state, arrows in diagram.leaving().items():
        if state.kind is Kind.FINAL and arrows:
            state.kind = Kind.STATE
        if len(arrows) != 1 or arrows[0].label or state.kind is not Kind.STATE or state.children:
            continue
        end, rows = arrows[0].targets[0], (parse_row(row.text) for row in state.rows)
        is_idle = all(row is None or row.phase in ("enter", "exit") for row in rows)
        if end.kind is Kind.FINAL and not end.id and end.parent is state.parent and is_idle:
            state.kind = Kind.FINAL
            state.notes += arrows[0].notes
            spent.add(arrows[0])
    diagram.arrows = [arrow for arrow in diagram.arrows if arrow not in spent]
    entered = {target for arrow in diagram.arrows for target in arrow.targets}
    for end in {arrow.targets[0] for arrow in spent} - entered:
        end.move_to(None)


def _resolve_defaults(diagram: Diagram, findings: Findings) -> None:
    """Leaves each box at most one start, and that and each history at most one plain arrow."""
    merged: dict[Vertex, Vertex] = {}
    for box in diagram.root.walk():
        starts = [child for child in box.children if child.kind is Kind.START]
        if starts:
            merged |= dict.fromkeys(starts[1:], starts[0])
    diagram.merge(merged)
    leaving = diagram.leaving()
    entered = {target for arrow in diagram.arrows for target in arrow.targets}
    for vertex, arrows in leaving.items():
        if vertex.kind not in (Kind.START, *HISTORIES):
            continue
        box = vertex.parent or diagram.root
        is_plain = (
            len(arrows) == 1
            and not parse_label(arrows[0].label).guard
            and all(t.is_inside(box) and t.kind is not Kind.START for t in arrows[0].targets)
        )
        if vertex.kind is Kind.START and (vertex in entered or (arrows and not is_plain)):
            vertex.kind = Kind.POINT
            diagram.arrows.append(
                Arrow(box.add("", vertex.span, Kind.START), [vertex], "", vertex.span)
            )
        elif arrows and not is_plain:
            point = box.add("Default", vertex.span, Kind.POINT)
            for arrow in arrows:
                arrow.source = point
            diagram.arrows.append(Arrow(vertex, [point], "", vertex.span))
    _add_missing_defaults(diagram, entered, findings)


def _add_missing_defaults(diagram: Diagram, entered: set[Vertex], findings: Findings) -> None:
    leaving = diagram.leaving()
    for box in leaving:
        if box.kind is Kind.PARALLEL or not box.states():
            continue
        first = min(box.states(), key=lambda state: state.kind in (Kind.FINAL, *TRANSIENT))
        starts = [a for child in box.children if child.kind is Kind.START for a in leaving[child]]
        if not starts:
            diagram.arrows.append(Arrow(box.add("", box.span, Kind.START), [first], "", box.span))
            is_entered = box in entered or not box.parent or box.parent.kind is Kind.PARALLEL
            if is_entered and box.states()[1:]:
                message = f"no arrow from `[*]` says where to start, so {quoted(first.id)} is first"
                findings.warn("no-initial", first.span, message)
        for history in (target for arrow in starts for target in arrow.targets):
            if history.kind in HISTORIES and history.parent is box and not leaving[history]:
                diagram.arrows.append(Arrow(history, [first], "", history.span))
