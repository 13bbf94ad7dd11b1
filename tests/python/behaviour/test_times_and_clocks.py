"""Times inside C, and clocks whose tick has a length of its own."""

import pytest

from behaviour.playing import play, refusal

DUE = "NUM(m_next_due(&m))"


@pytest.mark.parametrize(
    ("clock", "expression", "value"),
    [
        ("seconds", "200ms", "0.2"),
        ("seconds", "1s / 4", "0.25"),
        ("seconds", "2min + 1.5s", "121.5"),
        ("seconds", "sizeof(1s) == sizeof(float)", "1"),
        ("seconds", "250ms << 3", "2"),
        ("seconds", "1s >> 2", "0.25"),
        ("ms", "1.5s", "1500"),
        ("ms", "1s - 3s", "-2000"),
        ("ms", "5ms / 2", "2"),
        ("us", "2ms + 5us", "2005"),
        ("us", "1h / 1min", "60"),
        ("10ms", "1s", "100"),
        ("1s", "1h", "3600"),
    ],
)
def test_a_time_is_a_number_in_the_clocks_unit(clock, expression, value):
    assert (
        play(f"clock: {clock}\nstates: {{A: {{update: num({expression})}}}}", "FRAME(1)") == value
    )


@pytest.mark.parametrize(
    ("clock", "waits"),
    [("seconds", "0.2 0.4 0.8"), ("ms", "200 400 800"), ("10ms", "20 40 80")],
)
def test_a_shifted_time_backs_off(clock, waits):
    spec = f"""
    clock: {clock}
    data: [int tries]
    states: {{A: {{transitions: [{{after: 200ms << tries, do: tries++, to: A}}]}}}}
    """
    assert play(spec, f"TIMES(3) {{ {DUE}; FRAME(m_next_due(&m)); }}", moves=False) == waits


def test_a_time_can_stand_in_a_constant_a_field_and_a_condition():
    spec = """
    clock: ms
    constants: [uint32_t LONG = 2s]
    data: [uint32_t wait = LONG + 5ms]
    states: {A: {transitions: [{when: dt > 20ms, do: say("slow 20ms")}]}}
    """
    calls = "NUM(M_LONG); NUM(m.data.wait); FRAME(20); FRAME(21)"
    assert play(spec, calls) == "2000 2005 slow 20ms"


@pytest.mark.parametrize(
    ("clock", "duration", "ticks"),
    [("10ms", "1.5s", 150), ("1s", "2min", 120), ("250us", "1ms", 4)],
)
def test_a_tick_clock_counts_whole_ticks(clock, duration, ticks):
    spec = f"""
    clock: {clock}
    states: {{A: {{transitions: [{{after: {duration}, to: B}}]}}, B: }}
    """
    never = "NUM(m_next_due(&m) == STATEC_NEVER_TICKS)"
    calls = f"uint32_t due = m_next_due(&m); NUM(due); FRAME(due - 1); STATE; FRAME(1); {never}"
    assert play(spec, calls) == f"{ticks} A -A +B 1"


@pytest.mark.parametrize("content", ["transitions: [{after: 15ms, to: A}]", "enter: n = 15ms"])
def test_a_time_that_is_no_whole_number_of_ticks_is_refused(content):
    spec = f"""
    clock: 10ms
    data: [int n]
    states: {{A: {{{content}}}}} # here
    """
    assert "15ms" in refusal(spec)
