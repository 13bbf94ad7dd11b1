"""Imports charts with the command, and runs them all in one program through the C interface."""

import re
from typing import NamedTuple

from statec.plan.names import Names
from support import build_program, run, run_cli

_RENAMED = re.compile(r":\d+:\d+: warning: the (state|event) `(.*)` is renamed `(\w+)`")

_PRELUDE = """\
#include <stdio.h>
static void on_fault(StatecFault fault, const void *machine)
{
    (void)machine;
    printf("!%s ", fault == STATEC_FAULT_QUEUE_FULL ? "full" : statec_fault_name(fault));
}
"""
_CASE = """\
static void show_{stem}(const {names.type} *m)
{{
    for (int s = 1; s < {names.num_states}; s++)
        if ({stem}_is_in(m, ({names.state_type})s))
            printf("%s ", {stem}_state_name(({names.state_type})s));
    puts("");
}}
static void run_{stem}(void)
{{
    {names.type} m;
    puts("={stem}");
    fputs("={stem}\\n", stderr);
    {stem}_init(&m);
    {stem}_start(&m);
    show_{stem}(&m);
{steps}
}}
"""


class Case(NamedTuple):
    chart: object  # a path
    steps: list  # an event's name, some frames as (count, milliseconds), or C that ends in `;`
    options: tuple = ()
    host: str = ""  # in this C and a step's, `$` is the machine's prefix and `@` its type


class Outcome(NamedTuple):
    active: list  # the chart's ids of all active states, after start and after each step
    log: list
    spec: str


def run_cases(folder, cases):
    """{key: Case} to {key: Outcome}. A chart that does not import has its error text instead."""
    outcomes, imported, code = {}, {}, []
    for number, (key, case) in enumerate(cases.items()):
        spec = folder / f"case{number}.yaml"
        result = run_cli("import", case.chart, "-o", spec, *case.options)
        if result.status != 0:
            outcomes[key] = result.err
            continue
        text = spec.read_text("utf-8")
        # Charts may share a name, which machines in one program cannot.
        spec.write_text(re.sub(r"(?m)^machine: .*\n", "", text), "utf-8")
        renamed = _RENAMED.findall(result.err)
        events = {old: new for kind, old, new in renamed if kind == "event"}
        ids = {new: old for kind, old, new in renamed if kind == "state"}
        imported[spec.stem] = key, ids, text
        driver = case.host + _driver(spec.stem, case.steps, events, "clock: ms" in text)
        code.append(driver.replace("$", f"{spec.stem}_").replace("@", Names(spec.stem).type))
    result = _build_and_run(folder, imported, code)
    states, logs = _by_case(result.stdout), _by_case(result.stderr)
    for stem, (key, ids, text) in imported.items():
        active = [{ids.get(name, name) for name in line.split()} for line in states[stem]]
        outcomes[key] = Outcome(active, logs[stem], text)
    return outcomes


def _driver(stem, steps, events, has_ms_clock):
    names, lines = Names(stem), []
    for step in steps:
        if isinstance(step, str) and step.endswith(";"):
            lines.append(step)
        elif isinstance(step, str):
            lines.append(f"{names.event_function(events.get(step, step))}(&m);")
        else:
            count, dt = step
            time = f"{dt}" if has_ms_clock else f"{dt}.0f / 1000"
            lines.append(f"for (int n = 0; n < {count}; n++) {{ {stem}_update(&m, {time}); }}")
        lines.append(f"show_{stem}(&m);")
    return _CASE.format(stem=stem, names=names, steps="\n".join(lines))


def _build_and_run(folder, stems, code):
    generated = run_cli("generate", *(folder / f"{stem}.yaml" for stem in stems), "-o", folder)
    assert generated.status == 0, generated.err
    includes = "".join(f'#include "{stem}.c"\n' for stem in stems)
    calls = "".join(f"run_{stem}();\n" for stem in stems)
    main = f"int main(void) {{\nstatec_set_fault_handler(on_fault);\n{calls}return 0;\n}}\n"
    source = folder / "main.c"
    source.write_text(f'#include "statec.h"\n{includes}{_PRELUDE}{"".join(code)}{main}', "utf-8")
    return run(build_program(folder, [source]))


def _by_case(output):
    parts = re.split(r"(?m)^=(case\d+)\n", output)[1:]
    return {stem: text.splitlines() for stem, text in zip(parts[::2], parts[1::2], strict=True)}
