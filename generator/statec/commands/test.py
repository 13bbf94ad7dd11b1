"""Run scenarios against the compiled C.

The scenarios of door.yaml are in door.test.yaml:

  scenarios:
    - name: It closes by itself
      steps:
        - send: open
        - run: 3s
        - expect: {state: Closed}

examples:
  statec test door.yaml
  statec test specs --min-coverage 100 --junit report.xml
  statec test guard.yaml --link world.c --cflags -Iinclude
  statec test door.yaml --emit-c door_test            then: cc door_test/*.c
"""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from statec.commands._replacing import JUNIT, MACHINE_C, RUNTIME_C, refuse_loss, write_outputs
from statec.commands._running import (
    add_running_arguments,
    chosen_timeout,
    chosen_toolchain,
)
from statec.diagnostics import NoMachineError, UsageError
from statec.pipeline import load_plan
from statec.resources import runtime_files
from statec.syntax.problems import counted
from statec.tools.harness.build import BuildError
from statec.tools.harness.toolchain import Toolchain
from statec.tools.scenario.c_program import program_files
from statec.tools.scenario.junit import junit_text
from statec.tools.scenario.reporting import print_suite, shortfalls
from statec.tools.scenario.store import stored_scenarios
from statec.tools.scenario.suite import run_suite, selected
from statec.tools.spec_paths import find_specs, scenario_path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="+", metavar="PATH", help="a spec, its .test.yaml file, or a folder")
    add("--only", default="", metavar="TEXT", help="run the scenarios whose name contains TEXT")
    add(
        "--min-coverage",
        type=float,
        metavar="PERCENT",
        help="fail if scenarios reach less of a spec's states, or of its transitions",
    )
    add("--junit", type=Path, metavar="FILE", help="write a JUnit XML report")
    add(
        "--emit-c",
        type=Path,
        metavar="DIR",
        help="do not run the scenarios, but write them as a C program that needs no Python",
    )
    add_running_arguments(parser)


def run(args: argparse.Namespace) -> int:
    if args.min_coverage is not None and not 0 <= args.min_coverage <= 100:
        raise UsageError("--min-coverage must be from 0 to 100")
    timeout, specs, toolchain = chosen_timeout(args), find_specs(args.paths), chosen_toolchain(args)
    if args.emit_c:
        return _emit_c(specs, toolchain, args)
    if args.junit:
        refuse_loss(args.junit, JUNIT, [*specs, *map(scenario_path, specs), *args.link])
    suites, failed = [], False
    for spec in specs:
        suite = run_suite(spec, toolchain, timeout, args.only)
        if isinstance(suite.error, NoMachineError) and not scenario_path(spec).exists():
            continue
        print_suite(suite, with_coverage=not args.only)
        for shortfall in shortfalls(suite, args.min_coverage or 0):
            print(f"statec: {spec}: {shortfall}", file=sys.stderr)
            failed = True
        failed |= bool(suite.error or suite.failed)
        suites.append(suite)
    if args.junit:
        write_outputs({args.junit: (JUNIT, junit_text(suites, args.min_coverage))})
    if not failed and not any(suite.outcomes for suite in suites):
        reason = f"no name contains {args.only!r}" if args.only else "the files list none"
        raise UsageError(f"there are no scenarios to run: {reason}")
    return int(failed)


def _emit_c(specs: list[Path], toolchain: Toolchain, args: argparse.Namespace) -> int:
    if len(specs) != 1:
        raise UsageError("--emit-c takes one spec, since it writes one program")
    if args.junit or args.min_coverage is not None or args.link:
        raise UsageError("--emit-c runs nothing, so it takes no --junit, --min-coverage or --link")
    plan = load_plan(str(specs[0]))
    found = stored_scenarios(specs[0], plan.machine)
    if not (scenarios := selected(found, args.only)):
        reason = f"no name contains {args.only!r}" if found else "the spec has none"
        raise UsageError(f"there are no scenarios to write: {reason}")
    try:
        files = {k: (MACHINE_C, v) for k, v in program_files(plan, scenarios, toolchain).items()}
    except BuildError as error:
        print(f"statec: error: {error}", file=sys.stderr)
        return 1
    runtime = runtime_files(with_saves=any(each.saves for each in plan.family))
    files |= {name: (RUNTIME_C, text) for name, text in runtime.items()}
    write_outputs({args.emit_c / name: file for name, file in files.items()})
    print(f"statec: wrote {counted(len(scenarios), 'scenario')} to {args.emit_c}", file=sys.stderr)
    return 0
