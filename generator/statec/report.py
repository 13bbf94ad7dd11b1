"""Shows diagnostics to a person: the fact, the source line with a caret, and help."""

from __future__ import annotations

import os
import sys
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import TextIO

from statec.diagnostics import Diagnostic, Source, Span

_WINDOW = 100  # characters shown of a long line
_MOST_USES = 5  # of the chain of templates that led to a place
_TAB = "    "
_VIRTUAL_TERMINAL_PROCESSING = 4
_BOLD, _GUTTER = "1", "1;34"
_SEVERITY_COLOURS = {"error": "1;31", "warning": "1;33"}


def print_diagnostics(diagnostics: Iterable[Diagnostic]) -> None:
    stream = sys.stderr
    is_wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    colour = is_wanted and stream.isatty() and _enable_colour(stream)
    for diagnostic in diagnostics:
        print(render_diagnostic(diagnostic, colour), end="\n\n", file=stream)


def _enable_colour(terminal: TextIO) -> bool:
    """A Windows console prints escape sequences as text until it is told otherwise."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        handle = ctypes.c_void_p(msvcrt.get_osfhandle(terminal.fileno()))
        kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
        if not kernel.GetConsoleMode(handle, ctypes.byref(mode)):
            return False
        return bool(kernel.SetConsoleMode(handle, mode.value | _VIRTUAL_TERMINAL_PROCESSING))
    return True


def print_warning(name: str, message: str) -> None:
    """For a warning about a whole file or folder, which has no line to show."""
    print(f"statec: warning: {_printable(message)} [{name}]", file=sys.stderr)


def render_diagnostic(d: Diagnostic, colour: bool = False) -> str:
    """Several lines, without a line break at the end."""

    def paint(text: str, code: str) -> str:
        return f"\x1b[{code}m{text}\x1b[0m" if colour else text

    def excerpt(span: Span, mark: str, code: str, label: str = "") -> list[str]:
        before, marked, after = _pieces(span)
        if not (before + marked + after).strip():
            return []
        marks = f"{mark * max(_width(marked), 1)} {_printable(label)}".rstrip()
        return [
            f"{paint(f'{span.line:>{margin}} |', _GUTTER)} {before}{marked}{after}".rstrip(),
            f"{paint(' ' * margin + ' |', _GUTTER)} {' ' * _width(before)}{paint(marks, code)}",
        ]

    via = d.span.source.via
    labels = (*d.labels, *(via if len(via) <= _MOST_USES else (*via[: _MOST_USES - 1], via[-1])))
    margin = len(str(max(span.line for span, _ in ((d.span, ""), *labels)))) + 1
    accent = _SEVERITY_COLOURS[d.severity]
    fact = paint(_printable(d.message), _BOLD) + (f" [{d.name}]" if d.name else "")
    lines = [f"{paint(_place(d.span), _BOLD)} {paint(f'{d.severity}:', accent)} {fact}"]
    lines += excerpt(d.span, "^", accent)
    previous = d.span
    for span, label in labels:
        if span.source != previous.source:
            lines.append(f"{' ' * margin} {paint('in', _GUTTER)} {_place(span)}")
        shown = "".join(_pieces(previous)) if span[:2] == previous[:2] else None
        skip = int("".join(_pieces(span)) == shown)  # show a shared line once
        lines += excerpt(span, "-", _GUTTER, label)[skip:]
        previous = span
    if d.help:
        lines.append(f"{' ' * margin} {paint('help:', '1;36')} {_printable(d.help)}")
    return "\n".join(lines)


def _place(span: Span) -> str:
    return f"{_printable(span.source.path)}:{span.line}:{span.column}:"


@lru_cache(maxsize=2)
def _lines(source: Source) -> list[str]:
    return source.text.split("\n")


def _pieces(span: Span) -> tuple[str, str, str]:
    """The span's line as it is shown: before the span, in it, and after it."""
    lines = _lines(span.source)
    line = lines[span.line - 1] if 0 < span.line <= len(lines) else ""
    start = span.column - 1
    left = max(start - _WINDOW // 2, 0) if len(line) > _WINDOW else 0
    right = left + _WINDOW
    end = min(start + span.length, right)
    before = ("..." if left else "") + line[left:start]
    after = line[end:right] + ("..." if len(line) > right else "")
    return _printable(before), _printable(line[start:end]), _printable(after)


def _printable(text: str) -> str:
    """Spells out what would move the cursor, reorder the line or not be seen."""
    return "".join(
        _TAB if c == "\t" else c if c.isprintable() else f"<U+{ord(c):04X}>" for c in text
    )


def _width(text: str) -> int:
    return sum(
        0
        if unicodedata.category(c) in ("Mn", "Me")
        else 1 + (unicodedata.east_asian_width(c) in "WF")
        for c in text
    )
