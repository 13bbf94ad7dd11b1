"""The `statec` command: picks a subcommand and turns its errors into an exit status."""

from __future__ import annotations

import argparse
import atexit
import gc
import importlib
import sys
from collections.abc import Sequence
from pathlib import Path

from statec import __version__, commands
from statec.diagnostics import SpecError, UsageError
from statec.report import print_diagnostics
from statec.streams import guarded

_EXAMPLES = """\
examples:
  statec new door                          start a small project
  statec generate door.yaml -o generated   write door.h and door.c
  statec COMMAND --help                    more about one command

exit status: 0 fine, 1 a finding, 2 bad usage or a missing tool"""
_INTERRUPTED = 130
_OLDEST_PYTHON = (3, 10)


def main(argv: Sequence[str] | None = None) -> int:
    """Without `argv`, it takes the process's arguments and treats the process as its own."""
    if argv is None:
        # Most objects live until the exit, and collecting garbage would take a tenth of the time.
        gc.set_threshold(0 if sys.argv[1:2] == ["generate"] else 200_000)  # 0 is never
        atexit.register(gc.freeze)
    with guarded("stderr"):
        return _run(list(sys.argv[1:] if argv is None else argv))


def _run(arguments: list[str]) -> int:
    try:
        if sys.version_info < _OLDEST_PYTHON:
            raise UsageError(f"Python 3.10 or newer is needed, and {sys.executable} is older")
        with guarded("stdout"):
            args, unknown = _parser(arguments[0] if arguments else "").parse_known_args(arguments)
            if unknown:  # argparse would show the usage of `statec`, and not the command's
                args.command_parser.error(f"unrecognized arguments: {' '.join(unknown)}")
            return int(args.run_command(args))
    except SpecError as error:
        print_diagnostics(error.diagnostics)
        return 1
    except UsageError as error:
        print(f"statec: error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return _INTERRUPTED


def _parser(wanted: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="statec",
        description="Compiles YAML state machines into switch-based C.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"statec {__version__}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    modules = _command_modules()
    # Importing only the command that is asked for keeps builds quick.
    for name in [wanted] if wanted in modules else modules:
        module = importlib.import_module(f"{commands.__name__}.{modules[name]}")
        summary, _, details = (module.__doc__ or "").partition("\n")
        subparser = subparsers.add_parser(
            name,
            help=summary,
            description=summary,
            epilog=details.strip(),
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        module.add_arguments(subparser)
        subparser.set_defaults(run_command=module.run, command_parser=subparser)
    return parser


def _command_modules() -> dict[str, str]:
    """Command names and their modules. A trailing underscore avoids a keyword, as in `import_`."""
    stems = sorted(path.stem for path in Path(commands.__path__[0]).glob("[a-z]*.py"))
    return {stem.rstrip("_"): stem for stem in stems}
