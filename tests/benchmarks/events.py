"""The workloads that are driven by events: instructions, flash and RAM."""

import itertools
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

BY_HAND, STATEC, NO_QUEUE = "hand-written switch", "statec", "statec, `queue: 0`"
_ACTION = "counters.transitions++"
_CLANG_CORTEX_M0 = (
    "--target=thumbv6m-none-eabi -mcpu=cortex-m0plus -Oz -ffreestanding -fshort-enums "
    "-fomit-frame-pointer -ffunction-sections -fdata-sections -c"
)
CORTEX_M0 = (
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


def _with_distinct_actions(text):
    numbers = itertools.count()
    return re.sub(
        re.escape(_ACTION), lambda _: f"counters.of[FIRST_ACTION + {next(numbers)}].entries++", text
    )


def _distinct_spec(name, folder):
    text = (HERE / name / f"{name}.yaml").read_text()
    text = _with_distinct_actions(re.sub(r"do: ([^,}]*)", r'do: "\1"', text))
    spec = folder / f"{name}.yaml"
    spec.write_text(text.replace("extern: counters", "extern: [counters, FIRST_ACTION]"))
    return _generated(spec, folder)


def player_with_distinct_actions(folder):
    source = folder / "distinct.c"
    source.write_text(_with_distinct_actions((HERE / "player/switch.c").read_text()))
    return 6, {BY_HAND: _written(source, "by_hand.h"), STATEC: _distinct_spec("player", folder)}


def samek_with_distinct_actions(folder):
    by_hand = _written(HERE / "samek/distinct.c", "by_hand.h", "-DHAS_FLAG")
    return 9, {BY_HAND: by_hand, STATEC: _distinct_spec("samek", folder)}


def _with_and_without_queue(text, folder, host_of):
    text = re.sub(r"^machine: .*\n", "", text)
    subjects = {}
    for label, stem, queue in ((STATEC, "queued", ""), (NO_QUEUE, "direct", "queue: 0\n")):
        spec = folder / f"{stem}.yaml"
        spec.write_text(queue + text)
        subjects[label] = _generated(spec, folder, host_of(stem))
    return subjects


def event_queue(folder):
    """The player with a host call as each transition's action, which brings in the queue."""

    def host_of(stem, header=None, type_=None):
        source = folder / f"{stem}_host.c"
        function = f"void {stem}_host_count({type_ or stem.title()} *self) {{ {_ACTION}; }}"
        source.write_text(f'#include "counters.h"\n#include "{header or stem}.h"\n{function}\n')
        return source

    calling = (HERE / "player/switch.c").read_text().replace(_ACTION, "hand_host_count(self)")
    source = folder / "calling.c"
    source.write_text(f'#include "by_hand.h"\nvoid hand_host_count(Machine *self);\n{calling}')
    by_hand = _written(source, "by_hand.h")
    by_hand.sources.append(host_of("hand", "by_hand", "Machine"))
    text = (HERE / "player/player.yaml").read_text().replace(_ACTION, "count()")
    generated = _with_and_without_queue(f"{text}calls: void count()\n", folder, host_of)
    return 6, {BY_HAND: by_hand, **generated}


def ppp(folder):
    home = HERE / "ppp"
    table = _written(home / "table.c", "by_hand.h", "-DHAS_RESTARTS")
    table.sources.append(home / "link.c")
    text = (home / "ppp.yaml").read_text()
    generated = _with_and_without_queue(text, folder, lambda _: home / "link.c")
    return 16, {"hand-written table": table, **generated}


WORKLOADS = (
    player,
    samek,
    player_with_distinct_actions,
    samek_with_distinct_actions,
    event_queue,
    ppp,
    two_hundred_states,
)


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
            by_clang = build(folder / f"clang{number}", sources, ["-O2", *flags], "clang")
            same_checksum({"gcc": result, "clang": figures(by_clang)})
            for key, built in (("instructions", program), ("instructions_clang", by_clang)):
                result[key] = instructions_inside(subject.dispatch, built) / result["calls"]
            result["flash_clang"] = _flash(folder / f"llvm{number}", subject, clang=True)
            result["flash"] = _flash(folder / f"firmware{number}", subject)
            result["flash_lto"] = _flash(folder / f"whole{number}", subject, "-flto")
    same_checksum(results)
    return results


def _flash(program, subject, *options, clang=False):
    """Code and constants, with the driver's few bytes. MSM would need a C++ library for Arm."""
    if any(source.suffix == ".cpp" for source in subject.sources):
        return None
    sources = [HERE / "drive_firmware.c", *subject.sources]
    if clang:
        sources = [_compiled_by_clang(source, program, subject.defines) for source in sources]
    build(program, sources, [*CORTEX_M0.split(), *options, *subject.defines], "arm-none-eabi-gcc")
    sections = output_of("arm-none-eabi-size", "-A", program)
    return sum(map(int, re.findall(r"^\.(?:text|rodata)\s+(\d+)", sections, re.MULTILINE)))


def _compiled_by_clang(source, program, defines):
    """An object file, for gcc to link with the same libraries as its own."""
    target = program.with_name(f"{program.name}_{source.stem}.o")
    return build(target, [source], [*_CLANG_CORTEX_M0.split(), *defines], "clang")
