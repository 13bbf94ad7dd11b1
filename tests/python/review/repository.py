"""A git repository for a test, apart from the user's own settings and repositories."""

import os

from support import require_tool, run, write_files


def commit_all(folder, files, monkeypatch):
    """Commits {name: text} to the branch `main` of a new repository, and goes into its folder."""
    git = require_tool("git")
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(folder.parent))
    write_files(folder, files)
    monkeypatch.chdir(folder)
    run(git, "init", "-q", "-b", "main")
    run(git, "add", ".")
    run(git, "-c", "user.name=a", "-c", "user.email=a@example.com", "commit", "-qm", "First")
