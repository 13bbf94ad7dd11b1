"""Draw a machine as Mermaid, DOT or SVG.

Without --format, the ending of FILE decides: .mmd or .mermaid, .md (Mermaid in a code fence),
.dot or .gv, .svg. Standard output gets Mermaid. SVG needs Graphviz.

examples:
  statec diagram door.yaml
  statec diagram door.yaml -o door.svg
  statec diagram door.yaml --format dot | dot -Tpng -o door.png
"""

from __future__ import annotations

import argparse
from pathlib import Path

from statec.commands._stdout import print_document
from statec.diagnostics import UsageError
from statec.output import write_files
from statec.pipeline import load_plan
from statec.tools.diagram.dot import to_dot
from statec.tools.diagram.drawing import draw
from statec.tools.diagram.mermaid import to_markdown, to_mermaid
from statec.tools.diagram.svg import to_svg

_FORMATS = {"mermaid": to_mermaid, "dot": to_dot, "svg": to_svg}
_ENDINGS = {
    **dict.fromkeys((".mmd", ".mermaid", ".md"), "mermaid"),
    **dict.fromkeys((".dot", ".gv"), "dot"),
    ".svg": "svg",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("spec", metavar="SPEC", help="a machine's YAML file")
    parser.add_argument("--format", choices=_FORMATS, help="default: by the ending of FILE")
    parser.add_argument("-o", "--output", metavar="FILE", help="default: standard output")


def run(args: argparse.Namespace) -> int:
    path = None if args.output in (None, "-") else Path(args.output)
    ending = path.suffix.lower() if path else ".mmd"
    name = args.format or _ENDINGS.get(ending)
    if not name:
        raise UsageError(f"cannot tell the format of {path}; add --format {'|'.join(_FORMATS)}")
    picture = draw(load_plan(args.spec).machine)
    text = to_markdown(picture) if (name, ending) == ("mermaid", ".md") else _FORMATS[name](picture)
    if not path:
        print_document(text)
    elif path.exists() and path.samefile(args.spec):
        raise UsageError(f"the diagram would overwrite its spec, {path}")
    else:
        write_files({path: text})
    return 0
