"""A Picture as SVG, laid out by Graphviz."""

from __future__ import annotations

import re
import shutil
from collections import defaultdict

from statec.diagnostics import UsageError
from statec.tools.diagram.dot import to_dot
from statec.tools.diagram.picture import Picture
from statec.tools.programs import as_text, run_program

_TIME_LIMIT = 120  # seconds
# Comments and tooltips hold Graphviz's own names for things, and no link leads anywhere.
_CLUTTER = r"(?:<!--.*?-->|<title>.*?</title>|<a [^>]*>|</a>)\n?"
_ARROW_PART = re.compile(r'<g id="(?:stem|label)-(\d+)"[^>]*>\n(.*?)</g>\n', re.DOTALL)
_ARROW_IN_PARTS = re.compile(r'(<g id=[^>]*) joins-(\d+)">\n')


class NoGraphvizError(UsageError):
    """Graphviz is not installed."""


def to_svg(picture: Picture) -> str:
    """One `<svg>` element, which is a whole file and can also stand inside a page."""
    program = shutil.which("dot")
    if not program:
        raise NoGraphvizError("SVG needs Graphviz, and its `dot` program is not on the PATH")
    try:
        status, out, err = run_program([program, "-Tsvg"], to_dot(picture).encode(), _TIME_LIMIT)
    except TimeoutError as error:
        raise UsageError(f"Graphviz found no layout in {_TIME_LIMIT} seconds") from error
    if status or b"<svg" not in out:
        raise UsageError(f"Graphviz failed: {as_text(err).strip() or f'status {status}'}")

    svg = as_text(out)
    svg = re.sub(_CLUTTER, "", svg[svg.index("<svg") :])
    # Graphviz escapes hyphens in some attributes, and has its own name for a table's cell.
    svg = re.sub(r"<g id=[^>]*>", lambda tag: tag[0].replace("&#45;", "-"), svg)
    svg = re.sub(r'<g id="a_(transition-\d+)"', r'<g id="\1" class="transition \1 stay"', svg)
    return _with_whole_arrows(svg)


def _with_whole_arrows(svg: str) -> str:
    """Moves the stem and the label of an arrow in two parts into the arrow's own group."""
    parts: defaultdict[str, str] = defaultdict(str)
    for index, content in _ARROW_PART.findall(svg):
        parts[index] += content
    return _ARROW_IN_PARTS.sub(lambda tag: f'{tag[1]}">\n{parts[tag[2]]}', _ARROW_PART.sub("", svg))
