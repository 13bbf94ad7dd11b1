"""Serve an editor: errors as you type, completion, go to definition, rename and more.

The editor starts this command, and speaks the Language Server Protocol on its standard input and
output. It needs the extra `statec[lsp]`.
"""

from __future__ import annotations

import argparse
import importlib.util
import shlex
import sys

from statec.diagnostics import UsageError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--stdio",
        action="store_true",
        help="accepted because some editors pass it; it has no effect",
    )


def run(args: argparse.Namespace) -> int:
    if importlib.util.find_spec("pygls") is None:
        raise UsageError(
            "the language server needs the extra `statec[lsp]`; in statec's source folder, run: "
            f'{shlex.quote(sys.executable)} -m pip install ".[lsp]"'
        )
    from statec.tools.lsp.server import server

    with open(sys.stdout.fileno(), "wb", closefd=False) as output:  # the server closes it
        server.start_io(stdout=output)
    return 0
