"""`statec diff` with a side in git."""

import os

import pytest

from review.machines import STACK, edited
from review.repository import commit_all
from support import require_tool, run_cli, write_files

UNNAMED = edited(STACK, "machine: Screens\n", "")
LIMITED = """\
include: limit.h
extern: LIMIT
inputs: int x
states: {A: {transitions: [{when: x > LIMIT, to: B}]}, B: }
"""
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


@pytest.fixture
def links(tmp_path, monkeypatch):
    if os.name == "nt":
        pytest.skip("symbolic links need a privilege")
    folder = tmp_path / "linked"
    (folder / "specs").mkdir(parents=True)
    targets = {
        "specs/link.yaml": "../real/m.yaml",
        "chain.yaml": "folder/../specs/link.yaml",
        "folder": "real",
        "loop.yaml": "loop.yaml",
        "dangling.yaml": "gone.yaml",
        "outside.yaml": "../project/screens.yaml",
        "absolute.yaml": tmp_path / "project" / "screens.yaml",
    }
    for name, target in targets.items():
        (folder / name).symlink_to(target)
    files = {"real/m.yaml": LIMITED, "real/limit.h": "#define LIMIT 5\n"}
    commit_all(folder, files, monkeypatch)
    return folder


@pytest.mark.parametrize("revision", ["HEAD", ""])
@pytest.mark.parametrize("path", ["specs/link.yaml", "chain.yaml", "folder/m.yaml"])
def test_a_symbolic_link_is_followed_in_its_revision(links, revision, path):
    write_files(links, {"real/m.yaml": edited(LIMITED, "x >", "x <")})
    assert "when x > LIMIT -> when x < LIMIT" in run_cli("diff", f"{revision}:{path}", path).out


def test_a_linked_spec_has_the_old_headers_beside_its_target(links):
    require_tool("cc")
    write_files(links, {"real/limit.h": "#define LIMIT 50\n"})
    sides = ("HEAD:specs/link.yaml", "specs/link.yaml")
    assert "write: {x: 6}" in run_cli("diff", "--run", *sides, "--cflags", "-O0").out


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("loop", "a loop of symbolic links"),
        ("dangling", "is a link to gone.yaml"),
        ("outside", "leads out of the repository"),
        ("absolute", "leads out of the repository"),
    ],
)
def test_a_link_to_nothing_in_git_is_refused(links, name, message):
    result = run_cli("diff", f"HEAD:{name}.yaml", "real/m.yaml")
    assert (result.status, message in result.err) == (2, True)
