"""Wine, and a Windows Python and GCC from conda-forge. Both are kept in the build folder."""

import os
import subprocess
from pathlib import Path

import pytest

from support import GENERATOR, ROOT, require_tool, run

HOME = Path(os.environ.get("STATEC_BUILD_DIR", ROOT / "build")).resolve() / "wine"
PACKAGES = ("python=3.11", "jinja2", "pyyaml", "m2w64-gcc")


@pytest.fixture(scope="session")
def wine():
    """Runs a Windows program. Python needs pipes for all three of its streams."""
    HOME.mkdir(parents=True, exist_ok=True)
    settings = {
        "WINEPREFIX": str(HOME / "prefix"),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml=",  # or it offers to download them
        "LC_ALL": "C.UTF-8",
    }
    inherited = {k: v for k, v in os.environ.items() if k not in ("CC", "CXX", "PYTHONPATH")}
    # Wine's own services would inherit the pipes of whichever program started them.
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    require_tool("wine")
    (HOME / "prefix").mkdir(exist_ok=True)
    subprocess.run(["wineserver", "--persistent"], env=inherited | settings, **quiet)
    subprocess.run(["wine", "wineboot"], env=inherited | settings, check=True, **quiet)

    def start(*command, env=(), **options):
        env = inherited | settings | dict(env)
        return run("wine", *command, env=env, input="", timeout=900, **options)

    start.environment = inherited | settings
    yield start
    run("wineserver", "--kill", env=inherited | settings, check=False)  # only this prefix's


@pytest.fixture(scope="session")
def windows():
    """The folder of python.exe, and the variables that it needs."""
    folder = HOME / "conda"
    if not (folder / "python.exe").exists():
        create = ("create", "-y", "-p", folder, "--platform", "win-64", "-c", "conda-forge")
        env = os.environ | {"CONDA_OVERRIDE_WIN": "10"}
        run(require_tool("micromamba"), *create, "--no-pyc", *PACKAGES, env=env, timeout=900)
    # From Linux, micromamba puts pure Python packages where Linux would have them.
    paths = (GENERATOR, *folder.glob("lib/python*/site-packages"))
    return folder, {
        "PYTHONPATH": ";".join(f"Z:{path}" for path in paths),
        "PYTHONPYCACHEPREFIX": f"Z:{HOME}/bytecode",
        "WINEPATH": f"Z:{folder}/Library/mingw-w64/bin",
    }


@pytest.fixture
def statec(wine, windows, tmp_path):
    """Runs the command under the Windows Python, in the test's folder."""
    folder, variables = windows

    def start(*arguments, env=(), **options):
        command = (folder / "python.exe", "-m", "statec", *arguments)
        return wine(*command, env=variables | dict(env), cwd=tmp_path, **options)

    return start
