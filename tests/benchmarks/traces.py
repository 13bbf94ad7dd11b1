"""What tracing adds to the flash and RAM of a Cortex-M0+."""

from building import HERE, RUNTIME_SOURCE, build, generate, output_of
from events import CORTEX_M0

_SPEC = HERE.parents[1] / "specs/button.yaml"
_WAYS = {
    "no trace": ("", []),
    "strings": ("", ["-DSTATEC_TRACE"]),
    "`trace_numbers`": ("trace_numbers: true\n", ["-DSTATEC_TRACE", "-DNUMBERS"]),
}


def measure(folder):
    """Flash and RAM, in bytes."""
    sizes = {}
    for name, (key, defines) in _WAYS.items():
        spec = folder / _SPEC.name
        spec.write_text(key + _SPEC.read_text())
        sources = [HERE / "drive_trace.c", generate(spec, folder), RUNTIME_SOURCE]
        flags = [*CORTEX_M0.split(), *defines]
        image = build(folder / "traced", sources, flags, "arm-none-eabi-gcc")
        text, data, bss = map(int, output_of("arm-none-eabi-size", image).split()[6:9])
        sizes[name] = text + data, data + bss
    return sizes
