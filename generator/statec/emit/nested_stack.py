"""The stack among nested states, where a pop learns its path only at run time.

These functions walk up by parents. A parent's number is below its children's, so each loop ends.
"""

from __future__ import annotations

from collections.abc import Iterator

from statec.cgen.tree import (
    Block,
    Case,
    Function,
    If,
    Jump,
    Line,
    Note,
    Statement,
    Switch,
    local,
    returning,
)
from statec.emit.arms import Arm, switch_on
from statec.emit.context import Context
from statec.emit.stack import restore_timers, take_target, take_top, top_state
from statec.emit.steps import enter_call, path_code
from statec.model.machine import ROOT
from statec.plan.paths import Do, Step


def nested_stack_functions(cx: Context) -> Iterator[Function]:
    writer = _Writer(cx)
    yield from (writer.parent(), writer.common(), writer.child_towards())
    yield from (writer.leave_to(), writer.leave_for_pop(), writer.pop())
    if cx.needs.suspends:
        yield writer.leave_and_clear()


class _Writer:
    def __init__(self, cx: Context) -> None:
        self._cx = cx
        self._type = cx.names.state_type
        self._none = cx.names.no_state
        self._current = cx.call(cx.names.function("state"))
        self._parent = cx.names.helper("parent")
        self._common = cx.names.helper("common")
        self._leave_to = cx.names.helper("leave_to")

    def _state_function(self, name: str, body: list[Statement], *of: str, comment: str) -> Function:
        return Function(name, self._type, [f"{self._type} {p}" for p in of], body, comment)

    def _store(self, state: str) -> Line:
        return Line(f"self->state = ({self._cx.plan.state_storage}){state};")

    def parent(self) -> Function:
        cx, state = self._cx, self._cx.names.free("state")
        cases = [
            Case([cx.names.state(c) for c in outer.children], [returning(cx.names.state(name))])
            for name, outer in cx.machine.states.items()
            if outer.children and name != ROOT
        ]
        switch = Switch(state, [*cases, Case((), [returning(self._none)])])
        return self._state_function(self._parent, [switch], state, comment="")

    def common(self) -> Function:
        a, b = map(self._cx.names.free, "ab")
        climb = If(
            f"{a} > {b}",
            [Line(f"{a} = {self._parent}({a});")],
            [Line(f"{b} = {self._parent}({b});")],
        )
        body: list[Statement] = [Block([climb], f"while ({a} != {b})"), returning(a)]
        comment = "The innermost state that is, or holds, each of the two."
        return self._state_function(self._common, body, a, b, comment=comment)

    def child_towards(self) -> Function:
        outer, inner = map(self._cx.names.free, ("outer", "inner"))
        climb = Line(f"{inner} = {self._parent}({inner});")
        body: list[Statement] = [
            Block([climb], f"while ({self._parent}({inner}) > {outer})"),
            returning(inner),
        ]
        name = self._cx.names.helper("child_towards")
        comment = "The child of the outer state that is, or holds, the inner one."
        return self._state_function(name, body, outer, inner, comment=comment)

    def leave_to(self) -> Function:
        cx = self._cx
        outer, innermost, state = map(cx.names.free, ("outer", "innermost", "state"))
        arms = []
        for name in cx.machine.states:
            remember = [Line(f"{cx.history(name)} = {innermost};")] * (
                name in cx.plan.exits.remembered
            )
            if code := [*remember, *path_code(cx, [Step(Do.EXIT, name)])]:
                arms.append(Arm([name], code))
        header = (
            f"for ({self._type} {state} = {self._current}; {state} > {outer}; "
            f"{state} = {self._parent}({state}))"
        )
        exits = switch_on(cx, state, arms)
        body: list[Statement] = [Block(exits, header)] if exits else []
        body.append(self._store(outer))
        parameters = [f"{self._type} {outer}"]
        parameters += [f"{cx.plan.state_storage} {innermost}"] if cx.plan.exits.remembered else []
        comment = "Exits the active states inside the outer one."
        return cx.helper(self._leave_to, body, *parameters, comment=comment)

    def _leave(self, outer: str, innermost: str) -> Line:
        return self._cx.run(
            self._leave_to, outer, *([innermost] if self._cx.plan.exits.remembered else [])
        )

    def leave_for_pop(self) -> Function:
        cx = self._cx
        limit, target = cx.names.free("limit"), cx.names.free("target")
        body: list[Statement] = [local(f"{self._type} {target} = {top_state(cx)};")]
        if cx.needs.suspends:
            suspended = "self->stack[self->stack_depth - 1].suspended"
            resume_all = Line(f"{target} = ({self._type}){suspended};")
            body.append(If(f"{suspended} != {self._none}", [resume_all]))
        body.append(
            self._leave(f"{self._common}({limit}, {self._parent}({target}))", "self->state")
        )
        comment = (
            "Exits at least all inside the limit, and all that does not hold the covered state."
        )
        name = cx.names.helper("leave_for_pop")
        return cx.helper(name, body, f"{self._type} {limit}", comment=comment)

    def pop(self) -> Function:
        cx = self._cx
        top, target, state, resumed = map(cx.names.free, ("top", "target", "state", "resumed"))
        step: list[Statement] = [
            Line(f"{state} = {cx.names.helper('child_towards')}({state}, {target});")
        ]
        if cx.needs.suspends:
            outermost = f"({self._type}){top}->suspended"
            test = f"{top}->suspended != {self._none} && {state} >= {outermost}"
            step += [local(f"const bool {resumed} = {test};"), enter_call(cx, state, resumed)]
            if restore := restore_timers(cx, state, top):
                step.append(If(resumed, restore))
        else:
            step.append(enter_call(cx, state))
        loop = Block(step, f"for ({self._type} {state} = {self._current}; {state} < {target};)")
        comment = "Enters the states down to the one that was covered."
        return cx.helper(
            cx.names.helper("pop"), [*take_target(cx, target, top), loop], comment=comment
        )

    def leave_and_clear(self) -> Function:
        cx = self._cx
        outer, innermost, top = map(cx.names.free, ("outer", "innermost", "top"))
        home, kept = cx.names.free("home"), cx.names.free("kept")
        each: list[Statement] = [
            take_top(cx, top),
            If(f"{top}->suspended == {self._none}", [Jump("continue;")]),
            Note("The active states around the suspended ones exit after them."),
            local(f"const {self._type} {home} = {self._parent}(({self._type}){top}->suspended);"),
            local(f"{self._type} {kept} = {self._common}({self._current}, {home});"),
            If(f"{kept} < {outer}", [Line(f"{kept} = {outer};")]),
            self._leave(kept, innermost),
            enter_call(cx, f"({self._type}){top}->state", "true"),
            self._leave(home, f"{top}->state"),
            self._store(kept),
        ]
        body: list[Statement] = [
            Block(each, "while (self->stack_depth > 0)"),
            self._leave(outer, innermost),
        ]
        if cx.plan.exits.remembered:
            body.insert(0, local(f"const {cx.plan.state_storage} {innermost} = self->state;"))
        comment = "Exits all inside the outer state and all that is suspended, top first."
        name = cx.names.helper("leave_and_clear")
        return cx.helper(name, body, f"{self._type} {outer}", comment=comment)
