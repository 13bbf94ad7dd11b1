"""Runs another program to its end: the C compiler, Graphviz or git."""

from __future__ import annotations

import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from statec.diagnostics import UsageError


class Finished(NamedTuple):
    status: int
    out: bytes
    err: bytes


def run_program(
    command: Sequence[str | Path], given: bytes = b"", seconds: float | None = None
) -> Finished:
    """`given` is all of its input. Raises UsageError if it cannot start, or TimeoutError."""
    try:
        result = subprocess.run(command, input=given, capture_output=True, timeout=seconds)
    except subprocess.TimeoutExpired as error:
        raise TimeoutError from error
    except OSError as error:
        raise UsageError(f"cannot run {command[0]}: {error.strerror}") from error
    return Finished(result.returncode, result.stdout, result.stderr)


def as_text(output: bytes) -> str:
    return output.decode("utf-8", "replace").replace("\r\n", "\n")
