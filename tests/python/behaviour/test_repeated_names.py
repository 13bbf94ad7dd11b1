"""States that share a name, and paths."""

import pytest

from behaviour.playing import play, refusal

HERO = """
events: [go]
states:
  Ground:
    initial: Idle
    states:
      Idle: {transitions: [{on: go, to: Run}]}
      Run: {transitions: [{on: go, to: TARGET}]} # here
  Air:
    states:
      Idle:
      Fall: {states: {Slow: , Fast: }}
  Water:
    states:
      Fall: {states: {Slow: }}
      Dive:
"""


@pytest.mark.parametrize(
    ("reference", "state"),
    [
        ("Idle", "Ground.Idle"),
        ("Air.Idle", "Air.Idle"),
        ("Dive", "Dive"),
        ("Water.Dive", "Dive"),
        ("Fall.Fast", "Fast"),
        ("Water.Fall", "Water.Fall.Slow"),
        ("Air.Fall.Slow", "Air.Fall.Slow"),
    ],
)
def test_a_reference_is_the_nearest_name_or_an_unambiguous_tail(reference, state):
    spec = HERO.replace("TARGET", reference)
    assert play(spec, "TIMES(2) ON(go); STATE", moves=False) == state


@pytest.mark.parametrize("reference", ["Slow", "Fall.Slow"])
def test_an_ambiguous_reference_lists_what_it_could_mean(reference):
    message = refusal(HERO.replace("TARGET", reference))
    assert "Air.Fall.Slow" in message
    assert "Water.Fall.Slow" in message


def test_an_enumerator_takes_as_many_ancestors_as_tell_it_apart():
    names = ["RUN", "GROUND_IDLE", "AIR_FALL", "WATER_FALL_SLOW"]
    calls = "; ".join(f"SAY(m_state_name(M_STATE_{name}))" for name in names)
    assert play(HERO.replace("TARGET", "Run"), calls) == "Run Ground.Idle Air.Fall Water.Fall.Slow"


def test_a_top_level_state_keeps_its_plain_name():
    spec = """
    events: [go]
    update: [num(in(Idle)), num(in(Ground.Idle))]
    states:
      Idle: {transitions: [{on: go, to: Ground}]}
      Ground: {update: num(in(Idle)), states: {Idle: }}
    """
    calls = "SAY(m_state_name(M_STATE_IDLE)); FRAME(1); ON(go); STATE; FRAME(1)"
    assert play(spec, calls, moves=False) == "Idle 1 0 Ground.Idle 0 1 1"


def test_a_states_own_children_come_before_its_siblings():
    spec = """
    events: [go]
    states:
      P:
        states:
          A: {transitions: [{on: go, to: B}], states: {First: , B: }}
          B:
    """
    assert play(spec, "ON(go); STATE", moves=False) == "A.B"


def test_done_and_histories_follow_the_same_rule():
    side = """
        states:
          Work:
            transitions: [{done: Work, do: say("NAME"), to: Back}]
            states: {Busy: {transitions: [{on: NAME, to: End}]}, End: {final: true}}
          Back: {history: shallow, initial: Rest}
          Rest:
    """
    regions = [f"\n      {name.upper()}:" + side.replace("NAME", name) for name in "lr"]
    spec = "\n    events: [l, r]\n    regions:" + "".join(regions)
    calls = "ON(r); STATE; NUM(m_is_in(&m, M_STATE_R_REST)); ON(l); STATE"
    assert play(spec, calls, moves=False) == "r L.Work.Busy 1 l L.Rest"
