"""`phases`, `covered_phases`, and questions about the stack."""

from behaviour.playing import play

LATE = "m_run_late(&m)"


def test_a_phase_takes_the_hosts_arguments():
    spec = """
    include: canvas.h
    types: Canvas
    extern: paint
    phases: [late, draw(Canvas *canvas)]
    states: {A: {phase: {draw: paint(canvas)}}}
    """
    header = "typedef struct { int coats; } Canvas;\n#define paint(canvas) ((canvas)->coats++)\n"
    calls = f"Canvas c = {{0}}; TIMES(2) m_run_draw(&m, &c); {LATE}; FRAME(1); NUM(c.coats)"
    assert play(spec, calls, files={"canvas.h": header}) == "2"


def test_commas_do_not_split_flow_items():
    spec = """
    phases: [late, move(int x, float dt)]
    functions:
      float scale(int x, float by): (float)x * by
    states:
      A:
        phase: {move: num(scale(x, dt)), late: [num(scale(1, 2)), say("late")]}
    """
    assert play(spec, f"m_run_move(&m, 3, 0.5f); {LATE}", as_typed=True) == "1.5 2 late"


def test_the_machine_goes_first_then_its_active_states_then_it_settles():
    spec = """
    events: [e]
    phases: [late]
    phase: {late: [say("machine"), raise e]}
    regions:
      L:
        phase: {late: say("l")}
        states:
          A: {phase: {late: say("a")}, transitions: [{on: e, to: B}]}
          B: {phase: {late: say("b")}}
      R: {phase: {late: say("r")}}
    """
    assert play(spec, f"TIMES(2) {LATE}") == "machine l a r -A +B machine l b r"


def test_a_phase_counts_no_timers_and_notices_changes_only_afterwards():
    spec = """
    clock: ms
    inputs: [int n]
    phases: [late(uint32_t dt)]
    timers: [t]
    enter: start t(1 frames)
    states:
      A:
        phase: {late: num(dt)}
        transitions:
          - {after: 1ms, to: A}
          - {when: true, to: A}
          - {timeout: t, to: A}
          - {changed: n, do: say("changed")}
    """
    assert play(spec, "m.input.n = 1; TIMES(2) m_run_late(&m, 9)") == "9 changed 9"


def test_a_phase_is_a_step():
    spec = """
    events: [e]
    phases: [late]
    states:
      A: {update: hook(), phase: {late: [hook(), say("end")]}, transitions: [{on: e, to: A}]}
    """
    log = "REENTERED end -A +A REENTERED -A +A"
    assert play(spec, f"{LATE}; FRAME(1)", hook=f"ON(e); {LATE}") == log


def test_a_phase_runs_at_rest_but_not_when_stopped():
    spec = """
    phases: [late]
    phase: {late: say("machine")}
    states: {End: {final: true, phase: {late: say("end")}}}
    """
    calls = f"{LATE}; START; {LATE}; STOP; {LATE}"
    assert play(spec, calls, started=False) == "+End machine end -End"


GAME = """
events: [pause, options, map, back, leave]
phases: [late, draw]
covered_phases: draw
phase: {draw: say("machine")}
states:
  Game:
    data: [int score = 100]
    phase: {draw: [say("game"), num(score)]}
    transitions: [{on: options, push: Options, suspend: true}, {on: leave, to: Options}]
    states:
      Play:
        data: [int drawn]
        phase: {draw: [say("play"), num(++drawn), num(score), num(in(Play))], late: say("play")}
        transitions: [{on: pause, push: Pause, suspend: true}, {on: map, push: Pause}]
      Pause:
        data: [int row = 7]
        enter: score += 100
        transitions: [{on: back, pop: true}]
        phase: {draw: [say("pause"), num(row)], late: say("pause")}
  Options:
    data: [int tab = 3]
    phase: {draw: [say("options"), num(tab)], late: [num(covered(Game)), num(covered(Options))]}
"""
DRAW = "m_run_draw(&m)"


def game(calls):
    return play(GAME, calls, moves=False)


def test_a_game_shows_behind_its_pause_menu_only_in_a_covered_phase():
    assert game(f"ON(pause); {DRAW}; {LATE}") == "machine game 200 play 1 200 0 pause 7 pause"


def test_a_covered_phase_changes_the_suspended_states_own_copy():
    calls = f"ON(pause); QUIETLY(TIMES(2) {DRAW}); ON(back); {DRAW}"
    assert game(calls) == "machine game 200 play 3 200 1"


def test_suspended_states_run_bottom_first():
    calls = f"ON(pause); ON(options); {DRAW}"
    assert game(calls) == "machine play 1 100 0 game 200 pause 7 options 3"


def test_a_suspended_state_sees_a_parent_that_has_gone_as_it_was_at_the_push():
    assert game(f"ON(pause); ON(leave); {DRAW}") == "machine play 1 100 0 options 3"


def test_a_plain_push_covers_nothing_that_runs():
    assert game(f"ON(map); {DRAW}") == "machine game 200 pause 7"


def test_a_state_is_covered_if_it_is_on_the_stack_or_around_one_that_is():
    look = "; ".join(f"NUM(m_is_covered(&m, M_STATE_{s}))" for s in ("GAME", "PLAY", "PAUSE"))
    assert game(f"{look}; ON(map); {look}; ON(leave); {LATE}") == "0 0 0 1 1 0 1 0"


def test_stack_at_lists_the_covered_states_bottom_first():
    calls = """
    ON(map); ON(options); TIMES(2) SAY(m_state_name(m_stack_at(&m, (unsigned)turn)));
    NUM(m_stack_at(&m, 2) == M_NO_STATE); NUM(m_stack_at(&m, 256) == M_NO_STATE);
    NUM(m_is_covered(&m, M_NO_STATE)); STOP; NUM(m_stack_at(&m, 0) == M_NO_STATE)
    """
    assert game(calls) == "Play Pause 1 1 0 1"


def test_nothing_is_covered_without_a_stack():
    assert play("states: {A: {update: num(covered(A))}}", "FRAME(1)") == "0"
