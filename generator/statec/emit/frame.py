"""One frame: the timers, `update` actions and polled transitions of the active states."""

from __future__ import annotations

from statec.cgen.skips import resolve_skips
from statec.cgen.tree import (
    RETURN,
    Body,
    If,
    Label,
    Line,
    Note,
    Skip,
    Statement,
    guarded,
    paragraphs,
    scoped,
)
from statec.emit import moves, timers
from statec.emit.arms import outermost_first
from statec.emit.context import Context
from statec.emit.priority import in_order
from statec.model.machine import ROOT, Effect, Transition, Trigger
from statec.plan.frames import Turns
from statec.plan.names import snake
from statec.plan.timers import Timer


def frame_body(cx: Context) -> list[Statement]:
    return _Frame(cx).body()


class _Frame:
    def __init__(self, cx: Context) -> None:
        self._cx = cx
        self._turns = Turns(cx.machine)

    def body(self) -> list[Statement]:
        cx = self._cx
        own = self._own(ROOT)
        inside = outermost_first(cx, ROOT, self._own, _region_heading)
        needs_check = own or (inside and cx.machine.root.has_regions)
        check = [cx.unless_running(RETURN)] if needs_check else []
        return resolve_skips(paragraphs(check, own, inside))

    def _own(self, name: str) -> list[Statement]:
        cx = self._cx
        state = cx.machine.states[name]
        if state.is_resting:
            return []
        state_timers = {t.transition: t for t in cx.plan.timers.by_state.get(name, ())}
        tried: set[Transition] = set()

        def timed(transition: Transition) -> Body:
            tried.add(transition)
            return self._timed(state_timers[transition])

        transitions = in_order(cx, state.frame_transitions, self._take, timed)
        counting = [
            timers.count_down(cx, timer, is_tried=transition in tried)
            for transition, timer in state_timers.items()
        ]
        code = [*counting, *cx.snippets.actions(state.update), *transitions]
        # A `goto` to a later region must not jump over a declaration.
        return scoped(code) if cx.tree.has_regions else code

    def _take(self, transition: Transition) -> list[Statement]:
        code = moves.take(self._cx, transition)
        if transition.effect is Effect.STAY:
            return code
        region = self._turns.region_after(transition)
        return [*code, Skip(_label(region)) if region else Skip()]

    def _timed(self, timer: Timer) -> list[Statement]:
        cx, transition = self._cx, timer.transition
        due, body = timers.due_terms(cx, timer), self._take(transition)
        if transition.trigger is Trigger.AFTER:
            spend = [Line(f"{cx.cell(timer.fired)} = true;")] if timer.fired else []
            test = cx.snippets.conjunction(*due, transition.guard)
            return [If(test, [*spend, *body], origin=transition.span)]

        restart = timers.restart(cx, timer)
        test = cx.snippets.conjunction(transition.guard)
        body = guarded(test, body, transition.span)
        # An action that stays can change the period. A move can hand the timer's cell on.
        body = [*body, *restart] if transition.effect is Effect.STAY else [*restart, *body]
        return [If(due[0], body)]


def _region_heading(region: str) -> Body:
    return [Label(_label(region)), Note(region)]


def _label(region: str) -> str:
    return f"region_{snake(region)}"
