"""Each way to install gives a whole statec."""

import shutil
import sys
import tarfile

import pytest

from build_system.project import RUNTIME_SOURCES, Build, snapshot
from consuming.installing import (
    Installation,
    build_distribution,
    build_editable_wheel,
    files_in,
    files_to_ship,
    installed_wheel,
    needs_posix,
)
from statec import __version__
from support import GENERATOR, ROOT, require_tool, run, run_cli, write_files

pytestmark = [needs_posix, pytest.mark.slow]
SOURCES = ("pyproject.toml", "README.md", "LICENSE", ".gitignore")


def assert_a_new_project_works(installation, folder):
    require_tool("cmake")
    for command in ("statec new door", "cmake -S door -B build", "cmake --build build"):
        installation.run(*command.split(), cwd=folder)
    assert "open (visitors: 2)" in run(folder / "build/door").stdout
    installation.run("ctest", "--no-tests=error", cwd=folder / "build")


def test_the_wheel_carries_every_file_and_gives_the_command():
    installation = installed_wheel()
    assert files_in(installation.package()) == files_to_ship()
    assert installation.run("statec", "--version").stdout == f"statec {__version__}\n"
    assert "statec new door" in installation.run("statec", "--help").stdout


def test_the_sdist_holds_what_the_wheel_is_made_from(tmp_path):
    with tarfile.open(build_distribution("sdist", tmp_path)) as archive:
        names = {name.split("/", 1)[1] for name in archive.getnames()}
    shipped = {name.removeprefix("generator/statec/") for name in names}
    assert shipped == {*files_to_ship(), *SOURCES, "PKG-INFO"}


def test_an_editable_install_uses_the_checkout(tmp_path):
    project = tmp_path / "my games/door"
    project.mkdir(parents=True)
    wheel = build_editable_wheel(tmp_path / "dist")
    installation = Installation(tmp_path / "my tools").pip_install_offline(wheel)
    assert installation.package() == GENERATOR / "statec"

    # The checkout's CMake module has to ask the command for its Python.
    require_tool("cmake")
    for command in ("statec new .", "statec generate door.yaml -o out --runtime", "cmake -B build"):
        installation.run(*command.split(), cwd=project)
    assert (project / "out/statec.h").exists()
    assert f"={installation.folder}/venv/" in (project / "build/CMakeCache.txt").read_text()


def from_sdist(installation):
    installation.pip_install(build_distribution("sdist", installation.folder / "dist"))


def from_git(installation):
    """From a repository of its own, so that work in progress is what is tested."""
    repository = installation.folder / "the repository"
    for name in ("generator", "runtime"):
        shutil.copytree(ROOT / name, repository / name)
    for name in SOURCES:
        shutil.copy(ROOT / name, repository)
    git = (require_tool("git"), "-c", "user.name=Test", "-c", "user.email=test@example.com")
    for command in ("init", "add .", "commit --no-gpg-sign -m Test"):
        run(*git, *command.split(), cwd=repository)
    installation.pip_install(f"git+{repository.as_uri()}")


@pytest.mark.parametrize("install", [from_sdist, from_git])
def test_pip_builds_and_installs_it_with_its_dependencies(tmp_path, install):
    installation = Installation(tmp_path / "my tools")
    install(installation)
    assert files_in(installation.package()) == files_to_ship()
    assert_a_new_project_works(installation, installation.folder)


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """What `cmake --install` made, moved elsewhere afterwards."""
    folder = tmp_path_factory.mktemp("prefix")
    options = ("-DSTATEC_BUILD_TESTS=OFF", f"-DSTATEC_PYTHON={sys.executable}")
    run(require_tool("cmake"), "-S", ROOT, "-B", folder / "build", *options)
    run("cmake", "--install", folder / "build", "--prefix", folder / "first")
    shutil.rmtree(folder / "build")
    return (folder / "first").rename(folder / "moved prefix")


def test_find_package_uses_a_moved_prefix_and_writes_nothing_there(prefix, tmp_path):
    assert files_in(prefix / "share/statec") == {*files_to_ship(), "LICENSE"}
    before = snapshot(prefix)
    run_cli("new", tmp_path / "my games/door")
    build = Build(tmp_path / "my games/door")
    build.configure(f"-DCMAKE_PREFIX_PATH={prefix}")
    assert build.work() == (["door"], ["door.c", "main.c", *RUNTIME_SOURCES])
    run("ctest", "--no-tests=error", cwd=build.folder)
    assert f"statec_DIR:PATH={prefix}" in (build.folder / "CMakeCache.txt").read_text()
    assert snapshot(prefix) == before


def test_find_package_compares_versions(prefix, tmp_path):
    good = ["", "0.0.1", f"{__version__} EXACT", "0...99", f"0...{__version__}"]
    bad = ["99", f"{__version__}.1", "0.0.1 EXACT", f"0...<{__version__}"]
    lines = ["cmake_minimum_required(VERSION 3.21)", "project(versions NONE)"]
    for version in good + bad:
        lines += [f"find_package(statec {version} QUIET)", 'message("${statec_FOUND}")']
    write_files(tmp_path / "source", {"CMakeLists.txt": "\n".join(lines)})
    result = Build(tmp_path / "source").configure(f"-DCMAKE_PREFIX_PATH={prefix}")
    assert result.stderr.split() == ["1"] * len(good) + ["0"] * len(bad)
