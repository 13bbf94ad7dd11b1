"""Reads the headers of a spec from git as they were in the spec's own revision."""

from __future__ import annotations

import itertools
import os
import posixpath
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from statec.model.machine import Machine
from statec.tools.family import family_of
from statec.tools.git.revisions import Revision
from statec.tools.git.specs import find_in_git
from statec.tools.harness.subject import Headers

_INCLUDE = re.compile(rb'^[ \t]*#[ \t]*include[ \t]*("[^"\n]+"|<[^>\n]+>)', re.MULTILINE)
_FOLDER_FLAG = re.compile(r"-(?:I|iquote|isystem|idirafter)(.*)", re.DOTALL)
_RUNTIME = "statec.h"  # must be the one that fits the C generated now


def revision_headers(
    argument: str, machine: Machine, cflags: Sequence[str]
) -> tuple[Headers | None, list[str]]:
    """The headers of a spec in git, and the quoted includes that its revision lacks.

    For a spec on disk, it returns None and no names.
    """
    includes = family_of(machine).includes
    if not includes or not (found := find_in_git(argument)):
        return None, []
    revision, spec = found
    others = (other[1] for source in machine.sources[1:] if (other := find_in_git(source.path)))
    homes = dict.fromkeys(posixpath.dirname(revision.followed(path)) for path in (spec, *others))
    folders = (*_include_folders(revision, cflags), *homes)
    files: dict[str, bytes] = {}
    missing = []
    pending = [(name, folders) for name in includes]
    for name, places in pending:  # which grows
        if posixpath.basename(name[1:-1]) == _RUNTIME:
            continue
        for path in (posixpath.normpath(posixpath.join(place, name[1:-1])) for place in places):
            if path in files:
                break
            if _is_inside(path) and (content := revision.read(path)) is not None:
                files[path] = content
                beside = (posixpath.dirname(path), *folders)
                names = map(os.fsdecode, _INCLUDE.findall(content))
                pending += [(each, beside if each[0] == '"' else folders) for each in names]
                break
        else:
            missing += [name[1:-1]] if name[0] == '"' else []
    return Headers(files, folders), list(dict.fromkeys(missing))


def _include_folders(revision: Revision, cflags: Sequence[str]) -> Iterator[str]:
    """The folders after -I and its like that lie in the repository, from its top."""
    for flag, following in itertools.zip_longest(cflags, cflags[1:], fillvalue=""):
        if match := _FOLDER_FLAG.fullmatch(flag):
            folder = Path(match[1] or following).resolve()
            if folder.is_relative_to(revision.top):
                yield folder.relative_to(revision.top).as_posix()


def _is_inside(path: str) -> bool:
    return not (posixpath.isabs(path) or Path(path).drive or ".." in re.split(r"[/\\]", path))
