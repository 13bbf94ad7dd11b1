"""Reads a spec from a file, or from `REV:path` in git."""

from __future__ import annotations

import os
import posixpath
import re
from functools import partial
from pathlib import Path

from statec.diagnostics import Source, UsageError
from statec.pipeline import analyse, load_plan
from statec.plan.plan import Plan
from statec.syntax.source import MAX_BYTES, decode_source, read_source
from statec.tools.git.revisions import Revision

# A revision can hold colons inside braces, as in `main@{10:30}`; `:2:path` is a stage of a merge.
_REVISION_AND_PATH = re.compile(r"(:[0-3]|(?:[^:{]|\{[^}]*\})*):(.+)", re.DOTALL)
_DRIVE = re.compile(r"[A-Za-z]:[\\/]|\\\\")


def load_plan_at(argument: str) -> Plan:
    """Raises SpecError for a bad spec, and UsageError for one that cannot be found."""
    if not (found := find_in_git(argument)):
        return load_plan(argument)
    revision, path = found
    # A machine without a name takes the file's stem, which must not include the revision.
    typed = argument.removeprefix(f"{revision.name}:").replace(os.sep, "/")
    shown = argument if "/" in typed else f"{revision.name}:./{typed}"
    read = partial(_beside, revision, path, Path(shown).parent)
    return analyse(_from_git(revision, path, shown), read).checked_plan()


def is_in_git(argument: str) -> bool:
    return bool(_split(argument))


def find_in_git(argument: str) -> tuple[Revision, str] | None:
    """The revision, and the path from the top of the repository. None for a plain file.

    As in git, the argument's path starts at the top. Failing that, it starts here.
    """
    if not (parts := _split(argument)):
        return None
    name, path = parts
    if name.startswith("-"):
        raise UsageError(f"cannot read {argument}: a revision cannot start with `-`")
    revision = Revision(argument, name)
    revision.git("rev-parse", "--git-dir")
    if not revision.exists:
        raise UsageError(f"cannot read {argument}: no such file, and git has no revision {name}")
    for start in (revision.here,) if path.startswith(("./", "../")) else ("", revision.here):
        candidate = posixpath.normpath(posixpath.join(start, path))
        if found := revision.find(candidate):
            if not revision.is_file(found):
                raise UsageError(f"cannot read {argument}: {path} is not a file")
            return revision, candidate
    place = "git's index" if revision.is_index else f"revision {name}"
    raise UsageError(f"cannot read {argument}: {place} has no {path}")


def _split(argument: str) -> tuple[str, str] | None:
    is_file = os.path.lexists(argument) or _DRIVE.match(argument)
    match = None if is_file else _REVISION_AND_PATH.fullmatch(argument)
    return (match[1], match[2].replace(os.sep, "/")) if match else None


def _beside(revision: Revision, spec: str, shown_folder: Path, named: str) -> Source:
    """A file that the spec reads, from the same revision. `named` starts as the spec's path did."""
    if Path(named).is_absolute():
        if not Path(named).resolve().is_relative_to(revision.top):
            return read_source(named)
        path = Path(named).resolve().relative_to(revision.top).as_posix()
    else:
        relative = Path(os.path.relpath(named, shown_folder)).as_posix()
        path = posixpath.normpath(posixpath.join(posixpath.dirname(spec), relative))
        named = f"{shown_folder.as_posix()}/{relative}"
    if not revision.is_file(revision.find(path)):
        place = "git's index" if revision.is_index else f"revision {revision.name}"
        raise UsageError(f"{place} has no file {path}")
    return _from_git(revision, path, named)


def _from_git(revision: Revision, path: str, shown: str) -> Source:
    blob = revision.find(path)
    if int(revision.git("cat-file", "-s", blob)) > MAX_BYTES:
        return decode_source(shown, bytes(MAX_BYTES + 1))  # refuses it, without reading it
    return decode_source(shown, revision.git("cat-file", "blob", blob))
