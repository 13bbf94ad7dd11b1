"""Child machines: declaring them, what a parent may do with one, and where one can run."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise

from statec.diagnostics import Span
from statec.model.machine import Child, Effect, Machine, Signature, State, Transition
from statec.model.names import Symbol, SymbolTable
from statec.model.reachability import reachable
from statec.model.uses import check_argument_count
from statec.syntax import c_ast as c
from statec.syntax.c_printer import Printer
from statec.syntax.c_words import pascal
from statec.syntax.problems import Problems
from statec.syntax.tree_reader import TreeReader
from statec.syntax.yaml_nodes import Node, Scalar

# Reads the spec that a path names. It reports why, if there is no sound machine there.
ChildReader = Callable[[Scalar], Machine | None]

_PARTS = ("input", "data", "show")


def declare_children(
    node: Node | None, read: ChildReader, tree: TreeReader, names: SymbolTable
) -> Iterator[c.Variable]:
    """Each child is also a data field, of its own machine's type."""
    for name, entry in tree.mapping(node, "`machines`").items():
        span, noun = entry.key.span, "a child machine"
        path = tree.scalar(entry.value, "a child machine's file")
        machine = read(path) if path and names.check_spelling(span, name, noun) else None
        if machine is None:
            names.excuse(name)
            continue
        names.check_free(span, name, noun)
        if machine.clock.tick != names.clock.tick or machine.clock.c_type != names.clock.c_type:
            message = f"`{name}` has `clock: {machine.clock.value}`, and this machine has another"
            help = f"the clocks must agree: give both `clock: {names.clock.value}`"
            tree.problems.error(entry.value.span, message, help)
        field = c.Variable(span, c.CType(span, pascal(machine.name)), name)
        if names.declare(name, Symbol(span, noun, c.Binding.DATA, field)):
            names.children[name] = Child(span, name, machine)
            yield field


def child_of(node: c.Expr, names: SymbolTable) -> Child | None:
    if isinstance(node, c.Name) and node.binding is c.Binding.DATA:
        return names.children.get(node.text)
    return None


def check_member(node: c.Member, names: SymbolTable) -> None:
    """A parent may use only a child's `input`, `data` and `show`, as a host may."""
    if (child := child_of(node.owner, names)) and node.name not in _PARTS:
        help = f"a parent can use `{child.name}.input`, `.data` and `.show`, and call its events"
        if part := next((p for p in _PARTS if node.name in _fields(child.machine, p)), None):
            help = f"write `{child.name}.{part}.{node.name}`"
        elif any(event.name == node.name for event in child.machine.events):
            help = f"write `{child.name}.{node.name}(...)`"
        names.problems.error(node.span, f"`{child.name}` has no member `{node.name}`", help)
    match node.owner:
        case c.Member(owner=owner, name=name) if name in _PARTS and (
            child := child_of(owner, names)
        ):
            _find_field(node.span, child, name, node.name, names.problems)


def watched_field(path: Scalar, names: SymbolTable) -> c.Variable | None:
    """The field of `changed: gun.data.shots`, under that whole name."""
    name, *rest = path.text.split(".")
    child = names.children[name]
    if len(rest) != 2 or rest[0] not in _PARTS:
        help = f"write `{name}.data.FIELD`, `{name}.input.FIELD` or `{name}.show.FLAG`"
        names.problems.error(path.span, "`changed` needs the path of one field of the child", help)
        return None
    field = _find_field(path.span, child, rest[0], rest[1], names.problems)
    return field and replace(field, name=path.text, initial=None)


def _fields(machine: Machine, part: str) -> dict[str, c.Variable]:
    if part == "show":
        flags = machine.show_flags.items()
        return {flag: c.Variable(span, c.CType(span, "bool"), flag) for flag, span in flags}
    return {field.name: field for field in (machine.inputs if part == "input" else machine.data)}


def _find_field(
    span: Span, child: Child, part: str, name: str, problems: Problems
) -> c.Variable | None:
    fields = _fields(child.machine, part)
    if name not in fields:
        help = f"`{child.name}.{part}` has: {', '.join(fields) or 'nothing'}"
        problems.unknown(span, f"member of `{child.name}.{part}`:", name, fields, help)
    return fields.get(name)


def child_call(child: Child, member: c.Member, call: c.Call, problems: Problems) -> c.ChildCall:
    """`gun.trigger()`, or `gun.init()`. The arguments are resolved already."""
    events = {event.name: event for event in child.machine.events}
    known = {"init": Signature(child.span, "init", ())} | events
    if member.name in known:
        check_argument_count(call, known[member.name], problems)
    elif member.name in ("start", "stop", "update"):
        help = f"list `{child.name}` under a state's `run`"
        problems.error(member.span, f"a parent cannot call `{member.name}` itself", help)
    else:
        help = f"a parent can call: {', '.join(known)}"
        problems.unknown(member.span, f"event of `{child.name}`:", member.name, known, help)
    event = member.name if member.name in events else None
    return c.ChildCall(member.span, child.name, event, call.arguments)


def child_state(span: Span, text: str, names: SymbolTable) -> c.InState:
    """`in(gun.Loaded)`, or `in(gun.barrel.Hot)` for a child's child."""
    words, children, path = text.split("."), names.children, list[str]()
    while words[1:] and words[0] in children:
        path.append(words.pop(0))
        machine = children[path[-1]].machine
        children = dict(machine.children)
    tail, child = ".".join(words), ".".join(path)
    matches = [s.name for s in machine.inner_states if s.path[-len(words) :] == tuple(words)]
    if tail not in machine.states and len(matches) > 1:
        help = "write " + " or ".join(f"`{child}.{name}`" for name in matches)
        names.problems.error(span, f"`{text}` can mean {len(matches)} states", help)
    elif not matches:
        known = [f"{child}.{state.name}" for state in machine.inner_states]
        names.problems.unknown(span, "state", text, known)
    return c.InState(span, matches[0] if len(matches) == 1 else tail, child=child)


def check_children(machine: Machine, problems: Problems) -> None:
    for child in machine.children.values():
        runners = [state for state in machine.states.values() if child.name in state.run]
        _check_one_runner(machine, child, runners, problems)
        _check_phases(machine, child, problems)
        _check_init_is_of_stopped(machine, child, problems)
        for push in (t for t in machine.transitions if t.suspend and runners):
            _check_not_run_while_suspended(machine, child, runners, push, problems)
        if twin := machine.states.get(child.name):
            message = f"`{child.name}` names both a child machine and a state"
            problems.error(twin.span, message, "rename one of them", (child.span, "the child"))


def _check_one_runner(
    machine: Machine, child: Child, runners: list[State], problems: Problems
) -> None:
    # In preorder, if any two can be active together then two neighbours can.
    for first, second in pairwise(runners):
        if machine.can_be_active_together(first.name, second.name):
            message = f"two states that run `{child.name}` can be active together"
            help = "keep one `run`, or declare a second child from the same file"
            problems.error(
                second.run[child.name], message, help, (first.run[child.name], "the other")
            )


def _check_init_is_of_stopped(machine: Machine, child: Child, problems: Problems) -> None:
    """Reports `child.init()` in an action during which the child is sure to be running."""
    runners: dict[str | None, Span] = {}  # the `run` on each state, or around it
    for state in machine.states.values():
        if not (run := state.run.get(child.name) or runners.get(state.parent)):
            continue
        runners[state.name] = run
        lists = [state.update, *state.phases.values()]
        lists += (t.actions for t in state.transitions if t.effect is Effect.STAY)
        if child.name not in state.run:
            lists += (state.enter, state.exit)
        for node in (node for actions in lists for action in actions for node in action.walk()):
            if isinstance(node, c.ChildCall) and (node.child, node.event) == (child.name, None):
                message = f"`{child.name}.init()` resets a stopped child, and here it is running"
                help = "call it in the `enter` or `exit` of the state that has the `run`"
                problems.error(node.span, message, help, (run, "it runs from here"))


def _check_phases(machine: Machine, child: Child, problems: Problems) -> None:
    def types(phase: Signature) -> str:
        return ", ".join(Printer().declaration(p.type) for p in phase.parameters)

    own = {phase.name: phase for phase in machine.phases}
    for phase in child.machine.phases:
        if phase.name in own and types(phase) != types(own[phase.name]):
            message = f"the phase `{phase.name}` of `{child.name}` takes other parameters"
            help = f"declare both as `{phase.name}({types(phase)})`, or rename one"
            problems.error(own[phase.name].span, message, help, (phase.span, "the child's"))


def _check_not_run_while_suspended(
    machine: Machine, child: Child, runners: list[State], push: Transition, problems: Problems
) -> None:
    """There is one child, so starting it again would lose the run that waits."""
    if not push.targets:
        return
    around = machine.lineage(push.targets[0])

    def can_wait(state: State) -> bool:
        if machine.is_inside(state.name, push.source):
            # A parent's push is taken not to fire again above its own target.
            return state.name not in around and push.targets[0] not in machine.lineage(state.name)
        return state.name in machine.lineage(push.source) and state.name not in around[1:]

    if waiting := next(filter(can_wait, runners), None):
        later = reachable(machine, push.targets, follows=lambda t: not t.clear)
        if again := next((state for state in later if child.name in state.run), None):
            message = f"`{child.name}` can be started again while `{waiting.name}` has it suspended"
            help = "come back with `pop: true`, or leave with `clear: true`"
            problems.error(again.run[child.name], message, help, (push.span, "suspended here"))
