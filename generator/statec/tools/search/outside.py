"""What a spec's C does beyond the machine's own struct: writes, and calls of `extern` names."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from statec.model.machine import Machine
from statec.syntax import c_ast as c
from statec.syntax.c_ast import without_parentheses
from statec.syntax.c_printer import expression_text
from statec.tools.spec_code import COPYING, in_spec_order, written_by

# Standard functions that keep no state, and touch only their arguments.
_SELF_CONTAINED = re.compile(
    r"(a?(sin|cos|tan)h?|atan2|exp2?|log(2|10)?|pow|sqrt|cbrt|hypot|fabs|floor|ceil|l?l?round"
    r"|trunc|fmod|fmin|fmax|copysign)[fl]?|l?l?abs|is(nan|inf|finite)|signbit|ato(i|l|f)"
    r"|is(alnum|alpha|digit|xdigit|lower|upper|print|punct|space)|to(lower|upper)"
    r"|str(n?cmp|len|r?chr|str)|memcmp|assert"
)
_NOT_EXTERN = (c.Binding.CALL, c.Binding.FUNCTION, c.Binding.BUILTIN)
_LASTING = (*c.FIELD_BINDINGS, c.Binding.EXTERN)  # the variables that outlive a step


def extern_calls(machine: Machine) -> Iterator[tuple[str, c.Call]]:
    """The calls of `extern` functions that may keep state or have an effect, in spec order."""
    calls = (node for node in machine.nodes if isinstance(node, c.Call))
    for call in in_spec_order(calls):
        if isinstance(call.function, c.Name) and call.function.binding in _NOT_EXTERN:
            continue
        name = expression_text(call.function)
        if not (is_self_contained(call) or COPYING.fullmatch(name)):
            yield name, call


def extern_results(machine: Machine) -> list[str]:
    """The `extern` functions among `extern_calls` whose result is used."""
    unused = set(map(call_statement, machine.nodes))
    return [name for name, call in extern_calls(machine) if call not in unused]


def call_statement(node: object) -> c.Call | None:
    """The call, if the node is a statement that only makes that call."""
    match node:
        case c.Evaluate(expression=c.Cast(operand=c.Call() as call) | (c.Call() as call)):
            return call
    return None


def is_self_contained(call: c.Call) -> bool:
    return bool(_SELF_CONTAINED.fullmatch(expression_text(call.function)))


def outside_writes(machine: Machine) -> dict[str, tuple[c.Expr, bool]]:
    """The places outside the machine that it writes, each with whether its address is fixed."""
    nodes = machine.nodes
    targets = [target for node in nodes if (target := written_by(node))]
    ranks = array_ranks(machine)
    paths = {_path(target) or expression_text(target) for target in targets}
    writes = {}
    for target in in_spec_order(targets):
        if is_outside(target, ranks):
            path = _path(target)
            is_fixed = path and not any(re.match(rf"{re.escape(p)}\W", path) for p in paths)
            writes[path or expression_text(target)] = (target, bool(is_fixed))
    return writes


def array_ranks(machine: Machine) -> dict[str, int]:
    """The number of dimensions of each field and local."""
    own = (field for state in machine.inner_states for field in state.data)
    local = (node for node in machine.nodes if isinstance(node, c.Variable))
    return {each.name: len(each.type.dimensions) for each in (*machine.fields, *own, *local)}


def externs_read(machine: Machine) -> set[str]:
    """The `extern` names whose value is used, other than to call, change or hand it to the host."""
    unread: set[c.Node] = set()
    for node in machine.nodes:
        match node:
            case c.Evaluate(expression=each) if place := written_by(each):
                while isinstance(place, c.Member | c.Index):
                    place = place.owner if isinstance(place, c.Member) else place.array
                unread.add(place)
            case c.Call(function=c.Name(binding=c.Binding.CALL)):
                unread.update(node.arguments)
            case c.Call():
                unread.add(node.function)
    names = (node for node in machine.nodes if isinstance(node, c.Name) and node not in unread)
    return {name.text for name in names if name.binding is c.Binding.EXTERN}


def filling_calls(machine: Machine) -> dict[c.Call, str]:
    """The calls that may write to a variable through an argument, each with its name."""
    ranks = array_ranks(machine)
    prototypes = {call.name: call.parameters for call in machine.calls}
    found = [(call, name, each) for name, call in extern_calls(machine) for each in call.arguments]
    for node in machine.nodes:
        match node:
            case c.Call(function=c.Name(text=name, binding=c.Binding.CALL)):
                pairs = zip(prototypes[name], node.arguments, strict=False)
                found += [(node, name, each) for p, each in pairs if can_be_filled(p)]
    return {call: name for call, name, argument in found if _is_address(argument, ranks)}


def can_be_filled(parameter: c.Variable) -> bool:
    """Whether the function that has this parameter may write through it."""
    ctype = parameter.type
    return bool(ctype.pointer or ctype.dimensions) and "const" not in ctype.base.split()


def _is_address(node: c.Expr, ranks: Mapping[str, int]) -> bool:
    """Whether it points into one of the machine's variables."""
    match without_parentheses(node):
        case c.Name(text="self"):
            return True
        case c.Unary(op="&", operand=place):
            return not is_outside(place, ranks)
        case c.Cast(operand=whole) | c.Binary(op="+", left=whole):
            return _is_address(whole, ranks)
    return _rank(node, ranks) > 0 and not is_outside(node, ranks)


def is_outside(place: c.Expr, ranks: Mapping[str, int]) -> bool:
    """Whether a place lies outside the machine's struct and its locals."""
    match without_parentheses(place):
        case c.Name(binding=binding):
            return binding is c.Binding.EXTERN
        case c.Member(owner=c.Name(text="self")):
            return False
        case c.Member(op=".", owner=whole):
            return is_outside(whole, ranks)
        case c.Index(array=whole) | c.Unary(op="*", operand=whole):
            return _rank(whole, ranks) < 1 or is_outside(whole, ranks)
    return True


def _rank(node: c.Expr, ranks: Mapping[str, int]) -> int:
    """How many array dimensions it has. A struct's member counts as an array, unless an input's."""
    match without_parentheses(node):
        case c.Name(binding=c.Binding.PARAMETER):
            return 0
        case c.Name(text=name) | c.Member(owner=c.Member(owner=c.Name(text="self")), name=name):
            return ranks.get(name, 0)
        case c.Index(array=array):
            return _rank(array, ranks) - (not isinstance(array, c.Member))
        case c.Member() as member:
            names = (each for each in member.walk() if isinstance(each, c.Name))
            return int(all(name.binding is not c.Binding.INPUT for name in names))
    return 0


def _path(node: c.Expr) -> str | None:
    """The harness's name for the place, or None if a variable decides which place it is."""
    match without_parentheses(node):
        case c.Name(text=name, binding=binding) if binding in _LASTING:
            return name
        case c.Member(owner=c.Member(owner=c.Name(text="self")), name=name):
            return name
        case c.Member(owner=whole, op=op, name=name):
            step = op + name
        case c.Unary(op="*", operand=whole):
            step = "[0]"
        case c.Index(array=whole, subscript=c.Literal(text=i)) if re.fullmatch(r"0|[1-9]\d{,8}", i):
            step = f"[{i}]"
        case _:
            return None
    return (start := _path(whole)) and start + step


def own_pointees(machine: Machine) -> dict[tuple[str, int], bool]:
    """For each argument of a host call: is it always `&` of a field, or of a part of one?"""
    ranks = {variable.name: len(variable.type.dimensions) for variable in machine.fields}
    found: dict[tuple[str, int], bool] = {}
    for node in machine.nodes:
        match node:
            case c.Call(function=c.Name(text=name, binding=c.Binding.CALL)):
                for position, argument in enumerate(node.arguments):
                    is_own = _is_own_address(argument, ranks)
                    found[name, position] = found.get((name, position), True) and is_own
    return found


def _is_own_address(node: c.Expr, ranks: Mapping[str, int]) -> bool:
    match without_parentheses(node):
        case c.Unary(op="&", operand=place):
            return bool(_path(place)) and not is_outside(place, ranks)
    return False
