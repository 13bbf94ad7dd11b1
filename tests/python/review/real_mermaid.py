"""Runs the real Mermaid, from npm, in Chromium."""

import json
import os
import re
import shutil
from pathlib import Path
from urllib.parse import unquote

from support import ROOT, require_tool, run, skip_or_fail

PACKAGE = ROOT / "tests" / "mermaid"
_BROWSER_FLAGS = (
    *("--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking"),
    *("--virtual-time-budget=60000", "--dump-dom"),
)


def mermaid_script():
    """Installs into the build folder once, and only with STATEC_FULL=1."""
    folder = ROOT / (os.environ.get("STATEC_BUILD_DIR") or "build") / "mermaid"
    installed = folder / "installed.json"
    lock = (PACKAGE / "package-lock.json").read_bytes()
    if not installed.exists() or installed.read_bytes() != lock:
        if os.environ.get("STATEC_FULL") != "1":
            skip_or_fail("Mermaid is not installed; a run with STATEC_FULL=1 installs it")
        shutil.copytree(PACKAGE, folder, dirs_exist_ok=True)
        npm = require_tool("npm")
        run(npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund", cwd=folder, timeout=600)
        installed.write_bytes(lock)
    return folder / "node_modules" / "mermaid" / "dist" / "mermaid.min.js"


def render_all(diagrams, folder: Path):
    """For {name: text}: each one's `parents`, `arrows` and shown `labels`, or its `error`."""
    browser = shutil.which("chromium-browser") or require_tool("chromium")
    data, page = folder / "diagrams.js", folder / "page.html"
    data.write_text(f"const diagrams = {json.dumps(diagrams)};")
    scripts = (mermaid_script(), data, PACKAGE / "check.js")
    tags = "".join(f'<script src="{script.as_uri()}"></script>' for script in scripts)
    page.write_text(f'<!doctype html><meta charset="utf-8"><body>{tags}')
    profile = f"--user-data-dir={folder / 'profile'}"
    dom = run(browser, *_BROWSER_FLAGS, profile, page.as_uri(), timeout=300).stdout
    results = re.search(r"RESULTS (\S+) END", dom)
    assert results, dom[:2000]
    return json.loads(unquote(results[1]))
