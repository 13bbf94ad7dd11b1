"""A machine with `trace_numbers` writes a log, and `statec decode` reads it back."""

import io
import os
import re
import sys

import pytest

from behaviour import driver
from behaviour.chart_spec import spec_text
from behaviour.random_chart import random_chart
from behaviour.random_script import random_script
from support import RUNTIME, STRICT_C, build_program, generate, run, run_cli, write_files

RADIO = """\
trace_numbers: true
events: [power, next, cut]
data: int plays
transitions: {on: cut, to: Off}
states:
  Off:
    transitions:
      - {on: power, to: Last}
      - {on: next, to: Both}
  On:
    transitions: {on: power, to: Off}
    states:
      Last: {history: deep}
      Tuner: {transitions: {on: next, to: Disc}}
      Disc:
        states:
          Loading: {transitions: {on: next, if: plays < 9, to: Playing}}
          Playing: {transitions: {on: next, do: plays++}}
  Both:
    regions:
      Left: {states: {L1: {transitions: {on: next, to: L2}}, L2: {}}}
      Right: {states: {R1: {transitions: {on: next, to: R2}}, R2: {}}}
"""
RADIO_EVENTS = "power next next next power power cut next next cut"
RADIO_WORDS = """\
Off -> Last (on power)
  Last leads to Tuner
Tuner -> Loading (on next)
Loading -> Playing (on next)
Playing -> Off (On: on power)
Off -> Last (on power)
  Last leads to Playing
Playing -> Off (M: on cut)
Off -> L1, R1 (on next)
L1 -> L2 (on next)
R1 -> R2 (on next)
L2 -> Off (M: on cut)
"""
MAIN = """
#include "m.h"
static StatecNumbers moves[CAPACITY + 1];
static StatecNumbersLog history = {moves, CAPACITY, 0};
int main(int argc, char **argv)
{
    M m;
    statec_set_numbers_handler(statec_numbers_record, &history);
    m_init(&m);
    m_start(&m);
    EVENTS
    FILE *file = fopen(argv[argc - 1], "wb");
    fwrite(history.moves, sizeof moves[0], history.count, file);
    return fclose(file) != 0 || moves[CAPACITY].bytes[0] != 0;
}
"""


def record(folder, spec, events, capacity=64):
    """Runs a machine, and leaves m.yaml and its log."""
    calls = "".join(f"m_on_{event}(&m);" for event in events.split())
    main = MAIN.replace("EVENTS", calls).replace("CAPACITY", str(capacity))
    write_files(folder, {"m.yaml": spec})
    assert run_cli("generate", folder / "m.yaml", "-o", folder).status == 0
    sources = [*write_files(folder, {"main.c": main}), *sorted(folder.glob("[!m]*.c"))]
    flags = [*STRICT_C, "-DSTATEC_TRACE"]
    run(build_program(folder, [*sources, folder / "m.c"], flags=flags), folder / "log")
    return (folder / "log").read_bytes()


def decode(folder, spec, log, *options):
    write_files(folder, {"m.yaml": spec})
    (folder / "log").write_bytes(log)
    return run_cli("decode", folder / "m.yaml", folder / "log", *options)


@pytest.fixture(scope="module")
def log(tmp_path_factory):
    return record(tmp_path_factory.mktemp("radio"), RADIO, RADIO_EVENTS)


def test_each_line_takes_six_bytes_and_names_the_innermost_states(tmp_path, log):
    assert decode(tmp_path, RADIO, log) == (0, RADIO_WORDS, "")
    assert len(log) == 6 * RADIO_WORDS.count("\n")


@pytest.mark.parametrize("capacity", [0, 1, 5])
def test_a_full_log_holds_the_latest_moves_in_order(tmp_path, log, capacity):
    assert record(tmp_path, RADIO, RADIO_EVENTS, capacity) == log[len(log) - 6 * capacity :]


def test_a_pop_says_where_it_led_and_a_large_machine_fits(tmp_path):
    others = "".join(f"  S{i}: {{transitions: {{on: go, to: Walk}}}}\n" for i in range(300))
    spec = f"""\
trace_numbers: true
events: go
initial: Walk
states:
{others}  Game: {{states: {{Walk: {{transitions: {{on: go, push: Menu}}}}}}}}
  Menu: {{transitions: {{on: go, pop: true}}}}
"""
    words = decode(tmp_path, spec, record(tmp_path, spec, "go go")).out
    assert words == "Walk -> Menu (on go)\nMenu -> pop (on go)\n  pop leads to Walk\n"


def test_machines_share_a_log(tmp_path, log):
    lamp = "trace_numbers: true\nstates: {Dark: {transitions: {always: true, to: Lit}}, Lit: {}}"
    write_files(tmp_path, {"lamp.yaml": lamp})
    spec = "machines: {lamp: lamp.yaml}\nevents: go\nstates: {A: {run: lamp}}"
    lamps = record(tmp_path, spec, "")
    assert decode(tmp_path, spec, lamps).out == "Dark -> Lit (always true)\n"
    both = decode(tmp_path, RADIO, log[:6] + lamps, "--with", tmp_path / "lamp.yaml")
    assert both.out == "M: Off -> Last (on power)\nLamp: Dark -> Lit (always true)\n"


@pytest.mark.parametrize(
    ("old", "new"),
    [("Tuner", "Radio"), ("to: Disc", "to: Off"), ("< 9", "< 8"), ("plays++", "plays--")],
)
def test_a_log_of_another_version_is_refused(tmp_path, log, old, new):
    result = decode(tmp_path, RADIO.replace(old, new), log)
    assert (result.status, result.out) == (1, "")
    assert "byte 0 is from another version of the spec" in result.err


def test_comments_docs_and_line_ends_make_no_other_version(tmp_path, log):
    spec = "# A radio.\ndoc: It plays.\n" + RADIO.replace("[power, next, cut]", "[power,next,cut]")
    assert decode(tmp_path, spec.replace("\n", "\r\n"), log).out == RADIO_WORDS


def test_hex_and_standard_input(tmp_path, log, monkeypatch):
    text = f"\ufeff{log[:7].hex(' ').upper()}\r\n\r\n{', '.join(f'{b:#04x}' for b in log[7:])}"
    assert decode(tmp_path, RADIO, text.encode(), "--hex").out == RADIO_WORDS
    assert "give --hex" in decode(tmp_path, RADIO, log.hex().encode()).err
    assert "line 2 is not pairs" in decode(tmp_path, RADIO, b"\nboot ok", "--hex").err
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(log)))
    assert run_cli("decode", tmp_path / "m.yaml").out == RADIO_WORDS


@pytest.mark.parametrize("lost", range(1, 6))
def test_a_capture_may_begin_inside_a_move(tmp_path, log, lost):
    first, *rest = decode(tmp_path, RADIO, log[lost:]).out.splitlines()
    assert (first[:2], rest) == (f"({6 - lost}", RADIO_WORDS.splitlines()[1:])


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda rest: rest[:4], "ends inside the record at byte 6"),
        (lambda rest: rest[1:], "byte 6 is from another version"),
        (lambda rest: rest[:2] + b"\xff\0\1\0", "byte 6 is damaged"),
        (lambda rest: rest[:2] + b"\1\0\xff\0", "byte 6 is damaged"),
        (lambda rest: rest[:2] + b"\1\0\3\0", "byte 6 is damaged"),
    ],
)
def test_a_damaged_log_is_read_up_to_the_damage(tmp_path, log, damage, message):
    result = decode(tmp_path, RADIO, log[:6] + damage(log[6:]))
    assert (result.status, result.out) == (1, "Off -> Last (on power)\n")
    assert message in result.err


def test_a_spec_without_the_key_and_a_missing_log_are_named(tmp_path, log):
    assert "lacks `trace_numbers" in decode(tmp_path, RADIO.partition("\n")[2], log).err
    assert decode(tmp_path, RADIO, b"") == (0, "", "")
    assert "cannot read" in run_cli("decode", tmp_path / "m.yaml", tmp_path / "none").err


def test_it_needs_no_string_and_costs_nothing_when_off(tmp_path):
    def compiled(spec, *flags):
        write_files(tmp_path, generate(spec))
        command = ("cc", *STRICT_C, "-Os", *flags, "-I", RUNTIME, "-S", "m.c", "-o", "-")
        return run(*command, cwd=tmp_path).stdout

    plain = RADIO.partition("\n")[2]
    assert "on power" in compiled(plain, "-DSTATEC_TRACE")
    assert "on power" not in compiled(RADIO, "-DSTATEC_TRACE")
    assert "trace" not in compiled(RADIO)


HOOK = """
#include "statec.h"
static void print_numbers(const void *machine, const StatecNumbers *move, void *context)
{
    (void)machine;
    (void)context;
    printf("trace ");
    for (int i = 0; i < 6; i++) printf("%02x", move->bytes[i]);
    puts("");
}
static void print_names(const StatecTrace *move, void *context)
{
    printf("trace ");
    statec_trace_print(move, context);
}
__attribute__((constructor)) static void listen(void)
{
    statec_set_numbers_handler(print_numbers, NULL);
    statec_set_trace_handler(print_names, stdout);
}
"""


def test_random_machines_decode_to_the_moves_of_their_trace_in_strings(tmp_path, monkeypatch):
    charts = [random_chart(s) for s in range(int(os.environ.get("STATEC_RANDOM_MACHINES", "3")))]
    scripts = [random_script(chart, 0, length=300) for chart in charts]
    [hook] = write_files(tmp_path, {"hook.h": HOOK})

    def traces():
        flags = [*STRICT_C, "-DSTATEC_TRACE", "-include", hook]
        logs = driver.run_scripts(tmp_path, charts, scripts, flags=flags)
        return [[line[6:] for line in log if line.startswith("trace ")] for log in logs]

    named = traces()
    monkeypatch.setattr(driver, "spec_text", lambda c: f"trace_numbers: true\n{spec_text(c)}")
    for chart, strings, numbers in zip(charts, named, traces(), strict=True):
        result = decode(tmp_path, driver.spec_text(chart), bytes.fromhex("".join(numbers)))
        assert result.status == 0, result.err
        moves = [line for line in result.out.splitlines() if not line.startswith(" ")]
        assert len(moves) == len(strings)
        for move, string in zip(moves, strings, strict=True):
            source, why = re.fullmatch(r"(\S+) -> .*? \((.*)\)", string).groups()
            owners = (source, chart.name)
            is_own = move.startswith(f"{source} -> ") and move.endswith(f" ({why})")
            assert is_own or move.endswith(tuple(f" ({owner}: {why})" for owner in owners))
    assert sum(map(len, named)) > 10


def test_strings_name_the_state_that_the_machine_leaves_when_regions_compete(tmp_path):
    spec = """\
events: go
transitions: {on: go, to: End}
states:
  Both: {regions: {A: {transitions: {on: go, if: false}}, B: {transitions: {on: go, if: false}}}}
  End:
"""
    start = "statec_set_trace_handler(statec_trace_print, stdout); m_init(&m); m_start(&m);"
    main = f'#include "m.h"\nint main(void) {{ M m; {start} return !m_on_go(&m); }}\n'
    sources = write_files(tmp_path, {**generate(spec), "main.c": main})[1:]
    program = build_program(tmp_path, sources, flags=[*STRICT_C, "-DSTATEC_TRACE"])
    assert run(program).stdout == "A -> End (on go)\n"
