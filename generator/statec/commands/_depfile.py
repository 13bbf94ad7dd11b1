"""Rules that tell Make or Ninja which files the C was generated from."""

from __future__ import annotations

import re
from pathlib import Path

from statec.commands._replacing import FileKind
from statec.plan.plan import Plan
from statec.tools.file_kinds import text_of
from statec.tools.spec_paths import is_spec


def _is_depfile(path: Path) -> bool:
    text = text_of(path)
    return text.endswith(":\n") and not re.search(r"(?m)^[ \t#]", text) and not is_spec(path)


DEPFILE = FileKind("a depfile that statec wrote", _is_depfile)


def depfile_text(plans: list[Plan], folder: Path, target: str | None) -> str:
    """Make rules for the C. Each spec also gets an empty rule, in case it is later deleted."""
    rules: dict[str, dict[str, None]] = {}
    for plan in plans:
        output = _escaped(Path(target) if target else folder / f"{plan.machine.stem}.c")
        sources = (_escaped(Path(source.path)) for source in plan.machine.sources)
        rules.setdefault(output, {}).update(dict.fromkeys(sources))
    lines = [f"{output}: {' '.join(sources)}" for output, sources in rules.items()]
    lines += dict.fromkeys(f"{source}:" for sources in rules.values() for source in sources)
    return "".join(f"{line}\n" for line in lines)


def _escaped(path: Path) -> str:
    return re.sub(r"([ #])", r"\\\1", path.as_posix()).replace("$", "$$")
