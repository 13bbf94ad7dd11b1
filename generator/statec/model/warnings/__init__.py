"""Things in a valid machine that are probably mistakes. In doubt, nothing is reported."""

from __future__ import annotations

from statec.model.machine import Machine
from statec.model.warnings.declarations import (
    warn_unused,
    warn_varying_constants,
    warn_watched_structs,
)
from statec.model.warnings.division import warn_integer_division
from statec.model.warnings.flow import (
    warn_dead_ends,
    warn_inherited_holds,
    warn_never_run,
    warn_steps_that_stay,
    warn_unreachable,
)
from statec.model.warnings.folded_calls import refuse_folded_void_calls
from statec.model.warnings.platforms import warn_platform_names
from statec.model.warnings.regions import warn_region_restarts
from statec.model.warnings.repeated_calls import warn_repeated_calls
from statec.model.warnings.spent_timers import warn_spent_timers
from statec.model.warnings.stack import warn_pushes
from statec.syntax.problems import Problems


def find_warnings(machine: Machine, problems: Problems) -> None:
    code = (
        *machine.with_functions(machine.invariant_conditions),
        *machine.fields,
        *machine.constants,
    )
    nodes = [*machine.nodes, *(node for snippet in code for node in snippet.walk())]
    refuse_folded_void_calls(machine, nodes, problems)
    warn_unreachable(machine, problems)
    warn_never_run(machine, problems)
    warn_steps_that_stay(machine, problems)
    warn_dead_ends(machine, problems)
    warn_inherited_holds(machine, problems)
    warn_unused(machine, nodes, problems)
    warn_pushes(machine, problems)
    warn_region_restarts(machine, problems)
    warn_varying_constants(machine, nodes, problems)
    warn_integer_division(machine, problems)
    warn_spent_timers(machine, problems)
    warn_repeated_calls(machine, problems)
    warn_watched_structs(machine, nodes, problems)
    warn_platform_names(machine, nodes, problems)
