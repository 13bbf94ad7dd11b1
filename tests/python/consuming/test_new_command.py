"""`statec new`. The tutorial's test builds its project with an installed statec."""

import sys

import pytest

from build_system.project import snapshot
from statec.tools.starter.project import stem_for
from support import ROOT, STRICT_C, require_tool, run, run_cli, write_files

STEMS = {
    "door": "door",
    "my-door": "my_door",
    "TapRace": "tap_race",
    "a b.c": "a_b_c",
    "Tür": "tur",
    "2fast": "my_2fast",
    "main": "my_main",
    "statec": "my_statec",
    "test": "my_test",
    "stdio": "my_stdio",
    "switch": "switch",
    "門": "my_machine",
    "${x};{{y}}": "x_y",
}


def test_the_project_passes_its_checks_and_names_no_path(tmp_path):
    folder = tmp_path / "a/b c/door"
    result = run_cli("new", folder)
    assert (result.status, result.err) == (0, "")
    assert f"cd '{folder}'" in result.out
    assert run_cli("lint", "--werror", folder / "door.yaml") == (0, "", "")
    assert run_cli("test", folder, "--min-coverage", "100").status == 0
    for path in folder.iterdir():
        assert not any(str(place) in path.read_text() for place in (tmp_path, ROOT, sys.prefix))


@pytest.mark.parametrize(("name", "stem"), STEMS.items())
def test_any_name_gives_a_program_that_builds_without_cmake(tmp_path, name, stem):
    folder = tmp_path / name
    assert run_cli("new", folder).status == 0
    spec = folder / f"{stem}.yaml"
    assert run_cli("generate", spec, "-o", folder, "--runtime", "--werror") == (0, "", "")
    run(require_tool("cc"), *STRICT_C, "-I.", *folder.glob("*.c"), "-o", stem, cwd=folder)
    assert run(folder / stem).stdout.endswith("11000 ms  closed (visitors: 2)\n")


def test_a_long_name_is_cut():
    assert stem_for("door" * 60) == "door" * 12


def test_a_fresh_repository_is_used_and_names_the_machine(tmp_path, monkeypatch):
    (tmp_path / "gate/.git").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "gate")
    assert run_cli("new", ".").status == 0
    assert "machine: Gate\n" in (tmp_path / "gate/gate.yaml").read_text()


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("door", "door exists and is not empty"),
        ("gone/../door", "door exists and is not empty"),
        ("door/main.c", "is not a folder"),
        ("door/main.c/gate", "cannot write"),
        ("", "needs a name"),
        ("x" * 5000, "too long"),
    ],
    ids=["used", "roundabout", "file", "under a file", "empty", "long"],
)
def test_nothing_is_overwritten(tmp_path, monkeypatch, name, message):
    write_files(tmp_path, {"door/main.c": "mine"})
    monkeypatch.chdir(tmp_path)
    before = snapshot(tmp_path)
    result = run_cli("new", name)
    assert result.status == 2
    assert message in result.err
    assert snapshot(tmp_path) == before
