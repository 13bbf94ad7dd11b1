"""Print the folder of the CMake module, for find_package.

examples:
  cmake -B build -Dstatec_DIR="$(statec cmakedir)"

or in CMakeLists.txt:
  execute_process(COMMAND statec cmakedir ENCODING UTF8
    OUTPUT_VARIABLE hint OUTPUT_STRIP_TRAILING_WHITESPACE)
  find_package(statec REQUIRED HINTS "${hint}" NO_CMAKE_FIND_ROOT_PATH)
"""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from statec.commands._output import print_document
from statec.resources import cmake_folder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--python", action="store_true", help="print the interpreter that runs statec instead"
    )


def run(args: argparse.Namespace) -> int:
    path = Path(sys.executable) if args.python else cmake_folder()
    print_document(f"{path.as_posix()}\n")
    return 0
