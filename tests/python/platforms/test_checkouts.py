"""Files as a checkout on Windows leaves them, and projects as its tools build them."""

import re
import stat

from build_system.project import SUBDIRECTORY, Build, consumer, snapshot
from statec.resources import cmake_folder
from support import run, run_cli, write_files


def test_crlf_is_no_change_and_outlasts_one(tmp_path):
    [spec] = write_files(tmp_path, {"m.yaml": "states: {A: }\n"})
    run_cli("generate", spec, "-o", tmp_path)
    for path in tmp_path.glob("m.[ch]"):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    before = snapshot(tmp_path)
    assert run_cli("generate", spec, "-o", tmp_path).status == 0
    assert snapshot(tmp_path) == before

    spec.write_text("states: {B: }\n")
    run_cli("generate", spec, "-o", tmp_path)
    assert b"M_STATE_B,\r\n" in (tmp_path / "m.h").read_bytes()


def test_a_read_only_file_is_replaced_and_stays_read_only(tmp_path):
    [spec] = write_files(tmp_path, {"m.yaml": "states: {A: }\n"})
    run_cli("generate", spec, "-o", tmp_path)
    (tmp_path / "m.h").chmod(stat.S_IREAD)
    spec.write_text("states: {B: }\n")
    assert run_cli("generate", spec, "-o", tmp_path) == (0, "", "")
    assert "M_STATE_B" in (tmp_path / "m.h").read_text()
    assert not (tmp_path / "m.h").stat().st_mode & stat.S_IWRITE
    assert sorted(path.name for path in tmp_path.iterdir()) == ["m.c", "m.h", "m.yaml"]


def test_a_new_project_fixes_its_line_ends_and_its_programs_place(tmp_path):
    build = Build(tmp_path / "door")
    run_cli("new", build.source)
    run("git", "init", "-q", cwd=build.source)
    assert "eol: lf" in run("git", "check-attr", "eol", "generated/door.c", cwd=build.source).stdout
    build.generator = "Ninja Multi-Config"
    build.configure(f"-Dstatec_DIR={cmake_folder()}")
    build.run()
    assert "open (visitors: 2)" in run(build.folder / "door").stdout


def test_backslashes_and_quotes_reach_the_scenarios_compiler(tmp_path):
    library = r"""enable_testing()
statec_add_library(lamps SPECS lamp.yaml TEST_CFLAGS [[-DFOLDER="C:\\new folder"]])
target_compile_definitions(lamps PRIVATE [[OWNER="Kim's"]] "LETTER='a'")"""
    build = consumer(tmp_path, SUBDIRECTORY, library)
    data = "[const char *folder = FOLDER, const char *owner = OWNER, int letter = LETTER]"
    expected = r"""{folder: 'C:\new folder', owner: "Kim's", letter: 97}"""
    files = {
        "lamp.yaml": f"extern: [FOLDER, OWNER, LETTER]\ndata: {data}\nstates: {{A: }}\n",
        "lamp.test.yaml": f"scenarios: [{{name: a, steps: [{{expect: {{data: {expected}}}}}]}}]\n",
    }
    write_files(build.source, files)
    build.configure()
    run("ctest", "--no-tests=error", "--output-on-failure", cwd=build.folder)


def test_under_msvc_scenarios_get_the_librarys_c_runtime(tmp_path):
    """Only the variable is MSVC's here, so the command is read and not run."""
    libraries = """set(MSVC ON)
enable_testing()
statec_add_library(lamps SPECS lamp.yaml)
set(CMAKE_MSVC_RUNTIME_LIBRARY MultiThreaded)
statec_add_library(doors SPECS door.yaml)"""
    build = consumer(tmp_path, SUBDIRECTORY, libraries)
    write_files(build.source, {"lamp.test.yaml": "", "door.test.yaml": ""})
    build.configure("-DCMAKE_BUILD_TYPE=Debug")
    commands = run("ctest", "-N", "-V", cwd=build.folder).stdout
    assert re.findall(r'"--cflag=(-M\w+)"', commands) == ["-MDd", "-MT"]
