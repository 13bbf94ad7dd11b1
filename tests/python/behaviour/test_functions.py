"""`functions`."""

import re
from textwrap import dedent

from behaviour.playing import play, refusal
from support import generate

SENTRY = """
constants: [float SIGHT = 8]
inputs: [float distance = 20, bool hidden]
data: [int jumps = 2]
functions:
  bool sees_player(): distance < SIGHT and not hidden
  void land(): [jumps = 0, say("thud")]
  int clamp(int value, int most): |
    if (value < 0) return 0;
    return value > most ? most : value;
states:
  Air:
    transitions:
      - when: sees_player()
        do:
          - land()
          - num(clamp(-3, 5) + clamp(30, 50) + clamp(900, 100))
        to: Ground
  Ground:
"""


def test_a_body_is_an_expression_a_list_or_a_block():
    calls = """
    FRAME(1); m.input.distance = 1; m.input.hidden = true; FRAME(1); NUM(m.data.jumps);
    m.input.hidden = false; FRAME(1); NUM(m.data.jumps)
    """
    assert play(SENTRY, calls) == "2 -Air thud 130 +Ground 0"


def test_each_function_is_one_static_function():
    files = generate(SENTRY + "calls: [void say(const char *text), void num(double value)]")
    for result, name in [("bool", "sees_player"), ("void", "land"), ("int", "clamp")]:
        assert len(re.findall(rf"^static {result} \w*{name}\(.*\)$", files["m.c"], re.M)) == 1
        assert name not in files["m.h"]


def test_a_function_may_call_one_that_is_written_later():
    spec = """
    functions:
      int four_times(int n): twice(twice(n))
      int twice(int n): n * 2
    states: {A: {update: num(four_times(3))}}
    """
    assert play(spec, "FRAME(1)") == "12"


def test_return_leaves_only_the_function():
    spec = """
    functions:
      void greet(bool shy): [if (shy) return, say("hello")]
    states: {A: {update: [greet(true), say("then"), greet(false)]}}
    """
    assert play(spec, "FRAME(1)") == "then hello"


def test_a_parameter_hides_a_field_and_may_go_unused():
    spec = """
    data: [int n = 5]
    functions:
      int sum(int n, int spare): n + self->data.n
      int seven(): 7
      int never_called(): 8
    states: {A: {update: 'num(sum(seven(), 0))'}}
    """
    assert play(spec, "FRAME(1)") == "12"


def test_a_function_sees_the_machines_field_where_its_caller_hides_it():
    spec = """
    data: [int n = 5]
    functions: {int outer(): n}
    states: {A: {data: [int n = 6], update: [num(n), num(outer())]}}
    """
    assert play(spec, "FRAME(1)") == "6 5"


def test_a_function_can_raise_send_and_use_timers_and_states():
    spec = """
    clock: ms
    events: [first, second]
    timers: [t]
    functions:
      void kick(int wait): [send second, raise first, start t(wait)]
      bool waits(): running(t) and in(A) and not covered(A)
    states:
      A:
        enter: kick(5)
        transitions:
          - {on: first, do: num(waits())}
          - {on: second, do: num(remaining(t))}
          - {timeout: t, do: num(waits())}
    """
    assert play(spec, "START; FRAME(5)", started=False) == "+A 1 5 0"


def test_an_event_from_a_call_inside_a_function_waits():
    spec = """
    events: [e]
    functions: {void ask(): hook()}
    states: {A: {update: [ask(), say("asked")], transitions: [{on: e, to: B}]}, B: }
    """
    assert play(spec, "FRAME(1)", hook="ON(e)") == "asked -A +B"


def test_a_write_inside_a_function_is_noticed():
    spec = """
    data: [int hp]
    events: [e]
    functions: {void heal(): hp++}
    states: {A: {transitions: [{on: e, do: heal()}, {changed: hp, do: num(hp)}]}}
    """
    assert play(spec, "ON(e); ON(e)") == "1 2"


def test_a_function_can_give_a_duration():
    spec = """
    clock: ms
    functions: {uint32_t pause(uint32_t steps): steps * 10ms}
    states: {A: {transitions: [{after: pause(3), to: A}]}}
    """
    assert play(spec, "NUM(m_next_due(&m))") == "30"


def test_commas_do_not_split_the_flow_items_of_a_body():
    spec = """
    functions:
      int add(int a, int b): a + b
      void both(): [num(add(1, 2)), num(add(add(1, 1), 5))]
    states: {A: {update: both()}}
    """
    assert play(spec, "FRAME(1)", as_typed=True) == "3 7"


def test_recursion_is_refused():
    spec = """
    functions:
      int down(int n): n > 0 && down(n - 1) # here
    states: {A: {update: down(2)}}
    """
    assert "down" in refusal(spec)


def test_a_function_sees_neither_dt_nor_a_states_data():
    spec = dedent("""
    functions:
      float step(): NAME # here
    states: {A: {data: [float own], update: own = step()}}
    """)
    assert "`dt`" in refusal(spec.replace("NAME", "dt"))
    assert "`own`" in refusal(spec.replace("NAME", "own"))
