"""Say what changed between two versions of a machine.

Either side is a file, or REV:path in git. Comments, `doc` and formatting are no change.
The exit status is 0 if nothing changed, 1 if something did or a spec is bad, and 2 if a side
cannot be read. Only a report goes to standard output.

examples:
  statec diff old/door.yaml door.yaml
  statec diff HEAD:specs/door.yaml specs/door.yaml
  statec diff main:specs/door.yaml HEAD:specs/door.yaml --format markdown
"""

from __future__ import annotations

import argparse

from statec.commands._stdout import print_document
from statec.tools.diagram.drawing import draw
from statec.tools.diff.compare import compare
from statec.tools.diff.layout import as_markdown, as_text
from statec.tools.diff.marking import marked_picture
from statec.tools.diff.sides import load_side


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("old", metavar="OLD", help="a machine's YAML file, or REV:path")
    parser.add_argument("new", metavar="NEW", help="the same for the newer version")
    parser.add_argument(
        "--format",
        choices=("text", "markdown"),
        default="text",
        help="markdown is for a pull request, and has a diagram that marks the changes",
    )


def run(args: argparse.Namespace) -> int:
    old, new = load_side(args.old), load_side(args.new)
    comparison = compare(old, new)
    if args.format == "markdown":
        picture = marked_picture(draw(old.machine), draw(new.machine), comparison)
        print_document(as_markdown(comparison, new.machine.name, picture))
    else:
        print_document(as_text(comparison))
    return 1 if comparison.sections else 0
