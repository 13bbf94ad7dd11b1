"""Scenarios for phases, named timers, a state's data, state paths and tick clocks."""

import pytest

from statec.diagnostics import Source, SpecError
from statec.pipeline import analyse
from statec.tools.scenario.reader import read_scenarios
from statec.tools.scenario.writer import file_text
from support import run_cli, write_files

SPEC = """\
machine: Hero
clock: 10ms
extern: SFX_*
events: [jump, pause, back, wave]
internal: [landed]
phases: [draw(int x)]
timers: [cooldown]
calls: [void paint(int x), void ignored(HeroEventType what), void play(int sound)]
transitions:
  - {on: any, do: ignored(event)}
states:
  Game:
    transitions:
      - {on: pause, push: Menu, suspend: true}
    states:
      Ground:
        states:
          Idle:
            transitions:
              - on: jump
                if: not running(cooldown)
                do: [start cooldown(1s), play(SFX_JUMP)]
                to: Air
                else: {do: paint(0)}
      Air:
        timers: [rise]
        enter: start rise(3 frames)
        transitions:
          - {timeout: rise, do: raise landed}
          - {on: landed, to: Ground}
        states:
          Idle:
            data: int drawn = 5
            phase: {draw: paint(x + drawn++)}
  Menu:
    transitions:
      - {on: back, pop: true}
"""
PASSING = [
    "expect: {state: Game.Ground.Idle, running: [], covered: [], remaining: {cooldown: 0}}",
    "send: wave",
    "send: jump",
    "phase: draw(10)",
    "run: 20ms",
    "expect: {calls: [ignored(wave), play(SFX_JUMP), paint(15)], data: {Air.Idle.drawn: 6}}",
    "expect: {running: [cooldown, rise], remaining: {cooldown: 980ms, Game.Air.rise: 1 frame}}",
    "expect: {data: {Idle: {drawn: 6}}, remaining: {cooldown: 0.9s..1s}, next_due: 0}",
    "send: pause",
    "expect: {covered: [Game, Air.Idle], running: cooldown}",
    "send: back",
    "run: 1 frame",
    "expect: {state: Ground.Idle}",
]
FAILING = {
    "`Air.Idle.drawn` has no value, since Air.Idle is not active": [
        "expect: {data: {Idle.drawn: 5}}"
    ],
    "other timers are running": ["send: jump", "expect: {running: cooldown}"],
    "`cooldown` has 1000ms left, not 990ms": ["send: jump", "expect: {remaining: {cooldown: 99}}"],
    "`Air.rise` is not running": ["expect: {remaining: {rise: 2 frames}}"],
    "Air is not covered": ["send: pause", "expect: {covered: Air}"],
    "the stack is not empty": ["send: pause", "expect: {covered: []}"],
    "was ignored(wave), not ignored(back)": ["send: wave", "expect: {calls: ignored(back)}"],
}
MISTAKES = {
    "send: landed": "`landed` is internal",
    "phase: drw(1)": "drw",
    "phase: draw": "`draw` takes 1 argument",
    "run: draw(1)": "`run` is for frames and time",
    "run: 15ms": "`clock: 10ms` cannot hold",
    "set: {Idle.drawn: 1}": "a host cannot set",
    "expect: {state: Idle}": "`Idle` can mean 2 states",
    "expect: {data: {drawn: 1}}": "`drawn` is a state's own data",
    "expect: {data: {Air.Idle.drwn: 1}}": "Air.Idle.drwn",
    "expect: {running: Ground.rise}": "Ground.rise",
    "expect: {remaining: {rise: 1s}}": "counts whole frames",
    "expect: {remaining: {cooldown: 2s..1s}}": "this range is empty",
}


def scenarios(*cases):
    return "scenarios:\n" + "".join(
        f"  - name: case {n}\n    steps:\n" + "".join(f"      - {step}\n" for step in steps)
        for n, steps in enumerate(cases)
    )


def check(folder, *cases):
    write_files(folder, {"m.yaml": SPEC, "m.test.yaml": scenarios(*cases)})
    return run_cli("test", folder / "m.yaml", "--cflags=-DSFX_JUMP=7")


def read(text, spec=SPEC):
    machine = analyse(Source("m.yaml", spec)).checked_plan().machine
    return read_scenarios(Source("m.test.yaml", text), machine), machine


def test_it_passes_and_names_the_else_that_it_missed(tmp_path):
    result = check(tmp_path, PASSING)
    assert result.status == 0, result.err
    assert "no scenario takes Ground.Idle's internal transition (on jump, else)" in result.err
    assert "6/7 transitions" in result.out


def test_each_expectation_can_fail(tmp_path):
    result = check(tmp_path, *FAILING.values())
    assert f"0 passed, {len(FAILING)} failed" in result.out
    for message in FAILING:
        assert message in result.err


@pytest.mark.parametrize("step", MISTAKES)
def test_a_mistake_is_refused_at_its_line(step):
    with pytest.raises(SpecError) as caught:
        read(scenarios([step]))
    (error,) = caught.value.diagnostics
    assert MISTAKES[step] in error.message
    assert error.span.line == 4


def test_what_is_written_reads_back():
    first, machine = read(scenarios(PASSING).replace("SFX_JUMP", "7"))
    assert read_scenarios(Source("m.test.yaml", file_text(first, machine.clock)), machine) == first


@pytest.mark.parametrize(("clock", "text"), [("2.5ms", "7.5ms"), ("1s", "3s"), ("1min", "3min")])
def test_ticks_are_written_in_the_clocks_own_unit(clock, text):
    spec = f"clock: {clock}\nstates: {{A: }}"
    first, machine = read(scenarios([f"run: {text}"]), spec)
    assert first[0].steps[0].time == 3
    assert f"run: {text}" in file_text(first, machine.clock)
