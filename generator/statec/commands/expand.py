"""Print a spec with its templates, `extends` and sequences written out.

The result is a spec too. Saved beside the original, it generates the same behaviour.

examples:
  statec expand goblin.yaml
"""

from __future__ import annotations

import argparse
import os
from pathlib import Path

from statec.commands._output import print_document
from statec.commands._specs import SPEC_HELP, refuse_scenarios
from statec.expand.keys import entries_of, value_of
from statec.expand.text import added_entry, added_text, detached
from statec.expand.writer import in_usual_order, yaml_text
from statec.pipeline import load_plan
from statec.syntax.source import path_beside
from statec.syntax.yaml_nodes import Mapping, Scalar


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("spec", metavar="SPEC", help=SPEC_HELP)


def run(args: argparse.Namespace) -> int:
    refuse_scenarios(args.spec)
    machine = load_plan(args.spec).machine
    for child in entries_of(value_of(machine.tree, "machines")).values():
        written = child.value
        assert isinstance(written, Scalar)
        if written.span.source != machine.source and not Path(written.text).is_absolute():
            path = path_beside(written.span.source, written.text)
            path = os.path.relpath(path, Path(args.spec).parent)
            child.value = added_text(Path(path).as_posix(), written)
    # The name is written out, so that it does not change with the name of the new file.
    name = {"machine": added_entry("machine", machine.name, detached(machine.name))}
    top = Mapping(machine.span, name | entries_of(machine.tree))
    print_document(yaml_text(in_usual_order(top)))
    return 0
