"""Print the JSON Schema of a spec, for editors.

Save it with `statec schema > statec.schema.json`, and start each spec with the line
`# yaml-language-server: $schema=statec.schema.json`.
"""

from __future__ import annotations

import argparse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It has none."""


def run(args: argparse.Namespace) -> int:
    import json

    from statec.model.schema import spec_schema

    print(json.dumps(spec_schema(), indent=2))
    return 0
