"""What `verify` and `diff --run` share: their options, and the way from those to a report."""

from __future__ import annotations

import argparse
import sys
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from statec.commands._stdout import print_document
from statec.diagnostics import UsageError
from statec.plan.plan import Plan
from statec.tools.harness.build import BuildError
from statec.tools.harness.process import MachineError
from statec.tools.harness.toolchain import add_toolchain_arguments, find_toolchain
from statec.tools.scenario.writer import append_scenario
from statec.tools.search.engine import Bounds, End
from statec.tools.search.findings import ending_lines, story_lines
from statec.tools.search.inquiry import Finding, Inquiry, inquire, scenario_of
from statec.tools.search.lab import Lab
from statec.tools.search.progress import progress_line

# Each option with its field of Bounds, its largest value, and its help.
_BOUNDS = {
    "--max-states": ("states", 1_000_000_000, "stop after this many states"),
    "--max-seconds": ("seconds", 86_400, "stop after this much CPU time"),
    "--max-memory": ("megabytes", 1_000_000, "stop when the states fill this much"),
    "--timeout": ("timeout", 86_400, "seconds to wait for the machine before calling it a hang"),
}


def add_search_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--save", type=Path, metavar="FILE", help="add a finding to this file of scenarios")
    add(
        "--given",
        action="append",
        default=[],
        metavar="FIELD=VALUE",
        help="fix an input, or set data before start; the value is C",
    )
    add("--must-finish", action="store_true", help="exit 1 if the search stops at a bound")
    for option, (name, _, help) in _BOUNDS.items():
        default = getattr(Bounds(), name)
        add(option, dest=name, type=type(default), help=f"{help} (default: {default:,.0f})")
    add_toolchain_arguments(parser)


def has_search_arguments(args: argparse.Namespace) -> bool:
    chosen = (args.save, args.given, args.must_finish, args.link, args.cflags)
    return any(chosen) or any(getattr(args, name) is not None for name, _, _ in _BOUNDS.values())


def run_search(plans: Sequence[Plan], args: argparse.Namespace) -> Inquiry | None:
    """Returns None after saying why the search could not be done."""
    bounds, given = _bounds(args), _given(args.given)
    toolchain = find_toolchain(args.cflags, args.link)
    try:
        with tempfile.TemporaryDirectory(prefix="statec-", ignore_cleanup_errors=True) as folder:
            lab = Lab(plans, toolchain, Path(folder), given)
            with progress_line() as progress:
                return inquire(lab, range(len(plans)), bounds, progress)
    except (BuildError, MachineError) as error:
        print(f"statec: error: {error}", file=sys.stderr)
        return None


def finding_lines(inquiry: Inquiry, finding: Finding) -> list[str]:
    story = story_lines(inquiry.problem, finding)
    ending = list(ending_lines(inquiry.problem, finding))
    return [f"  {line}" for line in ("", *story, *([""] if ending else []), *ending)]


def print_lines(lines: Iterable[str]) -> None:
    print_document("".join(f"{line.rstrip()}\n" for line in lines))


def conclude(inquiry: Inquiry, args: argparse.Namespace, name: str) -> int:
    """Saves a finding under this name if that was asked for, and gives the exit status."""
    if not inquiry.finding:
        return int(args.must_finish and inquiry.result.end is not End.FINISHED)
    if args.save:
        scenario = scenario_of(inquiry, inquiry.finding, name)
        name = append_scenario(args.save, scenario, inquiry.problem.machines[-1])
        print(f'statec: added "{name}" to {args.save}', file=sys.stderr)
    return 1


def _bounds(args: argparse.Namespace) -> Bounds:
    chosen = {}
    for option, (name, largest, _) in _BOUNDS.items():
        if (value := getattr(args, name)) is not None:
            if not 0 < value <= largest:
                raise UsageError(f"{option} must be above 0 and at most {largest}")
            chosen[name] = value
    return Bounds(**chosen)


def _given(texts: Iterable[str]) -> dict[str, str]:
    given = {}
    for text in texts:
        field, _, value = (part.strip() for part in text.partition("="))
        if not value:
            raise UsageError(f"--given needs FIELD=VALUE, not {text!r}")
        given[field] = value
    return given
