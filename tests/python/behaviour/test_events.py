"""Events: who takes them, running to completion, the order of waiting ones, and `changed`."""

from behaviour.playing import play


def test_a_move_runs_exit_then_action_then_enter():
    spec = 'events: [e]\nstates: {A: {transitions: [{on: e, do: say("t"), to: B}]}, B: {}}'
    assert play(spec, "ON(e)") == "-A t +B"


def test_an_event_from_the_host_inside_an_action_waits_for_the_step_to_end():
    spec = """
    events: [e, f]
    states: {A: {transitions: [{on: e, do: [num(1), hook(), num(2)]}, {on: f, do: num(3)}]}}
    """
    assert play(spec, "ON(e)", hook='if (!m_on_f(self)) SAY("refused")') == "1 2 3"


def test_an_event_sent_from_an_entry_is_handled_and_traced():
    spec = """
    events: [go, back]
    states:
      A: {transitions: [{on: go, to: B}]}
      B: {enter: send back, transitions: [{on: back, to: A}]}
    """
    calls = "statec_set_trace_handler(statec_trace_print, stdout); ON(go); ON(go)"
    assert play(spec, "ON(go); ON(go)") == "-A +B -B +A -A +B -B +A"
    traced = play(spec, calls, moves=False, flags=["-DSTATEC_TRACE"])
    assert traced.splitlines() == ["A -> B (on go)", "B -> A (on back)"] * 2


def test_raised_events_come_before_sent_ones():
    spec = """
    events: [e, a, b, c]
    transitions: [{on: a, do: say("a")}, {on: b, do: say("b")}, {on: c, do: say("c")}]
    states: {A: {transitions: [{on: e, do: [send c, raise a, raise b()]}]}}
    """
    assert play(spec, "ON(e)") == "a b c"


def test_settling_takes_always_then_raised_then_kept_then_sent():
    spec = """
    events: [go, r, k, s]
    transitions: [{on: r, do: say("r")}, {on: k, do: say("k")}, {on: s, do: say("s")}]
    states:
      A: {defer: [k], transitions: [{on: go, do: [send s, raise r], to: B}]}
      B: {transitions: [{always: true, to: C}]}
      C:
    """
    assert play(spec, "NUM(ON(k)); ON(go)") == "1 -A +B -B +C r k s"


def test_one_event_makes_one_move():
    spec = """
    events: [e]
    states: {A: {transitions: [{on: e, to: B}]}, B: {transitions: [{on: e, to: C}]}, C: {}}
    """
    assert play(spec, "ON(e)") == "-A +B"


def test_an_or_in_a_guard_does_not_leak_to_other_events():
    spec = """
    inputs: [bool p, bool q = true]
    events: [e, f]
    states: {A: {transitions: [{on: e, if: p || q, to: B}, {on: f, to: C}]}, B: {}, C: {}}
    """
    assert play(spec, "ON(f)") == "-A +C"


def test_the_innermost_state_whose_guard_holds_takes_the_event():
    spec = """
    events: [hit(int damage), unheard]
    transitions: [{on: hit, if: damage > 0, do: say("outer")}]
    states: {A: {transitions: [{on: hit, if: damage > 5, do: num(damage)}]}}
    """
    calls = "NUM(m_on_hit(&m, 7)); NUM(m_on_hit(&m, 2)); NUM(m_on_hit(&m, 0)); NUM(ON(unheard))"
    assert play(spec, calls) == "7 1 outer 1 0 0"


def test_a_transition_may_list_several_events():
    spec = 'events: [a, b(int n), c]\nstates: {A: {transitions: [{on: [a, b], do: say("t")}]}}'
    assert play(spec, "ON(a); m_on_b(&m, 1); ON(c)") == "t t"


def test_waiting_events_keep_copies_of_their_parameters():
    spec = """
    data: [int n = 1]
    events: [go, "point(int x, float y)"]
    states:
      A: {defer: point, transitions: [{on: go, do: ["send point(n, 0.5f)", n = 9], to: B}]}
      B: {transitions: [{on: point, do: [num(x), num(y)]}]}
    """
    assert play(spec, "m_on_point(&m, 3, 4); ON(go)", moves=False) == "3 4 1 0.5"


def test_kept_events_hold_their_order_through_several_states():
    spec = """
    events: [x, y, z, go]
    states:
      A: {defer: [x, y, z], transitions: [{on: go, to: B}]}
      B: {defer: [x, z], transitions: [{on: y, to: C}]}
      C: {transitions: [{on: x, to: D}, {on: z, to: E}]}
      D:
      E:
    """
    assert play(spec, "ON(x); ON(y); ON(z); ON(go); STATE", moves=False) == "D"


def test_defer_is_the_last_transition_and_is_offered_again_only_after_a_move():
    spec = """
    inputs: [bool ok]
    events: [e, go]
    states: {A: {defer: e, transitions: [{on: e, if: ok, do: say("e")}, {on: go, to: A}]}}
    """
    assert play(spec, "ON(e); m.input.ok = true; FRAME(1); ON(go)") == "-A +A e"


def test_events_raised_in_a_frame_wait_for_its_end():
    spec = """
    events: [e]
    states: {A: {update: raise e, transitions: [{on: e, to: B}, {when: true, do: say("w")}]}, B: {}}
    """
    assert play(spec, "FRAME(1)") == "w -A +B"


def test_always_chains_within_one_call_and_true_is_its_else_branch():
    spec = """
    data: [int n]
    events: [e]
    states:
      A: {transitions: [{on: e, to: Pick}]}
      Pick: {enter: n++, transitions: [{always: n > 1, to: B}, {always: true, to: A}]}
      B:
    """
    assert play(spec, "ON(e); STATE; ON(e); STATE", moves=False) == "A B"


def test_a_copy_of_the_struct_carries_its_waiting_events():
    spec = """
    events: [e(int n), go]
    states:
      A: {defer: e, transitions: [{on: go, to: B}]}
      B: {transitions: [{on: e, do: num(n)}]}
    """
    calls = "m_on_e(&m, 7); M copy = m; memset(&m, 0, sizeof m); m_on_go(&copy)"
    assert play(spec, calls) == "-A +B 7"


WATCHER = """
inputs: [float level = 1]
data: [int score]
events: [bump, go]
enter: score = 5
transitions: [{changed: score, do: [say("score"), num(score)]}, {on: bump, do: score++}]
states:
  A:
    update: say("a")
    transitions: [{changed: level, do: say("level")}, {on: go, to: Deaf}]
  Deaf: {transitions: [{on: go, to: A}]}
"""


def test_changed_is_noticed_after_every_step_including_start():
    calls = "m.input.level = 2; m.data.score = 3; START; ON(bump)"
    assert play(WATCHER, calls, started=False) == "+A score 5 score 6"


def test_a_setter_reports_a_change_at_once_but_not_the_same_value():
    calls = 'TIMES(2) { m_set_level(&m, 2); SAY("|"); } m_set_score(&m, 8); NUM(m.input.level)'
    assert play(WATCHER, calls) == "level | | score 8 2"


def test_one_nan_after_another_is_no_change():
    calls = 'TIMES(2) { m_set_level(&m, NAN); SAY("|"); } FRAME(1); m_set_level(&m, 1)'
    assert play(WATCHER, calls) == "level | | a level"


def test_changes_come_in_declaration_order_before_the_frame():
    assert play(WATCHER, "m.data.score = 0; m.input.level = 2; FRAME(1)") == "level score 0 a"


def test_only_active_states_hear_of_a_change():
    assert play(WATCHER, "ON(go); m_set_level(&m, 2); ON(go); FRAME(1)", moves=False) == "a"


def test_a_setter_only_stores_on_a_stopped_machine():
    assert play(WATCHER, "m_set_level(&m, 4); NUM(m.input.level)", started=False) == "4"


def test_a_change_settles_before_the_frame_picks_its_case():
    spec = """
    inputs: [bool seen]
    states: {A: {update: say("a"), transitions: [{changed: seen, to: B}]}, B: {update: say("b")}}
    """
    assert play(spec, "m.input.seen = true; FRAME(1)") == "-A +B b"
