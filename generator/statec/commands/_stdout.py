"""Standard output for documents, which are UTF-8 whatever the locale is."""

from __future__ import annotations

import contextlib
import io
import sys


def print_document(text: str) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    with contextlib.suppress(BrokenPipeError):  # the reader, such as `head`, has seen enough
        print(text, end="", flush=True)
