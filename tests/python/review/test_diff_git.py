"""`statec diff` with a side in git."""

import os

import pytest

from review.machines import STACK, edited
from review.repository import commit_all
from support import run_cli, write_files

UNNAMED = edited(STACK, "machine: Screens\n", "")
FILES = {"specs/a b.yaml": STACK, "screens.yaml": UNNAMED, "bad.yaml": "states: 3\n"}


@pytest.fixture(autouse=True)
def repository(tmp_path, monkeypatch):
    folder = tmp_path / "project"
    commit_all(folder, FILES, monkeypatch)
    write_files(folder, {"specs/a b.yaml": edited(STACK, ", clear: true", "")})
    return folder


def test_either_side_can_be_a_revision():
    assert "clear: true -> false" in run_cli("diff", "HEAD:specs/a b.yaml", "specs/a b.yaml").out
    assert "clear: false -> true" in run_cli("diff", "specs/a b.yaml", "HEAD:specs/a b.yaml").out
    assert run_cli("diff", ":specs/a b.yaml", "HEAD^{/First}:specs/a b.yaml").status == 0


@pytest.mark.parametrize("path", ["specs/a b.yaml", "./a b.yaml", "a b.yaml"])
def test_a_path_starts_at_the_top_or_here(monkeypatch, path):
    monkeypatch.chdir("specs")
    assert "clear: true" in run_cli("diff", f"HEAD:{path}", "a b.yaml").out


def test_the_revision_is_no_part_of_the_machines_name():
    assert run_cli("diff", "HEAD:screens.yaml", "HEAD:specs/a b.yaml").status == 0


@pytest.mark.skipif(os.name == "nt", reason="a file's name cannot hold a colon")
def test_a_file_wins_over_a_revision(repository):
    write_files(repository, {"HEAD:bad.yaml": STACK})
    assert run_cli("diff", "HEAD:bad.yaml", "HEAD:specs/a b.yaml").status == 0


@pytest.mark.parametrize(
    ("side", "message"),
    [
        ("nope:screens.yaml", "git has no revision nope"),
        ("HEAD:nope.yaml", "revision HEAD has no nope.yaml"),
        (":nope.yaml", "index has no nope.yaml"),
        ("HEAD:specs", "specs is not a file"),
        ("--output=made:screens.yaml", "cannot start with `-`"),
        ("HEAD;touch made:screens.yaml", "git has no revision"),
        ("C:\\nope\\a.yaml", "No such file"),
        ("c:/nope/a.yaml", "No such file"),
        ("nope.yaml", "No such file"),
    ],
)
def test_a_side_that_cannot_be_read(repository, side, message):
    result = run_cli("diff", "--", side, "screens.yaml")
    assert (result.status, result.out) == (2, "")
    assert message in result.err
    assert not list(repository.glob("made*"))


def test_a_bad_spec_in_git_is_reported_with_its_revision():
    result = run_cli("diff", "HEAD:bad.yaml", "screens.yaml")
    assert (result.status, result.out) == (1, "")
    assert result.err.startswith("HEAD:./bad.yaml:1:")


def test_without_a_repository_or_without_git(tmp_path, monkeypatch):
    (tmp_path / "other").mkdir()
    monkeypatch.chdir(tmp_path / "other")
    assert "git says: " in run_cli("diff", "HEAD:a.yaml", "HEAD:a.yaml").err
    monkeypatch.setenv("PATH", str(tmp_path))
    result = run_cli("diff", "HEAD:a.yaml", "HEAD:a.yaml")
    assert (result.status, "git is not installed" in result.err) == (2, True)
