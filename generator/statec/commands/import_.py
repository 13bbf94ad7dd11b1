"""Convert an SCXML chart into a spec.

Whatever cannot be converted is an error at its line in the chart, and then no file is written.
Each name that has to change for C gets a warning. The old text of a spec that is replaced is kept
in SPEC.bak.

examples:
  statec import door.scxml -o door.yaml
  statec import door.scxml -o door.yaml --event key.esc   an event that only `key.*` matches
  statec import door.scxml -o door.yaml --partial         finish it by hand, at each TODO
"""

from __future__ import annotations

import argparse
import sys
from dataclasses import replace

from statec.commands._output import write_document
from statec.commands._replacing import SPEC
from statec.diagnostics import Diagnostic, SpecError
from statec.report import print_diagnostics
from statec.syntax.problems import counted
from statec.tools.scxml.importer import ImportOptions, import_chart
from statec.tools.scxml.xml_tree import read_chart_source

_MOST_SHOWN = 2000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("chart", metavar="CHART", help="an SCXML file")
    parser.add_argument(
        "-o", "--output", required=True, metavar="SPEC", help="the file to write, or - to print it"
    )
    parser.add_argument(
        "--event",
        action="append",
        default=[],
        type=_event_name,
        metavar="NAME",
        help="declare an event that only a wildcard matches; may be repeated",
    )
    parser.add_argument(
        "--partial",
        action="store_true",
        help="write the spec even so, with a TODO comment for each part that is left out",
    )
    parser.add_argument(
        "--timers",
        action="store_true",
        help="make each delayed send on entry an `after` timer, which ends with its state",
    )
    parser.add_argument(
        "--log",
        choices=("stderr", "comment"),
        default="stderr",
        help="what a <log> becomes: a line on standard error (the default), or a comment",
    )


def run(args: argparse.Namespace) -> int:
    source = read_chart_source(args.chart)
    try:
        options = ImportOptions(args.event, args.log == "stderr", args.timers)
        spec, gaps, warnings = import_chart(source, args.output, options)
    except SpecError as error:
        _show(list(error.diagnostics))
        return 1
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


def _event_name(text: str) -> str:
    if not text or not text.isprintable() or any(c in text for c in " *"):
        raise argparse.ArgumentTypeError(f"{text!r} is not the name of one event")
    return text


def _show(*groups: list[Diagnostic]) -> None:
    """The last group ends up nearest the prompt."""
    for group in groups:
        print_diagnostics(sorted(group, key=lambda d: d.span[1:3])[:_MOST_SHOWN])
        if len(group) > _MOST_SHOWN:
            print(f"statec: and {len(group) - _MOST_SHOWN:,} more", file=sys.stderr)
