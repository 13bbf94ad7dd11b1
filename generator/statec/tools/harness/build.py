"""Compiles machines, their adapters and a driver into one program."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from statec.emit.files import emit_files
from statec.emit.options import Options
from statec.output import write_files
from statec.plan.plan import Plan
from statec.resources import runtime_folder
from statec.tools.harness.adapter import adapter_source, table_source
from statec.tools.harness.subject import Headers, Request, Subject, examine
from statec.tools.harness.toolchain import Toolchain

C_FOLDER = Path(__file__).parent / "c"
LINE_DRIVER = C_FOLDER / "statec_driver.c"

_WIRE = C_FOLDER / "statec_wire.c"
_LONGEST_COMPLAINT = 40  # lines
_LINK_HELP = "help: name the files that define the spec's `extern` names with --link"
_INCLUDE_HELP = "help: name the folders of the spec's headers with --cflags -IFOLDER"


class BuildError(Exception):
    """The compiler or the linker refused. The text is for the user."""


@dataclass(frozen=True)
class Program:
    path: Path
    subjects: tuple[Subject, ...]
    parts: tuple[str | Path, ...] = ()  # the compiler's arguments, but for the driver


@contextmanager
def build_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="statec-", ignore_cleanup_errors=True) as folder:
        yield Path(folder)


@contextmanager
def built(request: Request, toolchain: Toolchain) -> Iterator[Program]:
    """One machine with the driver that a Session talks to, in a temporary folder."""
    with build_folder() as folder:
        yield build_program([request], toolchain, folder)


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
    subjects = tuple(unit.compile() for unit in units)
    table = folder / "adapters.c"
    write_files({table: table_source(len(units))})
    sources: list[Path] = [
        table,
        _WIRE,
        runtime_folder() / "statec.c",
        *(unit.object for unit in units),
    ]
    includes = [flag for unit in units for flag in unit.includes]
    parts: tuple[str | Path, ...] = (*flags, *includes, *sources, *toolchain.link, "-lm")
    return with_driver(Program(folder / "machine", subjects, parts), toolchain, driver, "machine")


def with_driver(
    program: Program, toolchain: Toolchain, driver: Sequence[Path], name: str, *flags: str
) -> Program:
    """Links the same compiled machines into another program beside the first."""
    path = program.path.with_name(f"{name}.exe" if os.name == "nt" else name)
    if complaint := toolchain.run(*driver, *program.parts, *flags, "-o", path):
        raise _refusal(program.subjects[0].plan, complaint)
    return replace(program, path=path)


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
        self.object = self._folder / "statec_adapter.o"
        self.includes = [f"-I{self._folder}", f"-I{_spec_folder(request.plan)}"]

    def compile(self) -> Subject:
        plan = self._request.plan
        files = emit_files(plan, Options(line_directives=True, probes=True))
        write_files({self._folder / name: text for name, text in files.items()})
        subject = examine(self._request, self._trial)
        adapter = adapter_source(subject, self._index)
        if complaint := self._compile(adapter):
            raise _refusal(plan, complaint)
        return subject

    def _trial(self, statements: str) -> str | None:
        plan = self._request.plan
        return self._compile(
            f'#include "statec_harness.h"\n#include "{plan.machine.stem}.h"\n'
            f"HarnessValue statec_trial({plan.names.type} *self)\n"
            f"{{\n{statements}\nreturn harness_none();\n}}\n",
            "-w",
        )

    def _compile(self, text: str, *flags: str) -> str | None:
        source = self.object.with_suffix(".c")
        write_files({source: text})
        flags = (*self._flags, *self.includes, *flags)
        return self._toolchain.run(*flags, "-c", source, "-o", self.object)


def preprocessed_headers(request: Request, toolchain: Toolchain, folder: Path) -> str:
    """The C that the spec's `include` stands for. Empty if the compiler refuses it."""
    source, result = folder / "headers.c", folder / "headers.i"
    write_files({source: "".join(f"#include {name}\n" for name in request.plan.machine.includes)})
    flags = [*_lay_out(request.headers, folder / "headers"), f"-I{runtime_folder()}"]
    flags += [*toolchain.cflags, f"-I{_spec_folder(request.plan)}"]
    failed = toolchain.run(*flags, "-E", "-P", source, "-o", result)
    return "" if failed else result.read_text("utf-8", "replace")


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


def _spec_folder(plan: Plan) -> Path:
    """For a spec from git, `REV:path`, its place in the working tree."""
    path = plan.machine.source.path
    return Path(path if os.path.lexists(path) else path.rpartition(":")[2]).resolve().parent


def _refusal(plan: Plan, complaint: str) -> BuildError:
    lines = complaint.splitlines()[:_LONGEST_COMPLAINT]
    if "undefined" in complaint.lower():
        lines.append(_LINK_HELP)
    elif "No such file" in complaint or "file not found" in complaint:
        lines.append(_INCLUDE_HELP)
    heading = f"the C of {plan.machine.source.path} does not build"
    return BuildError("\n  ".join([heading, *lines]))
