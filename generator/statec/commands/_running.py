"""The options of every command that compiles a machine and runs it."""

from __future__ import annotations

import argparse
import re
import shlex

from statec.diagnostics import UsageError
from statec.tools.harness.session import DEFAULT_TIMEOUT
from statec.tools.harness.toolchain import Toolchain, find_toolchain

MAX_SECONDS = 86_400


def add_running_arguments(
    parser: argparse.ArgumentParser, timeout: float = DEFAULT_TIMEOUT
) -> None:
    parser.set_defaults(usual_timeout=timeout)
    parser.add_argument(
        "--timeout",
        type=float,
        metavar="SECONDS",
        help=f"how long to wait for the machine before calling it a hang (default: {timeout:g})",
    )
    # argparse would take the value in `--cflags -DX` for an option, unless it seems a number.
    parser._negative_number_matcher = re.compile(r"-[A-Za-z]")
    for option, metavar, what in (
        (
            "--link",
            "FILE",
            "a source file, object, library or -lNAME that defines what `extern` names",
        ),
        ("--cflags", "FLAGS", "more flags for the C compiler, such as '-Iinclude -DDEBUG'"),
    ):
        help = f"{what}; may be repeated"
        parser.add_argument(option, action="append", default=[], metavar=metavar, help=help)
    parser.add_argument(
        "--cflag",
        dest="cflags",
        action="append",
        type=_one_word,
        metavar="FLAG",
        help="one flag, which is not split at spaces or quotes; may be repeated",
    )
    parser.add_argument(
        "--cpp", action="store_true", help="compile the machine as C++, even if its headers are C"
    )


def _one_word(flag: str) -> str:
    return shlex.quote(flag) if flag else ""


def has_running_arguments(args: argparse.Namespace) -> bool:
    return bool(args.link or args.cflags or args.cpp) or args.timeout is not None


def chosen_toolchain(args: argparse.Namespace) -> Toolchain:
    return find_toolchain(args.cflags, args.link, cpp=args.cpp)


def chosen_timeout(args: argparse.Namespace) -> float:
    timeout: float = args.usual_timeout if args.timeout is None else args.timeout
    require_positive("--timeout", timeout, MAX_SECONDS)
    return timeout


def require_positive(option: str, value: float, largest: int) -> None:
    if not 0 < value <= largest:
        raise UsageError(f"{option} must be above 0 and at most {largest}")
