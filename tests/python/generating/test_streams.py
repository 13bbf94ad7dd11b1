"""A command does its work, and shows no traceback, whatever its output is connected to."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from statec.cli import main
from support import GENERATOR, run_cli, write_files

FULL = Path("/dev/full")
WARNS = "doc: Tür\nstates:\n  A:\n  Unreached:\n"


def statec(*arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **variables):
    command = [sys.executable, "-m", "statec", *map(str, arguments)]
    env = {**os.environ, "PYTHONPATH": str(GENERATOR), **variables}
    return subprocess.run(command, stdout=stdout, stderr=stderr, env=env, check=False)


@pytest.fixture
def spec(tmp_path):
    return write_files(tmp_path, {"m.yaml": WARNS})[0]


@pytest.fixture
def broken_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


def test_a_reader_that_has_left_is_no_error(broken_pipe):
    result = statec("schema", stdout=broken_pipe)
    assert (result.returncode, result.stderr) == (0, b"")


def test_a_warning_that_nobody_reads_does_not_stop_the_files(tmp_path, spec, broken_pipe):
    assert statec("generate", spec, "-o", tmp_path, stderr=broken_pipe).returncode == 0
    assert (tmp_path / "m.c").exists()


def test_closed_streams_change_no_status(tmp_path, spec, monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    arguments = ["generate", str(spec), "-o", str(tmp_path)]
    assert [main([*arguments, "--check"]), main(arguments)] == [1, 0]


@pytest.mark.skipif(not FULL.exists(), reason="needs a device that is always full")
def test_output_that_is_lost_is_an_error():
    with FULL.open("wb") as full:
        result = statec("schema", stdout=full)
    assert result.returncode == 2
    assert result.stderr.startswith(b"statec: error: cannot write to standard output")


def test_a_diff_escapes_what_the_terminal_cannot_show(tmp_path, spec):
    result = statec("generate", spec, "-o", tmp_path, "--check", PYTHONIOENCODING="ascii")
    assert result.returncode == 1
    assert rb"T\xfcr" in result.stdout


def test_an_error_escapes_what_the_terminal_cannot_show(tmp_path):
    (spec,) = write_files(tmp_path, {"m.yaml": "states: {Tür: {}}"})
    assert rb"error: `T\xfcr`" in statec("lint", spec, PYTHONIOENCODING="ascii").stderr


def test_an_old_python_is_named_as_the_cause(monkeypatch):
    monkeypatch.setattr(sys, "version_info", (3, 9, 18))
    result = run_cli("schema")
    assert result.status == 2
    assert "Python 3.10 or newer" in result.err
