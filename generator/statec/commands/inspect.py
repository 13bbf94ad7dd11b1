"""Print the states, fields and timers in a machine's save file.

A save holds only hashes of names, so the names come from SPEC. For an older save, give the spec
that wrote it, as REV:path in git. The exit status is 1 if SPEC's `load` would refuse the save.

examples:
  statec inspect pump.yaml page.bin
  statec inspect v1.2:specs/quest.yaml slot1.sav
"""

from __future__ import annotations

import argparse
from pathlib import Path

from statec.commands._output import print_lines
from statec.commands._specs import refuse_scenarios
from statec.diagnostics import UsageError
from statec.tools.git.specs import load_plan_at
from statec.tools.saves.description import Description
from statec.tools.saves.files import read_save_file
from statec.tools.saves.records import CorruptError, read_save, save_length


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("spec", metavar="SPEC", help="a machine's YAML file, or REV:path")
    parser.add_argument(
        "file", metavar="FILE", type=Path, help="bytes from a save function, as door_save"
    )


def run(args: argparse.Namespace) -> int:
    refuse_scenarios(args.spec)
    plan = load_plan_at(args.spec)
    if not plan.saves:
        raise UsageError(f"{args.spec} lacks `save: true`, so it cannot read a save")
    data = read_save_file(args.file)
    try:
        description = Description(plan, read_save(data))
    except CorruptError as error:
        print_lines([f"{args.file}: {error}", "load refuses it: CORRUPT"])
        return 1
    first, *rest = description.lines
    verdict = [f"load refuses it: {description.refusal}"] if description.refusal else []
    print_lines([f"{args.file}: {save_length(data)} bytes, {first}", *rest, *verdict])
    return 1 if description.refusal else 0
