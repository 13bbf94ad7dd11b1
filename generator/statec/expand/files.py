"""Follows `extends` to every file that a machine is merged over."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import NamedTuple

from statec.diagnostics import Source, UsageError
from statec.expand.keys import CHILD_KEYS, entries_of, value_of
from statec.syntax.source import path_beside
from statec.syntax.tree_reader import TreeReader
from statec.syntax.yaml_nodes import Mapping, Node, Scalar

MAX_EXTENDS_DEPTH = 32
MAX_FILES = 200

Loader = Callable[[str], tuple[Source, Node]]


class File(NamedTuple):
    source: Source
    top: Node
    has_states: bool  # of its own, or from the files that it extends
    is_abstract: bool

    @property
    def is_library(self) -> bool:
        shares = entries_of(self.top).keys() & {"templates", "functions", "extends"}
        return bool(shares) and not self.has_states


def read_files(source: Source, top: Node, load: Loader, tree: TreeReader) -> list[File]:
    """Each file once, after all that it extends. So the spec itself is last."""
    done: dict[str, File] = {}
    chain: dict[str, Source] = {}

    def visit(source: Source, top: Node) -> File:
        chain[os.path.realpath(source.path)] = source
        written = tree.scalars(value_of(top, "extends"), "`extends`", "write a file's path")
        bases = [base for path in written if (base := follow(source, path))]
        has_states = any(base.has_states for base in bases) or not entries_of(
            top
        ).keys().isdisjoint((*CHILD_KEYS, "sequence", "use"))
        is_abstract = tree.boolean(value_of(top, "abstract"), "`abstract`")
        file = done[chain.popitem()[0]] = File(source, top, has_states, is_abstract)
        return file

    def follow(source: Source, written: Scalar) -> File | None:
        path = path_beside(source, written.text.strip())
        identity = os.path.realpath(path)
        if identity in done:
            return done[identity]
        help = None
        if identity in chain:
            cycle = [each.path for each in list(chain.values())[list(chain).index(identity) :]]
            message = f"a file extends itself: {' -> '.join([*cycle, cycle[0]])}"
            help = "move what they share into a file that extends neither"
        elif len(chain) > MAX_EXTENDS_DEPTH:
            message = f"`extends` goes more than {MAX_EXTENDS_DEPTH} files deep"
        elif len(chain) + len(done) > MAX_FILES:
            message = f"the machine extends more than {MAX_FILES} files"
        else:
            try:
                base, top = load(path)
            except UsageError as error:
                message, help = str(error), "a path is relative to the file in which it is written"
            else:
                if isinstance(top, Mapping):
                    return visit(base, top)
                message = f"{path} is not a spec"
        tree.problems.error(written.span, message, help)
        return None

    visit(source, top)
    return list(done.values())
