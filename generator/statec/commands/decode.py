"""Print the binary trace of a machine with `trace_numbers` as its transitions.

SPEC must be the version that wrote the log. If it is not, the exit status is 1.

examples:
  statec decode door.yaml door.log
  statec decode door.yaml serial.txt --hex
  statec decode door.yaml --with lamp.yaml < /dev/ttyUSB0    two machines, as they run
"""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path

from statec.commands._output import print_lines
from statec.commands._specs import SPEC_HELP, refuse_scenarios
from statec.diagnostics import UsageError
from statec.pipeline import load_plan
from statec.plan.plan import Plan
from statec.tools.trace_log import Decoder, LogError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("spec", metavar="SPEC", help=SPEC_HELP)
    parser.add_argument(
        "log", metavar="LOG", nargs="?", default="-", help="the trace (default: standard input)"
    )
    parser.add_argument("--hex", action="store_true", help="LOG is text, two digits for each byte")
    parser.add_argument(
        "--with",
        dest="others",
        action="append",
        default=[],
        metavar="SPEC",
        help="another machine that writes to the log; child machines are included already",
    )


def run(args: argparse.Namespace) -> int:
    plans = (plan for spec in (args.spec, *args.others) for plan in _numbered(spec))
    decoder = Decoder([*{Path(p.machine.source.path).resolve(): p for p in plans}.values()])
    try:
        for line in decoder.lines(_bytes(args.log, is_hex=args.hex)):
            print_lines([line])
    except LogError as error:
        name = "the log" if args.log == "-" else args.log
        print(f"statec: error: {name}: {error}", file=sys.stderr)
        return 1
    return 0


def _numbered(spec: str) -> list[Plan]:
    refuse_scenarios(spec)
    if plans := [plan for plan in load_plan(spec).family if plan.trace_numbers]:
        return plans
    raise UsageError(f"{spec} lacks `trace_numbers: true`, so its C writes no log of numbers")


def _bytes(path: str, *, is_hex: bool) -> Iterator[int]:
    try:
        with nullcontext(sys.stdin.buffer) if path == "-" else Path(path).open("rb") as file:
            if is_hex:
                for number, line in enumerate(file, 1):
                    yield from _from_hex(line, number)
            else:
                while byte := file.read(1):
                    yield byte[0]
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from error


def _from_hex(line: bytes, number: int) -> bytes:
    try:
        return bytes.fromhex(line.decode("utf-8-sig").replace("0x", "").replace(",", " "))
    except ValueError:
        raise LogError(f"line {number} is not pairs of hex digits, in ASCII or UTF-8") from None
