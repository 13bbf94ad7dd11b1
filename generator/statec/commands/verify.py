"""Search the compiled C for a fault, a broken invariant or a trap.

A fault is an overflow of the queue, the stack or a timer, a pop of an empty stack, a livelock or a
crash. A trap is a point from which nothing leads to a state that `can_reach` names.

The search tries events, inputs, results of calls and frames in every order, shortest runs first,
and says which values it tried. The exit status is 1 if it finds something. A search that stops at
a limit says so and exits 0, unless you give --must-finish.

examples:
  statec verify door.yaml
  statec verify specs/*.yaml --must-finish
  statec verify hero.yaml --resolution 50ms
  statec verify modem.yaml --allow queue_full
  statec verify door.yaml --save door.test.yaml
  statec verify door.yaml --cover door.test.yaml
"""

from __future__ import annotations

import argparse
import sys
from collections import Counter
from pathlib import Path

from statec.commands._output import print_lines
from statec.commands._searching import (
    add_search_arguments,
    exit_status,
    run_search,
    save_finding,
)
from statec.commands._specs import add_spec_arguments, load_specs
from statec.diagnostics import UsageError
from statec.report import print_diagnostics
from statec.syntax.problems import counted
from statec.tools.family import states_exempt_from_coverage
from statec.tools.harness.log import MACHINE_FAULTS
from statec.tools.scenario.store import append_new_scenarios
from statec.tools.search.checker import SearchReport
from statec.tools.search.counterexample import example_lines, failure
from statec.tools.search.traps import trap_failure, trap_lines
from statec.tools.search.verdict import (
    extent_words,
    goals_texts,
    invariants_text,
    unreached,
    verdict_lines,
)

_FAILED = "with a finding"
_BROKEN = "not searched"
_FINISHED = "finished with no finding"
_COARSE = "finished only with coarser frames"
_UNFINISHED = "unfinished"
_OUTCOMES = (_FAILED, _BROKEN, _FINISHED, _COARSE, _UNFINISHED)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_spec_arguments(parser)
    add_search_arguments(parser)
    parser.add_argument(
        "--allow",
        action="append",
        default=[],
        choices=MACHINE_FAULTS,
        metavar="FAULT",
        help="do not report this fault, and search on; may be repeated "
        f"({', '.join(MACHINE_FAULTS)})",
    )
    parser.add_argument(
        "--cover",
        type=Path,
        metavar="FILE",
        help="add scenarios that reach every state and transition to this file",
    )


def run(args: argparse.Namespace) -> int:
    if (plans := load_specs(args, with_children=False)) is None:
        return 1
    if (args.save or args.cover) and len(plans) > 1:
        option = "--save" if args.save else "--cover"
        raise UsageError(f"{option} takes one spec, since a file of scenarios belongs to one")
    statuses, outcomes = [], Counter[str]()
    for plan in plans:
        report = run_search([plan], args, allowed=args.allow, cover=args.cover)
        statuses.append(_print_report(report, args) if report else 1)
        outcomes[_outcome(report)] += 1
    if len(plans) > 1:
        counts = (f"{outcomes[each]} {each}" for each in _OUTCOMES if outcomes[each])
        print_lines([f"{counted(len(plans), 'spec')}: {', '.join(counts)}"])
    return max(statuses)


def _outcome(report: SearchReport | None) -> str:
    if not report:
        return _BROKEN
    if report.counterexample:
        return _FAILED
    if report.is_finished:
        return _FINISHED
    return _COARSE if report.is_finished_coarsely else _UNFINISHED


def _print_report(report: SearchReport, args: argparse.Namespace) -> int:
    """Returns the exit status."""
    path = report.problem.machines[0].source.path
    if example := report.counterexample:
        steps = example_lines(report.problem, example)
        if report.result.trap is None:
            name = "A counterexample that verify found"
            print_diagnostics([failure(report.problem, example, args.allow)])
            print_lines([f"{path}: the shortest counterexample:", *steps])
        else:
            name = "A way into a trap that verify found"
            print_diagnostics([trap_failure(report)])
            print_lines([f"{path}: the shortest way into the trap:", *steps, *trap_lines(report)])
        if args.cover:
            print(
                f"statec: --cover adds nothing to {args.cover} until this is fixed", file=sys.stderr
            )
        save_finding(report, args, name)
        return 1

    warnings = report.problem.machines[0].allowances.remaining(unreached(report))
    print_diagnostics(warnings)
    other = " other" if report.result.counts.dead_ends else ""
    heading = f"no{other} fault found{extent_words(report)}"
    results = "; ".join([heading, invariants_text(report), *goals_texts(report)])
    print_lines([f"{path}: {results}", *verdict_lines(report)])
    if args.cover:
        _write_cover(report, args.cover)
    return exit_status(report, args) or int(args.werror and bool(warnings))


def _write_cover(report: SearchReport, path: Path) -> None:
    cover, machine = report.cover, report.problem.machines[0]
    assert cover
    added = append_new_scenarios(path, cover.scenarios, machine)
    unneeded = states_exempt_from_coverage(report.problem.subjects[0].plan.machine)
    states = [s.name for s in machine.inner_states if s.name not in unneeded]
    there = len(cover.scenarios) - added
    print(
        f"statec: added {counted(added, 'scenario')} to {path}"
        + (f", which had {there} already" if there else "")
        + f": {len(cover.entered.intersection(states))} of {len(states)} states and "
        f"{len(cover.taken)} of {len(machine.transitions)} transitions are reached",
        file=sys.stderr,
    )
