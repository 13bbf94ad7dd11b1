"""The runtime under other compilers and on bare metal. tests/c has its behaviour."""

import re
import signal
from pathlib import Path

import pytest

from support import (
    GENERATED,
    RUNTIME,
    STRICT_C,
    STRICT_CXX,
    build_program,
    run,
    write_files,
)
from support.embedded import (
    AVR,
    CORTEX_M0,
    FIRMWARE,
    MICROBIT_LAYOUT,
    compile_c,
    heavy_routines,
    run_on_microbit,
    symbols,
)

SOURCE = RUNTIME / "statec.c"
MINGW = ("x86_64-w64-mingw32-gcc",)
NO_STARTUP = ("-nostartfiles", "-Wl,-e,main")
SMALL = ("-Os", "-ffunction-sections", "-fdata-sections", "-Wl,--gc-sections")

INTEGER_HOST = """#include "statec.h"
static StatecRing ring;
static StatecQueue queue;
static StatecClock frames;
static int items[4], item;
int main(void) {
    statec_ring_init(&ring, items, sizeof item, 4);
    statec_clock_init(&frames, 10, 2);
    statec_queue_add(&queue, items, sizeof item, 4, STATEC_SENT, NULL);
    statec_queue_take(&queue, items, sizeof item, &item);
    return statec_ring_push(&ring, &item) && statec_ring_pop(&ring, &item) &&
           statec_clock_advance(&frames, statec_next_tick(5, 3));
}
"""
TRACING_HOST = """#define STATEC_TRACE
#include "boss_fight.h"
int main(void) {
    BossFight fight;
    statec_set_trace_handler(statec_trace_print, stdout);
    boss_fight_init(&fight);
    boss_fight_start(&fight);
    boss_fight_update(&fight, 3.0f);
    return 0;
}
"""


@pytest.mark.parametrize(
    ("compiler", "strict"),
    [
        *((compiler, STRICT_C) for compiler in [("gcc",), ("clang",), CORTEX_M0, AVR, MINGW]),
        *((compiler, STRICT_CXX) for compiler in [("g++",), ("clang++",), AVR]),
    ],
    ids=lambda words: words[0],
)
def test_it_compiles_without_warnings(tmp_path, compiler, strict):
    for flags in (["-DSTATEC_TRACE"], ["-DNDEBUG", "-Os"]):
        compile_c(compiler, *flags, "-c", SOURCE, "-o", tmp_path / "statec.o", strict=strict)


@pytest.mark.parametrize(
    ("compiler", "nm"),
    [
        ((*CORTEX_M0, *NO_STARTUP), "arm-none-eabi-nm"),
        (("arm-none-eabi-gcc", "-mcpu=arm7tdmi", *NO_STARTUP), "arm-none-eabi-nm"),
        (("arm-none-eabi-gcc", "-mcpu=arm1176jzf-s", "-mthumb", *NO_STARTUP), "arm-none-eabi-nm"),
        (AVR, "avr-nm"),
    ],
    ids=["cortex-m0", "arm7", "arm11-thumb", "avr"],
)
def test_bare_metal_gets_no_stdio_heap_floats_or_libatomic(tmp_path, compiler, nm):
    host = write_files(tmp_path, {"main.c": INTEGER_HOST})
    compile_c(compiler, *SMALL, *host, SOURCE, "-o", tmp_path / "image")
    names = symbols(nm, tmp_path / "image", "--defined-only")
    assert {"statec_ring_push", "statec_fault"} <= names
    assert heavy_routines(names) == []


def test_clang_needs_no_libatomic_or_libc_headers_for_a_cortex_m0(tmp_path):
    clang = ("clang", "--target=thumbv6m-none-eabi", "-ffreestanding")
    compile_c(clang, "-DSTATEC_TRACE", "-c", SOURCE, "-o", tmp_path / "statec.o")
    needed = symbols("nm", tmp_path / "statec.o", "--undefined-only")
    assert [name for name in needed if not re.match("__aeabi_|mem", name)] == []


def test_the_ring_carries_events_from_an_interrupt_on_a_cortex_m0(tmp_path):
    board = ("-I", FIRMWARE, FIRMWARE / "startup.c", FIRMWARE / "emulator.c")
    image = tmp_path / "image"
    program = Path(__file__).with_name("interrupt_ring.c")
    compile_c(CORTEX_M0, "-O2", "-flto", *MICROBIT_LAYOUT, *board, program, SOURCE, "-o", image)
    assert run_on_microbit(image).returncode == 0


def test_only_the_traced_files_need_the_macro(tmp_path):
    host = write_files(tmp_path, {"main.c": TRACING_HOST})
    sources = ["-I", GENERATED, *host, GENERATED / "boss_fight.c"]
    assert run(build_program(tmp_path, sources)).stdout == ""
    sources = ["-DSTATEC_TRACE=", *sources]
    assert run(build_program(tmp_path, sources)).stdout == "Intro -> Fight (after 3s)\n"
    compile_c(MINGW, *sources, SOURCE, "-o", tmp_path / "program.exe")


def test_without_the_macro_tracing_evaluates_nothing_and_leaves_no_byte(tmp_path):
    main = """#include "statec.h"
int main(void) { int n = 0; STATEC_TRACE_MOVE((n++, &n), "From", "To", "a reason"); return n; }
"""
    program = build_program(tmp_path, write_files(tmp_path, {"main.c": main}))
    assert run(program).returncode == 0
    assert not re.search(rb"a reason|statec_\w*trace", program.read_bytes())


def test_the_default_handler_names_the_fault(tmp_path):
    main = '#include "statec.h"\nint main(void) { return statec_bad_dt(NULL, -1.0f); }\n'
    sources = write_files(tmp_path, {"main.c": main})
    result = run(build_program(tmp_path, sources), check=False, cwd=tmp_path)
    assert result.returncode == -signal.SIGABRT
    assert "STATEC_FAULT_BAD_DT" in result.stderr
    assert run(build_program(tmp_path, ["-DNDEBUG", *sources])).returncode == 0


def test_newer_generated_code_refuses_this_runtime(tmp_path):
    main = '#include "statec.h"\nSTATEC_REQUIRE_RUNTIME(STATEC_RUNTIME_VERSION + 1);\n'
    with pytest.raises(AssertionError, match="statec_runtime_is_too_old"):
        compile_c(("cc",), "-fsyntax-only", *write_files(tmp_path, {"main.c": main}))
