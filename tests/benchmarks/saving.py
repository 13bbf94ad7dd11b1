"""What `save: true` costs a small machine: flash, stack, bytes and instructions."""

import re
from functools import cache

from building import HERE, build, figures, generate, instructions_inside, output_of

from statec.resources import runtime_paths

_CORTEX_M0 = (
    "-mcpu=cortex-m0plus -mthumb -Os -ffreestanding -ffunction-sections -fdata-sections "
    "-Wl,--gc-sections -nostartfiles -Wl,-e,main"
)


def _sources(folder, saves):
    folder.mkdir()
    spec = folder / "pump.yaml"
    spec.write_text((HERE / spec.name).read_text() + ("save: true\n" if saves else ""))
    runtime = (path for path in runtime_paths(with_saves=saves) if path.suffix == ".c")
    return [HERE / "drive_saves.c", generate(spec, folder), *runtime]


def _flash(image, sources, *flags):
    build(image, sources, [*_CORTEX_M0.split(), *flags], "arm-none-eabi-gcc")
    text, data = output_of("arm-none-eabi-size", image).splitlines()[1].split()[:2]
    return int(text) + int(data)


def _stack(folder, function):
    """The deepest chain of calls, from the graphs that gcc has written. There is no recursion."""
    graph = "".join(path.read_text() for path in folder.glob("*.ci"))
    frames = dict(re.findall(r'title: "([^"]+)" label: "[^"]*\\n(\d+) bytes', graph))
    calls = re.findall(r'sourcename: "([^"]+)" targetname: "([^"]+)"', graph)

    @cache
    def deepest(name):
        below = (deepest(callee) for caller, callee in calls if caller == name)
        return int(frames.get(name, 0)) + max(below, default=0)

    return deepest(function)


def measure(folder):
    plain, saving = _sources(folder / "plain", False), _sources(folder / "saving", True)
    image = folder / "saving" / "image"
    result = {
        "Flash without `save`": _flash(folder / "plain" / "image", plain),
        "Flash with it": _flash(image, saving, "-DSAVES", "-fcallgraph-info=su"),
        "Flash without `save`, with `-flto`": _flash(folder / "plain" / "lto", plain, "-flto"),
        "Flash with it, with `-flto`": _flash(image.with_name("lto"), saving, "-DSAVES", "-flto"),
    }
    program = build(image.with_name("program"), saving, ["-O2", "-DSAVES"])
    for name in ("save", "load"):
        result[f"Stack of `{name}`"] = _stack(image.parent, f"pump_{name}")
        result[f"Instructions of `{name}`"] = instructions_inside(f"pump_{name}", program)
    return result | {"Size of the save": figures(program)["bytes"]}
