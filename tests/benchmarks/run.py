"""Runs the benchmark, and prints its tables as Markdown."""

import argparse
import tempfile
from pathlib import Path

import crowds
import editing
import events
import saving
import seeded_faults
import traces

import generating
import searching


def table(title, headings, rows):
    print(f"\n### {title}\n")
    for row in (headings, ["---"] * len(headings), *rows):
        print(f"| {' | '.join(row)} |", flush=True)


def against(value, base, digits=0):
    if value is None:
        return "not built"
    return f"{value:,.{digits}f}" + ("" if value is base else f" ({value / base:.2f}×)")


def report_events(folder):
    columns = {
        "instructions": "Instructions",
        "instructions_clang": "with Clang",
        "flash": "Flash",
        "flash_lto": "with `-flto`",
        "flash_clang": "with Clang",
    }
    headings = ["", *columns.values(), "RAM"]
    for workload in events.WORKLOADS:
        results = events.measure(workload, folder)
        base = next(iter(results.values()))
        rows = [
            [
                name,
                *(against(result[k], base[k], digits=int("instr" in k)) for k in columns),
                f"{result['bytes']:.0f}",
            ]
            for name, result in results.items()
        ]
        table(workload.__name__.replace("_", " ").capitalize(), headings, rows)


def report_crowds(folder):
    program = crowds.build_crowd(folder)
    counts = crowds.instructions_per_update(program)
    base = counts[events.BY_HAND]
    rows = [[name, against(count, base, digits=1)] for name, count in counts.items()]
    table("One frame", ["", "Instructions per frame"], rows)

    rivals = [way for way in crowds.WAYS if way != events.BY_HAND]
    for weight, each in (("Light", program), ("Heavy", crowds.build_crowd(folder, heavy=True))):
        rows = []
        for name, crowd in crowds.CROWDS.items():
            seconds = crowds.seconds_per_frame(each, crowd)
            ratios = (seconds[events.BY_HAND] / seconds[way] for way in rivals)
            rows.append([name, *(f"{ratio:.2f}×" for ratio in ratios)])
        table(f"{weight} states: speed against a switch in a loop", ["Crowd", *rivals], rows)


def report_trace(folder):
    rows = [[name, *(f"{n:,}" for n in sizes)] for name, sizes in traces.measure(folder).items()]
    table("Tracing the button", ["", "Flash", "RAM"], rows)


def report_generator(folder):
    parts = {"The generator": generating.measure, "990 states": generating.against_release}
    for title, measure in parts.items():
        costs = measure(folder)
        base = next(iter(costs.values()))[0]
        rows = [[name, against(s, base, digits=3), f"{mb:.0f}"] for name, (s, mb) in costs.items()]
        table(title, ["", "Seconds", "Peak MB"], rows)


def report_editor(folder):
    costs = editing.measure(folder)
    base = next(iter(costs.values()))[1] * 1000
    rows = [
        [name, f"{wall * 1000:,.0f}", f"{cpu * 1000:,.0f} ({cpu * 1000 / base:.1f}×)"]
        for name, (wall, cpu) in costs.items()
    ]
    table("From a change to its diagnostics", ["", "Milliseconds", "Of CPU"], rows)


def report_search(folder):
    with tempfile.TemporaryDirectory() as other:
        released = searching.measure_release(Path(other))
    rows = []
    for name, rate in searching.measure(folder).items():
        base = released.get(name, released.get("`verify`"))
        rows.append([name, f"{rate / 1e6:.1f}", f"{rate / base:.2f}×" if base else "not built"])
    table("Searching", ["", "Million steps a second", "Against 0.1.0"], rows)


def report_faults(folder):
    outcomes = list(seeded_faults.measure(folder))
    groups = {each.mutant.kind: [] for each in sorted(outcomes, key=lambda o: o.mutant.kind)}
    for each in outcomes:
        groups[each.mutant.kind].append(each)
    columns = {
        "No change": "same",
        "`diff --run` finds": "found",
        "misses": "missed",
        "`verify` fails": "error",
        "or finds a trap": "trap",
        "or only warns": "warning",
    }
    rows = []
    for kind, own in (groups | {"all": outcomes}).items():
        counts = (
            sum(word in (each.verify, each.diff) for each in own) for word in columns.values()
        )
        rows.append([kind, str(len(own)), *map(str, counts)])
    table("Seeded faults", ["Fault", "Planted", *columns], rows)
    rows = [
        [f"{m.stem}.yaml:{m.line}", m.change, "finished" if is_finished else "at its bound", diff]
        for m, _, diff, is_finished in outcomes
        if diff != "found"
    ]
    table("Those that `diff --run` did not find", ["Place", "Fault", "Search", "Verdict"], rows)


def report_saves(folder):
    rows = [[name, f"{value:,.0f}"] for name, value in saving.measure(folder).items()]
    table("Saves", ["", "Bytes, or instructions"], rows)


PARTS = {
    "events": report_events,
    "crowd": report_crowds,
    "trace": report_trace,
    "saves": report_saves,
    "generator": report_generator,
    "editor": report_editor,
    "search": report_search,
    "faults": report_faults,
}


def main():
    parser = argparse.ArgumentParser(prog="./bench", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"only: {', '.join(PARTS)}")
    parts = parser.parse_args().parts or PARTS
    if unknown := set(parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    for part in parts:
        with tempfile.TemporaryDirectory() as folder:
            PARTS[part](Path(folder))


if __name__ == "__main__":
    main()
