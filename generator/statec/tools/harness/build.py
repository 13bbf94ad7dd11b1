"""Compiles machines, their adapters and a driver into one program."""

from __future__ import annotations

import os
import re
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from statec.diagnostics import SpecError, UsageError
from statec.emit.files import emit_files
from statec.emit.options import Options
from statec.output import write_files
from statec.plan.plan import Plan
from statec.resources import runtime_folder, runtime_paths
from statec.tools.family import family_of
from statec.tools.harness.adapter import adapter_source, table_source
from statec.tools.harness.subject import Headers, Request, Subject, examine
from statec.tools.harness.toolchain import Language, Toolchain

C_FOLDER = Path(__file__).parent / "c"
LINE_DRIVER = C_FOLDER / "statec_driver.c"

_WIRE = C_FOLDER / "statec_wire.c"
_LONGEST_COMPLAINT = 40  # lines
_CPP_HEADER = re.compile(r'.*\.(hpp|hh|hxx|h\+\+)[">]|<\w+>')
_LINK_HELP = "help: name the files that define the spec's `extern` names with --link"
_INCLUDE_HELP = "help: name the folders of the spec's headers with --cflags -IFOLDER"


class BuildError(Exception):
    """The compiler or the linker refused. The text is for the user."""


@dataclass(frozen=True)
class Program:
    path: Path
    subjects: tuple[Subject, ...]
    parts: tuple[str, ...] = ()  # what is linked, but for the driver
    flags: tuple[str, ...] = ()  # for compiling a driver
    language: Language = Language.C  # C++ if any part is


@contextmanager
def build_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="statec-", ignore_cleanup_errors=True) as folder:
        yield Path(folder)


@contextmanager
def built(request: Request, toolchain: Toolchain) -> Iterator[Program]:
    """One machine with the driver that a Session talks to, in a temporary folder."""
    with build_folder() as folder:
        yield build_program([request], toolchain, folder)


def examined(request: Request, toolchain: Toolchain) -> tuple[Subject, Language]:
    """It compiles but does not link, so the compiler may be one for another processor."""
    flags = [f"-I{runtime_folder()}", f"-I{C_FOLDER}", *toolchain.cflags]
    with build_folder() as folder:
        unit = _Unit(request, toolchain, folder, 0, flags)
        return unit.compile(), unit.language


def build_program(
    requests: Sequence[Request],
    toolchain: Toolchain,
    folder: Path,
    driver: Sequence[Path] = (LINE_DRIVER,),
    flags: Sequence[str] = ("-O0",),
) -> Program:
    """Raises BuildError, or SpecError for a request's path or expression."""
    flags = [*flags, f"-I{runtime_folder()}", f"-I{C_FOLDER}", *toolchain.cflags]
    units = [_Unit(request, toolchain, folder, i, flags) for i, request in enumerate(requests)]
    table = folder / "adapters.c"
    write_files({table: table_source(len(units))})
    flags = [*flags, *(flag for unit in units for flag in unit.includes)]
    plan = requests[0].plan
    saves = any(each.saves for request in requests for each in request.plan.family)
    runtime = (path for path in runtime_paths(with_saves=saves) if path.suffix == ".c")
    languages = set[Language]()
    with _compilers() as pool:

        def start(source: Path, stem: Path, language: Language = Language.C) -> Future[str]:
            return pool.submit(_object, plan, toolchain, source, stem, flags, language)

        machines = [pool.submit(unit.compile) for unit in units]
        drivers = [start(source, folder / f"machine_{source.stem}") for source in driver]
        others: list[Future[str] | str] = [
            start(source, folder / source.stem) for source in (table, _WIRE, *runtime)
        ]
        for number, item in enumerate(toolchain.link):
            if language := toolchain.language_of(item):
                languages.add(language)
                others.append(start(Path(item), folder / f"linked{number}", language))
            else:
                others.append(item)
        # The results are read in a fixed order, so the same error is always the one reported.
        subjects = tuple(each.result() for each in machines)
        parts = [str(unit.object) for unit in units]
        parts += (each if isinstance(each, str) else each.result() for each in others)
        objects = [each.result() for each in drivers]
    languages.update(unit.language for unit in units)
    linker = Language.CPP if Language.CPP in languages else Language.C
    program = Program(folder / "machine", subjects, tuple(parts), tuple(flags), linker)
    return _linked(program, toolchain, objects, "machine")


def with_driver(
    program: Program, toolchain: Toolchain, driver: Sequence[Path], name: str, *flags: str
) -> Program:
    """Links the same compiled machines into another program beside the first."""
    plan, flags = program.subjects[0].plan, (*program.flags, *flags)
    objects = [
        _object(plan, toolchain, source, program.path.with_name(f"{name}_{source.stem}"), flags)
        for source in driver
    ]
    return _linked(program, toolchain, objects, name)


@contextmanager
def _compilers() -> Iterator[ThreadPoolExecutor]:
    """A thread for each processor. After an error, what has not started is dropped."""
    pool = ThreadPoolExecutor(os.cpu_count())
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def _linked(program: Program, toolchain: Toolchain, driver: Sequence[str], name: str) -> Program:
    path = toolchain.program_path(program.path.with_name(name))
    if complaint := toolchain.link_program([*driver, *program.parts], path, program.language):
        raise _refusal(program.subjects[0].plan, complaint)
    return replace(program, path=path)


def _object(
    plan: Plan,
    toolchain: Toolchain,
    source: Path,
    stem: Path,
    flags: Sequence[str],
    language: Language = Language.C,
) -> str:
    """The drivers and the runtime are C, whatever the machines are."""
    path = toolchain.object_path(stem)
    if complaint := toolchain.compile(source, path, language, flags):
        raise _refusal(plan, complaint)
    return str(path)


class _Unit:
    """One machine and its adapter. Each is compiled alone, since each has its own headers."""

    def __init__(
        self, request: Request, toolchain: Toolchain, root: Path, index: int, flags: Sequence[str]
    ) -> None:
        self._request = request
        self._toolchain = toolchain
        self._index = index
        self._folder = root / f"machine{index}"
        self._flags = [*_lay_out(request.headers, self._folder / "headers"), *flags]
        self.language = _language(request.plan, toolchain)
        self.object = toolchain.object_path(self._folder / "statec_adapter")
        self.includes = [f"-I{self._folder}", *_spec_includes(request.plan)]

    def compile(self) -> Subject:
        for plan in self._request.plan.family:
            files = emit_files(plan, Options(line_directives=True, probes=True))
            write_files({self._folder / name: text for name, text in files.items()})
        try:
            return self._compile_adapter()
        except (BuildError, SpecError):
            if self.language is Language.CPP or not self._has_cpp_headers():
                raise
        self.language = Language.CPP
        return self._compile_adapter()

    def _compile_adapter(self) -> Subject:
        subject = examine(self._request, self._trial)
        if complaint := self._compile(adapter_source(subject, self._index), self.language):
            raise _refusal(self._request.plan, complaint)
        return subject

    def _has_cpp_headers(self) -> bool:
        """A name that ends in `.h` does not tell, so each compiler is asked."""
        includes = _includes(self._request.plan)
        text = f'#include "statec.h"\n{includes}'
        if not includes or not self._compile(text, Language.C, "-w"):
            return False
        try:
            return not self._compile(text, Language.CPP, "-w")
        except UsageError:
            return False  # there is no C++ compiler, so the C compiler's complaint stands

    def _trial(self, statements: str) -> str | None:
        plan = self._request.plan
        return self._compile(
            f'#include "statec_harness.h"\n#include "{plan.machine.stem}.h"\n'
            f"HarnessValue statec_trial({plan.names.type} *self)\n"
            f"{{\n{statements}\nreturn harness_none();\n}}\n",
            self.language,
            "-w",
        )

    def _compile(self, text: str, language: Language, *flags: str) -> str | None:
        source = self.object.with_suffix(".c")
        write_files({source: text})
        flags = (*self._flags, *self.includes, *flags)
        return self._toolchain.compile(source, self.object, language, flags)


def preprocessed_headers(
    request: Request, toolchain: Toolchain, folder: Path, after: str = ""
) -> str:
    """The spec's headers and then `after`, preprocessed. Empty if the compiler refuses them."""
    source, result = folder / "headers.c", folder / "headers.i"
    write_files({source: _includes(request.plan) + after})
    flags = [*_lay_out(request.headers, folder / "headers"), f"-I{runtime_folder()}"]
    flags += [*toolchain.cflags, *_spec_includes(request.plan)]
    with suppress(UsageError):  # the build says so, if it needs the compiler that is missing
        for language in dict.fromkeys((_language(request.plan, toolchain), Language.CPP)):
            if not toolchain.preprocess(source, result, language, flags):
                return result.read_text("utf-8", "replace")
    return ""


def _includes(plan: Plan) -> str:
    return "".join(f"#include {name}\n" for name in family_of(plan.machine).includes)


def _language(plan: Plan, toolchain: Toolchain) -> Language:
    is_cpp = any(map(_CPP_HEADER.fullmatch, family_of(plan.machine).includes))
    return Language.CPP if is_cpp else toolchain.language


def _lay_out(headers: Headers | None, folder: Path) -> list[str]:
    """Returns the flags that make the compiler find them first."""
    if not headers:
        return []
    for path, content in headers.files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
    for path in headers.folders:
        (folder / path).mkdir(parents=True, exist_ok=True)  # for the sake of "../x.h"
    return [f"-I{folder / path}" for path in headers.folders]


def _spec_includes(plan: Plan) -> list[str]:
    """The folder of each file of the spec. For `REV:path`, that is in the working tree."""
    paths = (source.path for source in plan.machine.sources)
    places = (Path(path if os.path.lexists(path) else path.rpartition(":")[2]) for path in paths)
    return list(dict.fromkeys(f"-I{place.resolve().parent}" for place in places))


def _refusal(plan: Plan, complaint: str) -> BuildError:
    lines = complaint.splitlines()[:_LONGEST_COMPLAINT]
    if re.search("undefined|unresolved external", complaint, re.IGNORECASE):
        lines.append(_LINK_HELP)
    elif re.search("No such file|file not found|Cannot open include", complaint):
        lines.append(_INCLUDE_HELP)
    heading = f"the C of {plan.machine.source.path} does not build"
    return BuildError("\n  ".join([heading, *lines]))
