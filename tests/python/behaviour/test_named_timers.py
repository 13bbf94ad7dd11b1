"""`timers`, `start`, `stop`, `running`, `remaining` and `timeout`."""

import pytest

from behaviour.playing import play, refusal

DUE = "NUM(m_next_due(&m))"
NEVER = "NUM(m_next_due(&m) == STATEC_NEVER_TICKS)"


def gun(clock="ms"):
    return f"""
    clock: {clock}
    events: [fire({"float" if clock == "seconds" else "int"} wait), cancel, look]
    timers: [cooldown]
    transitions:
      - {{on: fire, do: start cooldown(wait)}}
      - {{on: cancel, do: stop cooldown}}
      - {{on: look, do: [num(running(cooldown)), num(remaining(cooldown))]}}
      - {{timeout: cooldown, do: say("ready")}}
    states: {{A: }}
    """


@pytest.mark.parametrize("clock", ["seconds", "ms", "10ms"])
def test_a_timer_runs_from_its_start_and_times_out_once(clock):
    calls = f"ON(look); m_on_fire(&m, 5); FRAME(2); ON(look); {DUE}; TIMES(2) FRAME(4); ON(look)"
    assert play(gun(clock), calls) == "0 0 1 3 3 ready 0 0"


def test_starting_again_restarts_and_stop_gives_no_timeout():
    calls = f"TIMES(2) {{ m_on_fire(&m, 5); FRAME(4); }} ON(look); ON(cancel); {NEVER}; FRAME(9)"
    assert play(gun(), calls) == "1 1 1"


@pytest.mark.parametrize("clock", ["seconds", "ms"])
@pytest.mark.parametrize("wait", [0, -3])
def test_a_duration_of_zero_or_less_times_out_in_the_next_update(clock, wait):
    assert play(gun(clock), f"m_on_fire(&m, {wait}); ON(look); {DUE}; FRAME(0)") == "1 0 0 ready"


def test_stopping_the_machine_stops_its_timers():
    assert play(gun(), f"m_on_fire(&m, 5); STOP; {NEVER}; START; ON(look)", moves=False) == "1 0 0"


def test_a_timer_of_frames_counts_updates():
    spec = """
    timers: [t]
    enter: start t(3 frames)
    states: {A: {update: num(remaining(t)), transitions: [{timeout: t, do: say("up")}]}}
    """
    assert play(spec, f"{DUE}; FRAME(100); FRAME(0); FRAME(1)") == "0 2 1 up 0"


def test_a_states_timer_stops_between_its_exit_and_the_do():
    spec = """
    clock: ms
    events: [e]
    states:
      A:
        timers: [t]
        enter: [num(running(t)), start t(5ms)]
        exit: num(running(t))
        transitions: [{on: e, do: [num(running(t)), start t(1ms)], to: B}]
      B: {transitions: [{on: e, to: A}]}
    """
    assert play(spec, f"ON(e); {NEVER}; ON(e)") == "-A 1 0 +B 1 -B +A 0"


def test_a_timer_is_stopped_for_a_do_that_stays_while_another_region_leaves():
    spec = """
    events: [e]
    states:
      P:
        timers: [t]
        enter: start t(5s)
        regions:
          L: {transitions: [{on: e, do: num(running(t))}]}
          R: {transitions: [{on: e, to: Out}]}
      Out:
    """
    assert play(spec, "ON(e)") == "-R -L -P 0 +Out"


def test_timeouts_come_in_order_of_declaration_after_always_and_before_raised_events():
    spec = """
    clock: ms
    inputs: [int n]
    data: [bool once]
    timers: [b, a]
    enter: [start a(1ms), start b(3ms)]
    transitions:
      - {changed: n, do: say("changed")}
      - {timeout: a, do: say("a")}
      - {timeout: b, do: [say("b"), num(running(a))]}
      - {always: n and not once, do: [once = true, say("always")]}
    regions:
      L: {timers: [t], enter: start t(2ms), transitions: [{timeout: t, do: say("l")}]}
      R: {timers: [t], enter: start t(1ms), transitions: [{timeout: t, do: say("r")}]}
    update: say("frame")
    """
    assert play(spec, "m.input.n = 1; FRAME(5)") == "always b 0 a l r changed frame"


@pytest.mark.parametrize(("action", "log"), [("stop b", "|"), ("start b(5ms)", "| b")])
def test_a_timer_that_is_stopped_or_restarted_before_it_is_heard_has_no_timeout(action, log):
    spec = f"""
    clock: ms
    timers: [a, b]
    enter: [start a(1ms), start b(1ms)]
    states: {{A: {{transitions: [{{timeout: a, do: {action}}}, {{timeout: b, do: say("b")}}]}}}}
    """
    assert play(spec, 'FRAME(9); FRAME(4); SAY("|"); FRAME(1)') == log


def test_a_timeout_goes_to_the_innermost_state_first_and_needs_no_room_in_the_queue():
    spec = """
    clock: ms
    queue: 1
    events: [e]
    timers: [t]
    enter: start t(1ms)
    transitions: [{timeout: t, do: say("outer")}]
    states:
      A: {defer: [e], transitions: [{timeout: t, do: start t(1ms), to: B}]}
      B: {transitions: [{on: e, do: say("e")}]}
    """
    assert play(spec, "ON(e); TIMES(2) FRAME(1)") == "-A +B e outer"


ENTERING = """
clock: ms
inputs: [int n]
states:
  A: {timers: [t], enter: start t(5ms), transitions: [{timeout: t, to: B}, {changed: n, to: B}]}
  B: {update: num(dt), transitions: [{after: AFTER, to: C}]}
  C:
"""


def test_a_state_that_a_timeout_enters_has_its_turn_but_its_timers_count_nothing():
    assert play(ENTERING.replace("AFTER", "10ms"), f"FRAME(7); {DUE}") == "-A +B 7 10"
    assert play(ENTERING.replace("AFTER", "1 frames"), "FRAME(7); FRAME(1)") == "-A +B 7 1 -B +C"


def test_a_state_that_only_a_change_enters_counts_the_frame():
    calls = f"m.input.n = 1; FRAME(4); {DUE}"
    assert play(ENTERING.replace("AFTER", "10ms"), calls) == "-A +B 4 6"


PAUSING = """
clock: ms
events: [pause]
stack: 1
timers: [first]
states:
  Play:
    timers: [t]
    enter: start t(5ms)
    transitions:
      - {on: pause, do: start first(1ms)}
      - {timeout: first, push: Pause, suspend: true}
      - {timeout: t, do: say("t")}
  Pause: {transitions: [{on: pause, pop: true}]}
"""


def test_a_suspended_states_timer_waits():
    calls = f"ON(pause); FRAME(2); {NEVER}; FRAME(99); ON(pause); {DUE}; FRAME(3)"
    assert play(PAUSING, calls) == "+Pause 1 -Pause 3 t"


def test_a_suspended_state_keeps_a_timeout_that_it_has_not_heard():
    assert play(PAUSING, "ON(pause); FRAME(9); FRAME(9); ON(pause)") == "+Pause -Pause t"


def test_a_stack_fault_leaves_the_other_timeouts_for_the_next_call():
    spec = """
    clock: ms
    events: [e]
    timers: [a, b]
    enter: [start a(1ms), start b(1ms)]
    transitions: [{timeout: a, pop: true}, {timeout: b, do: say("b")}, {on: e, push: A}]
    states: {A: }
    """
    assert play(spec, 'FRAME(1); SAY("|"); FRAME(0)') == "STACK_EMPTY | b"


def test_a_livelock_drops_the_timeouts_that_wait():
    spec = """
    clock: ms
    inputs: [bool spin]
    data: [unsigned turns]
    timers: [t]
    enter: start t(1ms)
    states: {A: {transitions: [{always: spin, do: turns++}, {timeout: t, do: say("t")}]}}
    """
    calls = "m.input.spin = true; FRAME(1); m.input.spin = false; FRAME(1)"
    assert play(spec, calls) == "LIVELOCK LIVELOCK"


def test_timers_do_not_count_at_rest():
    spec = """
    clock: ms
    timers: [t]
    phases: [look]
    enter: start t(5ms)
    phase: {look: num(remaining(t))}
    states: {A: {transitions: [{when: true, to: End}]}, End: {final: true}}
    """
    assert play(spec, f"FRAME(1); FRAME(2); m_run_look(&m); {NEVER}") == "-A +End 4 1"


def test_the_words_are_special_only_in_front_of_a_timer():
    spec = """
    clock: ms
    data: [int start = 2, int stop, bool running]
    timers: [t]
    functions: {int remaining(int n): n + 1}
    states:
      A:
        update: [start t(start), stop = remaining(start), running = running(t), num(stop + running)]
    """
    assert play(spec, f"FRAME(1); {DUE}") == "4 2"


def test_one_timer_cannot_count_both_time_and_frames():
    spec = """
    timers: [t]
    states:
      A: {enter: start t(1s), transitions: [{timeout: t, to: B}]}
      B: {enter: start t(3 frames)} # here
    """
    assert "frames" in refusal(spec)


ZERO_FRAMES = """
    clock: ms
    data: [int n, bool busy]
    timers: [t]
    states:
      A:
        enter: start t(5)
        transitions: [{timeout: t, to: B}]
      B:
        transitions:
          - {when: busy, to: Inner}
          - {every: n frames, do: say("tick")}
        states: {Inner: }
"""


def test_a_period_of_zero_frames_fires_in_the_frame_after_a_timeout():
    calls = 'TIMES(2) { FRAME(5); SAY("|"); } m.data.n = 2; TIMES(3) { FRAME(5); SAY("|"); }'
    assert play(ZERO_FRAMES, calls, moves=False) == "tick | tick | tick | | tick |"


def test_timeout_and_changed_take_a_list_and_fire_for_each():
    spec = """
    timers: [a, b, c]
    inputs: [int x, int y, int z]
    enter: [start a(1s), start b(2s), start c(3s)]
    transitions:
      - {timeout: [a, c], do: say("timeout")}
      - {changed: [x, y], do: num(x + y)}
    states: {A: }
    """
    calls = """TIMES(3) { FRAME(1); SAY("|"); } m_set_y(&m, 2);
        m.input.x = m.input.y = m.input.z = 4; FRAME(1)"""
    assert play(spec, calls, as_typed=True) == "timeout | | timeout | 2 8 8"
