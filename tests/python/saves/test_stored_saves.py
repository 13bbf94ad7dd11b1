"""The saves in stored/ open in every release, and every processor writes those same bytes."""

import pytest

from saves.programs import C_FOLDER, STORED
from support import STRICT_C, require_tool, run, run_cli
from support.embedded import AVR, CORTEX_M0, compile_c

TOUR = ("quest_story", "quest_paused", "plant_running", "plant_halted")


def expected():
    return "".join(f"{(STORED / f'{name}.sav').read_bytes().hex()}\n" * 2 for name in TOUR)


def sources(folder):
    return ("-I", folder, C_FOLDER / "tour.c", *sorted(folder.glob("*.c")))


def test_the_stored_saves_load_and_go_on():
    result = run_cli("test", STORED / "quest.yaml", STORED / "plant.yaml")
    assert result.status == 0, result.out + result.err


def test_this_machine_writes_the_stored_bytes(stored_c, tmp_path):
    run(require_tool("cc"), *STRICT_C, *sources(stored_c), "-o", tmp_path / "tour")
    assert run(tmp_path / "tour").stdout == expected()


def test_a_cortex_m0_writes_the_same_bytes(stored_c, tmp_path):
    layout = ("-nostartfiles", "-Wl,--section-start=.vectors=0,-Ttext=0x100,-Tdata=0x20000000")
    start, image = C_FOLDER / "microbit.c", tmp_path / "tour.elf"
    compile_c(CORTEX_M0, "-Os", *layout, "-Wl,-e,reset", start, *sources(stored_c), "-o", image)
    board = ("-M", "microbit", "-semihosting", "-display", "none", "-serial", "none")
    assert run(require_tool("qemu-system-arm"), *board, "-kernel", image).stderr == expected()


def test_a_big_endian_powerpc_writes_the_same_bytes(stored_c, tmp_path):
    compile_c(["powerpc-linux-gnu-gcc"], "-static", *sources(stored_c), "-o", tmp_path / "tour")
    assert (tmp_path / "tour").read_bytes()[:6] == b"\x7fELF\x01\x02"  # 32 bits, big-endian
    assert run(require_tool("qemu-ppc"), tmp_path / "tour").stdout == expected()


@pytest.mark.parametrize(
    "compiler", [AVR, ("clang++", "-x", "c++", "-std=c++11")], ids=["avr", "c++"]
)
def test_the_code_for_saves_compiles_cleanly(stored_c, compiler):
    flags = STRICT_C if compiler is AVR else STRICT_C[1:]
    compile_c(compiler, "-fsyntax-only", *sorted(stored_c.glob("*.c")), strict=flags)
