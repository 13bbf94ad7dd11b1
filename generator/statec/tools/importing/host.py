"""The variables and functions that a chart's code uses, and the declarations that they get."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from statec.diagnostics import Span
from statec.model.externs import MATH_FUNCTIONS
from statec.model.names import OWN_NAMES
from statec.plan.names import snake
from statec.syntax.c_words import KEYWORDS, STANDARD_NAMES
from statec.tools.importing.chart import Chart, Declaration
from statec.tools.importing.findings import Findings, NoCFormError

STRING = "const char *"
# What a converted chart may use from each header.
LIBRARY = {
    "<math.h>": tuple(sorted(MATH_FUNCTIONS - {"abs", "labs", "log", "round"})),
    "<stdio.h>": ("printf", "fprintf", "puts", "stderr", "stdout"),
    "<stdlib.h>": ("abs", "labs", "rand"),
    "": ("statec_fault", "STATEC_FAULT_QUEUE_FULL"),
}
# Those of the headers, and of compilers, that would replace a field's name.
_MACROS = """
    stdin stdout errno EOF BUFSIZ FILENAME_MAX FOPEN_MAX TMP_MAX SEEK_CUR SEEK_END SEEK_SET
    NAN INFINITY HUGE_VAL M_E M_LN2 M_LN10 M_LOG2E M_LOG10E M_PI M_PI_2 M_PI_4 M_1_PI M_2_PI
    M_2_SQRTPI M_SQRT2 M_SQRT1_2 linux unix
"""
RESERVED = frozenset((*KEYWORDS, *STANDARD_NAMES, *OWN_NAMES, "in", *_MACROS.split()))
# A constant is spelled like the machine's own enumerators, so it keeps clear of them.
_CONSTANT = re.compile(r"(?!STATE_|EVENT_|NUM_|NO_STATE$)[A-Z][A-Z0-9]+(_[A-Z0-9]+)*")
_NARROW_FIRST = ("void", "bool", "int")


@dataclass(frozen=True)
class Variable:
    name: str
    span: Span
    type: str
    declaration: str = ""  # the chart's own; without one the type is a guess
    words: str = ""
    is_written: bool = False
    is_symbol: bool = False  # it is only ever passed, assigned or tested for equality


@dataclass(frozen=True)
class Function:
    name: str
    span: Span
    type: str  # of the result
    parameters: Sequence[str] = ()  # their types
    words: str = ""


class Host:
    def __init__(self) -> None:
        self.names: dict[str, Variable | Function] = {}
        self.library: set[str] = set()
        self._spellings: dict[str, str] = {}  # of functions, which C knows in snake case

    def add(self, uses: Iterable[Variable | Function]) -> None:
        """Takes all of them, or raises NoCFormError and takes none."""
        names: dict[str, Variable | Function] = {}
        spellings: dict[str, str] = {}
        for use in uses:
            if use.name in RESERVED or re.match("(?i)statec|_+$", use.name):
                raise NoCFormError(f"C has the name `{use.name}` already")
            known = names.get(use.name) or self.names.get(use.name)
            names[use.name] = _merged(known, use) if known else use
            if isinstance(use, Function):
                key = snake(use.name)
                other = self._spellings.get(key) or spellings.setdefault(key, use.name)
                if other != use.name:
                    raise NoCFormError(f"`{use.name}` and `{other}` would be one function in C")
        self.names |= names
        self._spellings |= spellings

    def declare(self, chart: Chart, findings: Findings) -> None:
        """Adds them to the chart. A type that the use leaves open is reported as a guess."""
        for header, names in LIBRARY.items():
            used = [name for name in names if name in self.library and name not in self.names]
            chart.externs += used
            chart.includes += [header] if used and header and header not in chart.includes else []
        for each in self.names.values():
            if isinstance(each, Function):
                home, text = chart.calls, _prototype(each)
                is_guess = each.type not in ("void", "bool")
            else:
                home = chart.data if each.is_written else chart.inputs
                text = each.declaration or declarator(each.type, each.name)
                is_guess = not each.declaration and each.type != "bool"
                if is_guess and each.is_symbol and _CONSTANT.fullmatch(each.name):
                    home, text = chart.constants, f"int {each.name} = {len(chart.constants) + 1}"
            home.append(Declaration(text, each.span, each.words))
            if is_guess:
                message = f"the chart does not declare `{each.name}`, so it becomes `{text}`"
                findings.warn("guessed", each.span, message)


def declarator(type_: str, name: str) -> str:
    return f"{type_}{name}" if type_.endswith("*") else f"{type_} {name}"


def common_type(first: str, second: str) -> str:
    """The type that holds both."""
    if first == second or "void" in (first, second):
        return second if first == "void" else first
    if "*" in first or "*" in second:
        raise NoCFormError(f"one value is both `{first}` and `{second}`")
    return max(first, second, key=_width)


def _width(type_: str) -> int:
    if type_ in _NARROW_FIRST:
        return _NARROW_FIRST.index(type_)
    if re.search(r"char|short|int(8|16)_t", type_):
        return _NARROW_FIRST.index("bool")
    return {"float": 4, "double": 5}.get(type_, 3)


def _merged(known: Variable | Function, use: Variable | Function) -> Variable | Function:
    if isinstance(known, Variable) and isinstance(use, Variable):
        return replace(
            known,
            type=known.type if known.declaration else common_type(known.type, use.type),
            is_written=known.is_written or use.is_written,
            is_symbol=known.is_symbol and use.is_symbol,
        )
    if isinstance(known, Variable) or isinstance(use, Variable):
        raise NoCFormError(f"`{use.name}` is both a variable and a function")
    if len(known.parameters) != len(use.parameters):
        raise NoCFormError(f"`{use.name}` is called with different numbers of arguments")
    parameters = list(map(common_type, known.parameters, use.parameters))
    return replace(known, type=common_type(known.type, use.type), parameters=parameters)


def _prototype(function: Function) -> str:
    is_single = len(function.parameters) == 1
    parameters = (
        declarator(type_, f"{'text' if type_ == STRING else 'value'}{'' if is_single else place}")
        for place, type_ in enumerate(function.parameters, 1)
    )
    return f"{declarator(function.type, function.name)}({', '.join(parameters)})"
