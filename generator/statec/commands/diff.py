"""Say what changed between two versions of a machine.

Each version is a file, or REV:path in git. Comments, `doc` and formatting are no change.
The exit status is 0 if nothing changed, 1 if something did or a spec is bad, and 2 if a file
cannot be read. Only a report goes to standard output.

With --run, both versions are compiled and given the same inputs. The report is the shortest run
after which your program could tell them apart. A spec from git uses the headers of its revision.
The exit status is 0 if no difference is found, and 1 if one is. A spec that is bad or does not
build also exits 1, but prints no report.

With --saves, the report is only which saves of OLD would be refused by NEW, or would load into
another state of the same name. The exit status is 1 if any would be refused.

examples:
  statec diff old/door.yaml door.yaml
  statec diff HEAD:specs/door.yaml specs/door.yaml
  statec diff main:specs/door.yaml HEAD:specs/door.yaml --format markdown
  statec diff --saves v1.0:specs/door.yaml specs/door.yaml
  statec diff --run HEAD:specs/door.yaml specs/door.yaml
"""

from __future__ import annotations

import argparse

from statec.commands._output import print_document, print_lines
from statec.commands._running import chosen_toolchain
from statec.commands._searching import (
    add_search_arguments,
    exit_status,
    has_search_arguments,
    run_search,
    save_finding,
)
from statec.commands._specs import refuse_scenarios
from statec.diagnostics import UsageError
from statec.plan.plan import Plan
from statec.tools.diagram.drawing import draw
from statec.tools.diff.changes import Comparison, Marks
from statec.tools.diff.compare import compare
from statec.tools.diff.layout import as_markdown, as_text
from statec.tools.diff.marking import marked_picture
from statec.tools.diff.saves import ALL_LOAD, diverted_saves, refused_saves
from statec.tools.git.specs import is_in_git, load_plan_at
from statec.tools.search.build import without_invariants
from statec.tools.search.counterexample import difference_heading, example_lines
from statec.tools.search.field_renames import find_field_renames, with_fields_renamed
from statec.tools.search.revision_headers import revision_headers
from statec.tools.search.verdict import extent_words, verdict_lines


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("old", metavar="OLD", help="a machine's YAML file, or REV:path")
    parser.add_argument("new", metavar="NEW", help="the same for the newer version")
    parser.add_argument(
        "--format",
        choices=("text", "markdown"),
        default="text",
        help="markdown is for a pull request, and has a diagram that marks the changes",
    )
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--saves", action="store_true", help="fail if NEW would refuse a save of OLD")
    mode.add_argument(
        "--run", action="store_true", help="compare behaviour; the options below need this"
    )
    add_search_arguments(parser)


def run(args: argparse.Namespace) -> int:
    if not args.run and has_search_arguments(args):
        raise UsageError("the options for a search need --run")
    for side in (args.old, args.new):
        refuse_scenarios(side)
    old, new = load_plan_at(args.old), load_plan_at(args.new)
    if args.saves:
        return _compare_saves(old, new, args)
    return (_compare_behaviour if args.run else _compare_structure)(old, new, args)


def _compare_behaviour(old: Plan, new: Plan, args: argparse.Namespace) -> int:
    if old.machine.clock != new.machine.clock:
        clocks = f"{old.machine.clock.value} and {new.machine.clock.value}"
        raise UsageError(f"one host cannot drive both versions: their clocks are {clocks}")
    cflags = chosen_toolchain(args).cflags
    sides = ((args.old, old), (args.new, new))
    found = [revision_headers(argument, plan.machine, cflags) for argument, plan in sides]
    renamed = find_field_renames(old.machine, new.machine)
    plans = [without_invariants(with_fields_renamed(old, renamed)), without_invariants(new)]
    if not (report := run_search(plans, args, [headers for headers, _ in found])):
        return 1
    if report.counterexample:
        heading = difference_heading(report.problem, report.counterexample)
        details = example_lines(report.problem, report.counterexample)
        details += [f"  ({was} is now named {now})" for was, now in renamed.items()]
    else:
        but = ", but for names" if renamed or report.problem.renames else ""
        heading = f"No difference found{extent_words(report)}{but}."
        shared = [name for _, missing in found for name in missing]
        shared += args.link if any(is_in_git(argument) for argument, _ in sides) else []
        details = list(verdict_lines(report, renamed, shared))
    if args.format == "markdown":
        details = ["", "```text", *details[bool(report.counterexample) :], "```"]
    print_lines([heading, *details])
    save_finding(report, args, "It behaves as it did before")
    return exit_status(report, args)


def _compare_saves(old: Plan, new: Plan, args: argparse.Namespace) -> int:
    refused, diverted = refused_saves(old, new), diverted_saves(old, new)
    if not refused and not diverted:
        unsaved = "The old version lacks `save: true`, so it wrote nothing to load"
        print_lines([f"{ALL_LOAD.capitalize() if old.saves else unsaved}."])
        return 0
    comparison = Comparison((), (), (), {}, Marks(), saves=[*refused, *diverted])
    is_markdown = args.format == "markdown"
    print_document(
        as_markdown(comparison, new.machine.name) if is_markdown else as_text(comparison)
    )
    return 1 if refused else 0


def _compare_structure(old: Plan, new: Plan, args: argparse.Namespace) -> int:
    comparison = compare(old, new)
    if args.format == "markdown":
        picture = marked_picture(draw(old.machine), draw(new.machine), comparison)
        print_document(as_markdown(comparison, new.machine.name, picture))
    else:
        print_document(as_text(comparison))
    return 1 if comparison.sections else 0
