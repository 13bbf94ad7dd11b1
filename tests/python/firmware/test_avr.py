"""The samples' machines on a chip whose int has 16 bits."""

import re
from pathlib import Path

import pytest

from support import GENERATED, RUNTIME, SPECS, build_program, require_tool, run
from support.embedded import AVR, compile_c


@pytest.mark.parametrize("source", sorted(GENERATED.glob("*.c")), ids=lambda path: path.stem)
def test_it_compiles_for_avr_without_warnings(tmp_path, source):
    for flags in (["-DSTATEC_TRACE"], ["-DNDEBUG", "-Os"]):
        compile_c(AVR, *flags, "-I", SPECS, "-c", source, "-o", tmp_path / "machine.o")


def test_it_runs_in_a_simulator_as_it_does_here_and_names_can_stay_in_flash(tmp_path):
    host = Path(__file__).with_name("avr_host.c")
    sources = ("-DSTATEC_TRACE", "-I", GENERATED, host, GENERATED / "dodge.c")
    expected = run(build_program(tmp_path, sources)).stdout.splitlines()
    assert {"Paused -> Shielded (on pause, confirm)", "best 100000", "Closed"} <= set(expected)

    runtime = ("-ffunction-sections", "-fdata-sections", "-Wl,--gc-sections", *RUNTIME.glob("*.c"))
    image, ram, names_in_ram = tmp_path / "image", tmp_path / "ram", []
    for flags in ([], ["-DSTATEC_PROGMEM_NAMES"]):
        compile_c(AVR, "-Os", *flags, *sources, *runtime, "-o", image)
        result = run(require_tool("simavr"), "-m", "atmega328p", "-f", "16000000", image)
        # It prints each line of the UART in green, with a dot for the line's end.
        assert re.findall(r"\x1b\[32m(.*?)\.+\n", result.stdout + result.stderr) == expected
        run("avr-objcopy", "-O", "binary", "-j", ".data", image, ram)
        names_in_ram.append(set(re.findall(rb"Paused|focus_lost|LIVELOCK|->", ram.read_bytes())))
    assert list(map(len, names_in_ram)) == [4, 0]
