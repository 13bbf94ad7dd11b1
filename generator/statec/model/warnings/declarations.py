"""Warnings about declarations: unused ones, constants that vary, and watched structs."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator

from statec.diagnostics import Span
from statec.model.c_types import core_words, may_be_struct, typedef_name
from statec.model.machine import Machine, Trigger
from statec.model.warnings.code import field_name, is_spelled_as_macro, is_varying_call, written
from statec.syntax import c_ast as c
from statec.syntax.c_ast import without_parentheses
from statec.syntax.c_printer import expression_text
from statec.syntax.problems import Problems, quoted

_GLOBALS = (c.Binding.INPUT, c.Binding.DATA, c.Binding.CALL, c.Binding.FUNCTION)
_VARIABLE = re.compile(r"(?!k[A-Z])_*[a-z]")  # not an enumerator's `Red` or `kRed`


def warn_unused(machine: Machine, nodes: list[c.Node], problems: Problems) -> None:
    names = {n.text for n in nodes if isinstance(n, c.Name) and n.binding in _GLOBALS}
    events = {n.event for n in nodes if isinstance(n, c.Post)}
    events.update(event for state in machine.states.values() for event in state.defer)
    for t in machine.transitions:
        if t.trigger in (Trigger.ON, Trigger.CHANGED):
            (events if t.trigger is Trigger.ON else names).update(t.subjects)
        names.add(t.timer or "")
    names.update(machine.children)
    if machine.saving:
        names.update(field.name for field in machine.fields if field in machine.saving.fields)
    # Code that is handed `self` can use any field.
    if any(isinstance(n, c.Name) and n.text == "self" for n in nodes):
        names.update(field.name for field in machine.fields)
    # A host call is handed `self` too, and may use the fields that hold the host's objects.
    if any(call.name in names for call in machine.calls):
        names.update(field.name for field in machine.fields if _may_be_for_the_host(field.type))
    for noun, declared, used in (
        ("input", machine.inputs, names),
        ("data field", machine.data, names),
        ("call", machine.calls, names),
        ("event", machine.events, events),
        ("function", [each.signature for each in machine.functions.values()], names),
    ):
        for item in declared:
            if item.name not in used:
                message = f"the {noun} `{item.name}` is never used"
                help = "remove it; if only the host needs it, add `# statec: allow unused`"
                problems.warning("unused", item.span, message, help)
    for span, message, help in _unused_parts(machine, nodes):
        problems.warning("unused", span, message, help)


def _unused_parts(machine: Machine, nodes: list[c.Node]) -> Iterator[tuple[Span, str, str]]:
    """The unused declarations that are private, so that the host cannot be using them."""
    read = {(n.owner, n.text) for n in nodes if isinstance(n, c.Name) and n.owner}
    for state in machine.inner_states:
        for field in (field for field in state.data if (state.name, field.name) not in read):
            yield field.span, f"the data field `{field.name}` is never used", "remove it"
    started = {(n.owner, n.timer) for n in nodes if isinstance(n, c.SetTimer) and n.amount}
    for timer in (t for t in machine.timers.values() if (t.owner, t.name) not in started):
        help = f"write `start {timer.name}(1s)` in an action, or remove it"
        yield timer.span, f"the timer `{timer.name}` is never started", help
    run = {name for state in machine.states.values() for name in state.run}
    for child in (child for child in machine.children.values() if child.name not in run):
        help = f"give a state `run: {child.name}`, or remove it"
        yield child.span, f"the child `{child.name}` is never run", help
    for state in (s for s in machine.states.values() if s.resume and not machine.saving):
        help = "it runs when a save is loaded; add `save: true`, or remove it"
        yield state.resume[0].span, "`resume` never runs", help
    posted = {node.event for node in nodes if isinstance(node, c.Post)}
    for event in (event for event in machine.internal if event.name not in posted):
        help = f"write `raise {event.name}` in an action, or remove it"
        yield event.span, f"the internal event `{event.name}` is never raised or sent", help
    with_actions = {phase for state in machine.states.values() for phase in state.phases}
    with_actions.update(p.name for child in machine.children.values() for p in child.machine.phases)
    for phase in (phase for phase in machine.phases if phase.name not in with_actions):
        help = f"give a state `phase: {{{phase.name}: ...}}`, or remove it"
        yield phase.span, f"the phase `{phase.name}` has no actions", help


def _may_be_for_the_host(ctype: c.CType) -> bool:
    """A pointer, a struct, or a type from the host's headers."""
    return bool(ctype.pointer) or may_be_struct(ctype)


def warn_varying_constants(machine: Machine, nodes: list[c.Node], problems: Problems) -> None:
    """A constant is a macro, so it is evaluated at each use."""
    if not machine.constants or not machine.externs:
        return
    assigned = {target.text for node in nodes if isinstance(target := written(node), c.Name)}
    fixed = _fixed_names(machine, nodes)
    named = {n for n in machine.externs if _VARIABLE.match(n) and not is_spelled_as_macro(n)}
    variables = (named - fixed) | assigned
    for constant in machine.constants:
        ctype, value = constant.type, constant.initial
        # An array or a struct in braces is a real `static const`.
        if value is None or ctype.dimensions or isinstance(value, c.Braces):
            continue
        # A pointer may be given an array's name, and an enum an enumerator.
        is_in_doubt = ctype.pointer or core_words(ctype)[0] == "enum" or constant.name in fixed
        # A typedef may be of either kind.
        is_named = typedef_name(ctype) and isinstance(without_parentheses(value), c.Name)
        if part := _varying_part(
            _operands(constant, value), assigned if is_in_doubt or is_named else variables
        ):
            verb = "calls" if isinstance(part, c.Call) else "reads"
            text = quoted(expression_text(part))
            message = f"the constant `{constant.name}` {verb} {text} again at each use"
            help = "to evaluate it once, in `init`, move it to `data`"
            problems.warning("varying-constant", constant.span, message, help)


def _fixed_names(machine: Machine, nodes: list[c.Node]) -> set[str]:
    """Names that the spec calls, or uses where C takes only a constant."""
    places = [size for field in machine.fields for size in field.type.dimensions]
    for node in nodes:
        if isinstance(node, c.SwitchCase):
            places += node.labels
        elif isinstance(node, c.Call) and isinstance(node.function, c.Name):
            places.append(node.function)
    return {n.text for place in places if place for n in place.walk() if isinstance(n, c.Name)}


def _operands(constant: c.Variable, value: c.Expr) -> list[c.Node]:
    """`Vec UP = vec(0, 1)` only builds a value from its arguments."""
    if may_be_struct(constant.type) and isinstance(value, c.Call) and value.arguments:
        return list(value.arguments)
    return [value]


def _varying_part(pending: list[c.Node], variables: Container[str]) -> c.Expr | None:
    while pending:
        match node := pending.pop():
            case c.Unary(op="sizeof" | "&") | c.Call(function=c.Name(binding=c.Binding.BUILTIN)):
                pass
            case c.Call() if not is_varying_call(node) or _has_fixed_arguments(node):
                pending += node.arguments
            case c.Call() | c.Member(op="->") | c.Unary(op="*"):
                return node
            case c.Name(binding=c.Binding.EXTERN) if node.text in variables:
                return node
            case _:
                pending += node.children()
    return None


def _has_fixed_arguments(call: c.Call) -> bool:
    """`htons(80)` and `rgb(255, 0, 0)` seem only to compute from their arguments."""
    names = (n for argument in call.arguments for n in argument.walk() if isinstance(n, c.Name))
    fixed = (c.Binding.CONSTANT, c.Binding.BUILTIN)
    return bool(call.arguments) and all(name.binding in fixed for name in names)


def warn_watched_structs(machine: Machine, nodes: list[c.Node], problems: Problems) -> None:
    watched = {f.name: name for f in machine.watched if (name := typedef_name(f.type))}
    structs = _struct_typedefs(machine, nodes) if watched else {}
    for field, typedef in watched.items():
        if typedef in structs:
            message = f"`changed` needs a scalar, and `{field}` is a `{typedef}`, which is not one"
            help = "watch a scalar field instead, such as a count that goes up with each change"
            other = (structs[typedef], f"this uses a `{typedef}` as a struct")
            problems.warning("changed-struct", machine.watchers[field].span, message, help, other)


def _struct_typedefs(machine: Machine, nodes: list[c.Node]) -> dict[str, Span]:
    """Typedefs that the spec uses as structs, each with a place that shows it."""
    declared = {v.name: v.type for v in (*machine.constants, *machine.fields)}
    found: dict[str, Span] = {}
    for node in nodes:
        ctype = None
        match node:
            case c.Member(op="."):
                owner = without_parentheses(node.owner)
                if isinstance(owner, c.Name) and owner.binding is c.Binding.CONSTANT:
                    ctype = declared[owner.text]
                else:
                    ctype = declared.get(field_name(owner) or "")
            case c.Variable(initial=c.Braces(items=items)) | c.Cast(operand=c.Braces(items=items)):
                if len(items) > 1 or any(isinstance(item, c.Designated) for item in items):
                    ctype = node.type
        if ctype and not ctype.dimensions and (typedef := typedef_name(ctype)):
            found.setdefault(typedef, node.span)
    return found
