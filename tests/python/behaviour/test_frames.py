"""One frame: which case runs, in what order, and the conditions that hold a state."""

from behaviour.playing import play


def test_update_runs_before_the_transitions_and_reads_dt():
    spec = """
    states:
      A: {update: num(dt), transitions: [{when: true, do: say("t"), to: B}]}
      B: {update: say("b")}
    """
    assert play(spec, 'FRAME(0.5f); SAY("|"); FRAME(1)') == "0.5 -A t +B | b"


def test_the_walk_goes_on_after_a_stay_and_ends_at_the_first_move():
    spec = """
    data: [int n]
    states:
      A:
        transitions:
          - {when: n == 0, do: n++}
          - {when: n == 1, if: false, to: A}
          - {when: n == 1, to: B}
          - {when: n > 0, do: say("late")}
      B:
    """
    assert play(spec, "FRAME(1)") == "-A +B"


def test_a_move_to_the_state_itself_exits_and_enters_once_a_frame():
    spec = "states: {A: {transitions: [{when: true, to: A}]}}"
    assert play(spec, "FRAME(1); FRAME(1)") == "-A +A -A +A"


def test_a_state_that_is_left_at_once_never_updates():
    spec = """
    states:
      A: {update: say("a"), transitions: [{always: true, to: B}]}
      B: {update: say("b")}
    """
    assert play(spec, "START; FRAME(1)", started=False) == "+A -A +B b"


def test_the_machines_own_actions_surround_those_of_its_states():
    spec = """
    enter: say("in")
    update: say("outer")
    exit: say("out")
    initial: B
    states: {A: {}, B: {update: say("inner")}}
    """
    assert play(spec, "START; FRAME(1); STOP", started=False) == "in +B outer inner -B out"


def test_an_any_state_condition_enters_its_target_once_and_lets_it_update():
    spec = """
    transitions: [{when: true, do: say("t"), to: Hurt}]
    states: {Well: {update: say("w")}, Hurt: {update: say("h")}}
    """
    assert play(spec, "TIMES(5) FRAME(1)") == "-Well t +Hurt h h h h"


def test_reenter_takes_a_condition_out_of_the_hold_rule():
    spec = """
    exit: say("out")
    transitions: [{when: true, to: B, reenter: true}]
    states: {A: {}, B: {update: say("b")}}
    """
    assert play(spec, "TIMES(2) FRAME(1)") == "-A +B -B +B"


PHASES = """
inputs: [int hp = 100]
transitions: [{TRIGGER: hp <= 33, to: Last}, {TRIGGER: hp <= 66, to: Second}]
states: {First: {}, Second: {}, Last: {}}
"""
WOUNDS = "for (m.input.hp = 100; m.input.hp > 0; m.input.hp -= 10) FRAME(1)"


def test_the_first_when_that_holds_picks_a_phase_and_keeps_it():
    assert play(PHASES.replace("TRIGGER", "when"), WOUNDS) == "-First +Second -Second +Last"


def test_the_first_always_that_holds_picks_a_phase_and_keeps_it():
    assert play(PHASES.replace("TRIGGER", "always"), WOUNDS) == "-First +Second -Second +Last"


def test_a_held_condition_does_not_block_transitions_that_stay():
    spec = """
    inputs: [bool hurt = true]
    transitions: [{when: hurt, to: A}, {when: true, do: say("stay")}]
    states: {A: {update: say("a")}}
    """
    assert play(spec, "FRAME(1)") == "stay a"


def test_in_holds_from_before_enter_until_after_exit():
    spec = """
    states:
      A:
        exit: [num(in(A)), num(in(B))]
        transitions: [{when: true, do: [num(in(A)), num(in(B))], to: B}]
      B: {enter: [num(in(A)), num(in(B))]}
    """
    assert play(spec, "FRAME(1)") == "-A 1 0 0 0 +B 0 1"


def test_a_show_flag_is_true_exactly_while_an_active_state_lists_it():
    spec = """
    states:
      A: {show: [x, both], transitions: [{when: true, to: B}]}
      B: {show: both, transitions: [{when: true, to: C}]}
      C: {show: y}
    """
    host = "#define FLAGS NUM(m.show.x * 100 + m.show.both * 10 + m.show.y)"
    calls = "FLAGS; START; FLAGS; FRAME(1); FLAGS; FRAME(1); FLAGS; STOP; FLAGS"
    assert play(spec, calls, started=False, moves=False, host=host) == "0 110 10 1 0"


def test_a_top_level_final_state_takes_no_more_frames_or_events():
    spec = """
    clock: ms
    events: [e]
    update: say("u")
    transitions: [{on: e, do: say("e")}, {every: 5ms, do: say("tick")}]
    states:
      A: {transitions: [{when: true, do: send e, to: End}]}
      End: {final: true}
    """
    calls = "FRAME(1); FRAME(9); NUM(ON(e)); STATE; NUM(m_next_due(&m) == STATEC_NEVER_TICKS); STOP"
    assert play(spec, calls) == "u -A +End 0 End 1 -End"
