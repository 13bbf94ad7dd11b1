"""What was written against a release works unchanged today. README.md describes the files."""

import re
import shutil
from pathlib import Path

import pytest

from build_system.project import Build
from statec import __version__
from statec.resources import cmake_folder
from support import ROOT, RUNTIME, STRICT_C, build_program, require_tool, run, run_cli

HERE = Path(__file__).parent
FIRST = HERE / "0.1.0"


def each(name, pattern):
    paths = sorted(HERE.glob(pattern))
    assert paths
    return pytest.mark.parametrize(name, paths, ids=lambda path: path.relative_to(HERE).as_posix())


def assert_the_host_prints_the_same(host, c_folder, tmp_path):
    example = host.parent
    flags = [*STRICT_C, "-Wno-unused-parameter", "-Wno-switch-enum", "-DSTATEC_TRACE"]
    sources = ["-I", c_folder, "-I", example, host, *c_folder.glob("*.c")]
    program = build_program(tmp_path, sources, flags=flags)
    assert run(program, cwd=example).stdout == (example / "output.txt").read_text()


@each("host", "*/*/main.c")
def test_a_host_runs_with_newly_generated_c(host, tmp_path):
    spec = host.with_name(f"{host.parent.name}.yaml")
    assert run_cli("generate", spec, "-o", tmp_path) == (0, "", "")
    assert_the_host_prints_the_same(host, tmp_path, tmp_path)


@each("host", "*/*/main.c")
def test_released_c_runs_with_todays_runtime(host, tmp_path):
    assert_the_host_prints_the_same(host, host.with_name("generated"), tmp_path)


@each("scenarios", "*/*/*.test.yaml")
def test_the_scenarios_pass(scenarios):
    result = run_cli("test", scenarios.with_name(scenarios.name.replace(".test", "")))
    assert result.status == 0, result.out + result.err
    assert f": {scenarios.read_text().count('- name:')} passed" in result.out


@each("listing", "*/help.txt")
def test_every_command_and_flag_is_still_there(listing):
    for line in listing.read_text().splitlines():
        command, *words = line.split()
        result = run_cli(command, "--help")
        assert result.status == 0, command
        assert set(words) - set(re.findall(r"[\w-]+", result.out)) == set(), command


def test_the_runtime_still_has_every_name():
    def names(folder):
        code = re.sub(r"(?s)/\*.*?\*/", "", (folder / "statec.h").read_text())
        return set(re.findall(r"(?i)\bstatec\w+", code))

    assert names(FIRST) - names(RUNTIME) == set()


def test_the_two_files_of_the_runtime_suffice_and_an_old_copy_says_how_to_renew_it(tmp_path):
    shutil.copy(FIRST / "statec.h", tmp_path)
    generate = ("generate", FIRST / "door/door.yaml", "-o", tmp_path)
    sources = (FIRST / "door/main.c", "door.c")
    assert run_cli(*generate).status == 0
    refused = run(require_tool("cc"), "-fsyntax-only", "door.c", cwd=tmp_path, check=False)
    assert "statec generate --runtime" in refused.stderr

    assert run_cli(*generate, "--runtime").status == 0
    assert sorted(path.name for path in tmp_path.glob("statec*")) == ["statec.c", "statec.h"]
    run("cc", "-I.", *sources, "statec.c", "-o", "door", cwd=tmp_path)
    assert run(tmp_path / "door").stdout == (FIRST / "door/output.txt").read_text()


@pytest.mark.slow
def test_the_project_that_0_1_0_started_builds_and_may_ask_for_that_version(tmp_path):
    build = Build(shutil.copytree(FIRST / "door", tmp_path / "door"))
    with (build.source / "CMakeLists.txt").open("a") as file:
        file.write("find_package(statec 0.1 REQUIRED)\n")
    build.configure(f"-Dstatec_DIR={cmake_folder()}")
    build.run()
    assert run(build.folder / "door").stdout == (FIRST / "door/output.txt").read_text()
    run("ctest", "--no-tests=error", cwd=build.folder)


def test_the_changelog_and_the_editor_extension_have_this_version():
    assert f"\n## {__version__}\n" in (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")
    for name in ("package.json", "package-lock.json"):
        text = (ROOT / "editors/vscode" / name).read_text()
        assert re.search(r'"version": "(.*)"', text)[1] == __version__
