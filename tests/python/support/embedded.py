"""Cross-compiles C, looks into the images, and runs them in QEMU."""

import re

from support.paths import ROOT, RUNTIME
from support.toolchain import STRICT_C, require_tool, run

FIRMWARE = ROOT / "samples" / "firmware"
CORTEX_M0 = ("arm-none-eabi-gcc", "-mcpu=cortex-m0", "-mthumb")
MICROBIT_LAYOUT = ("-nostartfiles", "-T", FIRMWARE / "microbit.ld")
AVR = ("avr-gcc", "-mmcu=atmega328p")
HEAVY = re.compile(
    r"printf|puts|putc|fwrite|alloc|sbrk|atomic|__sync|__aeabi_(c?[fd]|u?[il]2[fd])|[sd]f[23]$|__fp_"
)


def compile_c(compiler, *arguments, strict=STRICT_C):
    run(require_tool(compiler[0]), *compiler[1:], *strict, "-I", RUNTIME, *arguments)


def symbols(nm, path, *options):
    return {line.split()[-1] for line in run(require_tool(nm), *options, path).stdout.splitlines()}


def heavy_routines(names):
    """Those that belong to stdio, the heap, libatomic or software floating point."""
    return sorted(filter(HEAVY.search, names))


def run_on_microbit(image):
    """Runs an image until it calls emulator_exit. The result's stdout is the UART's output."""
    # Counting instructions lets an interrupt strike anywhere, and the same way at every run.
    clock = ("-icount", "shift=6,sleep=off")
    board = ("-M", "microbit", "-semihosting", "-display", "none", "-serial", "stdio")
    return run(require_tool("qemu-system-arm"), *board, *clock, "-kernel", image, input="")
