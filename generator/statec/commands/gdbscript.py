"""Print the path of the script with which gdb shows a machine's states by name.

examples:
  gdb -x "$(statec gdbscript)" ./game
  echo "source $(statec gdbscript)" >> ~/.gdbinit
"""

from __future__ import annotations

import argparse

from statec.commands._output import print_document
from statec.resources import runtime_folder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It has none."""


def run(args: argparse.Namespace) -> int:
    print_document(f"{(runtime_folder() / 'statec_gdb.py').as_posix()}\n")
    return 0
