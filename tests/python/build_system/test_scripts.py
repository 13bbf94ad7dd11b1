"""./play and ./test, with stand-ins for the package manager, so that nothing is installed."""

import os
import shlex
import sys
from pathlib import Path

import pytest

from build_system.project import copy_checkout, edit, snapshot
from support import require_tool, run

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the scripts need a POSIX shell")


class Computer:
    """A checkout, and a PATH that holds only what the test puts there."""

    def __init__(self, folder):
        self.checkout = copy_checkout(folder / "the checkout")
        self.build = folder / "the build"
        self.programs = folder / "bin"
        self.programs.mkdir()
        self.log = folder / "log"
        self.log.touch()
        for name in ("basename", "cat", "dirname", "env", "grep"):
            (self.programs / name).symlink_to(require_tool(name))
        for name in ("cc", "cmake", "python3"):
            self.add(name, "exit 0")
        self.add("apt-get", f'echo "apt-get $*" >>{shlex.quote(str(self.log))}')

    def add(self, name, script, folder=None):
        path = (folder or self.programs) / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)

    def run(self, script, *arguments, path=None):
        variables = {"PATH": path or str(self.programs), "STATEC_BUILD_DIR": str(self.build)}
        return run(self.checkout / script, *arguments, check=False, input="", env=variables)

    def installed(self):
        lines = [line for line in self.log.read_text().splitlines() if " install " in line]
        return [line.split("--no-install-recommends ")[1] for line in lines]


@pytest.fixture
def computer(tmp_path):
    return Computer(tmp_path)


def test_play_builds_and_starts_the_sample_it_is_given(computer):
    require_tool("cmake")
    require_tool("make")
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    result = computer.run("play", "boss_fight", path=path)
    assert (result.returncode, result.stderr) == (0, "Building boss_fight...\n")
    assert "You won!" in result.stdout
    assert not (computer.checkout / "build").exists()


def test_play_lists_the_samples_when_given_another_name(computer):
    result = computer.run("play", "terminal")
    assert result.returncode == 2
    assert result.stderr.endswith("The samples: boss_fight tap_race\n")


@pytest.mark.parametrize("user", [0, 1000])
def test_only_what_is_missing_is_installed_and_with_sudo_unless_root(computer, user):
    computer.add("id", f"echo {user}")
    computer.add("sudo", f'echo sudo >>{shlex.quote(str(computer.log))}; [ "$1" = true ] || "$@"')
    computer.add("tap_race", "echo playing", computer.build)
    result = computer.run("play")
    assert (result.returncode, result.stdout) == (0, "playing\n")
    assert result.stderr.startswith("Missing system packages: make\n")
    assert computer.installed() == ["make"]
    assert ("sudo" in computer.log.read_text()) == (user != 0)


@pytest.mark.parametrize("sudo", [None, "exit 1"])
def test_without_the_right_to_install_the_command_is_given(computer, sudo):
    computer.add("id", "echo 1000")
    computer.add("python3", "exit 1")
    if sudo:
        computer.add("sudo", sudo)
    result = computer.run("test")
    assert result.returncode == 2
    assert "apt-get install make python3-venv g++ clang " in result.stderr
    assert "graphviz" not in result.stderr
    assert "graphviz" in computer.run("test", "--full").stderr
    assert computer.installed() == []


def test_play_goes_on_without_a_virtual_environment(computer):
    computer.add("id", "echo 1000")
    computer.add("make", "exit 0")
    computer.add("python3", "exit 1")
    computer.add("tap_race", "echo playing", computer.build)
    result = computer.run("play")
    assert (result.returncode, result.stdout) == (0, "playing\n")
    assert "Going on with the C in generated/" in result.stderr


def test_stale_output_fails_before_a_build_can_refresh_it(computer):
    computer.add("id", "echo 0")
    python = f'case $2 in *pip) ;; *) exec {shlex.quote(sys.executable)} "$@" ;; esac'
    computer.add("python", python, computer.build / "venv/bin")
    computer.add("cmake", f"echo cmake >>{shlex.quote(str(computer.log))}")
    fresh = computer.run("test", "generated")
    assert fresh.returncode == 0
    assert "Installing Python packages" in fresh.stderr

    (computer.checkout / "specs/boss_fight.yaml").unlink()
    orphaned = computer.run("test", "generated")
    assert orphaned.returncode == 1
    assert "boss_fight.c was generated from none" in orphaned.stderr
    for orphan in computer.checkout.glob("generated/boss_fight.*"):
        orphan.unlink()

    edit(computer.checkout / "specs/tap_race.yaml", "round_time = 5", "round_time = 7")
    before = snapshot(computer.checkout / "generated")
    stale = computer.run("test")
    assert stale.returncode == 1
    assert stale.stderr.endswith("FAILED: generated\n")
    assert "Installing Python packages" not in stale.stderr
    assert "cmake" not in computer.log.read_text()
    assert snapshot(computer.checkout / "generated") == before
