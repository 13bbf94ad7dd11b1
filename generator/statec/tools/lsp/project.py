"""The files as the editor has them, and what has been worked out from each."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from statec.diagnostics import Diagnostic, NoMachineError, Source, SpecError, UsageError
from statec.pipeline import MAX_GENERATIONS, Analysis, analyse
from statec.syntax.keys import MACHINE_KEYS
from statec.syntax.source import decode_source, read_source
from statec.tools.file_kinds import looks_like_spec
from statec.tools.lsp.scenario_index import index_scenarios
from statec.tools.lsp.spec_index import index_spec
from statec.tools.lsp.symbols import Index
from statec.tools.scenario.reader import read_scenarios
from statec.tools.spec_paths import SPEC_SUFFIXES, holds_scenarios

Result = TypeVar("Result")
_Reads = dict[str, Source | None]  # None for a file that could not be read

_TOP_KEY = re.compile(r"^(\w+):", re.MULTILINE)
_START_OF_SPEC = re.compile(r"^(?:machine: +\w|abstract: +true|functions:\s+\w.*\(.*\):)", re.M)


def normal_path(path: str) -> str:
    """The path with its folder resolved. A link keeps its own name, which names the machine."""
    return str(Path(os.path.realpath(Path(path).parent)) / Path(path).name)


class Project:
    def __init__(self, folders: Iterable[str] = (), buffers: dict[str, str] | None = None) -> None:
        self.folders = list(folders)
        self.buffers = buffers or {}  # the text of each open file, by its normal path
        self._known_specs: set[str] = set()  # so that a spec stays one while it is half typed
        self._results: dict[tuple[str, str], tuple[Any, _Reads]] = {}
        self._reading: list[_Reads] = []  # for each result that is being worked out
        self._indexing: list[str] = []

    def with_texts(self, texts: dict[str, str]) -> Project:
        """The project as it would be after an edit."""
        other = Project(self.folders, self.buffers | texts)
        other._known_specs = set(self._known_specs)
        other._results = dict(self._results)
        return other

    def close(self, path: str) -> None:
        self.buffers.pop(path, None)
        self._known_specs.discard(path)
        self._results = {key: each for key, each in self._results.items() if key[1] in self.buffers}

    def read(self, path: str) -> Source:
        """The file's text, from the editor if it is open. Raises UsageError or SpecError."""
        if "\0" in path:
            raise UsageError("a path cannot hold U+0000")
        path, source = normal_path(path), None
        try:
            if path in self.buffers:
                source = decode_source(path, self.buffers[path].encode("utf-8", "surrogatepass"))
            elif os.path.exists(path) and not os.path.isfile(path):  # noqa: PTH110, PTH113
                # Reading a pipe would block.
                raise UsageError(f"cannot read {path}: it is not a plain file")
            else:
                source = read_source(path)
        finally:
            for reads in self._reading:
                reads[path] = source
        return source

    def source(self, path: str) -> Source | None:
        try:
            return self.read(path)
        except (UsageError, SpecError):
            return None

    def is_spec(self, path: str) -> bool:
        if path in self._known_specs:
            return True
        if Path(path).suffix.lower() not in SPEC_SUFFIXES or holds_scenarios(Path(path)):
            return False
        source = self.source(path)
        text = source.text if source else self.buffers.get(path, "")
        is_begun = _START_OF_SPEC.search(text) and set(_TOP_KEY.findall(text)) <= set(MACHINE_KEYS)
        is_read = any(path in reads for key, (_, reads) in self._results.items() if key[1] != path)
        if not (is_begun or is_read or looks_like_spec(text)):
            return False
        if path in self.buffers:
            self._known_specs.add(path)
        return True

    def spec_of(self, path: str) -> str | None:
        """The file itself if it is a spec, the spec of a file of scenarios, or else None."""
        file = Path(path)
        stem = file.stem.removesuffix(".test")
        beside = (str(file.with_name(stem + suffix)) for suffix in SPEC_SUFFIXES)
        return next(filter(self.is_spec, beside if holds_scenarios(file) else [path]), None)

    def analysis(self, spec: str) -> Analysis:
        def compute() -> Analysis:
            try:
                return analyse(self.read(spec), self.read)
            except SpecError as error:
                return Analysis(error.diagnostics, None, None)

        return self._cached("analysis", spec, compute)

    def diagnostics(self, path: str) -> tuple[Diagnostic, ...]:
        """What `lint` says of a spec, or `test` of its scenarios before it runs them."""
        spec = self.spec_of(path)
        if spec is None:
            return ()
        analysis = self.analysis(spec)
        try:
            machine = analysis.checked_plan().machine
        except SpecError as error:
            return () if spec != path or isinstance(error, NoMachineError) else error.diagnostics
        try:
            if spec != path:
                read_scenarios(self.read(path), machine)
        except SpecError as error:
            return error.diagnostics
        return analysis.diagnostics if spec == path else ()

    def index(self, path: str) -> Index | None:
        """The index of a spec, or of a file of scenarios."""
        spec = self.spec_of(path)
        machine = self._spec_index(spec) if spec else None
        if machine is None or spec == path:
            return machine

        def compute() -> Index | None:
            source, current = self.source(path), self._spec_index(machine.path)
            return index_scenarios(source, current) if source and current else None

        return self._cached("index", path, compute)

    def _spec_index(self, spec: str) -> Index | None:
        def compute() -> Index | None:
            source = self.source(spec)
            return index_spec(source, self.read, self._spec_index) if source else None

        if spec in self._indexing or len(self._indexing) > MAX_GENERATIONS:
            return None
        self._indexing.append(spec)
        try:
            return self._cached("index", spec, compute)
        finally:
            self._indexing.pop()

    def files_read(self, path: str) -> set[str]:
        """The file, and every file that it extends, holds as a child or tests."""
        self.index(path)
        _, reads = self._results.get(("index", path), (None, {}))
        return {path, *(each for each, source in reads.items() if source)}

    def family(self, path: str) -> list[str]:
        """Every spec and file of scenarios that shares a file with this one, directly or not."""
        others = {each: self.source(each) for each in self._listed(Path(path).parent)}
        family, shared = [path], self.files_read(path)
        while True:
            names = {Path(each).name for each in shared}
            tested = {str(Path(each).with_suffix(".test")) for each in shared}
            found = [
                each
                for each, source in others.items()
                if source and each not in family
                if str(Path(each).with_suffix("")) in tested
                or each in shared
                or any(name in source.text for name in names)
                if self.spec_of(each) and self.files_read(each) & shared
            ]
            if not found:
                return family
            family += found
            shared = shared.union(*map(self.files_read, found))

    def _listed(self, nearby: Path) -> Iterator[str]:
        """The files that may be specs. It skips hidden folders, packages and build folders."""
        yield from self.buffers
        for top in self.folders:
            for folder, inner, names in os.walk(top):
                if folder != top and {"CMakeCache.txt", "pyvenv.cfg"} & set(names):
                    inner.clear()
                    continue
                inner[:] = [each for each in inner if each[0] != "." and each != "node_modules"]
                paths = (
                    Path(folder, name) for name in names if name.lower().endswith(SPEC_SUFFIXES)
                )
                yield from (normal_path(str(path)) for path in paths)
        with suppress(OSError):
            yield from (str(p) for p in nearby.iterdir() if p.suffix.lower() in SPEC_SUFFIXES)

    def _cached(self, what: str, path: str, compute: Callable[[], Result]) -> Result:
        """Computes a result, or reuses it if every file that it read still has the same text."""
        result: Result
        if (what, path) in self._results:
            result, reads = self._results[what, path]
            if all(self.source(each) == source for each, source in reads.items()):
                return result
        self._reading.append({})
        try:
            result = compute()
        finally:
            reads = self._reading.pop()
        self._results[what, path] = result, reads
        return result
