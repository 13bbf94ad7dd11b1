"""Finds the states whose code depends on a value that the search does not choose.

Such a value might open a way out, so no trap is claimed where one of these states can follow.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from statec.model.machine import ROOT, State, Trigger
from statec.syntax import c_ast as c
from statec.syntax.c_ast import without_parentheses
from statec.syntax.c_printer import expression_text
from statec.tools.family import owner_of
from statec.tools.search.build import Version
from statec.tools.search.outside import (
    array_ranks,
    extern_calls,
    extern_results,
    externs_read,
    filling_calls,
)
from statec.tools.search.problem import HostValue, Problem
from statec.tools.search.samples import Samples, condition_of
from statec.tools.spec_code import (
    data_by_name,
    function_of,
    nodes_of,
    root_of,
    written_by,
)

_NOT_OWN = (c.Binding.EXTERN, c.Binding.INPUT)
_VARIABLES = (c.Binding.DATA, c.Binding.STATE_DATA, c.Binding.LOCAL, c.Binding.PARAMETER)
_EFFECTS = (c.Post, c.SetTimer, c.ChildCall, c.Declare, c.Return, c.Jump)


def reads_outside(version: Version) -> bool:
    """Whether the machine gets any value from `extern` code, or through a pointer that it lends."""
    machine = version.subject.machine
    variables = externs_read(machine) & version.externs.varying
    return bool(variables or extern_results(machine) or filling_calls(machine))


def unchosen_by_state(problem: Problem) -> dict[str, list[str]]:
    """For each state that depends on any, their names. Its code runs only in a step that enters
    it or that starts with it active."""
    machine, finder = problem.machines[0], _Finder(problem)
    suspends = any(t.suspend for t in machine.transitions)
    found: dict[str, list[str]] = {}
    for state in machine.states.values():
        if names := list(finder.of_state(state)):
            # A suspended state runs code while it is not active, and a child's start enters only
            # the states inside it.
            inside = state.children if state.name in machine.children else ()
            for name in (ROOT,) if suspends else (state.name, *inside):
                found.setdefault(name, []).extend(names)
    return found


class _Finder:
    def __init__(self, problem: Problem) -> None:
        version = problem.versions[0]
        self._machine = machine = version.subject.machine
        self._problem = problem
        self._externs = version.externs
        self._samples = Samples(problem)
        self._constants = {each.name: each for each in machine.constants}
        self._ranks = array_ranks(machine)
        self._ranks |= {name: len(k.type.dimensions) for name, k in self._constants.items()}
        self._extern_calls = {call: name for name, call in extern_calls(machine)}
        self._filling_calls = filling_calls(machine)
        self._inputs = {each.name: each for each in problem.inputs}
        self._parameters = [p for action in problem.actions for p in action.parameters]
        self._timer_owners = [t.source for t in machine.transitions if t.duration]
        self._timer_owners += (timer.owner for timer in machine.timers.values())

        given = {each.field for each in version.given}
        numbers = {name for name, each in self._inputs.items() if _is_numeric(each)}
        self._unvaried_inputs = {
            root_of(field.name, machine)
            for field in version.subject.fields
            if field.group == "input" and field.name not in numbers
            if not (field.name in given and field.vtype.kind.is_number)
        }
        self._pointers = {each.name for each in data_by_name(machine).values() if each.type.pointer}

    def of_state(self, state: State) -> Iterator[str]:
        code: list[c.Node | None] = [each.initial for each in state.data]
        code += (*state.enter, *state.update, *state.exit)
        code += state.initial.actions if state.initial else ()
        for history in self._machine.histories.values():
            code += history.default.actions if history.parent == state.name else ()
        for phase, actions in state.phases.items():
            if phase not in self._problem.unrun_phases:
                code += actions
            elif any(map(self._changes_machine, actions)):
                yield phase
        for t in state.transitions:
            code += (t.condition, t.guard)
            if t.duration and isinstance(t.duration.amount, c.Expr):
                code.append(t.duration.amount)
                yield from self._in_duration(t.duration.amount, state.name)
            code += t.actions
            if t.trigger is Trigger.CHANGED:
                yield from self._unvaried_inputs.intersection(t.subjects)
            for condition in filter(None, (t.condition, t.guard)):
                yield from self._samples.deciding(condition)
        yield from self._in_code(filter(None, code))

    def _in_duration(self, amount: c.Expr, owner: str) -> Iterator[str]:
        """An untried length could change which of two timers expires first."""
        machine = self._machine
        together = sum(
            machine.can_be_active_together(owner, other)
            or owner_of(machine, owner) != owner_of(machine, other)
            for other in self._timer_owners
        )
        if together > 1:  # it counts the timer itself
            yield from self._samples.feeding(amount)

    def _in_code(self, code: Iterable[c.Node]) -> Iterator[str]:
        pending, seen = list(code)[::-1], set()
        while pending:
            node = pending.pop()
            if node in seen or (isinstance(node, c.Stmt) and not self._changes_machine(node)):
                continue
            seen.add(node)
            if condition := condition_of(node):
                yield from self._samples.deciding(condition)
            if isinstance(node, c.SetTimer) and node.amount:
                yield from self._in_duration(node.amount, node.owner)
            if name := self._source(node):
                yield name
            elif not self._is_varied_member(node):
                pending += reversed(list(self._parts(node)))

    def _parts(self, node: c.Node) -> Iterator[c.Node]:
        """What decides the node's value."""
        match node:
            case c.Name(binding=c.Binding.CONSTANT):
                yield from filter(None, [self._constants[node.text].initial])
            case c.Call(function=c.Name()):
                yield from node.arguments
                if name := function_of(node):
                    yield from self._machine.functions[name].body
            case _:
                yield from node.children()

    def _source(self, node: c.Node) -> str | None:
        """The name of the unchosen value that this node itself reads, if any."""
        match node:
            case c.Call() if node in self._extern_calls or node in self._filling_calls:
                return self._extern_calls.get(node) or self._filling_calls[node]
            case c.Call(function=c.Name(text=name, binding=c.Binding.CALL)):
                is_unchosen = not _is_numeric(self._problem.calls[name])
            case c.Name(text=name, binding=c.Binding.EXTERN):
                is_unchosen = name in self._externs.varying
            case (
                c.Name(text=name, binding=c.Binding.INPUT)
                | c.Member(owner=c.Member(owner=c.Name(text="self"), name="input"), name=name)
            ):
                is_unchosen = name in self._unvaried_inputs
            case c.Name(text=name, binding=c.Binding.DATA | c.Binding.STATE_DATA):
                is_unchosen = name in self._pointers
            case c.Name(binding=c.Binding.PARAMETER):
                own = (p for p in self._parameters if p.name.endswith(f".{node.text}"))
                return next((p.name for p in own if not _is_numeric(p)), None)
            case c.Member(owner=c.Name(text="self")):
                return None
            case c.Member(op="->") | c.Index() | c.Unary(op="*") if not self._is_element(node):
                return expression_text(node)
            case _:
                return None
        return name if is_unchosen else None

    def _is_element(self, node: c.Node, depth: int = 0) -> bool:
        """Whether it lies in an array, and not behind a pointer."""
        match node:
            case c.Index(array=inner) | c.Unary(op="*", operand=inner):
                return self._is_element(without_parentheses(inner), depth + 1)
            case c.Name(binding=c.Binding.EXTERN):
                return True  # judged by its own name
            case c.Name(text=name) | c.Member(owner=c.Member(owner=c.Name(text="self")), name=name):
                return depth <= self._ranks.get(name, 0)
        return False

    def _is_varied_member(self, node: c.Node) -> bool:
        return isinstance(node, c.Member) and expression_text(node) in self._inputs

    def _changes_machine(self, statement: c.Node) -> bool:
        """False for code that only shows something, such as `blink(rand())`."""
        for node in nodes_of(self._machine.with_functions([statement])):
            if isinstance(node, _EFFECTS) or node in self._filling_calls or self._may_assign(node):
                return True
            if place := written_by(node):
                root = next((each for each in place.walk() if isinstance(each, c.Name)), None)
                if root and root.binding not in _NOT_OWN:
                    return True
        return False

    def _may_assign(self, node: c.Node) -> bool:
        """Whether it is a macro that can reach one of the machine's variables."""
        match node:
            case c.Name(text=name, binding=c.Binding.EXTERN):
                return name in self._externs.use_self
            case c.Call(function=c.Name(text=name)) if name in self._externs.use_arguments:
                names = (each for each in nodes_of(node.arguments) if isinstance(each, c.Name))
                return any(each.binding in _VARIABLES or each.text == "self" for each in names)
        return False


def _is_numeric(value: HostValue) -> bool:
    return all(isinstance(each, int | float) for each in value.domain)
