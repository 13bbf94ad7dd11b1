"""Standard output and error that may be closed, broken, full, or unable to show a character."""

from __future__ import annotations

import contextlib
import io
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

from statec.diagnostics import UsageError


class _Forgiving(io.TextIOWrapper):
    """After a failed write it drops all text, so that the command still does its work."""

    failure: OSError | None = None

    def write(self, text: str, /) -> int:
        try:
            super().write(text)
        except OSError as error:
            self._give_up(error)
        return len(text)

    def flush(self) -> None:
        try:
            super().flush()
        except OSError as error:
            self._give_up(error)

    def _give_up(self, error: OSError) -> None:
        self.failure = error
        # Python flushes the same buffer again as it exits.
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), self.fileno())


@contextlib.contextmanager
def _forgiving(stream: TextIO | None) -> Iterator[TextIO]:
    if not isinstance(stream, io.TextIOWrapper):
        yield io.StringIO() if stream is None else stream
        return
    stream.flush()
    wrapper = _Forgiving(stream.buffer, stream.encoding, "backslashreplace", line_buffering=True)
    try:
        yield wrapper
    finally:
        wrapper.detach()


@contextlib.contextmanager
def forgiving_stderr() -> Iterator[None]:
    with _forgiving(sys.stderr) as stream, contextlib.redirect_stderr(stream):
        yield


@contextlib.contextmanager
def forgiving_stdout() -> Iterator[None]:
    """Lost output is an error, unless its reader, such as `head`, has only seen enough."""
    with _forgiving(sys.stdout) as stream, contextlib.redirect_stdout(stream):
        yield
    failure = stream.failure if isinstance(stream, _Forgiving) else None
    if failure and not isinstance(failure, BrokenPipeError):
        raise UsageError(f"cannot write to standard output: {failure.strerror}")
