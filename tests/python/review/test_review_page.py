"""The review in the docs is replayed: its edit, its commands, and the output that it shows."""

import os
import re
import shlex
import sys
from xml.etree import ElementTree

import pytest

from review.machines import edited
from review.repository import commit_all
from support import GENERATOR, ROOT, SPECS, generate, require_tool, run, run_cli, write_files

PAGE = (ROOT / "docs" / "review.md").read_text(encoding="utf-8")
OLD = (SPECS / "tap_race.yaml").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```$", PAGE, re.MULTILINE | re.DOTALL)


def side(hunk, signs):
    return "".join(line[1:] for line in hunk.splitlines(keepends=True) if line[0] in signs)


def new_spec():
    hunks = blocks("diff")[0].split("@@\n")
    return edited(OLD, *(side(hunk, signs) for hunk in hunks for signs in (" -", " +")))


@pytest.fixture
def project(tmp_path, monkeypatch):
    files = {f"generated/{name}": text for name, text in generate(OLD, "tap_race").items()}
    files |= {"specs/tap_race.yaml": OLD, ".gitattributes": blocks("gitattributes")[0]}
    commit_all(tmp_path, files, monkeypatch)
    write_files(tmp_path, {"specs/tap_race.yaml": new_spec()})
    return tmp_path


def test_the_report_is_as_shown(project):
    _, *arguments = shlex.split(blocks("sh")[0])
    assert run_cli(*arguments) == (1, blocks("text")[0], "")
    markdown = run_cli(*arguments, "--format", "markdown").out
    assert markdown.endswith(f"```mermaid\n{blocks('mermaid')[0]}```\n")


def test_the_behaviour_is_as_shown(project):
    require_tool("cc")
    command, _, shown = blocks("console")[0].partition("\n")
    guard = blocks("diff")[0].split("@@\n")[-1]
    write_files(project, {"specs/tap_race.yaml": edited(OLD, side(guard, " -"), side(guard, " +"))})
    assert run_cli(*shlex.split(command)[2:], "--cflags", "-O0") == (1, shown, "")


def test_the_c_is_as_shown():
    hunk = blocks("diff")[1]
    assert side(hunk, "-") in generate(OLD)["m.c"]
    assert side(hunk, "+") in generate(new_spec())["m.c"]


def ci_script(project, monkeypatch):
    launcher = f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -m statec "$@"\n'
    write_files(project, {"bin/statec": launcher})[0].chmod(0o755)
    monkeypatch.setenv("PATH", str(project / "bin"), prepend=os.pathsep)
    monkeypatch.setenv("PYTHONPATH", str(GENERATOR))
    monkeypatch.setenv("BASE", "main")
    return require_tool("sh"), "-ec", blocks("sh")[1]


@pytest.mark.slow
def test_the_ci_script_fails_until_the_c_is_generated_again(project, monkeypatch):
    script = ci_script(project, monkeypatch)
    assert "is stale" in run(*script, check=False).stderr
    assert run_cli("generate", "specs/tap_race.yaml", "-o", "generated").status == 0
    run(*script)
    assert "Added state `Countdown`" in (project / "report.md").read_text(encoding="utf-8")


@pytest.mark.slow
def test_the_ci_script_passes_over_no_spec(tmp_path, monkeypatch):
    door = "machine: Door\nstates: {Shut: }\n"
    files = {"race.yaml": OLD, "tür 1.yaml": door, "gone.yaml": "states: {A: }\n", "bad.yml": "3"}
    commit_all(tmp_path, {f"specs/{name}": text for name, text in files.items()}, monkeypatch)
    run("git", "mv", "specs/race.yaml", "specs/tap_race.yaml")
    run("git", "rm", "specs/gone.yaml")
    files = {
        "tap_race.yaml": new_spec(),
        "tür 1.yaml": door.replace("Shut", "Shut: , Open"),
        "bad.yml": "states: {Mended: }\n",
        "lamp.yaml": "states: {Dark: }\n",
    }
    write_files(tmp_path / "specs", files)
    run("git", "add", "specs")
    run(*ci_script(tmp_path, monkeypatch), check=False)
    report = (tmp_path / "report.md").read_text(encoding="utf-8")
    phrases = (
        "Renamed `specs/race.yaml` to `specs/tap_race.yaml`",
        "Added state `Countdown`",
        "Added state `Open`",
        "Added `specs/lamp.yaml`",
        "Removed `specs/gone.yaml`",
        "Not compared: a version of `specs/bad.yml` has an error",
    )
    assert [phrase for phrase in phrases if phrase not in report] == [], report


@pytest.mark.parametrize("stem", ["tap_race", "dragon"])
def test_the_pictures_in_the_docs_say_what_their_specs_do(stem):
    """Only the words are compared, since the layout depends on Graphviz's version and fonts."""
    require_tool("dot")
    fresh = run_cli("diagram", SPECS / f"{stem}.yaml", "--format", "svg").out
    shown = (ROOT / "docs" / "images" / f"{stem}.svg").read_text(encoding="utf-8")
    assert words_in(shown) == words_in(fresh), f"draw docs/images/{stem}.svg again"


def words_in(svg):
    return sorted(" ".join(ElementTree.fromstring(svg).itertext()).split())
