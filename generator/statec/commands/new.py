"""Start a small project that builds and runs.

It has a commented spec, a scenario, a main.c and a CMakeLists.txt. The machine is a door, as an
example to replace. It is named after the folder, which must be new or empty.

examples:
  statec new door
  statec new games/tap-race    the machine TapRace, in tap_race.yaml
"""

from __future__ import annotations

import argparse
import os
import shlex
from pathlib import Path

from statec.commands._output import print_document
from statec.diagnostics import UsageError
from statec.tools.starter.project import create_project


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="the folder to make")


def run(args: argparse.Namespace) -> int:
    if not args.name.strip():
        raise UsageError("the project needs a name, as in `statec new door`")
    folder = Path(args.name)
    stem = create_project(folder)
    word = f'"{folder}"' if os.name == "nt" else shlex.quote(str(folder))
    print_document(
        f"Made {folder / stem}.yaml and a project around it.\n"
        "Its machine, a door, is an example to replace with your own. Next:\n"
        f"  cd {word}\n"
        f"  statec test {stem}.yaml\n"
        f"  cmake -B build && cmake --build build && {Path('build', stem)}\n"
        "To drive it from a browser, draw it, or search it for faults:\n"
        f"  statec play {stem}.yaml\n"
        f"  statec diagram {stem}.yaml\n"
        f"  statec verify {stem}.yaml\n"
    )
    return 0
