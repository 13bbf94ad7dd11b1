"""A line that shows how far a search has got. It is for a terminal, and never for a log."""

from __future__ import annotations

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from statec.tools.search.engine import Counts, Progress

_PAUSE = 0.2  # seconds between updates


@contextmanager
def progress_line() -> Iterator[Progress]:
    stream, width, due = sys.stderr, 0, 0.0

    def show(counts: Counts) -> None:
        nonlocal width, due
        if time.monotonic() >= due and stream.isatty():
            text = f"searching: {counts.states:,} configurations, {counts.steps:,} steps"
            print(f"\r{text:<{width}}", end="", file=stream, flush=True)
            width, due = max(width, len(text)), time.monotonic() + _PAUSE

    try:
        yield show
    finally:
        if width:
            print(f"\r{'':<{width}}\r", end="", file=stream, flush=True)
