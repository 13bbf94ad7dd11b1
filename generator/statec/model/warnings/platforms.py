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
            help = "rename it, or that macro will replace the name in the generated C"
            problems.warning("platform-macro", span, message, help)
    # Windows and macOS ignore case.
    if (stem := machine.stem.lower()) in SYSTEM_HEADERS:
        message = f"the output `{machine.stem}.h` hides the system's <{stem}.h>"
        help = f"rename the spec's file, as in `{machine.stem}_machine.yaml`"
        problems.warning("system-header", machine.span, message, help)


def _unprefixed_names(machine: Machine, nodes: list[c.Node]) -> Iterator[tuple[str, Span]]:
    """States, constants and calls get the machine's prefix, and so do events without parameters."""
    events = machine.all_events
    functions = (each.signature for each in machine.functions.values())
    signatures = (*events, *machine.calls, *machine.phases, *functions)
    variables = [node for node in nodes if isinstance(node, c.Variable)]
    variables += (parameter for each in signatures for parameter in each.parameters)
    variables += (field for state in machine.inner_states for field in state.data)
    constants = {constant.span for constant in machine.constants}
    yield from dict.fromkeys((v.name, v.span) for v in variables if v.span not in constants)
    yield from ((timer.name, timer.span) for timer in machine.timers.values())
    yield from ((event.name, event.span) for event in events if event.parameters)
    yield from machine.show_flags.items()
