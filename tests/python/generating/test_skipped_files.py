"""A command does not pass over a spec, scenarios or old C in silence."""

import json
from pathlib import Path

import pytest

from support import run_cli, write_files

SPEC = "states: {A: }\n"
SCENARIOS = "scenarios:\n  - name: Starts\n    steps: [expect: {state: A}]\n"
BAD = "states:\n  A: {enter: oops}\n"
BAD_SPECS = {
    "misspelt.yaml": b"stats:\n  A:\n  B:\n",
    "capital.yaml": b"States:\n  A: {show: red}\n",
    "other_word.yaml": b"events: go\nmodes:\n  A:\n    transitions: {on: go, to: A}\n",
    "named.yaml": b"machine: Lamp\nmodes:\n  A:\n  B:\n",
    "regions.yaml": b"regions:\n  A: {enter: oops}\n",
    "broken.yaml": b"stats:\n  A:\n    transitions: {on: go\n",
    "indented.yaml": b"  states:\n    A: {enter: oops}\n",
    "marked.yaml": BAD.encode("utf-8-sig"),
    "wide.yaml": BAD.encode("utf-16"),
    "latin.yaml": b"# caf\xe9\n" + BAD.encode(),
    "loud.YAML": BAD.encode(),
    "flow.yaml": b'{"states": {"A": {"enter": "oops"}}}',
    "lamp.json": b'{"states": {"A": {"enter": "oops"}}}',
}
OTHERS = {
    "ci.yml": "name: CI\non:\n  push:\njobs:\n  test:\n    steps: [run: make]\n",
    "docker-compose.yaml": "services:\n  db: {image: db}\nvolumes:\n  data:\n",
    "compose.yaml": "include: [a.yaml]\nservices:\n  db:\n",
    "map.yaml": "apiVersion: v1\nkind: ConfigMap\ndata: {a: b}\n---\nkind: Pod\n",
    "template.yaml": "{{- if .Values.on }}\nkind: Pod\n{{- end }}\n",
    "board.yaml": "machine: stm32f4\nbaud: 115200\n",
    "chip.yaml": "machine: stm32f4\nclock: 8000000\ninclude: [pins.yaml]\n",
    "board_template.yaml": "machine: stm32f4\n{% if fast %}\n",
    "cloud.yaml": "regions: [north, south]\n",
    "monsters.yaml": "stats:\n  goblin: {hp: 3}\n",
    "sprite.json": '{"states": ["walk", "run"], "sheet": "hero.png"}',
    "compile_commands.json": "[]",
    "deep.json": "[" * 5000,
    "empty.yaml": "",
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    write_files(tmp_path, {"door.yaml": SPEC})
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", BAD_SPECS)
@pytest.mark.parametrize("command", ["lint", "generate -o out", "verify"])
def test_a_bad_spec_fails_its_folder(command, name):
    Path(name).write_bytes(BAD_SPECS[name])
    result = run_cli(*command.split(), ".")
    assert result.status == 1
    assert result.err.startswith(f"{name}:")


def test_a_json_spec_is_generated():
    Path("lamp.json").write_text(json.dumps({"states": {"Dark": None}}))
    assert run_cli("generate", ".", "-o", "out") == (0, "", "")
    assert Path("out/lamp.c").exists()


def test_yaml_is_taken_before_json_of_the_same_name():
    Path("door.json").write_text(json.dumps({"states": {"Dark": None}}))
    result = run_cli("generate", ".", "-o", "out")
    assert (result.status, result.err.count("[skipped-file]")) == (0, 1)
    assert "door.json is skipped, since door.yaml" in result.err
    assert "DOOR_STATE_A" in Path("out/door.h").read_text()


def test_other_files_do_not_fail_a_folder():
    write_files(Path(), {**OTHERS, "statec.schema.json": run_cli("schema").out})
    assert run_cli("lint", ".", "--werror") == (0, "", "")


def test_a_link_to_a_lost_spec_is_reported():
    Path("lamp.yaml").symlink_to("gone.yaml")
    assert "cannot read lamp.yaml" in run_cli("lint", ".").err


def test_scenarios_named_without_their_spec_are_reported():
    assert run_cli("lint", "door.yaml", "lamp.test.yaml").status == 2
    write_files(Path(), {"lamp.test.yaml": SCENARIOS})
    result = run_cli("lint", "door.yaml", "lamp.test.yaml", "--werror")
    assert result.status == 1
    assert "lamp.test.yaml is skipped" in result.err


@pytest.mark.parametrize("path", [".", "door.yaml"])
@pytest.mark.parametrize(
    "name",
    ["door_test.yaml", "door.tests.yaml", "test-door.yml", "door.test.json", "door.test.yaml.txt"],
)
def test_misnamed_scenarios_get_the_right_name(path, name):
    Path(name).write_text(SCENARIOS)
    advice = f"the scenarios in {name} are not run; rename it door.test.yaml [misnamed-scenarios]"
    assert advice in run_cli("test", path).err


def test_more_scenarios_beside_those_that_run_are_reported():
    names = ["door.test.yaml", "door.test.yml", "found.yaml"]
    write_files(Path(), {**dict.fromkeys(names, SCENARIOS), **OTHERS})
    result = run_cli("test", "door.yaml")
    assert (result.status, result.err.count("warning")) == (0, 1)
    assert "door.test.yml are not run; move them into door.test.yaml" in result.err
    Path("door.test.yml").unlink()
    result = run_cli("test", ".")
    assert (result.status, result.err.count("warning")) == (0, 1)
    assert "found.yaml are not run; name it STEM.test.yaml" in result.err


def test_check_names_orphans_and_fails_on_request():
    write_files(Path(), {"lamp.yaml": SPEC, "out/main.c": "int main;\n"})
    run_cli("generate", ".", "-o", "out", "--runtime")
    check = ["generate", "door.yaml", "-o", "out", "--check"]
    assert run_cli(*check, "--no-orphans") == (0, "", "")
    Path("lamp.yaml").unlink()
    for options, status in (([], 0), (["--no-orphans"], 1)):
        result = run_cli(*check, *options)
        assert result.status == status
        named = [Path(line.split()[2]).name for line in result.err.splitlines()]
        assert named == ["lamp.c", "lamp.h"]
    assert run_cli(*check[:-1], "--no-orphans").status == 2
