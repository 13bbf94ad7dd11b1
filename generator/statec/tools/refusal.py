"""Stops reading a user's file, at one mistake."""

from __future__ import annotations

from typing import NoReturn

from statec.diagnostics import Diagnostic, Span, SpecError


def refuse(span: Span, message: str, help: str | None = None) -> NoReturn:
    raise SpecError([Diagnostic(span, message, help)])
