"""Keeps a closed pipe or a full disk from stopping a command halfway or changing its status.

Python raises at whichever `print` meets the failure, and has no option to drop the text instead.
"""

from __future__ import annotations

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from statec.diagnostics import UsageError

_READER_LEFT = (errno.EPIPE, errno.EINVAL) if os.name == "nt" else (errno.EPIPE,)


class _Stream(io.TextIOWrapper):
    failure: OSError | None = None

    def write(self, text: str, /) -> int:
        try:
            super().write(text)
            self.flush()
        except OSError as error:
            self.failure = error
            with io.FileIO(os.devnull, "w") as nowhere:  # Python flushes again as it exits
                os.dup2(nowhere.fileno(), self.fileno())
        return len(text)


@contextmanager
def guarded(name: str) -> Iterator[None]:
    """Guards "stdout" or "stderr". A failed write to stdout is an error, a closed pipe is not."""
    original = getattr(sys, name)
    stream = original or io.StringIO()
    if isinstance(original, io.TextIOWrapper):
        original.flush()
        stream = _Stream(original.buffer, original.encoding, "backslashreplace")
    setattr(sys, name, stream)
    try:
        yield
    finally:
        setattr(sys, name, original)
        if isinstance(stream, _Stream):
            stream.detach()
    failure = getattr(stream, "failure", None)
    if name == "stdout" and failure and failure.errno not in _READER_LEFT:
        raise UsageError(f"cannot write to standard output: {failure.strerror}")
