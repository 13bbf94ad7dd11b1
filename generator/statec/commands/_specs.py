"""How commands take one spec, or several."""

from __future__ import annotations

import argparse
import os
from pathlib import Path

from statec.diagnostics import Diagnostic, NoMachineError, SpecError, UsageError
from statec.pipeline import load_plan
from statec.plan.plan import Plan
from statec.report import print_diagnostics, print_warning
from statec.tools.spec_paths import holds_scenarios, specs_in

SPEC_HELP = "a machine's YAML file"


def add_spec_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "specs", nargs="+", metavar="SPEC", help=f"{SPEC_HELP}, or a folder of them"
    )
    parser.add_argument("--werror", action="store_true", help="fail on warnings too")


def refuse_scenarios(path: str | Path, advice: str = "`statec test` runs it") -> None:
    if holds_scenarios(Path(path)):
        raise UsageError(f"{path} holds scenarios, not a spec; {advice}")


def load_specs(args: argparse.Namespace, *, with_children: bool = True) -> list[Plan] | None:
    """The named specs and their descendants. Prints their diagnostics; None if any fails."""
    plans: dict[Path, Plan] = {}
    shown: set[Diagnostic] = set()  # specs that share a file all report its mistakes
    paths = [path for argument in args.specs for path in _specs_named(argument)]
    if not paths:
        refuse_scenarios(args.specs[0])
    failed = _warn_of_skipped(args.specs, paths) and args.werror
    for path in dict.fromkeys(paths):
        try:
            family = load_plan(path).family
        except NoMachineError:
            continue  # it has been checked, and has no C of its own
        except SpecError as error:
            print_diagnostics(d for d in error.diagnostics if d not in shown)
            shown.update(error.diagnostics)
            failed = True
            continue
        for plan in family if with_children else family[:1]:
            real = Path(plan.machine.source.path)
            # A link gives its own name to the C, so only the folder is resolved.
            if plans.setdefault(real.parent.resolve() / real.name, plan) is plan:
                print_diagnostics(d for d in plan.machine.warnings if d not in shown)
                shown.update(plan.machine.warnings)
                failed |= args.werror and bool(plan.machine.warnings)
    return None if failed else list(plans.values())


def _warn_of_skipped(arguments: list[str], specs: list[str]) -> bool:
    """Warns of each file of scenarios that is named without its spec. True if there is one."""
    expected = {os.path.realpath(Path(spec).parent / f"{Path(spec).stem}.test") for spec in specs}
    has_warned = False
    for path in map(Path, arguments):
        if holds_scenarios(path) and os.path.realpath(path.with_suffix("")) not in expected:
            if not os.path.lexists(path):
                raise UsageError(f"{path} does not exist")
            message = f"{path} is skipped, since a file with such a name holds scenarios"
            print_warning("skipped-file", f"{message}; name its spec too, or leave it out")
            has_warned = True
    return has_warned


def _specs_named(argument: str) -> list[str]:
    if os.path.isdir(argument):  # noqa: PTH112 - Path raises for a name that is too long
        if specs := [str(path) for path in specs_in(Path(argument))]:
            return specs
        raise UsageError(f"found no specs in {argument}")
    # A pattern such as specs/*.yaml also matches the scenarios beside the specs.
    return [] if holds_scenarios(Path(argument)) else [argument]
