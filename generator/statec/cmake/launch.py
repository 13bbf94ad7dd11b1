"""Runs the copy of statec that holds this file, for CMake: `python -B launch.py CACHE ARGUMENT...`.

The package's bytecode goes to the folder CACHE, so that a build compiles it once and writes nothing
into a checkout or an installed prefix.
"""

import importlib
import importlib.util
import sys
from pathlib import Path

# These have bytecode of their own, which Python overlooks once CACHE is set.
_LIBRARIES = ("argparse", "dataclasses", "fractions", "jinja2", "yaml")


def _load_package() -> None:
    """By its path, since the folder above it may hold anything."""
    path = Path(__file__).resolve().parents[1] / "__init__.py"
    spec = importlib.util.spec_from_file_location("statec", path)
    assert spec and spec.loader
    sys.modules["statec"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules["statec"])


if __name__ == "__main__":
    for library in _LIBRARIES:
        importlib.import_module(library)
    sys.pycache_prefix, sys.dont_write_bytecode = sys.argv.pop(1), False
    _load_package()
    from statec.cli import main

    sys.exit(main())
