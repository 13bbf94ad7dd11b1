"""Writes C that zeroes what a machine never reads again, so that equal states have equal bytes.

Timers and the states' data share storage, so the code clears all of it and puts back what is live.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from statec.model.machine import ROOT, NamedTimer, Trigger
from statec.plan.plan import Plan
from statec.plan.timers import Cell, Timer
from statec.tools.harness.conversions import active_code
from statec.tools.harness.members import members_of


def forgetting_code(plan: Plan) -> Iterator[str]:
    """Statements that use `self`, for the machine and its descendants."""
    for member in members_of(plan):
        yield member.as_self("\n    ".join(_own_code(member.plan)))


def _own_code(plan: Plan) -> Iterator[str]:
    if plan.needs.stack:
        unused = f"({plan.needs.stack}U - self->stack_depth) * sizeof self->stack[0]"
        yield f"memset(self->stack + self->stack_depth, 0, {unused});"
    yield from _cells(plan)
    if plan.timers.fresh_size:
        yield "memset(self->fresh, 0, sizeof self->fresh);"
    for timer in plan.machine.timers_by_state.get(ROOT, ()):
        yield from _drop_unheard(plan, timer, plan.layout.timer(timer))
    if own := plan.layout.storage.own:
        yield from _state_data(plan, "self", {state: active_code(plan, state) for state in own})
    if plan.suspension.copies_data:
        yield "for (unsigned statec_i = 0; statec_i < self->stack_depth; statec_i++) {"
        yield f"{plan.layout.covered_type} *statec_entry = &self->stack[statec_i];"
        yield from _state_data(plan, "statec_entry", {s: _is_saved(plan, s) for s in own})
        yield "}"


def _cells(plan: Plan) -> Iterator[str]:
    for array, size in plan.timers.sizes.items():
        yield f"{plan.timers.element_types[array]} statec_{array}[{size}] = {{0}};"
    for timer in plan.timers.by_transition.values():
        for cell in timer.cells:
            yield _kept(plan, timer, cell)
    for array in plan.timers.sizes:
        yield f"memcpy(self->{array}, statec_{array}, sizeof statec_{array});"


def _kept(plan: Plan, timer: Timer, cell: Cell) -> str:
    live, place = [active_code(plan, timer.transition.source)], plan.layout.cell(cell)
    if cell == timer.countdown and timer.transition.trigger is Trigger.AFTER:
        # How far below zero it is makes no difference.
        live.append(f"!({place} <= 0)")
        live += [f"!{plan.layout.cell(timer.fired)}"] if timer.fired else []
    return f"if ({' && '.join(live)}) statec_{cell.array}[{cell.index_}] = {place};"


def _state_data(plan: Plan, owner: str, is_live: Mapping[str, str]) -> Iterator[str]:
    """Keeps the data and timers of each state whose condition in `is_live` holds."""
    layout = plan.layout
    yield f"{{ unsigned char statec_bytes[sizeof {owner}->local] = {{0}};"

    def keep(place: str) -> str:
        offset = f"(const char *)&{place} - (const char *)&{owner}->local"
        return f"memcpy(statec_bytes + ({offset}), (const void *)&{place}, sizeof {place});"

    for state, condition in is_live.items():
        yield f"if ({condition}) {{"
        for field in plan.machine.states[state].data:
            yield keep(layout.local(state, field.name, owner))
        for timer in plan.machine.timers_by_state.get(state, ()):
            place = layout.local(state, timer.name, owner)
            yield from _drop_unheard(plan, timer, place)
            yield from (keep(f"{place}.left"), keep(f"{place}.status"))  # but not its padding
        yield "}"
    yield f"memcpy((void *)&{owner}->local, statec_bytes, sizeof statec_bytes); }}"


def _drop_unheard(plan: Plan, timer: NamedTimer, place: str) -> Iterator[str]:
    """Clears a pending timeout that no transition listens for."""
    if not plan.is_heard(Trigger.TIMEOUT, timer.key):
        yield f"(void)statec_take_timeout(&{place}.status);"


def _is_saved(plan: Plan, state: str) -> str:
    """A C condition for whether a stack entry's copy of the state's data is live.

    It is live for the entry's suspended states, and for the states around them, whose data they can
    read. States are numbered in preorder.
    """
    machine = plan.machine
    inside = [n for n, name in enumerate(machine.states) if state in machine.lineage(name)]
    terms = ["statec_entry->suspended"]
    terms += [f"statec_entry->state + 0U - {inside[0]}U < {len(inside)}U"]
    if plan.tree.nested and state not in plan.suspension.swapped:
        terms.append(f"statec_entry->suspended + 0U < {inside[0] + 1}U")
    return " && ".join(terms)
