"""Seeded random calls that drive a chart. `driver` lists the letters."""

import random

from behaviour.reference import Reference


def random_script(chart, seed, length=50):
    """It ends soon after a livelock, whose log is long."""
    rng = random.Random(seed)
    reference = Reference(chart)
    script = []
    while len(script) < length:
        script.append(_random_call(rng, reference) if script else ("S", 0))
        reference.log.clear()
        reference.command(*script[-1])
        if "fault LIVELOCK" in reference.log:
            length = min(length, len(script) + 1)
    return [*script, ("X", 0)]


def _random_call(rng, reference):
    chart = reference.chart
    if not reference.awake() and rng.random() < 0.5:
        return "S", 0
    if chart.clock == "seconds" and reference.awake() and rng.random() < 0.02:
        return "U", -1
    events, phases = "".join(chart.events), "".join(phase.letter for phase in chart.phases)
    call = rng.choice("U" * 22 + "K" * 10 + "LLVVSX" + events * 5 + events.upper() * 2 + phases * 5)
    values = {"U": [0, 1, 1, 1, 2, 3, 9], "K": range(16)}.get(call, range(4))
    return call, rng.choice(values)
