"""The statements for the steps of an exit or entry path."""

from __future__ import annotations

from collections.abc import Iterable

from statec.cgen.tree import Line, Statement
from statec.emit.context import Context
from statec.plan.paths import Do, Step


def path_code(cx: Context, path: Iterable[Step]) -> list[Statement]:
    return [statement for step in path for statement in _step_code(cx, step)]


def enter_call(cx: Context, state: str, resumed: str = "false") -> Line:
    """Calls Enter with a C expression for the state."""
    return cx.run(cx.names.helper("enter"), state, *([resumed] if cx.needs.suspends else []))


def leave_inside(cx: Context, state: str) -> Line:
    """Records that all inside a state has exited, for code that can see it."""
    return Line(f"{cx.active(state)} = {cx.names.state(state)};")


def _step_code(cx: Context, step: Step) -> list[Statement]:
    name = step.name
    match step.do:
        case Do.REMEMBER:
            return [_remember(cx, name)] if name in cx.plan.exits.remembered else []
        case Do.UNWIND:
            return [cx.run(cx.names.helper("unwind", name))] if name in cx.plan.exits.inside else []
        case Do.EXIT:
            return [cx.run(cx.names.helper("exit", name))] if name in cx.plan.exits.own else []
        case Do.ENTER:
            return [enter_call(cx, cx.names.state(name))]
        case Do.BEGIN:
            return [cx.run(cx.names.helper("begin", name))]
        case Do.RESUME:
            return [cx.run(cx.names.helper("resume", name))]
        case Do.ACT:
            return cx.snippets.actions(step.actions)


def _remember(cx: Context, name: str) -> Line:
    memory = cx.history(name)
    if cx.plan.exits.remembered[name] == 1:
        return Line(f"{memory} = {cx.active(name)};")
    return Line(f"statec_copy({memory}, &{cx.active(name)}, sizeof {memory});")
