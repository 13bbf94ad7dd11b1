"""Which files are specs, and which file of scenarios belongs to which spec."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from statec.diagnostics import UsageError
from statec.report import print_warning
from statec.syntax.problems import nearest
from statec.tools.file_kinds import looks_like_scenarios, looks_like_spec, text_of

YAML_SUFFIXES = (".yaml", ".yml")
SPEC_SUFFIXES = (*YAML_SUFFIXES, ".json")
_WORDS_FOR_SCENARIOS = re.compile(r"tests?|scenarios?|specs?|ya?ml|json|txt|[\W_]")


def scenario_path(spec: Path) -> Path:
    paths = [spec.with_name(f"{spec.stem}.test{suffix}") for suffix in YAML_SUFFIXES]
    return next((path for path in paths if path.exists()), paths[0])


def holds_scenarios(path: Path) -> bool:
    return path.stem.endswith(".test") and path.suffix in YAML_SUFFIXES


def find_specs(arguments: Iterable[str]) -> list[Path]:
    """The specs that the arguments name, each of which is a spec, its scenarios or a folder.

    It warns of scenarios that will not run because of their file's name.
    """
    paths = list(map(Path, arguments))
    specs: dict[Path, Path] = {}
    for path in paths:
        if not path.exists():
            raise UsageError(f"{path} does not exist")
        for spec in specs_in(path) if path.is_dir() else [_spec_of(path)]:
            specs.setdefault(spec.resolve(), spec)
    _warn_of_misnamed(list(specs.values()), [path for path in paths if path.is_dir()])
    if not any(scenario_path(spec).exists() for spec in specs.values()):
        wanted = f"write {scenario_path(next(iter(specs.values())))}" if specs else "found no specs"
        raise UsageError(f"there are no scenarios to run: {wanted}")
    return list(specs.values())


def specs_in(folder: Path) -> Iterator[Path]:
    """The specs in a folder. One that has scenarios is yielded twice."""
    paths = [p for p in _listed(folder) if (holds_scenarios(p) and not p.is_dir()) or is_spec(p)]
    in_yaml = {path.stem: path for path in paths if path.suffix.lower() in YAML_SUFFIXES}
    for path in paths:
        if path.suffix.lower() == ".json" and path.stem in in_yaml:
            message = f"{path} is skipped, since {in_yaml[path.stem]} has the same name"
            print_warning("skipped-file", f"{message}; rename it if it is another machine")
        else:
            yield _spec_of(path)


def is_spec(path: Path) -> bool:
    if path.suffix.lower() not in SPEC_SUFFIXES:
        return False
    if path.is_symlink() and not path.exists():
        return path.suffix in YAML_SUFFIXES  # reading it will say what is wrong
    return path.is_file() and looks_like_spec(text_of(path))


def _listed(folder: Path) -> list[Path]:
    try:
        return sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    except OSError as error:
        raise UsageError(f"cannot read {folder}: {error.strerror}") from error


def _spec_of(path: Path) -> Path:
    if not holds_scenarios(path):
        return path
    stem = path.stem.removesuffix(".test")
    candidates = [path.with_name(stem + suffix) for suffix in SPEC_SUFFIXES]
    candidates += (path.with_name(stem + suffix.upper()) for suffix in SPEC_SUFFIXES)
    for spec in filter(Path.exists, candidates):
        if scenario_path(spec) != path:
            raise UsageError(f"both {path} and {scenario_path(spec)} exist: keep one")
        return spec
    raise UsageError(f"{path} has no spec beside it: {candidates[0]} does not exist")


def _warn_of_misnamed(specs: Sequence[Path], whole_folders: Sequence[Path]) -> None:
    """Warns of scenarios under a wrong file name: in `whole_folders`, or named like a spec."""
    for folder in dict.fromkeys([*whole_folders, *(spec.parent for spec in specs)]):
        owners = {_bare_name(spec): spec for spec in specs if spec.parent == folder}
        taken = {scenario_path(spec) for spec in specs}
        for path in (each for each in _listed(folder) if each not in taken):
            name = _bare_name(path)
            if (name in owners or folder in whole_folders) and _is_misnamed(path):
                owner = owners.get(name) or owners.get(nearest(name, owners) or "")
                right = scenario_path(owner) if owner else None
                if not right:
                    edit = "name it STEM.test.yaml, beside its spec STEM.yaml"
                else:
                    edit = f"move them into {right}" if right.exists() else f"rename it {right}"
                print_warning("misnamed-scenarios", f"the scenarios in {path} are not run; {edit}")


def _bare_name(path: Path) -> str:
    return _WORDS_FOR_SCENARIOS.sub("", path.name.casefold())


def _is_misnamed(path: Path) -> bool:
    if path.suffix.lower() not in (*SPEC_SUFFIXES, ".test", ".txt") or not path.is_file():
        return False
    if holds_scenarios(path):
        with suppress(UsageError):
            _spec_of(path)
            return False
    text = text_of(path)
    return "steps" in text and looks_like_scenarios(text)
