"""Report the errors and warnings of specs, and write nothing.

examples:
  statec lint door.yaml
  statec lint --werror specs
"""

from __future__ import annotations

import argparse

from statec.commands._specs import add_spec_arguments, load_specs


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_spec_arguments(parser)


def run(args: argparse.Namespace) -> int:
    return 1 if load_specs(args) is None else 0
