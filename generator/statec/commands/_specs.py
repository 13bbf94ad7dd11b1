"""What the commands that take several specs share."""

from __future__ import annotations

import argparse

from statec.diagnostics import SpecError, UsageError
from statec.pipeline import load_plan
from statec.plan.plan import Plan
from statec.report import print_diagnostics


def add_spec_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("specs", nargs="+", metavar="SPEC", help="a machine's YAML file")
    parser.add_argument("--werror", action="store_true", help="fail on warnings too")


def load_specs(args: argparse.Namespace) -> list[Plan] | None:
    """Prints the diagnostics of every spec. Returns None if any of them fails."""
    plans = []
    failed = False
    # A pattern such as specs/*.yaml also matches the scenarios beside the specs.
    paths = [path for path in args.specs if not path.endswith((".test.yaml", ".test.yml"))]
    if not paths:
        raise UsageError(f"{args.specs[0]} holds scenarios, not a spec; `statec test` runs it")
    for path in dict.fromkeys(paths):
        try:
            plan = load_plan(path)
        except SpecError as error:
            print_diagnostics(error.diagnostics)
            failed = True
        else:
            print_diagnostics(plan.machine.warnings)
            failed |= args.werror and bool(plan.machine.warnings)
            plans.append(plan)
    return None if failed else plans
