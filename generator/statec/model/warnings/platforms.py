"""Warnings about names that build here, and would break beside another platform's headers."""

from __future__ import annotations

from collections.abc import Iterator

from statec.diagnostics import Span
from statec.model.machine import Machine
from statec.syntax import c_ast as c
from statec.syntax.platform_names import MACRO_OWNERS, SYSTEM_HEADERS
from statec.syntax.problems import Problems


def warn_platform_names(machine: Machine, nodes: list[c.Node], problems: Problems) -> None:
    for name, span in _unprefixed_names(machine, nodes):
        if owner := MACRO_OWNERS.get(name):
            message = f"`{name}` is a macro of {owner}"
            help = "rename it: the C spells it as you do, so that macro would replace it"
            problems.warning("platform-macro", span, message, help)
    # Windows and macOS ignore case.
    if (stem := machine.stem.lower()) in SYSTEM_HEADERS:
        message = f"the output `{machine.stem}.h` hides the system's <{stem}.h>"
        help = f"rename the spec's file, as in `{machine.stem}_machine.yaml`"
        problems.warning("system-header", machine.span, message, help)


def _unprefixed_names(machine: Machine, nodes: list[c.Node]) -> Iterator[tuple[str, Span]]:
    """States, constants and calls get the machine's prefix, and so do events without parameters."""
    parameters = (p for each in (*machine.events, *machine.calls) for p in each.parameters)
    declared = (node for node in (*nodes, *parameters) if isinstance(node, c.Variable))
    yield from ((v.name, v.span) for v in declared if v not in machine.constants)
    yield from ((event.name, event.span) for event in machine.events if event.parameters)
    yield from machine.show_flags.items()
