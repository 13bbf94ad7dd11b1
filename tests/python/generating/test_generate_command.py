"""`statec generate` and `statec lint`: exit statuses, and what happens to the files."""

import os
import sys

import pytest

from support import GENERATOR, RUNTIME, SPECS, run, run_cli, write_files

DOOR = "events: push\nstates:\n  Shut:\n    transitions: {on: push, to: Open}\n  Open:\n"
WITH_WARNING = DOOR + "  Unreached:\n"
INVERTED = "inputs: bool alive\nstates:\n  A:\n    transitions:\n      - when: ! alive\n"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture
def door(tmp_path):
    return write_files(tmp_path, {"door.yaml": DOOR})[0]


def test_files_are_named_by_the_stem(tmp_path):
    [spec] = write_files(tmp_path, {"a b/front-door.v2.yml": "machine: Gate\n" + DOOR})
    assert run_cli("generate", spec, "-o", tmp_path / "new/out") == (0, "", "")
    assert set(contents(tmp_path / "new/out")) == {"front-door.v2.c", "front-door.v2.h"}


def test_one_bad_spec_leaves_all_output_untouched(tmp_path, door):
    out = tmp_path / "out"
    run_cli("generate", door, "-o", out)
    before = contents(out)
    door.write_text(DOOR.replace("Open", "Ajar"))
    [bad] = write_files(tmp_path, {"bad.yaml": INVERTED})
    result = run_cli("generate", door, bad, "-o", out)
    assert result.status == 1
    assert result.err.startswith(f"{bad}:5:15: error: ")
    assert contents(out) == before


def test_neither_file_is_written_if_one_cannot_be(tmp_path, door):
    (tmp_path / "out/door.c").mkdir(parents=True)
    result = run_cli("generate", door, "-o", tmp_path / "out")
    assert result.status == 2
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["door.c"]


def test_a_file_that_is_up_to_date_is_not_touched(tmp_path, door):
    run_cli("generate", door, "-o", tmp_path)
    for name in ("door.h", "door.c"):
        os.utime(tmp_path / name, (1, 1))
    door.write_text(DOOR.replace("to: Open", "to: Open, if: false"))
    run_cli("generate", door, "-o", tmp_path)
    assert (tmp_path / "door.h").stat().st_mtime == 1
    assert (tmp_path / "door.c").stat().st_mtime > 1


def test_a_rewritten_file_keeps_its_permissions(tmp_path, door):
    run_cli("generate", door, "-o", tmp_path)
    (tmp_path / "door.c").chmod(0o640)
    door.write_text(DOOR.replace("Open", "Ajar"))
    run_cli("generate", door, "-o", tmp_path)
    assert (tmp_path / "door.c").stat().st_mode & 0o777 == 0o640


def test_a_pipe_is_written_to_and_not_replaced(tmp_path, door):
    pipe = tmp_path / "picture.dot"
    os.mkfifo(pipe)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        assert run_cli("diagram", door, "-o", pipe).status == 0
        assert b"Shut" in reader.read()
    assert pipe.is_fifo()


def test_check_shows_a_diff_and_writes_nothing(tmp_path, door):
    out = tmp_path / "out"
    assert "is missing" in run_cli("generate", door, "-o", out, "--check").err
    assert not out.exists()
    run_cli("generate", door, "-o", out)
    assert run_cli("generate", door, "-o", out, "--check") == (0, "", "")

    before = contents(out)
    door.write_text(DOOR.replace("Open", "Ajar"))
    result = run_cli("generate", door, "-o", out, "--check")
    assert result.status == 1
    assert "-    DOOR_STATE_OPEN,\n+    DOOR_STATE_AJAR,\n" in result.out
    assert contents(out) == before


def test_runtime_is_copied_on_request(tmp_path, door):
    run_cli("generate", door, "-o", tmp_path / "out", "--runtime")
    copied = contents(tmp_path / "out").items() & contents(RUNTIME).items()
    assert {str(name) for name, _ in copied} == {"statec.c", "statec.h"}


def test_two_specs_cannot_share_a_stem(tmp_path, door):
    [other] = write_files(tmp_path, {"other/Door.yaml": DOOR})
    result = run_cli("generate", door, other, "-o", tmp_path / "out")
    assert result.status == 2
    assert "would both write" in result.err


def test_a_pattern_that_also_matches_scenarios_works(tmp_path, door):
    [scenarios] = write_files(tmp_path, {"door.test.yaml": "scenarios: []\n"})
    assert run_cli("generate", scenarios, door, "-o", tmp_path / "out") == (0, "", "")
    assert run_cli("lint", scenarios).status == 2


@pytest.mark.parametrize(("flags", "status"), [([], 0), (["--werror"], 1)])
def test_a_warning_fails_only_with_werror(tmp_path, flags, status):
    [spec] = write_files(tmp_path, {"door.yaml": WITH_WARNING})
    for command in (["lint"], ["generate", "-o", tmp_path]):
        result = run_cli(*command, spec, *flags)
        assert result.status == status
        assert f"{spec}:6:3: warning: " in result.err
    assert (tmp_path / "door.c").exists() == (status == 0)


@pytest.mark.parametrize("arguments", [[], ["generate"], ["nonsense"], ["lint", "no such.yaml"]])
def test_bad_usage_exits_2(arguments):
    assert run_cli(*arguments).status == 2


def test_output_is_the_same_bytes_wherever_it_is_made(tmp_path):
    specs = {p.name: p.read_text("utf-8") for p in SPECS.glob("*.yaml") if ".test." not in p.name}
    specs["café.yaml"] = "machine: Cafe\ndoc: Crème brûlée, 日本語\n" + DOOR
    results = []
    for seed, locale, newline in (("1", "C", "\n"), ("2", "C.UTF-8", "\r\n")):
        folder = tmp_path / f"place {seed}"
        paths = write_files(folder, {n: text.replace("\n", newline) for n, text in specs.items()})
        settings = {"PYTHONHASHSEED": seed, "LC_ALL": locale, "PYTHONPATH": str(GENERATOR)}
        command = [sys.executable, "-m", "statec", "generate", *paths, "-o", folder / "out"]
        run(*command, env={**os.environ, **settings})
        results.append(contents(folder / "out"))
    assert results[0] == results[1]
    assert not any(b"\r" in text or bytes(tmp_path) in text for text in results[0].values())
