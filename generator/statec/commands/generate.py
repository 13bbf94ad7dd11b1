"""Write STEM.h and STEM.c for each spec.

If any spec has an error, no file changes. A file that is up to date is not touched.

examples:
  statec generate door.yaml -o generated
  statec generate door.yaml -o generated --runtime    then: cc generated/*.c main.c
  statec generate specs -o generated --check          in CI
"""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from statec.commands._specs import add_spec_arguments, load_specs
from statec.diagnostics import UsageError
from statec.emit.context import Options
from statec.emit.files import emit_files
from statec.output import current_bytes, write_files
from statec.plan.plan import Plan
from statec.resources import runtime_files


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_spec_arguments(parser)
    parser.add_argument("-o", "--output", required=True, metavar="DIR", help="where the C goes")
    parser.add_argument(
        "--check", action="store_true", help="write nothing; show a diff and fail if DIR is stale"
    )
    parser.add_argument("--runtime", action="store_true", help="also copy statec.h and statec.c")
    parser.add_argument(
        "--line-directives",
        action="store_true",
        help="add #line, so that the compiler and the debugger point into the spec",
    )


def run(args: argparse.Namespace) -> int:
    plans = load_specs(args)
    if plans is None:
        return 1
    _refuse_shared_stems(plans)
    texts = runtime_files() if args.runtime else {}
    for plan in plans:
        texts.update(emit_files(plan, Options(args.line_directives, args.output)))
    files = {Path(args.output, name): text for name, text in texts.items()}
    if args.check:
        return _check(files)
    write_files(files)
    return 0


def _refuse_shared_stems(plans: list[Plan]) -> None:
    seen: dict[str, Plan] = {}
    for plan in plans:
        # Some file systems ignore case.
        first = seen.setdefault(plan.machine.stem.casefold(), plan)
        if first is not plan:
            paths = f"{first.machine.source.path} and {plan.machine.source.path}"
            raise UsageError(f"{paths} would both write {plan.machine.stem}.c")


def _check(files: dict[Path, str]) -> int:
    import difflib  # only a check pays for it

    status = 0
    for path, text in files.items():
        # A checkout on Windows may have changed the line endings.
        found = (current_bytes(path) or b"").decode("utf-8", "replace").replace("\r\n", "\n")
        if found != text:
            old, new = found.splitlines(keepends=True), text.splitlines(keepends=True)
            sys.stdout.writelines(difflib.unified_diff(old, new, str(path), f"{path} (generated)"))
            problem = "is stale" if path.exists() else "is missing"
            print(f"statec: {path} {problem}; generate it again without --check", file=sys.stderr)
            status = 1
    return status
