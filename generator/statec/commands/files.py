"""List the files that specs read, for a build system.

Each line is `machine PATH` for a spec or a child that gets C, or `base PATH` for another file.
A spec with mistakes is followed as far as it can be; `statec lint` reports those.

examples:
  statec files tank.yaml
"""

from __future__ import annotations

import argparse
import os

from statec.commands._output import print_document
from statec.commands._specs import SPEC_HELP
from statec.diagnostics import Source, SpecError, UsageError
from statec.expand.keys import scalars_in, value_of
from statec.pipeline import read_expanded
from statec.syntax.problems import Problems
from statec.syntax.source import path_beside, read_source


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("specs", nargs="+", metavar="SPEC", help=SPEC_HELP)


def run(args: argparse.Namespace) -> int:
    kinds: dict[str, str] = {}

    def read(path: str) -> Source:
        source = read_source(path)
        kinds.setdefault(path, "base")
        return source

    pending, seen = list(args.specs), set()
    for path in pending:  # which grows
        if path not in args.specs and os.path.realpath(path) in seen:
            continue
        seen.add(os.path.realpath(path))
        try:
            spec = read_expanded(read(path), Problems(), read)
            kinds[path] = "machine" if spec.is_machine else "base"
            children = scalars_in(value_of(spec.top, "machines")) if spec.is_machine else ()
            pending += (path_beside(child.span.source, child.text) for child in children)
        except SpecError:
            kinds[path] = "machine"
        except UsageError:
            if path in args.specs:
                raise
    print_document("".join(f"{kind} {path}\n" for path, kind in kinds.items()))
    return 0
