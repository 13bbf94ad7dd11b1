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
"""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from statec.diagnostics import UsageError
from statec.output import write_files
from statec.tools.harness.session import DEFAULT_TIMEOUT
from statec.tools.harness.toolchain import add_toolchain_arguments, find_toolchain
from statec.tools.scenario.reporting import junit_text, print_suite, shortfalls
from statec.tools.scenario.suite import find_specs, run_suite

_LONGEST_TIMEOUT = 86_400


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="+", metavar="PATH", help="a spec, its STEM.test.yaml, or a folder of them")
    add("--only", default="", metavar="TEXT", help="run the scenarios whose name contains TEXT")
    add(
        "--min-coverage",
        type=float,
        metavar="PERCENT",
        help="fail if scenarios reach less of a spec's states, or of its transitions",
    )
    add("--junit", type=Path, metavar="FILE", help="write a JUnit XML report")
    add(
        "--timeout",
        type=float,
        default=DEFAULT_TIMEOUT,
        metavar="SECONDS",
        help="how long to wait for the machine before calling it a hang (default: %(default)g)",
    )
    add_toolchain_arguments(parser)


def run(args: argparse.Namespace) -> int:
    if args.min_coverage is not None and not 0 <= args.min_coverage <= 100:
        raise UsageError("--min-coverage must be from 0 to 100")
    if not 0 < args.timeout <= _LONGEST_TIMEOUT:
        raise UsageError(f"--timeout must be above 0 and at most {_LONGEST_TIMEOUT}")
    specs, toolchain = find_specs(args.paths), find_toolchain(args.cflags, args.link)
    suites, failed = [], False
    for spec in specs:
        suite = run_suite(spec, toolchain, args.timeout, args.only)
        print_suite(suite, with_coverage=not args.only)
        for shortfall in shortfalls(suite, args.min_coverage or 0):
            print(f"statec: {spec}: {shortfall}", file=sys.stderr)
            failed = True
        failed |= bool(suite.error or suite.failed)
        suites.append(suite)
    if args.junit:
        write_files({args.junit: junit_text(suites, args.min_coverage)})
    if not failed and not any(suite.outcomes for suite in suites):
        reason = f"no name contains {args.only!r}" if args.only else "the files list none"
        raise UsageError(f"there are no scenarios to run: {reason}")
    return int(failed)
