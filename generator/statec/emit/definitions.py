"""Chooses and orders the functions of the source file."""

from __future__ import annotations

from collections.abc import Sequence

from statec.cgen.printer import function_text
from statec.cgen.text import names_in
from statec.cgen.tree import Function


def definitions(functions: Sequence[Function], *, line_directives: bool) -> list[str]:
    """The public functions and the helpers that they reach, each helper ahead of its callers."""
    helpers = {function.name: function for function in functions if not function.public}
    public = [function for function in functions if function.public]
    place = {name: index for index, name in enumerate(helpers)}
    texts: dict[str, str] = {}
    callees: dict[str, list[str]] = {}
    pending = list(public)
    while pending:
        function = pending.pop()
        if function.name not in texts:
            text = texts[function.name] = function_text(function, line_directives=line_directives)
            called = (name for name in names_in(text) if name in helpers and name != function.name)
            callees[function.name] = sorted(called, key=place.__getitem__)
            pending += [helpers[name] for name in callees[function.name]]

    reached = [*(name for name in helpers if name in texts), *(f.name for f in public)]
    return [texts[name] for name in _callees_first(reached, callees)]


def _callees_first(names: Sequence[str], callees: dict[str, list[str]]) -> list[str]:
    ordered: dict[str, None] = {}

    def add(name: str) -> None:
        if name not in ordered:
            for callee in callees[name]:
                add(callee)
            ordered[name] = None

    for name in names:
        add(name)
    return list(ordered)
