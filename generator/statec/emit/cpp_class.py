"""Prints STEM.hpp: a C++ class whose methods forward to the prototypes of the plan's interface."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from statec.cgen.text import INDENT, LINE_LENGTH, comment
from statec.cgen.wrapping import wrapped
from statec.diagnostics import refuse
from statec.emit.declarations import banner
from statec.emit.expressions import ExpressionPrinter
from statec.model.c_types import core_words, is_void
from statec.plan.interface import FOR_PARENT, Prototype, Role
from statec.plan.plan import Plan
from statec.syntax.c_ast import CType, Variable
from statec.syntax.c_words import KEYWORDS, STANDARD_NAMES, free_name
from statec.syntax.platform_names import MACRO_OWNERS
from statec.templating import render

_TEMPLATE = Path(__file__).parent / "templates" / "machine.hpp.j2"
_OWN_TYPES = re.compile(r"\b(Host|State|Calls)\b")  # in the class, they hide the user's
_RESERVED = frozenset({*KEYWORDS, *STANDARD_NAMES, *MACRO_OWNERS})


def emit_cpp_class(plan: Plan) -> dict[str, str]:
    """Raises SpecError if the spec includes a header of the same name."""
    machine, names = plan.machine, plan.names
    file_name = f"{machine.stem}.hpp"
    if f'"{file_name}"' in machine.includes:
        message = f"the output {file_name!r} is also a header that the spec includes"
        refuse(machine.span, message, "rename one of the two files")
    printer = _ClassPrinter(plan)
    calls = [prototype for prototype in plan.interface if prototype.role is Role.HOST]
    text = render(
        _TEMPLATE,
        banner="\n".join(banner(machine)),
        guard=f"{names.include_guard}PP",
        stem=machine.stem,
        names=names,
        name=printer.name,
        macro=names.private_constant("define_calls"),
        marker=_marker(plan),
        child_markers=sorted({_marker(each) for each in plan.family[1:] if each.machine.calls}),
        states=list(printer.enumerators()),
        groups=[member.name for member in plan.layout.public],
        sections=[lines for lines in printer.sections() if lines],
        expected=[printer.expected_method(call) for call in calls],
        forwarders=[line for call in calls for line in printer.forwarder(call)],
        definitions=[line for call in calls for line in printer.definition(call)],
    )
    return {file_name: text}


def _marker(plan: Plan) -> str:
    """A name that is declared twice, and so fails to compile, if a child's calls use the macro."""
    return plan.names.function("as_a_child_needs_its_calls_defined_as_c_functions")


class _ClassPrinter:
    def __init__(self, plan: Plan) -> None:
        self._plan, self._names = plan, plan.names
        self._declaration = ExpressionPrinter(plan).declaration
        self.name = plan.names.private_type("Machine")
        own = (self._method_name(each) for each in plan.interface if each.role is not Role.HOST)
        self._members = {*own, *(member.name for member in plan.layout.public), "machine", "host"}

    def enumerators(self) -> Iterator[str]:
        states = {
            self._names.state(state.name): state.name.replace(".", "_")
            for state in self._plan.machine.inner_states
        }
        taken = set(_RESERVED)
        for c_name, name in {self._names.no_state: "NoState", **states}.items():
            taken.add(enumerator := free_name(name, taken))
            yield f"{enumerator} = {c_name},"

    def sections(self) -> Iterator[list[str]]:
        for section in self._plan.interface.sections:
            methods = [p for p in section.prototypes if p.role not in (Role.HOST, *FOR_PARENT)]
            lines = _comment(section.doc) if methods else []
            for prototype in methods:
                lines += [*_comment(prototype.doc), *self._method(prototype)]
            yield lines

    def _method(self, prototype: Prototype) -> Iterable[str]:
        name, parameters = self._method_name(prototype), list(prototype.parameters)
        if prototype.role is Role.UPDATE_ALL:
            return self._update_all(prototype)
        owner = parameters.pop(0) if self._takes_self(prototype) else None
        declared, arguments = [], ["&machine_"] if owner else []
        for parameter in parameters:
            if prototype.role is Role.DISPATCH:
                declared.append(self._declare(replace(parameter.type, pointer="&"), parameter.name))
                arguments.append(f"&{parameter.name}")
            elif self._is_state(parameter.type):
                declared.append(f"State {parameter.name}")
                arguments.append(f"static_cast<::{self._names.state_type}>({parameter.name})")
            else:
                declared.append(self._declare(parameter.type, parameter.name))
                arguments.append(parameter.name)
        call, heading = (
            f"::{prototype.name}({', '.join(arguments)})",
            f"{name}({', '.join(declared)})",
        )
        if self._is_state(prototype.result):
            call, heading = f"static_cast<State>({call})", f"State {heading}"
        else:
            heading = self._declare(prototype.result, heading)
        if not owner:
            heading = f"static {heading}"
        elif "const" in owner.type.base.split():
            heading += " const"
        return _function(heading, _statement(prototype, call), depth=1)

    def _update_all(self, prototype: Prototype) -> Iterator[str]:
        """The C function needs an array of bare machines, which a Host with members is not."""
        dt = self._declare(prototype.parameters[-1].type, "dt")
        lines = f"""\
template <class Each> static void update_all(Each *hosts, size_t count, {dt})
{{
    if (count > 0 && sizeof(Each) == sizeof(::{self._names.type})) {{
        ::{prototype.name}(&hosts->{self.name}::machine(), count, dt);
        return;
    }}
    for (size_t i = 0; i < count; i++) {{
        hosts[i].{self.name}::update(dt);
    }}
}}"""
        return (part for line in lines.split("\n") for part in wrapped(INDENT + line))

    def expected_method(self, call: Prototype) -> str:
        heading = f"{self._call_name(call)}({self._list(call.parameters[1:])})"
        return self._declaration(call.result, heading)

    def forwarder(self, call: Prototype) -> Iterable[str]:
        machine, *own = call.parameters
        name, arguments = self._call_name(call), ", ".join(each.name for each in own)
        heading = self._declare(call.result, f"{name}({self._list(call.parameters)})")
        method = f"{self.name}::host({machine.name}).{name}({arguments})"
        return _function(f"static {heading}", _statement(call, method), depth=2)

    def definition(self, call: Prototype) -> Iterable[str]:
        heading = self._declare(call.result, f"{call.name}({self._list(call.parameters)})")
        arguments = ", ".join(each.name for each in call.parameters)
        forwarder = f"{self.name}<__VA_ARGS__>::Calls::{self._call_name(call)}({arguments})"
        return _function(f'extern "C" {heading}', _statement(call, forwarder), depth=1)

    def _method_name(self, prototype: Prototype) -> str:
        return prototype.name.removeprefix(f"{self._names.function()}_")

    def _call_name(self, call: Prototype) -> str:
        """Avoids the class's own methods, which would be called if the host forgot to define it."""
        is_taken = call.subject in self._members or call.subject in _RESERVED
        return self._method_name(call) if is_taken else call.subject

    def _takes_self(self, prototype: Prototype) -> bool:
        return any(first.name == self._names.free("self") for first in prototype.parameters[:1])

    def _is_state(self, ctype: CType) -> bool:
        is_plain = not ctype.pointer and not ctype.dimensions
        return is_plain and core_words(ctype) == [self._names.state_type]

    def _declare(self, ctype: CType, name: str) -> str:
        return self._declaration(replace(ctype, base=_OWN_TYPES.sub(r"::\1", ctype.base)), name)

    def _list(self, parameters: Iterable[Variable]) -> str:
        return ", ".join(self._declare(each.type, each.name) for each in parameters)


def _statement(prototype: Prototype, call: str) -> str:
    return f"{call};" if is_void(prototype.result) else f"return {call};"


def _function(heading: str, statement: str, depth: int) -> Iterable[str]:
    indent = INDENT * depth
    if len(line := f"{indent}{heading} {{ {statement} }}") <= LINE_LENGTH - len(" \\"):
        return [line]
    body = wrapped(indent + INDENT + statement)
    return [*wrapped(indent + heading), f"{indent}{{", *body, f"{indent}}}"]


def _comment(text: str) -> list[str]:
    return [INDENT + line for line in comment(text, len(INDENT))] if text else []
