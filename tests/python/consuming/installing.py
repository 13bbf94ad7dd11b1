"""Installs statec as pipx does: the command is on the path, and its Python is not."""

import atexit
import functools
import os
import shutil
import sys
import sysconfig
import tempfile
import venv
from pathlib import Path

import jinja2
import markupsafe
import pytest
import yaml

from support import GENERATOR, ROOT, RUNTIME, run

needs_posix = pytest.mark.skipif(os.name != "posix", reason="it links commands into a bin folder")


class Installation:
    """A folder with `bin/`, and an environment whose path starts there."""

    def __init__(self, folder):
        self.folder = folder
        self.bin = folder / "bin"
        self.bin.mkdir(parents=True)
        for name in ("python", "python3"):  # as good as a Python with no Jinja2
            (self.bin / name).symlink_to(shutil.which("false"))
        self.env = {**os.environ, "PATH": f"{self.bin}{os.pathsep}{os.environ['PATH']}"}
        for name in ("PYTHONPATH", "VIRTUAL_ENV", "PYTHONDONTWRITEBYTECODE"):
            self.env.pop(name, None)

    def run(self, *command, **options):
        return run(*command, env=self.env, **options)

    def pip_install(self, *arguments):
        """Into a virtual environment of its own."""
        home = self.folder / "venv"
        venv.create(home, symlinks=True)
        pip = (sys.executable, "-m", "pip", "--python", home / "bin/python")
        self.run(*pip, "install", *arguments, timeout=600)
        (self.bin / "statec").symlink_to(home / "bin/statec")
        return self

    def pip_install_offline(self, wheel):
        """Borrows the dependencies of the tests' own Python."""
        self.pip_install("--no-index", "--no-deps", "--no-compile", wheel)
        packages = Path(
            sysconfig.get_path("purelib", "posix_prefix", {"base": self.folder / "venv"})
        )
        for module in (jinja2, markupsafe, yaml):
            (packages / module.__name__).symlink_to(Path(module.__file__).parent)
        return self

    def package(self):
        return Path(self.run("statec", "cmakedir").stdout.strip()).parent


def build_distribution(kind, folder):
    """`kind` is sdist or wheel. Returns the file."""
    run(sys.executable, "-m", "hatchling", "build", "-t", kind, "-d", folder, cwd=ROOT)
    [path] = folder.iterdir()
    return path


def build_editable_wheel(folder):
    folder.mkdir()
    script = "import sys, hatchling.build as b; print(b.build_editable(sys.argv[1]))"
    return folder / run(sys.executable, "-c", script, folder, cwd=ROOT).stdout.strip()


@functools.cache
def installed_wheel():
    """One installation for the whole run."""
    folder = Path(tempfile.mkdtemp(prefix="statec installed "))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Installation(folder).pip_install_offline(build_distribution("wheel", folder / "dist"))


def files_in(folder):
    """The names, without Python's caches."""
    paths = (path for path in folder.rglob("*") if "__pycache__" not in path.parts)
    return {path.relative_to(folder).as_posix() for path in paths if path.is_file()}


def files_to_ship():
    return files_in(GENERATOR / "statec") | {f"runtime/{name}" for name in files_in(RUNTIME)}
