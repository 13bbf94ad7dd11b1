"""Compiles many charts into one program that runs scripts and logs what the reference logs.

A script is a list of (letter, value):

    S start    X stop    U update by `value` ticks    a..d on_EVENT    A..D the same by dispatch
    K, L write the inputs `keys` and `level`    V set_level, if it is watched
    W, Y, Z run the phase that has this letter
    P put a copy of the machine in slot `value`    G go on with that copy, and wreck the original
    Q print a save    R save, wreck the machine, and load    I load `value` bytes from the script
"""

from string import Template

from behaviour.chart import EVENTS_WITH_ARGUMENT, TICKS_PER_SECOND
from behaviour.chart_spec import spec_text
from support import STRICT_C, build_program, generate, run, write_files

_PRELUDE = """\
#include <stdio.h>
#include <string.h>
#include "statec.h"

static void on_fault(StatecFault fault, const void *machine) {
    (void)machine;
    printf("fault %s\\n", statec_fault_name(fault) + strlen("STATEC_FAULT_"));
}
"""

_HOST = Template("""
#include "$m.h"

static void ${m}_print_active(const $M *self) {
    for (int state = 1; state < ${M}_NUM_STATES; state++)
        putchar(${m}_is_in(self, (${M}State)state) ? '1' : '0');
}

void ${m}_host_note($M *self, int id, int value) {
    printf("note %d %d in ", id, value);
    ${m}_print_active(self);
    putchar('\\n');
}

void ${m}_host_call_back($M *self, char call, int value) {
    switch (call) {
    case 'S': ${m}_start(self); break;
    case 'X': ${m}_stop(self); break;
    case 'U': $update; break;
    case 'K': self->input.keys = value; break;
    case 'L': self->input.level = value; break;
    case 'V': $set_level; break;
$event_cases
$phase_cases
$save_cases
    }
}

static void ${m}_run(void) {
    static $M machines[2], copies[64];
    $M *self = machines;
    char call;
    int value;
    memset(machines, 0x5A, sizeof machines);
    ${m}_init(self);
    while (scanf(" %c %d", &call, &value) == 2 && call != '.') {
        printf("> %c %d\\n", call, value);
        if (call == 'P') copies[value] = *self;
        if (call == 'G') {
            memset(self, 0x5A, sizeof *self);
            self = &machines[self == machines];
            *self = copies[value];
        }
        self->input.budget = self->data.spent + 3;
        $perform(self, call, value);
        ${M}State state = ${m}_state(self);
        printf("%s in ", state == ${M}_NO_STATE ? "-" : ${m}_state_name(state));
        ${m}_print_active(self);
        printf(" count %d", self->data.count);
$status
        putchar('\\n');
    }
    puts("end");
}
""")

_SAVE_CASES = Template("""\
    case 'Q': case 'R': case 'I': {
        static unsigned char bytes[${M}_SAVE_SIZE + 4096];
        size_t size = call == 'I' ? 0 : ${m}_save(self, bytes, ${M}_SAVE_SIZE);
        for (unsigned byte; value-- > 0 && scanf("%2x", &byte) == 1;)
            bytes[size++] = (unsigned char)byte;
        if (call == 'Q') {
            printf("saved ");
            for (size_t i = 0; i < size; i++) printf("%02x", bytes[i]);
            putchar('\\n');
            break;
        }
        memset(self, 0x5A, sizeof *self);
        ${m}_init(self);
        puts(statec_load_name(${m}_load(self, bytes, size)));
        break;
    }""")

_STACK_STATUS = Template("""\
        printf(" depth %u stack", ${m}_stack_depth(self));
        for (unsigned index = 0; index <= ${m}_stack_depth(self); index++)
            printf(" %d", (int)${m}_stack_at(self, index));
        printf(" covered ");
        for (int each = 1; each < ${M}_NUM_STATES; each++)
            putchar(${m}_is_covered(self, (${M}State)each) ? '1' : '0');""")


def run_scripts(folder, charts, scripts, *, compiler="cc", flags=STRICT_C, parents=None):
    """Each chart's log, as a list of lines. `parents` has files whose `parents.h` declares a
    NAME_by_parent for each chart, to make the script's calls."""
    files = {"main.c": _main(charts, bool(parents)), **(parents or {})}
    for chart in charts:
        files |= _generate(chart)
    sources = [path for path in write_files(folder, files) if path.suffix == ".c"]
    program = build_program(folder, sources, compiler=compiler, flags=flags)
    calls = "".join(f"{call} {value}\n" for script in scripts for call, value in [*script, ".0"])
    logs = run(program, input=calls).stdout.split("end\n")[:-1]
    return [log.splitlines() for log in logs]


def _generate(chart):
    spec = spec_text(chart)
    try:
        return generate(spec, chart.name.lower())
    except Exception as error:
        raise AssertionError(f"{error!r} from\n{spec}") from error


def _main(charts, has_parents):
    runs = "".join(f"    {chart.name.lower()}_run();\n" for chart in charts)
    main = f"int main(void) {{\n    statec_set_fault_handler(on_fault);\n{runs}    return 0;\n}}\n"
    include = '#include "parents.h"\n' if has_parents else ""
    return _PRELUDE + include + "".join(_host(chart, has_parents) for chart in charts) + main


def _host(chart, has_parent):
    m = chart.name.lower()
    dt = f"(float)value / {TICKS_PER_SECOND}" if chart.clock == "seconds" else "(uint32_t)value"
    watched = "level" in chart.watched()
    return _HOST.substitute(
        m=m,
        M=chart.name,
        perform=f"{m}_by_parent" if has_parent else f"{m}_host_call_back",
        update=f"{m}_update_all(self, 1, {dt})" if chart.crowd else f"{m}_update(self, {dt})",
        set_level=f"{m}_set_level(self, value)" if watched else "self->input.level = value",
        event_cases="\n".join(_event_cases(chart.name, event) for event in chart.events),
        phase_cases="\n".join(_phase_case(m, phase) for phase in chart.phases),
        save_cases=_SAVE_CASES.substitute(m=m, M=chart.name) if chart.save else "",
        status="\n".join(_status(chart)),
    )


def _event_cases(name, event):
    m, has_argument = name.lower(), event in EVENTS_WITH_ARGUMENT
    direct = f"{m}_on_{event}(self{', value' if has_argument else ''})"
    return f"""\
    case '{event}': printf("returned %d\\n", {direct}); break;
    case '{event.upper()}': {{
        {name}Event event;
        event.type = {name}_EVENT_{event.upper()};
        {f"event.args.{event}.n = value;" if has_argument else ""}
        printf("returned %d\\n", {m}_dispatch(self, &event));
        break;
    }}"""


def _phase_case(m, phase):
    arguments = "self, value" if phase.parameter else "self"
    return f"    case '{phase.letter}': {m}_run_{phase.name}({arguments}); break;"


def _status(chart):
    m = chart.name.lower()
    for flag in chart.flags():
        yield f'if (self->show.{flag}) printf(" {flag}");'
    if chart.has_timers():
        seconds = chart.clock == "seconds"
        never = "STATEC_NEVER" if seconds else "STATEC_NEVER_TICKS"
        ticks = f"(double){m}_next_due(self) * {TICKS_PER_SECOND if seconds else 1}"
        yield f'printf(" due %g", {m}_next_due(self) == {never} ? -1.0 : {ticks});'
    if chart.has_stack():
        yield _STACK_STATUS.substitute(m=m, M=chart.name)
