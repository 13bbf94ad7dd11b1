"""Drive the compiled C from a web page.

The page lights the active states, has a control for each input and event, and can go back to any
earlier frame. Saving the spec reloads it and replays the run. Ctrl-C ends the tool.

examples:
  statec play door.yaml
  statec play door.yaml --scenario "It closes by itself"
  statec play guard.yaml --link world.c --port 8000 --no-browser
"""

from __future__ import annotations

import argparse
import signal
import sys
import threading
import webbrowser
from contextlib import closing, suppress
from pathlib import Path

from statec.commands._running import (
    add_running_arguments,
    chosen_timeout,
    chosen_toolchain,
)
from statec.commands._specs import SPEC_HELP, refuse_scenarios
from statec.diagnostics import UsageError
from statec.tools.harness.build import build_folder
from statec.tools.play.player import FAILURES, Player, failure_text
from statec.tools.play.server import serving
from statec.tools.play.steps import RefusedError
from statec.tools.play.worker import Worker

_ENDING_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]
_TIMEOUT = 3  # seconds; short, since a person is waiting


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("spec", type=Path, metavar="SPEC", help=SPEC_HELP)
    add("--scenario", metavar="NAME", help="start with this scenario of the spec")
    add("--port", type=int, default=0, help="the port to listen on (default: a free one)")
    add("--no-browser", action="store_true", help="only print the page's URL")
    add_running_arguments(parser, _TIMEOUT)


def run(args: argparse.Namespace) -> int:
    if not 0 <= args.port <= 65535:
        raise UsageError("--port must be from 0 to 65535")
    if not args.spec.is_file():
        reason = "is not a file" if args.spec.exists() else "does not exist"
        raise UsageError(f"{args.spec} {reason}")
    refuse_scenarios(args.spec, "name the spec, and one of them with --scenario")
    timeout, toolchain = chosen_timeout(args), chosen_toolchain(args)
    for each in _ENDING_SIGNALS:
        signal.signal(each, _interrupt)
    with (
        build_folder() as folder,
        closing(Player(args.spec, toolchain, timeout, folder)) as player,
        serving(worker := Worker(player), args.port) as url,
    ):
        player.refresh()
        if player.problem:
            print(player.problem, file=sys.stderr)
        if args.scenario is not None and not _load(player, args.scenario):
            return 1
        print(url, flush=True)
        print(f"Playing {args.spec}. Ctrl-C ends it.", file=sys.stderr)
        if not args.no_browser:
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        with suppress(KeyboardInterrupt):  # the usual way to end
            worker.work()
    return 0


def _load(player: Player, name: str) -> bool:
    if player.scenario_problem:
        print(player.scenario_problem, file=sys.stderr)
    if player.problem or player.scenario_problem:
        return False
    try:
        player.load(name)
    except RefusedError as error:
        raise UsageError(str(error)) from error
    except FAILURES as error:
        print(failure_text(error), file=sys.stderr)
        return False
    return True


def _interrupt(*_: object) -> None:
    """A second Ctrl-C must not cut the cleaning up short."""
    for each in _ENDING_SIGNALS:
        signal.signal(each, lambda *_: None)  # SIG_IGN would complain of one that is pending
    raise KeyboardInterrupt
