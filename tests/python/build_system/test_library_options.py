"""The options of statec_add_library, and the scenarios that it gives to CTest."""

import re
import sys

import pytest

from build_system.project import SUBDIRECTORY, consumer, edit
from support import require_tool, run, write_files

pytestmark = pytest.mark.slow
SPEC = """include: [gauge.h]
extern: [gauge_read, gauge_bias, SCALE, OFFSET, LABEL]
data: [int level]
states:
  Idle:
    enter: level = gauge_read() * SCALE + OFFSET + gauge_bias() + (int)sizeof(LABEL)
    transitions:
      - {after: 1s, to: Done}
  Done:
"""
SCENARIOS = "scenarios:\n  - name: Reads\n    steps:\n      - expect: {data: {level: 48}}\n"
FILES = {
    "pump.yaml": SPEC,
    "pump.test.yaml": SCENARIOS,
    "my headers/gauge.h": "int gauge_read(void);\nint gauge_bias(void);\n",
    "my fakes/read.c": "int gauge_read(void) { return 4; }\n",
    "bias.c": "int gauge_bias(void) { return 3; }\n",
}
PUMPS = """enable_testing()
add_library(bias STATIC bias.c)
statec_add_library(pumps SPECS pump.yaml pump.test.yaml door.yaml
  TEST_LINK "my fakes/read.c" bias -lm TEST_CFLAGS -DOFFSET=1)
target_include_directories(pumps PRIVATE "my headers")
target_compile_definitions(pumps PRIVATE SCALE=10 LABEL="a b")
target_compile_options(pumps PRIVATE -DOFFSET=0)
statec_add_library(lamps SPECS lamp.yaml NO_TESTS)"""


def ctest(build, *options):
    return run("ctest", "--output-on-failure", *options, cwd=build.folder, check=False)


def test_scenarios_get_what_they_need_and_follow_their_files(tmp_path):
    build = consumer(tmp_path, SUBDIRECTORY, PUMPS)
    write_files(build.source, {**FILES, "lamp.test.yaml": ""})
    build.configure()
    build.run()
    result = ctest(build, "-L", "statec")
    assert "0 tests failed out of 1" in result.stdout, result.stdout

    write_files(build.source, {"door.test.yaml": ""})
    build.run()
    names = re.findall(r"#\d: (\S+)", ctest(build, "-N").stdout)
    assert names == ["pumps.pump.scenarios", "pumps.door.scenarios"]

    edit(build.source / "CMakeLists.txt", "TEST_LINK", "MIN_COVERAGE 100 TEST_LINK")
    build.run()
    result = ctest(build, "-R", "pump.scenarios")
    assert result.returncode != 0
    assert "1 passed; reached 1/2 states" in result.stdout


def test_line_directives_stay_out_of_the_copy_and_werror_stops_the_build(tmp_path):
    library = "statec_add_library(lamps SPECS lamp.yaml CHECKED_IN review LINE_DIRECTIVES)"
    build = consumer(tmp_path, SUBDIRECTORY, library, tool="make")  # Ninja tracks commands itself
    spec = "data: [int n]\nstates:\n  Dark:\n    enter: n++\n  Unreachable:\n"
    write_files(build.source, {"lamp.yaml": spec})
    build.configure()
    build.run()
    assert "#line 4" in next(build.folder.rglob("lamp.c")).read_text()
    assert "#line" not in (build.source / "review/lamp.c").read_text()

    edit(build.source / "CMakeLists.txt", "LINE_DIRECTIVES", "WERROR")
    result = build.run(check=False)
    assert result.returncode != 0
    assert "lamp.yaml:5:3: warning:" in result.stdout + result.stderr


@pytest.mark.parametrize("tool", ["ninja", "make"])
def test_a_warning_is_printed_once_and_the_copy_spares_hand_written_c(tmp_path, tool):
    library = "statec_add_library(lamps SPECS lamp.yaml CHECKED_IN . LINE_DIRECTIVES)"
    build = consumer(tmp_path, SUBDIRECTORY, library, tool=tool)
    write_files(build.source, {"lamp.yaml": "states:\n  Dark:\n  Unreachable:\n"})
    build.configure()
    result = build.run()
    assert (result.stdout + result.stderr).count("lamp.yaml:3:3: warning:") == 1

    edit(build.source / "CMakeLists.txt", " LINE_DIRECTIVES", "")
    [mine] = write_files(build.source, {"lamp.c": "int mine;\n"})
    result = build.run(check=False)
    assert result.returncode != 0
    assert "lamp.c exists and is not" in result.stdout + result.stderr
    assert mine.read_text() == "int mine;\n"


def test_scenarios_that_cannot_run_are_reported(tmp_path):
    library = "statec_add_library(lamps SPECS lamp.yaml gone.test.yaml CHECKED_IN review)"
    build = consumer(tmp_path, SUBDIRECTORY, "enable_testing()", library)
    names = ["lamp.test.yaml", "lamp_test.yaml", "gone.test.yaml"]
    write_files(build.source, dict.fromkeys(names, SCENARIOS))
    warnings = " ".join(build.configure().stderr.split())
    assert re.findall(r"([\w.]+) are not run", warnings) == ["gone.test.yaml", "lamp_test.yaml"]

    build.run()
    build.configure(python=tmp_path / "no python")
    assert "lamps.lamp.scenarios (Skipped)" in ctest(build).stdout


WAVE = {
    "wave.yaml": "include: <math.h>\nextern: sinf\ndata: [float y]\nstates:\n"
    "  Rolling: {update: y = sinf(y + dt)}\n",
    "main.c": '#include "wave.h"\nint main(void) { Wave w; wave_init(&w); return 0; }\n',
}
WAVES = """statec_add_library(waves SPECS wave.yaml)
add_executable(sea main.c)
target_link_libraries(sea PRIVATE waves)"""
BARE_METAL = (
    "-DCMAKE_SYSTEM_NAME=Generic",
    "-DCMAKE_C_FLAGS=-mcpu=cortex-m3",
    "-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY",
    "-DCMAKE_EXE_LINKER_FLAGS=--specs=nosys.specs",
)


@pytest.mark.parametrize(
    ("compiler", "options", "links_m"),
    [
        ("cc", (), True),
        ("arm-none-eabi-gcc", BARE_METAL, True),
        ("x86_64-w64-mingw32-gcc", ("-DCMAKE_SYSTEM_NAME=Windows",), False),
    ],
)
def test_math_is_linked_where_the_toolchain_needs_it(tmp_path, compiler, options, links_m):
    build = consumer(tmp_path, SUBDIRECTORY, WAVES)
    write_files(build.source, WAVE)
    build.configure(f"-DCMAKE_C_COMPILER={require_tool(compiler)}", *options)
    is_linked = "-lm" in build.run("--verbose").stdout.split()
    assert is_linked == links_m or (compiler == "cc" and sys.platform != "linux")


def test_a_library_may_be_named_like_the_math_library(tmp_path):
    build = consumer(tmp_path, SUBDIRECTORY, WAVES.replace("waves", "m"))
    write_files(build.source, WAVE)
    build.configure()
    assert build.run().returncode == 0
