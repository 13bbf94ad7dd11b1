"""Convert a PlantUML, Mermaid or SCXML chart into a spec.

The format is detected from the text. Prose in a diagram's labels becomes events, inputs and calls.
Whatever cannot be converted is an error at its line in the chart, and then no file is written.
The old text of a spec that is replaced is kept in SPEC.bak.

examples:
  statec import door.puml -o door.yaml
  statec import README.md -o door.yaml                    the first state diagram in the page
  statec import door.scxml -o door.yaml --event key.esc   an event that only `key.*` matches
  statec import door.scxml -o door.yaml --partial         finish it by hand, at each TODO
"""

from __future__ import annotations

import argparse
import re
import sys
from dataclasses import replace
from pathlib import PurePath

from statec.commands._output import write_document
from statec.commands._replacing import SPEC
from statec.diagnostics import Diagnostic, Source, SpecError, UsageError
from statec.report import print_diagnostics
from statec.syntax.problems import counted
from statec.tools.importing.chart import Chart
from statec.tools.importing.findings import Findings
from statec.tools.importing.writer import write_spec
from statec.tools.scxml.machine import ScxmlOptions, read_scxml
from statec.tools.scxml.xml_tree import read_chart_source
from statec.tools.uml import drawn, mermaid, plantuml, statesmith
from statec.tools.uml.machine import Dialect, to_chart

_MOST_SHOWN = 2000
_ENDINGS = {
    **dict.fromkeys((".puml", ".plantuml", ".pu", ".iuml", ".wsd"), "plantuml"),
    **dict.fromkeys((".mmd", ".mermaid", ".md"), "mermaid"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("chart", metavar="CHART", help="a PlantUML, Mermaid or SCXML file")
    parser.add_argument(
        "-o", "--output", required=True, metavar="SPEC", help="the file to write, or - to print it"
    )
    parser.add_argument(
        "--event",
        action="append",
        default=[],
        type=_event_name,
        metavar="NAME",
        help="SCXML: declare an event that only a wildcard matches; may be repeated",
    )
    parser.add_argument(
        "--partial",
        action="store_true",
        help="write what can be converted, with a TODO comment for each part that cannot",
    )
    parser.add_argument(
        "--statesmith",
        action=argparse.BooleanOptionalAction,
        help="read a diagram by StateSmith's rules (default: if it seems written for it)",
    )
    parser.add_argument(
        "--timers",
        action="store_true",
        help="SCXML: make each delayed send on entry an `after` timer, which ends with its state",
    )
    parser.add_argument(
        "--log",
        choices=("stderr", "comment"),
        default="stderr",
        help="SCXML: what a <log> becomes: a line on standard error (the default), or a comment",
    )


def run(args: argparse.Namespace) -> int:
    source = read_chart_source(args.chart)
    findings = Findings()
    try:
        spec = write_spec(_read(source, args, findings), args.output, findings)
    except SpecError as error:
        _show([*error.diagnostics, *findings.gaps])
        return 1
    gaps, warnings = list(findings.gaps), list(findings.warnings)
    parts = f"{counted(len(gaps), 'part')} of the chart"
    if gaps and not args.partial:
        _show(warnings, gaps)
        advice = "--partial writes the rest, with TODO comments"
        print(
            f"statec: {parts} cannot be converted; nothing is written ({advice})", file=sys.stderr
        )
        return 1
    _show(warnings, [replace(gap, severity="warning", name="not-converted") for gap in gaps])
    write_document(args.output, spec, SPEC, args.chart)
    if gaps:
        print(f"statec: the spec lacks {parts}; see its TODO comments", file=sys.stderr)
    return 0


def _read(source: Source, args: argparse.Namespace, findings: Findings) -> Chart:
    format_ = _format(source)
    if format_ == "scxml":
        options = ScxmlOptions(args.event, args.log == "stderr", args.timers)
        return read_scxml(source, options, findings)
    if args.event or args.timers:
        raise UsageError(f"--event and --timers are for SCXML, and {source.path} is a diagram")
    read = plantuml.read_plantuml if format_ == "plantuml" else mermaid.read_mermaid
    diagram = read(source, findings)
    dialect = Dialect.STATESMITH if args.statesmith else Dialect.UML
    if not args.statesmith and drawn.is_drawn_by_statec(diagram):
        dialect = Dialect.STATEC
    elif (
        args.statesmith is None and format_ == "plantuml" and statesmith.is_written_for(source.text)
    ):
        dialect = Dialect.STATESMITH
    return to_chart(diagram, dialect, findings)


def _format(source: Source) -> str:
    """The chart's format. If the text does not tell, the file's ending does."""
    by_ending = _ENDINGS.get(PurePath(source.path).suffix.lower())
    if not by_ending and re.search(r"<(\w+:)?scxml\b", source.text):
        return "scxml"
    if mermaid.START.search(source.text) and by_ending != "plantuml":
        return "mermaid"
    return "plantuml" if plantuml.START.search(source.text) else by_ending or "scxml"


def _event_name(text: str) -> str:
    if not text or not text.isprintable() or any(c in text for c in " *"):
        raise argparse.ArgumentTypeError(f"{text!r} is not the name of one event")
    return text


def _show(*groups: list[Diagnostic]) -> None:
    """Prints the groups in turn. The most important comes last, nearest to the prompt."""
    for group in groups:
        print_diagnostics(sorted(group, key=lambda d: d.span[1:3])[:_MOST_SHOWN])
        if len(group) > _MOST_SHOWN:
            print(f"statec: and {len(group) - _MOST_SHOWN:,} more", file=sys.stderr)
