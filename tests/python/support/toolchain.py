"""Finds tools, compiles C with the strict flags, and runs programs."""

import atexit
import functools
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from support.paths import RUNTIME

WARNINGS = ("-Wall", "-Wextra", "-Wconversion", "-Wshadow", "-Wswitch-enum", "-pedantic", "-Werror")
STRICT_C = ("-std=c99", *WARNINGS)
STRICT_CXX = ("-x", "c++", "-std=c++11", *WARNINGS)


def skip_or_fail(reason):
    """Skips the test with a notice. With STATEC_FULL=1 nothing may be skipped, so it fails."""
    if os.environ.get("STATEC_FULL") == "1":
        pytest.fail(f"{reason}, and STATEC_FULL=1 allows no skips")
    pytest.skip(reason)


def require_tool(name):
    """The path of a program that the test cannot do without."""
    return shutil.which(name) or skip_or_fail(f"{name} is not installed")


def run(*command, check=True, timeout=60, **options):
    """Runs a command and captures its text. With `check`, a failure shows all that it printed."""
    words = [str(word) for word in command]
    result = subprocess.run(
        words, capture_output=True, encoding="utf-8", timeout=timeout, check=False, **options
    )
    if check and result.returncode != 0:
        output = result.stdout[-2000:] + result.stderr[:6000]
        raise AssertionError(f"{' '.join(words)} exited with {result.returncode}\n{output}")
    return result


@functools.cache
def runtime_objects():
    """The runtime, compiled once for the whole run."""
    folder = Path(tempfile.mkdtemp(prefix="statec-runtime-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    run(require_tool("cc"), *STRICT_C, "-c", *sorted(RUNTIME.glob("*.c")), cwd=folder)
    return tuple(sorted(folder.glob("*.o")))


def build_program(folder, sources, *, compiler="cc", flags=STRICT_C):
    """Compiles sources, with `folder` on the include path, and links them with the runtime."""
    program = folder / ("program.exe" if os.name == "nt" else "program")
    compiling = [*flags, "-I", RUNTIME, "-I", folder, *sources]
    linking = ["-x", "none", *runtime_objects(), "-lm", "-o", program]
    run(require_tool(compiler), *compiling, *linking, timeout=300)
    return program
