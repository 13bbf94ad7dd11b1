"""The stages from end to end, for the commands and the tools."""

from __future__ import annotations

from statec.emit.files import emit_files
from statec.emit.options import Options
from statec.model.machine import Machine
from statec.model.reader import read_machine
from statec.plan.plan import Plan, plan_machine
from statec.syntax.source import read_source


def load_plan(path: str) -> Plan:
    """Reads a spec and makes every check. Its warnings are in `plan.machine.warnings`."""
    return plan_machine(read_machine(read_source(path)))


def generate_files(machine: Machine, options: Options | None = None) -> dict[str, str]:
    """The text of the header and of the source file, by their names."""
    return emit_files(plan_machine(machine), options or Options())
