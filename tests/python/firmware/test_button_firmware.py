"""samples/firmware, built by its own CMake project and run in QEMU."""

import re
import sys

import pytest

from support import ROOT, require_tool, run, write_files
from support.embedded import (
    CORTEX_M0,
    FIRMWARE,
    MICROBIT_LAYOUT,
    compile_c,
    heavy_routines,
    run_on_microbit,
    symbols,
)

pytestmark = pytest.mark.slow
NM = "arm-none-eabi-nm"
DEBOUNCE, DOUBLE_PRESS, LONG_PRESS = 20, 250, 800
# Each time counts from the last edge of a burst in script.c.
GESTURES = [
    (202 + DEBOUNCE + DOUBLE_PRESS, "click"),
    (1204 + DEBOUNCE, "double press"),
    (2006 + DEBOUNCE + LONG_PRESS, "long press"),
    (5200 + DEBOUNCE + DOUBLE_PRESS, "click"),
    (4294502 + DEBOUNCE + LONG_PRESS, "long press"),
]


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    require_tool(CORTEX_M0[0])
    cmake = require_tool("cmake")
    folder = tmp_path_factory.mktemp("firmware")
    run(cmake, "-S", FIRMWARE, "-B", folder, f"-DSTATEC_PYTHON={sys.executable}")
    assert "warning" not in run(cmake, "--build", folder, timeout=300).stderr
    return folder


@pytest.fixture(scope="module")
def uart(build):
    return run_on_microbit(build / "button_qemu.elf").stdout


def count(uart, what):
    return int(re.search(rf"^(\d+) {what}$", uart, re.MULTILINE)[1])


def gestures(uart):
    return [(int(ms), name) for ms, name in re.findall(r"^(\d+) ms: (.*)$", uart, re.MULTILINE)]


def test_it_reports_each_gesture_on_time(uart):
    assert gestures(uart) == GESTURES


def test_the_specs_scenarios_pass_on_the_chip(build):
    count = (ROOT / "specs" / "button.test.yaml").read_text("utf-8").count("- name:")
    image = build / "button_scenarios.elf"
    assert run_on_microbit(image).stdout == f"button.test.yaml: {count} passed, 0 failed\n"
    assert not [name for name in symbols(NM, image) if re.search("printf|puts|alloc|sbrk", name)]


def test_an_edge_on_the_way_to_sleep_is_not_slept_through(build, tmp_path):
    """Each press bounces open, which leaves no timer running, and closes a little later than the
    one before. So some close just as the loop has found the ring empty."""
    presses = {2000 * n: apart_us for n, apart_us in enumerate(range(30, 130, 2), start=1)}
    bursts = "".join(f"{{{ms}, 3, {us}}}, {{{ms + 1000}, 1, 0}}, " for ms, us in presses.items())
    script = f'#include "script.h"\nconst Burst script[] = {{{bursts}{{200000, 0, 0}}}};\n'
    objects = [path for path in build.rglob("*.c.obj") if path.name != "script.c.obj"]
    objects = [path for path in objects if "button_scenarios.dir" not in path.parts]
    sources = ("-I", FIRMWARE, *write_files(tmp_path, {"script.c": script}), *objects)
    compile_c(CORTEX_M0, *MICROBIT_LAYOUT, *sources, "-o", tmp_path / "image")
    uart = run_on_microbit(tmp_path / "image").stdout
    assert [name for _, name in gestures(uart)] == ["long press"] * len(presses)
    for (reported, _), pressed in zip(gestures(uart), presses, strict=True):
        # Some versions of QEMU lose a part of a microsecond at each reading of a timer.
        assert abs(reported - (pressed + DEBOUNCE + LONG_PRESS)) <= 1


def test_the_script_overflows_the_ring(uart):
    assert count(uart, "dropped") == 1


def test_it_wakes_only_for_edges_and_timers(uart):
    """The script lasts 71 minutes. Its 14 bursts leave at most two timers each to run out."""
    assert 14 <= count(uart, "wake-ups") <= count(uart, "edges") + 2 * 14


def test_every_run_is_the_same(build, uart):
    assert run_on_microbit(build / "button_qemu.elf").stdout == uart


def test_the_manual_shows_this_run(uart):
    assert uart in (ROOT / "docs/firmware.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("image", ["button.elf", "button_qemu.elf"])
def test_it_links_no_heap_stdio_or_floating_point(build, image):
    names = symbols(NM, build / image, "--defined-only")
    assert {"button_update", "button_next_due", "statec_ring_push"} <= names
    assert heavy_routines(names) == []


@pytest.mark.parametrize("value", ["malloc(n) != 0", 'printf("%d", n)', "(int)((float)n * 1.5f)"])
def test_such_routines_would_be_noticed(tmp_path, value):
    main = f"#include <stdio.h>\n#include <stdlib.h>\nint f(char n) {{ return {value}; }}\n"
    compile_c(CORTEX_M0, "-c", *write_files(tmp_path, {"f.c": main}), "-o", tmp_path / "f.o")
    assert heavy_routines(symbols(NM, tmp_path / "f.o"))


def test_the_image_for_the_board_has_no_script(build):
    assert "emulator_exit" not in symbols(NM, build / "button.elf")
    assert (build / "button.hex").read_text().startswith(":1000000000400020")  # the stack's top
