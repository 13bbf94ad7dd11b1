"""Puts the header and the source file together."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path

from statec.cgen.definitions import definitions
from statec.cgen.printer import source_text
from statec.cgen.tree import Body, Function
from statec.emit import (
    children,
    conflicts,
    crowd,
    declarations,
    enter,
    exits,
    frame,
    functions,
    handlers,
    history,
    lifecycle,
    moves,
    named_timers,
    nested_stack,
    next_due,
    phases,
    queries,
    queue,
    reactions,
    settling,
    stack,
    state_data,
    tracing,
    watching,
)
from statec.emit.constants import constants
from statec.emit.context import Context, Helpers
from statec.emit.enums import private_enums
from statec.emit.options import Options
from statec.emit.saves import fields, loading, restoring, saving
from statec.emit.saves.tables import size_macro, tables
from statec.plan.interface import WITH_SUBJECT, Prototype, Role
from statec.plan.plan import Plan
from statec.templating import render

_RUNTIME_VERSION = 2  # the oldest runtime that has all that the C uses
_HEADER = Path(__file__).parent / "templates" / "machine.h.j2"

# The body of each public function. Those that have a subject take it after the context.
_BODIES: dict[Role, Callable[..., Body]] = {
    Role.INIT: lifecycle.init,
    Role.START: lifecycle.start,
    Role.UPDATE: lifecycle.update,
    Role.STOP: lifecycle.stop,
    Role.UPDATE_ALL: crowd.update_all,
    Role.RUN: phases.run_phase,
    Role.ON: handlers.on_event,
    Role.DISPATCH: handlers.dispatch,
    Role.SET: watching.setter,
    Role.STATE: queries.state,
    Role.IS_IN: queries.is_in,
    Role.STATE_NAME: queries.state_name,
    Role.EVENT_NAME: queries.event_name,
    Role.STACK_DEPTH: queries.stack_depth,
    Role.STACK_AT: stack.stack_at,
    Role.IS_COVERED: stack.is_covered,
    Role.NEXT_DUE: next_due.next_due,
    Role.SAVE: saving.save,
    Role.LOAD: loading.load,
    Role.SAVE_PART: saving.save_part,
    Role.LOAD_PART: loading.load_part,
}
# The static functions stand in this order, except that each comes before its callers.
_HELPERS: tuple[Callable[[Context], Helpers], ...] = (
    queries.helpers,
    tracing.helpers,
    queue.helpers,
    children.helpers,
    functions.helpers,
    enter.helpers,
    exits.helpers,
    history.helpers,
    enter.default_entries,
    stack.helpers,
    nested_stack.helpers,
    state_data.helpers,
    conflicts.helpers,
    moves.helpers,
    reactions.helpers,
    handlers.helpers,
    named_timers.helpers,
    watching.helpers,
    settling.helpers,
    frame.helpers,
    lifecycle.helpers,
    phases.helpers,
    saving.helpers,
    fields.helpers,
    restoring.helpers,
    loading.helpers,
    crowd.helpers,
)


def emit_files(plan: Plan, options: Options) -> dict[str, str]:
    cx, stem = Context(plan, options), plan.machine.stem
    banner = declarations.banner(plan.machine)
    sections = [
        declarations.forward_declarations(cx),
        constants(cx),
        *declarations.types(cx),
        size_macro(cx),
        *(declarations.prototypes(cx, section) for section in plan.interface.sections),
    ]
    header = render(
        _HEADER,
        banner="\n".join(banner),
        guard=plan.names.include_guard,
        includes=dict.fromkeys(
            [*plan.machine.includes, *(f'"{k.machine.stem}.h"' for k in plan.children.values())]
        ),
        runtime="statec_save.h" if plan.saves else "statec.h",
        runtime_version=_RUNTIME_VERSION,
        sections=["\n".join(lines) for lines in sections if lines],
    )
    own_path = Path(options.folder, f"{stem}.c").as_posix() if options.line_directives else None
    top = [[*banner, f'#include "{stem}.h"'], *private_enums(cx), *tables(cx)]
    top += tracing.trace_enum(cx)
    return {f"{stem}.h": header, f"{stem}.c": source_text(top, _functions(cx), own_path)}


def _functions(cx: Context) -> list[Function]:
    def public(prototype: Prototype) -> Function:
        subject = [prototype.subject] if prototype.role in WITH_SUBJECT else []
        return declarations.public_function(cx, prototype, _BODIES[prototype.role](cx, *subject))

    own = (prototype for prototype in cx.plan.interface if prototype.role is not Role.HOST)
    builders = {name: build for each in _HELPERS for name, build in each(cx).items()}
    # A tool tests the invariants, so it needs the functions that they call.
    invariants = cx.machine.invariant_conditions
    for_tools = cx.machine.functions_called(invariants) if cx.options.probes else []
    return definitions(
        [cx.define(prototype.name, partial(public, prototype)) for prototype in own],
        {name: partial(cx.define, name, build) for name, build in builders.items()},
        [cx.names.spec_function(function.signature.name) for function in for_tools],
    )
