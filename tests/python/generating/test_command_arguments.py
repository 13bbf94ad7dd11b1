"""What the commands make of folders, files of scenarios and options that they do not have."""

import pytest

from support import run_cli, write_files

FILES = {
    "a.yaml": "states: {A: }\n",
    "a.test.yaml": "scenarios: []\n",
    "b.yml": "states: {B: }\n",
    "settings.yaml": "volume: 3\n",
    "deeper/bad.yaml": "states: {A: {enter: oops}}\n",
    "empty/notes.txt": "",
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    write_files(tmp_path, FILES)
    monkeypatch.chdir(tmp_path)


def test_a_folder_stands_for_its_specs(tmp_path):
    assert run_cli("generate", ".", "a.yaml", "-o", "out").status == 0
    assert sorted(path.name for path in tmp_path.glob("out/*.c")) == ["a.c", "b.c"]
    assert run_cli("lint", ".").status == 0
    assert "bad.yaml:1:21: error" in run_cli("lint", "deeper").err
    assert run_cli("verify", ".").out.count("no fault found") == 2


def test_a_folder_without_specs_is_bad_usage():
    result = run_cli("lint", "empty")
    assert (result.status, result.err) == (2, "statec: error: found no specs in empty\n")


@pytest.mark.parametrize("command", ["lint", "diagram", "play", "verify", "diff a.yaml"])
def test_scenarios_are_not_taken_for_a_spec(command):
    result = run_cli(*command.split(), "a.test.yaml")
    assert result.status == 2
    assert "holds scenarios" in result.err


def test_an_unknown_option_gets_the_usage_of_its_command():
    result = run_cli("test", "a.yaml", "--werror")
    assert result.status == 2
    assert result.err.startswith("usage: statec test ")
    assert "unrecognized arguments: --werror" in result.err
