"""Reads one side of a comparison: a file, or `REV:path` in git."""

from __future__ import annotations

import os
import posixpath
import re
from dataclasses import replace

from statec.diagnostics import Source, UsageError
from statec.pipeline import analyse, load_plan
from statec.plan.plan import Plan
from statec.syntax.source import MAX_BYTES, decode_source
from statec.tools.diff.revisions import Revision

# A revision can hold colons inside braces, as in `main@{10:30}`; `:2:path` is a stage of a merge.
_REVISION_AND_PATH = re.compile(r"(:[0-3]|(?:[^:{]|\{[^}]*\})*):(.+)", re.DOTALL)
_DRIVE = re.compile(r"[A-Za-z]:[\\/]|\\\\")


def load_side(argument: str) -> Plan:
    """Raises SpecError for a bad spec, and UsageError for one that cannot be found."""
    if not (found := find_in_git(argument)):
        return load_plan(argument)
    return analyse(_from_git(*found)).checked_plan()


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


def _from_git(revision: Revision, path: str) -> Source:
    argument, blob = revision.argument, revision.find(path)
    if int(revision.git("cat-file", "-s", blob)) > MAX_BYTES:
        return decode_source(argument, bytes(MAX_BYTES + 1))  # refuses it, without reading it
    source = decode_source(argument, revision.git("cat-file", "blob", blob))
    # A machine without a name takes the file's stem, which must not include the revision.
    typed = argument.removeprefix(f"{revision.name}:").replace(os.sep, "/")
    return source if "/" in typed else replace(source, path=f"{revision.name}:./{typed}")
