"""Reads one side of a comparison: a file, or `REV:path` in git."""

from __future__ import annotations

import os
import posixpath
import re
import shutil
from dataclasses import dataclass, replace
from pathlib import Path

from statec.diagnostics import Source, UsageError
from statec.model.reader import read_machine
from statec.pipeline import load_plan
from statec.plan.plan import Plan, plan_machine
from statec.syntax.source import MAX_BYTES, decode_source
from statec.tools.programs import as_text, run_program

# A revision can hold colons inside braces, as in `main@{10:30}`; `:2:path` is a stage of a merge.
_REVISION_AND_PATH = re.compile(r"(:[0-3]|(?:[^:{]|\{[^}]*\})*):(.+)", re.DOTALL)
_DRIVE = re.compile(r"[A-Za-z]:[\\/]|\\\\")
_READ_FILE = ("cat-file", "--batch", "--follow-symlinks")


def load_side(argument: str) -> Plan:
    """Raises SpecError for a bad spec, and UsageError for one that cannot be found."""
    if not (match := _in_git(argument)):
        return load_plan(argument)
    return plan_machine(read_machine(_from_git(argument, match[1], match[2])))


@dataclass(frozen=True)
class Revision:
    """Where a side was found in git."""

    name: str
    path: str  # of the spec, from the top
    top: Path

    def read(self, path: str) -> bytes | None:
        """Another file, by its path from the top."""
        request = os.fsencode(f"{self.name}:{path}\n")
        answer = _git(f"{self.name}:{path}", *_READ_FILE, given=request)
        heading, _, content = answer.partition(b"\n")
        return content[:-1] if re.fullmatch(rb"\w+ blob \d+", heading) else None


def revision_of(argument: str) -> Revision | None:
    """For a side that has been loaded. None if it is a plain file."""
    if not (match := _in_git(argument)):
        return None
    revision, path = match[1], match[2].replace(os.sep, "/")
    top, here = (
        os.fsdecode(_git(argument, "rev-parse", option, may_fail=True)).rstrip("\r\n")
        for option in ("--show-toplevel", "--show-prefix")
    )
    if path.startswith(("./", "../")) or not _object_name(argument, f"{revision}:{path}"):
        path = posixpath.join(here, path)
    return Revision(revision, posixpath.normpath(path), Path(top).resolve())


def _in_git(argument: str) -> re.Match[str] | None:
    is_file = os.path.lexists(argument) or _DRIVE.match(argument)
    return None if is_file else _REVISION_AND_PATH.fullmatch(argument)


def _from_git(argument: str, revision: str, path: str) -> Source:
    if revision.startswith("-"):
        raise UsageError(f"cannot read {argument}: a revision cannot start with `-`")
    path = path.replace(os.sep, "/")
    blob = _find_blob(argument, revision, path)
    size = int(_git(argument, "cat-file", "-s", blob))
    if size > MAX_BYTES:
        return decode_source(argument, bytes(MAX_BYTES + 1))  # refuses it, without reading it
    source = decode_source(argument, _git(argument, "cat-file", "blob", blob))
    # A machine without a name takes the file's stem, which must not include the revision.
    return source if "/" in path else replace(source, path=f"{revision}:./{path}")


def _find_blob(argument: str, revision: str, path: str) -> str:
    """As in git, the path starts at the repository's top. Failing that, it starts here."""
    _git(argument, "rev-parse", "--git-dir")
    for candidate in (path, f"./{path}"):
        if name := _object_name(argument, f"{revision}:{candidate}"):
            if _git(argument, "cat-file", "-t", name).strip() != b"blob":
                raise UsageError(f"cannot read {argument}: {path} is not a file")
            return name
    if revision[:1] in ("", ":"):
        raise UsageError(f"cannot read {argument}: git's index has no {path}")
    if _object_name(argument, f"{revision}^{{tree}}"):
        raise UsageError(f"cannot read {argument}: revision {revision} has no {path}")
    raise UsageError(f"cannot read {argument}: no such file, and git has no revision {revision}")


def _object_name(argument: str, name: str) -> str:
    return _git(argument, "rev-parse", "--verify", "--quiet", name, may_fail=True).decode().strip()


def _git(argument: str, *words: str, may_fail: bool = False, given: bytes = b"") -> bytes:
    program = shutil.which("git")
    if not program:
        raise UsageError(f"cannot read {argument}: no such file, and git is not installed")
    status, out, err = run_program([program, *words], given)
    if status and not may_fail:
        reason = as_text(err).strip().partition("\n")[0]
        raise UsageError(f"cannot read {argument}: no such file, and git says: {reason}")
    return b"" if status else out
