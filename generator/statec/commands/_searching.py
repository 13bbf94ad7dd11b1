"""What `verify` and `diff --run` share: their options, and running the search."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from statec.commands._replacing import SCENARIOS, refuse_loss
from statec.commands._running import (
    MAX_SECONDS,
    add_running_arguments,
    chosen_timeout,
    chosen_toolchain,
    has_running_arguments,
    require_positive,
)
from statec.diagnostics import Source, Span, SpecError, UsageError
from statec.model.clock import Clock
from statec.plan.plan import Plan
from statec.syntax.yaml_nodes import Lines, Scalar
from statec.tools.harness.build import BuildError, build_folder
from statec.tools.harness.process import MachineError
from statec.tools.harness.subject import Headers
from statec.tools.scenario.store import append_scenario
from statec.tools.scenario.times import read_time
from statec.tools.search.build import SearchBuild
from statec.tools.search.checker import SearchReport, model_check, scenario_of
from statec.tools.search.engine import Bounds
from statec.tools.search.progress import progress_line

# Each option with its field of Bounds, its largest value, and its help.
_BOUNDS = {
    "--max-states": ("states", 1_000_000_000, "stop after this many configurations"),
    "--max-seconds": ("seconds", MAX_SECONDS, "stop after this much CPU time"),
    "--max-memory": ("megabytes", 1_000_000, "stop when the configurations take this much memory"),
}


def add_search_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--save",
        type=Path,
        metavar="FILE",
        help="save what is found as a scenario in this file",
    )
    add(
        "--given",
        action="append",
        default=[],
        metavar="FIELD=VALUE",
        help="hold an input at this C value, or set data before start; may be repeated",
    )
    add(
        "--resolution",
        metavar="TIME",
        help="try only frames that are multiples of this, such as 50ms, for timers that overlap",
    )
    add("--must-finish", action="store_true", help="exit 1 if the search does not finish")
    for option, (name, _, help) in _BOUNDS.items():
        default = getattr(Bounds(), name)
        text = f"{help} (default: {default:,.0f})"
        add(option, dest=name, type=type(default), metavar=name.upper(), help=text)
    add_running_arguments(parser)


def has_search_arguments(args: argparse.Namespace) -> bool:
    chosen = (args.save, args.given, args.must_finish, args.resolution, has_running_arguments(args))
    return any(chosen) or any(getattr(args, name) is not None for name, _, _ in _BOUNDS.values())


def run_search(
    plans: Sequence[Plan],
    args: argparse.Namespace,
    headers: Sequence[Headers | None] = (),
    allowed: Iterable[str] = (),
    cover: Path | None = None,
) -> SearchReport | None:
    """Builds the machines and searches them. If that fails, it prints why and returns None."""
    chosen, given = {}, {}
    for option, (name, largest, _) in _BOUNDS.items():
        if (value := getattr(args, name)) is not None:
            require_positive(option, value, largest)
            chosen[name] = value
    bounds = Bounds(**chosen, timeout=chosen_timeout(args), allowed=tuple(dict.fromkeys(allowed)))
    bounds = replace(bounds, wants_tours=bool(cover))
    if args.resolution is not None:
        bounds = replace(bounds, resolution=_resolution(args.resolution, plans[0].machine.clock))
    for text in args.given:
        field, _, value = (part.strip() for part in text.partition("="))
        if not value:
            raise UsageError(f"--given needs FIELD=VALUE, not {text!r}")
        given[field] = value
    for output in filter(None, (args.save, cover)):
        inputs = [*(source.path for plan in plans for source in plan.machine.sources), *args.link]
        refuse_loss(output, SCENARIOS, inputs)
    toolchain = chosen_toolchain(args)
    try:
        with build_folder() as folder:
            build = SearchBuild(plans, toolchain, folder, given, headers)
            with progress_line() as progress:
                return model_check(build, range(len(plans)), bounds, progress)
    except (BuildError, MachineError) as error:
        print(f"statec: error: {error}", file=sys.stderr)
        return None


def _resolution(text: str, clock: Clock) -> float:
    source = Source("--resolution", text)
    try:
        time = read_time(Scalar(Span(source, 1, 1), text, "", Lines(source), 0, len(text)), clock)
    except SpecError as error:
        raise UsageError(f"--resolution: {error.diagnostics[0].message}") from error
    if not 0 < time < 2**32:
        raise UsageError("--resolution must be above 0, and fit in a frame")
    return time


def save_finding(report: SearchReport, args: argparse.Namespace, name: str) -> None:
    """With --save, adds any finding to that file, as a scenario with this name."""
    if not (args.save and report.counterexample):
        return
    scenario = scenario_of(report, report.counterexample, name)
    name = append_scenario(args.save, scenario, report.problem.machines[-1])
    print(f'statec: added "{name}" to {args.save}', file=sys.stderr)
    differences = report.counterexample.differences
    if differences and not any(each.checks for each in differences):
        print("statec: it has the steps only: no `expect` says this difference", file=sys.stderr)


def exit_status(report: SearchReport, args: argparse.Namespace) -> int:
    return int(bool(report.counterexample) or (args.must_finish and not report.is_finished))
