"""Print the JSON Schema of a spec, for editors.

A spec uses it by starting with the line `# yaml-language-server: $schema=statec.schema.json`.

examples:
  statec schema > statec.schema.json
"""

from __future__ import annotations

import argparse
import json

from statec.commands._output import print_document
from statec.model.schema import spec_schema


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It has none."""


def run(args: argparse.Namespace) -> int:
    print_document(f"{json.dumps(spec_schema(), indent=2)}\n")
    return 0
