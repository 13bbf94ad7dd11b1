"""The options of statec_add_library, and the scenarios that it gives to CTest."""

import re

from build_system.project import SUBDIRECTORY, consumer, edit
from support import run, write_files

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
