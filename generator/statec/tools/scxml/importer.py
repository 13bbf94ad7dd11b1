"""A chart's text to the text of a spec that is known to generate."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from pathlib import PurePath
from typing import NamedTuple

from statec.diagnostics import Diagnostic, Source, Span, SpecError
from statec.pipeline import analyse
from statec.syntax.source import decode_source
from statec.tools.scxml.chart import Chart
from statec.tools.scxml.findings import Findings
from statec.tools.scxml.machine import MachineWriter
from statec.tools.scxml.spec_text import SpecLine
from statec.tools.scxml.timers import make_timers
from statec.tools.scxml.vocabulary import prune
from statec.tools.scxml.xml_tree import parse_xml


@dataclass(frozen=True)
class ImportOptions:
    events: Sequence[str] = ()  # that only a wildcard matches
    prints_logs: bool = True
    prefers_timers: bool = False  # even where a delayed send could outlive its state


class Imported(NamedTuple):
    spec: str
    gaps: list[Diagnostic]  # what the spec lacks; it has a TODO comment for each
    warnings: list[Diagnostic]


def import_chart(source: Source, spec_path: str, options: ImportOptions) -> Imported:
    """Raises SpecError, at the chart's lines, if not even a spec with gaps can be made."""
    findings = Findings()
    root = parse_xml(source)
    try:
        prune(root, findings)
        chart = Chart(root, make_timers(root, options.prefers_timers, findings), findings)
        writer = MachineWriter(chart, options.events, options.prints_logs, findings)
        lines = writer.lines(PurePath(spec_path).stem)
        spec = "".join(f"{line.text}\n" for line in lines)
        _check(spec, spec_path, lines, root.span)
    except SpecError as error:
        raise SpecError([*error.diagnostics, *findings.gaps]) from None
    return Imported(spec, list(findings.gaps), list(findings.warnings))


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
