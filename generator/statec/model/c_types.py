"""What can be told about a C type without reading the user's headers."""

from __future__ import annotations

from dataclasses import replace

from statec.model.names import SymbolTable
from statec.syntax import c_ast as c
from statec.syntax import c_words as words

_INTEGER_SIZES = ("", "short", "long", "long long")
_KEYWORD_TYPES = {
    tuple(sorted(spelling.split()))
    for spelling in (
        *("void", "bool", "_Bool", "float", "double", "long double"),
        *(
            f"{sign} {kind}"
            for sign in ("", "signed", "unsigned")
            for kind in ("char", *_INTEGER_SIZES, *(f"{size} int" for size in _INTEGER_SIZES))
        ),
    )
}
_WHOLE_TYPES = {"bool", "char", "short", "int", "long", "signed", "unsigned", "size_t", "enum"}
_FOREIGN_TYPES = {"string": "const char *", "str": "const char *", "boolean": "bool"}


def core_words(ctype: c.CType) -> list[str]:
    return [word for word in ctype.base.split() if word not in words.MODIFIERS]


def is_void(ctype: c.CType) -> bool:
    return not ctype.pointer and core_words(ctype) == ["void"]


def is_const(ctype: c.CType) -> bool:
    """Whether the variable itself is const, whatever it points at."""
    return "const" in (ctype.pointer.rpartition("*")[2] if ctype.pointer else ctype.base).split()


def without_const(ctype: c.CType) -> c.CType:
    if not ctype.pointer:
        return replace(ctype, base=without_word(ctype.base, "const"))
    outer, star, qualifiers = ctype.pointer.rpartition("*")
    return replace(ctype, pointer=outer + star + without_word(qualifiers, "const"))


def without_word(text: str, unwanted: str) -> str:
    return " ".join(word for word in text.split() if word != unwanted)


def with_size(variable: c.Variable) -> c.Variable:
    """An array takes a missing size from its initial value, as a struct's member cannot."""
    sizes, value = variable.type.dimensions, variable.initial
    size: c.Expr
    if not sizes or sizes[0] is not None:
        return variable
    if isinstance(value, c.Literal) and value.text.startswith('"'):
        size = c.Unary(value.span, "sizeof", value)
    elif isinstance(value, c.Braces) and _has_one_item_each(value, variable.type):
        size = c.Literal(value.span, str(len(value.items)))
    else:
        return variable
    return replace(variable, type=replace(variable.type, dimensions=(size, *sizes[1:])))


def _has_one_item_each(value: c.Braces, array: c.CType) -> bool:
    """False if omitted braces or a designator could hide the number of elements."""
    is_basic = core_words(array)[0] in words.TYPE_KEYWORDS | words.STANDARD_TYPES
    if len(array.dimensions) > 1 or not (is_basic or array.pointer):
        return all(isinstance(item, c.Braces) for item in value.items)
    strings = (i for i in value.items if isinstance(i, c.Literal) and i.text.endswith('"'))
    has_designator = any(isinstance(item, c.Designated) for item in value.items)
    return not has_designator and (bool(array.pointer) or not any(strings))


def may_be_scalar(ctype: c.CType) -> bool:
    is_record = not ctype.pointer and core_words(ctype)[0] in ("struct", "union")
    return not ctype.dimensions and not is_record


def may_be_struct(ctype: c.CType) -> bool:
    known = words.TYPE_KEYWORDS | words.STANDARD_TYPES | {"enum"}
    return not ctype.pointer and core_words(ctype)[0] not in known


def typedef_name(ctype: c.CType) -> str | None:
    """The name of a type that only the user's headers explain, unless it is behind a pointer."""
    name = core_words(ctype)[0]
    is_known = name in words.C_KEYWORDS or name in words.STANDARD_TYPES
    return None if is_known or ctype.pointer else name


def is_integer(ctype: c.CType) -> bool:
    """For an array, it judges the elements."""
    is_real = {"float", "double"} & set(core_words(ctype))
    is_other = ctype.pointer or core_words(ctype)[0] in ("struct", "union", "void")
    return not (is_real or is_other or typedef_name(ctype))


def may_be_nan(ctype: c.CType) -> bool:
    core = core_words(ctype)
    is_whole = any(word in _WHOLE_TYPES or word.startswith(("int", "uint")) for word in core)
    return not ctype.pointer and ("double" in core or not is_whole)


def check_type(ctype: c.CType, names: SymbolTable, may_be_static: bool = False) -> None:
    problems, core = names.problems, core_words(ctype)
    for word in ctype.base.split():
        if word == "static" and may_be_static:
            if not is_const(ctype):
                message = "a `static` local would be shared by every machine"
                problems.error(ctype.span, message, "make it a field under `data`, or `const`")
        elif word in words.STORAGE_CLASSES:
            problems.error(ctype.span, f"`{word}` cannot be used here")
    if core[0] in words.TYPE_KEYWORDS:
        if tuple(sorted(core)) not in _KEYWORD_TYPES:
            problems.error(ctype.span, f"`{' '.join(core)}` is not a C type")
    elif core[0] not in words.TAG_KEYWORDS:
        _check_type_name(ctype, core[0], names)


def _check_type_name(ctype: c.CType, name: str, names: SymbolTable) -> None:
    if (
        name in names.types
        or name in names.own_types
        or name in words.STANDARD_TYPES
        or name in names.excused
    ):
        return
    if name in _FOREIGN_TYPES:
        help = f"in C, write `{_FOREIGN_TYPES[name]}`"
        names.problems.unknown(ctype.span, "type", name, (), help)
    else:
        known = (*names.types, *words.STANDARD_TYPES, *words.TYPE_KEYWORDS)
        help = "if a header under `include` declares it, list it under `types`"
        names.problems.unknown(ctype.span, "type", name, known, help)


def check_variable(variable: c.Variable, names: SymbolTable, noun: str) -> None:
    names.check_free(variable.span, variable.name, noun)
    if is_void(variable.type):
        names.problems.error(variable.type.span, f"{noun} cannot be `void`")
