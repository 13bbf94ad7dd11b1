"""Builds the benchmark's programs, and reads their figures."""

import re
import subprocess
from pathlib import Path

from statec.emit.files import emit_files
from statec.emit.options import Options
from statec.output import write_files
from statec.pipeline import load_plan
from statec.resources import runtime_folder

HERE = Path(__file__).resolve().parent
RUNTIME_SOURCE = runtime_folder() / "statec.c"


def output_of(*command, folder=None):
    words = [str(word) for word in command]
    result = subprocess.run(words, capture_output=True, text=True, cwd=folder, check=False)
    if result.returncode != 0:
        raise RuntimeError(f"{' '.join(words)} failed:\n{result.stderr}")
    return result.stdout


def generate(spec, folder):
    """Writes a spec's C into the folder, and returns the source file."""
    files = emit_files(load_plan(str(spec)), Options())
    write_files({folder / name: text for name, text in files.items()})
    return folder / f"{spec.stem}.c"


def build(program, sources, flags, compiler="gcc"):
    """Each source is its own translation unit, with no link-time optimisation."""
    includes = [f"-I{folder}" for folder in (HERE, runtime_folder(), program.parent)]
    has_cpp = any(source.suffix == ".cpp" for source in sources)
    libraries = ["-lstdc++"] if has_cpp else []
    output_of(compiler, "-DNDEBUG", *flags, *includes, *sources, *libraries, "-o", program)
    return program


def figures(program, *arguments):
    """A program prints each of its figures as a name and a number."""
    lines = output_of(program, *arguments).splitlines()
    return {name: float(value) for name, value in map(str.split, lines)}


def instructions_inside(function, program, *arguments):
    """How many instructions run in a function and all that it calls, by callgrind."""
    counts = program.with_suffix(".callgrind")
    options = [f"--toggle-collect={function}", f"--callgrind-out-file={counts}"]
    output_of("valgrind", "--tool=callgrind", *options, program, *arguments)
    return int(re.search(r"^totals: (\d+)", counts.read_text(), re.MULTILINE)[1])


def same_checksum(results):
    checksums = {name: result["checksum"] for name, result in results.items()}
    if len(set(checksums.values())) != 1:
        raise RuntimeError(f"the implementations did different work: {checksums}")
