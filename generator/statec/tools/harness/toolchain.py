"""Finds the C and C++ compilers, and runs them with the user's flags."""

from __future__ import annotations

import os
import re
import shlex
import shutil
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from statec.diagnostics import UsageError
from statec.tools.harness import msvc
from statec.tools.programs import as_text, run_program

_COMPILERS = ("cc", "gcc", "clang", "cl", "clang-cl")
_CPP_COMPILERS = ("c++", "g++", "clang++")
_COMPILE_SECONDS = 300
_STANDARD = re.compile(r"[-/]-?std[=:].*")


class Language(Enum):
    """The value is the name that GCC's -x takes."""

    C = "c"
    CPP = "c++"


@dataclass(frozen=True)
class Toolchain:
    """Its methods take GCC's flags, and return what the compiler said if it failed."""

    compiler: tuple[str, ...]
    cflags: tuple[str, ...] = ()
    link: tuple[str, ...] = ()  # sources, objects, libraries and -l flags
    language: Language = Language.C  # of the machines, unless their headers need C++

    def compile(
        self, source: Path, result: Path, language: Language, flags: Sequence[str]
    ) -> str | None:
        return self._translate(source, result, language, flags, preprocess=False)

    def preprocess(
        self, source: Path, result: Path, language: Language, flags: Sequence[str]
    ) -> str | None:
        return self._translate(source, result, language, flags, preprocess=True)

    def link_program(self, inputs: Sequence[str], result: Path, language: Language) -> str | None:
        flags = _for_language(self.cflags, language)
        if msvc.takes_its_flags(self.compiler):
            return _run([*self.compiler, *msvc.linking(flags, inputs, result)])
        math = [] if os.name == "nt" else ["-lm"]  # Windows has it all in the C library
        return _run([*self._driver(language), *flags, *inputs, *math, "-o", result])

    def language_of(self, linked: str) -> Language | None:
        """None unless this item of `link` is a source file."""
        suffix = "" if linked.startswith("-") else Path(linked).suffix
        if suffix in (".cpp", ".cc", ".cxx", ".c++", ".C"):
            return Language.CPP
        if suffix == ".c":
            return Language.CPP if _is_cpp_compiler(self.compiler) else Language.C
        return None

    def object_path(self, stem: Path) -> Path:
        return stem.with_suffix(".obj" if msvc.takes_its_flags(self.compiler) else ".o")

    def program_path(self, stem: Path) -> Path:
        is_exe = os.name == "nt" or msvc.takes_its_flags(self.compiler)
        return stem.with_suffix(".exe") if is_exe else stem

    def _translate(
        self,
        source: Path,
        result: Path,
        language: Language,
        flags: Sequence[str],
        *,
        preprocess: bool,
    ) -> str | None:
        flags = _for_language(flags, language)
        if msvc.takes_its_flags(self.compiler):
            is_cpp = language is Language.CPP
            words = msvc.compiling(flags, source, result, is_cpp=is_cpp, preprocess=preprocess)
            return _run([*self.compiler, *words])
        stage = ("-E", "-P") if preprocess else ("-c",)
        # Apple's Clang would take C++98.
        standard = ["-std=gnu++17"] if language is Language.CPP else []
        program, *own = self._driver(language)
        files = ("-x", language.value, source, "-o", result)
        return _run([program, *standard, *own, *flags, *stage, *files])

    def _driver(self, language: Language) -> Sequence[str]:
        is_other = language is Language.CPP and not _is_cpp_compiler(self.compiler)
        return _for_language(_cpp_compiler(self.compiler) if is_other else self.compiler, language)


def find_toolchain(
    cflags: Iterable[str] = (), link: Iterable[str] = (), *, cpp: bool = False
) -> Toolchain:
    """Each item of `cflags` and `link` is a file's name, or words as a shell would split them."""
    linked, flags = _words(link), _words(cflags)
    for word in linked:
        if not word.startswith("-") and Path(word).suffix and not os.path.lexists(word):
            raise UsageError(f"--link: {word} does not exist")
    compiler = _compiler()
    cpp = cpp or _is_cpp_compiler(compiler)
    return Toolchain(compiler, flags, linked, Language.CPP if cpp else Language.C)


def _compiler() -> tuple[str, ...]:
    chosen = _words([os.environ.get("CC", "")])
    if msvc.takes_its_flags(chosen) if chosen else not any(map(shutil.which, _COMPILERS)):
        msvc.enter_developer_environment()
    if chosen:
        return _found("CC", chosen)
    for name in filter(shutil.which, _COMPILERS):
        return (name,)
    choice = "Visual Studio's C++ tools, clang or gcc" if os.name == "nt" else "gcc or clang"
    raise UsageError(f"running a machine needs a C compiler: install {choice}, or set CC")


def _cpp_compiler(compiler: Sequence[str]) -> tuple[str, ...]:
    """The C compiler's own partner comes first, since their objects are linked together."""
    if chosen := _words([os.environ.get("CXX", "")]):
        return _found("CXX", chosen)
    partner = re.sub(r"(?:(clang)|(g)cc|\b(c)c)(?=[^/\\]*$)", r"\1\2\3++", compiler[0], count=1)
    if partner != compiler[0] and shutil.which(partner):
        return (partner, *compiler[1:])
    for name in filter(shutil.which, _CPP_COMPILERS):
        return (name,)
    raise UsageError("this machine needs a C++ compiler: install g++ or clang++, or set CXX")


def _found(variable: str, command: tuple[str, ...]) -> tuple[str, ...]:
    if not shutil.which(command[0]):
        raise UsageError(f"{variable} names {command[0]}, which cannot be found")
    return command


def _is_cpp_compiler(command: Sequence[str]) -> bool:
    return any("++" in Path(word).name for word in command if not word.startswith("-"))


def _for_language(words: Iterable[str], language: Language) -> list[str]:
    """One list of flags serves both languages, so each skips the other's standard."""
    is_cpp = language is Language.CPP
    return [word for word in words if not _STANDARD.fullmatch(word) or ("++" in word) == is_cpp]


def _run(command: Sequence[str | Path]) -> str | None:
    try:
        status, out, err = run_program(command, seconds=_COMPILE_SECONDS)
    except TimeoutError:
        return f"the compiler did not finish in {_COMPILE_SECONDS} seconds"
    return (as_text(out + err).strip() or f"exit status {status}") if status else None


def _words(texts: Iterable[str]) -> tuple[str, ...]:
    words: list[str] = []
    for text in texts:
        lexer = shlex.shlex(text, posix=True)
        lexer.whitespace_split, lexer.commenters = True, ""
        lexer.escape = "" if os.name == "nt" else "\\"  # there it separates folders
        try:
            words += [text] if os.path.lexists(text) else list(lexer)
        except ValueError as error:
            raise UsageError(f"cannot split {text} into words: {error}") from error
    return tuple(words)
