"""Where a command's document goes: into a file, or to standard output, always as UTF-8."""

from __future__ import annotations

import io
import sys
from collections.abc import Iterable
from pathlib import Path

from statec.commands._replacing import FileKind, write_outputs

STANDARD_OUTPUT = "-"


def print_document(text: str) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    print(text, end="", flush=True)


def print_lines(lines: Iterable[str]) -> None:
    print_document("".join(f"{line.rstrip()}\n" for line in lines))


def write_document(output: str, text: str, kind: FileKind, source: str) -> None:
    """Prints the text or writes it to a file, which must not be `source`, its input."""
    if output == STANDARD_OUTPUT:
        print_document(text)
    else:
        write_outputs({Path(output): (kind, text)}, [source])
