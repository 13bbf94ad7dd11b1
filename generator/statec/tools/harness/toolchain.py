"""Finds the C compiler and runs it with the user's flags."""

from __future__ import annotations

import os
import shlex
import shutil
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from statec.diagnostics import UsageError
from statec.tools.programs import as_text, run_program

_COMPILERS = ("cc", "gcc", "clang")
_COMPILE_SECONDS = 300


@dataclass(frozen=True)
class Toolchain:
    compiler: tuple[str, ...]
    cflags: tuple[str, ...] = ()
    link: tuple[str, ...] = ()  # sources, objects, libraries and -l flags

    def run(self, *arguments: str | Path) -> str | None:
        """Returns what the compiler said if it failed."""
        try:
            status, out, err = run_program([*self.compiler, *arguments], seconds=_COMPILE_SECONDS)
        except TimeoutError:
            return f"the compiler did not finish in {_COMPILE_SECONDS} seconds"
        return (as_text(out + err).strip() or f"exit status {status}") if status else None


def find_toolchain(cflags: Iterable[str] = (), link: Iterable[str] = ()) -> Toolchain:
    """Each item of `cflags` and `link` is a file's name, or words as a shell would split them."""
    linked = _words(link)
    for word in linked:
        if not word.startswith("-") and Path(word).suffix and not os.path.lexists(word):
            raise UsageError(f"--link: {word} does not exist")
    return Toolchain(_compiler(), _words(cflags), linked)


def _compiler() -> tuple[str, ...]:
    if chosen := _words([os.environ.get("CC", "")]):
        if not shutil.which(chosen[0]):
            raise UsageError(f"CC names {chosen[0]}, which cannot be found")
        return chosen
    for name in filter(shutil.which, _COMPILERS):
        return (name,)
    raise UsageError("running a machine needs a C compiler: install gcc or clang, or set CC")


def _words(texts: Iterable[str]) -> tuple[str, ...]:
    words: list[str] = []
    for text in texts:
        escaped = text.replace("\\", "\\\\") if os.name == "nt" else text
        try:
            words += [text] if os.path.lexists(text) else shlex.split(escaped)
        except ValueError as error:
            raise UsageError(f"cannot split {text} into words: {error}") from error
    return tuple(words)
