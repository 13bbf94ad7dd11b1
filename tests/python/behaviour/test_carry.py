"""`carry: true` on an `after`."""

import pytest

from behaviour.playing import play

DUE = "NUM(m_next_due(&m))"


@pytest.mark.parametrize(
    ("clock", "frame"),
    [("seconds", "1.0f / 60"), ("ms", "turn % 3 ? 17 : 16"), ("us", "turn % 3 ? 16667 : 16666")],
)
def test_a_100_ms_blink_keeps_all_its_beats_at_60_hz(clock, frame):
    spec = f"""
    clock: {clock}
    data: [int beats]
    states:
      On: {{transitions: [{{after: 100ms, carry: true, do: beats++, to: Off}}]}}
      Off: {{transitions: [{{after: 100ms, carry: true, do: beats++, to: On}}]}}
    """
    a_minute_and_a_frame = f"TIMES(3601) FRAME({frame}); NUM(m.data.beats)"
    assert play(spec, a_minute_and_a_frame, moves=False) == "600"


@pytest.mark.parametrize(("carry", "beats"), [("true", "600"), ("false", "535")])
def test_frames_that_do_not_divide_the_period_lose_beats_only_without_carry(carry, beats):
    spec = f"""
    clock: ms
    data: [int beats]
    states: {{A: {{transitions: [{{after: 100ms, carry: {carry}, do: beats++, to: A}}]}}}}
    """
    assert play(spec, "TIMES(3750) FRAME(16); NUM(m.data.beats)", moves=False) == beats


@pytest.fixture(params=[("seconds", "s"), ("ms", "ms")], ids=["seconds", "ms"])
def run(request):
    """Plays a spec whose times end in `_`, on a float clock and on an integer one."""
    clock, unit = request.param

    def played(spec, calls):
        return play(f"    clock: {clock}" + spec.replace("0_", f"0{unit}"), calls, moves=False)

    return played


def into(target):
    return f"""
    inputs: [bool ok = true]
    states:
      A: {{transitions: [{{after: 10_, carry: true, if: ok, to: B}}]}}
      B: {{{target}}}
      C: {{transitions: [{{after: 20_, to: A}}]}}
    """


@pytest.mark.parametrize(
    ("target", "due"),
    [
        ("transitions: [{after: 20_, to: C}]", "17"),
        ("transitions: [{after: 20_, timer: left, to: C}]", "17"),
        ("states: {Inner: {transitions: [{after: 20_, to: C}]}}", "17"),
        ("regions: {L: , R: {transitions: [{after: 20_, to: C}]}}", "17"),
        ("transitions: [{every: 20_, to: C}]", "20"),
        ("timers: [t], enter: start t(20_), transitions: [{timeout: t, to: C}]", "20"),
        ("transitions: [{always: true, to: C}]", "20"),
    ],
    ids=["after", "timer field", "child", "region", "every", "named timer", "the next move"],
)
def test_the_lateness_comes_off_the_afters_that_the_move_starts(run, target, due):
    assert run(into(target), f"FRAME(13); {DUE}") == due


def test_the_lateness_does_not_come_off_frames(run):
    spec = into("transitions: [{after: 2 frames, to: C}]")
    assert run(spec, "FRAME(13); FRAME(1); STATE; FRAME(1); STATE") == "B C"


def test_a_timer_is_never_cut_below_zero(run):
    spec = into("transitions: [{after: 10_, carry: true, to: C}]")
    assert run(spec, f"FRAME(90); {DUE}; FRAME(4); STATE; {DUE}") == "0 C 16"


def test_nothing_carries_if_it_fires_in_a_later_update(run):
    spec = into("transitions: [{after: 20_, to: C}]")
    for first in (10, 13):
        calls = f"m.input.ok = false; FRAME({first}); m.input.ok = true; FRAME(2); {DUE}"
        assert run(spec, calls) == "20"


def test_an_else_branch_carries_too(run):
    spec = into("").replace("to: B", "to: B, else: C")
    assert run(spec, f"m.input.ok = false; FRAME(13); STATE; {DUE}") == "C 17"


def test_carry_on_frames_does_nothing(run):
    spec = into("transitions: [{after: 20_, to: C}]").replace("after: 10_", "after: 1 frames")
    assert run(spec, f"FRAME(13); {DUE}") == "20"


@pytest.mark.parametrize(("suspend", "due"), [("false", "47"), ("true", "50")])
def test_a_pop_carries_into_an_entered_state_but_not_a_resumed_one(run, suspend, due):
    spec = f"""
    events: [e]
    states:
      A: {{transitions: [{{after: 50_, to: A}}, {{on: e, push: B, suspend: {suspend}}}]}}
      B: {{transitions: [{{after: 10_, carry: true, pop: true}}]}}
    """
    assert run(spec, f"ON(e); FRAME(13); {DUE}") == due
