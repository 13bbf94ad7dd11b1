"""Draw a machine as Mermaid, PlantUML, DOT or SVG.

Without --format, the ending of FILE decides: .mmd or .mermaid, .md (Mermaid in a code fence),
.puml or .plantuml, .dot or .gv, .svg. Standard output gets Mermaid. SVG needs Graphviz.

examples:
  statec diagram door.yaml
  statec diagram door.yaml -o door.svg
  statec diagram door.yaml --format dot | dot -Tpng -o door.png
  statec diagram game.yaml --focus Fight --depth 1 --no-actions
"""

from __future__ import annotations

import argparse
from pathlib import Path

from statec.commands._output import STANDARD_OUTPUT, write_document
from statec.commands._replacing import DIAGRAM
from statec.commands._specs import SPEC_HELP, refuse_scenarios
from statec.diagnostics import UsageError
from statec.model.machine import ROOT, Machine
from statec.pipeline import load_plan
from statec.report import print_warning
from statec.syntax.problems import nearest, quoted
from statec.tools.diagram.dot import to_dot
from statec.tools.diagram.drawing import draw
from statec.tools.diagram.mermaid import MAX_CHARACTERS, mermaid_size, to_markdown, to_mermaid
from statec.tools.diagram.narrowing import focused, to_depth, without_actions
from statec.tools.diagram.plantuml import to_plantuml
from statec.tools.diagram.sequences import with_compact_sequences
from statec.tools.diagram.svg import NoGraphvizError, to_svg
from statec.tools.state_paths import states_named

_FORMATS = {"mermaid": to_mermaid, "plantuml": to_plantuml, "dot": to_dot, "svg": to_svg}
_ENDINGS = {
    **dict.fromkeys((".mmd", ".mermaid", ".md"), "mermaid"),
    **dict.fromkeys((".puml", ".plantuml"), "plantuml"),
    **dict.fromkeys((".dot", ".gv"), "dot"),
    ".svg": "svg",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("spec", metavar="SPEC", help=SPEC_HELP)
    parser.add_argument(
        "--format", choices=_FORMATS, help="what to write (default: by the ending of FILE)"
    )
    parser.add_argument(
        "-o",
        "--output",
        default=STANDARD_OUTPUT,
        metavar="FILE",
        help="the file to write, or - to print it (the default)",
    )
    parser.add_argument(
        "--focus", metavar="STATE", help="draw only this state, with the arrows into and out of it"
    )
    parser.add_argument(
        "--depth", type=int, metavar="N", help="draw N levels of states, and fold those below"
    )
    parser.add_argument("--no-actions", action="store_true", help="leave out all actions")


def run(args: argparse.Namespace) -> int:
    refuse_scenarios(args.spec)
    ending = ".mmd" if args.output == STANDARD_OUTPUT else Path(args.output).suffix.lower()
    name = args.format or _ENDINGS.get(ending)
    if not name:
        advice = f"add --format {'|'.join(_FORMATS)}"
        raise UsageError(f"cannot tell the format of {args.output}; {advice}")
    if args.depth is not None and args.depth < 1:
        raise UsageError("--depth must be 1 or more")
    machine = load_plan(args.spec).machine
    focus = ROOT if args.focus is None else _state_named(machine, args.focus)
    machine = without_actions(machine) if args.no_actions else machine
    picture = with_compact_sequences(focused(draw(machine), focus), machine, focus)
    if args.depth:
        picture = to_depth(picture, args.depth, focus)
    write = to_markdown if (name, ending) == ("mermaid", ".md") else _FORMATS[name]
    try:
        text = write(picture)
    except NoGraphvizError as error:
        advice = "install Graphviz, or use --format mermaid or --format dot"
        raise UsageError(f"{error}; {advice}") from error
    write_document(args.output, text, DIAGRAM, args.spec)
    if name == "mermaid" and (size := mermaid_size(picture)) > MAX_CHARACTERS:
        print_warning(
            "mermaid-size",
            f"the diagram has {size:,} characters, and Mermaid draws at most {MAX_CHARACTERS:,}; "
            "use --format svg, or raise `maxTextSize` in the page that shows it",
        )
    return 0


def _state_named(machine: Machine, name: str) -> str:
    found = [state.name for state in states_named(machine, name)]
    if len(found) > 1:
        raise UsageError(f"--focus {quoted(name)} could be {' or '.join(map(quoted, found))}")
    if not found:
        names = [state.name for state in machine.inner_states]
        advice = f"; did you mean {quoted(near)}?" if (near := nearest(name, names)) else ""
        raise UsageError(f"--focus: there is no state {quoted(name)}{advice}")
    return found[0]
