"""A state's own data, alone and on the stack."""

from behaviour.playing import play, refusal


def test_each_entry_sets_the_initial_values_before_enter():
    spec = """
    events: [e]
    states:
      A:
        data: [int zero, int five = 5, "int list[3] = {1, 2}"]
        enter: ["num(zero + five + list[1] + list[2])", zero = 9, five = 9, "list[2] = 9"]
        transitions: [{on: e, to: A}]
    """
    assert play(spec, "START; ON(e)", started=False, moves=False) == "7 7"


def test_an_initial_value_can_use_what_enter_could():
    spec = """
    inputs: [int one = 1]
    functions: {int twice(int n): 2 * n}
    states:
      P:
        data: [int ten = 10]
        enter: ten += 10
        states:
          A:
            show: lamp
            data: [int sum = one + ten, int more = twice(sum), bool on = in(A) and self->show.lamp]
            enter: [num(more), num(on)]
    """
    assert play(spec, "START", started=False, moves=False) == "42 1"


def test_data_lasts_through_exit_and_do_though_the_next_state_shares_its_bytes():
    spec = """
    events: [e]
    states:
      A: {data: [int a = 1], exit: a++, transitions: [{on: e, do: num(a), to: B}]}
      B: {data: [int b], enter: num(b)}
    """
    assert play(spec, "ON(e)") == "-A 2 +B 0"


def test_a_parents_data_outlasts_moves_among_its_children_but_not_a_history():
    spec = """
    events: [e, out]
    states:
      P:
        data: [int moves]
        transitions: [{on: out, to: Out}]
        states:
          A: {transitions: [{on: e, do: num(++moves), to: B}]}
          B: {transitions: [{on: e, do: num(++moves), to: B}]}
          Back: {history: deep}
      Out: {transitions: [{on: out, to: Back}]}
    """
    assert play(spec, "TIMES(2) ON(e); TIMES(2) ON(out); STATE; ON(e)", moves=False) == "1 2 B 1"


def test_regions_keep_their_data_apart():
    spec = """
    regions:
      L: {data: [int n = 10], update: num(++n)}
      R: {data: [int n = 20], update: num(++n)}
    """
    assert play(spec, "TIMES(2) FRAME(1)") == "11 21 12 22"


def test_the_innermost_name_wins():
    spec = """
    clock: ms
    data: [int n = 1]
    timers: [t]
    enter: start t(7ms)
    update: [num(n), num(remaining(t))]
    states:
      P:
        data: [int n = 2, int t = 4]
        update: [num(n), num(t)]
        states:
          A:
            data: [int n = 3]
            timers: [t]
            enter: start t(9ms)
            update: [num(n), num(remaining(t))]
    """
    assert play(spec, "FRAME(1)") == "1 6 2 4 3 8"


def test_durations_are_read_after_the_data_is_set_and_enter_has_run():
    spec = """
    clock: ms
    states: {A: {data: [int wait = 5], enter: wait *= 2, transitions: [{after: wait, to: A}]}}
    """
    assert play(spec, "NUM(m_next_due(&m))") == "10"


def test_a_copy_of_the_struct_carries_the_data():
    spec = "states: {A: {data: [int n], update: num(++n)}}"
    assert play(spec, "FRAME(1); M copy = m; FRAME(1); m_update(&copy, 1)") == "1 2 2"


def test_commas_do_not_split_flow_items():
    spec = """
    functions:
      int add(int a, int b): a + b
    states:
      A:
        data: [int first = add(1, 2), int second = add(first, 4)]
        update: num(second)
    """
    assert play(spec, "FRAME(1)", as_typed=True) == "7"


STACKED = """
events: [bump, pause, cover, again, back, leave, quit]
states:
  Game:
    data: [int score = 100]
    exit: num(score)
    transitions: [{on: leave, to: Menu}, {on: back, pop: true}]
    states:
      Play:
        data: [int n = 1]
        exit: [num(n), num(score++)]
        transitions:
          - {on: bump, do: num(++n)}
          - {on: pause, do: n += 10, push: Pause, suspend: true}
          - {on: again, push: Play, suspend: true}
          - {on: cover, push: Pause}
      Pause:
        data: [int p = 50]
        enter: score += 100
        transitions: [{on: quit, do: [num(p), num(score)], to: Menu, clear: true}]
  Menu:
    data: [int k = 7, int l = 8]
    transitions: [{on: quit, do: [num(k), num(l)], to: Menu, clear: true}, {on: back, pop: true}]
"""


def stacked(calls):
    return play(STACKED, calls, moves=False)


def test_a_suspended_state_keeps_its_data_as_the_do_of_the_push_left_it():
    assert stacked("ON(bump); ON(pause); ON(back); ON(bump)") == "2 13"


def test_a_plain_push_keeps_no_data():
    assert stacked("ON(bump); ON(cover); ON(back); ON(bump)") == "2 2 100 2"


def test_a_state_that_suspends_itself_has_two_copies():
    assert stacked("ON(bump); ON(again); ON(bump); ON(bump); ON(back); ON(bump)") == "2 2 3 3 100 3"


def test_a_cleared_state_exits_with_its_own_copy_and_the_live_data_around_it():
    assert stacked("ON(pause); ON(quit)") == "11 200 201 50 201"
    assert stacked("ON(pause); STOP") == "11 200 201"


def test_a_cleared_state_sees_a_parent_that_has_gone_as_it_was_at_the_push():
    assert stacked("ON(pause); ON(leave); ON(quit)") == "200 11 100 7 8"


def test_a_pop_enters_a_parent_that_has_gone_with_fresh_data():
    assert stacked("ON(pause); ON(leave); ON(back); STOP") == "200 11 100 101"


def test_other_states_cannot_read_the_data():
    spec = """
    states:
      A: {data: [int own], transitions: [{when: own, to: B}]}
      B: {enter: own++} # here
    """
    assert "`A`" in refusal(spec)


def test_changed_cannot_watch_the_data():
    spec = """
    states:
      A:
        data: [int own]
        transitions: [{changed: own, to: A}] # here
    """
    assert "`own`" in refusal(spec)
