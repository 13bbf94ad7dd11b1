"""What a move exits and enters, worked out at generation time by the rules of SCXML."""

from __future__ import annotations

from collections.abc import Iterable
from enum import Enum
from itertools import takewhile
from typing import NamedTuple

from statec.model.machine import ROOT, Actions, Effect, Initial, Machine, State, Transition


class Do(Enum):
    """Where the C for one is a call, the value is the first word of the function's name."""

    REMEMBER = "remember"  # record a state's history
    UNWIND = "unwind"  # exit whatever is active inside a state
    EXIT = "exit"
    RECORD_EXIT = "record_exit"  # let the code that follows see that all inside a state has exited
    ENTER = "enter"
    BEGIN = "begin"  # enter a state and its default content
    RESUME = "resume"  # enter what a history remembers
    ACT = "act"  # run the actions of an `initial`

    PUSH = "push"
    SUSPEND = "suspend"  # push, and suspend a state with all inside it
    SUSPEND_INSIDE = "suspend_inside"  # push, and suspend whatever is active inside a state
    SAVE_DATA = "save_data"  # copy the states' data to the top of the stack
    CAN_POP = "can_pop"
    LEAVE_FOR_POP = "leave_for_pop"  # exit all inside a state, and what the pop leaves
    POP = "pop"
    DROP_STACK = "drop_stack"  # empty the stack, when nothing on it has to exit
    CLEAR_STACK = "clear_stack"  # empty it, and exit the suspended states
    LEAVE_AND_CLEAR = "leave_and_clear"  # the same, and exit all inside a state


class Operation(NamedTuple):
    do: Do
    state: str = ROOT
    actions: Actions = ()


def domain(machine: Machine, move: Transition) -> str:
    """The innermost state that a move with targets does not exit."""
    candidate = outer_limit(machine, move)
    for outer in machine.lineage(candidate):
        holds_all = all(machine.is_inside(target, outer) for target in move.targets)
        if holds_all and not machine.states[outer].has_regions:
            return outer
    return ROOT


def outer_limit(machine: Machine, move: Transition) -> str:
    """The innermost state that could be the domain, whatever the target."""
    source = machine.states[move.source]
    if source.parent is None or (source.children and not move.reenter):
        return source.name
    return source.parent


def may_keep_source(machine: Machine, transition: Transition) -> bool:
    """Can the source's timers outlive this transition? A push or a pop can fail, or suspend."""
    return transition.effect is not Effect.TO or domain(machine, transition) == transition.source


def comes_to_rest(machine: Machine, move: Transition) -> bool:
    return any(name in machine.states and machine.states[name].is_resting for name in move.targets)


def exit_path(machine: Machine, move: Transition, outer: str) -> list[Operation]:
    """Exits all inside `outer`, the move's domain, knowing only that its source is active."""
    chain = [*machine.lineage(move.source, below=outer), outer]
    # Regions exit together and in reverse, so the known path starts at the outermost set of them.
    start = max((i for i, name in enumerate(chain) if machine.states[name].has_regions), default=0)
    exited = chain[start:-1]
    remembered = [] if comes_to_rest(machine, move) else exited
    return [
        *(Operation(Do.REMEMBER, name) for name in remembered),
        Operation(Do.UNWIND, chain[start]),
        *(Operation(Do.EXIT, name) for name in exited),
    ]


def surely_covered(machine: Machine, push: Transition) -> list[str]:
    """The states that a push leaves whatever is active inside its source, innermost first."""
    return machine.lineage(push.source, below=domain(machine, push))


def entry_path(machine: Machine, outer: str, targets: tuple[str, ...]) -> list[Operation]:
    """Enters the targets, and the defaults around and below them, once `outer` is active."""
    state = machine.states[outer]
    if targets and targets[0] in machine.histories:
        history = machine.histories[targets[0]]
        if history.parent == outer:
            return [Operation(Do.RESUME, history.name)]

    below: dict[str, list[str]] = {child: [] for child in state.children if state.has_regions}
    for target in targets:
        child = machine.lineage(target, below=outer)[-1]
        below.setdefault(child, []).extend([target] if target != child else [])

    path: list[Operation] = []
    for child, inner in below.items():
        if inner:
            path += [Operation(Do.ENTER, child), *entry_path(machine, child, tuple(inner))]
        else:
            path.append(default_entry(machine.states[child]))
    return path


def initial_path(machine: Machine, outer: str, initial: Initial | None) -> list[Operation]:
    if initial is None:
        return entry_path(machine, outer, ())
    return [
        Operation(Do.ACT, actions=initial.actions),
        *entry_path(machine, outer, initial.targets),
    ]


def default_entry(state: State) -> Operation:
    return Operation(Do.BEGIN if state.children else Do.ENTER, state.name)


def first_visit_actions(machine: Machine, move: Transition, outer: str) -> Actions:
    """What the default of a history of `outer` may run before the move enters any state."""
    history = machine.histories.get(move.targets[0]) if move.targets else None
    return history.default.actions if history and history.parent == outer else ()


def entered_by(machine: Machine, moves: Iterable[Transition]) -> set[str]:
    """Every state that one of the moves might enter or resume."""
    entered, parents = set(), set()
    for move in (move for move in moves if move.effect is not Effect.STAY):
        if move.effect is Effect.POP:
            return set(machine.states) - {ROOT}
        for do, name, _ in entry_path(machine, domain(machine, move), move.targets):
            if do is Do.RESUME:
                parents.add(machine.histories[name].parent)
            else:
                entered.add(name)
                parents.update([name] if do is Do.BEGIN else [])
    inside = (s for s in machine.states if parents and not parents.isdisjoint(machine.ancestors(s)))
    return entered.union(inside)


def finished_by(machine: Machine, final: State) -> list[str]:
    """The parent of a final state, then the states with regions that may finish with it."""
    parent, *above = machine.ancestors(final.name)
    return [parent, *takewhile(lambda name: machine.states[name].has_regions, above)]
