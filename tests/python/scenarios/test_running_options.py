"""The commands that run a machine take the same options, and refuse the same mistakes."""

import pytest

from support import run_cli, write_files

RUNNING = ["test m.yaml", "play m.yaml --no-browser", "verify m.yaml", "diff --run m.yaml m.yaml"]


@pytest.fixture(autouse=True)
def in_folder(tmp_path, monkeypatch):
    scenarios = "scenarios: [{name: a, steps: [stop]}]\n"
    write_files(tmp_path, {"m.yaml": "states: {A: }\n", "m.test.yaml": scenarios})
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("command", RUNNING)
@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ("--timeout 0", "--timeout must be above 0 and at most 86400"),
        ("--timeout nan", "--timeout must be above 0 and at most 86400"),
        ("--cflags -DX --link absent.c", "--link: absent.c does not exist"),
    ],
)
def test_a_bad_option_is_refused_in_the_same_words(command, options, complaint):
    assert run_cli(*command.split(), *options.split()) == (2, "", f"statec: error: {complaint}\n")


@pytest.mark.parametrize("command", ["lint", "generate -o out", "diagram", "verify", "play"])
def test_scenarios_are_not_taken_for_a_spec(command):
    status, out, err = run_cli(*command.split(), "m.test.yaml")
    assert (status, out) == (2, "")
    assert "m.test.yaml holds scenarios, not a spec" in err
