"""Takes the escapes and the formatting out of a diagram's text."""

from __future__ import annotations

import html
import re

from statec.tools.importing.spec_text import one_line

_TAG = re.compile(
    r"</?(?:[biusw]|em|strong|code|del|strike|plain|sub|sup|small|center|span|div|p"
    r"|color|size|font|back|img)(?:[: ][^<>]{0,200})?>|<[&$][\w-]{1,60}>",
    re.IGNORECASE,
)
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
# In a C string, `\n` is the string's own.
_PLANTUML_ESCAPE = re.compile(
    r"""(?<=[(,=] )"[^"]*"|(?<=[(,=])"[^"]*"|\\[nlrt\\]|%(?:n|newline)\(\)|~[*_/"\[\]<#-]"""
)
_CODE_POINT = re.compile(r"<U\+([0-9A-Fa-f]{4,5})>|&#(\d{1,6});")
_ENTITY = re.compile(r"[&#](#?\w{1,30});")
_EMPHASIS = re.compile(r"""(?<!\w)(\*\*|__|//|""|~~)(?=\S)(.{1,200}?)(?<=\S)\1(?!\w)""")


def plantuml_text(text: str) -> str:
    def unescaped(match: re.Match[str]) -> str:
        found = match[0]
        if found[0] == '"':
            return found.replace("\\\\", "\\")
        return {"\\t": " ", "\\\\": "\\"}.get(found, found[1] if found[0] == "~" else "\n")

    def character(match: re.Match[str]) -> str:
        return chr(int(match[1], 16) if match[1] else int(match[2]))

    text = _TAG.sub("", _BREAK.sub("\n", _PLANTUML_ESCAPE.sub(unescaped, text)))
    return _CODE_POINT.sub(character, text)


def mermaid_text(text: str) -> str:
    def character(match: re.Match[str]) -> str:
        entity = f"&{'#' if match[1].isdigit() else ''}{match[1]};"
        return match[0] if html.unescape(entity) == entity else html.unescape(entity)

    return _ENTITY.sub(character, _TAG.sub("", _BREAK.sub("\n", text.replace("\\n", "\n"))))


def words(text: str) -> str:
    """Prose on one line, without its emphasis."""
    return _EMPHASIS.sub(r"\2", one_line(text))
