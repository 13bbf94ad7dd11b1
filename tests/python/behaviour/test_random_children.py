"""A seeded random machine does the same under a parent as the reference says it does alone.

The parent passes each call on. Before each, it suspends the child for a frame.
"""

from string import Template

import yaml

from behaviour.chart import EVENTS_WITH_ARGUMENT, TICKS_PER_SECOND
from behaviour.chart_spec import spec_text
from behaviour.driver import run_scripts
from behaviour.random_chart import random_chart
from behaviour.random_script import random_script
from behaviour.test_random_machines import expected_log, require_same
from statec.emit.files import emit_files
from statec.emit.options import Options
from statec.pipeline import load_plan
from support import write_files

SEEDS = range(700, 712)

# The driver's machine is copied in and out, so that it need not know of the parent.
_BY_PARENT = Template("""
#include "over_$m.h"

static void ${m}_by_parent($M *self, char call, int value) {
    static Over$M parent;
    if (over_${m}_state(&parent) == OVER_${M}_NO_STATE) {
        over_${m}_init(&parent);
        over_${m}_start(&parent);
    }
    parent.data.kid = *self;
    over_${m}_on_pause(&parent);
    over_${m}_update(&parent, 5);
    over_${m}_on_pause(&parent);
    switch (call) {
    case 'S': over_${m}_on_go(&parent); break;
    case 'X': over_${m}_on_halt(&parent); break;
    case 'U': over_${m}_update(&parent, $dt); break;
$cases
    default: ${m}_host_call_back(&parent.data.kid, call, value);
    }
    $due
    *self = parent.data.kid;
}
""")


def parent_spec(chart):
    def declared(event):
        return f"{event}(int n)" if event in EVENTS_WITH_ARGUMENT else event

    passing = [
        {"on": event, "do": f"taken = kid.{event}({'n' * (event in EVENTS_WITH_ARGUMENT)})"}
        for event in chart.events
    ]
    running = [{"on": "halt", "to": "Idle"}, {"on": "pause", "push": "Paused", "suspend": True}]
    return {
        "machine": f"Over{chart.name}",
        "clock": chart.clock,
        "machines": {"kid": f"{chart.name.lower()}.yaml"},
        "data": ["bool taken"],
        "events": ["go", "halt", "pause", *map(declared, chart.events)],
        "phases": yaml.safe_load(spec_text(chart)).get("phases", []),
        "transitions": passing,
        "states": {
            "Idle": {"transitions": [{"on": "go", "to": "Running"}]},
            "Running": {"run": "kid", "transitions": [*running, {"on": "go", "to": "Running"}]},
            "Paused": {"transitions": [{"on": "pause", "pop": True}]},
        },
    }


def by_parent(chart):
    m, cases = chart.name.lower(), []
    for event in chart.events:
        call = f"over_{m}_on_{event}(&parent{', value' * (event in EVENTS_WITH_ARGUMENT)})"
        cases.append(
            f"case '{event}': {call}; printf(\"returned %d\\n\", parent.data.taken); break;"
        )
    for phase in chart.phases:
        call = f"over_{m}_run_{phase.name}(&parent{', value' if phase.parameter else ''})"
        cases.append(f"case '{phase.letter}': {call}; break;")
    due = f'if (over_{m}_next_due(&parent) != {m}_next_due(&parent.data.kid)) puts("other due");'
    return _BY_PARENT.substitute(
        m=m,
        M=chart.name,
        dt=f"(float)value / {TICKS_PER_SECOND}" if chart.clock == "seconds" else "(uint32_t)value",
        cases="\n".join(cases),
        due=due if chart.has_timers() else "",
    )


def test_a_child_does_what_it_would_do_alone(tmp_path):
    charts = [random_chart(seed) for seed in SEEDS]
    scripts = [random_script(chart, seed) for chart, seed in zip(charts, SEEDS, strict=True)]
    files = {"parents.h": "".join(map(by_parent, charts))}
    for chart in charts:
        m, parent = chart.name.lower(), yaml.safe_dump(parent_spec(chart), sort_keys=False)
        specs = write_files(tmp_path, {f"over_{m}.yaml": parent, f"{m}.yaml": spec_text(chart)})
        files |= emit_files(load_plan(specs[0]), Options())
    logs = run_scripts(tmp_path, charts, scripts, parents=files)
    for chart, script, log in zip(charts, scripts, logs, strict=True):
        require_same(chart, expected_log(chart, script), log)
