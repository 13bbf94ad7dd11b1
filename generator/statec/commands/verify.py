"""Search the compiled C for a fault or a broken invariant.

It tries events, inputs, results of calls and frames in every order, shortest runs first, and
says which values it tried. The exit status is 1 for a finding. A search that does not finish
says so and exits 0, unless it has --must-finish.

examples:
  statec verify door.yaml
  statec verify specs/*.yaml --must-finish
  statec verify modem.yaml --allow queue_full
  statec verify door.yaml --save door.test.yaml
"""

from __future__ import annotations

import argparse

from statec.commands._output import print_lines
from statec.commands._searching import (
    add_search_arguments,
    conclude,
    run_search,
)
from statec.commands._specs import add_spec_arguments, load_specs
from statec.diagnostics import UsageError
from statec.plan.plan import Plan
from statec.report import print_diagnostics
from statec.tools.harness.log import FAULTS
from statec.tools.search.counterexample import example_lines, failure
from statec.tools.search.verdict import invariants_text, unreached, verdict_lines

_ALLOWABLE = FAULTS[:4]  # the search never causes the others


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_spec_arguments(parser)
    add_search_arguments(parser)
    parser.add_argument(
        "--allow",
        action="append",
        default=[],
        choices=_ALLOWABLE,
        metavar="FAULT",
        help=f"end a run at this fault, and search on; may be repeated ({', '.join(_ALLOWABLE)})",
    )


def run(args: argparse.Namespace) -> int:
    if (plans := load_specs(args, with_children=False)) is None:
        return 1
    if args.save and len(plans) > 1:
        raise UsageError("--save takes one spec, since a file of scenarios belongs to one")
    return max([_verify(plan, args) for plan in plans])


def _verify(plan: Plan, args: argparse.Namespace) -> int:
    if not (report := run_search([plan], args, allowed=args.allow)):
        return 1
    path = plan.machine.source.path
    if example := report.counterexample:
        print_diagnostics([failure(report.problem, example, args.allow)])
        steps = example_lines(report.problem, example)
        print_lines([f"{path}: the shortest counterexample:", *steps])
        return conclude(report, args, "A counterexample that verify found")

    warnings = report.problem.machines[0].allowances.remaining(unreached(report))
    print_diagnostics(warnings)
    other = " other" if report.result.counts.dead_ends else ""
    heading = f"no{other} fault found{'' if report.is_finished else ' so far'}"
    print_lines([f"{path}: {heading}; {invariants_text(report)}", *verdict_lines(report)])
    return conclude(report, args, "") or int(args.werror and bool(warnings))
