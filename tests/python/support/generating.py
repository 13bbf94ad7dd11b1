"""Runs the generator inside the test's own process."""

import io
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple

from statec.cli import main
from statec.diagnostics import Source
from statec.emit.files import emit_files
from statec.emit.options import Options
from statec.expand.writer import yaml_text
from statec.pipeline import analyse
from statec.syntax.source import read_source
from support.paths import SPECS


class CliResult(NamedTuple):
    status: int
    out: str
    err: str


def run_cli(*arguments):
    """Runs `statec ARGUMENTS`. Paths may be Path objects."""
    out, err = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:  # argparse leaves this way
            status = stop.code
    return CliResult(status, out.getvalue(), err.getvalue())


def generate(spec, stem="m"):
    """The files for a spec's text, as {name: text}. A bad spec raises SpecError."""
    return emit_files(analyse(Source(f"{stem}.yaml", spec)).checked_plan(), Options())


def write_files(folder, files):
    """Writes {name: text} into a folder, and returns the paths."""
    paths = [folder / name for name in files]
    for path, text in zip(paths, files.values(), strict=True):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
    return paths


def sample_specs():
    """The text of each machine in specs/ by its stem, with any reuse written out."""
    texts = {}
    for path in sorted(SPECS.glob("*.yaml")):
        machine = "." not in path.stem and analyse(read_source(str(path))).machine
        if machine:
            texts[path.stem] = yaml_text(machine.tree) if machine.origins else machine.source.text
    return texts
