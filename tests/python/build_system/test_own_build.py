"""The checkout's own build: specs regenerate, and generated/ follows."""

import pytest

from build_system.project import GAMES, Build, copy_checkout, edit, snapshot
from support import run, write_files
from support.marks import slow

NOTHING = ([], [])


@pytest.fixture(scope="module", params=["ninja", slow("make")])
def first_build(request, tmp_path_factory):
    source = copy_checkout(tmp_path_factory.mktemp("own") / "the checkout")
    build = Build(source, request.param)
    build.configure("-DSTATEC_STRICT=ON")
    build.run()
    return build


@pytest.fixture
def build(first_build):
    """A build that is up to date. The tests share it, so each edits something else."""
    first_build.run()
    return first_build


def test_a_build_does_nothing_if_nothing_that_it_uses_changed(build):
    write_files(build.source, {"generator/statec/__pycache__/new.pyc": ""})
    (build.source / "generator/statec/tools/__init__.py").touch()
    before = snapshot(build.source)
    assert build.work() == NOTHING
    assert snapshot(build.source) == before


def test_the_generators_bytecode_is_kept_in_the_build_folder(build):
    assert list(build.folder.rglob("pipeline.*.pyc"))
    assert not list(build.source.rglob("pipeline.*.pyc"))


def test_an_edit_recompiles_only_what_changed_and_refreshes_the_checked_in_copy(build):
    edit(build.source / "specs/tap_race.yaml", "round_time = 5", "round_time = 7")
    assert build.work() == (["tap_race"], ["tap_race.c"])
    assert "7.0f" in (build.source / "generated/tap_race.c").read_text()
    assert "in 7 seconds" in run(build.folder / "tap_race", input="").stdout
    assert build.work() == NOTHING


def test_an_edit_to_the_interface_recompiles_its_users(build):
    edit(build.source / "specs/boss_fight.yaml", "inputs:\n", "inputs:\n  - int armour\n")
    assert build.work() == (["boss_fight"], ["boss_fight.c", "game.c", "main.c"])


def test_a_change_to_the_generator_runs_it_once_and_compiles_nothing(build):
    (build.source / "generator/statec/emit/templates/machine.h.j2").touch()
    assert build.work() == (sorted(GAMES), [])
    assert build.work() == NOTHING


def test_deleted_output_comes_back(build):
    paths = [build.source / "generated/tap_race.c", *build.folder.rglob("boss_fight.h")]
    texts = [path.read_text() for path in paths]
    for path in paths:
        path.unlink()
    assert build.work()[0] == sorted(GAMES)
    assert [path.read_text() for path in paths] == texts
    assert build.work() == NOTHING


def test_a_bad_spec_fails_every_build_and_leaves_the_checked_in_copy(build):
    spec = build.source / "specs/tap_race.yaml"
    before = snapshot(build.source / "generated")
    edit(spec, "to: Ready", "to: Redy")
    results = [build.run(check=False) for _ in range(2)]
    edit(spec, "to: Redy", "to: Ready")
    for result in results:
        assert result.returncode != 0
        assert f"{spec}:" in result.stdout + result.stderr
    assert snapshot(build.source / "generated") == before


def test_clean_leaves_the_checked_in_copy(build):
    before = snapshot(build.source / "generated")
    build.run("--target", "clean")
    assert not (build.folder / "tap_race").exists()
    assert snapshot(build.source / "generated") == before


def test_without_python_the_samples_build_from_the_checked_in_copy(tmp_path):
    build = Build(copy_checkout(tmp_path / "checkout"), "make")
    output = build.configure(python=tmp_path / "no python").stdout + build.run().stdout
    assert output.count("building from the checked-in C") == 1
    assert "You won!" in run(build.folder / "boss_fight", input="").stdout
