"""`after`, `every` and next_due, on all three clocks."""

import pytest

from behaviour.playing import play

DUE = "NUM(m_next_due(&m))"
NEVER = "NUM(m_next_due(&m) == STATEC_NEVER_TICKS)"


@pytest.mark.parametrize(
    ("clock", "duration", "almost", "rest"),
    [
        ("seconds", "1500ms", "1.25f", "0.25f"),
        ("seconds", "2min", "119", "1"),
        ("ms", "1.5s", "1499", "1"),
        ("ms", "1h", "3599999", "1"),
        ("us", "250ms", "249999", "1"),
        ("us", "50us", "49", "4000000000U"),
        ("ms", "2 frames", "1000", "0"),
    ],
)
def test_after_fires_when_its_duration_is_up(clock, duration, almost, rest):
    spec = f"""
    clock: {clock}
    states: {{A: {{transitions: [{{after: {duration}, to: B}}]}}, B: {{}}}}
    """
    assert play(spec, f"FRAME({almost}); STATE; FRAME({rest})") == "A -A +B"


def test_entering_a_state_again_restarts_its_timers():
    spec = """
    clock: ms
    events: [e]
    states: {A: {transitions: [{after: 100ms, to: B}, {on: e, to: A}]}, B: {}}
    """
    calls = "FRAME(60); ON(e); FRAME(99); STATE; FRAME(1); STATE"
    assert play(spec, calls, moves=False) == "A B"


def test_the_shorter_timer_wins_wherever_it_is_listed():
    spec = "states: {A: {transitions: [{after: 8s, to: B}, {after: 4s, to: C}]}, B: {}, C: {}}"
    assert play(spec, "TIMES(3) FRAME(1); STATE; FRAME(1)") == "A -A +C"


def test_after_stays_due_behind_a_false_guard_and_fires_once_per_entry():
    spec = """
    clock: ms
    inputs: [bool ok]
    states: {A: {transitions: [{after: 10ms, if: ok, do: say("fired")}]}}
    """
    calls = f"TIMES(3) FRAME(9); {DUE}; m.input.ok = true; TIMES(3) FRAME(0); {NEVER}"
    assert play(spec, calls) == "0 fired 1"


def test_a_duration_is_read_once_after_the_enter_actions():
    spec = """
    clock: ms
    data: [int wait = 1, int skip = 1]
    states:
      A:
        enter: [wait = 30, skip = 2]
        update: [wait = 1000, skip = 1000]
        transitions: [{after: wait, do: say("time")}, {after: skip frames, do: say("frames")}]
    """
    assert play(spec, 'TIMES(3) { FRAME(10); SAY("|"); }') == "| frames | time |"


@pytest.mark.parametrize(("clock", "unit"), [("seconds", "s"), ("ms", "ms")])
def test_a_named_timer_counts_down_in_data_before_update(clock, unit):
    spec = f"""
    clock: {clock}
    states:
      A: {{update: num(left), transitions: [{{after: 5{unit}, timer: left, do: say("up")}}]}}
    """
    assert play(spec, "NUM(m.data.left); FRAME(2); FRAME(3)") == "5 3 0 up"


def test_an_integer_timer_stops_at_zero():
    spec = "clock: ms\nstates: {A: {transitions: [{after: 5ms, timer: left, if: false, to: A}]}}"
    assert play(spec, "FRAME(9); FRAME(9); NUM(m.data.left)") == "0"


def test_every_does_not_drift():
    spec = "clock: ms\ndata: [int n]\nstates: {A: {transitions: [{every: 100ms, do: n++}]}}"
    assert play(spec, "TIMES(625) FRAME(16); NUM(m.data.n)") == "100"


@pytest.mark.parametrize(("clock", "unit"), [("seconds", "s"), ("ms", "ms"), ("us", "us")])
def test_every_fires_once_in_a_long_frame_and_keeps_its_grid(clock, unit):
    spec = f'clock: {clock}\nstates: {{A: {{transitions: [{{every: 100{unit}, do: say("t")}}]}}}}'
    assert play(spec, f"FRAME(250); {DUE}; FRAME(49); {DUE}; FRAME(101); {DUE}") == "t 50 1 t 100"


def test_a_false_guard_uses_the_tick_of_an_every_up():
    spec = """
    clock: ms
    inputs: [bool ok]
    states: {A: {transitions: [{every: 10ms, if: ok, do: say("t")}]}}
    """
    assert play(spec, f"FRAME(10); m.input.ok = true; FRAME(1); {DUE}; FRAME(9)") == "9 t"


def test_every_reads_its_period_again_after_its_action():
    spec = """
    clock: ms
    data: [int period = 10]
    states: {A: {transitions: [{every: period, do: period *= 2}]}}
    """
    assert play(spec, f"{DUE}; FRAME(10); {DUE}; FRAME(20); {DUE}") == "10 20 40"


@pytest.mark.parametrize(("clock", "kind"), [("seconds", "float"), ("ms", "int")])
def test_a_period_of_zero_or_less_means_every_frame(clock, kind):
    spec = f"""
    clock: {clock}
    data: [{kind} zero, {kind} less = -5, int skip = -1]
    states:
      A:
        transitions:
          - {{every: zero, do: say("z")}}
          - {{every: less, do: say("l")}}
          - {{every: skip frames, do: say("s")}}
    """
    assert play(spec, f"{DUE}; FRAME(0); FRAME(3)") == "0 z l s z l s"


def test_every_counts_frames_and_keeps_the_host_awake():
    spec = 'states: {A: {transitions: [{every: 3 frames, do: say("t")}]}}'
    assert play(spec, f"TIMES(6) {{ FRAME(9); {DUE}; }}") == "0 0 t 0 0 0 t 0"


def test_next_due_is_the_soonest_timer_of_the_active_states():
    spec = """
    transitions: [{after: 5s, do: say("outer")}]
    states: {A: {transitions: [{after: 9s, to: A}, {after: 2s, to: B}]}, B: {}}
    """
    never = "NUM(m_next_due(&m) == STATEC_NEVER)"
    calls = f"{never}; START; {DUE}; FRAME(2); {DUE}; FRAME(4); {never}; START; STOP; {never}"
    assert play(spec, calls, started=False, moves=False) == "1 2 3 outer 1 1"


def test_a_copy_of_the_struct_carries_its_timers():
    spec = "clock: ms\nstates: {A: {transitions: [{after: 100ms, to: B}]}, B: {}}"
    calls = "FRAME(60); M copy = m; m_update(&copy, 40); NUM(m_is_in(&copy, M_STATE_B)); STATE"
    assert play(spec, calls) == "-A +B 1 A"


def test_an_every_that_a_frame_does_not_reach_stays_due_and_keeps_its_grid():
    spec = """
    clock: ms
    inputs: [bool jump = true]
    transitions: [{when: jump, to: A, reenter: true}, {every: 10ms, do: say("t")}]
    states: {A: }
    """
    calls = f"FRAME(12); {DUE}; m.input.jump = false; FRAME(1); {DUE}"
    assert play(spec, calls, moves=False) == "0 t 7"


def test_a_period_of_frames_that_was_zero_is_not_a_frame_late():
    spec = """
    inputs: [bool jump]
    data: [int skip]
    transitions: [{when: jump, to: A, reenter: true}, {every: skip frames, do: [skip = 3, num(1)]}]
    states: {A: }
    """
    assert play(spec, 'TIMES(4) { FRAME(1); SAY("|"); }') == "1 | | | 1 |"
