"""The workloads that are driven by events: instructions, flash and RAM."""

import re
from typing import NamedTuple

import wide
from building import (
    HERE,
    RUNTIME_SOURCE,
    build,
    figures,
    generate,
    instructions_inside,
    output_of,
    same_checksum,
)

BY_HAND, STATEC = "hand-written switch", "statec"
_CORTEX_M0 = (
    "-mcpu=cortex-m0plus -mthumb -Os -ffunction-sections -fdata-sections -Wl,--gc-sections "
    "-nostartfiles --specs=nano.specs -Wl,-e,reset"
)


class Subject(NamedTuple):
    sources: list
    defines: list
    dispatch: str = "machine_dispatch"


def _written(source, header, *defines):
    return Subject([source], [f'-DSUBJECT_HEADER="{header}"', *defines])


def _generated(spec, folder, *extra_sources):
    stem = spec.stem
    names = [f"-DGENERATED_TYPE={stem.title()}", f"-DGENERATED_PREFIX={stem}"]
    sources = [generate(spec, folder), RUNTIME_SOURCE, *extra_sources]
    return Subject(sources, [f'-DSUBJECT_HEADER="{stem}.h"', *names], f"{stem}_dispatch")


def _classic(name, folder, *defines):
    home = HERE / name
    return {
        BY_HAND: _written(home / "switch.c", "by_hand.h", *defines),
        STATEC: _generated(home / f"{name}.yaml", folder),
        "State pattern": _written(home / "objects.c", "state_objects.h", *defines),
        "Boost.MSM": _written(home / "msm.cpp", "interface.h", "-DOPAQUE"),
    }


def player(folder):
    return 6, _classic("player", folder)


def samek(folder):
    return 9, _classic("samek", folder, "-DHAS_FLAG")


def two_hundred_states(folder):
    machine = wide.make_wide(200)
    (folder / "wide.yaml").write_text(wide.spec_text(machine))
    (folder / "pasted.c").write_text(wide.pasted_text(machine))
    return wide.EVENTS, {
        BY_HAND: _written(folder / "pasted.c", "by_hand.h"),
        STATEC: _generated(folder / "wide.yaml", folder),
    }


def event_queue(folder):
    """The player with a host call as each transition's action, which brings in the queue."""
    text = (HERE / "player/player.yaml").read_text().replace("machine: Player\n", "")
    text = text.replace("counters.transitions++", "count()").replace("events:", _CALL + "events:")
    subjects = {}
    for label, stem, queue in (("`queue: 0`", "direct", "queue: 0\n"), ("default", "roomy", "")):
        spec, host = folder / f"{stem}.yaml", folder / f"{stem}_host.c"
        spec.write_text(text.replace("queue: 0\n", queue))
        host.write_text(_HOST.format(stem=stem, type=stem.title()))
        subjects[label] = _generated(spec, folder, host)
    return 6, subjects


_CALL = "calls: void count()\n"
_HOST = '#include "{stem}.h"\nvoid {stem}_host_count({type} *self) {{ counters.transitions++; }}\n'


def measure(workload, folder, *, with_tools=True):
    """Each implementation's figures. Without tools, it only checks that all do the same work."""
    event_types, subjects = workload(folder)
    results = {}
    for number, (name, subject) in enumerate(subjects.items()):
        flags = [f"-DEVENT_TYPES={event_types}", *subject.defines]
        sources = [HERE / "drive_events.c", *subject.sources]
        program = build(
            folder / f"events{number}", sources, ["-O2" if with_tools else "-O0", *flags]
        )
        result = results[name] = figures(program)
        if with_tools:
            result["instructions"] = (
                instructions_inside(subject.dispatch, program) / result["calls"]
            )
            result["flash"] = _flash(folder / f"firmware{number}", subject)
            result["flash_lto"] = _flash(folder / f"whole{number}", subject, "-flto")
    same_checksum(results)
    return results


def _flash(program, subject, *options):
    """Code and constants, with the driver's few bytes. MSM would need a C++ library for Arm."""
    if any(source.suffix == ".cpp" for source in subject.sources):
        return None
    sources = [HERE / "drive_firmware.c", *subject.sources]
    build(program, sources, [*_CORTEX_M0.split(), *options, *subject.defines], "arm-none-eabi-gcc")
    sections = output_of("arm-none-eabi-size", "-A", program)
    return sum(map(int, re.findall(r"^\.(?:text|rodata)\s+(\d+)", sections, re.MULTILINE)))
