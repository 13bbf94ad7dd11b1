"""Reads files from a revision in git, or from its index, as a checkout would have them."""

from __future__ import annotations

import os
import posixpath
import shutil
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from statec.diagnostics import UsageError
from statec.tools.programs import as_text, run_program

_LINK_MODE = b"120000 "
_MOST_LINKS = 40  # in one path, as on Linux


class BadLinkError(UsageError):
    """A symbolic link that leads to nothing which git has."""


@dataclass(frozen=True)
class Revision:
    """Paths start at the top of the repository."""

    argument: str  # as the user typed it, for messages
    name: str  # for the index, nothing or a stage such as `:2`

    @property
    def is_index(self) -> bool:
        return self.name[:1] in ("", ":")

    @property
    def exists(self) -> bool:
        return self.is_index or bool(self._object(f"{self.name}^{{tree}}"))

    @cached_property
    def top(self) -> Path:
        return Path(self._folder("--show-toplevel")).resolve()

    @cached_property
    def here(self) -> str:
        """The current folder."""
        return self._folder("--show-prefix")

    def find(self, path: str) -> str:
        """The name of the object at the path, or "" if there is none. Raises BadLinkError."""
        target = self.followed(path)
        name = self._object(f"{self.name}:{target}")
        if not name and target != path and path in self._links:
            raise self._bad_link(f"{path} is a link to {target}, which git does not have there")
        return name

    def read(self, path: str) -> bytes | None:
        try:
            name = self.find(path)
        except BadLinkError:
            return None
        return self.git("cat-file", "blob", name) if name and self.is_file(name) else None

    def is_file(self, name: str) -> bool:
        return self.git("cat-file", "-t", name, may_fail=True).strip() == b"blob"

    def git(self, *words: str, may_fail: bool = False) -> bytes:
        problem = f"cannot read {self.argument}: no such file, and git"
        if not (program := shutil.which("git")):
            raise UsageError(f"{problem} is not installed")
        status, out, err = run_program([program, *words], b"")
        if status and not may_fail:
            reason = as_text(err).strip().partition("\n")[0]
            raise UsageError(f"{problem} says: {reason}")
        return b"" if status else out

    def followed(self, path: str) -> str:
        """The path without symbolic links. git's --follow-symlinks does not work in the index."""
        done: list[str] = []
        pending, links = path.split("/"), 0
        while pending:
            part = pending.pop(0)
            if part == ".." and done:
                done.pop()
            elif part == "..":
                raise self._bad_link(f"{path} leads out of the repository")
            elif link := self._links.get("/".join([*done, part])):
                target = os.fsdecode(self.git("cat-file", "blob", link))
                if posixpath.isabs(target):
                    raise self._bad_link(f"{path} leads out of the repository, to {target}")
                if (links := links + 1) > _MOST_LINKS:
                    raise self._bad_link(f"{path} leads into a loop of symbolic links")
                pending[:0] = target.split("/")
            elif part not in ("", "."):
                done.append(part)
        return "/".join(done)

    @cached_property
    def _links(self) -> dict[str, str]:
        """The object of each symbolic link, by its path."""
        if self.is_index:
            listing = self.git("ls-files", "-z", "--stage", "--full-name", ":/")
        else:
            listing = self.git("ls-tree", "-z", "-r", "--full-tree", self.name)
        links = {}
        for entry in (each for each in listing.split(b"\0") if each.startswith(_LINK_MODE)):
            facts, _, path = os.fsdecode(entry).partition("\t")
            _, second, third = facts.split()  # an object and its stage, or a type and an object
            if not self.is_index:
                links[path] = third
            elif third in ("0", self.name[1:]):
                links[path] = second
        return links

    def _bad_link(self, reason: str) -> BadLinkError:
        return BadLinkError(f"cannot read {self.argument}: {reason}")

    def _folder(self, option: str) -> str:
        return os.fsdecode(self.git("rev-parse", option, may_fail=True)).rstrip("\r\n")

    def _object(self, name: str) -> str:
        return self.git("rev-parse", "--verify", "--quiet", name, may_fail=True).decode().strip()
