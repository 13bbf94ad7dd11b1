"""The words that C, C++ and the headers of every generated file have already taken."""

from __future__ import annotations

import re
from collections.abc import Container


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ISO646_OPERATORS = {
    "and": "&&",
    "and_eq": "&=",
    "bitand": "&",
    "bitor": "|",
    "compl": "~",
    "not": "!",
    "not_eq": "!=",
    "or": "||",
    "or_eq": "|=",
    "xor": "^",
    "xor_eq": "^=",
}
TYPE_KEYWORDS = _words("void char short int long float double signed unsigned bool _Bool")
QUALIFIERS = _words("const volatile")
STORAGE_CLASSES = _words("static extern register auto typedef inline")
MODIFIERS = QUALIFIERS | STORAGE_CLASSES
TAG_KEYWORDS = _words("struct union enum")

C_KEYWORDS = (
    TYPE_KEYWORDS
    | MODIFIERS
    | TAG_KEYWORDS
    | _words("break case continue default do else for goto if restrict return sizeof switch while")
)
KEYWORDS = (
    C_KEYWORDS
    | frozenset(ISO646_OPERATORS)
    | _words("""
        _Alignas _Alignof _Atomic _BitInt _Complex _Generic _Imaginary _Noreturn _Pragma
        _Static_assert _Thread_local alignas alignof asm catch char8_t char16_t char32_t class
        co_await co_return co_yield concept const_cast consteval constexpr constinit decltype delete
        dynamic_cast explicit export false friend mutable namespace new noexcept nullptr operator
        private protected public reinterpret_cast requires static_assert static_cast template this
        thread_local throw true try typeid typename typeof typeof_unqual using virtual wchar_t
    """)
)

_BITS = ("8", "16", "32", "64")
_WIDTHS = (*(kind + bits for kind in ("", "_least", "_fast") for bits in _BITS), "ptr", "max")
STANDARD_TYPES = _words("bool size_t ptrdiff_t wchar_t") | {
    f"{sign}int{width}_t" for sign in ("", "u") for width in _WIDTHS
}
STANDARD_MACROS = (
    _words("true false NULL offsetof SIZE_MAX")
    | {
        f"{name}_{end}"
        for name in ("PTRDIFF", "SIG_ATOMIC", "WCHAR", "WINT")
        for end in ("MIN", "MAX")
    }
    | {f"INT{width.upper()}_MIN" for width in _WIDTHS}
    | {f"{sign}INT{width.upper()}_MAX" for sign in ("", "U") for width in _WIDTHS}
    | {f"{sign}INT{width}_C" for sign in ("", "U") for width in (*_BITS, "MAX")}
)
# All that <stdbool.h>, <stddef.h> and <stdint.h> declare.
STANDARD_NAMES = STANDARD_TYPES | STANDARD_MACROS

_WORD_BREAK = re.compile(r"[_.]+|(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
IDENTIFIER = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")


def is_identifier(text: str) -> bool:
    return text.isascii() and text.isidentifier()


def words(name: str) -> list[str]:
    return [word for word in _WORD_BREAK.split(name) if word]


def pascal(name: str) -> str:
    return "".join(word[0].upper() + word[1:] for word in words(name))


def free_name(name: str, *taken: Container[str]) -> str:
    """The name, with as many underscores appended as keep it out of every `taken`."""
    while any(name in names for names in taken):
        name += "_"
    return name
