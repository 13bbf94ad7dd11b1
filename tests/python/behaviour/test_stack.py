"""push, pop, suspend and clear."""

import pytest

from behaviour.playing import play
from support import generate

MENUS = """
clock: ms
events: [menu, pause, swap, back, quit]
transitions:
  - {on: menu, do: say("t"), push: Menu}
  - {on: pause, push: Pause, suspend: true}
  - {on: swap, to: Other}
  - {on: back, pop: true}
  - {on: quit, to: Title, clear: true}
states:
  Play: {show: playing, update: say("p"), transitions: [{after: 10ms, do: say("time")}]}
  Menu: {update: say("m")}
  Pause:
  Other:
  Title:
"""
DEPTH = "NUM(m_stack_depth(&m))"


def test_the_old_top_exits_before_the_new_one_enters_and_only_the_top_updates():
    calls = f"FRAME(9); ON(menu); {DEPTH}; FRAME(9); ON(back); {DEPTH}; FRAME(9)"
    assert play(MENUS, calls) == "p -Play t +Menu 1 m -Menu +Play 0 p"


def test_to_replaces_only_the_top():
    calls = f"QUIETLY(ON(menu)); ON(swap); {DEPTH}; ON(back)"
    assert play(MENUS, calls) == "-Menu +Other 1 -Other +Play"


def test_a_suspended_state_runs_no_actions_and_its_timers_wait():
    calls = "FRAME(6); ON(pause); FRAME(99); ON(back); NUM(m_next_due(&m)); FRAME(4)"
    assert play(MENUS, calls) == "p +Pause -Pause 4 p time"


def test_a_suspended_state_is_not_active_and_shows_nothing():
    look = "NUM(m.show.playing); NUM(m_is_in(&m, M_STATE_PLAY))"
    assert play(MENUS, f"ON(pause); {look}; ON(back); {look}", moves=False) == "0 0 1 1"


def test_clear_and_stop_exit_the_suspended_states_top_first():
    pile = "QUIETLY(START; ON(pause); ON(swap); ON(menu); ON(pause))"
    calls = f"{pile}; ON(quit); {DEPTH}; {pile}; STOP; {DEPTH}"
    assert play(MENUS, calls) == "-Pause -Menu -Play +Title 0 -Pause -Menu -Play 0"


def test_an_any_state_push_does_nothing_while_its_target_is_covered():
    spec = """
    events: [e]
    transitions: [{when: true, push: Alarm}]
    states:
      A:
      Alarm: {transitions: [{on: e, push: B}]}
      B: {transitions: [{on: e, pop: true}]}
    """
    calls = f"TIMES(2) FRAME(1); ON(e); TIMES(2) FRAME(1); {DEPTH}"
    assert play(spec, calls) == "-A +Alarm -Alarm +B 2"


def test_pop_returns_to_the_innermost_state():
    spec = """
    events: [e, go]
    states:
      P: {transitions: [{on: e, push: S}], states: {A: {transitions: [{on: go, to: B}]}, B: {}}}
      S: {transitions: [{on: e, pop: true}]}
    """
    assert play(spec, "QUIETLY(ON(go)); ON(e); ON(e)") == "-B -P +S -S +P +B"


def paused_game(second_push):
    return f"""
events: [pause, hurt, menu]
states:
  Game:
    transitions: [{{on: pause, push: Paused, suspend: true}}, {second_push}]
    states:
      Safe: {{transitions: {{on: hurt, to: Hurt}}}}
      Hurt: {{transitions: {{after: 2s, to: Safe}}}}
  Paused: {{transitions: {{on: pause, pop: true}}}}
"""


@pytest.mark.parametrize(
    ("second_push", "walks"), [("", False), ("{on: menu, push: Paused}", True)]
)
def test_a_pop_walks_only_if_the_pushes_leave_its_path_open(second_push, walks):
    spec = paused_game(second_push)
    assert ("m_parent(" in generate(spec)["m.c"]) == walks
    calls = "ON(hurt); FRAME(1); ON(pause); FRAME(5); ON(pause); STATE; FRAME(1)"
    assert play(spec, calls) == "-Safe +Hurt +Paused -Paused Hurt -Hurt +Safe"


def test_two_pops_that_keep_different_parents_each_keep_their_own():
    spec = """
events: [go, back, out]
transitions: {on: out, pop: true}
states:
  P:
    states:
      A: {transitions: {on: go, push: B}}
      B: {transitions: {on: back, pop: true}}
"""
    assert play(spec, "ON(go); ON(back); ON(go); ON(out)") == "-A +B -B +A -A +B -B -P +P +A"


def test_a_header_may_have_the_names_of_the_queries_about_the_stack():
    header = "static inline int m_is_covered(void) { return 7; }\nextern int m_stack_at;\n"
    spec = """
    include: user.h
    extern: [m_is_covered, m_stack_at]
    events: [e]
    states:
      A: {transitions: [{on: e, push: B}]}
      B: {enter: num(m_is_covered() + covered(A)), transitions: [{on: e, pop: true}]}
    """
    assert play(spec, "ON(e); ON(e); STATE", files={"user.h": header}, moves=False) == "8 A"


def test_steps_share_a_timers_name_under_a_menu_that_clears_the_stack():
    spec = """
    clock: ms
    events: [pause, quit]
    states:
      Talk:
        update: num(left)
        transitions: {on: pause, push: Paused, suspend: true}
        sequence: [{after: 30ms, timer: left}, {after: 50ms, timer: left}]
      Paused:
        transitions: [{on: pause, pop: true}, {on: quit, to: Talk, clear: true}]
    """
    calls = "FRAME(30); FRAME(10); ON(pause); ON(pause); FRAME(0); ON(pause); ON(quit); FRAME(0)"
    assert play(spec, calls, as_typed=True) == "30 50 40 30"
