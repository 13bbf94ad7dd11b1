"""Write the C for each spec: door.yaml gives door.h and door.c.

If any spec has an error, no file changes. A file that is up to date is not touched, and one that
statec did not write is never replaced.

examples:
  statec generate door.yaml -o generated
  statec generate door.yaml -o generated --runtime    then: cc generated/*.c main.c
  statec generate door.yaml -o generated --cpp        also door.hpp, a C++ class
  statec generate specs -o generated --check          in CI
  statec generate specs -o generated --check --no-orphans
"""

from __future__ import annotations

import argparse
import os
import re
import sys
from collections.abc import Iterable, Iterator
from itertools import product
from pathlib import Path

from statec.commands._depfile import DEPFILE, depfile_text
from statec.commands._replacing import MACHINE_C, RUNTIME_C, FileKind, write_outputs
from statec.commands._specs import add_spec_arguments, load_specs
from statec.diagnostics import UsageError
from statec.emit.cpp_class import emit_cpp_class
from statec.emit.files import emit_files
from statec.emit.options import Options
from statec.output import current_bytes
from statec.plan.plan import Plan
from statec.report import print_warning
from statec.resources import runtime_files
from statec.tools.file_kinds import text_of
from statec.tools.spec_paths import is_spec

_Files = dict[Path, tuple[FileKind, str]]
_MACHINE_TYPE = re.compile(r"^void \w+_init\(\s*(\w+) \*\w+\);", re.MULTILINE)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_spec_arguments(parser)
    parser.add_argument("-o", "--output", required=True, metavar="DIR", help="where the C goes")
    parser.add_argument(
        "--check",
        action="store_true",
        help="write nothing; show a diff and fail if DIR is out of date",
    )
    parser.add_argument(
        "--no-orphans",
        action="store_true",
        help="with --check, also fail if DIR has generated C whose spec is gone",
    )
    parser.add_argument(
        "--runtime", action="store_true", help="also copy the runtime's sources into DIR"
    )
    parser.add_argument("--cpp", action="store_true", help="also write a C++ class, as door.hpp")
    parser.add_argument(
        "--line-directives",
        action="store_true",
        help="add #line, so that the compiler and the debugger point into the spec",
    )
    parser.add_argument(
        "--copy", metavar="DIR", help="write a second copy here, without #line, to check in"
    )
    parser.add_argument(
        "--depfile", metavar="FILE", help="also write a Make rule with every file that was read"
    )
    parser.add_argument(
        "--depfile-target", metavar="NAME", help="the target of that rule (default: each .c file)"
    )
    parser.add_argument(
        "--no-children", action="store_true", help="skip child machines that are not named here"
    )


def run(args: argparse.Namespace) -> int:
    if args.no_orphans and not args.check:
        raise UsageError("--no-orphans needs --check")
    if args.depfile_target and not args.depfile:
        raise UsageError("--depfile-target needs --depfile")
    plans = load_specs(args, with_children=not args.no_children)
    if plans is None:
        return 1
    _refuse_shared_stems(plans)
    folders = {Path(args.output): args.line_directives}
    if args.copy:
        folders[Path(args.copy)] = False
    files = _files(plans, folders, with_runtime=args.runtime)
    classes = [pair for plan in plans if args.cpp for pair in emit_cpp_class(plan).items()]
    files |= {folder / name: (MACHINE_C, text) for folder in folders for name, text in classes}
    if args.check:
        orphans = [path for folder in folders for path in _orphans(folder, plans, files)]
        for path in orphans:
            message = f"{path} was generated from none of these specs; delete it, or name its spec"
            print_warning("orphan-output", message)
        return _check(files) or int(args.no_orphans and bool(orphans))
    replaced = _replaced_machines(plans, folders)
    if args.depfile:
        text = depfile_text(plans, Path(args.output), args.depfile_target)
        files[Path(args.depfile)] = (DEPFILE, text)
    write_outputs(files, [source.path for plan in plans for source in plan.machine.sources])
    for message in replaced:
        print_warning("replaced-machine", message)
    return 0


def _files(plans: list[Plan], folders: dict[Path, bool], *, with_runtime: bool) -> _Files:
    """The files to write. `folders` maps each folder to whether its C gets `#line`."""
    saves = any(plan.saves for plan in plans)
    runtime = runtime_files(with_saves=saves) if with_runtime else {}
    files = {each / name: (RUNTIME_C, text) for each in folders for name, text in runtime.items()}
    for plan in plans:
        emitted: dict[Options, dict[str, str]] = {}
        for folder, on in folders.items():
            options = Options(on, str(folder)) if on else Options()
            if options not in emitted:
                emitted[options] = emit_files(plan, options)
            files |= {folder / name: (MACHINE_C, text) for name, text in emitted[options].items()}
    return files


def _replaced_machines(plans: list[Plan], folders: Iterable[Path]) -> list[str]:
    """A message for each header that is about to declare another machine."""
    messages = {}
    for folder, plan in product(folders, plans):
        path = folder / f"{plan.machine.stem}.h"
        old = os.path.isfile(path) and _MACHINE_TYPE.search(text_of(path))  # noqa: PTH113
        if old and old[1] != plan.names.type:
            messages[plan] = (
                f"{path} and its .c held the machine {old[1]}, and now hold {plan.names.type}; "
                "if you need both, give one spec another file name or another folder for its C"
            )
    return list(messages.values())


def _orphans(folder: Path, plans: list[Plan], files: _Files) -> Iterator[Path]:
    """The generated files in the folder whose spec is gone.

    A spec that lies beside a named one counts as present, since another command may check it.
    """
    homes = {Path(plan.machine.source.path).parent for plan in plans}
    neighbours = [path for home in homes for path in home.glob("*")]
    for path in sorted([*folder.glob("*.[ch]"), *folder.glob("*.hpp")]):
        is_left = path not in files and path.is_file() and MACHINE_C.recognises(path)
        if is_left and not any(each.stem == path.stem and is_spec(each) for each in neighbours):
            yield path


def _refuse_shared_stems(plans: list[Plan]) -> None:
    seen: dict[str, Plan] = {}
    for plan in plans:
        # Some file systems ignore case.
        first = seen.setdefault(plan.machine.stem.casefold(), plan)
        if first is not plan:
            paths = f"{first.machine.source.path} and {plan.machine.source.path}"
            raise UsageError(f"{paths} would both write {plan.machine.stem}.c")


def _check(files: _Files) -> int:
    import difflib  # imported late, to keep start-up quick

    status = 0
    for path, (_, text) in files.items():
        # A checkout on Windows may have changed the line endings.
        found = (current_bytes(path) or b"").decode("utf-8", "replace").replace("\r\n", "\n")
        if found != text:
            old, new = found.splitlines(keepends=True), text.splitlines(keepends=True)
            sys.stdout.writelines(difflib.unified_diff(old, new, str(path), f"{path} (generated)"))
            problem = "is stale" if path.exists() else "is missing"
            print(f"statec: {path} {problem}; generate it again without --check", file=sys.stderr)
            status = 1
    return status
