"""Where a command's document goes: into a file, or to standard output, always as UTF-8."""

from __future__ import annotations

import io
import sys
from collections.abc import Iterable
from pathlib import Path

from statec.diagnostics import UsageError
from statec.output import write_files

STANDARD_OUTPUT = "-"


def print_document(text: str) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    print(text, end="", flush=True)


def print_lines(lines: Iterable[str]) -> None:
    print_document("".join(f"{line.rstrip()}\n" for line in lines))


def write_document(output: str, text: str) -> None:
    if output == STANDARD_OUTPUT:
        print_document(text)
    else:
        write_files({Path(output): text})


def refuse_overwriting(output: str, source: str, noun: str) -> None:
    """`source` is a file that the command has read, and `noun` says what it holds."""
    if output != STANDARD_OUTPUT and Path(output).exists() and Path(output).samefile(source):
        raise UsageError(f"{output} is the {noun} itself; give the output another name")
