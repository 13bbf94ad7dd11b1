"""Which file of scenarios belongs to which spec."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from statec.diagnostics import UsageError
from statec.output import current_bytes

_SUFFIXES = (".yaml", ".yml")
_LOOKS_LIKE_SPEC = re.compile(rb"^(states|regions):", re.MULTILINE)


def scenario_path(spec: Path) -> Path:
    paths = [spec.with_name(f"{spec.stem}.test{suffix}") for suffix in _SUFFIXES]
    return next((path for path in paths if path.exists()), paths[0])


def holds_scenarios(path: Path) -> bool:
    return path.stem.endswith(".test") and path.suffix in _SUFFIXES


def find_specs(paths: Iterable[str]) -> list[Path]:
    """Each path is a spec, its scenarios, or a folder, where a spec need not have scenarios."""
    specs: dict[Path, Path] = {}
    for path in map(Path, paths):
        if not path.exists():
            raise UsageError(f"{path} does not exist")
        for spec in specs_in(path) if path.is_dir() else [_spec_of(path)]:
            specs.setdefault(spec.resolve(), spec)
    if not any(scenario_path(spec).exists() for spec in specs.values()):
        wanted = f"write {scenario_path(next(iter(specs.values())))}" if specs else "found no specs"
        raise UsageError(f"there are no scenarios to run: {wanted}")
    return list(specs.values())


def specs_in(folder: Path) -> Iterator[Path]:
    """Other YAML files are passed over. A spec with scenarios comes twice."""
    for path in sorted(folder.glob("[!.]*")):
        is_yaml = path.suffix in _SUFFIXES and path.is_file()
        if is_yaml and (
            holds_scenarios(path) or _LOOKS_LIKE_SPEC.search(current_bytes(path) or b"")
        ):
            yield _spec_of(path)


def _spec_of(path: Path) -> Path:
    if not holds_scenarios(path):
        return path
    stem = path.stem.removesuffix(".test")
    candidates = [path.with_name(stem + suffix) for suffix in (*_SUFFIXES, ".json")]
    for spec in filter(Path.exists, candidates):
        if scenario_path(spec) != path:
            raise UsageError(f"both {path} and {scenario_path(spec)} exist: keep one")
        return spec
    raise UsageError(f"{path} has no spec beside it: {candidates[0]} does not exist")
